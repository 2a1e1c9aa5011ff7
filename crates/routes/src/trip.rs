use grid::Pos;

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
}

#[derive(Clone, Copy, Debug)]
enum Goals<'a> {
    One(Pos),
    Any(&'a [Pos]),
}

impl<'a> Trip<'a> {
    /// A trip from `start` to `goal`.
    pub const fn new(start: Pos, goal: Pos) -> Self {
        Self { start, goals: Goals::One(goal), budget: u32::MAX, or_nearest: false }
    }

    /// A trip to whichever of `goals` is cheapest to reach. Without any there is no way.
    pub const fn to_any(start: Pos, goals: &'a [Pos]) -> Self {
        Self { goals: Goals::Any(goals), ..Self::new(start, start) }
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

    pub(crate) const fn goals(&self) -> &[Pos] {
        match &self.goals {
            Goals::One(goal) => core::slice::from_ref(goal),
            Goals::Any(goals) => goals,
        }
    }
}
