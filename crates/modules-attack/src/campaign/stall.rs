//! Noticing that an attack gains nothing, and where it is held up.

use context::{Way, prelude::*};

use super::crossing::{self, HELD_TILES};

/// What the army has had to show for its time in the field.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Stall {
    /// The finished enemy buildings and the tick, at the last look.
    standing: u32,
    looked: u32,
    /// The ticks afield since one last fell.
    fruitless: u32,
    /// Where the army has taken most blows in that time, and by how many that place leads.
    front: Option<(Pos, u32)>,
    /// The army stays at home until this tick.
    pub(super) until: u32,
    /// Where the last attack that stalled was held up.
    pub(super) held: Option<Pos>,
    /// The army waits for swimmers until this tick at most, since there may be no room for a pool.
    swims_until: Option<u32>,
}

impl Stall {
    /// Counts a blow that a warrior took at `pos`, by Boyer and Moore's majority vote.
    pub(super) fn note_blow(&mut self, grid: Grid, pos: Pos) {
        self.front = match self.front {
            Some((front, lead)) if grid.distance(front, pos) <= HELD_TILES => {
                Some((front, lead.saturating_add(1)))
            }
            Some((front, lead @ 1..)) => Some((front, lead - 1)),
            _ => Some((pos, 1)),
        };
    }

    /// Calls the army home once it has been afield for `patience` ticks in vain. Across a channel or a
    /// causeway its warriors arrive one by one, hungry, and never have the time to train.
    pub(super) fn observe(&mut self, cx: &mut Context, is_afield: bool, patience: Option<u32>) {
        let world = cx.world;
        let standing = world.enemy_buildings().filter(|it| it.phase != Phase::Construction);
        let standing = standing.count() as u32;
        if standing < self.standing || standing == 0 {
            (self.fruitless, self.front) = (0, None);
        } else if is_afield {
            self.fruitless = self.fruitless.saturating_add(cx.since(self.looked));
        }
        (self.standing, self.looked) = (standing, world.tick);
        let has_walked = cx.outlook.way == Way::AsMapped;
        if self.swims_until.take_if(|&mut tick| has_walked || world.tick >= tick).is_some() {
            cx.outlook.way = Way::AsMapped;
        }
        if let Some(patience) = patience.filter(|&ticks| self.fruitless >= ticks) {
            self.break_off(cx, patience);
        }
    }

    fn break_off(&mut self, cx: &mut Context, rest_ticks: u32) {
        (self.fruitless, self.until) = (0, cx.world.tick.saturating_add(rest_ticks));
        self.held = self.front.take().map(|(pos, _)| pos);
        let is_walking = cx.route_to_enemy() == Route::Walking;
        if is_walking && self.held.is_some_and(|it| crossing::calls_for_swimmers(cx.world, it)) {
            // That has pools built, and makes the army of swimmers.
            cx.outlook.way = Way::ClosedOnFoot;
            self.swims_until = Some(self.until.saturating_add(rest_ticks));
        }
    }

    pub(super) fn report(&self, status: &mut Status) {
        if let Some(held) = self.held {
            let way = if self.swims_until.is_some() { "swims" } else { "looks for a way" };
            status.line(format_args!("it was held up at {held}, and {way} round that"));
        }
    }
}
