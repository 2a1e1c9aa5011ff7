//! The result, as text and as JSON.

use std::fmt;

use anyhow::Result;
use freeciv::Works;
use freeciv::roadnet::Plan;
use serde::Serialize;

use crate::table::printable;

#[derive(Serialize)]
pub(super) struct Summary {
    pub(super) players: Vec<PlayerSummary>,
}

#[derive(Serialize)]
pub(super) struct PlayerSummary {
    player: u16,
    name: String,
    nation: String,
    cities: usize,
    networks: usize,
    /// In build order.
    new_tiles: Vec<[i32; 2]>,
    build_time: u64,
    cut_off: Vec<CutOff>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lower_bound: Option<u64>,
    /// The plan's own figure for what `lower_bound` measures.
    #[serde(skip)]
    pub(super) achieved: u64,
}

/// A network that cannot be joined to the player's largest.
#[derive(Serialize)]
struct CutOff {
    cities: Vec<String>,
    reason: String,
}

impl PlayerSummary {
    pub(super) fn new(works: &Works, plan: &Plan) -> Result<Self> {
        let player = works.player();
        let cut_off = works.cut_off(plan)?.into_iter().map(|(cities, obstacle)| CutOff {
            cities: cities.into_iter().map(|city| player.cities[city].name.clone()).collect(),
            reason: obstacle.to_string(),
        });
        Ok(Self {
            player: player.number,
            name: player.name.clone(),
            nation: player.nation.clone(),
            cities: player.cities.len(),
            networks: plan.networks(),
            new_tiles: plan.new_tiles().iter().map(|pos| [pos.x, pos.y]).collect(),
            build_time: plan.build_time(),
            cut_off: cut_off.collect(),
            lower_bound: None,
            achieved: 0,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.players.is_empty() {
            return writeln!(f, "No AI player has a city.");
        }
        self.players.iter().try_for_each(|player| player.fmt(f))
    }
}

impl fmt::Display for PlayerSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            |n: usize, one: &str, many: &str| format!("{n} {}", if n == 1 { one } else { many });
        writeln!(
            f,
            "Player {}, {} ({}): {} in {}, with {} and {} of work",
            self.player,
            printable(&self.name),
            printable(&self.nation),
            count(self.cities, "city", "cities"),
            count(self.networks, "network", "networks"),
            count(self.new_tiles.len(), "new tile", "new tiles"),
            count(self.build_time as usize, "turn", "turns"),
        )?;
        match self.lower_bound {
            Some(bound) if bound == self.achieved => {
                writeln!(f, "  optimal: no plan can go below {bound}")?;
            }
            Some(0) => writeln!(f, "  the cities are joined without any of this")?,
            Some(bound) => {
                let gap = 100.0 * (self.achieved as f64 / bound as f64 - 1.0);
                writeln!(f, "  within {gap:.1}% of optimal: no plan can go below {bound}")?;
            }
            None => {}
        }
        // One line for each reason; semicolons part the networks.
        let mut cut_off: Vec<_> = self.cut_off.iter().collect();
        cut_off.sort_by_key(|network| &network.reason);
        for networks in cut_off.chunk_by(|a, b| a.reason == b.reason) {
            let names: Vec<_> = networks.iter().map(|network| network.cities.join(", ")).collect();
            writeln!(f, "  cut off, as {}: {}", networks[0].reason, printable(names.join("; ")))?;
        }
        Ok(())
    }
}
