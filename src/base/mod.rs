//! Values, collections, languages, time, random numbers and YAML. Knows nothing of Kubernetes.

pub mod disposal;
mod language;
pub mod random;
mod sort;
mod sorted_map;
pub mod suggest;
pub mod text;
pub mod time;
pub mod value;
mod value_serde;
pub mod yaml;

pub use language::Language;
pub use random::Random;
pub use sort::Sort;
pub use sorted_map::{SortedMap, SortedSet, bisect};
pub use text::Text;
pub use time::Time;
pub use value::Value;
pub(crate) use value::{list, map};
