//! An overview's sentences, where they are more than one rule's.

use crate::base::{Decimal, Language, Value};
use crate::diagnosis::{Cause, Diagnosis};
use crate::explain::tr;
use crate::object::{Key, Kind};
use crate::played::Prose;
use crate::played::overview::{App, Concern, Finding, Outage, Overview, Verdict};

pub fn both(say: impl Fn(Language) -> String) -> Prose {
    Prose {
        english: say(Language::English).into(),
        chinese: say(Language::Chinese).into(),
    }
}

pub fn finding(concern: Concern, say: impl Fn(Language) -> String) -> Finding {
    Finding {
        concern,
        text: both(say),
    }
}

/// To a tenth.
pub fn seconds(millis: u64) -> Decimal {
    Decimal(millis as f64 / 1000.0, 1)
}

/// With its namespace, unless that is the default one.
pub fn full_name(key: &Key) -> String {
    match &*key.namespace {
        "" | "default" => key.to_string(),
        namespace => format!("{} {namespace}/{}", key.kind, key.name),
    }
}

pub fn spelled_labels(labels: &Value) -> String {
    let pairs = labels
        .entries()
        .iter()
        .map(|(key, value)| format!("{key}={}", value.str()));
    pairs.collect::<Vec<_>>().join(",")
}

/// The first few, and a count of the rest.
pub fn some_of(l: Language, names: &[String], most: usize) -> String {
    let named = names[..names.len().min(most)].join(&tr!(l, ", ", "、"));
    match names.len().saturating_sub(most) {
        0 => named,
        more => tr!(l, "{named} and {more} more", "{named}，以及另外 {more} 个"),
    }
}

pub fn clipped(text: &str) -> String {
    const LONGEST: usize = 400;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The end of the chain, with the cluster's own words for it.
pub fn root_of(l: Language, diagnosis: &Diagnosis) -> String {
    let is_aside =
        |cause: &Cause| matches!(cause, Cause::Reported { .. } | Cause::NearestLabels { .. });
    let root = diagnosis
        .links
        .iter()
        .rposition(|link| !is_aside(&link.cause))
        .unwrap_or(0);
    let key = &diagnosis.links[root].key;
    if diagnosis.links[root].cause == Cause::Missing {
        return tr!(l, "there is no {key}.", "{key} 不存在。");
    }
    let sentences: Vec<String> = diagnosis.links[root..]
        .iter()
        .map(|link| clipped(&link.sentence(l)))
        .collect();
    sentences.join(&tr!(l, " ", ""))
}

pub fn of_outage(outage: &Outage, app: Option<&Key>) -> Finding {
    finding(Concern::Outage, |l| {
        let (name, cause) = (&outage.service.name, outage.cause.text(l));
        let what = match outage.port {
            Some(port) => tr!(
                l,
                "Port {port} of Service {name} is down",
                "Service {name} 的端口 {port} 中断"
            ),
            None if app.is_some_and(|app| app.name == *name) => tr!(l, "Down", "服务中断"),
            None => tr!(l, "Service {name} is down", "Service {name} 中断"),
        };
        match outage.lasts.map(seconds) {
            Some(lasts) => tr!(
                l,
                "{what} for {lasts} s: {cause}.",
                "{what} {lasts} 秒：{cause}。"
            ),
            None => tr!(
                l,
                "{what}, and stays down: {cause}.",
                "{what}且不再恢复：{cause}。"
            ),
        }
    })
}

pub fn result_of(l: Language, app: &App, is_left_behind: bool) -> String {
    let took = seconds(app.took.unwrap_or(0));
    let (ready, all) = (
        app.pods.old + app.pods.new,
        app.pods.old + app.pods.new + app.pods.unready,
    );
    match (app.verdict, app.serving()) {
        (Verdict::Outage | Verdict::Refused | Verdict::Stuck, _) => String::new(),
        (Verdict::RolledOut, Some([before, fewest, _])) if fewest > 0 => tr!(
            l,
            "Rolled out in {took} s, never fewer than {fewest} of {before}",
            "{took} 秒完成发布，{before} 个中始终至少有 {fewest} 个在服务"
        ),
        (Verdict::RolledOut, _) => tr!(l, "Rolled out in {took} s", "{took} 秒完成发布"),
        (Verdict::Changed, Some([before, _, after])) if before > after => tr!(
            l,
            "From {before} to {after} Pods",
            "从 {before} 个 Pod 变为 {after} 个"
        ),
        (Verdict::Changed, Some([before, _, after])) if before < after => tr!(
            l,
            "From {before} to {after} Pods in {took} s",
            "{took} 秒内从 {before} 个 Pod 变为 {after} 个"
        ),
        (Verdict::Changed, _)
            if app
                .findings
                .iter()
                .any(|it| it.concern == Concern::Configuration) =>
        {
            String::new()
        }
        (Verdict::Changed, _) => tr!(l, "No Pod is replaced", "没有 Pod 被替换"),
        (Verdict::Added, Some(_)) if app.took.is_some() => tr!(
            l,
            "New: {ready} of {all} Ready after {took} s",
            "新增：{took} 秒后 {ready}/{all} 就绪"
        ),
        (Verdict::Added, None) if app.took.is_some() && app.key.kind != Kind::CRON_JOB => {
            tr!(l, "Ran to its end in {took} s", "{took} 秒运行完毕")
        }
        (Verdict::Added, _) => tr!(l, "New", "新增"),
        (Verdict::Removed, _) => tr!(l, "Removed", "已移除"),
        (Verdict::Untouched, _) if is_left_behind => tr!(l, "Left behind", "被遗留下来"),
        (Verdict::Untouched, Some(_)) => tr!(l, "{ready} of {all} Ready", "{ready}/{all} 就绪"),
        (Verdict::Untouched, None) => tr!(l, "Nothing holds it up", "没有什么阻碍它"),
    }
}

fn plural(l: Language, count: usize, english: &str, chinese: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    tr!(l, "{count} {english}{ending}", "{count} {chinese}")
}

/// Those whose count is not 0.
fn listed(l: Language, parts: Vec<(usize, String)>) -> String {
    let said = parts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, text)| text);
    said.collect::<Vec<_>>().join(&tr!(l, ", ", "，"))
}

