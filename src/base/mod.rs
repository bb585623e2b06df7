//! Values, languages, time, random numbers and YAML. Knows nothing of Kubernetes.

mod language;
pub mod random;
pub mod suggest;
pub mod time;
pub mod value;
mod value_serde;
pub mod yaml;

pub use language::Language;
pub use random::Random;
pub use time::Time;
pub use value::{Text, Value};
pub(crate) use value::{list, map};
