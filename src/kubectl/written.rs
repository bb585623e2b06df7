//! The files that a run's commands have written with `>`. They last as long as the run, and are no part of its scenario.

use std::cell::RefCell;
use std::rc::Rc;

use super::Files;
use crate::base::Text;
use crate::trace::Limit;

/// For all of them together.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Default)]
pub struct Written(Rc<RefCell<Files>>);

impl Written {
    pub(super) fn save(&self, name: &str, text: Text) -> Result<(), Limit> {
        let mut files = self.0.borrow_mut();
        let others = files.iter().filter(|(other, _)| **other != *name);
        if others.map(|(_, text)| text.len()).sum::<usize>() + text.len() > MAX_BYTES {
            return Err(Limit::OutputBytes(MAX_BYTES));
        }
        files.retain(|(other, _)| **other != *name);
        files.push((name.into(), text));
        Ok(())
    }

    /// Whether this very text is one of them, and not merely an equal one.
    pub(super) fn holds(&self, text: &Text) -> bool {
        self.0.borrow().iter().any(|(_, own)| Rc::ptr_eq(own, text))
    }

    /// Each takes the place of an earlier file of its name.
    pub(super) fn laid_over(&self, earlier: &Rc<Files>) -> Rc<Files> {
        let written = self.0.borrow();
        if written.is_empty() {
            return earlier.clone();
        }
        let mut files = earlier.to_vec();
        files.retain(|(name, _)| written.iter().all(|(own, _)| own != name));
        files.extend(written.iter().cloned());
        Rc::new(files)
    }
}
