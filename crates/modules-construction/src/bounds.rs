//! How far afield a site may lie.

use context::{
    FieldKey, Tiles,
    world::{Rect, ResourceId, World},
};

use crate::ConstructionSettings;

/// How far round a site its field is counted.
const FIELD_REACH: u32 = 6;

pub(crate) struct Bounds {
    /// The most steps to the town and to each material.
    pub(crate) haul: u32,
    /// The most steps from a worker over known ground; `None` trusts what is undiscovered.
    pub(crate) known: Option<u32>,
    /// Further fields, each with its most steps.
    pub(crate) within: Vec<(FieldKey, u32)>,
    /// A resource, and the fewest tiles of it that must lie around the site.
    pub(crate) field: Option<(ResourceId, u32)>,
    /// A gap around buildings in place of the usual one.
    pub(crate) padding: Option<Tiles>,
}

impl Bounds {
    pub(crate) fn usual(settings: &ConstructionSettings) -> Self {
        let known = Some(settings.known_tiles.get()).filter(|&most| most > 0);
        Self {
            haul: settings.haul_tiles.get(),
            known,
            within: Vec::new(),
            field: None,
            padding: None,
        }
    }

    pub(crate) fn lacks_field(&self, world: &World, area: Rect) -> bool {
        self.field.is_some_and(|(resource, least)| {
            let around = area.padded_on(world.grid(), FIELD_REACH);
            world.map.resource(resource).is_none_or(|it| (it.count_in(around) as u32) < least)
        })
    }

    /// For a kind that has found no place within the usual ones.
    pub(crate) fn cramped(settings: &ConstructionSettings) -> Self {
        Self { padding: settings.cramped_padding_tiles, ..Self::far(settings) }
    }

    pub(crate) fn far(settings: &ConstructionSettings) -> Self {
        let (usual, far) = (Self::usual(settings), settings.far_tiles.get());
        Self { haul: usual.haul.max(far), known: usual.known.map(|most| most.max(far)), ..usual }
    }
}
