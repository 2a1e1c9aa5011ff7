//! The `tournament` command.

mod event;
mod journal;
mod results;
mod totals;
mod venue;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use arena::tournament::{Shard, ShardError};
use clap::ArgGroup;

use self::journal::Journal;
use self::results::{Played, Results};
use self::totals::Totals;
use self::venue::Venue;
use crate::input::InFile;
use crate::interrupt::Interrupted;
use crate::output::{self, Format};
use crate::setup::Setup;

#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("event").multiple(true).requires("ai")
    .args(["map", "games", "seed", "ticks", "size", "landscape", "side_size"])))]
pub(crate) struct Args {
    /// Globulation 2 maps, played by their first two teams [default: a new fair map for each game]
    map: Vec<PathBuf>,
    /// Two or more of margrave, nicowar, rush, idle, easy, normal, hard or TOML files
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "games",
        required_unless_present_any = ["merge", "resume"])]
    ai: Vec<String>,
    /// Games for each map and pair of AIs; seats alternate
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    setup: Setup,
    /// Play only part I of N, with I from 1 to N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only the games that this --json output lacks. Without --ai, it gives the options too
    #[arg(long, value_name = "FILE.json")]
    resume: Option<PathBuf>,
    /// Play nothing, but add up the --json output of shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all =
        ["map", "ai", "games", "seed", "ticks", "size", "landscape", "side_size", "shard", "threads", "resume"])]
    merge: Vec<PathBuf>,
}

/// Checks a shard, and keeps its text for the results.
fn shard(text: &str) -> Result<String, ShardError> {
    text.parse::<Shard>().map(|_| text.into())
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        if !self.merge.is_empty() {
            return merge(&self.merge, format);
        }
        let (venue, mut results) = self.open()?;
        let shard: Option<Shard> = results.shard.as_deref().map(str::parse).transpose()?;
        let fixtures: Vec<_> = (venue.event.fixtures()?)
            .filter(|fixture| shard.is_none_or(|shard| shard.holds(fixture)))
            .filter(|fixture| !results.has(fixture))
            .collect();

        let journal = begin_journal(&results);
        let record = |game: &Played| journal.iter().for_each(|journal| journal.record(game));
        let played = venue.play_all(&fixtures, self.threads.map_or(0, usize::from), record)?;
        let left = fixtures.len() - played.len();
        results.results.extend(played);
        results.results.sort_by_key(|game| game.number);
        let printed = format.print(&Totals::of(&results)?);
        match journal {
            Some(journal) if left == 0 && printed.is_ok() => journal.discard(),
            Some(journal) => output::note(format_args!("go on with: {}", journal.resume())),
            None => {}
        }
        printed?;
        let all = left + results.results.len();
        ensure!(left == 0, Interrupted(format!("with {left} of {all} games to play")));
        Ok(())
    }

    /// The tournament, and the results that it starts with.
    fn open(&self) -> Result<(Venue, Results)> {
        let earlier = self.resume.as_ref().map(|path| {
            Results::merge(std::slice::from_ref(path)).map(|results| (path.as_path(), results))
        });
        let earlier = earlier.transpose()?;
        let venue = match (self.games, &earlier) {
            (Some(games), _) => Venue::load(&self.map, &self.ai, games, self.setup)?,
            (None, Some((path, Results { tournament: event, .. }))) => {
                Venue::load(&event.maps, &event.entrants(), event.games, event.setup)
                    .in_file(path)?
            }
            (None, None) => unreachable!("clap asks for --games or --resume"),
        };
        let shard = self.shard.clone().or_else(|| earlier.as_ref()?.1.shard.clone());
        let mut results = Results { tournament: venue.event.clone(), shard, results: Vec::new() };
        let earlier = earlier.as_ref().map(|(path, results)| (*path, results));
        results.add(earlier, "those of this run")?;
        Ok((venue, results))
    }
}

fn merge(paths: &[PathBuf], format: Format) -> Result<()> {
    let results = Results { shard: None, ..Results::merge(paths)? };
    let all = results.tournament.fixtures()?.count();
    if let missing @ 1.. = all - results.results.len() {
        output::note(format_args!("warning: {missing} of {all} games are in none of the files"));
    }
    format.print(&Totals::of(&results)?)
}

/// The games are worth playing even if they cannot be kept.
fn begin_journal(results: &Results) -> Option<Journal> {
    let journal = Journal::begin(results);
    output::note(match &journal {
        Ok(journal) => format!("if this run is cut short: {}", journal.resume()),
        Err(error) => format!("warning: the games cannot be kept in a temporary file: {error}"),
    });
    journal.ok()
}
