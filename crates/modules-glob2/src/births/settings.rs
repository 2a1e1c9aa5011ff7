use context::prelude::*;

use crate::StaffRange;

settings! {
    /// The settings of [`Births`](crate::Births).
    pub struct BirthsSettings {
        /// The workers that come before any warrior. A slow start waits for fewer, down to half.
        #[at_most(most_workers)]
        first_workers: Count = 17,
        /// Each further building that breeds, or site of one, adds so many.
        swarm_workers: Count = 11,
        /// So does an enemy who is far away: so many for every hundred steps beyond 55.
        distance_percent: Percent = 52,
        /// The share of warriors among births after that.
        warrior_percent: Percent = 60,
        /// Only workers are bred while they are fewer than this share of the warriors.
        upkeep_percent: Percent = 56,
        /// Only warriors are bred while they are fewer than this share of the enemy's seen of late.
        match_percent: Percent = 140,
        /// From this many workers on, only warriors are bred.
        most_workers: Count = 120,
        /// So they are while more than this share of the workers is idle.
        idle_percent: Percent = 29,
        /// The most warriors.
        most_warriors: Count = 120,
        /// The workers that come before any explorer.
        explore_from_workers: Count = 8,
        /// Until an enemy building is found, one explorer is kept for so many tiles of the map, as far as workers allow.
        tiles_per_explorer: Divisor = 7000,
        /// The explorers that are kept after that.
        explorers: Count = 1,
        /// The workers who bring food to each building that breeds.
        workers: StaffRange = StaffRange::new::<0, 14>(),
        /// The jobs that are offered, as a share of the workers. Below 100 some have time to train.
        busy_percent: Percent = 116,
        /// Breeding gets the fewest workers while this share of the units has nowhere to eat.
        unfed_percent: Percent = 24,
        /// So it does while the buildings that feed are less full than this.
        stock_percent: Percent = 10,
        /// Only explorers are bred while the tiles of food around the town are fewer than this share of the units.
        /// Each counts by its soil: one that never regrows for 30%.
        crop_percent: Percent = 30,
        /// How much its demand for workers counts.
        priority: Priority = Priority::Medium,
        /// The game has an opening, for an early battle, on a small map or while the enemy is within so many steps.
        opening_tiles: Tiles = 0,
        /// It is over with more units than this; 0 is no opening.
        opening_units: Count = 78,
        /// It is over at this tick. On a small map it lasts nearly twice as long, wherever the enemy is.
        opening_ticks: Ticks = 14_000,
        /// The pace in the opening. Unless stated here, `warrior_percent`, `upkeep_percent`, `busy_percent`,
        /// `stock_percent` and `crop_percent` are 140%, 79%, 98%, 30% and 100% of those above.
        opening: Pace = Pace::default(),
        /// The pace while the army may not march or has no enemy. Unless stated here, those five are
        /// 42%, 411%, 76%, 250% and 333% of those above.
        held_back: Pace = Pace::default(),
        /// The pace of a grown team. Unless stated here, they are 67%, 125%, 60%, 300% and 267% of those above.
        grown: Pace = Pace::default(),
        /// The units from which a team is grown.
        grown_units: Count = 85,
    }
    retired: impatience_ticks, most_first_workers, near_tiles, most_recruits, units_per_place,
        room_percent, food_tiles, crop_tiles, largest_ratio
}

settings! {
    /// What takes the place of some [`BirthsSettings`], of the same names, for a stage of the game.
    #[derive(Copy)]
    pub struct Pace {
        /// The share of warriors among births.
        warrior_percent: Option<Percent> = None,
        /// The fewest workers, as a share of the warriors.
        upkeep_percent: Option<Percent> = None,
        /// The jobs that are offered, as a share of the workers.
        busy_percent: Option<Percent> = None,
        /// How full the buildings that feed must be.
        stock_percent: Option<Percent> = None,
        /// The fewest tiles of food, as a share of the units.
        crop_percent: Option<Percent> = None,
    }
}
