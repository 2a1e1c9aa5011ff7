//! Maps with a way to move on them, and edits to both.

use std::collections::BTreeMap;
use std::fmt;

use context::gradients::{Corners, Link, Movement};
use context::world::{Grid, Layer, Pos, Rect, TileSet};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRng;

use crate::shrinking::{Crop, Shrinking, crops, parts};

/// A map, and how a unit moves on it. It prints as a picture: `#` is a wall, and a digit a cost.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground {
    /// The obstacles.
    pub walls: TileSet,
    /// What it costs to enter each tile, if not 1; 0 bars it.
    pub costs: Option<Layer<u8>>,
    /// What crossing from one tile to the next costs besides; `None` closes that way.
    pub tolls: BTreeMap<(Pos, Pos), Option<u32>>,
    /// Stairs and portals.
    pub links: Vec<Link>,
    /// Of a straight step and a diagonal one.
    pub step_costs: (u16, u16),
    /// Which corners a diagonal step may cut.
    pub corners: Corners,
    /// The side of the unit, in tiles.
    pub unit_size: u32,
}

/// A change to a [`Ground`] of any size: its positions go through [`Ground::place`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Edit {
    /// Walls these tiles.
    Block(Rect),
    /// Takes the walls off these tiles.
    Open(Rect),
    /// Sets these tiles' cost, if the ground has costs.
    Cost(Rect, u8),
    /// Sets the toll of every way out of these tiles, if the ground has tolls.
    Toll(Rect, Option<u32>),
    /// Adds a link.
    AddLink(Link),
    /// Removes the newest link.
    DropLink,
    /// Sets the unit's size.
    Resize(u32),
}

impl Ground {
    /// Open ground on which every step costs 1.
    pub fn new(grid: Grid) -> Self {
        let (tolls, links, corners) = Default::default();
        let (walls, step_costs) = (TileSet::new(grid), (1, 1));
        Self { walls, costs: None, tolls, links, step_costs, corners, unit_size: 1 }
    }

    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.walls.grid()
    }

    /// Lends `work` the movement, which panics if it is asked about a tile off the map.
    pub fn with<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        let toll = |from: Pos, to: Pos| {
            let is_tile = |pos| self.grid().normalize(pos) == Some(pos);
            assert!(is_tile(from) && is_tile(to), "asked about the edge from {from} to {to}");
            self.tolls.get(&(from, to)).copied().unwrap_or(Some(0))
        };
        let plain = Movement::new().obstacles(&self.walls).links(&self.links);
        let plain = plain.step_costs(self.step_costs.0, self.step_costs.1);
        let plain = plain.corners(self.corners).unit_size(self.unit_size);
        let costed = self.costs.as_ref().map_or(plain, |costs| plain.tile_costs(costs));
        work(if self.tolls.is_empty() { costed } else { costed.edges(&toll) })
    }

    /// Some tile of the map for any position at all, such as one of [`places`].
    pub fn place(&self, Pos { x, y }: Pos) -> Pos {
        let grid = self.grid();
        Pos::new(x.rem_euclid(grid.width() as i32), y.rem_euclid(grid.height() as i32))
    }

    /// Makes `edit`, and returns the area that has changed: for a new size, the whole map.
    pub fn apply(&mut self, edit: Edit) -> Rect {
        let area = match edit {
            Edit::Block(area) | Edit::Open(area) | Edit::Cost(area, _) | Edit::Toll(area, _) => {
                area
            }
            Edit::Resize(_) => Rect::new(Pos::default(), self.grid().width(), self.grid().height()),
            _ => Rect::square(Pos::default(), 0),
        };
        let (grid, area) = (self.grid(), Rect { origin: self.place(area.origin), ..area });
        match edit {
            Edit::Block(_) => self.walls.insert_rect(area),
            Edit::Open(_) => self.walls.remove_rect(area),
            Edit::Cost(_, cost) => {
                if let Some(costs) = &mut self.costs {
                    area.spans(grid).for_each(|span| costs.as_mut_slice()[span].fill(cost));
                }
            }
            Edit::Toll(..) if self.tolls.is_empty() => {}
            Edit::Toll(_, toll) => self.tolls.extend(ways_out(grid, area).map(|way| (way, toll))),
            Edit::AddLink(mut link) => {
                (link.from, link.to) = (self.place(link.from), self.place(link.to));
                self.links.push(link);
            }
            Edit::DropLink => _ = self.links.pop(),
            Edit::Resize(size) => self.unit_size = size,
        }
        area
    }

    fn draw(grid: Grid, dice: &mut TestRng) -> Self {
        fn pick<T: Copy>(dice: &mut TestRng, choices: &[T]) -> T {
            choices[dice.random_range(0..choices.len())]
        }
        let mut ground = Self::new(grid);
        ground.step_costs = pick(dice, &[(1, 1), (10, 14), (2, 3), (1, 2), (2, 5), (3, 2)]);
        ground.corners = pick(dice, &[Corners::Cut, Corners::OneOpen, Corners::BothOpen]);
        ground.unit_size = pick(dice, &[1, 1, 1, 1, 2, 3]);
        let walls = pick(dice, &[0.0, 0.03, 0.1, 0.25, 0.4]) / f64::from(ground.unit_size);
        ground.walls.extend(grid.tiles().filter(|_| dice.random_bool(walls)));
        if dice.random_bool(0.4) {
            let cost = |_| if dice.random_bool(0.03) { 0 } else { pick(dice, &[2, 2, 3, 9]) };
            ground.costs = Some(Layer::from_fn(grid, cost));
        }
        let tolled = pick(dice, &[0.0, 0.0, 0.0, 0.05, 0.3]);
        for (from, to) in ways_out(grid, Rect::new(Pos::default(), grid.width(), grid.height())) {
            if tolled > 0.0 && dice.random_bool(tolled) {
                let toll = pick(dice, &[None, None, Some(7)]);
                let ways = [(from, to), (to, from)].into_iter().take(pick(dice, &[1, 2]));
                ground.tolls.extend(ways.map(|way| (way, toll)));
            }
        }
        for _ in 0..pick(dice, &[0, 0, 0, 0, 1, 4, 15]) {
            let [from, to] = [(); 2].map(|()| grid.pos(dice.random_range(0..grid.area())));
            let link = pick(dice, &[Link::one_way, Link::both_ways]);
            ground.links.push(link(from, to, pick(dice, &[0, 1, 30])));
        }
        ground
    }

    fn cropped(&self, crop: Crop) -> Self {
        let (grid, old, new) = (crop.grid, |pos| crop.before(pos), |pos| crop.after(pos));
        let toll = |(&(from, to), &toll)| Some(((new(from)?, new(to)?), toll));
        let link = |&(mut link): &Link| {
            (link.from, link.to) = (new(link.from)?, new(link.to)?);
            Some(link)
        };
        let costs =
            |costs: &Layer<u8>| Layer::from_fn(grid, |pos| *costs.get(old(pos)).unwrap_or(&1));
        Self {
            walls: TileSet::from_tiles(grid, self.walls.iter().filter_map(new)),
            costs: self.costs.as_ref().map(costs),
            tolls: self.tolls.iter().filter_map(toll).collect(),
            links: self.links.iter().filter_map(link).collect(),
            ..*self
        }
    }

    fn simpler(&self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut with = |change: &dyn Fn(&mut Self)| change(all.push_mut(self.clone()));
        with(&|it| it.costs = None);
        with(&|it| it.unit_size = 1);
        with(&|it| it.step_costs = (1, 1));
        with(&|it| it.corners = Corners::Cut);
        for crop in crops(self.grid()) {
            with(&|it| *it = self.cropped(crop));
        }
        for links in parts(&self.links) {
            with(&|it| it.links.retain(|link| !links.contains(link)));
        }
        for ways in parts(&self.tolls.keys().collect::<Vec<_>>()) {
            with(&|it| it.tolls.retain(|way, _| !ways.contains(&way)));
        }
        for walls in parts(&self.walls.iter().collect::<Vec<_>>()) {
            with(&|it| walls.iter().for_each(|&wall| it.walls.remove(wall)));
        }
        let dear = self.costs.as_ref().map(|costs| costs.select(|&cost| cost != 1));
        for tiles in parts(&dear.iter().flat_map(TileSet::iter).collect::<Vec<_>>()) {
            with(&|it| {
                for &pos in tiles {
                    it.apply(Edit::Cost(Rect::square(pos, 1), 1));
                }
            });
        }
        all.retain(|other| other != self);
        all
    }
}

