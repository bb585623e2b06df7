//! From a file, a paste or a link to the documents of the editor.

use super::joining;
use crate::base::{MAX_INPUT_BYTES, Text, Value};
use crate::console::Script;
use crate::kubectl;
use crate::object::Kind;
use crate::protocol::{
    CLUSTER, Document, Form, Input, Origin, Original, STEPS, Secrets, Texts, Unopened,
};
use crate::scenario::bundle::Joined;
use crate::scenario::{Gate, Prose, Scenario, decode_text, read, share, write_world};
use crate::trace::{Limit, Note, Notice};

/// What a text is called that came without a name.
const UNNAMED: [&str; 2] = ["pasted.yaml", "shared.yaml"];
/// A longer text is not parsed again only to give it a title.
const LONGEST_TITLED: usize = 1 << 20;

pub struct Opened {
    pub original: Original,
    /// None if the file cannot be read as one.
    pub scenario: Option<Scenario>,
}

pub fn open(name: &str, input: Input, origin: Origin) -> Result<Opened, Unopened> {
    let Joined { name, text, notes } = text_of(name, input)?;
    let mut text = Text::from(text);
    let mut secrets = Secrets::AsTheyCame;
    if origin == Origin::Brought {
        match Gate::default().any_but_authored(&text) {
            Ok(screened) if *screened == *text => {}
            Ok(screened) => (text, secrets) = (screened.into(), Secrets::Dropped),
            Err(_) => secrets = Secrets::Held,
        }
    }
    let mut opened = Opened::of(Document {
        name,
        text: text.clone(),
    });
    if origin == Origin::Link || origin == Origin::Brought && opened.original.form == Form::Scenario
    {
        match Gate::default().any(&text) {
            Ok(screened) if *screened == *text => {}
            Ok(screened) => secrets = Secrets::InTheTab(screened.into()),
            Err(_) => secrets = Secrets::Held,
        }
    }
    // Text that is held is edited as one piece, so that all of it passes the gate once it can be read.
    if secrets == Secrets::Held {
        opened.original.texts.documents = vec![opened.original.texts.file.clone()];
    }
    opened.original.secrets = secrets;
    opened.original.notes = notes;
    Ok(opened)
}

fn text_of(name: &str, input: Input) -> Result<Joined, Unopened> {
    let unreadable = |fault| Unopened::Unreadable(Box::new(fault));
    let first_fault = |mut faults: Vec<Notice>| unreadable(faults.swap_remove(0));
    let text = match input {
        Input::Files(files) => return joining::files(&files).map_err(first_fault),
        Input::Upgrade { before, after } => {
            return joining::upgrade(&before, &after).map_err(first_fault);
        }
        Input::Text(text) => text.to_string(),
        Input::Bytes(bytes) if bytes.len() > MAX_INPUT_BYTES => {
            return Err(unreadable(
                Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into(),
            ));
        }
        Input::Bytes(bytes) => decode_text(name, &bytes).map_err(unreadable)?,
        Input::Link(word) => share::decode(&word).map_err(|fault| match fault {
            share::Unreadable::Damaged => Unopened::DamagedLink,
            share::Unreadable::Newer => Unopened::NewerLink,
        })?,
    };
    Ok(Joined {
        name: name.into(),
        text,
        notes: Vec::new(),
    })
}

impl Opened {
    pub fn of(file: Document) -> Self {
        let scenario = read(&file.name, &file.text).ok();
        let original = Original {
            form: scenario.as_ref().map_or(Form::Unread, form_of),
            title: title_of(&file, scenario.as_ref()),
            suggestion: scenario
                .as_ref()
                .map(|scenario| scenario.suggestion.clone())
                .unwrap_or_default(),
            suggested_at: scenario
                .as_ref()
                .map(|scenario| scenario.suggested_at.clone())
                .unwrap_or_default(),
            controls: scenario
                .as_ref()
                .map(|scenario| scenario.figure.controls.clone())
                .unwrap_or_default(),
            secrets: Secrets::AsTheyCame,
            notes: Vec::new(),
            texts: Texts {
                documents: scenario
                    .as_ref()
                    .map_or_else(|| vec![file.clone()], documents_of),
                file,
            },
        };
        Self { original, scenario }
    }

    pub fn unedited(&self) -> &[Document] {
        &self.original.texts.documents
    }
}

pub fn form_of(scenario: &Scenario) -> Form {
    if !scenario.is_plain_manifest() {
        Form::Scenario
    } else if scenario.world.snapshot.is_some() {
        Form::Snapshot
    } else {
        Form::Manifest
    }
}

fn documents_of(scenario: &Scenario) -> Vec<Document> {
    let own = [
        (STEPS, Script::text_of(&scenario.steps, &scenario.variants)),
        (CLUSTER, write_world(&scenario.world)),
    ];
    let own = own.map(|(name, text)| (name.into(), text.into()));
    scenario
        .files
        .iter()
        .cloned()
        .chain(own)
        .map(|(name, text)| Document { name, text })
        .collect()
}

/// The author's title, or the file's name, or else what is in it.
fn title_of(file: &Document, scenario: Option<&Scenario>) -> Prose {
    let is_given =
        |title: &&Prose| ![&*file.name, ""].contains(&&*title.english) || !title.chinese.is_empty();
    if let Some(title) = scenario.map(|scenario| &scenario.title).filter(is_given) {
        return title.clone();
    }
    let mut english = file.name.clone();
    if UNNAMED.contains(&&*file.name) {
        let first_file = scenario
            .and_then(|scenario| scenario.files.first())
            .map_or(&file.text, |(_, text)| text);
        let first_step = scenario
            .and_then(|scenario| scenario.steps.first())
            .map(|step| &step.run);
        // Its flags may hold a Secret's value.
        let command = || Some(first_step?.lines().next()?.split(" -").next()?.into());
        english = contents_of(first_file).or_else(command).unwrap_or(english);
    }
    Prose {
        english,
        ..Prose::default()
    }
}

/// Such as `Deployment shop/web + 3`.
fn contents_of(text: &str) -> Option<Text> {
    let objects = if text.len() <= LONGEST_TITLED {
        kubectl::objects_in(text)
    } else {
        Vec::new()
    };
    let is_workload = |object: &&Value| {
        let kind = Kind::of(object["apiVersion"].str(), object["kind"].str());
        kind.is_some_and(|kind| kind.pod_spec_path().is_some())
            && object.at("metadata.ownerReferences").is_empty()
    };
    let main = objects.iter().find(is_workload).or(objects.first())?;
    let mut title = format!("{} ", main["kind"].str());
    if let Some(namespace) = main
        .at("metadata.namespace")
        .as_str()
        .filter(|namespace| *namespace != "default")
    {
        title += &format!("{namespace}/");
    }
    title += main.at("metadata.name").str();
    if objects.len() > 1 {
        title += &format!(" + {}", objects.len() - 1);
    }
    Some(title.into())
}
