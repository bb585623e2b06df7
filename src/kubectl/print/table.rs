//! The tables of `kubectl get`: one for each kind, with the columns that flags add.

use super::columns::{Row, columns_of, custom_columns};
use super::jsonpath::Path;
use super::{Format, as_table, name_of, spell};
use crate::apiserver::patch::as_go_prints;
use crate::base::Value;
use crate::kubectl::call::Call;
use crate::object::{Definition, Key, Kind, Object};

pub fn print_tables(call: &Call<'_>, objects: &[Object], names_kinds: bool) {
    let has_headers = !call.flags.is_on("no-headers");
    let print = |rows: Vec<Vec<String>>| call.print(&as_table(&rows[usize::from(!has_headers)..]));
    if let Format::Columns(columns) = &call.format {
        let header = columns.iter().map(|(header, _)| header.clone()).collect();
        let row = |object| {
            columns
                .iter()
                .map(|(_, path)| custom_cell(&call.as_shown(object), path))
                .collect()
        };
        return print(
            std::iter::once(header)
                .chain(objects.iter().map(row))
                .collect(),
        );
    }
    for (index, group) in objects.chunk_by(|a, b| a.kind == b.kind).enumerate() {
        if index > 0 && has_headers {
            call.say("");
        }
        let definition = definition_of(call, group[0].kind);
        let definition = definition.as_ref().map(Definition);
        let rows: Vec<_> = group
            .iter()
            .map(|object| cells(call, object, definition, names_kinds))
            .collect();
        let header = rows[0].iter().map(|(header, _)| header.clone()).collect();
        let values = rows
            .into_iter()
            .map(|row| row.into_iter().map(|(_, value)| value).collect());
        print(std::iter::once(header).chain(values).collect());
    }
}

/// One row of a watch, each cell with its header. Custom columns read `shown`, which may be the whole event.
pub fn watch_cells(
    call: &Call<'_>,
    event: &str,
    object: &Object,
    shown: &Value,
) -> Vec<(String, String)> {
    if let Format::Columns(columns) = &call.format {
        return columns
            .iter()
            .map(|(header, path)| (header.clone(), custom_cell(shown, path)))
            .collect();
    }
    let definition = definition_of(call, object.kind);
    let definition = definition.as_ref().map(Definition);
    let mut row = cells(call, object, definition, call.flags.is_on("show-kind"));
    if call.flags.is_on("output-watch-events") {
        // As wide as MODIFIED from the start.
        row.insert(0, ("EVENT".into(), format!("{event:8}")));
    }
    row
}

/// A custom kind's columns are in its definition.
fn definition_of(call: &Call<'_>, kind: Kind) -> Option<Object> {
    if !kind.is_custom() {
        return None;
    }
    call.peek(|client| client.get(&Key::new(Kind::CRD, "", &kind.resource())))
        .ok()
}

fn custom_cell(shown: &Value, path: &Path) -> String {
    match path.find(shown) {
        Ok(values) if !values.is_empty() => {
            spell::joined(values.into_iter().map(as_go_prints), ",")
        }
        _ => spell::NONE.into(),
    }
}

/// Each cell with its header.
fn cells(
    call: &Call<'_>,
    object: &Object,
    definition: Option<Definition<'_>>,
    names_kinds: bool,
) -> Vec<(String, String)> {
    let mut row = Row::new(object, call.now(), matches!(call.format, Format::Wide));
    if call.flags.is_on("all-namespaces") && object.kind.is_namespaced() {
        row.add("NAMESPACE", object.namespace());
    }
    if object.kind != Kind::EVENT {
        row.add(
            "NAME",
            if names_kinds {
                name_of(object)
            } else {
                object.name().into()
            },
        );
    }
    match definition {
        Some(definition) => custom_columns(&mut row, definition),
        None => columns_of(&mut row),
    }
    for key in call.flags.list("label-columns") {
        row.add(
            &key.rsplit('/').next().unwrap_or(key).to_uppercase(),
            object.labels()[key].str(),
        );
    }
    if call.flags.is_on("show-labels") {
        row.add("LABELS", spell::labels(object.labels()));
    }
    row.cells
}
