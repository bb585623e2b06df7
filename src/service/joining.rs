//! Several files, or the two sides of an upgrade, as the one text that a page opens.

use super::assembly;
use super::notes::Kept;
use super::opening::Opened;
use crate::base::Text;
use crate::plan::{self, Options, Side};
use crate::protocol::Before;
use crate::scenario::bundle::{self, File, Joined};
use crate::scenario::{write, write_world};
use crate::trace::Notice;

fn name_of(files: &[File]) -> Text {
    files
        .first()
        .and_then(|(path, _)| path.split('/').next())
        .unwrap_or_default()
        .into()
}

pub fn files(files: &[File]) -> Result<Joined, Vec<Notice>> {
    bundle::join_all(&name_of(files), files)
}

fn side(files: &[File], notes: &mut Vec<Notice>) -> Result<Side, Vec<Notice>> {
    let (manifests, others) = bundle::manifests_among(files)?;
    notes.extend(others);
    Ok(Side {
        name: name_of(files),
        files: manifests,
    })
}

pub fn upgrade(before: &Before, after: &[File]) -> Result<Joined, Vec<Notice>> {
    let mut notes = Vec::new();
    let before = match before {
        Before::Files(files) => side(files, &mut notes)?,
        Before::Draft(draft) => {
            let name = draft.texts.file.name.clone();
            let text = assembly::file(&Opened::of(draft.texts.file.clone()), draft, Kept::Telling);
            Side {
                files: vec![(name.clone(), text)],
                name,
            }
        }
    };
    let rehearsal = plan::rehearse(&before, &side(after, &mut notes)?, &Options::default())?;
    notes.extend(rehearsal.notes);
    let scenario = &rehearsal.scenario;
    Ok(Joined {
        name: "upgrade.yaml".into(),
        text: write(scenario, &write_world(&scenario.world)),
        notes,
    })
}
