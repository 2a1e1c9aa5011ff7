//! What a finder works out about its map in advance, and keeps true under edits.

mod islands;
mod jumps;
mod landmarks;
mod turns;

use alloc::vec::Vec;

use grid::Pos;

use crate::chart::Chart;
use crate::ground::Ground;
use islands::Islands;
pub(crate) use jumps::Jumps;
pub(crate) use landmarks::{Bearings, Landmarks};

/// A search on the caller's own map has none of these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aids {
    islands: Option<Islands>,
    /// Whether a walk leads from any tile of an island to any other.
    pub(crate) islands_are_exact: bool,
    /// Kept up to date once they have suited the map, so that a passing puddle builds nothing.
    jumps: Option<Jumps>,
    jumps_suit: bool,
    pub(crate) landmarks: Option<Landmarks>,
}

impl Aids {
    pub(crate) fn new(chart: &Chart) -> Self {
        Self {
            islands: Some(Islands::new(chart)),
            islands_are_exact: !chart.has_one_way_steps(),
            jumps: Jumps::suit(chart).then(|| Jumps::new(chart)),
            jumps_suit: Jumps::suit(chart),
            landmarks: None,
        }
    }

    /// Whether they are a finder's, whose routes must owe nothing to its landmarks.
    pub(crate) const fn are_kept(&self) -> bool {
        self.islands.is_some()
    }

    #[inline]
    pub(crate) fn jumps(&self) -> Option<&Jumps> {
        self.jumps.as_ref().filter(|_| self.jumps_suit)
    }

    pub(crate) fn jumps_mut(&mut self) -> Option<&mut Jumps> {
        self.jumps.as_mut().filter(|_| self.jumps_suit)
    }

    pub(crate) fn place_landmarks(&mut self, chart: &Chart) {
        let mainland = self.islands.as_ref().and_then(Islands::tile_of_largest);
        let first = chart.lattice().grid.pos(mainland.unwrap_or(0));
        self.landmarks = Some(Landmarks::new(chart, first));
    }

    /// Follows a chart that has found steps `changed` between these tiles.
    pub(crate) fn update(&mut self, chart: &Chart, changed: &mut Vec<Pos>) {
        changed.sort_unstable();
        changed.dedup();
        if let Some(islands) = &mut self.islands {
            islands.update(chart, changed);
        }
        self.islands_are_exact = !chart.has_one_way_steps();
        self.jumps_suit = Jumps::suit(chart);
        match &mut self.jumps {
            Some(jumps) => jumps.update(chart, changed.iter().copied()),
            None => self.jumps = self.jumps_suit.then(|| Jumps::new(chart)),
        }
        match &mut self.landmarks {
            Some(landmarks) if landmarks.suit(chart) => landmarks.update(chart, changed),
            Some(_) => self.place_landmarks(chart),
            None => {}
        }
    }

    /// False only if no walk leads from `start` to `end`, where the unit fits.
    #[inline]
    pub(crate) fn may_join(&self, ground: &impl Ground, start: Pos, end: Pos) -> bool {
        let Some(islands) = &self.islands else { return true };
        let tile = |pos| ground.lattice().tile(pos);
        let mut joined = islands.join(tile(start), tile(end));
        if !joined && !ground.fits(start) {
            ground.steps_from(start, |next, _| joined |= islands.join(tile(next), tile(end)));
        }
        joined
    }
}
