//! One guide for each goal, within bounds on memory and on the work of a tick.

mod expedition;
mod guide;
mod schedule;
mod strip;
mod survey;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use grid::Grid;

use crate::map::Change;
use crate::{Goal, Kind};
use expedition::Expedition;
pub(crate) use guide::Guide;
use guide::{Chart, State};
pub(crate) use schedule::{Demand, User};
use survey::Surveyor;

/// The tiles of all whole fields together. Each takes 2 to 8 bytes.
const WHOLE_TILES: usize = 1 << 22;
/// On a large map there are whole fields for so many groups, as long as they have so many tiles.
const GROUPS: (usize, usize) = (32, 1 << 25);
/// The ticks for which a whole field that nobody uses is kept, since workers come back.
const GRACE: u64 = 256;

/// The number of a guide, for as long as a unit uses it in every tick.
pub(crate) type Slot = u32;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Guides {
    /// Some are vacant, and blank.
    all: Vec<Guide>,
    vacant: BTreeSet<Slot>,
    /// The work that earlier ticks have done beyond their share.
    debt: u64,
    /// The tick from which a chart may be drawn round the traffic again.
    calm_until: u64,
    expedition: Option<Expedition>,
    #[cfg_attr(feature = "serde", serde(skip))]
    slots: BTreeMap<(Kind, Goal), Slot>,
    /// The guides of this tick whose target has moved, each with the guide to where it was.
    #[cfg_attr(feature = "serde", serde(skip))]
    heirs: Vec<(Slot, Slot)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    surveyors: Vec<Surveyor>,
}

impl Guides {
    /// The guide to `goal` for a unit that had the guide `before`.
    pub(crate) fn find(
        &mut self,
        grid: Grid,
        kind: Kind,
        goal: &Goal,
        before: Option<Slot>,
    ) -> Slot {
        let before = before.filter(|&slot| self[slot].kind == kind);
        if let Some(slot) = before.filter(|&slot| self[slot].goal.recognises(goal)) {
            return slot;
        }
        self.slots.get(&(kind, goal.clone())).copied().unwrap_or_else(|| {
            let slot = self.add(Guide::new(kind, goal.clone()));
            let forebear = before.filter(|&slot| goal.follows(&self[slot].goal, grid));
            self.heirs.extend(forebear.map(|forebear| (slot, forebear)));
            slot
        })
    }

    fn add(&mut self, guide: Guide) -> Slot {
        let slot = self.vacant.pop_first().unwrap_or(self.all.len() as Slot);
        self.slots.insert((guide.kind, guide.goal.clone()), slot);
        match self.all.get_mut(slot as usize) {
            Some(vacant) => *vacant = guide,
            None => self.all.push(guide),
        }
        slot
    }

    /// One more than the highest slot.
    pub(crate) const fn slots(&self) -> usize {
        self.all.len()
    }

    /// Notes what an edit has done to the map of `kind`.
    pub(crate) fn note_edit(&mut self, kind: Kind, change: Change) {
        let guides = self.all.iter_mut().filter(|guide| guide.kind == kind);
        match change {
            Change::None => return,
            Change::Opening => guides.for_each(|guide| guide.is_dated = true),
            Change::Other => guides.for_each(Guide::outdate),
        }
        self.surveyors.get_mut(kind.index()).into_iter().for_each(Surveyor::outdate);
        if let Some(expedition) = &mut self.expedition
            && expedition.outcome == State::Fresh
            && self.all[expedition.slot as usize].kind == kind
        {
            expedition.outcome = State::Stale;
        }
    }

    /// Lets those who chase a target keep their chart until there is time for a new one.
    fn pass_on_charts(&mut self, now: u64) {
        while let Some((heir, forebear)) = self.heirs.pop() {
            if self[forebear].used_at != now {
                self[heir].chart = core::mem::take(&mut self[forebear].chart);
                self[heir].owed = self[forebear].owed;
                if let Some(expedition) = self.expedition.as_mut().filter(|it| it.slot == forebear)
                {
                    (expedition.slot, expedition.outcome) = (heir, State::Undrawn);
                }
            }
        }
    }

    /// Drops the guides that nobody uses.
    fn prune(&mut self, grid: Grid, now: u64) {
        let mut wholes = self.all.iter().filter(|guide| guide.is_whole()).count();
        for (slot, guide) in (0..).zip(&mut self.all) {
            let is_spared = guide.is_whole() && wholes <= most_wholes(grid) / 2;
            let grace = if is_spared { GRACE } else { 0 };
            if now.saturating_sub(guide.used_at) > grace && self.vacant.insert(slot) {
                wholes -= usize::from(guide.is_whole());
                guide.chart = Chart::Blank;
                self.slots.remove(&(guide.kind, guide.goal.clone()));
            }
        }
    }

    /// Whether `slot` names a guide for `kind`.
    #[cfg(feature = "serde")]
    pub(crate) fn has(&self, slot: Slot, kind: Kind) -> bool {
        let guide = self.all.get(slot as usize);
        guide.is_some_and(|guide| guide.kind == kind) && !self.vacant.contains(&slot)
    }

    /// Makes what is not stored, and says whether the rest is sound.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(&mut self, grid: Grid, kinds: usize) -> bool {
        let taken = (0..).zip(&self.all).filter(|(slot, _)| !self.vacant.contains(slot));
        self.slots = taken.map(|(slot, guide)| ((guide.kind, guide.goal.clone()), slot)).collect();
        let is_sound = |guide: &Guide| {
            guide.kind.index() < kinds && guide.field().is_none_or(|field| field.grid() == grid)
        };
        let is_known = |it: &Expedition| it.is_on(grid) && (it.slot as usize) < self.all.len();
        self.all.iter().all(is_sound)
            && self.expedition.iter().all(is_known)
            && self.vacant.last().is_none_or(|&slot| (slot as usize) < self.all.len())
            && self.slots.len() + self.vacant.len() == self.all.len()
    }
}

fn most_wholes(grid: Grid) -> usize {
    let for_groups = (GROUPS.1 / grid.area()).clamp(4, GROUPS.0);
    (WHOLE_TILES / grid.area()).clamp(for_groups, 256)
}

impl Index<Slot> for Guides {
    type Output = Guide;

    #[inline]
    fn index(&self, slot: Slot) -> &Guide {
        &self.all[slot as usize]
    }
}

impl IndexMut<Slot> for Guides {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Guide {
        &mut self.all[slot as usize]
    }
}
