//! The last few steps to a foe. On open ground a unit does best to find its own way round the others:
//! it needs no field to a goal that keeps moving, and does not queue behind the front rank.

use smallvec::{SmallVec, smallvec};
use world::{Grid, Pos, Reach, Rect, nearest_tile};

use crate::board::Board;

/// A quarry is made for directly from so many tiles off, by a way that is at most so many steps longer.
const NEAR_TILES: u32 = 8;
const DETOUR_STEPS: u32 = 5;
/// The most tiles that are looked out from.
const MOST_TILES: usize = 24;
/// A tile with fewer ways out than this is a narrows, where the crowd has to keep order.
const LEAST_EXITS: usize = 3;

/// What a unit is to bring within its reach.
#[derive(Clone, Copy)]
pub(crate) struct Quarry {
    pub(crate) area: Rect,
    pub(crate) reach: Reach,
}

impl Quarry {
    /// The least steps that are left from `pos`, and the square of the crow's flight.
    fn left(self, grid: Grid, pos: Pos) -> (u32, u64) {
        let tile = nearest_tile(grid, pos, self.area);
        let ((dx, dy), steps) =
            (grid.delta(pos, tile), grid.distance(pos, tile).saturating_sub(self.reach.tiles()));
        let left = if self.reach.covers(grid, pos, tile) { 0 } else { steps.max(1) };
        (left, u64::from(dx.unsigned_abs()).pow(2) + u64::from(dy.unsigned_abs()).pow(2))
    }
}

/// How a unit is getting on towards its quarry.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Approach {
    /// The fewest steps that have been left, and the beeline's steps since then.
    closest: Option<u32>,
    strayed: u32,
}

impl Approach {
    /// The next step of a beeline. One that gets no nearer is left to the crowd, which never jams.
    pub(crate) fn step(&mut self, board: &Board, at: usize, quarry: Quarry) -> Option<Pos> {
        let left = Some(quarry.left(board.grid, board.unit(at).pos))
            .filter(|it| (1..=NEAR_TILES).contains(&it.0))?;
        if self.closest.is_none_or(|closest| left.0 < closest) {
            *self = Self { closest: Some(left.0), strayed: 0 };
        }
        let step =
            (self.strayed <= DETOUR_STEPS).then(|| search(board, at, quarry, left.0)).flatten()?;
        self.strayed += 1;
        Some(step)
    }
}

#[derive(Clone, Copy)]
struct Stop {
    pos: Pos,
    first: Option<Pos>,
    steps: u32,
    left: u32,
}

impl Stop {
    /// The shortest way comes first, then the one that has got furthest, then the straightest.
    fn rank(self, crow_flight: u64) -> u64 {
        u64::from(self.steps + self.left) << 56 | u64::from(0xff - self.steps) << 48 | crow_flight
    }
}

/// The tiles round `start` that a search has met. None is more steps off than its bits have room for.
struct Seen {
    start: Pos,
    rows: [u32; 64],
}

const _: () = assert!(NEAR_TILES + DETOUR_STEPS + 1 < 16);

impl Seen {
    fn insert(&mut self, grid: Grid, pos: Pos) -> bool {
        let (dx, dy) = grid.delta(self.start, pos);
        let (row, bit) = (&mut self.rows[dy as usize % 64], 1 << (dx as u32 % 32));
        std::mem::replace(row, *row | bit) & bit == 0
    }
}

/// Whether any foe who can strike back is within `reach` of `pos`.
fn meets_foe(board: &Board, pos: Pos, reach: Reach) -> bool {
    let mut near = board.foes.near(pos, reach.tiles());
    near.any(|foe| foe.is_armed() && reach.covers(board.grid, pos, foe.area.origin))
}

/// The first step of a short way for the unit `at` to `quarry`, or to another foe who is sooner in its reach.
/// Those who walk will be gone by the second.
fn search(board: &Board, at: usize, quarry: Quarry, left: u32) -> Option<Pos> {
    let (grid, pos) = (board.grid, board.unit(at).pos);
    let mut open: SmallVec<[_; 32]> = smallvec![(0, Stop { pos, first: None, steps: 0, left })];
    let mut seen = Seen { start: pos, rows: [0; 64] };
    seen.insert(grid, pos);
    for _ in 0..MOST_TILES {
        let (best, _) = open.iter().enumerate().min_by_key(|(_, (rank, _))| *rank)?;
        let (_, stop) = open.swap_remove(best);
        if stop.left == 0 || (stop.first.is_some() && meets_foe(board, stop.pos, quarry.reach)) {
            return stop.first;
        }
        let exits = board.exits(stop.pos);
        if exits.len() < LEAST_EXITS && stop.first.is_some() {
            continue;
        }
        for pos in exits {
            let is_open =
                if stop.first.is_none() { board.is_free(pos) } else { !board.stands_on(pos) };
            if is_open && seen.insert(grid, pos) {
                let (steps_left, crow_flight) = quarry.left(grid, pos);
                let first = stop.first.or(Some(pos));
                let next = Stop { pos, first, steps: stop.steps + 1, left: steps_left };
                if next.steps + next.left <= left + DETOUR_STEPS {
                    open.push((next.rank(crow_flight), next));
                }
            }
        }
    }
    None
}
