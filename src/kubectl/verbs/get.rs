//! `kubectl get`.

use super::watch;
use crate::base::{Sort, Value};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::print::jsonpath::Path;
use crate::kubectl::print::{Format, name_of, print_tables};
use crate::kubectl::selection::Wanted;
use crate::object::{Kind, Object, Quantity};
use crate::trace::Gap;

fn require_a_type(call: &Call<'_>) -> Fallible {
    if call.arguments().is_empty() && !call.has_files() {
        call.complain(
            "You must specify the type of resource to get. Use \"kubectl api-resources\" for a complete list of \
             supported resources.\n",
        );
        return Err(call.misuse(
            "Required resource not specified.\nUse \"kubectl explain <resource>\" for a detailed description of that \
             resource (e.g. kubectl explain pods).",
        ));
    }
    Ok(())
}

pub async fn get(call: &Call<'_>) -> Fallible {
    require_a_type(call)?;
    let is_table = matches!(call.format, Format::Plain | Format::Wide);
    if call.flags.is_on("show-labels") && !is_table {
        fail!(
            "--show-labels option cannot be used with {} printer",
            call.flags.text("output")
        );
    }
    let watches = call.flags.is_on("watch") || call.flags.is_on("watch-only");
    if call.flags.is_on("output-watch-events") && !watches {
        fail!("--output-watch-events option can only be used with --watch or --watch-only");
    }
    let wanted = call.wanted(call.arguments()).await?;
    let has_status = |kind: Kind| call.discover(|served| served.has_status(kind));
    match call.flags.text("subresource") {
        "" => {}
        "status"
            if wanted
                .iter()
                .all(|it| matches!(it, Wanted::Named(key, _) if has_status(key.kind))) => {}
        other => return Err(Gap::Flag(format!("--subresource={other}").into()).into()),
    }
    if watches {
        return watch::watch(call, &wanted).await;
    }
    let objects = sorted(call, call.fetch(&wanted))?;
    let is_single = matches!(wanted.as_slice(), [Wanted::Named(..)]);
    if objects.is_empty() && (is_single || call.flags.is_on("ignore-not-found")) {
        return Ok(());
    }
    match (&call.format, objects.as_slice()) {
        (Format::Name, _) => objects.iter().for_each(|object| call.say(&name_of(object))),
        (format, [only]) if format.is_structured() && is_single => call.report(only, "")?,
        (format, _) if format.is_structured() => call.print_list(&objects)?,
        (_, []) if call.has_failed() => {}
        (_, []) if is_table => {
            call.say_none_found(wanted.iter().all(|wanted| wanted.kind().is_namespaced()))
        }
        _ => {
            let asks_for_several = call
                .arguments()
                .first()
                .is_some_and(|types| types == "all" || types.contains(','));
            let mixes_kinds =
                asks_for_several || objects.windows(2).any(|pair| pair[0].kind != pair[1].kind);
            print_tables(call, &objects, mixes_kinds || call.flags.is_on("show-kind"));
        }
    }
    Ok(())
}

/// Absent fields come first, then text, then amounts by size.
fn sort_key(field: Option<&Value>) -> Option<(Option<i128>, String)> {
    let text = field?.plain();
    Some((Quantity::parse(&text).ok().map(Quantity::millis), text))
}

/// As `--sort-by` asks.
pub fn sorted(call: &Call<'_>, objects: Vec<Object>) -> Fallible<Vec<Object>> {
    let Some(by) = call.flags.get("sort-by") else {
        return Ok(objects);
    };
    let path = Path::relaxed(by).map_err(Failure::Client)?;
    let mut keyed = Vec::new();
    for object in objects {
        let key = sort_key(
            path.find(&object)
                .map_err(Failure::Client)?
                .first()
                .copied(),
        );
        keyed.push((key, object));
    }
    // Where no object has the field, the real kubectl is left with an empty table.
    if keyed.len() > 1 && keyed.iter().all(|(key, _)| key.is_none()) {
        keyed.clear();
    }
    keyed.order_by(|a, b| a.0.cmp(&b.0));
    Ok(keyed.into_iter().map(|(_, object)| object).collect())
}
