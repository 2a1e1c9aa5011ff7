//! Telling the kinds of map apart, and reading each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glob2::{Game, ReadError};
use grid::MovingAiMap;

use super::tiled::{self, Names};
use super::{Kind, Map};
use crate::input::{self, InFile};

#[derive(Debug, clap::Args)]
pub(crate) struct MapFile {
    /// A Tiled or Moving AI map, or a Globulation 2 map or saved game
    #[arg(value_name = "MAP")]
    pub(crate) path: PathBuf,
    /// On a Globulation 2 map, cross water too
    #[arg(long, display_order = 50)]
    swim: bool,
    #[command(flatten)]
    names: Names,
}

/// What a text is, by its beginning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextKind {
    MovingAi,
    Scenario,
    Tiled,
}

impl TextKind {
    pub(crate) fn of(text: &str) -> Option<Self> {
        match text.trim_start() {
            text if text.starts_with("type") => Some(Self::MovingAi),
            text if text.split_whitespace().next() == Some("version") => Some(Self::Scenario),
            text => tiled::recognises(text).then_some(Self::Tiled),
        }
    }
}

impl MapFile {
    pub(crate) fn load(&self) -> Result<Map> {
        let map = read(&self.path, self.swim, &self.names)?;
        let check = || {
            let name = if map.kind == Kind::Tiled { "Tiled" } else { "Moving AI" };
            ensure!(
                !self.swim || map.kind == Kind::Glob2,
                "--swim is for Globulation 2 maps, and this is a {name} map"
            );
            Ok(())
        };
        check().in_file(&self.path).map(|()| map)
    }
}

/// A map of which only what is opaque counts.
pub(crate) fn load_for_sight(path: &Path, names: &Names) -> Result<Map> {
    read(path, true, names)
}

fn read(path: &Path, swims: bool, names: &Names) -> Result<Map> {
    input::load(path, |bytes| {
        let map = match Game::parse(bytes) {
            Ok(game) => of_game(&game, swims),
            Err(ReadError::Foreign) => of_text(path, &input::text(bytes)?, names)?,
            Err(damaged) => bail!(damaged),
        };
        if map.kind != Kind::Tiled {
            names.refuse()?;
        }
        Ok(map)
    })
}

fn of_text(path: &Path, text: &str, names: &Names) -> Result<Map> {
    match TextKind::of(text) {
        Some(TextKind::Tiled) => names.apply(&tiled::parse(path, text)?),
        Some(TextKind::Scenario) => {
            bail!("this is a Moving AI scenario; give the map that it names")
        }
        Some(TextKind::MovingAi) => Ok(of_benchmark(MovingAiMap::parse(text)?)),
        None => MovingAiMap::parse(text)
            .map(of_benchmark)
            .context("not a file of Tiled or Globulation 2, nor a valid Moving AI map"),
    }
}

fn of_benchmark(read: MovingAiMap) -> Map {
    let frame = read.walls().grid().into();
    let mut map = Map::new(Kind::MovingAi, frame, read.obstacles(), read.walls().clone());
    map.shores = Some(read.water().clone()).filter(|water| !water.is_empty());
    map.shores.iter_mut().for_each(grid::TileSet::invert);
    if read.has_heights() {
        map.cliffs = Some(Box::new(move |from, to| (!read.is_cliff(from, to)).then_some(0)));
    }
    map
}

fn of_game(game: &Game, swims: bool) -> Map {
    let obstacles = game.obstacles(swims);
    Map::new(Kind::Glob2, obstacles.grid().into(), obstacles.clone(), obstacles)
}
