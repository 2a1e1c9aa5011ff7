//! The ground between some deposits and a depot near them.

use std::collections::VecDeque;

use smallvec::SmallVec;
use world::{Deposit, Grid, Pos, Rect};

use crate::board::Board;

/// A longer walk than this leaves room for all, and is left to the crowd.
const MOST_HAUL: u8 = 12;
/// The yard reaches so many steps further from the depot than the nearest deposit is.
const MARGIN_STEPS: u8 = 6;
/// No tile of it is further from the first deposit, along either axis.
const WINDOW: i32 = 24;
const SIDE: i32 = 2 * WINDOW + 1;
const OUTSIDE: Spot = Spot::MAX;

/// A tile's place in a yard.
pub(super) type Spot = u16;

#[derive(Clone, Debug)]
pub(super) struct Yard {
    grid: Grid,
    origin: Pos,
    spots: Vec<Spot>,
    pub(super) tiles: Vec<Tile>,
    /// The fewest steps from a deposit's door to a depot's. `None` if that is far, or through a shaft.
    pub(super) haul: Option<u8>,
    pub(super) deposits: Vec<(Rect, Option<u8>)>,
    depots: Vec<Rect>,
    /// The walls that it touches, and the edition in which they last did.
    fence: Vec<Pos>,
    edition: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) pos: Pos,
    pub(super) exits: SmallVec<[Spot; 8]>,
    /// The steps to a depot's door: at once, and by way of a deposit's.
    pub(super) home: u8,
    pub(super) round: u8,
    /// The tile of a depot that it is next to.
    pub(super) depot: Option<Pos>,
    /// The deposits that it is next to, each with that tile of it.
    pub(super) seams: SmallVec<[(usize, Pos); 1]>,
}

impl Yard {
    pub(super) fn new(board: &Board, deposits: &[Deposit], depots: &[Rect]) -> Self {
        let mut yard = Self {
            grid: board.grid,
            origin: deposits.first().map(|it| it.pos).unwrap_or_default(),
            spots: vec![OUTSIDE; (SIDE * SIDE) as usize],
            tiles: Vec::new(),
            haul: None,
            deposits: deposits.iter().map(|it| (it.area(), it.room)).collect(),
            depots: depots.to_vec(),
            fence: Vec::new(),
            edition: board.terrain.edition,
        };
        for &depot in depots {
            for door in board.doors(depot) {
                if let Some(spot) = yard.enter(door, 0) {
                    yard.tiles[usize::from(spot)].depot = board.touching(door, depot);
                }
            }
        }
        yard.spread(board);
        yard.mark_seams(board);
        yard.measure_rounds();
        yard.haul = yard.haul.filter(|&haul| !yard.has_shaft(haul));
        yard.fence = yard.walls(board);
        yard
    }

    /// Whether it is what [`new`](Self::new) would give.
    pub(super) fn is_current(
        &mut self,
        board: &Board,
        deposits: &[Deposit],
        depots: &[Rect],
    ) -> bool {
        let is_as_built = |yard: &Self| {
            yard.fence.iter().all(|&pos| board.is_wall(pos))
                && yard.tiles.iter().all(|tile| !board.is_wall(tile.pos))
        };
        let edition = std::mem::replace(&mut self.edition, board.terrain.edition);
        (self.grid, &self.depots[..]) == (board.grid, depots)
            && self.deposits.iter().copied().eq(deposits.iter().map(|it| (it.area(), it.room)))
            && (edition == self.edition || is_as_built(self))
    }

    pub(super) fn tile(&self, spot: Spot) -> &Tile {
        &self.tiles[usize::from(spot)]
    }

    #[inline]
    pub(super) fn spot(&self, pos: Pos) -> Option<Spot> {
        Some(self.spots[self.cell(pos)?]).filter(|&spot| spot != OUTSIDE)
    }

    /// Whether `pos` is in it or close by.
    #[inline]
    pub(super) fn is_near(&self, pos: Pos) -> bool {
        self.cell(pos).is_some()
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Option<usize> {
        let (dx, dy) = self.grid.delta(self.origin, pos);
        let is_inside = dx.unsigned_abs().max(dy.unsigned_abs()) <= WINDOW as u32;
        is_inside.then(|| ((dy + WINDOW) * SIDE + dx + WINDOW) as usize)
    }

    /// The spot of `pos`, which is added if it is new.
    fn enter(&mut self, pos: Pos, home: u8) -> Option<Spot> {
        let cell = self.cell(pos)?;
        if self.spots[cell] == OUTSIDE {
            self.spots[cell] = self.tiles.len() as Spot;
            let (exits, seams) = Default::default();
            self.tiles.push(Tile { pos, exits, home, round: u8::MAX, depot: None, seams });
        }
        Some(self.spots[cell])
    }

    /// Adds the tiles ring by ring from the depots, until the deposits are well within.
    fn spread(&mut self, board: &Board) {
        let doors = self.deposits.iter().flat_map(|it| board.doors(it.0));
        let mut is_door = vec![false; self.spots.len()];
        doors.filter_map(|door| self.cell(door)).for_each(|cell| is_door[cell] = true);
        let mut at = 0;
        while let Some(&Tile { pos, home, .. }) = self.tiles.get(at) {
            if self.haul.is_none() && self.cell(pos).is_some_and(|cell| is_door[cell]) {
                self.haul = Some(home);
            }
            let is_rim = home >= self.haul.map_or(MOST_HAUL, |haul| haul + MARGIN_STEPS);
            let exits = board.exits(pos);
            self.tiles[at].exits = exits
                .filter_map(|to| if is_rim { self.spot(to) } else { self.enter(to, home + 1) })
                .collect();
            at += 1;
        }
    }

    fn mark_seams(&mut self, board: &Board) {
        for (deposit, &(area, _)) in self.deposits.iter().enumerate() {
            for door in board.doors(area) {
                if let Some((spot, tile)) = self.spot(door).zip(board.touching(door, area)) {
                    self.tiles[usize::from(spot)].seams.push((deposit, tile));
                }
            }
        }
    }

    fn measure_rounds(&mut self) {
        let doors = (0..).zip(&self.tiles).filter(|(_, tile)| !tile.seams.is_empty());
        let mut open: VecDeque<(Spot, u8)> = doors.map(|(spot, tile)| (spot, tile.home)).collect();
        while let Some((spot, round)) = open.pop_front() {
            let tile = &mut self.tiles[usize::from(spot)];
            if round < tile.round {
                tile.round = round;
                open.extend(tile.exits.iter().map(|&next| (next, round + 1)));
            }
        }
    }

    /// Whether a shortest way leads through two tiles in a row on which none can pass another.
    fn has_shaft(&self, haul: u8) -> bool {
        let is_narrow =
            |tile: &Tile| tile.exits.len() <= 2 && tile.home.saturating_add(tile.round) == 2 * haul;
        let mut narrows = self.tiles.iter().filter(|it| is_narrow(it));
        narrows.any(|tile| tile.exits.iter().any(|&next| is_narrow(self.tile(next))))
    }

    fn walls(&self, board: &Board) -> Vec<Pos> {
        let places = self.depots.iter().chain(self.deposits.iter().map(|it| &it.0));
        let yards = places.flat_map(|area| area.with_neighbours(self.grid));
        let around = self.tiles.iter().flat_map(|tile| self.grid.neighbours(tile.pos));
        around.chain(yards).filter(|&pos| board.is_wall(pos)).collect()
    }
}
