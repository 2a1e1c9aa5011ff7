//! Who plays whom, where, and with which seed.

use std::str::FromStr;

use glob2::Game;
use orders::Player;

use crate::dice::Dice;
use crate::{Arena, SetupError};

/// Every pair of entrants, on every map, a number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    maps: usize,
    entrants: usize,
    games: u32,
    seed: u64,
}

/// One game of a [`Schedule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixture {
    /// Its place in the schedule, from 0.
    pub number: usize,
    /// Which map, from 0.
    pub map: usize,
    /// The entrants that play teams 0 and 1.
    pub seats: [usize; 2],
    /// The seed of the game. It is under 2<sup>48</sup>, so that JSON readers keep it exact.
    pub seed: u64,
}

impl Schedule {
    /// A round robin of `games` games for each map and pair of entrants.
    pub fn new(maps: usize, entrants: usize, games: u32, seed: u64) -> Self {
        Self { maps, entrants, games, seed }
    }

    /// The games in order. A pair swaps seats from one game to the next. Every map and pair gets
    /// the same run of seeds, so adding a map, an entrant or games leaves the other games alone.
    pub fn fixtures(self) -> impl Iterator<Item = Fixture> {
        let pairs = (0..self.entrants)
            .flat_map(move |first| (first + 1..self.entrants).map(move |second| [first, second]));
        let series = (0..self.maps).flat_map(move |map| pairs.clone().map(move |pair| (map, pair)));
        let games = series.flat_map(move |(map, [first, second])| {
            let mut seeds = Dice::new(self.seed);
            let seats = [[first, second], [second, first]].into_iter().cycle();
            seats.take(self.games as usize).map(move |seats| (map, seats, seeds.bits() >> 16))
        });
        games.enumerate().map(|(number, (map, seats, seed))| Fixture { number, map, seats, seed })
    }
}

impl Fixture {
    /// Plays on the first two teams of `map`, until the game ends or reaches tick `limit`.
    /// `players` are in the order of [`seats`](Self::seats).
    ///
    /// # Errors
    /// If the map cannot hold a game of two teams.
    pub fn play<P: Player>(
        &self,
        map: &Game,
        players: &mut [P; 2],
        limit: u32,
    ) -> Result<Arena, SetupError> {
        let mut arena = Arena::new(map, players.len(), self.seed)?;
        while arena.outcome().is_none() && arena.tick() < limit {
            arena.step(&mut *players);
        }
        Ok(arena)
    }
}

/// One of several equal parts of a schedule, written `I/N`. `I` runs from 1 to `N`; 0 is the same
/// as `N`, for job arrays that count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

/// Text that does not name a [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// Whether `fixture` is this shard's to play.
    pub fn holds(self, fixture: &Fixture) -> bool {
        (fixture.number + 1) % self.count == self.index % self.count
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, count) = text.split_once('/').ok_or(ShardError)?;
        match (index.trim().parse(), count.trim().parse()) {
            (Ok(index), Ok(count @ 1..)) if index <= count => Ok(Self { index, count }),
            _ => Err(ShardError),
        }
    }
}
