//! Values, collections, languages, time, random numbers and YAML. Knows nothing of Kubernetes.

mod decimal;
mod fingerprint;
mod language;
pub mod memory;
pub mod random;
mod sort;
mod sorted_map;
mod sorted_set;
pub mod suggest;
pub mod text;
pub mod time;
pub mod value;
mod value_serde;
pub mod yaml;

pub use decimal::Decimal;
pub use fingerprint::fingerprint;
pub use language::Language;
pub use random::Random;
pub use sort::Sort;
pub use sorted_map::{SortedMap, bisect};
pub use sorted_set::SortedSet;
pub use text::Text;
pub use time::Time;
pub use value::Value;
pub(crate) use value::{list, map};

/// For large maps that need no order of keys. Its own order follows from what was done to it, never from a hash.
pub type Table<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// The largest input that is accepted.
pub const MAX_INPUT_BYTES: usize = 32 << 20;
