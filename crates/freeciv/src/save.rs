//! A saved game.

use std::borrow::Cow;
use std::collections::BTreeMap;

use grid::{Grid, Pos};

use crate::error::at_most;
use crate::map::{Map, Settings, read_explored};
use crate::phase::Phase;
use crate::syntax::File;
use crate::{Error, Player};

/// The format of Freeciv 2.6, the first with layers of extras.
const OLDEST_VERSION: u32 = 30;
const MAX_PLAYERS: usize = 512;

/// The map and the players of a saved game or scenario. Positions are the save's *native* ones.
#[derive(Clone, Debug)]
pub struct Save {
    pub(crate) bytes: Vec<u8>,
    pub(crate) map: Map,
    pub(crate) technologies: Vec<String>,
    #[cfg(feature = "live")]
    pub(crate) activities: Vec<String>,
    #[cfg(feature = "live")]
    pub(crate) settings: Settings,
    ruleset: String,
    version: u32,
    turn: u32,
    phase: Phase,
    players: Vec<Player>,
}

impl Save {
    /// Whether `bytes` begin like a Freeciv save, judging by their first 64 KiB.
    pub fn recognises(bytes: &[u8]) -> bool {
        let start = &bytes[..bytes.len().min(1 << 16)];
        start.windows(10).any(|window| window == b"[savefile]" || window == b"[scenario]")
    }

    /// Reads an unpacked save. Bytes that are not UTF-8, which the server sometimes writes, read as
    /// `?` and are kept in a copy.
    ///
    /// # Errors
    /// If it is not a save of Freeciv 2.6 or later, is damaged, has no map, or passes a limit.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if !Self::recognises(bytes) {
            return Err(Error::NotASave);
        }
        let text = as_text(bytes);
        let file = File::parse(&text)?;
        let header = file.section("savefile")?;
        let version = header.get("version").number()?;
        if version < OLDEST_VERSION {
            return Err(Error::TooOld(version));
        }
        let mut settings = Settings::new();
        for [name, value] in file.section("settings")?.rows("set", ["name", "value"])? {
            settings.insert(name.text()?.into(), value.text()?.into());
        }
        let map = Map::read(&file, &settings)?;
        Ok(Self {
            players: read_players(&file, &settings, map.grid())?,
            technologies: header.list("technology_vector")?.into_iter().map(String::from).collect(),
            // Before 3.0 the classic rules also went by the name "default".
            ruleset: header
                .get("rulesetdir")
                .optional()
                .filter(|&name| name != "default")
                .unwrap_or("classic")
                .into(),
            map,
            #[cfg(feature = "live")]
            activities: header.list("activities_vector")?.into_iter().map(String::from).collect(),
            #[cfg(feature = "live")]
            settings,
            version,
            turn: file.get("game").map_or(Ok(0), |game| game.get("turn").number_or(0))?,
            phase: file.get("game").map_or(Phase::All, Phase::read),
            bytes: bytes.into(),
        })
    }

    /// The size and topology of the map.
    pub fn grid(&self) -> Grid {
        self.map.grid()
    }

    /// The name of the ruleset's folder in Freeciv's data.
    pub fn ruleset(&self) -> &str {
        &self.ruleset
    }

    /// The oldest release of Freeciv that loads this save, such as `(3, 0)`.
    pub const fn release(&self) -> (u32, u32) {
        if self.version < 40 { (2, 6) } else { (3, (self.version - 40) / 10) }
    }

    /// The turn in which the game was saved.
    pub const fn turn(&self) -> u32 {
        self.turn
    }

    /// Whether `player` is alive, and it is their move. Unless players or teams take turns, it is
    /// everybody's.
    pub const fn is_moving(&self, player: &Player) -> bool {
        player.is_alive && self.phase.includes(player)
    }

    /// All players, by rising number. Numbers may have gaps.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The number of the player within whose borders `pos` lies.
    pub fn owner(&self, pos: Pos) -> Option<u16> {
        *self.map.owners.get(pos)?
    }
}

/// `bytes` with a `?` for each that is not UTF-8, so that offsets hold for both.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text += chunk.valid();
                text.extend(chunk.invalid().iter().map(|_| '?'));
            }
            text.into()
        },
        Cow::from,
    )
}

fn read_players(file: &File, settings: &Settings, grid: Grid) -> Result<Vec<Player>, Error> {
    let numbered = file
        .starting_with("player")
        .filter_map(|(number, section)| Some((number.parse().ok()?, section)));
    let mut sections: Vec<(u16, _)> = numbered.collect();
    sections.sort_by_key(|&(number, _)| number);
    at_most(MAX_PLAYERS, "players", sections.len())?;
    let Some(summary) = file.get("players") else {
        return if file.is_scenario() && sections.is_empty() {
            Ok(Vec::new())
        } else {
            Err(Error::Missing("[players]".into()))
        };
    };
    let count = summary.get("nplayers");
    if count.number::<usize>()? != sections.len() {
        return Err(
            count.invalid(format!("the file has {} players; it may be cut short", sections.len()))
        );
    }
    if sections.is_empty() {
        return Ok(Vec::new());
    }

    let mut research = BTreeMap::new();
    for [number, done] in file.section("research")?.rows("r", ["number", "done"])? {
        research.insert(number.number::<u16>()?, done.text()?.to_owned());
    }
    let pooled = settings.get("team_pooled_research").is_none_or(|value| value != "FALSE");
    let activities = file.section("savefile")?.list("activities_vector")?;
    let road_work = activities.iter().position(|name| name == "Road");
    let read = |&(number, section): &(u16, &crate::syntax::Section)| {
        let researcher = if pooled { section.get("team_no").number_or(number)? } else { number };
        let known = research
            .get(&researcher)
            .ok_or_else(|| Error::Missing(format!("[research] of player {number}")))?;
        let explored = read_explored(file.section("map")?, number, section, grid);
        Player::read(number, section, grid, known, explored, road_work)
    };
    sections.iter().map(read).collect()
}
