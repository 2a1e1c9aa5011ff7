use std::collections::BTreeMap;

use context::{Bounded, Count, Percent, Ticks, Tiles};

/// The settings of [`Campaign`](crate::Campaign).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct CampaignSettings {
    /// The least level of the army, while the team can train warriors. The others stay to train.
    pub level: Bounded<0, 15>,
    /// While more warriors than this are below that level, they would wait too long, and march too.
    pub most_recruits: Count,
    /// The army stays at home until this tick.
    pub from_tick: Ticks,
    /// The healthy warriors of that level that it takes to march.
    pub launch_warriors: Count,
    /// It also takes this share of the most enemy warriors that were seen at once.
    pub odds_percent: Percent,
    /// While the army waits, it takes one warrior fewer after each span of this length.
    pub impatience_ticks: Bounded<1, 1_000_000>,
    /// With fewer warriors on its flags than this, the army goes home.
    pub least_warriors: Count,
    /// The warriors of one flag. A larger army has several flags in one place.
    pub flag_warriors: Bounded<1, 20>,
    /// The most flags.
    pub most_flags: Bounded<0, 64>,
    /// A flag's reach.
    pub radius_tiles: Tiles,
    /// How far short of its target the army gathers.
    pub rally_tiles: Tiles,
    /// The share of the army that must have gathered.
    pub gather_percent: Percent,
    /// The longest wait for that, not counting the march.
    pub gather_ticks: Ticks,
    /// The time allowed for each step of the march.
    pub step_ticks: Ticks,
    /// The army falls back when enemy warriors are this share of its own in the battle.
    pub retreat_percent: Percent,
    /// How far from the flags a warrior counts as being in the battle.
    pub battle_tiles: Tiles,
    /// A target that is more steps than this from the town is left alone, since the army would starve; 0 is any.
    pub reach_tiles: Tiles,
    /// A target that takes no damage for this long is given up.
    pub give_up_ticks: Ticks,
    /// How long it is then left alone.
    pub shun_ticks: Ticks,
    /// For each kind of building by name, how far out of its way the army goes to reach one.
    pub worth_tiles: BTreeMap<String, Tiles>,
    /// How much further away a target seems for each enemy tower that covers it.
    pub tower_tiles: Tiles,
    /// How much further away a target seems where the enemy's troops are strongest.
    pub threat_tiles: Tiles,
    /// How much nearer a target seems if its team is the one that all allies pick: the first in number.
    pub joint_tiles: Tiles,
    /// How far towards the enemy the army waits, or at a pass up to twice as far; with 0 it has no flag.
    pub muster_tiles: Tiles,
    /// How long it waits there before it disperses, since warriors on a flag do not train; 0 is for good.
    pub muster_ticks: Ticks,
    /// After waiting this long, the army marches and fights on whatever the odds; 0 is never.
    pub all_in_ticks: Ticks,
    /// While no enemy is known, the army searches, and gives each place this long; 0 is never.
    pub search_ticks: Ticks,
    /// If the flags draw none of the idle warriors for this long, undiscovered ground must close the way on
    /// foot; 0 is never.
    pub hiring_ticks: Ticks,
    /// Each further flag strikes another building up to this far from the target; with 0 all stand together.
    pub spread_tiles: Tiles,
}

impl Default for CampaignSettings {
    fn default() -> Self {
        Self {
            level: 1.into(),
            most_recruits: 10_000.into(),
            from_tick: 0.into(),
            launch_warriors: 14.into(),
            odds_percent: 130.into(),
            impatience_ticks: 1500.into(),
            least_warriors: 4.into(),
            flag_warriors: 20.into(),
            most_flags: 6.into(),
            radius_tiles: 5.into(),
            rally_tiles: 12.into(),
            gather_percent: 70.into(),
            gather_ticks: 300.into(),
            step_ticks: 18.into(),
            retreat_percent: 170.into(),
            battle_tiles: 9.into(),
            reach_tiles: 0.into(),
            give_up_ticks: 1500.into(),
            shun_ticks: 4000.into(),
            worth_tiles: BTreeMap::new(),
            tower_tiles: 4.into(),
            threat_tiles: 0.into(),
            joint_tiles: 0.into(),
            muster_tiles: 0.into(),
            muster_ticks: 0.into(),
            all_in_ticks: 0.into(),
            search_ticks: 0.into(),
            hiring_ticks: 0.into(),
            spread_tiles: 0.into(),
        }
    }
}
