//! What the server says of itself: `version`, `api-resources` and `api-versions`.

use crate::base::SortedSet;
use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::kubectl::print::{Format, as_table, spell};
use crate::object::Kind;

const VERSION: &str = "v1.34.3";

pub async fn version(call: &Call<'_>) -> Fallible {
    call.say(&format!("Client Version: {VERSION}"));
    if !call.flags.is_on("client") {
        call.say(&format!("Server Version: {VERSION}"));
    }
    Ok(())
}

pub async fn resources(call: &Call<'_>) -> Fallible {
    let kinds = call.kinds().into_iter().filter(|kind| {
        call.flags
            .get("api-group")
            .is_none_or(|group| group == kind.group())
            && (call.flags.get("namespaced").is_none()
                || call.flags.is_on("namespaced") == kind.is_namespaced())
    });
    if matches!(call.format, Format::Name) {
        kinds.for_each(|kind| call.say(&kind.resource()));
        return Ok(());
    }
    let header = ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND"]
        .map(String::from)
        .to_vec();
    let row = |kind: Kind| {
        let (short, namespaced) = (
            call.discover(|served| spell::joined(served.short_names(kind), ",")),
            kind.is_namespaced().to_string(),
        );
        vec![
            kind.plural().into(),
            short,
            kind.api_version().into(),
            namespaced,
            kind.name().into(),
        ]
    };
    let rows = std::iter::once(header)
        .chain(kinds.map(row))
        .skip(usize::from(call.flags.is_on("no-headers")));
    call.print(&as_table(&rows.collect::<Vec<_>>()));
    Ok(())
}

pub async fn versions(call: &Call<'_>) -> Fallible {
    let versions: SortedSet<_> = call.kinds().into_iter().map(Kind::api_version).collect();
    versions.into_iter().for_each(|version| call.say(version));
    Ok(())
}
