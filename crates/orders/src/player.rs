use std::ops::Range;

use world::World;

use crate::Order;

/// The parts of its [`World`] that a player is about to read. The host may leave the rest stale,
/// apart from the tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// Own and foreign buildings and units, and the list of enemies.
    pub pieces: bool,
    /// These rows of the map. Rows past the last do not count.
    pub rows: Range<u32>,
}

impl Needs {
    /// Buildings, units and enemies, and `rows` of the map.
    pub fn pieces_and_rows(rows: Range<u32>) -> Self {
        Self { pieces: true, rows }
    }
}

/// Anything that plays for a team. Each tick the host sets the world's tick, refreshes what
/// [`needs`](Self::needs) names, and calls [`next_order`](Self::next_order) once.
pub trait Player {
    /// What must be fresh for the coming call. By default, everything.
    fn needs(&self, world: &World) -> Needs {
        Needs::pieces_and_rows(0..world.grid().height())
    }

    /// Whether it has no order and will think no more at this tick, so that a host which asks several
    /// times in a tick may stop.
    fn is_resting(&self, _tick: u32) -> bool {
        false
    }

    /// This tick's order, if any.
    fn next_order(&mut self, world: &World) -> Option<Order>;
}
