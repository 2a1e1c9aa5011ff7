//! The steps over ledges and along links, and which pieces they join.

use alloc::collections::{BTreeMap, BTreeSet};
use core::mem;

use super::pieces::Pieces;
use crate::arcs::Arcs;

/// From and to: tiles, or the labels of pieces.
type Pair = (u32, u32);

#[derive(Clone, Default)]
pub(super) struct Leaps {
    by_start: BTreeMap<Pair, Leap>,
    /// The same, as to and from.
    by_end: BTreeSet<Pair>,
    arcs: Tally,
}

#[derive(Clone, Copy, Default)]
struct Leap {
    /// How many ledges and links take this step.
    count: u32,
    /// Its pieces, if there is one at each end and they differ.
    arc: Option<Pair>,
}

/// How many leaps lead from one piece to another.
#[derive(Clone, Default)]
struct Tally {
    counts: BTreeMap<Pair, u32>,
    /// The arcs that have come or gone.
    flipped: BTreeSet<Pair>,
}

impl Leaps {
    pub(super) fn add(&mut self, step: Pair, pieces: &Pieces) {
        let leap = self.by_start.entry(step).or_default();
        leap.count += 1;
        self.by_end.insert((step.1, step.0));
        self.arcs.replace(&mut leap.arc, arc(step, pieces));
    }

    pub(super) fn remove(&mut self, step: Pair) {
        let Some(leap) = self.by_start.get_mut(&step) else { return };
        leap.count -= 1;
        if leap.count == 0 {
            self.arcs.replace(&mut leap.arc, None);
            self.by_start.remove(&step);
            self.by_end.remove(&(step.1, step.0));
        }
    }

    /// Follows the tiles that have changed their piece.
    pub(super) fn follow(&mut self, pieces: &Pieces) {
        let Self { by_start, by_end, arcs } = self;
        let mut look_again =
            |(&step, leap): (&Pair, &mut Leap)| arcs.replace(&mut leap.arc, arc(step, pieces));
        if pieces.moved().len() > by_start.len() {
            return by_start.iter_mut().for_each(look_again);
        }
        for &(tile, _) in pieces.moved() {
            let own = (tile, 0)..=(tile, u32::MAX);
            by_start.range_mut(own.clone()).for_each(&mut look_again);
            for &(to, from) in by_end.range(own) {
                by_start.range_mut((from, to)..=(from, to)).for_each(&mut look_again);
            }
        }
    }

    /// Whether the [`arcs`](Self::arcs) are other than when this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        !mem::take(&mut self.arcs.flipped).is_empty()
    }

    /// Which piece leads to which, by label.
    pub(super) fn arcs(&self) -> Arcs {
        self.arcs.counts.keys().copied().collect()
    }
}

fn arc((from, to): Pair, pieces: &Pieces) -> Option<Pair> {
    pieces.label(from as usize).zip(pieces.label(to as usize)).filter(|(from, to)| from != to)
}

impl Tally {
    fn replace(&mut self, own: &mut Option<Pair>, new: Option<Pair>) {
        let old = mem::replace(own, new);
        if old != new {
            old.inspect(|&arc| self.count(arc, -1));
            new.inspect(|&arc| self.count(arc, 1));
        }
    }

    fn count(&mut self, arc: Pair, change: i32) {
        let before = self.counts.remove(&arc).unwrap_or(0);
        let after = before.wrapping_add_signed(change);
        self.counts.extend((after > 0).then_some((arc, after)));
        if before.min(after) == 0 && !self.flipped.remove(&arc) {
            self.flipped.insert(arc);
        }
    }
}
