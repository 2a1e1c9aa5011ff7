//! The table of wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use arena::tournament::{SeatError, Standings};
use serde::Serialize;

use super::event::Event;
use super::results::{Played, Results};
use crate::table::Table;

#[derive(Debug, Serialize)]
pub(super) struct Totals<'a> {
    games: usize,
    undecided: usize,
    wins: BTreeMap<String, u32>,
    /// Best first.
    standings: Vec<Standing>,
    tournament: &'a Event,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<&'a str>,
    results: Vec<Game<'a>>,
}

/// A game, with all that `play` needs to repeat it.
#[derive(Debug, Serialize)]
struct Game<'a> {
    #[serde(flatten)]
    played: &'a Played,
    /// Of a generated map.
    size: Option<u32>,
    landscape: Option<&'static str>,
    replay: String,
}

impl<'a> Game<'a> {
    fn of(played: &'a Played, Event { maps, setup, .. }: &Event) -> Self {
        let generated = maps.is_empty().then(|| (setup.size, setup.landscape_name()));
        let (size, landscape) = generated.unzip();
        Self { played, size, landscape, replay: played.replay(*setup) }
    }
}

#[derive(Debug, Serialize)]
struct Standing {
    ai: String,
    wins: u32,
    losses: u32,
    undecided: u32,
    win_rate: f64,
    /// The 95% confidence interval of the win rate.
    interval: (f64, f64),
    rating: i32,
    wins_against: BTreeMap<String, u32>,
}

impl<'a> Totals<'a> {
    pub(super) fn of(results: &'a Results) -> Result<Self, SeatError> {
        let names = &results.tournament.ai;
        let entrant = |ai| names.iter().position(|name| name == ai).expect("the game is scheduled");
        let mut tally = Standings::new(names.len());
        for game in &results.results {
            tally.add(game.ai.each_ref().map(entrant), game.winner)?;
        }
        let standings = tally.ratings().into_iter().enumerate().map(|(entrant, rating)| {
            let record = tally.record(entrant);
            let opponents = names.iter().cloned().enumerate().filter(|other| other.0 != entrant);
            Standing {
                ai: names[entrant].clone(),
                wins: record.wins,
                losses: record.losses,
                undecided: record.undecided,
                win_rate: record.win_rate(),
                interval: record.win_interval().into_inner(),
                rating,
                wins_against: opponents
                    .map(|(opponent, name)| (name, tally.against(entrant, opponent).wins))
                    .collect(),
            }
        });
        let mut standings: Vec<_> = standings.collect();
        standings.sort_by_key(|standing| Reverse(standing.rating));
        Ok(Self {
            games: results.results.len(),
            undecided: results.results.iter().filter(|game| game.winner.is_none()).count(),
            wins: standings.iter().map(|standing| (standing.ai.clone(), standing.wins)).collect(),
            standings,
            tournament: &results.tournament,
            shard: results.shard.as_deref(),
            results: results.results.iter().map(|it| Game::of(it, &results.tournament)).collect(),
        })
    }

    fn ranking(&self) -> Table {
        let mut table =
            Table::new(["AI", "won", "lost", "undecided", "win rate", "95% interval", "rating"]);
        for row in &self.standings {
            let counts = [row.wins, row.losses, row.undecided].map(|count| count.to_string());
            let rate = format!("{:.1}%", 100.0 * row.win_rate);
            let interval = format!("{:.0}-{:.0}%", 100.0 * row.interval.0, 100.0 * row.interval.1);
            table.row(
                &row.ai,
                counts.into_iter().chain([rate, interval, format!("{:+}", row.rating)]),
            );
        }
        table
    }

    fn pairs(&self) -> Table {
        let names = self.standings.iter().map(|standing| standing.ai.as_str());
        let mut table = Table::new(["wins against"].into_iter().chain(names.clone()));
        for row in &self.standings {
            let wins = |name| row.wins_against.get(name).map_or("-".into(), u32::to_string);
            table.row(&row.ai, names.clone().map(wins));
        }
        table
    }
}

impl fmt::Display for Totals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} undecided\n\n{}", self.games, self.undecided, self.ranking())?;
        if self.standings.len() > 2 {
            write!(f, "\n{}", self.pairs())?;
        }
        Ok(())
    }
}
