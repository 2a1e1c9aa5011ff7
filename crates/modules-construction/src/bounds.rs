//! How far afield a site may lie.

use context::FieldKey;

use crate::ConstructionSettings;

pub(crate) struct Bounds {
    /// The most steps to the town and to each material.
    pub(crate) haul: u32,
    /// The most steps from a worker over known ground; `None` trusts what is undiscovered.
    pub(crate) known: Option<u32>,
    /// Further fields, each with its most steps.
    pub(crate) within: Vec<(FieldKey, u32)>,
}

impl Bounds {
    pub(crate) fn usual(settings: &ConstructionSettings) -> Self {
        let known = Some(settings.known_tiles.get()).filter(|&most| most > 0);
        Self { haul: settings.haul_tiles.get(), known, within: Vec::new() }
    }

    pub(crate) fn far(settings: &ConstructionSettings) -> Self {
        let (usual, far) = (Self::usual(settings), settings.far_tiles.get());
        Self { haul: usual.haul.max(far), known: usual.known.map(|most| most.max(far)), ..usual }
    }
}
