//! All that decides a tournament's games, and so is the same in each of its shards.

use anyhow::{Result, ensure};
use arena::tournament::{Fixture, Schedule};
use serde::{Deserialize, Serialize};

use crate::ai::Ai;
use crate::setup::Setup;
use crate::usage::Usage;

const MAX_AIS: usize = 256;
const MAX_GAMES: usize = 250_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Event {
    /// As the user typed them.
    pub(super) maps: Vec<String>,
    /// The CRC-32 of each map, unpacked. The first release did not write it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    map_contents: Vec<u32>,
    /// Distinct names: a repeated AI is `name#2`.
    pub(super) ai: Vec<String>,
    /// The CRC-32 of each profile, which tells if one was edited between shards.
    profiles: Vec<u32>,
    pub(super) games: u32,
    #[serde(flatten)]
    pub(super) setup: Setup,
}

impl Event {
    /// `maps` has each map's name and its [`digest`].
    pub(super) fn new(maps: Vec<(String, u32)>, ais: &[Ai], games: u32, setup: Setup) -> Self {
        let names = ais.iter().enumerate().map(|(place, Ai { name, .. })| {
            match ais[..place].iter().filter(|earlier| earlier.name == *name).count() {
                0 => name.clone(),
                repeats => format!("{name}#{}", repeats + 1),
            }
        });
        let profiles = ais.iter().map(|ai| digest(ai.toml.lines().collect::<String>().as_bytes()));
        let (maps, map_contents) = maps.into_iter().unzip();
        Self { maps, map_contents, ai: names.collect(), profiles: profiles.collect(), games, setup }
    }

    /// Refuses what no run can have written.
    pub(super) fn check(&self) -> Result<()> {
        let _ = self.fixtures()?;
        let is_whole = self.profiles.len() == self.ai.len()
            && [0, self.maps.len()].contains(&self.map_contents.len());
        ensure!(is_whole, "the lists of its maps or AIs are damaged");
        Ok(())
    }

    /// The AIs as `--ai` named them.
    pub(super) fn entrants(&self) -> Vec<String> {
        let typed = |(place, name): (usize, &String)| match name.rsplit_once('#') {
            Some((first, _)) if self.ai[..place].iter().any(|it| it == first) => first.to_owned(),
            _ => name.clone(),
        };
        self.ai.iter().enumerate().map(typed).collect()
    }

    /// The parts for which `other` would play other games. Files count by content, not by name.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let same_maps = if self.map_contents.is_empty() || other.map_contents.is_empty() {
            let plain = |name: &String| name.trim_start_matches("./").to_owned();
            self.maps.iter().map(plain).eq(other.maps.iter().map(plain))
        } else {
            self.map_contents == other.map_contents
        };
        let parts = [
            (same_maps, "maps"),
            (self.profiles == other.profiles, "AIs"),
            ((self.games, self.setup) == (other.games, other.setup), "options"),
        ];
        parts.into_iter().find_map(|(is_same, name)| (!is_same).then_some(name))
    }

    pub(super) fn fixtures(&self) -> Result<impl Iterator<Item = Fixture> + use<>, Usage> {
        let (maps, ais) = (self.maps.len().max(1), self.ai.len());
        let pairs = ais * ais.saturating_sub(1) / 2;
        if ais > MAX_AIS || (maps * pairs).saturating_mul(self.games as usize) > MAX_GAMES {
            return Err(Usage(format!(
                "a tournament has at most {MAX_AIS} AIs and {MAX_GAMES} games"
            )));
        }
        Ok(Schedule::new(maps, ais, self.games, self.setup.seed).fixtures())
    }
}

pub(super) fn digest(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
