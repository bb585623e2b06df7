//! Drafts in the browser's local storage, one JSON record under each key. `docs/page.md` has the format.

use gloo::utils::window;
use kubereel::internals::{Text, Value};
use web_sys::Storage;
use web_sys::js_sys::Math;

use crate::browser;
use crate::draft::Document;

const PREFIX: &str = "kubereel.draft.";
const VERSION: i64 = 1;

#[derive(Clone, PartialEq)]
pub struct Record {
    pub id: String,
    /// Empty unless it is a draft of a lesson.
    pub lesson: Text,
    pub file: Text,
    pub original: Text,
    pub documents: Vec<Document>,
    /// The reader went back to the original, and may yet undo that.
    pub is_set_aside: bool,
    /// Milliseconds since 1970.
    pub saved: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Blocked,
    Full,
}

impl Record {
    fn to_json(&self) -> String {
        let pair = |document: &Document| {
            [&document.name, &document.text]
                .into_iter()
                .map(Value::from)
                .collect::<Value>()
        };
        let record = Value::empty_map()
            .with("version", VERSION)
            .with("lesson", &self.lesson)
            .with("file", &self.file)
            .with("original", &self.original)
            .with(
                "documents",
                self.documents.iter().map(pair).collect::<Value>(),
            )
            .with("setAside", self.is_set_aside)
            .with("saved", self.saved);
        record.to_json()
    }

    /// None for a record of a later version, which is left as it is.
    fn from_json(id: &str, json: &str) -> Option<Self> {
        let record = Value::from_json(json)
            .ok()
            .filter(|record| record["version"].int() == VERSION)?;
        let document = |pair: &Value| Document {
            name: pair[0].text(),
            text: pair[1].text(),
        };
        Some(Self {
            id: id.into(),
            lesson: record["lesson"].text(),
            file: record["file"].text(),
            original: record["original"].as_str()?.into(),
            documents: record["documents"].items().iter().map(document).collect(),
            is_set_aside: record["setAside"].is_true(),
            saved: record["saved"].int(),
        })
    }
}

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

pub fn new_id() -> String {
    format!(
        "{:x}-{:x}",
        browser::milliseconds() as u64,
        (Math::random() * 1e9) as u32
    )
}

/// Every draft, with those that the storage refused, which last as long as the tab.
#[derive(Default)]
pub struct Drafts {
    /// The latest first.
    pub records: Vec<Record>,
    refused: Vec<String>,
    pub trouble: Option<Trouble>,
}

impl Drafts {
    /// Reads again what this and other tabs have stored.
    pub fn refresh(&mut self) {
        self.records
            .retain(|record| self.refused.contains(&record.id));
        let Some(storage) = storage() else { return };
        for key in (0..storage.length().unwrap_or(0))
            .filter_map(|position| storage.key(position).ok().flatten())
        {
            let id = key.strip_prefix(PREFIX).filter(|id| self.get(id).is_none());
            if let Some(record) =
                id.and_then(|id| Record::from_json(id, &storage.get_item(&key).ok()??))
            {
                self.insert(record);
            }
        }
    }

    fn insert(&mut self, record: Record) {
        self.records.insert(
            self.records
                .partition_point(|known| known.saved > record.saved),
            record,
        );
    }

    pub fn get(&self, id: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.id == id)
    }

    pub fn of_lesson<'a>(&'a self, lesson: &'a str) -> impl Iterator<Item = &'a Record> {
        self.records
            .iter()
            .filter(move |record| *record.lesson == *lesson)
    }

    pub fn has_refused(&self) -> bool {
        self.records
            .iter()
            .any(|record| !record.is_set_aside && self.refused.contains(&record.id))
    }

    pub fn save(&mut self, record: Record) {
        self.trouble = match storage() {
            None => Some(Trouble::Blocked),
            Some(storage) => storage
                .set_item(&format!("{PREFIX}{}", record.id), &record.to_json())
                .err()
                .map(trouble_of),
        };
        self.forget(&record.id);
        self.refused.extend(self.trouble.map(|_| record.id.clone()));
        self.insert(record);
    }

    pub fn remove(&mut self, id: &str) {
        // What cannot be removed was not stored either.
        let _ = storage().map(|storage| storage.remove_item(&format!("{PREFIX}{id}")));
        self.forget(id);
    }

    fn forget(&mut self, id: &str) {
        self.records.retain(|record| record.id != id);
        self.refused.retain(|refused| refused != id);
    }
}

fn trouble_of(error: wasm_bindgen::JsValue) -> Trouble {
    let name = web_sys::js_sys::Reflect::get(&error, &"name".into())
        .ok()
        .and_then(|name| name.as_string());
    if name.as_deref() == Some("QuotaExceededError") {
        Trouble::Full
    } else {
        Trouble::Blocked
    }
}
