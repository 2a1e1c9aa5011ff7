//! A flood backwards from the goals, which soon runs dry if they are shut in.
#![expect(clippy::disallowed_types, reason = "the set has fixed seeds, and is never iterated")]

use alloc::vec::Vec;

use grid::Pos;
use hashbrown::HashSet;

use super::finishes::Finish;
use super::marks::{HASHER, Marks, State};
use crate::ground::Ground;

/// The search settles so many tiles before the probe's first step, and so many between steps.
const HEAD_START: u32 = 64;
const PACE: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Probe {
    /// What this flood has seen, and those of the same trip that ran dry.
    seen: HashSet<Pos, ahash::RandomState>,
    flood: Vec<Pos>,
    next: usize,
    /// Tiles to be settled before the next step; `None` once the goals are known to be in reach.
    wait: Option<u32>,
}

impl Probe {
    pub(super) const fn new() -> Self {
        Self { seen: HashSet::with_hasher(HASHER), flood: Vec::new(), next: 0, wait: None }
    }

    pub(super) fn forget(&mut self) {
        self.seen.clear();
        self.wait = None;
    }

    pub(super) fn start(&mut self) {
        self.flood.clear();
        (self.next, self.wait) = (0, Some(HEAD_START));
    }

    /// Whether a flood that ran dry has shown `pos` to be out of reach.
    pub(super) fn rules_out(&self, pos: Pos) -> bool {
        self.seen.contains(&pos)
    }

    /// Keeps pace with a search that has settled a tile, and says whether no finish can be reached.
    #[inline]
    pub(super) fn is_dry(
        &mut self,
        ground: &impl Ground,
        marks: &impl Marks,
        finishes: &[Finish],
    ) -> bool {
        match &mut self.wait {
            Some(0) => return self.step(ground, marks, finishes),
            Some(wait) => *wait -= 1,
            None => {}
        }
        false
    }

    fn step(&mut self, ground: &impl Ground, marks: &impl Marks, finishes: &[Finish]) -> bool {
        let (mut met, first, next) =
            (false, self.flood.is_empty(), self.flood.get(self.next).copied());
        let mut visit = |pos| {
            met |= marks.get(ground.lattice().tile(pos)).state != State::Unseen;
            if ground.fits(pos) && self.seen.insert(pos) {
                self.flood.push(pos);
            }
        };
        match next {
            Some(pos) => ground.steps_into(pos, |from, _| visit(from)),
            None if first => finishes.iter().for_each(|finish| visit(finish.pos)),
            None => return true,
        }
        self.next += usize::from(!first);
        self.wait = (!met).then_some(PACE);
        false
    }
}
