//! The `-o` flag, and the ways in which kubectl writes objects and small values.

mod align;
mod columns;
pub mod jsonpath;
pub mod spell;
mod table;
mod unified;

pub use align::{GrowingTable, align, as_table};
pub use table::{print_tables, watch_cells};
pub use unified::unified_diff;

use self::jsonpath::{Path, Template};
use super::call::{Call, DryRun};
use super::failure::{Failure, Fallible, fail};
use super::flags::Flags;
use crate::base::{Value, map, yaml};
use crate::object::Object;
use crate::trace::Gap;

pub enum Format {
    /// A table, or a line that says what was done.
    Plain,
    Wide,
    Name,
    Json,
    Yaml,
    Template(Template),
    Columns(Vec<(String, Path)>),
}

impl Format {
    pub fn of(verb: &str, flags: &Flags) -> Fallible<Self> {
        let output = flags.text("output");
        let (name, argument) = output
            .split_once('=')
            .unwrap_or((output, flags.text("template")));
        let not_modelled = || Err(Gap::Flag(format!("--output={name}").into()).into());
        Ok(match name.to_ascii_lowercase().as_str() {
            "" if flags.get("template").is_none() => Self::Plain,
            _ if verb == "explain" => match output {
                "plaintext" => Self::Plain,
                "plaintext-openapiv2" => return not_modelled(),
                _ => fail!("unrecognized format: {output}"),
            },
            "name" if verb == "events" => return not_modelled(),
            "name" => Self::Name,
            _ if verb == "api-resources" => return not_modelled(),
            _ if verb == "delete" => fail!(
                "unexpected -o output mode: {output}. We only support '-o name'\nSee 'kubectl delete -h' for help and examples"
            ),
            "json" => Self::Json,
            "yaml" => Self::Yaml,
            "jsonpath" if argument.is_empty() => {
                fail!("template format specified but no template given")
            }
            "jsonpath" => match Template::parse(argument) {
                Ok(template) => Self::Template(template),
                Err(why) => fail!("error parsing jsonpath {argument}, {why}"),
            },
            "wide" if verb == "get" => Self::Wide,
            "custom-columns" if verb == "get" => Self::Columns(custom_columns(argument)?),
            "" => return Err(Gap::Flag("--template".into()).into()),
            "go-template"
            | "go-template-file"
            | "template"
            | "templatefile"
            | "jsonpath-file"
            | "jsonpath-as-json"
            | "custom-columns-file"
            | "kyaml" => return not_modelled(),
            _ => {
                let (columns, wide) = if verb == "get" {
                    ("custom-columns,custom-columns-file,", ",wide")
                } else {
                    ("", "")
                };
                fail!(
                    "unable to match a printer suitable for the output format {output:?}, allowed formats are: \
                     {columns}go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,\
                     template,templatefile{wide},yaml"
                )
            }
        })
    }

    /// Whether several objects are printed as one List.
    pub fn is_structured(&self) -> bool {
        matches!(self, Self::Json | Self::Yaml | Self::Template(_))
    }
}

fn custom_columns(spec: &str) -> Fallible<Vec<(String, Path)>> {
    if spec.is_empty() {
        fail!("custom-columns format specified but no custom columns given");
    }
    let column = |part: &str| match part.split_once(':') {
        Some((header, path)) => Ok((
            header.to_owned(),
            Path::relaxed(path).map_err(Failure::Client)?,
        )),
        None => fail!("unexpected custom-columns spec: {part}, expected <header>:<json-path-expr>"),
    };
    spec.split(',').map(column).collect()
}

/// `deployment.apps/web`
pub fn name_of(object: &Object) -> String {
    format!("{}/{}", object.kind.singular(), object.name())
}

impl Call<'_> {
    pub fn dry_run_suffix(&self) -> &'static str {
        match self.dry_run {
            _ if self.verb == "patch" => "",
            DryRun::No => "",
            DryRun::Client => " (dry run)",
            DryRun::Server => " (server dry run)",
        }
    }

    /// Says what was done to an object, or prints the object if `-o` asks for that.
    pub fn report(&self, object: &Object, done: &str) -> Fallible {
        match self.format {
            Format::Name => self.say(&name_of(object)),
            Format::Plain => self.say(&format!(
                "{} {done}{}",
                name_of(object),
                self.dry_run_suffix()
            )),
            _ => self.print_value(&self.as_shown(object))?,
        }
        Ok(())
    }

    /// Managed fields are costly, so they are fetched only for a command that can show them.
    pub fn as_shown(&self, object: &Object) -> Value {
        if self.flags.is_on("show-managed-fields")
            || self.flags.text("output").contains("managedFields")
        {
            return self.peek(|client| client.with_managed_fields(object)).value;
        }
        object.value.clone()
    }

    pub fn print_list(&self, objects: &[Object]) -> Fallible {
        let items: Value = objects.iter().map(|object| self.as_shown(object)).collect();
        let metadata = map! { "resourceVersion" => (self.verb == "get").then_some("") };
        self.print_value(&map! { "apiVersion" => "v1", "kind" => "List", "items" => items, "metadata" => metadata })
    }

    pub fn print_value(&self, value: &Value) -> Fallible {
        match &self.format {
            Format::Json => self.say(&value.to_indented_json()),
            Format::Template(template) => {
                let mut text = String::new();
                let rendered = template.render(value, &mut text);
                self.print(&text);
                if let Err(why) = rendered {
                    fail!(
                        "error executing jsonpath {:?}: Error executing template: {why}. Printing more information for \
                         debugging the template:\n\ttemplate was:\n\t\t{}\n\tobject given to jsonpath engine was:\n\t\t{}\n\n",
                        template.source,
                        template.source,
                        spell::as_go_source(value)
                    );
                }
            }
            _ => {
                self.print(if self.has_printed.replace(true) {
                    "---\n"
                } else {
                    ""
                });
                self.print(&yaml::write(value));
            }
        }
        Ok(())
    }
}
