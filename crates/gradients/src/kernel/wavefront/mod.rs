//! Steps on a square map with obstacles: a breadth-first search over bitboards.
//!
//! The map is cut into blocks of up to 24 tiles squared. A block sees a window of 32 by 32 bits: its
//! own core and a halo of 4 tiles. So it can take 4 steps in registers before it needs news of its
//! neighbours, and only the blocks that the front can enter in those steps are awake. Distances are
//! gathered as bit planes and turned into numbers once, at the end.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

mod blocks;
mod convert;
mod planes;
mod window;

use alloc::vec::Vec;

use fearless_simd::{Level, Simd, dispatch};
use grid::{Grid, TileSet, Topology};

use super::search::Halt;
use crate::map::Map;
use crate::seeds::View;
use blocks::{ABOVE, BELOW, Blocks, HALO, LEFT, RIGHT};
use planes::{BUSY, LAST_PHASE, Planes};
use window::{Bits, Window};

/// More blocks than this outgrow a core's cache, and are asked for [`LOOK_AHEAD`] turns early.
const CACHED_BLOCKS: usize = 2048;
const LOOK_AHEAD: usize = 6;

pub(super) struct Wavefront {
    blocks: Blocks,
    open: Vec<Window>,
    reached: Vec<Window>,
    /// The tiles that `open` leaves out. Fields often share their obstacles, and so those windows.
    blocked: Option<TileSet>,
    planes: Planes,
    /// The last phase for which each block was woken.
    woken: Vec<u32>,
    awake: Vec<u32>,
    /// Blocks to wake for the next phase, some more than once.
    called: Vec<u32>,
    /// A band of blocks, as a word for each column.
    band: Vec<u32>,
    /// The distances of a band of blocks.
    rows: Vec<u16>,
}

impl Wavefront {
    /// Whether the blocks are full enough to pay.
    pub(super) fn suits(grid: Grid) -> bool {
        grid.width().min(grid.height()) >= 16
    }

    pub(super) fn new(grid: Grid) -> Self {
        let blocks = Blocks::new(grid);
        let (count, windows) = (blocks.all.len(), alloc::vec![Window::EMPTY; blocks.with_spares()]);
        Self {
            open: windows.clone(),
            reached: windows,
            blocked: None,
            planes: Planes::new(count),
            woken: alloc::vec![0; blocks.with_spares()],
            awake: alloc::vec![0; count + 1],
            called: alloc::vec![0; 9 * count + 16],
            band: Vec::new(),
            rows: Vec::new(),
            blocks,
        }
    }

    /// Fills `cells`, perhaps with some values past the limit too.
    pub(super) fn run(
        &mut self,
        level: Level,
        map: &Map,
        sources: View,
        cells: &mut [u16],
    ) -> Result<(), Halt> {
        let called = dispatch!(level, simd => self.load(simd, &map.blocked, sources));
        let phases = map.rules.limit.map_or(u32::MAX, |limit| limit.div_ceil(HALO as u32));
        if map.grid().topology() == Topology::Square8 {
            dispatch!(level, simd => self.flood::<_, true>(simd, called, phases))?;
        } else {
            dispatch!(level, simd => self.flood::<_, false>(simd, called, phases))?;
        }
        dispatch!(level, simd => self.store(simd, cells));
        Ok(())
    }

    #[inline(always)]
    fn flood<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        mut called: usize,
        phases: u32,
    ) -> Result<(), Halt> {
        for phase in 1..=phases {
            let awake = self.wake(called, phase);
            if awake == 0 {
                break;
            }
            if phase > LAST_PHASE {
                return Err(Halt);
            }
            self.planes.reach(phase);
            self.fetch_rows(simd, awake);
            called = self.advance::<S, DIAGONAL>(simd, awake, phase);
            self.send_columns(awake);
        }
        Ok(())
    }

    /// Lists each of the `called` blocks once, and returns how many there are.
    #[inline(always)]
    fn wake(&mut self, called: usize, phase: u32) -> usize {
        let (awake, woken, mut count) = (&mut self.awake[..], &mut self.woken[..], 0);
        for &block in &self.called[..called] {
            awake[count] = block;
            count += usize::from(core::mem::replace(&mut woken[block as usize], phase) != phase);
        }
        count
    }

    /// Fills in the top and bottom of each halo, corners included.
    #[inline(always)]
    fn fetch_rows<S: Simd>(&mut self, simd: S, awake: usize) {
        let (blocks, reached) = (&self.blocks.all[..], &mut self.reached[..]);
        for &at in &self.awake[..awake] {
            let block = &blocks[at as usize];
            let above = Bits::load(simd, &reached[block.around[ABOVE] as usize]);
            let below = Bits::load(simd, &reached[block.around[BELOW] as usize]);
            let halo = above.raised(block.height_above.into()) | below.lowered(block.height.into());
            halo.add_to(&mut reached[at as usize]);
        }
    }

    /// Copies the outer columns of each core to the halos beside it.
    #[inline(always)]
    fn send_columns(&mut self, awake: usize) {
        let (blocks, reached) = (&self.blocks.all[..], &mut self.reached[..]);
        for &at in &self.awake[..awake] {
            let (block, own) = (&blocks[at as usize], &reached[at as usize]);
            let (first, last) = (own.columns(HALO), own.columns(block.width.into()));
            reached[block.around[LEFT] as usize]
                .put_columns(HALO + usize::from(block.width_left), first);
            reached[block.around[RIGHT] as usize].put_columns(0, last);
        }
    }

    /// Takes 4 steps in each block, and returns how many blocks are called for the next 4.
    #[inline(always)]
    fn advance<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        awake: usize,
        phase: u32,
    ) -> usize {
        let (blocks, planes) = (&self.blocks.all[..], &mut self.planes);
        let (opens, reached) = (&self.open[..], &mut self.reached[..]);
        let (calls, mut called) = (&mut self.called[..], 0);
        let (awake, is_large) = (&self.awake[..awake], blocks.len() > CACHED_BLOCKS);
        for (turn, &at) in awake.iter().enumerate() {
            if is_large && let Some(&soon) = awake.get(turn + LOOK_AHEAD) {
                opens[soon as usize].prefetch(simd);
                planes.prefetch(simd, soon as usize, BUSY);
            }
            let (at, block) = (at as usize, &blocks[at as usize]);
            let (open, before) = (Bits::load(simd, &opens[at]), Bits::load(simd, &reached[at]));
            // A source may stand on an obstacle.
            let open = open | before;
            let one = before.step::<DIAGONAL>(open);
            let two = one.step::<DIAGONAL>(open);
            let three = two.step::<DIAGONAL>(open);
            let four = three.step::<DIAGONAL>(open);
            four.store(&mut reached[at]);

            let front = four ^ three;
            planes.record(at, phase, [two ^ one | front, four ^ two], open.without(before));

            let ahead = (front & block.core(simd)).widened() & open.without(four);
            called += block.call_neighbours(ahead, &mut calls[called..]);
        }
        called
    }
}
