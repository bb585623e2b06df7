//! A scenario as the texts that the reader edits, and back.

use std::rc::Rc;

use kubereel::internals::yaml::Position;
use kubereel::internals::{
    Limit, MOST_VARIANTS, Note, Notice, Place, Scenario, Script, Step, Text, read, read_world,
    write, write_world,
};

/// No file can have these names, since a file's name has no line break.
pub const STEPS: &str = "steps\n";
pub const CLUSTER: &str = "cluster\n";

#[derive(Clone, PartialEq)]
pub struct Document {
    pub name: Text,
    pub text: Text,
}

pub struct Draft {
    /// The file as it came.
    pub file: Document,
    /// None if the file could not be read as one: then its whole text is the only document.
    original: Option<Rc<Scenario>>,
    unedited: Vec<Document>,
    pub documents: Vec<Document>,
    /// The steps that a plain manifest's text last called for.
    derived_steps: Text,
}

pub fn in_steps(line: usize, note: Note) -> Notice {
    Notice {
        place: Some(Place {
            file: STEPS.into(),
            at: Position { line, column: 1 },
        }),
        note,
    }
}

fn steps_of_manifest(manifest: &Document) -> Option<Text> {
    let scenario = read(&manifest.name, &manifest.text)
        .ok()
        .filter(Scenario::is_plain_manifest)?;
    Some(Script::text_of(&scenario).into())
}

impl Draft {
    pub fn open(name: &str, text: &str) -> Self {
        let original = read(name, text).ok().map(Rc::new);
        // Reading has dropped a snapshot's Secret values, and the file's own text must not keep them.
        let has_secrets = |it: &&Scenario| {
            it.world.snapshot.is_some() && !it.is_plain_manifest() && text.contains("Secret")
        };
        let scrubbed = original
            .as_deref()
            .filter(has_secrets)
            .map(|it| write(it, &write_world(&it.world)));
        let file = Document {
            name: name.into(),
            text: scrubbed.as_deref().unwrap_or(text).into(),
        };
        let derived_steps: Text = original
            .as_deref()
            .map(Script::text_of)
            .unwrap_or_default()
            .into();
        let documents = match &original {
            None => vec![file.clone()],
            Some(scenario) => {
                let own = [
                    (STEPS.into(), derived_steps.clone()),
                    (CLUSTER.into(), write_world(&scenario.world).into()),
                ];
                scenario
                    .files
                    .iter()
                    .cloned()
                    .chain(own)
                    .map(|(name, text)| Document { name, text })
                    .collect()
            }
        };
        Self {
            file,
            original,
            unedited: documents.clone(),
            documents,
            derived_steps,
        }
    }

    pub fn is_edited(&self) -> bool {
        self.documents != self.unedited
    }

    pub fn unedited(&self) -> Vec<Document> {
        self.unedited.clone()
    }

    /// Returns the documents that these replace.
    pub fn restore(&mut self, documents: Vec<Document>) -> Vec<Document> {
        let replaced = std::mem::replace(&mut self.documents, documents);
        if self.is_plain_manifest()
            && let Some(steps) = steps_of_manifest(&self.documents[0])
        {
            self.derived_steps = steps;
        }
        replaced
    }

    pub fn text(&self, name: &str) -> Text {
        self.find(name)
            .map(|document| document.text.clone())
            .unwrap_or_default()
    }

    pub fn find(&self, name: &str) -> Option<&Document> {
        self.documents
            .iter()
            .find(|document| *document.name == *name)
    }

    pub fn edit(&mut self, name: &str, text: Text) {
        if let Some(document) = self
            .documents
            .iter_mut()
            .find(|document| *document.name == *name)
        {
            document.text = text;
        }
    }

    pub fn has_steps(&self) -> bool {
        self.find(STEPS).is_some()
    }

    pub fn is_plain_manifest(&self) -> bool {
        self.original
            .as_deref()
            .is_some_and(Scenario::is_plain_manifest)
    }

    pub fn original(&self) -> Option<&Scenario> {
        self.original.as_deref()
    }

    /// Adds an empty file, and the step that applies it. Returns its name.
    pub fn add_file(&mut self) -> Text {
        let mut names = (1..).map(|number| format!("extra-{number}.yaml"));
        let name: Text = names
            .find(|name| self.find(name).is_none())
            .unwrap_or_default()
            .into();
        self.documents.insert(
            self.documents.len().saturating_sub(2),
            Document {
                name: name.clone(),
                text: Text::default(),
            },
        );
        self.edit(
            STEPS,
            format!("{}\nkubectl apply -f {name}\n", self.text(STEPS).trim_end()).into(),
        );
        name
    }

