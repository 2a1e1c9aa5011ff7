//! What the army learns that the catalogue does not say, such as that a building shoots.

use context::prelude::*;

/// A target that takes no damage for so many steps with the army at it is left alone for as long.
const STALL_STEPS: u32 = 300;
/// An enemy unit this near to the army accounts for its losses.
const FIELD_TILES: u32 = 14;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lessons {
    /// Targets that were given up, and when.
    shunned: Vec<(Pos, u32)>,
    /// The troops in the last turn, and those lost on this march with nothing in sight to account for it.
    roll: Vec<UnitId>,
    losses: u32,
    /// The troops that such losses have shown to be needed.
    pub(super) least_troops: u32,
}

impl Lessons {
    /// Counts the losses of `troops`, which were on a `march` to a target from a place.
    pub(super) fn follow(&mut self, cx: &Context, troops: &[&Unit], march: Option<(Rect, Pos)>) {
        let (world, count) = (cx.world, troops.len() as u32);
        self.shunned.retain(|it| cx.since(it.1) < STALL_STEPS * world.step_ticks());
        let former = std::mem::replace(&mut self.roll, troops.iter().map(|it| it.id).collect());
        let is_explained = |(target, place): (Rect, Pos)| {
            world.foreign_units.iter().any(|it| world.grid().distance(place, it.pos) <= FIELD_TILES)
                || world.towers_over(target.centre()) > 0
        };
        if march.is_none_or(is_explained) {
            self.losses = 0;
            return;
        }
        let mut alive: Vec<_> = world.units.iter().map(|it| it.id).collect();
        alive.sort_unstable();
        let dead = former.iter().filter(|id| alive.binary_search(id).is_err()).count();
        self.losses = self.losses.saturating_add(dead as u32).min(1 << 16);
        if 2 * self.losses > count {
            self.least_troops = self.least_troops.max(2 * (self.losses + count) + 1);
        }
    }

    /// Gives up on `target`, if nothing has come of the march on it `since` long ago.
    pub(super) fn note_stall(&mut self, cx: &Context, target: Pos, since: u32) {
        if cx.since(since) > STALL_STEPS * cx.world.step_ticks() && !self.shuns(target) {
            self.shunned.push((target, cx.world.tick));
        }
    }

    pub(super) fn shuns(&self, target: Pos) -> bool {
        self.shunned.iter().any(|it| it.0 == target)
    }

    pub(super) fn report(&self, status: &mut Status) {
        for (pos, tick) in &self.shunned {
            status.line(format_args!("gave up on {pos} at tick {tick}"));
        }
        if self.least_troops > 0 {
            status.line(format_args!(
                "losses to an unknown weapon call for {} troops",
                self.least_troops
            ));
        }
    }
}
