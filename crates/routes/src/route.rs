use alloc::vec::Vec;

use grid::Pos;

use crate::turns::Stage;

/// The best way from the start of a [`Trip`](crate::Trip) to its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(crate) tiles: Vec<Pos>,
    pub(crate) stages: Vec<Stage>,
    pub(crate) cost: u32,
    pub(crate) arrives: bool,
}

impl Route {
    /// The unit's positions, both ends included and wrapped onto the map. Each is a neighbour of
    /// the one before, or the far end of a link.
    pub fn tiles(&self) -> &[Pos] {
        &self.tiles
    }

    /// The last position.
    pub fn end(&self) -> Pos {
        self.tiles[self.tiles.len() - 1]
    }

    /// For each of the [`tiles`](Self::tiles), the turn in which the unit gets there and the points
    /// that it has left. Empty unless the trip is [by turns](crate::Trip::by_turns). A turn ends on
    /// the last tile that has its number, even with points to spare.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The turn of its last step. 0 if it takes none, or is not by turns.
    pub fn turns(&self) -> u32 {
        self.stages.iter().skip(1).next_back().map_or(0, |stage| stage.turn)
    }

    /// The sum of the steps, and of the price of any [bends](crate::Trip::bend_cost).
    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it reaches a goal, and does not merely come [near](crate::Trip::or_nearest).
    pub const fn arrives(&self) -> bool {
        self.arrives
    }

    #[inline]
    pub(crate) fn start(&mut self, pos: Pos) {
        self.stages.clear();
        self.tiles.clear();
        self.tiles.push(pos);
    }
}

/// A route that stays at the origin.
impl Default for Route {
    fn default() -> Self {
        /// Room for a short trip.
        const TILES: usize = 48;
        let mut tiles = Vec::with_capacity(TILES);
        tiles.push(Pos::default());
        Self { tiles, stages: Vec::new(), cost: 0, arrives: true }
    }
}
