use alloc::vec::Vec;

use grid::Pos;

/// A cheapest way from the start of a [`Trip`](crate::Trip) to its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(crate) tiles: Vec<Pos>,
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

    /// The sum of the steps.
    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it reaches a goal, and does not merely come [near](crate::Trip::or_nearest).
    pub const fn arrives(&self) -> bool {
        self.arrives
    }

    /// A buffer for routes, which callers never see before it holds one.
    pub(crate) const fn blank() -> Self {
        Self { tiles: Vec::new(), cost: 0, arrives: false }
    }
}
