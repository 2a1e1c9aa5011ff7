//! Worlds that a fair game could show.

use std::fmt;

use context::world::{
    Building, BuildingId, ForeignBuilding, ForeignUnit, Grid, Layer, Pos, Rect, Unit, World,
};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::shrinking::{Shrinking, crops, parts};
use crate::stage::{ENEMY, EXPLORER, WARRIOR, WORKER, catalogue, world_on};

const BUILDINGS: [(char, &str); 5] =
    [('S', "swarm"), ('I', "inn"), ('B', "barracks"), ('H', "hospital"), ('E', "inn")];
/// What is strewn over open land; the more often, the more of it.
const SYMBOLS: &str = "~~~TTww??pppppxffeeSIIIBHEE";

/// A world as a picture. Besides the ground of [`world`](crate::world), it has the team's workers
/// `p`, explorers `x` and warriors `f`; the top left tiles of its swarms `S`, inns `I`, barracks `B`
/// and hospitals `H`; and the enemy's warriors `e` and inns `E`.
#[derive(Clone, PartialEq, Eq)]
pub struct Town(Layer<char>);

impl Town {
    /// The world, with the kinds of [`catalogue`].
    pub fn world(&self) -> World {
        let grid = self.0.grid();
        let mut world = world_on(&self.0.to_string(), grid.topology(), grid.wrap());
        for (number, pos) in (0..).zip(grid.tiles()) {
            let (symbol, id) = (self.0.as_slice()[number as usize], BuildingId(number));
            let name = BUILDINGS.iter().find(|building| building.0 == symbol);
            match (symbol, name.and_then(|(_, name)| world.catalogue.building_named(name))) {
                ('E', Some(kind)) => {
                    world.foreign_buildings.push(ForeignBuilding::new(ENEMY, id, kind, pos));
                }
                (_, Some(kind)) => world.buildings.push(Building::new(id, kind, pos, 1000)),
                ('p', _) => world.units.push(Unit::new(WORKER, pos, 100)),
                ('x', _) => world.units.push(Unit::new(EXPLORER, pos, 100)),
                ('f', _) => world.units.push(Unit::new(WARRIOR, pos, 100)),
                ('e', _) => world.foreign_units.push(ForeignUnit::new(ENEMY, WARRIOR, pos)),
                _ => {}
            }
        }
        world
    }

    fn draw(grid: Grid, dice: &mut TestRng) -> Self {
        let crowding = dice.random_range(0.02..0.4);
        let symbol = |_| {
            let strewn = SYMBOLS.as_bytes()[dice.random_range(0..SYMBOLS.len())];
            if dice.random_bool(crowding) { strewn.into() } else { '.' }
        };
        Self::settled(Layer::from_fn(grid, symbol))
    }

    /// Clears the ground under each building, and drops those that overlap one or leave the map.
    fn settled(mut picture: Layer<char>) -> Self {
        let (grid, catalogue) = (picture.grid(), catalogue());
        let mut sites: Vec<Rect> = Vec::new();
        for (index, pos) in grid.tiles().enumerate() {
            let symbol = picture.as_slice()[index];
            let name = BUILDINGS.iter().find(|building| building.0 == symbol);
            let Some(kind) = name.and_then(|(_, name)| catalogue.building_named(name)) else {
                continue;
            };
            let site = catalogue.footprint(kind, 0, pos);
            let free =
                site.tiles(grid).filter(|&pos| sites.iter().all(|it| !it.contains(grid, pos)));
            let fits = free.count() as u32 == site.width * site.height;
            if fits {
                site.spans(grid).for_each(|span| picture.as_mut_slice()[span].fill('.'));
                sites.push(site);
            }
            picture.as_mut_slice()[index] = if fits { symbol } else { '.' };
        }
        Self(picture)
    }

    fn simpler(&self) -> Vec<Self> {
        let symbol = |pos| self.0.get(pos).copied().unwrap_or('.');
        let cropped = crops(self.0.grid())
            .map(|crop| Layer::from_fn(crop.grid, |pos| symbol(crop.before(pos))));
        let things: Vec<Pos> = self.0.select(|&symbol| symbol != '.').iter().collect();
        let cleared = parts(&things).map(|gone| {
            Layer::from_fn(self.0.grid(), |pos| if gone.contains(&pos) { '.' } else { symbol(pos) })
        });
        cropped.chain(cleared).map(Self::settled).collect()
    }
}

impl fmt::Debug for Town {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.0.grid();
        write!(f, "{:?}, wrap {:?}\n{}", grid.topology(), grid.wrap(), self.0)
    }
}

/// Towns on `grids`. A failing one shrinks to a part of the map that has nothing on it which the
/// failure does not need; it keeps its topology and wrap.
pub fn towns(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Town> {
    Shrinking(grids.prop_perturb(|grid, mut dice| Town::draw(grid, &mut dice)), Town::simpler)
}
