//! Fields of view beside three crates, and a team's fog beside computing it afresh.

use std::hint::black_box;

use anyhow::{Result, ensure};
use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use sight::{Eye, Fog, Grid, Layer, Pos, Sight, TileSet, View};

use crate::maps::{Dice, Map};
use crate::report::Row;
use crate::timing::race;

const RADII: [u32; 2] = [8, 30];
/// So many that no branch predictor learns their views by heart.
const UNITS: usize = 500;
/// In so many updates every unit takes a step, and in as many more it takes that back.
const SHIFTS: usize = 10;

/// The map as the peers read it, and where they mark what they see.
struct Board {
    opaque: Layer<bool>,
    seen: Vec<bool>,
}

/// A peer's field of view.
type Look = fn(&mut Board, Pos, u32);

const PEERS: [(&str, Look); 4] = [
    ("adam_fov_rs", Board::adam),
    ("symmetric-shadowcasting", Board::symmetric),
    ("bracket", |board, at, radius| {
        board.bracket(FieldOfViewAlg::RecursiveShadowcasting, at, radius);
    }),
    ("bracket-symmetric", |board, at, radius| {
        board.bracket(FieldOfViewAlg::SymmetricShadowcasting, at, radius);
    }),
];

impl Board {
    fn new(map: &Map) -> Self {
        let opaque = Layer::from_fn(map.grid(), |pos| map.obstacles.contains(pos));
        Self { opaque, seen: vec![false; map.grid().area()] }
    }

    fn adam(&mut self, at: Pos, radius: u32) {
        let (grid, opaque) = (self.opaque.grid(), self.opaque.as_slice());
        let index = |tile: adam_fov_rs::IVec2| flat_index(grid, tile.x as isize, tile.y as isize);
        let hides = |tile| index(tile).is_none_or(|tile| opaque[tile]);
        let mark = |tile| _ = index(tile).map(|tile| self.seen[tile] = true);
        let size = [grid.width(), grid.height()];
        adam_fov_rs::compute_fov([at.x, at.y], radius as usize, size, hides, mark);
    }

    /// It has no radius, so all beyond that is made opaque.
    fn symmetric(&mut self, at: Pos, radius: u32) {
        let (grid, opaque) = (self.opaque.grid(), self.opaque.as_slice());
        let (origin, most) = ((at.x as isize, at.y as isize), radius.pow(2) as isize);
        let index = |(x, y): (isize, isize)| {
            flat_index(grid, x, y).filter(|_| (x - origin.0).pow(2) + (y - origin.1).pow(2) <= most)
        };
        let hides = &mut |tile| index(tile).is_none_or(|tile| opaque[tile]);
        let mark = &mut |tile| _ = index(tile).map(|tile| self.seen[tile] = true);
        symmetric_shadowcasting::compute_fov(origin, hides, mark);
    }

    fn bracket(&mut self, algorithm: FieldOfViewAlg, at: Pos, radius: u32) {
        for tile in algorithm.field_of_view_set(Point::new(at.x, at.y), radius as i32, self) {
            let index = flat_index(self.opaque.grid(), tile.x as isize, tile.y as isize);
            index.inspect(|&tile| self.seen[tile] = true);
        }
    }

    /// The open tiles that `look` sees from `eyes`.
    fn floor(&mut self, look: Look, eyes: &[Pos], radius: u32) -> TileSet {
        self.seen.fill(false);
        for &at in eyes {
            look(self, at, radius);
        }
        let tiles = self.opaque.grid().tiles().zip(self.seen.iter().zip(self.opaque.as_slice()));
        let floor = tiles.filter(|&(_, (&seen, &opaque))| seen && !opaque);
        TileSet::from_tiles(self.opaque.grid(), floor.map(|(pos, _)| pos))
    }
}

impl BaseMap for Board {
    fn is_opaque(&self, index: usize) -> bool {
        self.opaque.as_slice().get(index).is_none_or(|&opaque| opaque)
    }
}

impl Algorithm2D for Board {
    fn dimensions(&self) -> Point {
        Point::new(self.opaque.grid().width(), self.opaque.grid().height())
    }
}

#[inline]
fn flat_index(grid: Grid, x: isize, y: isize) -> Option<usize> {
    let (x, y, width) = (x as usize, y as usize, grid.width() as usize);
    (x < width && y < grid.height() as usize).then(|| y * width + x)
}

fn cases(maps: &[Map]) -> impl Iterator<Item = (&Map, u32, String)> {
    let with = |radius| {
        maps.iter().map(move |map| (map, radius, format!("{}, radius {radius}", map.name)))
    };
    RADII.into_iter().flat_map(with)
}

