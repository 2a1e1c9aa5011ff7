//! When each tile was reached, as bit planes in Gray code, of which one bit changes at a time.
//!
//! Two planes give the step of its phase, and the rest that phase. Phases count from the one in
//! which the tile's block was first woken, so most blocks need only a few planes, and a plane holds
//! leftovers until the block first needs it.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use fearless_simd::prelude::*;

use super::window::{Bits, HALO, Window};
use crate::bits::ones;

/// The last phase that fits in 16 planes and leaves all ones to mean no value.
pub(super) const LAST_PHASE: u32 = (1 << 14) - 2;
/// What the numbers in the planes exceed the distances by: sources are the last step of phase 0.
pub(super) const BIAS: u16 = HALO as u16 - 1;
/// The planes that give the step.
pub(super) const STEP: usize = 2;
/// The planes that lie side by side for each block, which serve it for 16 phases.
pub(super) const NEAR: usize = 6;
/// The planes that change in most phases.
pub(super) const BUSY: usize = 4;

pub(super) struct Planes {
    near: Vec<[Window; NEAR]>,
    /// The other planes, each with a window for every block.
    far: Vec<Vec<Window>>,
    clocks: Vec<Clock>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Clock {
    /// The phase in which the block was first woken.
    pub(super) start: u16,
    /// The phases from then to the last in which it was.
    pub(super) age: u16,
}

const ASLEEP: Clock = Clock { start: u16::MAX, age: 0 };

impl Clock {
    /// The planes in use.
    #[inline(always)]
    pub(super) const fn planes(self) -> usize {
        STEP + (u16::BITS - self.age.leading_zeros()) as usize
    }
}

impl Planes {
    pub(super) fn new(blocks: usize) -> Self {
        let near = vec![[Window::EMPTY; NEAR]; blocks];
        Self { near, far: Vec::new(), clocks: vec![ASLEEP; blocks] }
    }

    pub(super) fn clear(&mut self) {
        self.clocks.fill(ASLEEP);
    }

    /// Notes the `sources` of a block.
    #[inline(always)]
    pub(super) fn seed<S: Simd>(&mut self, block: usize, sources: Bits<S>) {
        self.start(sources.simd(), block, 0);
        sources.store(&mut self.near[block][1]);
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, block: usize, phase: u16) {
        self.clocks[block] = Clock { start: phase, age: 0 };
        for plane in &mut self.near[block] {
            Bits::rows(simd, 0).store(plane);
        }
    }

    /// Asks for the first `count` of a block's near planes.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, block: usize, count: usize) {
        for window in &self.near[block][..count] {
            window.prefetch(simd);
        }
    }

    /// Moves a block's `unreached` tiles on to `phase`, and returns the planes for its steps.
    #[inline(always)]
    pub(super) fn begin_phase<S: Simd>(
        &mut self,
        block: usize,
        phase: u16,
        unreached: Bits<S>,
    ) -> &mut [Window; NEAR] {
        let old = self.clocks[block];
        if old.start == ASLEEP.start {
            self.start(unreached.simd(), block, phase);
            return &mut self.near[block];
        }
        let new = Clock { start: old.start, age: phase - old.start };
        self.clocks[block] = new;
        let changes = old.age ^ new.age;
        if changes >> (NEAR - STEP) > old.age >> (NEAR - STEP) {
            self.clear_far(block, old.planes().max(NEAR)..new.planes());
        }
        for bit in ones((changes ^ changes >> 1).into()) {
            unreached.flip_in(self.plane_mut(block, STEP + bit));
        }
        &mut self.near[block]
    }

    #[inline(never)]
    fn clear_far(&mut self, block: usize, planes: Range<usize>) {
        for plane in planes {
            if self.far.len() <= plane - NEAR {
                self.far.push(vec![Window::EMPTY; self.clocks.len()]);
            }
            self.far[plane - NEAR][block] = Window::EMPTY;
        }
    }

    /// The first and the last of `blocks` that have been woken.
    pub(super) fn woken_among(&self, blocks: Range<usize>) -> Option<(usize, usize)> {
        let (clocks, is_woken) = (&self.clocks[blocks.clone()], |clock: &Clock| *clock != ASLEEP);
        let (first, last) = (clocks.iter().position(is_woken)?, clocks.iter().rposition(is_woken)?);
        Some((blocks.start + first, blocks.start + last))
    }

    /// The clock of a block that has been woken.
    #[inline(always)]
    pub(super) fn clock(&self, block: usize) -> Option<Clock> {
        Some(self.clocks[block]).filter(|&clock| clock != ASLEEP)
    }

    #[inline(always)]
    pub(super) fn plane(&self, block: usize, plane: usize) -> &Window {
        if plane < NEAR { &self.near[block][plane] } else { &self.far[plane - NEAR][block] }
    }

    #[inline(always)]
    fn plane_mut(&mut self, block: usize, plane: usize) -> &mut Window {
        if plane < NEAR { &mut self.near[block][plane] } else { &mut self.far[plane - NEAR][block] }
    }
}
