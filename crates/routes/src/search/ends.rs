//! The two ends of a trip as positions where the unit fits, so that searches meet no other.

use alloc::vec::Vec;

use grid::Pos;

use crate::aids::Aids;
use crate::map::{Flow, Ground};

/// A position where the unit fits, at one end of a route or a step from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub(crate) pos: Pos,
    /// The cost of the step between `pos` and `beyond`.
    pub(crate) surcharge: u32,
    /// A blocked start or goal.
    pub(crate) beyond: Option<Pos>,
}

impl End {
    pub(crate) const fn at(pos: Pos) -> Self {
        Self { pos, surcharge: 0, beyond: None }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ends {
    /// The start or, if it is blocked, where a step from it leads. In order of position.
    pub(crate) outsets: Vec<End>,
    /// The same for the goals, without those that are known to be out of reach.
    pub(crate) finishes: Vec<End>,
    /// A route that needs no search: none at all, or one step between two blocked ends.
    pub(crate) direct: Option<End>,
    /// The islands of the outsets.
    home: Vec<u32>,
}

impl Ends {
    /// Lists the ways to get from `start` to any of `arrivals`.
    #[inline]
    pub(crate) fn list(&mut self, ground: &impl Ground, aids: &Aids, start: Pos, arrivals: &[Pos]) {
        list(ground, &[start], Flow::Forwards, &mut self.outsets);
        self.outsets.retain(|end| ground.fits(end.pos));
        self.home.clear();
        if let Some(islands) = &aids.islands {
            self.home.extend(self.outsets.iter().map(|end| islands.of(end.pos)));
        }
        let mut finishes = core::mem::take(&mut self.finishes);
        list(ground, arrivals, Flow::Backwards, &mut finishes);
        self.direct =
            end_at(&finishes, start).filter(|it| it.beyond.is_none() || !ground.fits(start));
        if arrivals.contains(&start) {
            self.direct = Some(End::at(start));
        }
        finishes.retain(|end| ground.fits(end.pos) && self.may_reach(aids, end.pos));
        self.finishes = finishes;
    }

    /// False only if no walk leads from the start to `pos`, where the unit fits.
    #[inline]
    pub(crate) fn may_reach(&self, aids: &Aids, pos: Pos) -> bool {
        let islands = aids.islands.as_ref();
        !self.outsets.is_empty() && islands.is_none_or(|them| self.home.contains(&them.of(pos)))
    }
}

/// The one of `ends` that is at `pos`.
#[inline]
pub(crate) fn end_at(ends: &[End], pos: Pos) -> Option<End> {
    ends.binary_search_by_key(&pos, |end| end.pos).ok().map(|place| ends[place])
}

#[inline]
fn list(ground: &impl Ground, places: &[Pos], flow: Flow, ends: &mut Vec<End>) {
    ends.clear();
    for &place in places {
        if ground.fits(place) {
            ends.push(End::at(place));
        } else {
            let beyond = Some(place);
            ground.steps(place, flow, |pos, surcharge| ends.push(End { pos, surcharge, beyond }));
        }
    }
    if ends.len() > 1 {
        ends.sort_unstable();
        ends.dedup_by_key(|end| end.pos);
    }
}
