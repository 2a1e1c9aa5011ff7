//! The open tiles as a graph, and each unit's steps to its goal from all of them.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use gradients::{Distances, Field, Options};
use grid::{Grid, Layer, Link, Movement, Moves, Pos, Rect, TileSet, Tiles};

use super::bodies::Bodies;
use crate::floor::{Exit, Scene};
use crate::{Error, NEVER, Tile, map};

/// The most units times open tiles. Each pair takes two bytes.
const MOST_DISTANCES: usize = 1 << 31;

/// Here a [`Tile`] is the number of an open tile, counting only those.
#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    positions: Vec<Pos>,
    /// Where the open tiles are stored in a field.
    runs: Vec<Range<usize>>,
    /// The neighbours of each tile begin at its entry in `firsts`, and end at the next.
    neighbours: Vec<Tile>,
    firsts: Vec<u32>,
    /// Only for large units, whose open tiles are the positions at which they fit.
    pub(super) bodies: Option<Bodies>,
    pub(super) starts: Vec<Tile>,
    pub(super) goals: Vec<Tile>,
    /// For the units that have been measured, the steps from each tile.
    distances: Vec<Vec<u16>>,
    field: Field,
}

impl Puzzle {
    pub(super) fn new(moves: &Moves, trips: &[(Pos, Pos)]) -> Result<Self, Error> {
        let grid = moves.grid();
        let positions: Vec<_> = grid.tiles().filter(|&pos| moves.fits(pos)).collect();
        if positions.len().saturating_mul(trips.len()) > MOST_DISTANCES {
            return Err(Error::TooManyTrips(MOST_DISTANCES / positions.len()));
        }
        let numbers = Numbers::new(moves, &positions);
        let starts = numbers.of_ends(trips.iter().map(|trip| trip.0), START)?;
        let goals = numbers.of_ends(trips.iter().map(|trip| trip.1), GOAL)?;
        let (mut neighbours, mut firsts) = (Vec::new(), vec![0]);
        for (tile, &pos) in (0..).zip(&positions) {
            let first = neighbours.len();
            moves.steps_from(pos).filter_map(|step| numbers.of(step.to)).for_each(|next| {
                if next != tile && !neighbours[first..].contains(&next) {
                    neighbours.push(next);
                }
            });
            firsts.push(neighbours.len() as u32);
        }
        let (runs, field) = (runs(grid, &positions), step_counter(moves));
        let bodies = (moves.unit_size() > 1).then(|| numbers.bodies(&positions));
        Ok(Self {
            positions,
            runs,
            neighbours,
            firsts,
            bodies,
            starts,
            goals,
            distances: Vec::new(),
            field,
        })
    }

    pub(super) const fn units(&self) -> usize {
        self.starts.len()
    }

    pub(super) const fn tiles(&self) -> usize {
        self.positions.len()
    }

    /// How many tiles the units can cover.
    pub(super) fn floor_space(&self) -> usize {
        self.bodies.as_ref().map_or(self.tiles(), Bodies::tiles)
    }

    pub(super) fn pos(&self, tile: Tile) -> Pos {
        self.positions[tile as usize]
    }

    #[inline]
    pub(super) fn neighbours(&self, tile: Tile) -> &[Tile] {
        let tile = tile as usize;
        &self.neighbours[self.firsts[tile] as usize..self.firsts[tile + 1] as usize]
    }

    pub(super) const fn is_measured(&self) -> bool {
        self.distances.len() == self.units()
    }

    pub(super) fn steps_to_goal(&self, unit: usize) -> &[u16] {
        &self.distances[unit]
    }

    /// The steps that `unit` would take alone.
    pub(super) fn shortest(&self, unit: usize) -> u32 {
        self.distance(unit, self.starts[unit])
    }

    /// Measures the next unit's distances, and returns the work.
    pub(super) fn measure(&mut self) -> Result<u64, Error> {
        let unit = self.distances.len();
        let (start, goal) = (self.pos(self.starts[unit]), self.pos(self.goals[unit]));
        // Counts of steps do not overflow, and the goal is on the map.
        _ = self.field.recompute(goal);
        match self.field.get(start) {
            None => return Err(Error::NoWay(start, goal)),
            Some(steps) if steps >= u16::MAX.into() => return Err(Error::TooFar(start, goal)),
            Some(_) => {}
        }
        let mut distances = Vec::with_capacity(self.tiles());
        for run in self.runs.iter().cloned() {
            match self.field.distances() {
                Distances::U16(all) => distances.extend_from_slice(&all[run]),
                Distances::U32(all) => {
                    distances
                        .extend(all[run].iter().map(|&it| u16::try_from(it).unwrap_or(u16::MAX)));
                }
            }
        }
        self.distances.push(distances);
        Ok(self.field.grid().area() as u64 / 32 + 1)
    }
}

