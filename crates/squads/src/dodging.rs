//! Finds out in play whether blows can be dodged, where the catalogue does not say.

use world::{Action, Blows, UnitId, World};

use crate::board::Board;

/// One miss may be chance.
const LEAST_MISSES: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Dodging {
    trial: Option<Trial>,
    hits: u32,
    misses: u32,
}

/// A blow at a foe who will have stepped away when it lands.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Trial {
    foe: UnitId,
    hp: u32,
    lands: u32,
}

impl Dodging {
    /// What the blows do, as far as the trials up to now have shown.
    pub(crate) fn judge(&mut self, world: &World) -> Blows {
        if let Some(trial) = self.trial.take_if(|it| world.tick > it.lands) {
            let foe = world.foreign_units.iter().find(|it| it.id == trial.foe);
            let count = if foe.is_some_and(|it| it.hp == Some(trial.hp)) {
                &mut self.misses
            } else {
                &mut self.hits
            };
            *count = count.saturating_add(1);
        }
        let are_dodged = self.misses >= LEAST_MISSES && self.misses > self.hits;
        world.catalogue.blows.unwrap_or(if are_dodged { Blows::CanBeDodged } else { Blows::Follow })
    }

    /// Takes one of the blows under way as the next trial.
    pub(crate) fn watch(&mut self, board: &Board) {
        if self.trial.is_some() || board.world.catalogue.blows.is_some() {
            return;
        }
        self.trial = board.activities.iter().flatten().find_map(|blow| {
            let Action::Attack(tile) = blow.action else { return None };
            let foe = board.foes.near(tile, 0).find(|foe| foe.area.origin == tile)?;
            // A step that ends just as the blow lands proves nothing.
            let trial = Trial { foe: foe.id?, hp: foe.hp, lands: blow.until };
            (!foe.stays_past(blow.until.saturating_sub(1))).then_some(trial)
        });
    }
}
