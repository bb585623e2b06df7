//! A draft as the JSON that is stored. `docs/page.md` has the format.

use kubereel::internals::protocol::{Document, Origin, Secrets};
use kubereel::internals::{Text, Value};

use crate::history::{Change, ORIGINAL, Version, shared_ends};

const FORMAT: i64 = 1;
const CHANGES: [(&str, Change); 4] = [
    ("typing", Change::Typing),
    ("paste", Change::Paste),
    ("files", Change::Files),
    ("reset", Change::Reset),
];

#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    /// Empty unless it is a draft of a lesson.
    pub lesson: Text,
    pub title: Text,
    pub file: Document,
    pub secrets: Secrets,
    /// All but the original.
    pub versions: Vec<Version>,
    /// The version that was last worked on, in any tab.
    pub present: i64,
    /// Milliseconds since 1970.
    pub saved: i64,
}

/// A record that has passed the gate. Nothing else can be written.
pub struct Storable(Record);

impl Record {
    /// None if none of it may leave the tab.
    pub fn storable(&self) -> Option<Storable> {
        let mut record = Self {
            secrets: Secrets::AsTheyCame,
            ..self.clone()
        };
        record
            .versions
            .retain(|version| version.unscreened.is_empty());
        match &self.secrets {
            Secrets::Held => return None,
            Secrets::AsTheyCame | Secrets::Dropped => {}
            Secrets::InTheTab(screened) => {
                record.file.text = screened.clone();
                record.versions.retain_mut(|it| {
                    it.screened
                        .take()
                        .map(|screened| it.documents = screened)
                        .is_some()
                });
            }
        }
        Some(Storable(record))
    }

    /// Whether the stored form lacks something.
    pub fn is_partly_in_the_tab(&self) -> bool {
        matches!(self.secrets, Secrets::Held | Secrets::InTheTab(_))
            || self
                .versions
                .iter()
                .any(|version| !version.unscreened.is_empty())
    }

    /// Whether closing the tab would lose the present version.
    pub fn is_held(&self) -> bool {
        let is_stored =
            |Storable(record)| self.present == ORIGINAL || record.version(self.present).is_some();
        !self.storable().is_some_and(is_stored)
    }

    /// The way to open its file again.
    pub fn origin(&self) -> Origin {
        match self.secrets {
            Secrets::AsTheyCame | Secrets::Dropped => Origin::Given,
            Secrets::InTheTab(_) => Origin::Link,
            Secrets::Held => Origin::Brought,
        }
    }

    pub fn version(&self, id: i64) -> Option<&Version> {
        self.versions.iter().find(|version| version.id == id)
    }

    /// Whether the reader has gone back to the original.
    pub fn is_set_aside(&self) -> bool {
        self.version(self.present)
            .is_none_or(|version| version.change == Change::Reset)
    }

    /// None for a record of a later format, which is left as it is.
    pub fn from_json(id: &str, json: &str) -> Option<Self> {
        let json = Value::from_json(json)
            .ok()
            .filter(|json| json["version"].int() == FORMAT)?;
        let file = Document {
            name: json["file"].text(),
            text: json["original"].as_str()?.into(),
        };
        let pair = |pair: &Value| Document {
            name: pair[0].text(),
            text: pair[1].text(),
        };
        let documents: Vec<Document> = json["documents"].items().iter().map(pair).collect();
        let saved = json["saved"].int();
        let (versions, present) = if json["history"].is_list() {
            (
                versions_in(&json["history"], &documents, &file)?,
                json["present"].int(),
            )
        } else if documents.is_empty() {
            (Vec::new(), ORIGINAL)
        } else {
            let only = Version::new(
                saved.saturating_mul(1000).max(1),
                ORIGINAL,
                Change::Typing,
                documents,
            );
            let present = if json["setAside"].is_true() {
                ORIGINAL
            } else {
                only.id
            };
            (vec![only], present)
        };
        let (lesson, title) = (
            json["lesson"].text(),
            json["title"].str_or(&file.name).into(),
        );
        Some(Self {
            id: id.into(),
            lesson,
            title,
            file,
            secrets: Secrets::AsTheyCame,
            versions,
            present,
            saved,
        })
    }
}

impl Storable {
    /// In bytes, of its file alone, which is known without writing it.
    pub fn least_length(&self) -> usize {
        self.0.file.text.len()
    }

    pub fn to_json(&self) -> String {
        let record = &self.0;
        let present = record
            .versions
            .iter()
            .rfind(|version| version.id <= record.present);
        let documents = present.map_or(&[][..], |version| &version.documents);
        let pair = |it: &Document| {
            [&it.name, &it.text]
                .into_iter()
                .map(Value::from)
                .collect::<Value>()
        };
        let json = Value::empty_map()
            .with("version", FORMAT)
            .with("lesson", &record.lesson)
            .with("title", &record.title)
            .with("file", &record.file.name)
            .with("original", &record.file.text)
            .with("documents", documents.iter().map(pair).collect::<Value>())
            .with(
                "history",
                history_of(&record.versions, documents, &record.file),
            )
            .with("present", present.map_or(ORIGINAL, |version| version.id))
            .with("saved", record.saved);
        json.to_json()
    }
}

