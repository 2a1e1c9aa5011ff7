//! What is on each tile.

use context::world::{Footing, Grid, Layer, Pos, Rect, Topology, Travel};

use super::Id;
use crate::Seat;

/// The side of the squares by which pieces are found.
const CELL: u32 = 8;

/// What stands on a tile and does not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixture {
    Building(Id),
    Deposit(Id),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub footing: Footing,
    pub fixture: Option<Fixture>,
    pub unit: Option<Id>,
    /// An action under way will fill it.
    pub is_booked: bool,
    /// A bit for each of the topology's steps that a walker can take, but for units.
    exits: u8,
}

impl Tile {
    pub(crate) fn is_open(&self) -> bool {
        self.fixture.is_none() && !matches!(self.footing, Footing::Impassable | Footing::Water)
    }

    pub(crate) fn is_vacant(&self) -> bool {
        self.unit.is_none() && !self.is_booked
    }

    pub(crate) fn is_buildable(&self) -> bool {
        self.is_open() && self.is_vacant() && self.footing != Footing::Walkable
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub grid: Grid,
    pub tiles: Layer<Tile>,
    /// Rises whenever a fixture comes or goes.
    pub epoch: u32,
    cells: [Vec<Vec<Id>>; 2],
}

impl Board {
    pub(crate) fn new(ground: &Layer<Footing>) -> Self {
        let grid = ground.grid();
        let bare =
            |&footing: &_| Tile { footing, fixture: None, unit: None, is_booked: false, exits: 0 };
        let count = grid.width().div_ceil(CELL) * grid.height().div_ceil(CELL);
        let cells = [(); 2].map(|()| vec![Vec::new(); count as usize]);
        let mut board = Self { grid, tiles: ground.map(bare), epoch: 0, cells };
        grid.tiles().for_each(|pos| board.find_exits(pos));
        board
    }

    pub(crate) fn is(&self, pos: Pos, test: impl FnOnce(&Tile) -> bool) -> bool {
        self.tiles.get(pos).is_some_and(test)
    }

    pub(crate) fn fixture(&self, pos: Pos) -> Option<Fixture> {
        self.tiles.get(pos)?.fixture
    }

    pub(crate) fn change(&mut self, area: Rect, change: impl Fn(&mut Tile)) {
        if (area.width, area.height) == (1, 1) {
            return self.tiles.get_mut(area.origin).into_iter().for_each(change);
        }
        for span in area.spans(self.grid) {
            self.tiles.as_mut_slice()[span].iter_mut().for_each(&change);
        }
    }

    pub(crate) fn fix(&mut self, area: Rect, fixture: Option<Fixture>) {
        self.change(area, |tile| tile.fixture = fixture);
        area.padded_on(self.grid, 1).tiles(self.grid).for_each(|pos| self.find_exits(pos));
        self.epoch += 1;
    }

    fn find_exits(&mut self, pos: Pos) {
        let steps = self.grid.topology().offsets(pos.y).iter().enumerate();
        let open = steps.filter(|&(_, &(dx, dy))| self.is(pos.offset(dx, dy), Tile::is_open));
        let mut exits = open.fold(0_u8, |exits, (step, _)| exits | 1 << step);
        if self.grid.topology() == Topology::Square8 {
            let (edges, next_edges) = (exits & 15, (exits & 15) >> 1 | (exits & 1) << 3);
            exits &= edges | (edges & next_edges) << 4;
        }
        self.change(Rect::square(pos, 1), |tile| tile.exits = exits);
    }

    /// Where one can step from `pos`, but for units. The tiles are not wrapped.
    #[inline]
    pub(crate) fn exits(&self, pos: Pos, travel: Travel) -> impl Iterator<Item = Pos> + use<> {
        let walks = travel == Travel::Walks;
        let exits = if walks { self.tiles.get(pos).map_or(0, |tile| tile.exits) } else { u8::MAX };
        let steps = self.grid.topology().offsets(pos.y).iter().enumerate();
        steps
            .filter(move |(step, _)| exits >> step & 1 == 1)
            .map(move |(_, to)| pos.offset(to.0, to.1))
    }

    /// Where one can step from `pos` now.
    #[inline]
    pub(crate) fn steps(&self, pos: Pos, travel: Travel) -> impl Iterator<Item = Pos> {
        self.exits(pos, travel).filter(|&to| self.is(to, Tile::is_vacant))
    }

    /// Makes a piece one that [`near`](Self::near) finds.
    pub(crate) fn list(&mut self, seat: Seat, id: Id, area: Rect) {
        self.cells_of(area).for_each(|cell| self.cells[seat][cell].push(id));
    }

    pub(crate) fn unlist(&mut self, seat: Seat, id: Id, area: Rect) {
        self.cells_of(area).for_each(|cell| self.cells[seat][cell].retain(|&it| it != id));
    }

    /// The pieces of `seat` within `radius` of `area`, and some more. A building may come twice.
    pub(crate) fn near(&self, seat: Seat, area: Rect, radius: u32) -> impl Iterator<Item = Id> {
        self.cells_of(area.padded(radius)).flat_map(move |cell| &self.cells[seat][cell]).copied()
    }

    fn cells_of(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let span = |start: i32, length: u32, side: u32| {
            let cell = |at: i32| at.clamp(0, side as i32 - 1) as u32 / CELL;
            cell(start)..cell(start + length as i32 - 1) + 1
        };
        let columns = span(area.origin.x, area.width, self.grid.width());
        let (rows, pitch) = (
            span(area.origin.y, area.height, self.grid.height()),
            self.grid.width().div_ceil(CELL),
        );
        rows.flat_map(move |y| columns.clone().map(move |x| (y * pitch + x) as usize))
    }

    /// The steps between the nearest tiles of two areas.
    #[inline]
    pub(crate) fn gap(&self, one: Rect, other: Rect) -> u32 {
        let there = nearest(other, one.origin);
        self.grid.distance(nearest(one, there), there)
    }
}

/// The tile of `area` that is nearest to `pos`, on squares and on hexes in rows.
#[inline]
pub(crate) fn nearest(area: Rect, pos: Pos) -> Pos {
    let last = area.origin.offset(area.width as i32 - 1, area.height as i32 - 1);
    Pos::new(pos.x.min(last.x).max(area.origin.x), pos.y.min(last.y).max(area.origin.y))
}
