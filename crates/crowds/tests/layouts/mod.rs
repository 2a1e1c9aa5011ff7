//! Maps with narrow places, and trips on them that can all be made.

use crowds::{Corners, Grid, Pos, Rect, TileSet, Topology, Wrap};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use testkit::Ground;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) ground: Ground,
    /// Starts and goals.
    pub(crate) trips: Vec<(Pos, Pos)>,
    /// A tile of the first room, and the far end of the last passage.
    #[allow(dead_code, reason = "only some tests fetch loads")]
    pub(crate) ends: [Pos; 2],
}

/// A room with one to three passages a tile wide. Each leads to another room, or ends as a shaft.
/// The first room can hold all units with two tiles to spare, so they can get into any order.
pub(crate) fn layouts() -> impl Strategy<Value = Layout> {
    testkit::topologies()
        .prop_perturb(|topology, mut dice| Digger::new(topology, &mut dice).layout())
}

struct Digger<'a> {
    ground: Ground,
    dice: &'a mut TestRng,
}

impl<'a> Digger<'a> {
    fn new(topology: Topology, dice: &'a mut TestRng) -> Self {
        let wrap = if dice.random() { Wrap::Both } else { Wrap::None };
        let mut ground = Ground::new(Grid::new(28, 28, topology, wrap).unwrap());
        ground.walls.invert();
        ground.step_costs = if dice.random() { (1, 1) } else { (10, 14) };
        ground.corners = if dice.random() { Corners::Cut } else { Corners::BothOpen };
        Self { ground, dice }
    }

    fn layout(mut self) -> Layout {
        let heart = Pos::new(self.dice.random_range(4..20), self.dice.random_range(4..20));
        let room = self.room(heart);
        let mut end = heart;
        for _ in 0..self.dice.random_range(1..=3) {
            end = self.passage(heart);
            if self.dice.random_bool(0.4) {
                self.room(end);
            }
        }
        let units = self.dice.random_range(2..=(room / 2).min(12));
        let trips = self.some_tiles(units).into_iter().zip(self.some_tiles(units)).collect();
        Layout { ground: self.ground, trips, ends: [heart, end] }
    }

    /// Digs out all within two steps across edges, and returns how many tiles that is.
    fn room(&mut self, heart: Pos) -> usize {
        let mut room = TileSet::from_tiles(self.ground.grid(), [heart]);
        for _ in 0..self.dice.random_range(2..=3) {
            let rim: Vec<_> = room.iter().flat_map(|pos| self.sides(pos)).collect();
            room.extend(rim);
        }
        self.ground.walls.difference_with(&room);
        room.len()
    }

    /// Digs on from `pos` with a bend now and then, and returns where it stops.
    fn passage(&mut self, mut pos: Pos) -> Pos {
        let grid = self.ground.grid();
        let mut direction = self.dice.random_range(0..4);
        for _ in 0..self.dice.random_range(4..18) {
            let (dx, dy) = grid.topology().offsets(pos.y)[direction];
            pos = grid.normalize(pos.offset(dx, dy)).unwrap_or(pos);
            self.ground.walls.remove_rect(Rect::square(pos, 1));
            if self.dice.random_bool(0.12) {
                direction = (direction + if self.dice.random() { 1 } else { 3 }) % 4;
            }
        }
        pos
    }

    fn sides(&self, pos: Pos) -> Vec<Pos> {
        let grid = self.ground.grid();
        let offsets = grid.topology().offsets(pos.y);
        let sides = offsets.iter().take(if offsets.len() == 6 { 6 } else { 4 });
        sides.filter_map(|&(dx, dy)| grid.normalize(pos.offset(dx, dy))).collect()
    }

    fn some_tiles(&mut self, count: usize) -> Vec<Pos> {
        let walls = &self.ground.walls;
        let mut open: Vec<_> = walls.grid().tiles().filter(|&pos| !walls.contains(pos)).collect();
        (0..count).map(|_| open.swap_remove(self.dice.random_range(0..open.len()))).collect()
    }
}
