//! Keeping the distance fields of a run to one instruction set.

use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use gradients::{Field, Grid, Topology, Wrap};

/// The instruction sets that can be asked for. The last two have 128-bit vectors.
pub const NAMES: [&str; 4] = ["avx512", "avx2", "sse4.2", "portable"];

static FORCED: OnceLock<String> = OnceLock::new();

/// Makes [`forced`] give fields that use only the instruction set `name`.
pub fn force(name: &str) -> Result<()> {
    let kernels = Field::new(Grid::new(1, 1, Topology::Square4, Wrap::None)?).for_each_kernel();
    let present: Vec<_> = kernels.iter().map(|(name, _)| *name).collect();
    ensure!(present.contains(&name), "this CPU has no {name}, only {}", present.join(", "));
    FORCED.set(name.into()).map_err(|_| anyhow!("an instruction set is forced already"))
}

/// `field`, kept to the forced instruction set if there is one.
pub fn forced(field: Field) -> Field {
    let Some(forced) = FORCED.get() else { return field };
    let kept = field.for_each_kernel().into_iter().find(|(name, _)| name == forced);
    kept.map_or(field, |(_, kept)| kept)
}
