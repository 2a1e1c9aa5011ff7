//! The games played, as `--json` writes them and `--merge` and `--resume` read them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use arena::tournament::Fixture;
use serde::{Deserialize, Serialize};

use super::event::Event;
use crate::input::{self, InFile};

/// One game, with what `play` needs to repeat it.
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
        let event = &self.tournament;
        let fixtures: Vec<_> = event.fixtures()?.collect();
        let mut games: BTreeMap<_, _> =
            self.results.drain(..).map(|game| (game.number, game)).collect();
        let mut add = |Self { tournament, results, .. }: &Self| {
            if let Some(parts) = tournament.difference(event) {
                bail!("its {parts} differ from {whose}");
            }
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

    fn parse(bytes: &[u8]) -> Result<Vec<Self>> {
        let text = input::text(bytes)?;
        let shards = serde_json::Deserializer::from_str(&text).into_iter();
        let shards: Vec<Self> = (shards.collect::<Result<_, _>>())
            .context("not the output of `margrave tournament --json`")?;
        shards.iter().try_for_each(|shard| shard.tournament.check())?;
        Ok(shards)
    }
}
