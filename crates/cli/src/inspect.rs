//! The `inspect` command.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use freeciv::Save;
use glob2::{Facts, Game, ReadError};
use grid::MovingAiMap;
use serde::Serialize;

use crate::input;
use crate::map::TextKind;
use crate::map::tiled::{self, Names};
use crate::output::Format;
use crate::play::{session::Session, store, summary::Summary};
use crate::scenario;
use crate::table::{Table, printable};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Tiled map, a Moving AI map or scenario, a Globulation 2 map or saved game, a Freeciv save, or
    /// a save of `margrave play`
    file: PathBuf,
    #[command(flatten)]
    names: Names,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Glob2(Glob2),
    Freeciv(Freeciv),
    MovingAi(MovingAi),
    Scenario(Scenario),
    Tiled(Tiled),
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
    /// For a unit on land, so with the water.
    obstacles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    water: Option<usize>,
}

#[derive(Serialize)]
struct Scenario {
    trips: usize,
    maps: Vec<NamedMap>,
}

#[derive(Serialize)]
struct NamedMap {
    name: String,
    width: i32,
    height: i32,
}

#[derive(Serialize)]
struct Tiled {
    orientation: String,
    width: u32,
    height: u32,
    origin: [i32; 2],
    obstacles: usize,
    opaque: usize,
    layers: Vec<String>,
    properties: BTreeSet<String>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        format.print(&input::load(&self.file, |bytes| {
            let contents = Contents::read(&self.file, bytes, &self.names)?;
            if !matches!(contents, Contents::Tiled(_)) {
                self.names.refuse()?;
            }
            anyhow::Ok(contents)
        })?)
    }
}

impl Contents {
    fn read(path: &Path, bytes: &[u8], names: &Names) -> Result<Self> {
        if store::is_save(bytes) {
            return Ok(Self::Margrave(Summary::of(&Session::restore(bytes)?)));
        }
        match Game::parse(bytes) {
            Ok(game) => Ok(Self::Glob2(Glob2::of(&game))),
            Err(ReadError::Foreign) if Save::recognises(bytes) => {
                Ok(Self::Freeciv(Freeciv::of(&Save::parse(bytes)?)))
            }
            Err(ReadError::Foreign) => Self::of_text(path, &input::text(bytes)?, names),
            Err(damaged) => bail!(damaged),
        }
    }

    fn of_text(path: &Path, text: &str, names: &Names) -> Result<Self> {
        Ok(match TextKind::of(text) {
            Some(TextKind::MovingAi) => Self::MovingAi(MovingAi::of(&MovingAiMap::parse(text)?)),
            Some(TextKind::Scenario) => {
                Self::Scenario(Scenario::of(&scenario::Scenario::parse(text)?))
            }
            Some(TextKind::Tiled) => Self::Tiled(Tiled::of(&tiled::parse(path, text)?, names)?),
            None => bail!(
                "not a file of Globulation 2, Freeciv, Tiled or Margrave, nor a Moving AI map or scenario"
            ),
        })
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
    fn of(map: &MovingAiMap) -> Self {
        let (grid, obstacles, water) =
            (map.walls().grid(), map.obstacles().len(), map.water().len());
        Self {
            width: grid.width(),
            height: grid.height(),
            obstacles,
            water: (water > 0).then_some(water),
        }
    }
}

impl Scenario {
    fn of(scenario: &scenario::Scenario) -> Self {
        let maps = scenario.maps().into_iter();
        let maps =
            maps.map(|(name, [width, height])| NamedMap { name: name.into(), width, height });
        Self { trips: scenario.len(), maps: maps.collect() }
    }
}

impl Tiled {
    fn of(source: &::tiled::Map, names: &Names) -> Result<Self> {
        let map = names.apply(source)?;
        let ((width, height), origin) = (map.frame.size(), map.frame.origin);
        Ok(Self {
            orientation: source.orientation.to_string(),
            width,
            height,
            origin: [origin.x, origin.y],
            obstacles: map.obstacles.len(),
            opaque: map.opaque.len(),
            layers: Names::layers(source),
            properties: Names::properties(source),
        })
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Glob2(game) => game.fmt(f),
            Self::Freeciv(save) => save.fmt(f),
            Self::MovingAi(MovingAi { width, height, obstacles, water }) => {
                writeln!(f, "A Moving AI map, {width}x{height}\nobstacles: {obstacles}")?;
                water.map_or(Ok(()), |water| writeln!(f, "of which water: {water}"))
            }
            Self::Scenario(Scenario { trips, maps }) => {
                writeln!(f, "A Moving AI scenario\ntrips: {trips}")?;
                maps.iter().try_for_each(|NamedMap { name, width, height }| {
                    writeln!(f, "map: {}, {width}x{height}", printable(name))
                })
            }
            Self::Tiled(map) => map.fmt(f),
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

impl fmt::Display for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { orientation, width, height, origin: [x, y], obstacles, opaque, .. } = self;
        writeln!(f, "A Tiled map, {orientation}, {width}x{height} from ({x}, {y})")?;
        writeln!(f, "obstacles: {obstacles}\nopaque: {opaque}")?;
        writeln!(f, "layers: {}", tiled::list(&self.layers))?;
        writeln!(f, "properties: {}", tiled::list(&self.properties))
    }
}
