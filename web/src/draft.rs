//! A scenario as the texts that the reader edits, and back.

use std::rc::Rc;

use kubereel::internals::yaml::Position;
use kubereel::internals::{
    Note, Notice, Place, Played, Scenario, Step, Text, commands_in, faults_in, read, read_world, write_world,
};

/// No file can have these names, since a file's name has no line break.
pub const STEPS: &str = "steps\n";
pub const CLUSTER: &str = "cluster\n";

#[derive(Clone, PartialEq)]
pub struct Document {
    pub name: Text,
    pub text: Text,
}

#[derive(Clone)]
pub struct Draft {
    /// None if the file could not be read as one: then its whole text is the only document.
    original: Option<Rc<Scenario>>,
    unedited: Vec<Document>,
    pub documents: Vec<Document>,
}

fn script_of(steps: &[Step]) -> Text {
    steps.iter().flat_map(|step| [step.run.trim_end(), "\n"]).collect::<String>().into()
}

impl Draft {
    pub fn open(name: &str, text: &str) -> Self {
        let original = read(name, text).ok().map(Rc::new);
        let documents = match &original {
            None => vec![Document { name: name.into(), text: text.into() }],
            Some(scenario) => {
                let own =
                    [(STEPS.into(), script_of(&scenario.steps)), (CLUSTER.into(), write_world(&scenario.world).into())];
                scenario.files.iter().cloned().chain(own).map(|(name, text)| Document { name, text }).collect()
            }
        };
        Self { original, unedited: documents.clone(), documents }
    }

    pub fn is_edited(&self) -> bool {
        self.documents != self.unedited
    }

    pub fn reset(&mut self) {
        let added = self.documents.iter().filter(|document| self.unedited.iter().all(|it| it.name != document.name));
        // A file that the reader added stays, emptied, so that undo in the editor can bring its text back.
        let emptied: Vec<_> =
            added.map(|document| Document { name: document.name.clone(), text: Text::default() }).collect();
        let at = self.unedited.len().saturating_sub(2);
        self.unedited.splice(at..at, emptied);
        self.documents = self.unedited.clone();
    }

    pub fn text(&self, name: &str) -> Text {
        self.documents
            .iter()
            .find(|document| *document.name == *name)
            .map(|document| document.text.clone())
            .unwrap_or_default()
    }

    pub fn edit(&mut self, name: &str, text: Text) {
        if let Some(document) = self.documents.iter_mut().find(|document| *document.name == *name) {
            document.text = text;
        }
    }

    pub fn has_steps(&self) -> bool {
        self.original.is_some()
    }

    /// Adds an empty file, and the step that applies it. Returns its name.
    pub fn add_file(&mut self) -> Text {
        let name: Text =
            (1..).map(|number| format!("extra-{number}.yaml")).find(|name| !self.has(name)).unwrap_or_default().into();
        self.documents
            .insert(self.documents.len().saturating_sub(2), Document { name: name.clone(), text: Text::default() });
        self.edit(STEPS, format!("{}\nkubectl apply -f {name}\n", self.text(STEPS).trim_end()).into());
        name
    }

    fn has(&self, name: &str) -> bool {
        self.documents.iter().any(|document| *document.name == *name)
    }

    fn files(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(|document| ![STEPS, CLUSTER].contains(&&*document.name))
    }

    /// An edited scenario loses its narration and expectations, which were written for other contents.
    pub fn scenario(&mut self) -> Result<Rc<Scenario>, Vec<Notice>> {
        let Some(original) = self.original.clone() else {
            return read(&self.documents[0].name, &self.documents[0].text).map(Rc::new);
        };
        if !self.is_edited() {
            return Ok(original);
        }
        self.follow_manifest(&original);
        let step = |(_, run): (usize, String)| Step { run: run.into(), ..Step::default() };
        let steps: Vec<Step> = commands_in(&self.text(STEPS)).into_iter().map(step).collect();
        if steps.is_empty() {
            return Err(vec![Notice {
                place: Some(Place { file: STEPS.into(), at: Position::START }),
                note: Note::Missing("steps".into()),
            }]);
        }
        let files = self.files().map(|file| (file.name.clone(), file.text.clone())).collect();
        let source = (CLUSTER.into(), self.text(CLUSTER));
        let world = read_world(CLUSTER, &source.1)?;
        Ok(Rc::new(Scenario {
            title: original.title.clone(),
            summary: original.summary.clone(),
            world,
            files,
            steps,
            source,
            ..Scenario::default()
        }))
    }

    /// The steps of a plain manifest follow its text, until the reader writes their own.
    fn follow_manifest(&mut self, original: &Scenario) {
        let Some(script) = self.unedited.iter().position(|document| *document.name == *STEPS) else { return };
        let Document { name, text } = &self.documents[0];
        if original.is_plain_manifest()
            && self.text(STEPS) == self.unedited[script].text
            && let Some(fresh) = read(name, text).ok().filter(Scenario::is_plain_manifest)
        {
            self.unedited[script].text = script_of(&fresh.steps);
            self.edit(STEPS, script_of(&fresh.steps));
        }
    }

    /// What is wrong in the files: in the edited ones by themselves, and in any as the run found.
    pub fn faults(&self, played: &Played) -> Vec<Notice> {
        let is_applied =
            |file: &&Document| played.scenario.steps.iter().any(|step| step.run.contains(&format!("-f {}", file.name)));
        let edited = self.files().filter(|file| !self.unedited.contains(file)).filter(is_applied);
        let mut faults: Vec<Notice> = Vec::new();
        for fault in edited.flat_map(|file| faults_in(&file.name, &file.text)).chain(played.notices().cloned()) {
            if fault.note.is_error()
                && (fault.place.is_some() || matches!(fault.note, Note::Limit(_)))
                && !faults.contains(&fault)
            {
                faults.push(fault);
            }
        }
        faults
    }

    /// The steps that failed, on their lines.
    pub fn failed_steps(&self, played: &Played) -> Vec<Notice> {
        let lines = commands_in(&self.text(STEPS)).into_iter().map(|(line, _)| line);
        let failed = lines.zip(&played.steps).filter(|(_, step)| step.outcome.exit != 0);
        let notices = failed.filter_map(|(line, step)| {
            let printed = step
                .outcome
                .stderr
                .lines()
                .find(|line| !line.starts_with("Warning"))
                .map(|line| Note::Refused(line.into()));
            let note = printed.or_else(|| step.outcome.notices.first().map(|notice| notice.note.clone()))?;
            Some(Notice { place: Some(Place { file: STEPS.into(), at: Position { line, column: 1 } }), note })
        });
        notices.collect()
    }
}
