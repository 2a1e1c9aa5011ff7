use grid::Pos;

use crate::turns::{Halts, Turns};

/// Where a unit stands and where it wants to go.
///
/// Either end may be blocked: the unit steps out of the one and into the other, as
/// [`Movement`](crate::Movement) describes.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Trip<'a> {
    pub(crate) start: Pos,
    goals: Goals<'a>,
    pub(crate) budget: u32,
    pub(crate) or_nearest: bool,
    pub(crate) blocked: &'a [Pos],
    pub(crate) bend: u32,
    pub(crate) turns: Option<Turns<'a>>,
    pub(crate) cheapest_tile: u16,
}

#[derive(Clone, Copy, Debug)]
enum Goals<'a> {
    One(Pos),
    Any(&'a [Pos]),
}

impl<'a> Trip<'a> {
    /// A trip from `start` to `goal`.
    pub const fn new(start: Pos, goal: Pos) -> Self {
        Self {
            start,
            goals: Goals::One(goal),
            budget: u32::MAX,
            or_nearest: false,
            blocked: &[],
            bend: 0,
            turns: None,
            cheapest_tile: 1,
        }
    }

    /// A trip to whichever of `goals` is cheapest to reach. Without any there is no way.
    pub const fn to_any(start: Pos, goals: &'a [Pos]) -> Self {
        Self { goals: Goals::Any(goals), ..Self::new(start, start) }
    }

    /// A trip without a goal, for [`reach_of`](crate::reach_of).
    pub const fn anywhere(start: Pos) -> Self {
        Self::to_any(start, &[])
    }

    /// Rules out routes that cost more than `budget`, which also bounds the search.
    pub const fn budget(mut self, budget: u32) -> Self {
        self.budget = budget;
        self
    }

    /// Where no goal can be reached, goes as near to one as can be, measured in a straight line.
    /// Of equally near places the cheapest is taken, which may be the start. Such a route does not
    /// [arrive](crate::Route::arrives).
    pub const fn or_nearest(mut self) -> Self {
        self.or_nearest = true;
        self
    }

    /// Makes `tiles` obstacles for this trip alone, such as those that other units stand on.
    pub const fn avoiding(mut self, tiles: &'a [Pos]) -> Self {
        self.blocked = tiles;
        self
    }

    /// Asks for the fewest turns, and then the most points left, rather than the least cost. Such a
    /// trip has no [`budget`](Self::budget): see [`Turns::within`].
    pub const fn by_turns(mut self, turns: Turns<'a>) -> Self {
        self.turns = Some(turns);
        self
    }

    /// Adds `cost` to each step that has another direction than the one before. By turns, it is
    /// paid in points like the rest of the step. A link has no direction.
    pub const fn bend_cost(mut self, cost: u32) -> Self {
        self.bend = cost;
        self
    }

    /// Promises that no open tile costs less than `cost`. One call cannot learn that from a closure
    /// without asking about every tile, so it otherwise searches widely for tiles that cost 1.
    /// Coming upon a cheaper tile is an error. A finder has no need of this, and ignores it.
    pub const fn cheapest_tile(mut self, cost: u16) -> Self {
        self.cheapest_tile = cost;
        self
    }

    #[inline]
    pub(crate) fn halts(&self) -> Halts<'a> {
        self.turns.map(|turns| turns.halts).unwrap_or_default()
    }

    pub(crate) const fn goals(&self) -> &[Pos] {
        match &self.goals {
            Goals::One(goal) => core::slice::from_ref(goal),
            Goals::Any(goals) => goals,
        }
    }
}