impl Scene for Puzzle {
    #[inline]
    fn exits(&self, _: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        self.neighbours(tile).iter().map(|&to| Exit { to, cost: 1, is_diagonal: false })
    }

    #[inline]
    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        compass(&self.distances[unit])
    }

    #[inline]
    fn is_content(&self, unit: usize, tile: Tile) -> bool {
        self.goals[unit] == tile
    }
}

#[inline]
pub(super) fn compass(distances: &[u16]) -> impl Fn(Tile) -> u32 {
    move |tile| match distances[tile as usize] {
        u16::MAX => NEVER,
        steps => steps.into(),
    }
}

/// The errors for an end of a trip that is off the map, in a wall, and shared.
type Complaints = [fn(Pos) -> Error; 3];

const START: Complaints = [Error::OffMap, Error::StartBarred, Error::SharedTile];
const GOAL: Complaints = [Error::GoalOffMap, Error::GoalBarred, Error::SharedGoal];

/// The number of each open tile.
struct Numbers {
    by_pos: Layer<Option<Tile>>,
    unit_size: u32,
}

impl Numbers {
    fn new(moves: &Moves, open: &[Pos]) -> Self {
        let mut by_pos = Layer::filled(moves.grid(), None);
        for (number, &pos) in (0..).zip(open) {
            by_pos.as_mut_slice()[map::tile(moves.grid(), pos) as usize] = Some(number);
        }
        Self { by_pos, unit_size: moves.unit_size() }
    }

    fn of(&self, pos: Pos) -> Option<Tile> {
        *self.by_pos.get(pos)?
    }

    fn bodies(mut self, open: &[Pos]) -> Bodies {
        let (grid, mut unused) = (self.by_pos.grid(), open.len() as Tile..);
        let mut number = |tile: usize| {
            let number = &mut self.by_pos.as_mut_slice()[tile];
            *number = number.or_else(|| unused.next());
            *number
        };
        let body = |&pos: &Pos| {
            Rect::square(pos, self.unit_size)
                .spans(grid)
                .flatten()
                .filter_map(&mut number)
                .collect()
        };
        Bodies::new(open.iter().map(body).collect())
    }

    fn of_ends(
        &self,
        ends: impl Iterator<Item = Pos>,
        [off_map, barred, shared]: Complaints,
    ) -> Result<Vec<Tile>, Error> {
        let (grid, mut taken) = (self.by_pos.grid(), TileSet::new(self.by_pos.grid()));
        let number = |pos| {
            let number = self.by_pos.get(pos).ok_or(off_map(pos))?.ok_or(barred(pos))?;
            let mut body = Rect::square(pos, self.unit_size).tiles(grid);
            body.find(|&tile| !taken.insert(tile)).map_or(Ok(number), |tile| Err(shared(tile)))
        };
        ends.map(number).collect()
    }
}

fn runs(grid: Grid, open: &[Pos]) -> Vec<Range<usize>> {
    let index = |pos: &Pos| map::tile(grid, *pos) as usize;
    let runs = open.chunk_by(|one, next| index(one) + 1 == index(next));
    runs.map(|run| index(&run[0])..index(&run[0]) + run.len()).collect()
}

/// A field in which every step of `moves` costs 1.
fn step_counter(moves: &Moves) -> Field {
    let barred = |pos| moves.is_barred(pos);
    let links: Vec<_> = moves.link_steps().map(|it| Link::one_way(it.from, it.to, 1)).collect();
    let free = |from, to| moves.edges().map_or(Some(0), |toll| toll(from, to)).map(|_| 0);
    let plain = Movement::new().obstacles(&barred).corners(moves.corners()).links(&links);
    let plain = plain.unit_size(moves.unit_size());
    let movement = if moves.edges().is_some() { plain.edges(&free) } else { plain };
    let mut field = Field::new(moves.grid());
    // It is made of parts that have been checked.
    _ = field.update(Tiles::default(), Options::towards(movement));
    field
}
