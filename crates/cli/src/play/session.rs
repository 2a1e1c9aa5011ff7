//! A game under way: the arena and a bot for each team.

use anyhow::Result;
use arena::world::TeamId;
use arena::{Arena, Outcome};
use bot::Bot;
use glob2::Game;

use crate::ai::Ai;

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) map_name: String,
    pub(crate) arena: Arena,
    pub(crate) seats: Vec<Seat>,
}

/// Who plays a team.
#[derive(Debug)]
pub(crate) struct Seat {
    pub(crate) ai: String,
    pub(crate) bot: Bot,
}

impl Session {
    pub(crate) fn new(map: &Game, ais: &[&Ai], side_size: usize, seed: u64) -> Result<Self> {
        let sides: Vec<_> = (0..ais.len()).map(|team| team / side_size).collect();
        let arena = Arena::with_sides(map, &sides, seed)?;
        let seat =
            |(team, ai): (_, &&Ai)| Ok(Seat { ai: ai.name.clone(), bot: ai.bot(seed, team)? });
        let seats = ais.iter().enumerate().map(seat).collect::<Result<_>>()?;
        Ok(Self { map_name: map.name.clone(), arena, seats })
    }

    /// Whether the game is undecided and has not reached the tick `limit`.
    pub(crate) fn goes_on(&self, limit: u32) -> bool {
        self.arena.outcome().is_none() && self.arena.tick() < limit
    }

    pub(crate) fn step(&mut self) {
        self.arena.step(self.seats.iter_mut().map(|seat| &mut seat.bot));
    }

    pub(crate) fn teams(&self) -> impl Iterator<Item = (TeamId, &Seat)> {
        self.arena.teams().zip(&self.seats)
    }

    /// The other teams of the side of `team`.
    pub(crate) fn allies(&self, team: TeamId) -> impl Iterator<Item = (TeamId, &Seat)> {
        self.teams().filter(move |&(other, _)| other != team && self.arena.are_allies(team, other))
    }

    /// How the game stands, as a sentence.
    pub(crate) fn verdict(&self) -> String {
        let tick = self.arena.tick();
        let outcome = self.arena.outcome();
        let winner = outcome.and_then(Outcome::winner);
        let allies = winner.into_iter().flat_map(|winner| self.allies(winner));
        let allies: Vec<_> =
            allies.map(|(team, seat)| format!(", with team {} ({})", team.0, seat.ai)).collect();
        let allies = allies.concat();
        match (self.teams().find(|&(team, _)| Some(team) == winner), outcome) {
            (Some((TeamId(team), Seat { ai, .. })), Some(Outcome::Prestige(_))) => {
                format!("Team {team} ({ai}) won by prestige at tick {tick}{allies}.")
            }
            (Some((TeamId(team), Seat { ai, .. })), _) => {
                format!("Team {team} ({ai}) won at tick {tick}{allies}.")
            }
            (None, Some(_)) if self.teams().any(|(team, _)| self.arena.census(team).alive) => {
                format!("The game ended in a tie for the most prestige at tick {tick}.")
            }
            (None, Some(_)) => format!("The game ended without a winner at tick {tick}."),
            (None, None) => format!("Undecided at tick {tick}."),
        }
    }

    /// Each bot's status report.
    pub(super) fn status(&self) -> String {
        let tick = self.arena.tick();
        let reports = self.teams().map(|(TeamId(team), Seat { ai, bot })| {
            let fate = if self.arena.census(TeamId(team)).alive { "" } else { ": out of the game" };
            format!("Team {team} ({ai}) at tick {tick}{fate}\n{}\n", bot.status().trim_end())
        });
        reports.collect::<Vec<_>>().join("\n")
    }
}
