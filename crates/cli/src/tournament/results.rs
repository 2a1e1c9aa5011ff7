//! The games played, as `--json` writes them and `--merge` and `--resume` read them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use arena::tournament::Fixture;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::event::Event;
use crate::input::{self, InFile};
use crate::output;
use crate::setup::Setup;

/// One game.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) number: usize,
    map: Option<String>,
    pub(super) ai: [String; 2],
    seed: u64,
    /// A side: 0 or 1.
    pub(super) winner: Option<usize>,
    ticks: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[expect(clippy::struct_field_names, reason = "they are the keys of the JSON")]
pub(super) struct Results {
    pub(super) tournament: Event,
    /// The part that was asked for, as `I/N`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<String>,
    /// By number.
    pub(super) results: Vec<Played>,
}

impl Played {
    pub(super) fn new(event: &Event, fixture: &Fixture, winner: Option<usize>, ticks: u32) -> Self {
        let map = event.maps.get(fixture.map).cloned();
        let ai = fixture.seats.map(|entrant| event.ai[entrant].clone());
        Self { number: fixture.number, map, ai, seed: fixture.seed, winner, ticks }
    }

    /// The command that plays this game again.
    pub(super) fn replay(&self, setup: Setup) -> String {
        let (seed, ticks, side_size) = (self.seed, setup.ticks, setup.side_size());
        let teams = self.ai.each_ref().map(|ai| vec![ai.as_str(); side_size]).concat().join(",");
        let map = match &self.map {
            Some(map) if map.starts_with('-') => output::command_line([format!("./{map}")]),
            Some(map) => output::command_line([map]),
            None => format!("--size {} --landscape {}", setup.size, setup.landscape_name()),
        };
        let start = output::command_line(["margrave", "play", "--ai", &teams]);
        format!("{start} --side-size {side_size} --seed {seed} --ticks {ticks} {map}")
    }

    /// The same result under the names of `event`, if `fixture` is what was played in `own`.
    fn renamed(&self, own: &Event, event: &Event, fixture: &Fixture) -> Option<Self> {
        let named = |event| Self::new(event, fixture, self.winner, self.ticks);
        (*self == named(own) && self.winner < Some(2)).then(|| named(event))
    }
}

impl Results {
    /// Joins the shards in `paths`, under the first one's names. A file may hold several, one after
    /// another.
    pub(super) fn merge(paths: &[PathBuf]) -> Result<Self> {
        let mut shards = Vec::new();
        for path in paths {
            shards.extend(input::load(path, Self::parse)?.into_iter().map(|shard| (path, shard)));
        }
        let (first_path, first) = shards.first().context("the files hold no results")?;
        let shard = first.shard.clone().filter(|_| shards.len() == 1);
        let mut all = Self { tournament: first.tournament.clone(), shard, results: Vec::new() };
        let whose = format!("those of {}", first_path.display());
        all.add(shards.iter().map(|(path, shard)| (path.as_path(), shard)), &whose)?;
        Ok(all)
    }

    /// Takes in the games of `shards`. `whose` says where this tournament's options come from.
    pub(super) fn add<'a>(
        &mut self,
        shards: impl IntoIterator<Item = (&'a Path, &'a Self)>,
        whose: &str,
    ) -> Result<()> {
        let event = &mut self.tournament;
        let fixtures: Vec<_> = event.fixtures()?.collect();
        let mut games: BTreeMap<_, _> =
            self.results.drain(..).map(|game| (game.number, game)).collect();
        let mut add = |Self { tournament, results, .. }: &Self| {
            if let Some(parts) = tournament.difference(event) {
                bail!("its {parts} differ from {whose}");
            }
            event.learn(tournament);
            results.iter().try_for_each(|game| {
                let number = game.number;
                let game = fixtures.get(number).and_then(|it| game.renamed(tournament, event, it));
                let game = game.with_context(|| format!("game {number} is not on the schedule"))?;
                ensure!(games.insert(number, game).is_none(), "game {number} is in two shards");
                Ok(())
            })
        };
        shards.into_iter().try_for_each(|(path, shard)| add(shard).in_file(path))?;
        self.results = games.into_values().collect();
        Ok(())
    }

    pub(super) fn has(&self, fixture: &Fixture) -> bool {
        self.results.binary_search_by_key(&fixture.number, |game| game.number).is_ok()
    }

    /// Reads whole results, and the games that a journal has after its first line.
    fn parse(bytes: &[u8]) -> Result<Vec<Self>> {
        // The largest tournament's results are longer than `input::text` allows.
        let (text, mut shards) = (encoding_rs::UTF_8.decode(bytes).0, Vec::<Self>::new());
        let mut read = |value: serde_json::Result<Value>| match (value, shards.last_mut()) {
            (Ok(game), Some(shard)) if game.get("number").is_some() => {
                serde_json::from_value(game).map(|game| shard.results.push(game))
            }
            (Ok(shard), _) => serde_json::from_value(shard).map(|shard| shards.push(shard)),
            (Err(error), Some(_)) if error.is_eof() && ends_in_a_game(&text) => Ok(()),
            (Err(error), _) => Err(error),
        };
        (serde_json::Deserializer::from_str(&text).into_iter().try_for_each(&mut read))
            .context("not the output of `margrave tournament --json`")?;
        shards.iter().try_for_each(|shard| shard.tournament.check())?;
        Ok(shards)
    }
}

/// Whether the last line begins as a game does. A full disk can cut a journal short there.
fn ends_in_a_game(text: &str) -> bool {
    const START: &str = r#"{"number""#;
    text.lines().next_back().is_some_and(|line| line.starts_with(START) || START.starts_with(line))
}
