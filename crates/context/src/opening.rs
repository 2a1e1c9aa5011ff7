use crate::{Context, Count, Ticks, Tiles};

/// The start of a game against an enemy who is near, when whatever is not needed for the first battles
/// must wait. It is over as soon as one of these limits is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Opening {
    /// The most [steps to the enemy](crate::Fields::steps_to_enemy).
    pub enemy_tiles: Tiles,
    /// The most units.
    pub until_units: Count,
    /// Its end in time.
    pub until_tick: Ticks,
}

impl Default for Opening {
    fn default() -> Self {
        Self { enemy_tiles: 60.into(), until_units: 70.into(), until_tick: 0.into() }
    }
}

impl Context<'_> {
    /// Whether the game is in its [`Opening`].
    pub fn is_opening(&mut self) -> bool {
        let Opening { enemy_tiles, until_units, until_tick } = self.opening;
        self.world.tick < until_tick.get()
            && self.world.units.len() as u32 <= until_units.get()
            && self.fields.steps_to_enemy(self.world) <= enemy_tiles.get()
    }
}
