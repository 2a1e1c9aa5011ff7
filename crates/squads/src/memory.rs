//! What is remembered of each unit from tick to tick.

use std::collections::BTreeMap;
use std::mem;

use crowds::{Goal, Status};
use world::{Pos, UnitId};

use crate::beeline::Approach;
use crate::board::Board;
use crate::front::Nerve;
use crate::intent::{Intent, Way};
use crate::shuttle::Trip;
use crate::{Errand, Progress};

/// For how many of its steps a unit that has found no way does not ask again.
const RETRY_STEPS: u32 = 8;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Memory {
    pub(crate) errand: Option<(Errand, Progress)>,
    /// Since when it has not done as it meant to.
    pub(crate) held_back: Option<u32>,
    /// When it first did otherwise, since it last struck or had no enemy near.
    pub(crate) distracted: Option<u32>,
    /// Where it was going when it was last free to choose.
    pub(crate) goal: Option<Goal>,
    pub(crate) is_at_goal: bool,
    pub(crate) approach: Approach,
    pub(crate) trip: Trip,
    pub(crate) nerve: Nerve,
    /// Whether it found no step when it last wanted one.
    pub(crate) is_waiting: bool,
    compromise: Option<Compromise>,
}

/// The nearest that a unit can get to a target that was out of reach, at a tick and an edition of
/// the walls.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Compromise {
    target: Pos,
    nearest: Pos,
    tick: u32,
    edition: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Memories(BTreeMap<UnitId, Memory>);

impl Memories {
    /// The same errand again changes nothing.
    pub(crate) fn send(&mut self, units: &[UnitId], errand: Errand) {
        for &id in units {
            let current = &mut self.0.entry(id).or_default().errand;
            *current = current.filter(|it| it.0 == errand).or(Some((errand, Progress::UnderWay)));
        }
    }

    pub(crate) fn release(&mut self, units: &[UnitId]) {
        for &id in units {
            self.0.entry(id).and_modify(|memory| memory.errand = None);
        }
    }

    pub(crate) fn progress(&self, id: UnitId) -> Option<Progress> {
        self.0.get(&id)?.errand.map(|(_, progress)| progress)
    }

    pub(crate) fn forget_ways(&mut self) {
        self.0.values_mut().for_each(|memory| (memory.compromise, memory.goal) = (None, None));
    }

    /// The units that are on an errand, by id.
    pub(crate) fn sent(&self) -> impl Iterator<Item = UnitId> {
        self.0.iter().filter(|(_, memory)| memory.errand.is_some()).map(|(&id, _)| id)
    }

    /// One for each unit on `board`, in their order. The dead are forgotten.
    pub(crate) fn recall(&mut self, board: &Board) -> Vec<&mut Memory> {
        let ids = board.roster.units.iter().map(|unit| unit.id);
        if !self.0.keys().copied().eq(ids.clone()) {
            let mut former = mem::take(&mut self.0);
            self.0 = ids.map(|id| (id, former.remove(&id).unwrap_or_default())).collect();
        }
        self.0.values_mut().collect()
    }
}

impl Memory {
    /// Whether it stops for no enemy.
    pub(crate) const fn is_hurrying(&self) -> bool {
        matches!(self.errand, Some((Errand::Move(_), Progress::UnderWay)))
    }

    /// Lets the unit `at` try again for what was out of reach, if the walls have changed since.
    pub(crate) fn take_heart(&mut self, board: &Board, at: usize) {
        self.compromise.take_if(|it| {
            let is_old = board.world.tick.abs_diff(it.tick) >= board.ticks(at, RETRY_STEPS);
            is_old && it.edition != board.terrain.edition
        });
    }

    pub(crate) fn settle_for(&mut self, board: &Board, target: Pos, nearest: Pos) {
        let (tick, edition) = (board.world.tick, board.terrain.edition);
        self.compromise = Some(Compromise { target, nearest, tick, edition });
    }

    pub(crate) fn adopt(&mut self, intent: &Intent) {
        let goal = match (intent, intent.way(), self.compromise) {
            (_, Some(way), Some(it)) if self.is_cut_off(way) => Some(Goal::around(it.nearest)),
            (_, Some(Way { goal, .. }), _) | (Intent::Besiege(goal), ..) => Some(goal.clone()),
            _ => None,
        };
        if goal != self.goal {
            (self.goal, self.approach) = (goal, Approach::default());
        }
    }

    /// Whether `intent` needs no way that was found to be closed.
    pub(crate) fn allows(&self, intent: &Intent) -> bool {
        !intent.way().is_some_and(|way| self.is_cut_off(way))
    }

    fn is_cut_off(&self, way: &Way) -> bool {
        self.compromise.is_some_and(|it| it.target == way.target)
    }

    /// Takes in how the crowd says that it is doing.
    pub(crate) fn note(&mut self, status: Option<Status>) {
        self.is_at_goal = status == Some(Status::Arrived);
        let Some((errand, progress)) = &mut self.errand else { return };
        if *progress != Progress::Arrived && self.goal == Some(Goal::around(errand.place())) {
            *progress = match status {
                Some(Status::Arrived) => Progress::Arrived,
                Some(Status::Blocked) => Progress::Blocked,
                Some(Status::Unreachable | Status::GoalBarred) => Progress::Unreachable,
                _ => Progress::UnderWay,
            };
        }
    }
}
