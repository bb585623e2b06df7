//! Disruption budgets, priority classes and autoscalers.

use super::sheet::Sheet;
use crate::base::Value;
use crate::kubectl::print::spell::{self, shown};
use crate::object::{Budget, Object};

pub fn priority_class(sheet: &mut Sheet, class: &Object) {
    sheet.identity(class);
    sheet.value("Value", &class["value"]);
    sheet.field(
        "GlobalDefault",
        class["globalDefault"].is_true().to_string(),
    );
    sheet.value("PreemptionPolicy", &class["preemptionPolicy"]);
    sheet.value("Description", &class["description"]);
    sheet.field("Annotations", spell::labels(class.annotations()));
}

pub fn budget(sheet: &mut Sheet, budget: &Object) {
    let Some(budget) = &Budget::of(budget) else {
        return;
    };
    sheet.identity(budget);
    sheet.optional("Min available", &budget.spec()["minAvailable"]);
    sheet.optional("Max unavailable", &budget.spec()["maxUnavailable"]);
    let blank = if budget.spec()["selector"].exists() {
        spell::NONE
    } else {
        "<unset>"
    };
    sheet.field("Selector", spell::or(budget.selector().to_string(), blank));
    sheet.section("Status", |sheet| {
        let counts = [
            ("Allowed disruptions", "disruptionsAllowed"),
            ("Current", "currentHealthy"),
            ("Desired", "desiredHealthy"),
            ("Total", "expectedPods"),
        ];
        counts
            .into_iter()
            .for_each(|(title, field)| sheet.field(title, budget.count(field).to_string()));
    });
}

pub fn autoscaler(sheet: &mut Sheet, autoscaler: &Object) {
    let (spec, status) = (autoscaler.spec(), autoscaler.status());
    let kind = spec.at("scaleTargetRef.kind").str();
    sheet.heading(autoscaler);
    sheet.date("CreationTimestamp", &autoscaler.meta()["creationTimestamp"]);
    sheet.field(
        "Reference",
        format!("{kind}/{}", spec.at("scaleTargetRef.name").str()),
    );
    sheet.field("Metrics", "( current / target )");
    sheet.indented(2, |sheet| {
        for (index, wanted) in spec["metrics"].items().iter().enumerate() {
            metric(
                sheet,
                wanted,
                status["currentMetrics"][index].at("resource.current"),
            );
        }
    });
    sheet.value("Min replicas", &spec["minReplicas"]);
    sheet.value("Max replicas", &spec["maxReplicas"]);
    if spec["behavior"].exists() {
        sheet.section("Behavior", |sheet| {
            super::generic::fields(sheet, &spec["behavior"])
        });
    }
    let [current, desired] =
        ["currentReplicas", "desiredReplicas"].map(|field| autoscaler.count(field));
    sheet.field(
        &format!("{kind} pods"),
        format!("{current} current / {desired} desired"),
    );
    sheet.conditions(autoscaler, &["type", "status", "reason", "message"]);
}

fn metric(sheet: &mut Sheet, metric: &Value, current: &Value) {
    let (name, target) = (
        metric.at("resource.name").str(),
        metric.at("resource.target"),
    );
    let average = current["averageValue"].str_or("<unknown>");
    match target["averageUtilization"].as_int() {
        _ if name.is_empty() => super::generic::fields(sheet, metric),
        Some(goal) => {
            let used = current["averageUtilization"]
                .as_int()
                .map_or(average.into(), |it| format!("{it}% ({average})"));
            sheet.field(
                &format!("resource {name} on pods  (as a percentage of request)"),
                format!("{used} / {goal}%"),
            );
        }
        None => sheet.field(
            &format!("resource {name} on pods"),
            format!("{average} / {}", shown(&target["averageValue"])),
        ),
    }
}
