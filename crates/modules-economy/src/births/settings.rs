use context::{Context, Count, Divisor, Percent, Ticks, Tiles, workforce::Priority};

use crate::StaffRange;

/// The settings of [`Births`](crate::Births).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct BirthsSettings {
    /// The workers that come before any warrior.
    pub first_workers: Count,
    /// After each such span it is one worker fewer, down to half, so that a poor start is not undefended;
    /// 0 is never.
    pub impatience_ticks: Ticks,
    /// Each further building that breeds, or site of one, adds so many.
    pub swarm_workers: Count,
    /// The most first workers, whatever is added; 0 is any number.
    pub most_first_workers: Count,
    /// An enemy who is [further](Context::steps_to_enemy) than this leaves time for more.
    pub near_tiles: Tiles,
    /// The workers that this adds, for every hundred steps further.
    pub distance_percent: Percent,
    /// The share of warriors among births after that.
    pub warrior_percent: Percent,
    /// Only warriors are bred while they are fewer than this share of the enemy warriors seen of late.
    pub match_percent: Percent,
    /// From this many workers on, only warriors are bred.
    pub most_workers: Count,
    /// While more than this share of the workers is idle, only warriors are bred.
    pub idle_percent: Percent,
    /// The most warriors.
    pub most_warriors: Count,
    /// While this many warriors are untrained, workers are bred in place of more; 0 is never.
    pub most_recruits: Count,
    /// The same, while the workers are fewer than this share of the warriors.
    pub upkeep_percent: Percent,
    /// The workers that come before any explorer.
    pub explore_from_workers: Count,
    /// One explorer is kept for so many tiles of the map until an enemy building is found.
    pub tiles_per_explorer: Divisor,
    /// The explorers that are kept after that.
    pub explorers: Count,
    /// The workers who bring food to each building that breeds.
    pub workers: StaffRange,
    /// They are at most this share of the food that it has room for, which leaves the rest to other work; 0 is
    /// no limit.
    pub room_percent: Percent,
    /// One that is more steps than this from food gets only the workers that nearer ones leave; 0 makes
    /// no difference between them.
    pub food_tiles: Tiles,
    /// The share of all workers that is given work. The rest have time to train.
    pub busy_percent: Percent,
    /// Breeding gets only the fewest workers while this share of the units has nowhere to eat.
    pub unfed_percent: Percent,
    /// The same, while the buildings that feed hold less than this share of the food that they could.
    pub stock_percent: Percent,
    /// The same, while there are more units than this for each place in the buildings that feed, counting one
    /// that is to come; 0 is any number.
    pub units_per_place: Count,
    /// Nothing is bred while the known tiles of food are fewer than this share of the units. The food
    /// that is saved lets the team begin again after a famine.
    pub crop_percent: Percent,
    /// Only the tiles up to this far from the town count for that; 0 is any.
    pub crop_tiles: Tiles,
    /// How much its demand for workers counts, where units are allocated by priority.
    pub priority: Priority,
    /// The pace during the [opening](context::Opening).
    pub opening: Option<Pace>,
    /// The pace otherwise, while the army is [held back](Context::is_army_held_back) and warriors would only eat.
    pub held_back: Option<Pace>,
    /// The pace of a grown team after it, when training and stock count for more than haste.
    pub grown: Option<Pace>,
    /// The units from which a team is grown.
    pub grown_units: Count,
}

impl Default for BirthsSettings {
    fn default() -> Self {
        Self {
            first_workers: 16.into(),
            impatience_ticks: 0.into(),
            swarm_workers: 0.into(),
            most_first_workers: 0.into(),
            near_tiles: 0.into(),
            distance_percent: 0.into(),
            most_recruits: 0.into(),
            upkeep_percent: 0.into(),
            units_per_place: 0.into(),
            food_tiles: 0.into(),
            crop_percent: 0.into(),
            crop_tiles: 0.into(),
            warrior_percent: 50.into(),
            most_workers: 60.into(),
            idle_percent: 30.into(),
            most_warriors: 200.into(),
            explore_from_workers: 8.into(),
            tiles_per_explorer: 5000.into(),
            explorers: 2.into(),
            workers: StaffRange::new(1, 7),
            room_percent: 0.into(),
            busy_percent: 100.into(),
            match_percent: 0.into(),
            unfed_percent: 8.into(),
            stock_percent: 25.into(),
            priority: Priority::Medium,
            opening: None,
            held_back: None,
            grown: None,
            grown_units: 50.into(),
        }
    }
}

impl BirthsSettings {
    /// The settings that hold at this stage of the game.
    pub(super) fn now(&self, cx: &mut Context) -> Self {
        let is_grown = cx.world.units.len() as u32 >= self.grown_units.get();
        let held_back = self.held_back.filter(|_| cx.is_army_held_back());
        let later = held_back.or(self.grown.filter(|_| is_grown));
        let pace = if cx.is_opening() { self.opening } else { later };
        pace.map_or(self.clone(), |pace| Self {
            warrior_percent: pace.warrior_percent,
            upkeep_percent: pace.upkeep_percent,
            busy_percent: pace.busy_percent,
            stock_percent: pace.stock_percent,
            crop_percent: pace.crop_percent,
            ..self.clone()
        })
    }
}

/// What takes the place of some [`BirthsSettings`], of the same names, for a stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Pace {
    /// The share of warriors among births.
    pub warrior_percent: Percent,
    /// The fewest workers, as a share of the warriors.
    pub upkeep_percent: Percent,
    /// The share of all workers that is given work.
    pub busy_percent: Percent,
    /// How full the buildings that feed must be.
    pub stock_percent: Percent,
    /// The fewest known tiles of food, as a share of the units.
    pub crop_percent: Percent,
}

impl Default for Pace {
    fn default() -> Self {
        let usual = BirthsSettings::default();
        Self {
            warrior_percent: usual.warrior_percent,
            upkeep_percent: usual.upkeep_percent,
            busy_percent: usual.busy_percent,
            stock_percent: usual.stock_percent,
            crop_percent: usual.crop_percent,
        }
    }
}
