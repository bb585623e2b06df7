//! `kubectl explain`.

mod schema;

use schema::Schema;

use super::call::Call;
use super::failure::{Failure, Fallible, fail};
use crate::base::map;
use crate::base::suggest::closest;
use crate::object::schema::{Field, Shape};
use crate::object::{Key, Kind};
use crate::trace::{Aside, Note};

const LINE_WIDTH: usize = 80;
const MOST_CHOICES_ON_A_LINE: usize = 4;

pub async fn explain(call: &Call<'_>) -> Fallible {
    let typed = match call.arguments() {
        [] => fail!(
            "You must specify the type of resource to explain. Use \"kubectl api-resources\" for a complete list of \
             supported resources."
        ),
        [typed] => typed.strip_suffix('.').unwrap_or(typed),
        _ => fail!("We accept only this format: explain RESOURCE"),
    };
    let (kind, path) = kind_and_path(call, typed)?;
    let api_version = api_version(call, kind)?;
    let version = api_version.rsplit('/').next().unwrap_or_default();
    let definition = call
        .peek(|client| client.get(&Key::new(Kind::CRD, "", &kind.resource())))
        .ok();
    let mut schema = match &definition {
        Some(definition) if kind.is_custom() => {
            let declared = definition.spec()["versions"].find("name", version);
            Schema::DeclaredKind(declared.at("schema.openAPIV3Schema"))
        }
        _ => {
            let shape = Shape::of(&map! { "apiVersion" => api_version, "kind" => kind.name() });
            Schema::BuiltIn(Field::plain("", shape))
        }
    };

    if !kind.group().is_empty() {
        call.say(&format!("GROUP:      {}", kind.group()));
    }
    call.say(&format!("KIND:       {kind}\nVERSION:    {version}\n"));
    for name in &path {
        schema = match property_of(call, schema, name) {
            Some(inner) => inner,
            None => return Err(no_such_field(schema, &path)),
        };
    }
    if let Some(name) = path.last() {
        print_heading(call, name, schema);
    }
    print_description(call, schema);
    if !schema.properties().is_empty() {
        call.say("FIELDS:");
    }
    let mut asides = Vec::new();
    print_fields(call, schema, 1, &mut asides);
    call.say("");
    for aside in asides {
        call.notify(Note::Aside(aside));
    }
    Ok(())
}

/// A kind's group may follow its plural, and then the dots in it part no fields.
fn kind_and_path<'a>(call: &Call<'_>, typed: &'a str) -> Fallible<(Kind, Vec<&'a str>)> {
    let mut parts: Vec<&str> = typed.split('.').collect();
    if parts.len() > 1 && parts.contains(&"") {
        fail!("invalid jsonpath syntax, first node must be field node");
    }
    for kind in call.kinds() {
        let resource = kind.resource();
        let length = resource.split('.').count();
        if parts
            .get(..length)
            .is_some_and(|head| head.join(".") == resource)
        {
            return Ok((kind, parts.split_off(length)));
        }
    }
    let kind = call
        .kind_named(parts[0])
        .map_err(|failure| Failure::Verbatim(failure.bare().into()))?;
    Ok((kind, parts.split_off(1)))
}

fn api_version<'a>(call: &'a Call<'_>, kind: Kind) -> Fallible<&'a str> {
    let asked = match call.flags.text("api-version") {
        "" => return Ok(kind.api_version()),
        asked => asked,
    };
    if call.discover(|served| served.kind_of(asked, kind.name())) == Some(kind) {
        return Ok(asked);
    }
    let slash = if asked.contains('/') { "" } else { "/" };
    let resource = format!("{slash}{asked}, Resource={}", kind.plural());
    if call
        .kinds()
        .iter()
        .any(|other| other.api_version() == asked)
    {
        fail!("GVR ({resource}) not found in OpenAPI schema");
    }
    fail!("couldn't find resource for {resource:?}")
}

