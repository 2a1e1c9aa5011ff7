//! The result, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use freeciv::City;
use serde::Serialize;

use super::outcome::Outcome;
use crate::table::printable;

/// The most tiles of a step that the text spells out.
const SHOWN_TILES: usize = 8;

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
    missing_technologies: Vec<String>,
    first_steps: Vec<FirstStep>,
    cut_off: Vec<CutOff>,
    left_out: Vec<LeftOut>,
    /// The tiles of this network that an ally's plan builds.
    left_to_allies: Vec<[i32; 2]>,
    #[serde(skip)]
    has_workers: bool,
    /// The planned tiles that no worker can walk to.
    out_of_reach: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lower_bound: Option<u64>,
    /// The plan's own figure for what `lower_bound` measures.
    #[serde(skip)]
    pub(super) achieved: u64,
}

/// One of the links to build first.
#[derive(Serialize)]
struct FirstStep {
    cities: Vec<String>,
    tiles: Vec<[i32; 2]>,
    #[serde(skip)]
    place: String,
}

/// A network that cannot be joined to the player's largest.
#[derive(Serialize)]
struct CutOff {
    cities: Vec<String>,
    reason: String,
}

/// A place that could be joined, and is not.
#[derive(Serialize)]
struct LeftOut {
    city: Option<String>,
    tile: [i32; 2],
    reason: String,
}

impl PlayerSummary {
    pub(super) fn new(Outcome { works, plan, cut_off, left_out, first_steps }: &Outcome) -> Self {
        let player = works.player();
        let names = |cities: &[&City]| cities.iter().map(|city| city.name.clone()).collect();
        let cut_off = cut_off.iter().map(|(cities, obstacle)| CutOff {
            cities: names(cities),
            reason: obstacle.to_string(),
        });
        let first_steps = first_steps.iter().map(|step| FirstStep {
            cities: names(&step.cities),
            tiles: step.tiles.iter().map(|pos| [pos.x, pos.y]).collect(),
            place: step.place(),
        });
        let left_out = left_out.iter().map(|(pos, city, reason)| LeftOut {
            city: city.map(String::from),
            tile: [pos.x, pos.y],
            reason: reason.to_string(),
        });
        let reach = works.within_reach();
        let remote = plan.new_tiles().iter().filter(|&&pos| !reach.contains(pos));
        Self {
            player: player.number,
            name: player.name.clone(),
            nation: player.nation.clone(),
            cities: player.cities.len(),
            networks: plan.networks(),
            new_tiles: plan.new_tiles().iter().map(|pos| [pos.x, pos.y]).collect(),
            build_time: plan.build_time(),
            missing_technologies: works.missing_technologies().map(String::from).collect(),
            first_steps: first_steps.collect(),
            cut_off: cut_off.collect(),
            left_out: left_out.collect(),
            left_to_allies: works.left_to_allies(plan).iter().map(|pos| [pos.x, pos.y]).collect(),
            has_workers: !reach.is_empty(),
            out_of_reach: remote.map(|pos| [pos.x, pos.y]).collect(),
            lower_bound: None,
            achieved: 0,
        }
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
        if !self.missing_technologies.is_empty() {
            let names = printable(self.missing_technologies.join(", "));
            writeln!(f, "  missing technology: {names}")?;
        }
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
        for (number, step) in (1..).zip(&self.first_steps) {
            let (shown, others) = step.tiles.split_at(step.tiles.len().min(SHOWN_TILES));
            let mut tiles: Vec<_> = shown.iter().map(|[x, y]| format!("{x},{y}")).collect();
            tiles.extend((!others.is_empty()).then(|| format!("and {} more", others.len())));
            writeln!(f, "  step {number}, {}: {}", printable(&step.place), tiles.join(" "))?;
        }
        let remote =
            if self.has_workers { "where no worker can get" } else { "waiting for a first worker" };
        for (tiles, remark) in
            [(&self.left_to_allies, "left to allies"), (&self.out_of_reach, remote)]
        {
            if !tiles.is_empty() {
                writeln!(f, "  {remark}: {}", count(tiles.len(), "tile", "tiles"))?;
            }
        }
        self.write_unjoined(f)
    }
}

impl PlayerSummary {
    fn write_unjoined(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left_out = BTreeMap::<_, Vec<_>>::new();
        for LeftOut { city, tile: [x, y], reason } in &self.left_out {
            left_out
                .entry(reason)
                .or_default()
                .push(city.clone().unwrap_or_else(|| format!("{x},{y}")));
        }
        for (reason, places) in left_out {
            writeln!(f, "  left out, as {reason}: {}", printable(places.join("; ")))?;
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
