//! How far the roads have come at the end of a live game, as text and as JSON.

use std::collections::BTreeSet;
use std::fmt;

use freeciv::{Pairs, Player, Works};
use serde::Serialize;

use crate::table::Table;

#[derive(Serialize)]
pub(super) struct Standings {
    pub(super) turn: u32,
    pub(super) players: Vec<Standing>,
}

#[derive(Serialize)]
pub(super) struct Standing {
    player: u16,
    name: String,
    alive: bool,
    cities: usize,
    /// Among the cities held since the start. A dead player has no shares.
    pairs_joined: Option<f64>,
    all_pairs_joined: Option<f64>,
    /// The first share without the pairs that no worker can get to, and how many those are.
    reachable_pairs_joined: Option<f64>,
    pairs_without_worker: u64,
}

impl Standing {
    /// `then` is the player at the start.
    pub(super) fn new(works: &Works, then: Option<&Player>) -> Self {
        let held: BTreeSet<_> =
            then.iter().flat_map(|then| &then.cities).map(|city| city.id).collect();
        let (player, pairs) = (works.player(), works.pairs(|city| held.contains(&city.id)));
        let share = |pairs: Pairs| player.is_alive.then(|| pairs.share());
        Self {
            player: player.number,
            name: player.name.clone(),
            alive: player.is_alive,
            cities: player.cities.len(),
            pairs_joined: share(pairs),
            all_pairs_joined: share(works.pairs(|_| true)),
            reachable_pairs_joined: share(pairs.within_reach()),
            pairs_without_worker: pairs.out_of_reach,
        }
    }

    pub(super) fn brief(&self) -> String {
        format!("{}: {}", self.player, percent(self.pairs_joined))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Turn {}. Of the pairs of cities that roads can join:", self.turn)?;
        let mut table = Table::new(["Player", "Cities", "Joined", "With new cities"]);
        for Standing { player, name, cities, pairs_joined, all_pairs_joined, .. } in &self.players {
            let figures = [cities.to_string(), percent(*pairs_joined), percent(*all_pairs_joined)];
            table.row(format!("{player} {name}"), figures);
        }
        table.fmt(f)?;
        for standing in self.players.iter().filter(|it| it.pairs_without_worker > 0) {
            let (player, pairs) = (standing.player, standing.pairs_without_worker);
            writeln!(
                f,
                "Player {player}: no worker can reach {pairs} pair{}; {} of the others are joined.",
                if pairs == 1 { "" } else { "s" },
                percent(standing.reachable_pairs_joined)
            )?;
        }
        Ok(())
    }
}

/// Rounded down, so that 100% means all.
fn percent(share: Option<f64>) -> String {
    share.map_or("dead".into(), |share| format!("{}%", (100.0 * share + 1e-9).floor()))
}
