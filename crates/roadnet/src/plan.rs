//! The result of planning.

use grid::{Grid, Layer, Pos};

use crate::order::Layout;
use crate::steiner::Node;
use crate::{LeftOut, Survey};

/// Marks of the per-tile layer; all others are the bonus of a tile still to be built.
const OFF: u8 = 0;
const NOT_WORTH_IT: u8 = 1;
const OVER_BUDGET: u8 = 2;
const BUILT: u8 = u8::MAX;
/// The least mark of a tile on the network.
const LEAST_BONUS: u8 = 50;

/// A road network, and the work that it still needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    marks: Layer<u8>,
    new_tiles: Vec<Pos>,
    link_ends: Vec<usize>,
    build_time: u64,
    length: u64,
    network_of: Vec<u32>,
}

impl Plan {
    pub(crate) fn new(survey: &Survey, layout: &Layout) -> Self {
        let mut cities = survey.cities.clone();
        cities.sort_unstable();
        let outside_cities = layout.tiles().filter(|tile| cities.binary_search(tile).is_err());
        let mut plan = Self {
            marks: Layer::filled(survey.grid, OFF),
            new_tiles: Vec::new(),
            link_ends: Vec::new(),
            build_time: layout.tiles().map(|tile| survey.tile(tile).turns()).sum(),
            length: outside_cities.count() as u64,
            network_of: layout.network_of.clone(),
        };
        let marks = plan.marks.as_mut_slice();
        layout.tiles().for_each(|tile| marks[tile as usize] = BUILT);
        let is_new = |tile: &&u32| survey.tile(**tile).is_open();
        let unbuilt = layout.links.iter().filter(|link| link.iter().any(|tile| is_new(&tile)));
        let last = unbuilt.clone().count().saturating_sub(1).max(1);
        for (rank, link) in unbuilt.enumerate() {
            let bonus = 100 - (50 * rank).div_ceil(last);
            for &tile in link.iter().filter(is_new) {
                marks[tile as usize] = bonus as u8;
                plan.new_tiles.push(survey.grid.pos(tile as usize));
            }
            plan.link_ends.push(plan.new_tiles.len());
        }
        plan
    }

    /// The tiles to build on, in build order.
    pub fn new_tiles(&self) -> &[Pos] {
        &self.new_tiles
    }

    /// The new tiles, link by link. The links that join the most pairs of cities per turn of work
    /// come first, and shortcuts last.
    pub fn links(&self) -> impl Iterator<Item = &[Pos]> {
        let starts = std::iter::once(&0).chain(&self.link_ends);
        starts.zip(&self.link_ends).filter_map(|(&start, &end)| self.new_tiles.get(start..end))
    }

    /// The turns that one worker needs for all new tiles, not counting travel.
    pub const fn build_time(&self) -> u64 {
        self.build_time
    }

    /// The network's tiles outside cities, old and new.
    pub const fn length(&self) -> u64 {
        self.length
    }

    /// The number of separate networks once all is built. A city that can be joined to no other
    /// counts as one.
    pub fn networks(&self) -> usize {
        self.network_of.iter().max().map_or(0, |&last| last as usize + 1)
    }

    /// For each city of the survey, in order, the number of its network, from 0.
    pub fn city_networks(&self) -> &[u32] {
        &self.network_of
    }

    /// The places that roads could join to their landmass's network, but which the plan leaves out
    /// for their [worth](Survey::worth) or the [budget](crate::Planner::budget), row by row.
    pub fn left_out(&self) -> Vec<(Pos, LeftOut)> {
        let reason = |(tile, &mark): (usize, &u8)| match mark {
            NOT_WORTH_IT => Some((self.grid().pos(tile), LeftOut::NotWorthIt)),
            OVER_BUDGET => Some((self.grid().pos(tile), LeftOut::OverBudget)),
            _ => None,
        };
        self.marks.as_slice().iter().enumerate().filter_map(reason).collect()
    }

    pub(crate) fn leave_out(&mut self, place: Node, reason: LeftOut) {
        self.marks.as_mut_slice()[place as usize] = match reason {
            LeftOut::NotWorthIt => NOT_WORTH_IT,
            LeftOut::OverBudget => OVER_BUDGET,
        };
    }

    /// Whether a road is wanted at `pos`, be it old or new.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.marks.get(pos).is_some_and(|&mark| mark >= LEAST_BONUS)
    }

    /// What to add, suitably scaled, to the game's own score for building a road at `pos`: from 100
    /// on the first link down to 50 on the last, and 0 on any other tile. One look-up.
    #[inline]
    pub fn bonus(&self, pos: Pos) -> u8 {
        self.marks.get(pos).copied().filter(|mark| (LEAST_BONUS..BUILT).contains(mark)).unwrap_or(0)
    }

    pub(crate) const fn grid(&self) -> Grid {
        self.marks.grid()
    }

    /// [`Self::contains`], by the tile's index.
    pub(crate) fn has(&self, tile: Node) -> bool {
        self.marks.as_slice().get(tile as usize).is_some_and(|&mark| mark >= LEAST_BONUS)
    }

    /// The indices of the network's tiles, old and new.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Node> {
        (0..)
            .zip(self.marks.as_slice())
            .filter(|(_, mark)| **mark >= LEAST_BONUS)
            .map(|(tile, _)| tile)
    }

    /// Stops giving a bonus for `pos`, and gives its index if it is on the network.
    pub(crate) fn mark_built(&mut self, pos: Pos) -> Option<usize> {
        *self.marks.get_mut(pos).filter(|mark| **mark >= LEAST_BONUS)? = BUILT;
        self.marks.grid().index(pos)
    }
}
