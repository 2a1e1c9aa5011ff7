use world::World;

use crate::Way;

/// What all modules know of the war: chiefly the most enemy warriors that were seen at once, fading with time.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sighting {
    warriors: u32,
    tick: u32,
    forget_ticks: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) way: Way,
    /// The tick before which the army stays at home.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) first_march: u32,
}

impl Sighting {
    pub(crate) fn new(forget_ticks: u32) -> Self {
        Self { warriors: 0, tick: 0, forget_ticks, way: Way::AsMapped, first_march: 0 }
    }

    pub(crate) fn observe(&mut self, world: &World) {
        let in_sight = world.match_for(world.enemy_troops());
        if in_sight >= self.warriors_at(world.tick) {
            (self.warriors, self.tick) = (in_sight, world.tick);
        }
    }

    pub(crate) fn warriors_at(self, tick: u32) -> u32 {
        self.warriors.saturating_sub(tick.abs_diff(self.tick) / self.forget_ticks.max(1))
    }
}
