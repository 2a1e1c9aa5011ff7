//! The maps that `field`, `route`, `regions` and `sight` read, and positions on them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glob2::{Game, Ground, ReadError};
use routes::{Corners, Grid, Pos, Rect, TileSet};

use crate::input::{self, InFile};

/// The longest side of a map that is printed for a person.
const PRINTED_SIDE: u32 = 32;

#[derive(Debug, clap::Args)]
pub(crate) struct MapFile {
    /// A Moving AI map, or a Globulation 2 map or saved game
    #[arg(value_name = "MAP")]
    pub(crate) path: PathBuf,
    /// On a Globulation 2 map, cross water too
    #[arg(long, display_order = 50)]
    swim: bool,
}

pub(crate) struct Map {
    pub(crate) obstacles: TileSet,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    MovingAi,
    Glob2,
}

impl MapFile {
    /// A map on which water is no obstacle, if it tells water from walls.
    pub(crate) fn load_for_sight(path: &Path) -> Result<Map> {
        Self::read(path, true)
    }

    pub(crate) fn load(&self) -> Result<Map> {
        let map = Self::read(&self.path, self.swim)?;
        if self.swim && map.kind == Kind::MovingAi {
            let cause = anyhow!("--swim is for Globulation 2 maps, and this is a Moving AI map");
            return Err(cause).in_file(&self.path);
        }
        Ok(map)
    }

    fn read(path: &Path, swims: bool) -> Result<Map> {
        input::load(path, |bytes| match Game::parse(bytes) {
            Ok(game) => Ok(Map { obstacles: Self::in_the_way(&game, swims), kind: Kind::Glob2 }),
            Err(ReadError::Foreign) => Self::moving_ai(&input::text(bytes)?),
            Err(damaged) => bail!(damaged),
        })
    }

    fn moving_ai(text: &str) -> Result<Map> {
        let obstacles = TileSet::from_moving_ai(text)
            .context("neither a Globulation 2 file nor a valid Moving AI map")?;
        Ok(Map { obstacles, kind: Kind::MovingAi })
    }

    /// What stops a ground unit, other units aside.
    fn in_the_way(game: &Game, swims: bool) -> TileSet {
        let too_deep = |ground| ground == Ground::Water && !swims;
        let mut obstacles =
            game.cells.select(|cell| cell.resource.is_some() || too_deep(cell.ground));
        let buildings = game.teams.iter().flat_map(|team| &team.buildings);
        for building in buildings.filter(|building| !building.model.kind().is_flag()) {
            obstacles.insert_rect(Rect::square(building.pos, building.model.rules().side.into()));
        }
        obstacles
    }
}

impl Map {
    pub(crate) const fn grid(&self) -> Grid {
        self.obstacles.grid()
    }

    /// The rule of the game or benchmark that the map comes from.
    pub(crate) const fn corners(&self) -> Corners {
        match self.kind {
            Kind::MovingAi => Corners::BothOpen,
            Kind::Glob2 => Corners::Cut,
        }
    }

    /// Refuses a position that is off the map, even where it would wrap onto it.
    pub(crate) fn check(&self, pos: Pos) -> Result<()> {
        let (width, height) = (self.grid().width(), self.grid().height());
        ensure!(self.grid().normalize(pos) == Some(pos), "{pos} is off this {width}x{height} map");
        Ok(())
    }
}

pub(crate) fn fits_a_terminal(grid: Grid) -> bool {
    grid.width().max(grid.height()) <= PRINTED_SIDE
}

pub(crate) fn position(text: &str) -> Result<Pos, &'static str> {
    let number = |part: &str| part.trim().parse().ok();
    let pos = text.split_once(',').and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)));
    pos.ok_or("a position is two whole numbers, such as 12,40")
}
