//! Where units can walk, kept in step with the game's map.

use crowds::{Corners, Crowd, Following, Movement};
use gradients::{Field, Options};
use world::{Footing, Grid, Layer, Pos, Rect, TileSet, Travel, World};

use crate::{Error, Work};

/// With more than one tile in so many changed, the whole map is read again.
const UPHEAVAL: usize = 256;
/// The crowd's kind for units that fly.
pub(crate) const FLIERS: crowds::Kind = crowds::Kind::new(1);
/// Surveys take about one part in so many of the work on ways.
const SURVEY_SHARE: u32 = 4;
/// A walk of up to so many steps is short, and so many surveys of that reach take as long as a whole one.
pub(crate) const SHORT_WALK: u32 = 24;
const GLANCES: u32 = 8;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ground {
    pub(crate) terrain: Terrain,
    pub(crate) crowd: Crowd,
    /// Whether the crowd knows of [`FLIERS`].
    has_air: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terrain {
    /// Where no unit can go.
    pub(crate) walls: TileSet,
    /// Those that are deposits.
    pub(crate) deposits: TileSet,
    /// How often the walls have changed.
    pub(crate) edition: u32,
    /// The game's costs, and the tiles that they bar.
    costs: Option<(Layer<u16>, TileSet)>,
}

impl Ground {
    /// Reads the whole map.
    pub(crate) fn new(
        world: &World,
        costs: Option<&Layer<u16>>,
        limit: Work,
    ) -> Result<Self, Error> {
        let costs = costs.map(|costs| (costs.clone(), costs.select(|&cost| cost == 0)));
        let (walls, deposits) = (TileSet::new(world.grid()), TileSet::new(world.grid()));
        let mut terrain = Terrain { walls, deposits, edition: 0, costs };
        terrain.check(world)?;
        terrain.read(world);
        // A game may refuse any command, and fights overrule steps.
        let crowd =
            Crowd::new(world.grid(), terrain.movement())?.with_following(Following::Forbidden);
        Ok(Self { terrain, crowd: crowd.with_work(limit.tiles()), has_air: false })
    }

    /// What `ground` has of the map of `world`, which is read if that is nothing.
    pub(crate) fn of<'a>(
        ground: &'a mut Option<Self>,
        world: &World,
        limit: Work,
    ) -> Result<&'a mut Self, Error> {
        ground.take_if(|it| [it.crowd.grid(), it.terrain.walls.grid()] != [world.grid(); 2]);
        Ok(match ground {
            Some(ground) => ground,
            None => ground.insert(Self::new(world, None, limit)?),
        })
    }

    /// Takes in what has changed in `world`.
    pub(crate) fn follow(&mut self, world: &World) -> Result<(), Error> {
        for area in self.terrain.read(world) {
            let movements = [self.terrain.movement(), Movement::new()];
            self.crowd.update(area, &movements[..=usize::from(self.has_air)])?;
        }
        if !self.has_air && world.catalogue.units.iter().any(|kind| kind.travel == Travel::Flies) {
            self.has_air = self.crowd.add_kind(Movement::new())? == FLIERS;
        }
        Ok(())
    }
}

impl Terrain {
    pub(crate) fn check(&self, world: &World) -> Result<(), Error> {
        match &self.costs {
            Some((costs, _)) if costs.grid() != world.grid() => Err(Error::CostsOfAnotherMap),
            _ => Ok(()),
        }
    }

    pub(crate) const fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    pub(crate) fn movement(&self) -> Movement<'_> {
        let movement = Movement::new().obstacles(&self.walls).corners(Corners::BothOpen);
        self.costs.as_ref().map_or(movement, |(costs, _)| movement.tile_costs(costs))
    }

    /// Takes the walls from `world`, and says where they have changed.
    fn read(&mut self, world: &World) -> Vec<Rect> {
        let (grid, map) = (world.grid(), &world.map);
        self.deposits = world.deposit_tiles();
        let mut walls = world.building_tiles();
        let wild = [
            &self.deposits,
            map.terrain(Footing::Impassable),
            map.terrain(Footing::Water),
            map.any_resource(),
        ];
        let barred = self.costs.iter().map(|(_, barred)| barred);
        wild.into_iter().chain(barred).for_each(|tiles| walls.union_with(tiles));
        if walls == self.walls {
            return Vec::new();
        }
        self.edition = self.edition.wrapping_add(1);
        let (mut risen, mut fallen) = (walls.clone(), std::mem::replace(&mut self.walls, walls));
        risen.difference_with(&fallen);
        fallen.difference_with(&self.walls);
        if (risen.len() + fallen.len()) * UPHEAVAL > grid.area() {
            return vec![Rect::new(Pos::new(0, 0), grid.width(), grid.height())];
        }
        risen.iter().chain(fallen.iter()).map(|pos| Rect::square(pos, 1)).collect()
    }
}

/// Measures walks for the squads' own choices, as far as the work of a tick allows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surveyor {
    field: Option<Field>,
    /// How many more glances this tick has room for.
    left: u32,
}

impl Surveyor {
    pub(crate) fn begin_tick(&mut self, grid: Grid, limit: Work) {
        self.field.take_if(|field| field.grid() != grid);
        self.left = (limit.tiles() / SURVEY_SHARE / grid.area() as u32).max(1) * GLANCES;
    }

    /// Whether there is room for one more survey in this tick, which then counts as made.
    pub(crate) fn book(&mut self) -> bool {
        self.spend(GLANCES)
    }

    /// The same for a survey that goes no further than a short walk.
    pub(crate) fn book_glance(&mut self) -> bool {
        self.spend(1)
    }

    fn spend(&mut self, glances: u32) -> bool {
        let left = self.left.saturating_sub(glances);
        std::mem::replace(&mut self.left, left) > 0
    }

    /// What it costs to walk from `starts` to each tile, up to `limit`. `None` if that overflows.
    pub(crate) fn survey(
        &mut self,
        terrain: &Terrain,
        starts: &[Pos],
        limit: Option<u32>,
    ) -> Option<&Field> {
        let field = self.field.get_or_insert_with(|| Field::new(terrain.walls.grid()));
        let options = Options::away(terrain.movement());
        field.update(starts, limit.map_or(options, |limit| options.limit(limit))).ok()?;
        Some(field)
    }
}

/// The tile nearest to `target` that `field` reaches.
pub(crate) fn nearest_reached(field: &Field, target: Pos) -> Option<Pos> {
    let grid = field.grid();
    let within = |steps: u32| {
        let tiles = Rect::square(target, 1).padded_on(grid, steps).tiles(grid);
        let reached = tiles.filter(|&tile| field.get(tile).is_some());
        reached.map(|tile| (grid.distance(tile, target), tile)).min().filter(|it| it.0 <= steps)
    };
    let widest = (4 * (grid.width() + grid.height())).ilog2();
    (0..=widest).find_map(|power| within(1 << power)).map(|(_, tile)| tile)
}
