//! Reads the file that declares an operator. `docs/operators.md` describes it.

use super::Scenario;
use super::reader::Reader;
use crate::base::{Text, Value};
use crate::object::Kind;
use crate::sim::{Child, Declaration, FieldPath, Lifecycle};
use crate::trace::{Note, Notice, Wanted};

const LONGEST_NAME: usize = 40;

pub fn declared_in(scenario: &Scenario) -> Result<Vec<Declaration>, Vec<Notice>> {
    let mut declarations: Vec<Declaration> = Vec::new();
    for (position, file) in scenario.world.operators.iter().enumerate() {
        let refuse = |note| {
            vec![Notice {
                place: scenario.place_of(&format!("operators[{position}]")),
                note,
            }]
        };
        let (_, text) = scenario
            .files
            .iter()
            .find(|(name, _)| name == file)
            .ok_or_else(|| refuse(Note::NoSuchTarget(file.clone())))?;
        let declaration = read_operator(file, text)?;
        if declarations
            .iter()
            .any(|other| other.name == declaration.name)
        {
            return Err(refuse(Note::KeyGivenTwice(declaration.name)));
        }
        declarations.push(declaration);
    }
    Ok(declarations)
}

/// The file holds manifests, so it is read as they are, in YAML 1.1.
fn read_operator(name: &str, text: &str) -> Result<Declaration, Vec<Notice>> {
    let mut reader = Reader::new(name, text);
    let root = reader.parse_as_manifest()?;
    let declaration = reader.operator(&root);
    reader.finish(declaration)
}

impl Reader<'_> {
    fn required(&mut self, parent: &Value, at: &str, path: &str) -> Text {
        let place = format!("{at}{path}");
        if parent.at(path).is_empty() {
            self.fault(&place, Note::Missing(path.into()));
        }
        self.text(parent.at(path), &place)
    }

    fn optional(&mut self, value: &Value, path: &str) -> Option<Text> {
        Some(self.text(value, path)).filter(|text| !text.is_empty())
    }

    fn operator(&mut self, root: &Value) -> Declaration {
        self.expect_keys(
            root,
            "",
            &[
                "name",
                "for",
                "finalizer",
                "cleanupSeconds",
                "condition",
                "children",
            ],
        );
        self.expect_keys(&root["for"], "for", &["apiVersion", "kind"]);
        let [name, api_version, kind] =
            ["name", "for.apiVersion", "for.kind"].map(|path| self.required(root, "", path));
        let is_plain = name.len() <= LONGEST_NAME
            && name
                .chars()
                .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '-');
        self.expect(&root["name"], "name", is_plain, Wanted::Name);
        self.expect(
            &root["for"],
            "for",
            Kind::of(&api_version, &kind).is_none(),
            Wanted::CustomKind,
        );
        Declaration {
            name,
            api_version,
            kind,
            finalizer: self.optional(&root["finalizer"], "finalizer"),
            cleanup_seconds: self
                .number(&root["cleanupSeconds"], "cleanupSeconds")
                .unwrap_or(0),
            condition: self
                .optional(&root["condition"], "condition")
                .unwrap_or("Ready".into()),
            children: self
                .list(&root["children"], "children")
                .iter()
                .map(|(path, child)| self.child(child, path))
                .collect(),
        }
    }

    fn child(&mut self, child: &Value, path: &str) -> Child {
        self.expect_keys(child, path, &["lifecycle", "manages", "awaits", "template"]);
        for field in [
            "template.apiVersion",
            "template.kind",
            "template.metadata.name",
        ] {
            self.required(child, &format!("{path}."), field);
        }
        let mut manages = Vec::new();
        for (path, field) in self.list(&child["manages"], &format!("{path}.manages")) {
            let parsed =
                FieldPath::parse(field.str()).filter(|parsed| parsed.may_be_in(&child["template"]));
            self.expect(field, &path, parsed.is_some(), Wanted::TemplateField);
            manages.extend(parsed);
        }
        Child {
            template: child["template"].clone(),
            lifecycle: self
                .choice(
                    &child["lifecycle"],
                    &format!("{path}.lifecycle"),
                    &Lifecycle::NAMED,
                )
                .unwrap_or(Lifecycle::Owned),
            manages,
            awaits: self.optional(&child["awaits"], &format!("{path}.awaits")),
        }
    }
}
