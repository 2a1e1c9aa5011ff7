//! The result of a game.

use std::fmt;

use arena::Outcome;
use serde::Serialize;

use super::session::Session;
use crate::table::Table;

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    map: String,
    winner: Option<u8>,
    ticks: u32,
    /// In hexadecimal.
    checksum: String,
    teams: Vec<Team>,
    #[serde(skip)]
    verdict: String,
}

#[derive(Debug, Serialize)]
struct Team {
    ai: String,
    alive: bool,
    workers: u32,
    warriors: u32,
    explorers: u32,
    buildings: u32,
    sites: u32,
    allies: Vec<u8>,
    converts: u32,
    deserters: u32,
}

impl Summary {
    pub(crate) fn of(session: &Session) -> Self {
        let arena = &session.arena;
        let teams = session.teams().map(|(team, seat)| {
            let census = arena.census(team);
            Team {
                ai: seat.ai.clone(),
                alive: census.alive,
                workers: census.units.workers,
                warriors: census.units.warriors,
                explorers: census.units.explorers,
                buildings: census.buildings,
                sites: census.sites,
                allies: session.allies(team).map(|(ally, _)| ally.0).collect(),
                converts: census.converts,
                deserters: census.deserters,
            }
        });
        Self {
            map: session.map_name.clone(),
            winner: arena.outcome().and_then(Outcome::winner).map(|team| team.0),
            ticks: arena.tick(),
            checksum: format!("{:08x}", arena.checksum()),
            teams: teams.collect(),
            verdict: session.verdict(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["team", "workers", "warriors", "explorers", "buildings"]);
        for (number, team) in self.teams.iter().enumerate() {
            let name = format!("{number} {}{}", team.ai, if team.alive { "" } else { " (out)" });
            table.row(name, [team.workers, team.warriors, team.explorers, team.buildings]);
        }
        let map = crate::table::printable(&self.map);
        writeln!(f, "{map}\n{}\n\n{table}\nchecksum {}", self.verdict, self.checksum)
    }
}
