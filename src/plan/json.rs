//! A plan in the form that `docs/upgrades.md` describes.

use super::Plan;
use crate::base::{Language, Text, Value, map};
use crate::object::Key;
use crate::played::overview::{App, Edit, Finding, Outage};

fn seconds(millis: u64) -> Value {
    Value::Float((millis as f64 / 100.0).round() / 10.0)
}

fn unless_empty(text: &Text) -> Value {
    Some(text.clone()).filter(|text| !text.is_empty()).into()
}

fn object(key: &Key) -> Value {
    map! { "kind" => key.kind.name(), "namespace" => unless_empty(&key.namespace), "name" => &key.name }
}

fn serving([before, fewest, after]: [usize; 3]) -> Value {
    map! { "before" => before, "fewest" => fewest, "after" => after }
}

fn findings(l: Language, findings: &[Finding]) -> Value {
    findings
        .iter()
        .map(|it| map! { "type" => it.concern.name(), "message" => it.text.text(l) })
        .collect()
}

fn app(l: Language, app: &App) -> Value {
    let edit = |edit: &Edit| map! { "field" => &edit.field, "from" => unless_empty(&edit.from), "to" => unless_empty(&edit.to) };
    let outage = |outage: &Outage| {
        map! {
            "service" => &outage.service.name, "port" => outage.port, "from" => seconds(outage.from),
            "seconds" => outage.lasts.map(seconds), "ends" => outage.lasts.is_some(), "cause" => outage.cause.text(l),
        }
    };
    let mut json = object(&app.key);
    json.extend(&map! {
        "verdict" => app.verdict.name(),
        "changes" => app.changes.iter().map(edit).collect::<Value>(),
        "replacedPods" => app.replaced.iter().map(Value::from).collect::<Value>(),
        "seconds" => app.took.map(seconds),
        "serving" => app.serving().map(serving),
        "services" => app.services.iter().map(|(key, counts)| serving(*counts).with("name", &key.name)).collect::<Value>(),
        "outages" => app.outages.iter().map(outage).collect::<Value>(),
        "findings" => findings(l, &app.findings),
    });
    json
}

impl Plan {
    pub fn json(&self, l: Language) -> String {
        let overview = &self.overview;
        let objects = |keys: &[Key]| keys.iter().map(object).collect::<Value>();
        let json = map! {
            "safe" => !overview.has_trouble(),
            "summary" => overview.headline.text(l),
            "apps" => overview.apps.iter().map(|it| app(l, it)).collect::<Value>(),
            "findings" => findings(l, &overview.findings),
            "alsoChanged" => objects(&overview.also_changed),
            "leftBehind" => objects(&overview.left_behind),
            "pruned" => objects(&overview.removed),
            "assumptions" => overview.assumptions.iter().map(|it| Value::from(it.text(l))).collect::<Value>(),
        };
        json.to_json() + "\n"
    }
}
