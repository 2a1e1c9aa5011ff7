//! The `tournament` command.

mod results;
mod totals;

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use arena::tournament::{Fixture, Shard};
use arena::{Arena, Outcome};
use glob2::Game;
use rayon::prelude::*;

use self::results::{Event, Played, Results};
use self::totals::Totals;
use crate::ai::Ai;
use crate::input::InFile;
use crate::output::Format;
use crate::setup::{self, Setup};
use crate::usage::Usage;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Globulation 2 maps, played by their first two teams [default: a new fair map for each game]
    map: Vec<PathBuf>,
    /// Two or more of margrave, nicowar, rush, idle or TOML files
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', required_unless_present = "merge")]
    ai: Vec<String>,
    /// Games for each map and pair of AIs; seats alternate
    #[arg(long, value_name = "N", required_unless_present = "merge",
        value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    setup: Setup,
    /// Play only part I of N, with I from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play nothing, but add up the --json output of shards
    #[arg(long, value_name = "FILE", num_args = 1..,
        conflicts_with_all = ["map", "ai", "games", "seed", "ticks", "size", "shard", "threads"])]
    merge: Vec<PathBuf>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let results = match self.games {
            Some(games) => self.play_all(games)?,
            None => Results::merge(&self.merge)?,
        };
        format.print(&Totals::of(results)?)
    }

    fn play_all(&self, games: u32) -> Result<Results> {
        ensure!(
            self.ai.len() >= 2,
            Usage("a tournament needs two or more AIs, as in --ai margrave,nicowar".into())
        );
        let ais = self.ai.iter().map(|name| Ai::load(name)).collect::<Result<Vec<_>>>()?;
        let maps = self.map.iter().map(|path| {
            let map = setup::read_map(path)?;
            Arena::new(&map, 2, 0).in_file(path)?;
            Ok(map)
        });
        let maps = maps.collect::<Result<Vec<_>>>()?;
        let event = Event::new(&self.map, &ais, games, self.setup);
        let fixtures: Vec<_> = (event.fixtures()?)
            .filter(|fixture| self.shard.is_none_or(|shard| shard.holds(fixture)))
            .collect();

        let bar = setup::progress_bar(fixtures.len() as u64, "games");
        bar.tick();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let results = pool.build()?.install(|| {
            // Games differ widely in length, so each is a job of its own.
            let games = fixtures.par_iter().with_max_len(1).map(|fixture| {
                let arena = self.play(fixture, &maps, &ais)?;
                bar.inc(1);
                let winner = arena.outcome().and_then(Outcome::winner).map(|team| team.0.into());
                Ok(Played::new(&event, fixture, winner, arena.tick()))
            });
            games.collect::<Result<_>>()
        })?;
        Ok(Results { tournament: event, results })
    }

    fn play(&self, fixture: &Fixture, maps: &[Game], ais: &[Ai]) -> Result<Arena> {
        let map = match maps.get(fixture.map) {
            Some(map) => Cow::Borrowed(map),
            None => Cow::Owned(arena::generate(fixture.seed, self.setup.size, 2)?),
        };
        let bot = |team: usize| ais[fixture.seats[team]].bot(fixture.seed, team);
        Ok(fixture.play(&map, &mut [bot(0)?, bot(1)?], self.setup.ticks)?)
    }
}
