//! Kubernetes objects: kinds, metadata, typed views, quantities, selectors and the schema table.

mod collection;
pub mod condition;
pub mod configuration;
mod definition;
mod kind;
mod meta;
mod quantity;
mod refusal;
mod schedule;
pub mod schema;
mod selector;
mod views;

pub use collection::{Collection, Lookup};
pub use definition::Definition;
pub use kind::{Kind, successor_of};
pub use meta::{FOREGROUND_DELETION, Key, LAST_APPLIED, ORPHAN, Object, OwnerRef, STAND_IN, Uid};
pub use quantity::{Quantity, share_of};
pub use refusal::Refusal;
pub use schedule::Schedule;
pub use selector::Selector;
pub use views::*;