    fn files(&self) -> impl Iterator<Item = &Document> {
        self.documents
            .iter()
            .filter(|document| ![STEPS, CLUSTER].contains(&&*document.name))
    }

    pub fn edited_files(&self) -> impl Iterator<Item = &Document> {
        self.files().filter(|file| !self.unedited.contains(file))
    }

    /// The steps of a plain manifest follow its text, until the reader writes their own.
    pub fn follow_manifest(&mut self) {
        if self.is_plain_manifest()
            && self.is_edited()
            && self.text(STEPS) == self.derived_steps
            && let Some(steps) = steps_of_manifest(&self.documents[0])
        {
            self.derived_steps = steps.clone();
            self.edit(STEPS, steps);
        }
    }

    pub fn scenario(&self) -> Result<Scenario, Vec<Notice>> {
        if !self.has_steps() {
            return read(&self.documents[0].name, &self.documents[0].text);
        } else if let Some(original) = self.original().filter(|_| !self.is_edited()) {
            return Ok(original.clone());
        }
        let (scenario, cluster) = (self.assembled(), self.text(CLUSTER));
        if let Some(line) = Script::read(&self.text(STEPS)).incomplete_variant() {
            return Err(vec![in_steps(line, Note::Missing("title, steps".into()))]);
        } else if scenario.variants.len() == 1 || scenario.variants.len() > MOST_VARIANTS {
            return Err(vec![in_steps(
                1,
                Note::Limit(Limit::Variants(MOST_VARIANTS)),
            )]);
        } else if scenario.steps.is_empty() && scenario.variants.is_empty() {
            return Err(vec![in_steps(1, Note::Missing("steps".into()))]);
        }
        Ok(Scenario {
            world: read_world(CLUSTER, &cluster)?,
            source: (CLUSTER.into(), cluster),
            ..scenario
        })
    }

    /// All but the cluster. Narration was written for the original, so it stays only as far as the run is still that one.
    fn assembled(&self) -> Scenario {
        let (text, blank) = (self.text(STEPS), Scenario::default());
        let (script, original) = (Script::read(&text), self.original().unwrap_or(&blank));
        let mut scenario = Scenario {
            title: original.title.clone(),
            summary: original.summary.clone(),
            suggestion: original.suggestion.clone(),
            view: original.view,
            files: self
                .files()
                .map(|file| (file.name.clone(), file.text.clone()))
                .collect(),
            steps: script.steps(),
            variants: script.variants(&original.variants),
            ..Scenario::default()
        };
        if self
            .documents
            .iter()
            .all(|document| *document.name == *STEPS || self.unedited.contains(document))
        {
            let is_same =
                |(step, authored): &(&mut Step, &Step)| step.run.trim() == authored.run.trim();
            for (step, authored) in scenario
                .steps
                .iter_mut()
                .zip(&original.steps)
                .take_while(is_same)
            {
                step.narration = authored.narration.clone();
            }
        }
        scenario
    }

    /// As a scenario file. With `keeps_notes`, a step that the original has keeps its narration and expectations, true
    /// or not: they may be the reader's own work.
    pub fn to_file(&self, keeps_notes: bool) -> Text {
        if !self.has_steps() {
            return self.documents[0].text.clone();
        } else if !self.is_edited() {
            return self.file.text.clone();
        }
        let (mut scenario, cluster) = (self.assembled(), self.text(CLUSTER));
        if let Some(original) = self.original().filter(|_| keeps_notes) {
            let mut authored: Vec<&Step> = original
                .steps
                .iter()
                .chain(original.variants.iter().flat_map(|it| &it.steps))
                .collect();
            for step in scenario
                .steps
                .iter_mut()
                .chain(scenario.variants.iter_mut().flat_map(|it| &mut it.steps))
            {
                if let Some(position) = authored
                    .iter()
                    .position(|authored| authored.run.trim() == step.run.trim())
                {
                    *step = authored.remove(position).clone();
                }
            }
        }
        // The cluster's text may be a whole document in a style that cannot stand among other keys.
        match read_world(CLUSTER, &cluster) {
            Ok(world) if !is_block(&cluster) => write(&scenario, &write_world(&world)),
            _ => write(&scenario, &cluster),
        }
        .into()
    }
}

fn is_block(text: &str) -> bool {
    let mut content = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    content
        .next()
        .is_none_or(|first| first.starts_with(char::is_alphabetic))
        && !content.any(|line| line.starts_with("---") || line.starts_with("..."))
}
