//! All that decides a tournament's games, and so is the same in each of its shards.

use anyhow::{Result, ensure};
use arena::tournament::{Fixture, Schedule};
use bot::Profile;
use serde::{Deserialize, Serialize};

use crate::ai::Ai;
use crate::output;
use crate::setup::Setup;
use crate::usage::Usage;

const MAX_AIS: usize = 256;
const MAX_GAMES: usize = 250_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Event {
    /// As the user typed them.
    pub(super) maps: Vec<String>,
    /// The CRC-32 of each map, unpacked. The oldest results lack it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    map_contents: Vec<u32>,
    /// Distinct names: a repeated AI is `name#2`.
    pub(super) ai: Vec<String>,
    /// The CRC-32 of each profile's lines, end to end, which tells if one was edited between shards.
    profiles: Vec<u32>,
    /// The CRC-32 of the lengths of those lines, since a line end can close a comment. The results
    /// of earlier releases lack it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    profile_lines: Vec<u32>,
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
        let profile_lines = ais.iter().map(|ai| digest_line_lengths(&ai.toml)).collect();
        let (ai, profiles) = (names.collect(), profiles.collect());
        Self { maps, map_contents, ai, profiles, profile_lines, games, setup }
    }

    /// Refuses what no run can have written.
    pub(super) fn check(&self) -> Result<()> {
        let _ = self.fixtures()?;
        let is_whole = self.profiles.len() == self.ai.len()
            && [0, self.ai.len()].contains(&self.profile_lines.len())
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
            (self.has_same_ais(other), "AIs"),
            ((self.games, self.setup) == (other.games, other.setup), "options"),
        ];
        parts.into_iter().find_map(|(is_same, name)| (!is_same).then_some(name))
    }

    /// A built-in profile changes between releases, so across them it counts by its name.
    fn has_same_ais(&self, other: &Self) -> bool {
        if !self.is_of_another_release(other) {
            return self.profiles == other.profiles && self.profile_lines == other.profile_lines;
        }
        let (ours, theirs) = (self.entrants(), other.entrants());
        let is_same = |at: usize| {
            self.profiles[at] == other.profiles[at]
                || ours[at] == theirs[at] && Profile::built_in_toml(&ours[at]).is_some()
        };
        ours.len() == theirs.len() && (0..ours.len()).all(is_same)
    }

    fn is_of_another_release(&self, other: &Self) -> bool {
        self.profile_lines.is_empty() != other.profile_lines.is_empty()
    }

    /// Takes the digests that it lacks from `other`, which is of the same tournament, so that a
    /// third shard is held to them.
    pub(super) fn learn(&mut self, other: &Self) {
        if self.is_of_another_release(other) {
            output::note("note: an earlier release played some of the games, with its own bot");
        }
        if self.profile_lines.is_empty() {
            self.profiles.clone_from(&other.profiles);
            self.profile_lines.clone_from(&other.profile_lines);
        }
        if self.map_contents.is_empty() {
            self.map_contents.clone_from(&other.map_contents);
        }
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

fn digest_line_lengths(text: &str) -> u32 {
    digest(&text.lines().flat_map(|line| (line.len() as u32).to_le_bytes()).collect::<Vec<_>>())
}

pub(super) fn digest(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
