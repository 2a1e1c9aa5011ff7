use std::fmt;
use std::ops::{Index, IndexMut};

use context::world::{Stock, TeamId};
use squads::Command;

/// One of the two sides of an [`Rts`](crate::Rts). It indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Team 0.
    First,
    /// Team 1.
    Second,
}

impl Seat {
    /// The first and the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Its opponent.
    #[must_use]
    pub fn other(self) -> Self {
        [Self::Second, Self::First][self]
    }

    /// Its team in a match.
    pub fn team(self) -> TeamId {
        TeamId(self as u8)
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// How one side stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Its living workers.
    pub workers: u32,
    /// Its other living units.
    pub troops: u32,
    /// Its buildings and sites.
    pub buildings: u32,
    /// What it has not spent.
    pub funds: Stock,
    /// All that its workers have brought in.
    pub gathered: Stock,
    /// How many pieces of research and kinds of upgrade it has finished.
    pub researched: u32,
    /// How many of its units were killed.
    pub units_lost: u32,
    /// How many of its buildings and sites were razed.
    pub buildings_lost: u32,
    /// How many of its player's commands could not be carried out.
    pub refused: u32,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            workers,
            troops,
            buildings,
            researched,
            units_lost,
            buildings_lost,
            refused,
            ..
        } = self;
        let (funds, gathered) = (self.funds.total(), self.gathered.total());
        write!(
            f,
            "{workers} workers, {troops} troops, {buildings} buildings, {researched} researched; \
             {funds} in hand of {gathered} gathered; lost {units_lost} units and {buildings_lost} \
             buildings; {refused} refused"
        )
    }
}

/// How a game has ended, or how it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that alone has a building.
    pub winner: Option<Seat>,
    /// How long it has lasted.
    pub ticks: u32,
    /// By [`Seat`].
    pub sides: [Figures; 2],
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner {
            Some(seat) => write!(f, "{seat:?} has won at tick {}", self.ticks)?,
            None => write!(f, "undecided at tick {}", self.ticks)?,
        }
        Seat::BOTH.iter().try_for_each(|&seat| write!(f, "\n{seat:?}: {}", self.sides[seat]))
    }
}

/// A command that could not be carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// When it was given.
    pub tick: u32,
    /// By whom.
    pub seat: Seat,
    /// What it was.
    pub command: Command,
    /// The rule that it broke.
    pub why: &'static str,
}
