//! A way out for a search that is stuck, mostly because units stand in a shaft in the wrong order.
//! They gather in the open, and go to their goals from there one by one, the furthest first.

use alloc::{collections::VecDeque, vec, vec::Vec};

use super::puzzle::{Puzzle, compass};
use crate::Tile;
use crate::dice::scatter;
use crate::floor::{Exit, Scene};

/// The most units that take part.
const MOST_UNITS: usize = 24;
/// The steps of the random walk that finds the place. It mostly ends where there is room.
const RAMBLE: u64 = 2000;
/// The turns that a walk may take, besides two for each of its steps.
const SLACK: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Muster {
    /// By tile, the steps to the place.
    steps: Vec<u16>,
    /// Those who have not been sent on yet, the next one last.
    waiting: Vec<usize>,
    /// The last that has been.
    sent: Option<usize>,
    turns_left: u32,
}

impl Muster {
    /// For a unit that is not at its goal, and those whose goals are nearest to that.
    pub(super) fn new(puzzle: &Puzzle, places: &[Tile], seed: u64) -> Self {
        let mut waiting: Vec<_> = (0..puzzle.units()).collect();
        let lot = |&unit: &usize| (places[unit] != puzzle.goals[unit], scatter(seed ^ unit as u64));
        let stuck = waiting.iter().copied().max_by_key(lot).unwrap_or(0);
        waiting.sort_by_key(|&unit| puzzle.distance(stuck, puzzle.goals[unit]));
        waiting.truncate(MOST_UNITS);
        let place = (0..RAMBLE).fold(places[stuck], |tile, step| {
            let (ways, chance) = (puzzle.neighbours(tile), scatter(scatter(seed) ^ step));
            ways.get((chance % ways.len().max(1) as u64) as usize).copied().unwrap_or(tile)
        });
        let steps = steps_from(puzzle, place);
        waiting.retain(|&unit| steps[places[unit] as usize] < u16::MAX);
        waiting.sort_by_key(|&unit| steps[puzzle.goals[unit] as usize]);
        let furthest = waiting.iter().map(|&unit| steps[places[unit] as usize]).max();
        let turns_left = SLACK + 2 * u32::from(furthest.unwrap_or(0));
        Self { steps, waiting, sent: None, turns_left }
    }

    /// Counts a turn after which the units are at `places`, and says whether it goes on.
    pub(super) fn goes_on(&mut self, puzzle: &Puzzle, places: &[Tile]) -> bool {
        self.turns_left -= 1;
        if self.turns_left == 0 || self.sent.is_some_and(|it| places[it] == puzzle.goals[it]) {
            self.sent = self.waiting.pop();
            let Some(unit) = self.sent else { return false };
            self.turns_left = SLACK + 2 * puzzle.distance(unit, places[unit]).min(u16::MAX.into());
        }
        true
    }
}

fn steps_from(puzzle: &Puzzle, start: Tile) -> Vec<u16> {
    let (mut steps, mut open) = (vec![u16::MAX; puzzle.tiles()], VecDeque::from([(start, 0_u16)]));
    while let Some((tile, count)) = open.pop_front() {
        if count < steps[tile as usize] {
            steps[tile as usize] = count;
            open.extend(puzzle.neighbours(tile).iter().map(|&next| (next, count + 1)));
        }
    }
    steps
}

/// The puzzle during a muster.
pub(super) struct Mustered<'a>(pub(super) &'a Puzzle, pub(super) &'a Muster);

impl Mustered<'_> {
    fn waits(&self, unit: usize) -> bool {
        self.1.waiting.contains(&unit)
    }
}

impl Scene for Mustered<'_> {
    fn exits(&self, unit: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        self.0.exits(unit, tile)
    }

    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        compass(if self.waits(unit) { &self.1.steps } else { self.0.steps_to_goal(unit) })
    }

    fn is_content(&self, unit: usize, tile: Tile) -> bool {
        if self.waits(unit) { self.1.sent.is_some() } else { self.0.is_content(unit, tile) }
    }

    fn are_alike(&self, unit: usize, other: usize) -> bool {
        self.waits(unit) && self.waits(other)
    }

    fn outranks(&self, unit: usize, other: usize) -> bool {
        !self.waits(unit) && self.waits(other)
    }
}
