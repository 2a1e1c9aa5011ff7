//! Moves by turns.

mod clock;

use core::fmt;

use grid::Pos;

pub(crate) use clock::Clock;
use clock::Payment;

/// How a unit spends its movement points. A step takes as many as its [`Movement`](crate::Movement)
/// says that it costs. Points that are left when a turn ends are lost.
///
/// ```
/// use routes::{Grid, Movement, Pos, Topology, Trip, Turns, Wrap};
///
/// let grid = Grid::new(4, 1, Topology::Square4, Wrap::None)?;
/// let hills = Movement::new().tile_costs(&[1_u8, 2, 2, 1]);
/// let trip = Trip::new(Pos::new(0, 0), Pos::new(3, 0));
///
/// let route = routes::find(grid, hills, trip.by_turns(Turns::pay_in_full(3)))?.unwrap();
/// let stages: Vec<_> = route.stages().iter().map(|stage| (stage.turn, stage.left)).collect();
/// assert_eq!(stages, [(1, 3), (1, 1), (2, 1), (2, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Turns<'a> {
    pub(crate) clock: Clock,
    pub(crate) halts: Halts<'a>,
}

/// Where turns must end, and where they cannot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Halts<'a> {
    ends_turn: Option<&'a (dyn Fn(Pos, Pos) -> bool + Sync)>,
    no_stopping: Option<&'a (dyn Fn(Pos) -> bool + Sync)>,
}

/// When a unit gets to a tile of its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stage {
    /// The turn, of which the present one is 1.
    pub turn: u32,
    /// The points that it has left there.
    pub left: u32,
}

impl<'a> Turns<'a> {
    /// So many `points` a turn, and a step waits for a turn in which it can be paid for in full. One
    /// that costs more than a whole turn's points cannot be taken.
    pub const fn pay_in_full(points: u32) -> Self {
        Self::new(points, Payment::InFull)
    }

    /// So many `points` a turn, and any point that is left buys a step, whatever it costs.
    pub const fn pay_what_is_left(points: u32) -> Self {
        Self::new(points, Payment::WhatIsLeft)
    }

    /// The unit has only `points` left in the present turn, which may be none.
    pub const fn left(mut self, points: u32) -> Self {
        self.clock.first = points;
        self
    }

    /// Rules out what takes more than so many `turns`, which also bounds the search.
    pub const fn within(mut self, turns: u32) -> Self {
        self.clock.most_turns = turns;
        self
    }

    /// A step for which `ends_turn(from, to)` holds takes all the points that are left, as for
    /// embarking or entering a zone of control.
    pub const fn ended_by(mut self, ends_turn: &'a (dyn Fn(Pos, Pos) -> bool + Sync)) -> Self {
        self.halts.ends_turn = Some(ends_turn);
        self
    }

    /// Positions that the unit may pass, but on which neither a turn nor the route may end, such as
    /// those of friends. It may always stay at its start.
    pub const fn no_stopping(mut self, at: &'a (dyn Fn(Pos) -> bool + Sync)) -> Self {
        self.halts.no_stopping = Some(at);
        self
    }

    const fn new(points: u32, payment: Payment) -> Self {
        let clock = Clock { points, first: points, most_turns: u32::MAX, payment };
        Self { clock, halts: Halts { ends_turn: None, no_stopping: None } }
    }
}

impl Halts<'_> {
    pub(crate) const fn are_given(&self) -> bool {
        self.ends_turn.is_some() || self.no_stopping.is_some()
    }

    #[inline]
    pub(crate) fn ends_turn(&self, from: Pos, to: Pos) -> bool {
        self.ends_turn.is_some_and(|ends_turn| ends_turn(from, to))
    }

    #[inline]
    pub(crate) fn may_stop(&self, pos: Pos) -> bool {
        self.no_stopping.is_none_or(|no_stopping| !no_stopping(pos))
    }
}

impl fmt::Debug for Turns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turns").field("clock", &self.clock).finish_non_exhaustive()
    }
}