/// Writes the two lines at its head.
pub fn sum_up(overview: &mut Overview) {
    let count = |concern| {
        overview
            .all_findings()
            .filter(|it| it.concern == concern)
            .count()
    };
    let [outages, refusals, stuck, losses] = [
        Concern::Outage,
        Concern::Refused,
        Concern::Stuck,
        Concern::DataLoss,
    ]
    .map(count);
    let warnings = count(Concern::Configuration) + count(Concern::Note);
    let all = overview.apps.len();
    let untouched = overview
        .apps
        .iter()
        .filter(|app| app.verdict == Verdict::Untouched)
        .count();
    let added = overview.apps.iter().filter(|app| app.is_new).count();
    let changed = all - untouched - added;
    let (left, removed) = (overview.left_behind.len(), overview.removed.len());
    let headline = both(|l| {
        let clear = match overview.has_change {
            true => tr!(
                l,
                "No outage, nothing refused or stuck",
                "没有中断，没有被拒绝或卡住的对象"
            ),
            false => tr!(l, "No app is stuck", "没有卡住的应用"),
        };
        listed(
            l,
            vec![
                (usize::from(!overview.has_trouble()), clear),
                (outages, plural(l, outages, "outage", "次中断")),
                (refusals, plural(l, refusals, "refusal", "个被拒绝")),
                (stuck, tr!(l, "{stuck} stuck", "{stuck} 个卡住")),
                (
                    losses,
                    plural(l, losses, "deleted claim", "个存储声明被删除"),
                ),
            ],
        )
    });
    let tally = both(|l| {
        if !overview.has_change {
            return plural(l, all, "app", "个应用");
        }
        let [changed_apps, added_apps, left_objects, removed_objects] = [
            (changed, "app", "个应用"),
            (added, "app", "个应用"),
            (left, "object", "个对象"),
            (removed, "object", "个对象"),
        ]
        .map(|(count, english, chinese)| plural(l, count, english, chinese));
        listed(
            l,
            vec![
                (
                    usize::from(changed > 0 || added == 0),
                    tr!(l, "{changed_apps} changed", "{changed_apps}有变化"),
                ),
                (added, tr!(l, "{added_apps} added", "新增 {added_apps}")),
                (
                    untouched,
                    tr!(l, "{untouched} untouched", "{untouched} 个未变"),
                ),
                (
                    removed,
                    tr!(l, "{removed_objects} removed", "{removed_objects}被移除"),
                ),
                (
                    left,
                    tr!(l, "{left_objects} left behind", "{left_objects}被遗留"),
                ),
                (warnings, plural(l, warnings, "warning", "条警告")),
            ],
        )
    });
    (overview.headline, overview.tally) = (headline, tally);
}
