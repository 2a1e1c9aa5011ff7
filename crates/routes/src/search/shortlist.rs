//! Of many goals, most are too far off to matter. A search first heads for the near ones, and again
//! only if the cost that it finds leaves others a chance.

use alloc::vec::Vec;

use grid::Pos;

use super::ends::End;
use super::estimate::Estimate;
use crate::map::{Flow, Ground};

/// So few goals are all on the list.
const FEW: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Shortlist {
    /// For each goal, no more than it costs to get there. Empty once all are on the list.
    bounds: Vec<u32>,
    /// The greatest bound on the list.
    limit: u32,
    estimate: Estimate,
}

impl Shortlist {
    #[inline]
    pub(super) fn start(&mut self, ground: &impl Ground, start: Pos, goals: &[Pos]) {
        self.bounds.clear();
        if goals.len() > FEW {
            let lattice = ground.lattice();
            // A large unit arrives short of its goal, and a blocked goal may be cheap to enter.
            let step = u64::from(
                lattice.lengths[0].max(lattice.lengths[4]) * u32::from(ground.cheapest_tile()),
            );
            let slack = step.saturating_mul(3 * u64::from(lattice.unit_size) - 2);
            self.estimate.aim(ground, Flow::Backwards, [End::at(start)].into_iter());
            let bound = |&goal| self.estimate.by_beacons(ground, goal).saturating_sub(slack) as u32;
            self.bounds.extend(goals.iter().map(bound));
            let least = u64::from(self.bounds.iter().fold(u32::MAX, |least, &it| least.min(it)));
            self.limit = (least + least / 2)
                .saturating_add(slack.saturating_mul(2))
                .min(u32::MAX.into()) as u32;
        }
    }

    /// Puts all goals on the list that may be reached for `cost`, and says whether any is new.
    #[inline]
    pub(super) fn widen(&mut self, cost: u32) -> bool {
        let before = core::mem::replace(&mut self.limit, cost);
        self.limit = self.limit.max(before);
        cost > before && self.bounds.iter().any(|&bound| before < bound && bound <= cost)
    }

    pub(super) fn close(&mut self) {
        self.bounds.clear();
    }

    /// Appends the positions at which the unit has reached a goal on the list.
    #[inline]
    pub(super) fn arrivals(&self, ground: &impl Ground, goals: &[Pos], arrivals: &mut Vec<Pos>) {
        if self.bounds.is_empty() {
            return goals.iter().for_each(|&goal| ground.arrivals(goal, arrivals));
        }
        let listed = goals.iter().zip(&self.bounds).filter(|&(_, &bound)| bound <= self.limit);
        listed.for_each(|(&goal, _)| ground.arrivals(goal, arrivals));
    }
}
