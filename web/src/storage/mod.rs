//! Drafts in the browser's local storage, one record under each key.

mod record;

use gloo::utils::window;
pub use record::Record;
use record::Storable;
use web_sys::Storage;

const PREFIX: &str = "kubereel.draft.";
/// Browsers store about this much for a site, and writing out a longer record would only stall the page.
const LARGEST_QUOTA: usize = 5 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Blocked,
    Full,
}

pub fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

/// Every draft, with those that the storage or the gate refused, which last as long as the tab.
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
            .retain(|record| self.refused.contains(&record.id) || record.is_partly_in_the_tab());
        let Some(storage) = storage() else { return };
        for key in (0..storage.length().unwrap_or(0))
            .filter_map(|position| storage.key(position).ok().flatten())
        {
            if let Some(record) = key
                .strip_prefix(PREFIX)
                .filter(|id| self.get(id).is_none())
                .and_then(stored)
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
        !self.refused.is_empty()
    }

    /// Whether closing the tab would lose some text.
    pub fn is_at_risk(&self) -> bool {
        self.has_refused()
            || self
                .records
                .iter()
                .any(|record| record.is_partly_in_the_tab() && record.is_held())
    }

    pub fn save(&mut self, record: Record) {
        self.forget(&record.id);
        if let Some(trouble) = record
            .storable()
            .and_then(|storable| write(&record.id, &storable).err())
        {
            self.trouble = Some(trouble);
            self.refused.push(record.id.clone());
        }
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

/// The record as any tab has last written it.
pub fn stored(id: &str) -> Option<Record> {
    Record::from_json(id, &storage()?.get_item(&format!("{PREFIX}{id}")).ok()??)
}

fn write(id: &str, record: &Storable) -> Result<(), Trouble> {
    let storage = storage().ok_or(Trouble::Blocked)?;
    if record.least_length() > LARGEST_QUOTA {
        return Err(Trouble::Full);
    }
    storage
        .set_item(&format!("{PREFIX}{id}"), &record.to_json())
        .map_err(|error| {
            let name = web_sys::js_sys::Reflect::get(&error, &"name".into())
                .ok()
                .and_then(|name| name.as_string());
            if name.as_deref() == Some("QuotaExceededError") {
                Trouble::Full
            } else {
                Trouble::Blocked
            }
        })
}
