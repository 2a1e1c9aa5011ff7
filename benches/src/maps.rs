//! The maps to measure on, and seeded inputs for them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use gradients::{Grid, Layer, Pos, Rect, TileSet, Topology, Wrap};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Enough for a map of 4096 tiles squared; the peers need gigabytes beyond that.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A named set of obstacles.
#[derive(Clone, Debug)]
pub struct Map {
    /// The file's name without its extensions.
    pub name: String,
    /// The tiles that cannot be entered.
    pub obstacles: TileSet,
}

impl Map {
    /// Reads a Moving AI map, which may be compressed.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let unpacked = io::Read::take(niffler::from_path(path)?.0, MAX_FILE_BYTES);
            let text = io::read_to_string(unpacked)?;
            ensure!((text.len() as u64) < MAX_FILE_BYTES, "it unpacks to 32 MiB or more");
            let obstacles = TileSet::from_moving_ai(&text)?;
            ensure!(obstacles.len() < obstacles.grid().area(), "it has no open tile");
            Ok(obstacles)
        };
        let obstacles = read().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Self { name: path.file_prefix().unwrap_or_default().display().to_string(), obstacles })
    }

    /// The shape of the map.
    pub const fn grid(&self) -> Grid {
        self.obstacles.grid()
    }

    /// The same obstacles on a flat map of another topology.
    pub fn recast(&self, topology: Topology) -> Result<Self> {
        let grid = Grid::new(self.grid().width(), self.grid().height(), topology, Wrap::None)?;
        let obstacles = TileSet::from_tiles(grid, self.obstacles.iter());
        Ok(Self { name: format!("{} {topology:?}", self.name), obstacles })
    }

    /// `count` open tiles, drawn from the largest region so that none is shut in a pocket.
    pub fn sources(&self, count: usize) -> Vec<Pos> {
        let (mut seen, mut largest) = (self.obstacles.clone(), Vec::new());
        for start in self.grid().tiles() {
            let (mut region, mut next) = (Vec::from_iter(seen.insert(start).then_some(start)), 0);
            while let Some(&pos) = region.get(next) {
                let beside = self.grid().neighbours(pos).take(4);
                region.extend(beside.filter(|&to| seen.insert(to)));
                next += 1;
            }
            largest = std::cmp::max_by_key(largest, region, Vec::len);
        }
        let mut dice = Dice::new(count as u64);
        (0..count).map(|_| largest[dice.below(largest.len())]).collect()
    }

    /// Terrain costs from 1 to 4, in patches of 4 to 16 tiles a side.
    pub fn terrain(&self) -> Layer<u8> {
        let (grid, mut dice) = (self.grid(), Dice::new(7));
        let mut costs = Layer::filled(grid, 1);
        for _ in 0..grid.area() / 100 {
            let (patch, cost) = (dice.rect(grid, 4, 16), 1 + dice.below(4) as u8);
            patch.spans(grid).for_each(|span| costs.as_mut_slice()[span].fill(cost));
        }
        costs
    }
}

/// The maps at `paths`; without any, those in `$MARGRAVE_DATA/movingai`, or else generated ones.
pub fn load(paths: &[PathBuf]) -> Result<Vec<Map>> {
    if !paths.is_empty() {
        return paths.iter().map(|path| Map::read(path)).collect();
    }
    let Some(data) = std::env::var_os("MARGRAVE_DATA") else {
        eprintln!("No map is given and MARGRAVE_DATA is not set, so the maps are generated.");
        return Ok(vec![
            blobs(512, Wrap::None, 40)?,
            scatter(512, 20)?,
            maze(512, 4)?,
            maze(512, 1)?,
        ]);
    };
    let folder = Path::new(&data).join("movingai");
    let entries =
        fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let is_map = |path: &Path| path.extension().is_some_and(|extension| extension == "map");
    paths.retain(|path| {
        is_map(path)
            || path.extension().is_some_and(|e| e != "scen") && is_map(&path.with_extension(""))
    });
    paths.sort();
    ensure!(!paths.is_empty(), "{} holds no .map file", folder.display());
    load(&paths)
}

/// A square map of 8 neighbours without obstacles.
pub fn open(side: u32, wrap: Wrap) -> Result<Map> {
    let obstacles = TileSet::new(Grid::new(side, side, Topology::Square8, wrap)?);
    Ok(Map { name: format!("{side}x{side}{}", if wrap.x() { " torus" } else { "" }), obstacles })
}

/// Lakes and woods: random rectangles that together have `percent` percent of the map's area.
pub fn blobs(side: u32, wrap: Wrap, percent: usize) -> Result<Map> {
    let (mut obstacles, mut dice) = (open(side, wrap)?.obstacles, Dice::new(1));
    let grid = obstacles.grid();
    (0..grid.area() * percent / 100 / 81)
        .for_each(|_| obstacles.insert_rect(dice.rect(grid, 2, 16)));
    Ok(Map { name: format!("blobs{side}-{percent}"), obstacles })
}

/// Single obstacles on `percent` percent of the tiles.
pub fn scatter(side: u32, percent: usize) -> Result<Map> {
    let (grid, mut dice) = (open(side, Wrap::None)?.grid(), Dice::new(2));
    let obstacles = TileSet::from_tiles(grid, grid.tiles().filter(|_| dice.below(100) < percent));
    Ok(Map { name: format!("scatter{side}-{percent}"), obstacles })
}

/// A maze without loops, dug depth first, with thin walls and corridors `width` tiles wide.
pub fn maze(side: u32, width: u32) -> Result<Map> {
    let (mut obstacles, mut dice) = (open(side, Wrap::None)?.obstacles, Dice::new(3));
    obstacles.invert();
    let pitch = width + 1;
    let rooms = Grid::new((side - 1) / pitch, (side - 1) / pitch, Topology::Square4, Wrap::None)?;
    let mut trail = vec![Pos::default()];
    let mut dug = TileSet::from_tiles(rooms, [Pos::default()]);
    while let Some(&room) = trail.last() {
        let choices: Vec<_> = rooms.neighbours(room).filter(|&next| !dug.contains(next)).collect();
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let next = choices[dice.below(choices.len())];
        let first = room.min(next);
        let origin = Pos::new(1 + first.x * pitch as i32, 1 + first.y * pitch as i32);
        let length = |a: i32, b: i32| width + a.abs_diff(b) * pitch;
        obstacles.remove_rect(Rect::new(origin, length(room.x, next.x), length(room.y, next.y)));
        dug.insert(next);
        trail.push(next);
    }
    Ok(Map { name: format!("dug-maze{side}-{width}"), obstacles })
}

/// Seeded random choices.
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 up to `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn rect(&mut self, grid: Grid, shortest: usize, longest: usize) -> Rect {
        let [width, height] =
            [(); 2].map(|()| (shortest + self.below(longest - shortest + 1)) as u32);
        Rect::new(grid.pos(self.below(grid.area())), width, height)
    }
}