/// We read a `TileSet`.
pub(super) fn views(maps: &[Map]) -> Result<Vec<Row>> {
    let row = |(map, radius, case): (&Map, _, String)| {
        race_views(("sight", &case), map, Sight::new().opaque(&map.obstacles), radius)
    };
    cases(maps).map(row).collect()
}

/// We read the same slice as the peers.
pub(super) fn views_of_slices(maps: &[Map]) -> Result<Vec<Row>> {
    let row = |(map, radius, case): (&Map, _, String)| {
        race_views(
            ("sight-slice", &case),
            map,
            Sight::new().opaque(&Board::new(map).opaque),
            radius,
        )
    };
    cases(maps).map(row).collect()
}

fn race_views((group, case): (&str, &str), map: &Map, sight: Sight, radius: u32) -> Result<Row> {
    let (eyes, mut view) = (map.sources(UNITS), View::empty(map.grid()));
    let mut floor = TileSet::new(map.grid());
    afresh(&mut floor, &mut view, sight, &eyes, radius)?;
    floor.difference_with(&map.obstacles);
    let beside = eyes.iter().flat_map(|&at| map.grid().neighbours(at).take(4));
    let beside: Vec<_> = beside.filter(|&pos| !map.obstacles.contains(pos)).collect();
    for (name, look) in PEERS {
        // One has our rule for open tiles. The others have rules of their own, which agree only nearby.
        let theirs = Board::new(map).floor(look, &eyes, radius);
        let agrees = name != "symmetric-shadowcasting" || theirs == floor;
        ensure!(agrees && beside.iter().all(|&pos| theirs.contains(pos)), "{case}: {name} differs");
    }
    let mut peers = PEERS.map(|(name, look)| {
        let (mut board, eyes) = (Board::new(map), &eyes);
        (name, move || eyes.iter().for_each(|&at| look(black_box(&mut board), at, radius)))
    });
    let ours = &mut || {
        for &at in &eyes {
            _ = black_box(&mut view).update(sight, Eye::new(at, radius));
        }
    };
    let mut peers = peers.each_mut().map(|(name, work)| (*name, work as _));
    Ok(race(group, case, ours, &mut peers).per(UNITS))
}

/// Makes `seen` all that `eyes` see.
fn afresh(
    seen: &mut TileSet,
    view: &mut View,
    sight: Sight,
    eyes: &[Pos],
    radius: u32,
) -> Result<()> {
    seen.clear();
    for &at in eyes {
        view.update(sight, Eye::new(at, radius))?;
        view.tiles().for_each(|tile| _ = seen.insert(tile));
    }
    Ok(())
}

/// A tenth of the units take a step in each update.
pub(super) fn fog(maps: &[Map]) -> Result<Vec<Row>> {
    let row = |(map, radius, case): (&Map, _, String)| {
        let (grid, sight) = (map.grid(), Sight::new().opaque(&map.obstacles));
        let homes = map.sources(UNITS);
        let places = [steps_from(map, &homes), homes];
        let (mut fog, mut seen, mut view) = (Fog::new(grid), TileSet::new(grid), View::empty(grid));
        let shift = |fog: &mut Fog, update: usize| {
            let mut movers = (update % SHIFTS..UNITS).step_by(SHIFTS);
            let eye = |unit: usize| Eye::new(places[update / SHIFTS][unit], radius);
            movers.try_for_each(|unit| fog.watch(unit as u64, eye(unit), sight))
        };
        for (half, eyes) in places.iter().enumerate() {
            (half * SHIFTS..(half + 1) * SHIFTS).try_for_each(|update| shift(&mut fog, update))?;
            afresh(&mut seen, &mut view, sight, eyes, radius)?;
            ensure!(fog.visible() == &seen, "{case}: the fog differs from its views");
        }
        let mut board = Board::new(map);
        let ours = &mut || _ = black_box((0..2 * SHIFTS).try_for_each(|at| shift(&mut fog, at)));
        let own = &mut || _ = black_box(afresh(&mut seen, &mut view, sight, &places[0], radius));
        let adam = &mut || {
            board.seen.fill(false);
            places[0].iter().for_each(|&at| black_box(&mut board).adam(at, radius));
        };
        let mut row = race("fog", &case, ours, &mut [("afresh", own), ("adam_fov_rs", adam)]);
        row.ours_us /= (2 * SHIFTS) as f64;
        Ok(row)
    };
    cases(maps).map(row).collect()
}

/// An open neighbour of each of `homes`.
fn steps_from(map: &Map, homes: &[Pos]) -> Vec<Pos> {
    let mut dice = Dice::new(5);
    let step = |&home: &Pos| {
        let open = map.grid().neighbours(home).filter(|&pos| !map.obstacles.contains(pos));
        let open: Vec<_> = open.collect();
        if open.is_empty() { home } else { open[dice.below(open.len())] }
    };
    homes.iter().map(step).collect()
}
