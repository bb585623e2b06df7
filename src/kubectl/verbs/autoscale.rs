//! `kubectl autoscale`.

use super::draft::submit;
use crate::base::{Value, map};
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Kind, Object, Quantity};

/// `70%` is a utilisation, and anything else an amount per Pod, in `unit` if it is a bare number.
fn metric(resource: &str, text: &str, unit: &str) -> Fallible<Value> {
    let target = match text.strip_suffix('%').map(str::parse::<i32>) {
        Some(Ok(percent @ 1..)) => {
            map! { "type" => "Utilization", "averageUtilization" => percent }
        }
        Some(_) => fail!("invalid {resource} percentage value: {text}"),
        None => {
            let amount = if text.parse::<f64>().is_ok() {
                format!("{text}{unit}")
            } else {
                text.into()
            };
            let Ok(amount) = Quantity::parse(&amount) else {
                fail!("invalid resource {resource} value: {text}")
            };
            map! { "type" => "AverageValue", "averageValue" => amount.to_string() }
        }
    };
    Ok(map! { "type" => "Resource", "resource" => map! { "name" => resource, "target" => target } })
}

fn metrics(call: &Call<'_>) -> Fallible<Value> {
    let percent = call
        .flags
        .number("cpu-percent")
        .filter(|percent| *percent > 0)
        .map(|percent| format!("{percent}%"));
    if percent.is_some() && call.flags.get("cpu").is_some() {
        fail!("--cpu-percent and --cpu are mutually exclusive");
    }
    let cpu = percent
        .as_deref()
        .or(call.flags.get("cpu"))
        .map(|text| metric("cpu", text, "m"));
    cpu.into_iter()
        .chain(
            call.flags
                .get("memory")
                .map(|text| metric("memory", text, "Mi")),
        )
        .collect()
}

pub async fn autoscale(call: &Call<'_>) -> Fallible {
    if call.flags.get("cpu-percent").is_some() {
        call.complain(
            "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format \
             (e.g., '70%' for utilization or '500m' for milliCPU).",
        );
    }
    call.flags.required("max")?;
    let [least, most] = ["min", "max"].map(|bound| call.flags.number(bound).unwrap_or(-1));
    if most < 1 {
        fail!("--max=MAXPODS is required and must be at least 1, max: {most}");
    } else if most < least {
        fail!("--max=MAXPODS must be larger or equal to --min=MINPODS, max: {most}, min: {least}");
    }
    let metrics = metrics(call)?;
    for target in call.objects(call.arguments()).await? {
        let kind = target.kind;
        if !kind.is_scalable() {
            let resource = format!(
                "{}/{}, Resource={}",
                kind.group(),
                kind.version(),
                kind.plural()
            );
            fail!(
                "cannot autoscale a {kind}: could not find scale subresource for {resource} in discovery information"
            );
        }
        let reference = map! { "apiVersion" => kind.api_version(), "kind" => kind.name(), "name" => target.name() };
        let spec = map! {
            "scaleTargetRef" => reference, "minReplicas" => (least > 0).then_some(least), "maxReplicas" => most,
            "metrics" => &metrics,
        };
        let key = target.sibling(
            Kind::AUTOSCALER,
            call.flags.get("name").unwrap_or(target.name()),
        );
        let done = if call.dry_run == DryRun::Client {
            "created"
        } else {
            "autoscaled"
        };
        submit(call, Object::new(&key).with("spec", spec), "", done).await?;
    }
    Ok(())
}
