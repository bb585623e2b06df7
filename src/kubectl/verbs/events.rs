//! `kubectl events`.

use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::kubectl::print::{as_table, spell};
use crate::object::{Kind, Object};

pub async fn events(call: &Call<'_>) -> Fallible {
    let subject = call
        .flags
        .get("for")
        .map(|word| call.type_and_name(word))
        .transpose()?;
    let types = call.flags.list("types");
    let mut events = call.list(Kind::EVENT)?;
    events.retain(|event| {
        let about = &event["involvedObject"];
        subject.as_ref().is_none_or(|key| {
            about["kind"].str() == key.kind.name() && about["name"].text() == key.name
        }) && (types.is_empty()
            || types
                .iter()
                .any(|wanted| wanted.eq_ignore_ascii_case(event["type"].str())))
    });
    spell::sort_events(&mut events);
    if events.is_empty() {
        let everywhere = call.flags.is_on("all-namespaces");
        let place = if everywhere {
            String::new()
        } else {
            format!(" in {} namespace", call.namespace())
        };
        call.complain(&format!("No events found{place}."));
    } else if call.format.is_structured() {
        call.print_list(&events)?;
    } else {
        print_table(call, &events);
    }
    Ok(())
}

fn print_table(call: &Call<'_>, events: &[Object]) {
    let header = [
        "NAMESPACE",
        "LAST SEEN",
        "TYPE",
        "REASON",
        "OBJECT",
        "MESSAGE",
    ]
    .map(String::from);
    let row = |event: &Object| {
        let about = format!(
            "{}/{}",
            event.at("involvedObject.kind").str(),
            event.at("involvedObject.name").str()
        );
        let text = |field: &str| event[field].str().to_owned();
        [
            event.namespace().into(),
            spell::event_age(event, call.now()),
            text("type"),
            text("reason"),
            about,
            text("message"),
        ]
    };
    let rows = std::iter::once(header)
        .chain(events.iter().map(row))
        .skip(usize::from(call.flags.is_on("no-headers")));
    let first_column = usize::from(!call.flags.is_on("all-namespaces"));
    call.print(&as_table(
        &rows
            .map(|row| row[first_column..].to_vec())
            .collect::<Vec<_>>(),
    ));
}
