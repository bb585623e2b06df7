//! The decisions that come in families. Each family gives a label and a sentence.

mod batch;
mod daemon;
mod election;
mod kubelet;
mod node;
mod operator;
mod policy;

pub use batch::batch;
pub use daemon::daemon;
pub use election::election;
pub use kubelet::{kubelet, probe_name};
pub use node::node;
pub use operator::operator;
pub use policy::policy;

pub struct Words {
    pub label: String,
    pub sentence: String,
}

/// The label in English and Chinese, then the sentence in both.
macro_rules! words {
    ($language:expr, $label:literal, $label_zh:literal, $sentence:literal, $sentence_zh:literal $(,)?) => {
        $crate::explain::families::Words {
            label: $crate::explain::tr!($language, $label, $label_zh),
            sentence: $crate::explain::tr!($language, $sentence, $sentence_zh),
        }
    };
}
use words;
