//! The games played, as a shard writes them and `--merge` reads them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use arena::tournament::{Fixture, Schedule};
use serde::{Deserialize, Serialize};

use crate::ai::Ai;
use crate::input::{self, InFile};
use crate::output;
use crate::setup::Setup;
use crate::usage::Usage;

const MAX_AIS: usize = 256;
const MAX_GAMES: usize = 250_000;

/// All that decides a tournament's games, and so is the same in each of its shards.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Event {
    maps: Vec<String>,
    /// Distinct names: a repeated AI is `name#2`.
    pub(super) ai: Vec<String>,
    /// The CRC-32 of each profile, which tells if one was edited between shards.
    profiles: Vec<u32>,
    games: u32,
    #[serde(flatten)]
    setup: Setup,
}

/// One game, with what `play` needs to repeat it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Played {
    number: usize,
    map: Option<String>,
    pub(super) ai: [String; 2],
    seed: u64,
    /// A team: 0 or 1.
    pub(super) winner: Option<usize>,
    ticks: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Results {
    pub(super) tournament: Event,
    pub(super) results: Vec<Played>,
}

impl Event {
    pub(super) fn new(maps: &[PathBuf], ais: &[Ai], games: u32, setup: Setup) -> Self {
        let names = ais.iter().enumerate().map(|(place, Ai { name, .. })| {
            match ais[..place].iter().filter(|earlier| earlier.name == *name).count() {
                0 => name.clone(),
                repeats => format!("{name}#{}", repeats + 1),
            }
        });
        let profiles = ais.iter().map(|ai| {
            let mut crc = flate2::Crc::new();
            ai.toml.lines().for_each(|line| crc.update(line.as_bytes()));
            crc.sum()
        });
        let maps = maps.iter().map(|path| path.display().to_string()).collect();
        Self { maps, ai: names.collect(), profiles: profiles.collect(), games, setup }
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

impl Played {
    pub(super) fn new(event: &Event, fixture: &Fixture, winner: Option<usize>, ticks: u32) -> Self {
        let map = event.maps.get(fixture.map).cloned();
        let ai = fixture.seats.map(|entrant| event.ai[entrant].clone());
        Self { number: fixture.number, map, ai, seed: fixture.seed, winner, ticks }
    }

    fn is_in(&self, event: &Event, fixtures: &[Fixture]) -> bool {
        let as_scheduled = |fixture| *self == Self::new(event, fixture, self.winner, self.ticks);
        fixtures.get(self.number).is_some_and(as_scheduled) && self.winner < Some(2)
    }
}

impl Results {
    /// Joins the shards in `paths`. A file may hold several, one after another.
    pub(super) fn merge(paths: &[PathBuf]) -> Result<Self> {
        let mut shards = Vec::new();
        for path in paths {
            shards.extend(input::load(path, Self::parse)?.into_iter().map(|shard| (path, shard)));
        }
        let mut shards = shards.into_iter();
        let (first_path, first) = shards.next().context("the files hold no results")?;
        let Self { tournament, results } = first;
        let fixtures: Vec<_> = tournament.fixtures().in_file(first_path)?.collect();

        let mut games = BTreeMap::new();
        let mut add = |results: Vec<Played>| {
            results.into_iter().try_for_each(|game| {
                let number = game.number;
                ensure!(game.is_in(&tournament, &fixtures), "game {number} is not on the schedule");
                ensure!(games.insert(number, game).is_none(), "game {number} is in two shards");
                Ok(())
            })
        };
        add(results).in_file(first_path)?;
        for (path, shard) in shards {
            ensure!(
                shard.tournament == tournament,
                "{}: its maps, AIs or options differ from those of {}",
                path.display(),
                first_path.display(),
            );
            add(shard.results).in_file(path)?;
        }
        if games.len() < fixtures.len() {
            let (missing, all) = (fixtures.len() - games.len(), fixtures.len());
            output::note(format_args!(
                "warning: {missing} of {all} games are in none of the files"
            ));
        }
        Ok(Self { tournament, results: games.into_values().collect() })
    }

    fn parse(bytes: &[u8]) -> Result<Vec<Self>> {
        let text = input::text(bytes)?;
        let shards = serde_json::Deserializer::from_str(&text).into_iter();
        shards.collect::<Result<_, _>>().context("not the output of `margrave tournament --json`")
    }
}
