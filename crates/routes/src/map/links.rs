use alloc::vec::Vec;

use grid::{Moves, Pos};

use super::ground::Flow;

/// A step along a link, seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop {
    pub(crate) near: Pos,
    pub(crate) far: Pos,
    pub(crate) cost: u32,
}

/// The steps along links, sorted to be found by either end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links([Vec<Hop>; 2]);

impl Links {
    pub(super) fn new(moves: &Moves) -> Self {
        Self([Flow::Forwards, Flow::Backwards].map(|flow| {
            let hops = moves.link_steps().map(|step| match flow {
                Flow::Forwards => Hop { near: step.from, far: step.to, cost: step.cost },
                Flow::Backwards => Hop { near: step.to, far: step.from, cost: step.cost },
            });
            let mut hops: Vec<_> = hops.collect();
            hops.sort_unstable();
            hops
        }))
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.0[0].is_empty()
    }

    #[inline]
    pub(crate) fn all(&self, flow: Flow) -> &[Hop] {
        &self.0[flow as usize]
    }

    /// Those that leave `pos`, or backwards those that enter it.
    #[inline]
    pub(crate) fn at(&self, pos: Pos, flow: Flow) -> &[Hop] {
        let all = self.all(flow);
        let later = &all[all.partition_point(|hop| hop.near < pos)..];
        &later[..later.iter().take_while(|hop| hop.near == pos).count()]
    }
}
