//! A field that is too much for one tick, and is worked out over several.

use alloc::vec::Vec;

use gradients::{Field, Options, Pending};
use grid::TileSet;

use super::survey::Survey;
use super::{Slot, State};
use crate::Tile;
use crate::map::Terrain;

/// One slice, in the units of [`Pending`].
const SLICE: u32 = 2048;

/// It keeps the map as it was at the start, so that edits do not set it back.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Expedition {
    pub(super) slot: Slot,
    /// What the chart will be worth when it is done.
    pub(super) outcome: State,
    pub(super) shuns_traffic: bool,
    terrain: Terrain,
    traffic: Vec<(Tile, u16)>,
    places: TileSet,
    slices: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    draft: Draft,
}

/// A copy, or one that was loaded, is empty until it has done the slices again.
#[derive(Debug, Default)]
struct Draft(Option<Pending>);

impl Clone for Draft {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Expedition {
    /// What a slice takes, in tiles of a plain field.
    pub(super) const TOIL: u64 = 25 * SLICE as u64;

    pub(super) fn new(slot: Slot, survey: &Survey, places: TileSet) -> Self {
        Self {
            slot,
            outcome: State::Fresh,
            shuns_traffic: survey.shuns_traffic,
            terrain: survey.walker.terrain().clone(),
            traffic: survey.traffic.clone(),
            places,
            slices: 0,
            draft: Draft(None),
        }
    }

    /// Does a slice, and gives the field if it is complete.
    pub(super) fn advance(&mut self) -> Option<Field> {
        let is_over = |pending: &mut Pending| !matches!(pending.advance(SLICE), Ok(None));
        let due = if self.draft.0.is_some() { self.slices } else { 0 }..=self.slices;
        self.slices = self.slices.saturating_add(1);
        self.draft.0 = self.draft.0.take().or_else(|| self.begin());
        if self.draft.0.as_mut().is_some_and(|it| !due.into_iter().any(|_| is_over(it))) {
            return None;
        }
        // A distance that overflows leaves the field empty, and so the goal out of reach.
        let field = self.draft.0.take().and_then(|pending| pending.finish().ok());
        Some(field.unwrap_or_else(|| Field::new(self.places.grid())))
    }

    fn begin(&self) -> Option<Pending> {
        self.terrain.with_dearer(&self.traffic, |movement| {
            Pending::new(self.places.grid(), &self.places, Options::towards(movement)).ok()
        })
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_on(&self, grid: grid::Grid) -> bool {
        [self.terrain.grid(), self.places.grid()] == [grid; 2]
            && self.traffic.iter().all(|&(tile, _)| (tile as usize) < grid.area())
    }
}