/// The text that a document is written as a change of: its namesake in the version listed before, or else the file.
fn base_of<'a>(name: &str, listed_before: &'a [Document], file: &'a Document) -> &'a Text {
    &Document::named(listed_before, name).unwrap_or(file).text
}

/// The latest first.
fn history_of(versions: &[Version], present: &[Document], file: &Document) -> Value {
    let mut listed_before = present;
    let mut listed = Vec::new();
    for version in versions.iter().rev() {
        let splice = |Document { name, text }: &Document| {
            let (head, tail) = shared_ends(base_of(name, listed_before, file), text);
            Value::from(vec![
                name.into(),
                head.into(),
                text[head..text.len() - tail].into(),
                tail.into(),
            ])
        };
        let named = CHANGES.iter().find(|(_, change)| *change == version.change);
        let replaced = if let Change::Command(replaced) = version.change {
            Some(replaced)
        } else {
            None
        };
        listed.push(
            Value::empty_map()
                .with("id", version.id)
                .with("touched", version.touched)
                .with("parent", version.parent)
                .with("moment", version.left_at)
                .with("change", named.map_or("command", |(name, _)| name))
                .with("replaced", replaced)
                .with(
                    "documents",
                    version.documents.iter().map(splice).collect::<Value>(),
                ),
        );
        listed_before = &version.documents;
    }
    listed.into()
}

fn versions_in(history: &Value, present: &[Document], file: &Document) -> Option<Vec<Version>> {
    let mut versions: Vec<Version> = Vec::new();
    for json in history.items() {
        let listed_before = versions
            .last()
            .map_or(present, |version| &version.documents);
        let document = |splice: &Value| {
            let base = base_of(splice[0].str(), listed_before, file);
            let (head, middle, tail) = (
                splice[1].int() as usize,
                splice[2].str(),
                splice[3].int() as usize,
            );
            let text = if head == base.len() && middle.is_empty() {
                base.clone()
            } else {
                [
                    base.get(..head)?,
                    middle,
                    base.get(base.len().checked_sub(tail)?..)?,
                ]
                .concat()
                .into()
            };
            Some(Document {
                name: splice[0].text(),
                text,
            })
        };
        let documents: Vec<Document> = json["documents"]
            .items()
            .iter()
            .map(document)
            .collect::<Option<_>>()?;
        let named = CHANGES
            .iter()
            .find(|(name, _)| *name == json["change"].str());
        let change = named.map_or(
            Change::Command(json["replaced"].int() as usize),
            |(_, change)| *change,
        );
        let version = Version::new(json["id"].int(), json["parent"].int(), change, documents);
        if !version.documents.is_empty() {
            versions.push(Version {
                touched: json["touched"].int(),
                left_at: json["moment"].int() as usize,
                ..version
            });
        }
    }
    versions.reverse();
    Some(versions)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(texts: &[&str]) -> Record {
        let document = |text: &str| Document {
            name: "a.yaml".into(),
            text: text.into(),
        };
        let version = |(text, id): (&&str, i64)| {
            Version::new(id, id - 1, Change::Command(2), vec![document(text)])
        };
        Record {
            id: "a".into(),
            lesson: "".into(),
            title: "A".into(),
            file: document("原文"),
            secrets: Secrets::AsTheyCame,
            versions: texts.iter().zip(1..).map(version).collect(),
            present: 2,
            saved: 5,
        }
    }

    #[test]
    fn a_history_reads_back_whole_and_costs_only_what_changed() {
        let long = "a line\n".repeat(1000);
        let record = record(&[
            "原文",
            &format!("{long}文字{long}"),
            &format!("{long}文本{long}"),
            &format!("{long}{long}"),
        ]);
        let json = record.storable().unwrap().to_json();
        assert!(Record::from_json("a", &json) == Some(record));
        assert!(json.len() < 3 * long.len());
    }

    #[test]
    fn text_that_has_not_passed_the_gate_is_not_written() {
        let mut record = record(&["mine", "pasted"]);
        record.versions[1].unscreened.push("a.yaml".into());
        let json = record.storable().unwrap().to_json();
        assert!(record.is_held() && json.contains("mine") && !json.contains("pasted"));
        record.secrets = Secrets::InTheTab("screened".into());
        let json = record.storable().unwrap().to_json();
        assert!(json.contains("screened") && !json.contains("原文") && !json.contains("mine"));
        record.secrets = Secrets::Held;
        assert!(record.storable().is_none());
    }
}
