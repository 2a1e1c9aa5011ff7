//! When each tile was reached, as bit planes.
//!
//! Two planes give the step of its phase. The rest give that phase in Gray code, of which one bit
//! changes at a time. Phases count from the one in which the tile's block was first woken, so most
//! blocks need only a few planes, and a plane holds leftovers until the block first needs it.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x32};

use super::window::{Bits, Window};
use crate::ones;

/// The last phase that fits in 16 planes and leaves all ones to mean no value.
pub(super) const LAST_PHASE: u32 = (1 << 14) - 2;
/// The planes that lie side by side for each block, which serve it for 16 phases.
pub(super) const NEAR: usize = 6;
/// The planes that change in most phases.
pub(super) const BUSY: usize = 4;

pub(super) struct Planes {
    /// The near planes block by block, and then the others plane by plane.
    windows: Vec<Window>,
    clocks: Vec<Clock>,
}

#[derive(Clone, Copy)]
struct Clock {
    /// The phase in which the block was first woken.
    start: u16,
    /// The code that its planes hold for the tiles that are yet to be reached.
    code: u16,
}

const ASLEEP: Clock = Clock { start: u16::MAX, code: 0 };

impl Planes {
    pub(super) fn new(blocks: usize) -> Self {
        let mut windows = Vec::with_capacity(16 * blocks);
        windows.resize(NEAR * blocks, Window::EMPTY);
        Self { windows, clocks: alloc::vec![ASLEEP; blocks] }
    }

    pub(super) fn clear(&mut self) {
        self.clocks.fill(ASLEEP);
    }

    /// Counts a block's `sources` as reached at the last step of phase 0.
    #[inline(always)]
    pub(super) fn seed(&mut self, block: usize, sources: Window) {
        self.clocks[block].start = 0;
        self.windows[block * NEAR..][..2].fill(sources);
    }

    /// Makes room for the planes that `phase` may need.
    #[inline(always)]
    pub(super) fn reach(&mut self, phase: u32) {
        let needed = (2 + width(phase as u16)) * self.clocks.len();
        if self.windows.len() < needed {
            self.windows.resize(needed, Window::EMPTY);
        }
    }

    /// Asks for the first `count` of a block's near planes.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, block: usize, count: usize) {
        for window in &self.windows[block * NEAR..][..count] {
            window.prefetch(simd);
        }
    }

    /// Notes the two bits of the `steps` that a block took in `phase` among its `unreached` tiles.
    #[inline(always)]
    pub(super) fn record<S: Simd>(
        &mut self,
        block: usize,
        phase: u32,
        steps: [Bits<S>; 2],
        unreached: Bits<S>,
    ) {
        let (simd, old) = (unreached.simd(), self.clocks[block]);
        let all_if = |condition: bool| Bits::rows(simd, u32::from(condition).wrapping_neg());
        for (plane, steps) in self.windows[block * NEAR..][..2].iter_mut().zip(steps) {
            (Bits::load(simd, plane) & all_if(old.start != ASLEEP.start) | steps).store(plane);
        }
        let start = old.start.min(phase as u16);
        let age = phase as u16 - start;
        let code = age ^ age >> 1;
        self.clocks[block] = Clock { start, code };

        let (flips, fresh) = (old.code ^ code, (1 << width(code)) - (1_u16 << width(old.code)));
        for bit in ones((flips | fresh).into()) {
            let at = self.place(block, 2 + bit);
            let kept = Bits::load(simd, &self.windows[at]) & all_if(fresh >> bit & 1 == 0);
            (kept ^ unreached & all_if(flips >> bit & 1 == 1)).store(&mut self.windows[at]);
        }
    }

    /// What a block's distances exceed the numbers that its planes spell by, if it has any.
    #[inline(always)]
    pub(super) fn offset(&self, block: usize) -> Option<u16> {
        let start = self.clocks[block].start;
        (start != ASLEEP.start).then(|| (4 * start).wrapping_sub(3))
    }

    /// The 16 planes in binary, all ones where `unreached`, for the top half and for the bottom.
    #[inline(always)]
    pub(super) fn halves<S: Simd>(&self, block: usize, unreached: Bits<S>) -> [[u16x32<S>; 16]; 2] {
        let (simd, [top, bottom]) = (unreached.simd(), unreached.halves());
        let mut halves = [[top; 16], [bottom; 16]];
        let mut binary = Bits::rows(simd, 0);
        for plane in (2..2 + width(self.clocks[block].code)).rev() {
            binary = binary ^ Bits::load(simd, &self.windows[self.place(block, plane)]);
            [halves[0][plane], halves[1][plane]] = (binary | unreached).halves();
        }
        for (plane, steps) in self.windows[block * NEAR..][..2].iter().enumerate() {
            [halves[0][plane], halves[1][plane]] = (Bits::load(simd, steps) | unreached).halves();
        }
        halves
    }

    #[inline(always)]
    const fn place(&self, block: usize, plane: usize) -> usize {
        if plane < NEAR { block * NEAR + plane } else { plane * self.clocks.len() + block }
    }
}

/// The planes that `code` takes.
#[inline(always)]
const fn width(code: u16) -> usize {
    (u16::BITS - code.leading_zeros()) as usize
}