fn property_of<'a>(call: &Call<'_>, schema: Schema<'a>, name: &str) -> Option<Schema<'a>> {
    let properties = schema.properties();
    if let Some(found) = properties.iter().find(|property| property.name == name) {
        return Some(found.schema);
    }
    if let Some(near) = closest(name, properties.iter().map(|property| property.name)) {
        call.notify(Note::DidYouMean(near.into()));
    }
    None
}

/// kubectl names the last field of the path, whichever is missing.
fn no_such_field(parent: Schema<'_>, path: &[&str]) -> Failure {
    match parent.unlisted_type() {
        Some(name) => Failure::Noted(Note::Aside(Aside::OpaqueType(name.into()))),
        None => Failure::Client(format!(
            "field {:?} does not exist",
            path.last().unwrap_or(&"")
        )),
    }
}

fn spelled_choices(schema: Schema<'_>) -> Vec<String> {
    let visible = |choice: String| {
        if choice.is_empty() {
            "\"\"".into()
        } else {
            choice
        }
    };
    schema.choices().into_iter().map(visible).collect()
}

fn print_heading(call: &Call<'_>, name: &str, schema: Schema<'_>) {
    call.say(&format!("FIELD: {name} <{}>", schema.type_name()));
    let choices = spelled_choices(schema);
    call.say(if choices.is_empty() { "" } else { "ENUM:" });
    for choice in choices {
        call.say(&format!("    {choice}"));
    }
    call.say("");
}

fn print_description(call: &Call<'_>, schema: Schema<'_>) {
    if schema.description().is_none() {
        return;
    }
    call.say("DESCRIPTION:");
    let descriptions = schema.descriptions();
    if descriptions.is_empty() {
        return call.say("    <empty>");
    }
    descriptions
        .iter()
        .for_each(|text| print_wrapped(call, text));
    call.say("    ");
}

/// Collects what there is to say of the fields that it passes.
fn print_fields(call: &Call<'_>, schema: Schema<'_>, depth: usize, asides: &mut Vec<Aside>) {
    let lacks_description = schema
        .description()
        .is_none()
        .then_some(Aside::NoDescriptions);
    let lacks_fields = schema
        .unlisted_type()
        .map(|name| Aside::OpaqueType(name.into()));
    for aside in lacks_description.into_iter().chain(lacks_fields) {
        if !asides.contains(&aside) {
            asides.push(aside);
        }
    }
    let indent = "  ".repeat(depth);
    for property in schema.properties() {
        let (name, inner) = (property.name, property.schema);
        let mark = if property.is_required {
            " -required-"
        } else {
            ""
        };
        call.say(&format!("{indent}{name}\t<{}>{mark}", inner.type_name()));
        let mut choices = spelled_choices(inner);
        if choices.len() > MOST_CHOICES_ON_A_LINE {
            choices.truncate(MOST_CHOICES_ON_A_LINE);
            choices.push("....".into());
        }
        if !choices.is_empty() {
            call.say(&format!("{indent}enum: {}", choices.join(", ")));
        }
        if call.flags.is_on("recursive") {
            print_fields(call, inner, depth + 1, asides);
        } else if let Some(text) = inner.description() {
            print_wrapped(
                call,
                if text.is_empty() {
                    "<no description>"
                } else {
                    text
                },
            );
            call.say("");
        } else if !asides.contains(&Aside::NoDescriptions) {
            asides.push(Aside::NoDescriptions);
        }
    }
}

fn print_wrapped(call: &Call<'_>, text: &str) {
    const INDENT: &str = "   ";
    for paragraph in text.lines() {
        let mut line = String::from(INDENT);
        for word in paragraph.split_whitespace() {
            if line != INDENT && line.len() + 1 + word.len() > LINE_WIDTH {
                call.say(&std::mem::replace(&mut line, INDENT.into()));
            }
            line.extend([" ", word]);
        }
        call.say(&line);
    }
}
