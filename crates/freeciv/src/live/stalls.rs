//! Tiles that workers do not get built, though they have the time.
//!
//! A foreign unit may sit on a tile for good, and workers drop their work when an enemy is near.

use std::collections::{BTreeMap, BTreeSet};

use grid::Pos;

use super::front::Front;
use crate::Works;

/// The turns that a tile may wait while there are hands to spare. It covers a short walk and the work.
const PATIENCE: u32 = 6;
/// What one turn counts for while a foreign unit stands on the tile.
const OCCUPIED: u32 = 3;
const TERRAIN_WORK: [&str; 6] = ["Road", "Mine", "Irrigate", "Transform", "Cultivate", "Plant"];

#[derive(Clone, Debug, Default)]
pub(super) struct Stalls {
    turn: Option<u32>,
    waits: BTreeMap<Pos, u32>,
}

impl Stalls {
    /// Takes note that `wanted` are still unbuilt in the save of `works`.
    pub(super) fn watch(&mut self, works: &Works, front: &Front, wanted: &BTreeSet<Pos>) {
        let (save, player) = (works.save(), works.player());
        if self.turn.replace(save.turn()) == Some(save.turn()) {
            return;
        }
        let is_foreign = |number| number != player.number && !player.allies.contains(&number);
        let others = save.players().iter().filter(|other| is_foreign(other.number));
        let occupied: BTreeSet<Pos> =
            others.flat_map(|other| &other.units).map(|unit| unit.pos).collect();
        let elsewhere = player.units.iter().filter(|unit| !wanted.contains(&unit.pos));
        let activities = elsewhere.filter_map(|unit| save.activities.get(unit.activity?));
        let spare = activities.filter(|name| TERRAIN_WORK.contains(&name.as_str())).count();

        self.waits.retain(|pos, _| wanted.contains(pos));
        for &pos in wanted {
            // A worker who could get at a task would have taken it before any work of its own.
            let wait = if front.lasting.contains(&pos) {
                PATIENCE
            } else if occupied.contains(&pos) {
                OCCUPIED
            } else {
                (2 * spare >= wanted.len()).into()
            };
            *self.waits.entry(pos).or_default() += wait;
        }
    }

    pub(super) fn tiles(&self) -> BTreeSet<Pos> {
        self.waits.iter().filter(|&(_, &wait)| wait >= PATIENCE).map(|(&pos, _)| pos).collect()
    }
}