fn ways_out(grid: Grid, area: Rect) -> impl Iterator<Item = (Pos, Pos)> {
    area.tiles(grid).flat_map(move |from| grid.neighbours(from).map(move |to| (from, to)))
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, Self { tolls, links, step_costs, corners, unit_size, .. }) = (self.grid(), self);
        write!(f, "{:?}, wrap {:?}, steps {step_costs:?}", grid.topology(), grid.wrap())?;
        writeln!(f, ", corners {corners:?}, unit size {unit_size}")?;
        let symbol = |pos| match self.costs.as_ref().and_then(|costs| costs.get(pos)) {
            _ if self.walls.contains(pos) => '#',
            None | Some(1) => '.',
            Some(&cost) => char::from_digit(cost.into(), 10).unwrap_or('+'),
        };
        write!(f, "{}", Layer::from_fn(grid, symbol))?;
        tolls
            .iter()
            .try_for_each(|((from, to), toll)| writeln!(f, "{from} to {to}: toll {toll:?}"))?;
        links.iter().try_for_each(|link| writeln!(f, "{link:?}"))
    }
}

/// Grounds on `grids`, with every kind of cost. A failing one shrinks to a part of the map that
/// has no wall, cost or rule which the failure does not need; it keeps its topology and wrap.
pub fn grounds(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Ground> {
    Shrinking(grids.prop_perturb(|grid, mut dice| Ground::draw(grid, &mut dice)), Ground::simpler)
}

/// Positions for [`Ground::place`], which stay good while the map shrinks.
pub fn places() -> impl Strategy<Value = Pos> {
    (0..1000, 0..1000).prop_map(Pos::from)
}

/// Edits of a few tiles, or of a whole row or column.
pub fn edits() -> impl Strategy<Value = Edit> {
    let area = || {
        let sides = prop_oneof![(1..4_u32, 1..4_u32), Just((1, 50)), Just((50, 1))];
        (places(), sides).prop_map(|(origin, (width, height))| Rect::new(origin, width, height))
    };
    let link =
        (places(), places(), select(&[0, 1, 30]), select(&[Link::one_way, Link::both_ways][..]));
    prop_oneof![
        6 => area().prop_map(Edit::Block),
        6 => area().prop_map(Edit::Open),
        2 => (area(), 0..5_u8).prop_map(|(area, cost)| Edit::Cost(area, cost)),
        2 => (area(), select(&[Some(0), Some(7), None])).prop_map(|(area, toll)| Edit::Toll(area, toll)),
        2 => link.prop_map(|(from, to, cost, link)| Edit::AddLink(link(from, to, cost))),
        2 => Just(Edit::DropLink),
        1 => (1..3_u32).prop_map(Edit::Resize),
    ]
}
