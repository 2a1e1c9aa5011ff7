use alloc::vec::Vec;

use grid::{Moves, Pos, Step};

/// The steps along links, sorted to be found by either end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    by_start: Vec<Step>,
    by_end: Vec<Step>,
}

impl Links {
    pub(crate) fn new(moves: &Moves) -> Self {
        let mut by_start: Vec<_> = moves.link_steps().collect();
        let mut by_end = by_start.clone();
        by_start.sort_by_key(|step| step.from);
        by_end.sort_by_key(|step| step.to);
        Self { by_start, by_end }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[Step] {
        &self.by_start
    }

    #[inline]
    pub(crate) fn leaving(&self, pos: Pos) -> impl Iterator<Item = &Step> {
        let first = self.by_start.partition_point(|step| step.from < pos);
        self.by_start[first..].iter().take_while(move |step| step.from == pos)
    }

    #[inline]
    pub(crate) fn entering(&self, pos: Pos) -> impl Iterator<Item = &Step> {
        let first = self.by_end.partition_point(|step| step.to < pos);
        self.by_end[first..].iter().take_while(move |step| step.to == pos)
    }
}
