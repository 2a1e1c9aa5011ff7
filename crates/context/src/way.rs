//! How the enemy can be reached, by the map and by what the army has found out.

use crate::{Context, FieldKey, Route, Source};

/// What an army has found out about the way to the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Way {
    /// It is as the map shows it, on which undiscovered tiles count as open.
    #[default]
    AsMapped,
    /// Nobody can walk it, whatever the map shows.
    ClosedOnFoot,
}

impl Context<'_> {
    /// Tells all modules what was found out about the way to the enemy.
    pub fn note_way(&mut self, way: Way) {
        self.sighting.way = way;
    }

    /// Whether the known enemy buildings can be reached by swimming, but not on foot.
    pub fn is_enemy_overseas(&mut self) -> bool {
        match self.sighting.way {
            Way::AsMapped => self.fields.is_enemy_overseas(self.world),
            Way::ClosedOnFoot => self.fields.reaches_enemy(self.world, Route::Swimming),
        }
    }

    /// The steps on foot from the town to the nearest enemy building. With none known that is taken to be
    /// half of the map's longer side, and with none in reach all of it.
    pub fn steps_to_enemy(&mut self) -> u32 {
        let world = self.world;
        let side = world.grid().width().max(world.grid().height());
        if world.enemy_buildings().next().is_none() {
            return side / 2;
        }
        let town = FieldKey::new(Source::OwnBuildings, Route::Walking);
        let areas = world.enemy_buildings().map(|building| world.foreign_footprint(building));
        let steps = areas.filter_map(|area| Some(self.fields.approach(world, town, area)?.0)).min();
        steps.filter(|_| self.sighting.way == Way::AsMapped).unwrap_or(side)
    }
}
