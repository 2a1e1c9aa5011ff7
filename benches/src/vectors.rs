//! Keeping the fields, influence maps and placement of a run to one instruction set.

use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use fearless_simd::Level;
use gradients::Field;

/// The instruction sets that can be asked for. The last two have 128-bit vectors.
pub const NAMES: [&str; 4] = ["avx512", "avx2", "sse4.2", "portable"];

static FORCED: OnceLock<Level> = OnceLock::new();

/// Has the run use only the instruction set `name`.
pub fn force(name: &str) -> Result<()> {
    let (present, levels): (Vec<_>, Vec<_>) = Field::vector_levels().into_iter().unzip();
    let Some(at) = present.iter().position(|&own| own == name) else {
        bail!("this CPU has no {name}, only {}", present.join(", "));
    };
    FORCED.set(levels[at]).map_err(|_| anyhow!("an instruction set is forced already"))
}

/// The forced instruction set, if there is one.
pub fn level() -> Option<Level> {
    FORCED.get().copied()
}

/// `field`, kept to that.
pub fn forced(field: Field) -> Field {
    level().map(|level| field.keeping_to(level)).unwrap_or(field)
}
