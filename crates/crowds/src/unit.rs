//! What the game shows of a unit, and what it is told.

use grid::Pos;

use crate::Goal;

/// A way of moving that a crowd knows: see [`Crowd::add_kind`](crate::Crowd::add_kind). The default
/// is the one that the crowd was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Kind(pub(crate) u32);

impl Kind {
    /// The kind that was added as the `index`th; 0 is the crowd's first.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// How many kinds the crowd had before this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A unit as it is in this tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Unit {
    /// Any number that stays with it from tick to tick; `None` if it is [foreign](Self::foreign).
    pub id: Option<u64>,
    /// Its top left tile.
    pub pos: Pos,
    /// See [`going`](Self::going).
    pub goal: Option<Goal>,
    /// See [`of_kind`](Self::of_kind).
    pub kind: Kind,
    /// See [`with_priority`](Self::with_priority).
    pub priority: u8,
    /// See [`with_pace`](Self::with_pace).
    pub pace: u16,
    /// See [`stepping_to`](Self::stepping_to).
    pub stepping_to: Option<Pos>,
    /// See [`holding`](Self::holding).
    pub holds: bool,
}

impl Unit {
    /// An idle unit. It makes way for others, and then comes back.
    pub const fn new(id: u64, pos: Pos) -> Self {
        let (id, kind) = (Some(id), Kind(0));
        Self { id, pos, goal: None, kind, priority: 0, pace: 1, stepping_to: None, holds: false }
    }

    /// A unit that you do not command. Yours go round it, or wait.
    pub const fn foreign(pos: Pos) -> Self {
        let mut unit = Self::new(0, pos);
        unit.id = None;
        unit
    }

    /// It is to go to `goal`, and to stay there for as long as it is shown with it.
    pub fn going(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = Some(goal.into());
        self
    }

    /// It has the size of this kind, and moves as that does.
    pub const fn of_kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// Of two that meet, the higher goes first, unless the other must get out of its way to let it.
    /// Among equals, it is the one that has been under way for longer. The default is 0.
    pub const fn with_priority(mut self, priority: u8) -> Self {
        self.priority = priority;
        self
    }

    /// Its next step takes so many ticks: by default 1, and no less. Nobody quicker follows on its
    /// heels, and those who are much quicker overtake it.
    pub const fn with_pace(mut self, ticks: u16) -> Self {
        self.pace = ticks;
        self
    }

    /// It is in the middle of a step, and so takes up both places and gets no other step.
    pub const fn stepping_to(mut self, pos: Pos) -> Self {
        self.stepping_to = Some(pos);
        self
    }

    /// It does not move in this tick, for anyone: it works, fights or stands guard.
    pub const fn holding(mut self) -> Self {
        self.holds = true;
        self
    }
}

/// What a unit is to do in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it begins to step now, if anywhere. One that has arrived or is idle may have to.
    pub to: Option<Pos>,
    /// How it is doing, where it was shown.
    pub status: Status,
}

/// How a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// It has no goal.
    Idle,
    /// It is on its way, though it may have to wait its turn.
    Moving,
    /// It is at its goal.
    Arrived,
    /// Its goal is full, or units that do not move bar the way. It goes on as soon as it can.
    Blocked,
    /// The map has no way to its goal. It is as good as idle until an edit opens one.
    Unreachable,
    /// Its goal is in a wall: the unit fits nowhere in it. It waits as if that were unreachable.
    GoalBarred,
    /// It holds its ground, or is foreign.
    Holding,
}
