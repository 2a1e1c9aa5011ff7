//! The `inspect` command.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use freeciv::Save;
use glob2::{Facts, Game, ReadError};
use routes::TileSet;
use serde::Serialize;

use crate::input;
use crate::output::Format;
use crate::play::{session::Session, store, summary::Summary};
use crate::table::{Table, printable};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Globulation 2 map or saved game, a Freeciv save, a Moving AI map, or a save of `margrave play`
    file: PathBuf,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Glob2(Glob2),
    Freeciv(Freeciv),
    MovingAi(MovingAi),
    Margrave(Summary),
}

#[derive(Serialize)]
struct Glob2 {
    #[serde(skip)]
    title: String,
    #[serde(flatten)]
    facts: Facts,
}

#[derive(Serialize)]
struct Freeciv {
    width: u32,
    height: u32,
    ruleset: String,
    players: Vec<Player>,
}

#[derive(Serialize)]
struct Player {
    #[serde(rename = "player")]
    number: u16,
    name: String,
    cities: usize,
}

#[derive(Serialize)]
struct MovingAi {
    width: u32,
    height: u32,
    obstacles: usize,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        format.print(&input::load(&self.file, Contents::read)?)
    }
}

impl Contents {
    fn read(bytes: &[u8]) -> Result<Self> {
        if store::is_save(bytes) {
            return Ok(Self::Margrave(Summary::of(&Session::restore(bytes)?)));
        }
        match Game::parse(bytes) {
            Ok(game) => Ok(Self::Glob2(Glob2::of(&game))),
            Err(ReadError::Foreign) if Save::recognises(bytes) => {
                Ok(Self::Freeciv(Freeciv::of(&Save::parse(bytes)?)))
            }
            Err(ReadError::Foreign) => MovingAi::read(&input::text(bytes)?).map(Self::MovingAi),
            Err(damaged) => bail!(damaged),
        }
    }
}

impl Glob2 {
    fn of(game: &Game) -> Self {
        let kind = if game.saved { format!("game at tick {}", game.tick) } else { "map".into() };
        Self { title: format!("{}: a Globulation 2 {kind}", game.name), facts: game.facts() }
    }
}

impl Freeciv {
    fn of(save: &Save) -> Self {
        let players = save.players().iter().map(|player| Player {
            number: player.number,
            name: player.name.clone(),
            cities: player.cities.len(),
        });
        let (width, height) = (save.grid().width(), save.grid().height());
        Self { width, height, ruleset: save.ruleset().into(), players: players.collect() }
    }
}

impl MovingAi {
    /// This is the last kind to be tried, so text without its header is of none.
    fn read(text: &str) -> Result<Self> {
        ensure!(
            text.trim_start().starts_with("type"),
            "not a file of Globulation 2, Freeciv or Margrave, nor a Moving AI map"
        );
        let obstacles = TileSet::from_moving_ai(text)?;
        let grid = obstacles.grid();
        Ok(Self { width: grid.width(), height: grid.height(), obstacles: obstacles.len() })
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Glob2(game) => game.fmt(f),
            Self::Freeciv(save) => save.fmt(f),
            Self::MovingAi(MovingAi { width, height, obstacles }) => {
                writeln!(f, "A Moving AI map, {width}x{height}\nobstacles: {obstacles}")
            }
            Self::Margrave(summary) => summary.fmt(f),
        }
    }
}

impl fmt::Display for Glob2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Facts { version, width, height, terrain, resources, teams, .. } = &self.facts;
        let list = |tiles: &BTreeMap<&str, usize>| {
            let counts = tiles.iter().map(|(name, count)| format!("{count} {name}"));
            counts.collect::<Vec<_>>().join(", ")
        };
        let mut table = Table::new(["team", "workers", "warriors", "explorers", "buildings"]);
        for (number, team) in teams.iter().enumerate() {
            table.row(number, [team.workers, team.warriors, team.explorers, team.buildings]);
        }
        writeln!(f, "{}, {width}x{height}, version {version}", printable(&self.title))?;
        write!(f, "terrain: {}\nresources: {}\n\n{table}", list(terrain), list(resources))
    }
}

impl fmt::Display for Freeciv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, ruleset, players } = self;
        let mut table = Table::new(["player", "cities"]);
        for Player { number, name, cities } in players {
            table.row(format!("{number} {name}"), [cities]);
        }
        write!(f, "A Freeciv save, {width}x{height}, ruleset {}\n\n{table}", printable(ruleset))
    }
}
