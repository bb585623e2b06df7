//! A plan as text for a terminal, and as Markdown for a pull request.

use super::Plan;
use crate::base::Language;
use crate::explain::{on_one_line, tr};
use crate::object::{Key, Kind};
use crate::overview::words::{full_name, seconds, some_of};
use crate::played::overview::{App, Edit, Finding, Verdict};

const MOST_NAMED: usize = 12;
/// GitHub takes a comment of 65,536 characters.
const MOST_ROWS: usize = 100;

fn mark_of(app: &App) -> &'static str {
    match app.verdict {
        verdict if verdict.is_trouble() => "✕",
        _ if !app.findings.is_empty() => "!",
        _ => "✓",
    }
}

fn mark_of_finding(finding: &Finding) -> &'static str {
    if finding.concern.verdict().is_some() {
        "✕"
    } else {
        "!"
    }
}

/// Two long images differ mostly in their tags.
fn spelled(edit: &Edit) -> String {
    let Edit { field, from, to } = edit;
    let tag_of = |image: &str| {
        image
            .split('@')
            .next()
            .unwrap_or_default()
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    if from.is_empty() {
        field.to_string()
    } else if &**field == "image" && tag_of(from) != tag_of(to) {
        format!("{field} {} → {}", tag_of(from), tag_of(to))
    } else {
        format!("{field} {from} → {to}")
    }
}

fn changes_of(l: Language, app: &App) -> String {
    let mut changes: Vec<String> = app.changes.iter().map(spelled).collect();
    changes.dedup();
    some_of(l, &changes, MOST_NAMED)
}

fn is_quiet(app: &App) -> bool {
    app.verdict == Verdict::Untouched && app.findings.is_empty()
}

fn sentences_of(l: Language, app: &App) -> impl Iterator<Item = &str> {
    let findings = app.findings.iter().map(move |finding| finding.text.text(l));
    [app.result.text(l)]
        .into_iter()
        .filter(|result| !result.is_empty())
        .chain(findings)
}

/// Only a StatefulSet's Pods have names that mean something.
fn replaced_of(l: Language, app: &App) -> String {
    match app.replaced.len() {
        _ if app.key.kind == Kind::STATEFUL_SET => some_of(
            l,
            &app.replaced
                .iter()
                .map(|name| name.to_string())
                .collect::<Vec<_>>(),
            MOST_NAMED,
        ),
        1 => tr!(l, "1 Pod", "1 个 Pod"),
        count => tr!(l, "{count} Pods", "{count} 个 Pod"),
    }
}

fn lines_of(l: Language, app: &App) -> Vec<String> {
    let mut lines = vec![format!("{} {} ({})", mark_of(app), app.name, app.key.kind)];
    lines.extend(sentences_of(l, app).map(|sentence| format!("  {sentence}")));
    let (changes, replaced) = (changes_of(l, app), replaced_of(l, app));
    if !changes.is_empty() {
        lines.push(tr!(l, "    changed   {changes}", "    变化  {changes}"));
    }
    match app.took.filter(|_| app.verdict.is_trouble()).map(seconds) {
        _ if app.replaced.is_empty() => {}
        _ if app.pods.new + app.pods.unready == 0 => {
            lines.push(tr!(l, "    removed   {replaced}", "    移除  {replaced}"))
        }
        Some(took) => lines.push(tr!(
            l,
            "    replaced  {replaced}, in {took} s",
            "    替换  {replaced}，用时 {took} 秒"
        )),
        None => lines.push(tr!(l, "    replaced  {replaced}", "    替换  {replaced}")),
    }
    if let Some([before @ (1..), fewest, after]) =
        app.serving().filter(|_| app.verdict.is_trouble())
    {
        lines.push(tr!(
            l,
            "    serving   {before} before, {fewest} at the fewest, {after} at the end",
            "    服务  之前 {before} 个，最少 {fewest} 个，最后 {after} 个"
        ));
    }
    lines
}

impl Plan {
    /// The lists under the apps, each with its label.
    fn lists(&self, l: Language) -> Vec<(String, String)> {
        let overview = &self.overview;
        let names = |keys: &[Key]| keys.iter().map(full_name).collect::<Vec<_>>();
        let untouched = overview
            .apps
            .iter()
            .filter(|app| is_quiet(app))
            .map(|app| app.name.to_string());
        let lists = [
            (tr!(l, "Untouched", "未变"), untouched.collect(), MOST_NAMED),
            (
                tr!(l, "Also changed", "其他变化"),
                names(&overview.also_changed),
                MOST_NAMED,
            ),
            (
                tr!(l, "Pruned", "已清除"),
                names(&overview.removed),
                MOST_ROWS,
            ),
            (
                tr!(l, "Left behind", "被遗留"),
                names(&overview.left_behind),
                MOST_ROWS,
            ),
        ];
        let filled = lists.into_iter().filter(|(_, names, _)| !names.is_empty());
        filled
            .map(|(label, names, most)| (label, some_of(l, &names, most)))
            .collect()
    }

    pub fn text(&self, l: Language) -> String {
        let (overview, colon) = (&self.overview, tr!(l, ": ", "："));
        let mut lines = vec![
            format!("{}{colon}{}", self.title, overview.headline.text(l)),
            overview.tally.text(l).into(),
        ];
        for app in overview.apps.iter().filter(|app| !is_quiet(app)) {
            lines.push(String::new());
            lines.extend(lines_of(l, app));
        }
        for finding in &overview.findings {
            lines.extend([
                String::new(),
                format!("{} {}", mark_of_finding(finding), finding.text.text(l)),
            ]);
        }
        let lists = self.lists(l);
        lines.extend((!lists.is_empty()).then(String::new));
        lines.extend(
            lists
                .into_iter()
                .map(|(label, names)| format!("{label}{colon}{names}")),
        );
        lines.extend([String::new(), tr!(l, "Assumptions", "假设")]);
        lines.extend(
            overview
                .assumptions
                .iter()
                .map(|assumption| format!("- {}", assumption.text(l))),
        );
        lines.iter().map(|line| on_one_line(line) + "\n").collect()
    }

    pub fn markdown(&self, l: Language) -> String {
        let (overview, colon) = (&self.overview, tr!(l, ": ", "："));
        let mark = if overview.has_trouble() { "✕" } else { "✓" };
        let mut blocks = vec![
            format!(
                "### {mark} {}{colon}{}",
                escaped(&self.title),
                overview.headline.text(l)
            ),
            overview.tally.text(l).into(),
        ];
        let apps: Vec<&App> = overview.apps.iter().filter(|app| !is_quiet(app)).collect();
        if !apps.is_empty() {
            let head = tr!(
                l,
                "| | App | Change | Pods replaced | Fewest serving | Result |",
                "| | 应用 | 变化 | 替换的 Pod | 最少服务数 | 结果 |"
            );
            let mut rows = vec![head, "|---|---|---|--:|--:|---|".into()];
            for app in apps.iter().take(MOST_ROWS) {
                let serving = app
                    .serving()
                    .map(|[before, fewest, _]| format!("{fewest} / {before}"))
                    .unwrap_or_default();
                let result: Vec<String> = sentences_of(l, app).map(escaped).collect();
                let (name, changes) = (escaped(&app.name), escaped(&changes_of(l, app)));
                rows.push(format!(
                    "| {} | **{name}** | {changes} | {} | {serving} | {} |",
                    mark_of(app),
                    app.replaced.len(),
                    result.join("<br>")
                ));
            }
            blocks.push(rows.join("\n"));
        }
        if let more @ 1.. = apps.len().saturating_sub(MOST_ROWS) {
            blocks.push(tr!(
                l,
                "{more} more apps are not listed. The text and JSON forms have all.",
                "另有 {more} 个应用没有列出，完整列表见文本或 JSON 输出。"
            ));
        }
        blocks.extend(overview.findings.iter().map(|finding| {
            format!(
                "{} {}",
                mark_of_finding(finding),
                escaped(finding.text.text(l))
            )
        }));
        blocks.extend(
            self.lists(l)
                .into_iter()
                .map(|(label, names)| format!("**{label}**{colon}{}", escaped(&names))),
        );
        let assumptions: String = overview
            .assumptions
            .iter()
            .map(|it| format!("- {}\n", escaped(it.text(l))))
            .collect();
        blocks.push(format!(
            "<details><summary>{}</summary>\n\n{assumptions}\n</details>\n",
            tr!(l, "Assumptions", "假设")
        ));
        blocks.join("\n\n")
    }
}

/// A manifest's words must not become markup, a link or a mention.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in on_one_line(text).chars() {
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '$' => {
                escaped.extend(['\\', character])
            }
            '@' | '#' => escaped.extend([character, '\u{200b}']),
            _ => escaped.push(character),
        }
    }
    escaped
}
