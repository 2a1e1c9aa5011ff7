use alloc::vec::Vec;

use grid::Pos;

use crate::ground::Ground;

/// A position at which a search may stop: the start, or one where the unit fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub(super) pos: Pos,
    /// The cost of the step `into`.
    pub(super) surcharge: u32,
    /// A blocked goal, which one more step enters.
    pub(super) into: Option<Pos>,
}

/// The finishes of a trip, by position.
#[derive(Clone, Debug, Default)]
pub(super) struct Finishes(Vec<Finish>);

impl Finishes {
    /// Lists the ways to end on `arrivals` from positions that `may_reach` accepts.
    pub(super) fn list(
        &mut self,
        ground: &impl Ground,
        start: Pos,
        arrivals: &[Pos],
        may_reach: impl Fn(Pos) -> bool,
    ) {
        self.0.clear();
        for &pos in arrivals {
            if pos == start || ground.fits(pos) {
                self.0.push(Finish { pos, surcharge: 0, into: None });
            } else {
                let into = Some(pos);
                ground
                    .steps_into(pos, |pos, surcharge| self.0.push(Finish { pos, surcharge, into }));
            }
        }
        self.0.retain(|finish| {
            finish.pos == start || ground.fits(finish.pos) && may_reach(finish.pos)
        });
        self.0.sort_unstable();
        self.0.dedup_by_key(|finish| finish.pos);
    }

    pub(super) fn all(&self) -> &[Finish] {
        &self.0
    }

    #[inline]
    pub(super) fn at(&self, pos: Pos) -> Option<Finish> {
        self.0.binary_search_by_key(&pos, |finish| finish.pos).ok().map(|place| self.0[place])
    }
}
