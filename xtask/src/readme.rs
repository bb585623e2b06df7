//! The README's animation, which is an export like any other.

use crate::Result;
use crate::shell::{command, run};

pub fn redraw() -> Result {
    let export = [
        "export",
        "deployment-rolling-update",
        "--format",
        "animated-svg",
        "--out",
        "docs/rolling-update.svg",
    ];
    run(command("cargo", &["run", "--quiet", "--"]).args(export))
}
