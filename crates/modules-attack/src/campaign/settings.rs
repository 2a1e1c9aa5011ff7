use std::collections::BTreeMap;

use context::prelude::*;

settings! {
    /// The settings of [`Campaign`](crate::Campaign).
    pub struct CampaignSettings {
        /// The least level of the army, while the team can train warriors. The others stay to train.
        level: Bounded<0, 15> = 1,
        /// The army stays at home until this tick.
        from_tick: Ticks = 0,
        /// The healthy warriors of that level that it takes to march.
        launch_warriors: Count = 4,
        /// It also takes this share of the most enemy warriors that were seen at once.
        odds_percent: Percent = 115,
        /// While the army waits, it takes one warrior fewer after each span of this length.
        impatience_ticks: Divisor = 1500,
        /// With fewer warriors on its flags than this, the army goes home.
        #[at_most(launch_warriors)]
        least_warriors: Count = 3,
        /// The warriors of one flag. A larger army has several.
        flag_warriors: Bounded<1, 255> = 8,
        /// The most flags.
        most_flags: Bounded<0, 64> = 28,
        /// A flag's reach.
        radius_tiles: Tiles = 4,
        /// How far short of its target the army gathers.
        rally_tiles: Tiles = 1,
        /// The share of the army that must have gathered.
        gather_percent: Percent = 45,
        /// The longest wait for that, not counting the march.
        gather_ticks: Ticks = 300,
        /// The time allowed for each step of the march.
        step_ticks: Ticks = 22,
        /// The army falls back when enemy warriors are this share of its own in the battle.
        retreat_percent: Percent = 200,
        /// How far from the flags a warrior counts as being in the battle.
        battle_tiles: Tiles = 9,
        /// A target that takes no damage for this long is given up.
        give_up_ticks: Ticks = 2000,
        /// How long it is then left alone.
        shun_ticks: Ticks = 800,
        /// An army that has razed nothing in so long a time afield goes home for as long, to train and to come
        /// back in one body, by another crossing or swimming if it can; 0 is never.
        stall_ticks: Optional<Ticks> = 5000,
        /// For each kind of building by name, how far out of its way the army goes to reach one.
        worth_tiles: BTreeMap<String, Tiles> = BTreeMap::new(),
        /// How much further away a target seems for each enemy tower that covers it.
        tower_tiles: Tiles = 4,
        /// How much further away a target seems where the enemy's troops are strongest.
        threat_tiles: Optional<Tiles> = 0,
        /// How far towards the enemy the army waits, or at a pass up to twice as far; 0 is at home.
        muster_tiles: Optional<Tiles> = 0,
        /// After waiting this long, the army marches and fights on whatever the odds; 0 is never.
        all_in_ticks: Optional<Ticks> = 0,
        /// Each further flag strikes another building up to this far from the target; with 0 all stand together.
        spread_tiles: Tiles = 17,
    }
    retired: most_recruits, reach_tiles, joint_tiles, muster_ticks, search_ticks, hiring_ticks
}
