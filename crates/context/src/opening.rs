use crate::{Context, Count, Ticks, Tiles};

/// The start of a game against an enemy who is near, when whatever is not needed for the first battles
/// must wait. It is over as soon as one of these limits is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Opening {
    /// The most [steps to the enemy](Context::steps_to_enemy).
    pub enemy_tiles: Tiles,
    /// The most units.
    pub until_units: Count,
    /// Its end in time.
    pub until_tick: Ticks,
    /// A map with no side longer than this is small: no enemy is far, even overseas.
    pub small_map_tiles: Tiles,
    /// The opening's end on such a map, in place of `until_tick`.
    pub small_map_tick: Ticks,
}

impl Default for Opening {
    fn default() -> Self {
        Self {
            enemy_tiles: 60.into(),
            until_units: 70.into(),
            until_tick: 0.into(),
            small_map_tiles: 0.into(),
            small_map_tick: 0.into(),
        }
    }
}

impl Context<'_> {
    /// Tells all modules that the army may not march before `tick`. Until then there is no opening, since no
    /// early attack would repay it, except on a small map.
    pub fn note_first_march(&mut self, tick: u32) {
        self.sighting.first_march = tick;
    }

    /// Whether the army may not march yet, or has no enemy to march against.
    pub fn is_army_held_back(&self) -> bool {
        self.world.tick < self.sighting.first_march || self.world.enemies.is_empty()
    }

    /// Whether the game is in its [`Opening`].
    pub fn is_opening(&mut self) -> bool {
        let (world, opening) = (self.world, self.opening);
        let is_small =
            world.grid().width().max(world.grid().height()) <= opening.small_map_tiles.get();
        let end = if is_small { opening.small_map_tick } else { opening.until_tick };
        world.tick < end.get()
            && !world.enemies.is_empty()
            && world.units.len() as u32 <= opening.until_units.get()
            && (is_small
                || !self.is_army_held_back() && self.steps_to_enemy() <= opening.enemy_tiles.get())
    }
}
