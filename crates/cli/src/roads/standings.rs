//! How far the roads have come at the end of a live game, as text and as JSON.

use std::fmt;

use serde::Serialize;

use crate::table::Table;

#[derive(Serialize)]
pub(super) struct Standings {
    pub(super) turn: u32,
    pub(super) players: Vec<Standing>,
}

#[derive(Serialize)]
pub(super) struct Standing {
    pub(super) player: u16,
    pub(super) name: String,
    pub(super) cities: usize,
    /// Among the cities held since the start.
    pub(super) pairs_joined: f64,
    pub(super) all_pairs_joined: f64,
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Turn {}. Of the pairs of cities that roads can join:", self.turn)?;
        let mut table = Table::new(["Player", "Cities", "Joined", "With new cities"]);
        for Standing { player, name, cities, pairs_joined, all_pairs_joined } in &self.players {
            let figures = [cities.to_string(), percent(*pairs_joined), percent(*all_pairs_joined)];
            table.row(format!("{player} {name}"), figures);
        }
        table.fmt(f)
    }
}

/// Rounded down, so that 100% means all.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share + 1e-9).floor())
}
