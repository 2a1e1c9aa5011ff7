//! Ways that keep out of each other's traffic (after Chen and others, 2024). One unit after another
//! is given its cheapest way, where a step costs more the more ways lead against it or through its
//! tile. So lanes form, and crowded doors are avoided.

use alloc::{vec, vec::Vec};
use core::{iter, mem};

use grid::search::{Dijkstra, Queue};
use smallvec::SmallVec;

use super::puzzle::{Puzzle, compass};
use crate::floor::{Exit, Scene};
use crate::{NEVER, Tile};

/// What a step costs without traffic, and the most that traffic adds.
const STEP: u32 = 8;
const WORST_TRAFFIC: u32 = 40;
/// What it costs to cross a goal, whose unit may be there.
const INTRUSION: u32 = 8;
/// So many ways against a step, or through its tile, add 1.
const AGAINST: u32 = 3;
const THROUGH: u32 = 16;
/// Within so many steps of its goal a unit leaves its lane. Or it could walk in circles.
const HOME_STRETCH: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Lanes {
    junctions: Vec<Junction>,
    /// By unit, its way and its cost from each tile.
    ways: Vec<Vec<Tile>>,
    distances: Vec<Vec<u16>>,
    costs: Vec<u32>,
    queue: Queue,
}

/// A tile, with the traffic into it.
#[derive(Clone, Debug, Default)]
struct Junction {
    is_goal: bool,
    ways: u32,
    entries: SmallVec<[Entry; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    from: Tile,
    /// The ways that take this step backwards.
    against: u32,
}

impl Junction {
    #[inline]
    fn cost(&self, entry: Entry) -> u32 {
        let traffic = (entry.against / AGAINST + self.ways / THROUGH).min(WORST_TRAFFIC);
        STEP + traffic + if self.is_goal { INTRUSION } else { 0 }
    }
}

impl Lanes {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut junctions = vec![Junction::default(); puzzle.tiles()];
        for from in 0..puzzle.tiles() as Tile {
            for &to in puzzle.neighbours(from) {
                junctions[to as usize].entries.push(Entry { from, against: 0 });
            }
        }
        puzzle.goals.iter().for_each(|&goal| junctions[goal as usize].is_goal = true);
        let (ways, distances) =
            (vec![Vec::new(); puzzle.units()], vec![Vec::new(); puzzle.units()]);
        Self {
            junctions,
            ways,
            distances,
            costs: vec![NEVER; puzzle.tiles()],
            queue: Queue::default(),
        }
    }

    /// Gives `unit` its cheapest way among those of the others.
    pub(super) fn reroute(&mut self, puzzle: &Puzzle, unit: usize) {
        let (start, goal) = (puzzle.starts[unit], puzzle.goals[unit]);
        let old = mem::take(&mut self.ways[unit]);
        self.count(&old, -1);
        self.measure(goal);
        let onward = |&from: &Tile| {
            let via = |&to: &Tile| self.costs[to as usize].saturating_add(self.cost(from, to));
            puzzle.neighbours(from).iter().copied().min_by_key(via).filter(|_| from != goal)
        };
        let way: Vec<_> = iter::successors(Some(start), onward).collect();
        self.count(&way, 1);
        self.ways[unit] = way;
        self.distances[unit].clear();
        self.distances[unit]
            .extend(self.costs.iter().map(|&cost| cost.min(u16::MAX.into()) as u16));
    }

    fn measure(&mut self, goal: Tile) {
        self.costs.fill(NEVER);
        let mut search = Dijkstra::new(&mut self.queue, &mut self.costs, |cost| cost);
        search.offer(goal as usize, 0);
        while let Some((tile, cost)) = search.settle() {
            let junction = &self.junctions[tile];
            for &entry in &junction.entries {
                search.offer(entry.from as usize, cost.saturating_add(junction.cost(entry)));
            }
        }
    }

    fn count(&mut self, way: &[Tile], change: i32) {
        let add = |ways: &mut u32| *ways = ways.wrapping_add_signed(change);
        for &[from, to] in way.array_windows() {
            add(&mut self.junctions[to as usize].ways);
            let back = self.junctions[from as usize].entries.iter_mut().filter(|it| it.from == to);
            back.for_each(|entry| add(&mut entry.against));
        }
    }

    fn cost(&self, from: Tile, to: Tile) -> u32 {
        let junction = &self.junctions[to as usize];
        let entry = junction.entries.iter().find(|entry| entry.from == from);
        entry.map_or(NEVER, |&entry| junction.cost(entry))
    }
}

/// The puzzle, for units that keep to their lanes.
pub(super) struct Guided<'a>(pub(super) &'a Puzzle, pub(super) &'a Lanes);

impl Scene for Guided<'_> {
    #[inline]
    fn exits(&self, _: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        let exit = move |&to: &Tile| Exit { to, cost: self.1.cost(tile, to), is_diagonal: false };
        self.0.neighbours(tile).iter().map(exit)
    }

    #[inline]
    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        let (steps, cost) = (self.0.compass(unit), compass(&self.1.distances[unit]));
        move |tile| if steps(tile) < HOME_STRETCH { steps(tile) } else { cost(tile) }
    }

    /// Who has to pass whom in a corridor is a matter of steps.
    #[inline]
    fn distance(&self, unit: usize, tile: Tile) -> u32 {
        self.0.distance(unit, tile)
    }

    #[inline]
    fn is_content(&self, unit: usize, tile: Tile) -> bool {
        self.0.is_content(unit, tile)
    }
}
