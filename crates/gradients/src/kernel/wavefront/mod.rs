//! Steps on a map with obstacles: a breadth-first search over bitboards.
//!
//! The map is cut into blocks of up to 24 tiles squared. A block sees a window of 32 by 32 bits: its
//! own core and a halo of 4 tiles. So it can take a phase of 4 steps in registers before it needs
//! news of its neighbours. The blocks that hold the front go first, and wake the neighbours whose
//! tiles they reach. Distances are gathered as bit planes and turned into numbers once, at the end.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

mod blocks;
mod calls;
mod cutting;
mod gait;
mod numbers;
mod planes;
mod window;

use alloc::{vec, vec::Vec};
use core::{mem, ops::Range};

use fearless_simd::{Level, Simd, dispatch};
use grid::{Grid, Pos, Rect, TileSet};

use super::work::{Halt, Progress, Work};
use crate::cells::Cells;
use crate::map::Map;
use crate::seeds::View;
use blocks::{ABOVE, BELOW, Block, Blocks, LEFT, RIGHT};
use calls::{Roll, call};
use cutting::{Band, Chosen};
pub(super) use gait::Gait;
use gait::Ground;
use numbers::{CACHED_BLOCKS, LOOK_AHEAD, Outcome};
use planes::{BUSY, LAST_PHASE, NEAR, Planes};
use window::{Bits, CORE, HALO, Window, lanes_with};

/// The work of a phase in one block, and of turning its planes into numbers.
const PHASE_WORK: usize = 2;
const NUMBERS_WORK: usize = 4;

pub(super) struct Wavefront {
    blocks: Blocks,
    open: Vec<Window>,
    /// The tiles that `open` leaves out. Fields often share their obstacles, and so those windows.
    blocked: Option<TileSet>,
    /// What each block had reached when the phase began.
    reached: Vec<Window>,
    /// What each awake block has reached since, in their order.
    advanced: Vec<Window>,
    planes: Planes,
    roll: Roll,
    band: Band,
    place: Place,
}

/// How far a field has come.
#[derive(Default)]
struct Place {
    limit: u32,
    /// The last phase that is over.
    phase: u32,
    /// How many blocks hold the front.
    awake: usize,
    /// The bands of blocks whose distances are written.
    written: usize,
    /// The cells that held the field before, if that is known.
    stale: Option<Rect>,
}

/// How many blocks a phase has listed so far.
#[derive(Clone, Copy, Default)]
struct Listed {
    calls: usize,
    next: usize,
}

impl Wavefront {
    /// Whether the blocks are full enough to pay.
    pub(super) fn suits(grid: Grid) -> bool {
        grid.width().min(grid.height()) >= 16
    }

    pub(super) fn new(grid: Grid, gait: Gait) -> Self {
        let blocks = Blocks::new(grid, gait);
        let (count, windows) = (blocks.all.len(), vec![Window::EMPTY; blocks.with_spares()]);
        Self {
            open: windows.clone(),
            blocked: None,
            advanced: windows.clone(),
            reached: windows,
            planes: Planes::new(count),
            roll: Roll::new(count),
            band: Band::default(),
            place: Place::default(),
            blocks,
        }
    }

    pub(super) fn begin(&mut self, level: Level, map: &Map, sources: View, stale: Option<Rect>) {
        self.load_obstacles(level, &map.blocked);
        let candidates = self.load_sources(level, sources);
        let awake = dispatch!(level, simd => self.wake_sources(simd, candidates));
        self.send_columns(awake);
        let limit = map.rules.limit.unwrap_or(u32::MAX);
        self.place = Place { limit, awake, stale, ..Place::default() };
    }

    /// Goes on towards filling `cells`. It halts if a distance does not fit in them.
    pub(super) fn resume(
        &mut self,
        level: Level,
        gait: Gait,
        cells: &mut Cells,
        work: &mut Work,
    ) -> Result<Progress, Halt> {
        dispatch!(level, simd => self.flood(simd, gait, work))?;
        let Self { blocks, planes, reached, place, .. } = self;
        let whole = Rect::new(Pos::default(), blocks.grid.width(), blocks.grid.height());
        let (limit, stale) = (place.limit, place.stale.unwrap_or(whole));
        let outcome = Outcome { blocks, planes, reached, limit, stale };
        while place.written * blocks.across < blocks.all.len() {
            if work.is_spent() {
                return Ok(Progress::Paused);
            }
            dispatch!(level, simd => outcome.write(simd, place.written, cells.narrow()));
            work.spend(NUMBERS_WORK * blocks.across);
            place.written += 1;
        }
        cells.occupied = Some(self.woken_tiles());
        Ok(Progress::Done)
    }

    /// The box round all blocks that have been woken.
    fn woken_tiles(&self) -> Rect {
        let (blocks, mut first, mut end) = (&self.blocks, (u32::MAX, u32::MAX), (0, 0));
        for woken in blocks.bands().filter_map(|band| self.planes.woken_among(band)) {
            for at in [woken.0, woken.1] {
                let Rect { origin: Pos { x, y }, width, height } = blocks.tiles_of(&blocks.all[at]);
                first = (first.0.min(x as u32), first.1.min(y as u32));
                end = (end.0.max(x as u32 + width), blocks.grid.height().min(y as u32 + height));
            }
        }
        let (x, y) = (first.0.min(end.0), first.1.min(end.1));
        Rect::new(Pos::new(x as i32, y as i32), end.0 - x, end.1 - y)
    }

    fn load_obstacles(&mut self, level: Level, blocked: &TileSet) {
        if self.blocked.as_ref().is_none_or(|last| last.words() != blocked.words()) {
            self.band.cut(level, &self.blocks, Chosen::Outside(blocked), &mut self.open);
            self.blocked.get_or_insert_with(|| blocked.clone()).clone_from(blocked);
        }
    }

    /// Lists the blocks that may have sources as awake, and returns how many they are.
    fn load_sources(&mut self, level: Level, sources: View) -> usize {
        let Self { blocks, reached, roll, .. } = self;
        let tiles = match sources {
            View::List(list) => list,
            View::Set(set) => {
                self.band.cut(level, blocks, Chosen::In(set), reached);
                (0..).zip(&mut roll.awake).for_each(|(at, awake)| *awake = at);
                return blocks.all.len();
            }
        };
        // A block has tiles only if it was woken, or was sent some from its sides.
        for band in blocks.bands() {
            let Some((first, last)) = self.planes.woken_among(band) else { continue };
            reached[first..=last].fill(Window::EMPTY);
            reached[blocks.all[first].around[LEFT] as usize] = Window::EMPTY;
            reached[blocks.all[last].around[RIGHT] as usize] = Window::EMPTY;
        }
        roll.woken.fill(0);
        let mut count = 0;
        for &(tile, _) in tiles {
            let (at, column, row) = blocks.place(blocks.grid.pos(tile as usize));
            reached[at].insert(column, row);
            roll.awake[count] = at as u32;
            count += usize::from(mem::replace(&mut roll.woken[at], 1) == 0);
        }
        count
    }

    /// Takes phases until the front dies out or passes the limit, or the work is spent.
    #[inline(always)]
    fn flood<S: Simd>(&mut self, simd: S, gait: Gait, work: &mut Work) -> Result<(), Halt> {
        // This aligns the stack, so that no spilt vector straddles a cache line or a page.
        core::hint::black_box(Window::EMPTY);
        let last = self.place.limit.div_ceil(HALO as u32);
        while self.place.awake > 0 && self.place.phase < last && !work.is_spent() {
            if self.place.phase == LAST_PHASE {
                return Err(Halt);
            }
            self.place.phase += 1;
            let (phase, mut awake) = (self.place.phase as u16, self.place.awake);
            let (mut listed, mut turns) = (Listed::default(), 0..awake);
            while !turns.is_empty() {
                listed = self.advance(simd, gait, phase, turns, listed);
                let calls = mem::take(&mut listed.calls);
                turns = awake..self.roll.wake(&self.blocks.all, calls, awake, phase);
                awake = turns.end;
            }
            for (&at, advanced) in self.roll.awake[..awake].iter().zip(&self.advanced) {
                self.reached[at as usize] = *advanced;
            }
            self.send_columns(awake);
            mem::swap(&mut self.roll.awake, &mut self.roll.next);
            self.place.awake = listed.next;
            work.spend(PHASE_WORK * awake);
        }
        Ok(())
    }

    /// Keeps awake those of the `candidates` that have sources, and returns how many they are.
    #[inline(always)]
    fn wake_sources<S: Simd>(&mut self, simd: S, candidates: usize) -> usize {
        self.planes.clear();
        self.roll.woken.fill(0);
        let mut awake = 0;
        for candidate in 0..candidates {
            let at = self.roll.awake[candidate] as usize;
            let sources = Bits::load(simd, &self.reached[at]);
            if lanes_with(sources.folded(), u32::MAX) != 0 {
                self.planes.seed(at, sources);
                self.roll.awake[awake] = at as u32;
                awake += 1;
            }
        }
        awake
    }

    /// Takes the steps of `phase` in the awake blocks that have these `turns`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        gait: Gait,
        phase: u16,
        turns: Range<usize>,
        mut listed: Listed,
    ) -> Listed {
        let (blocks, planes) = (&self.blocks.all[..], &mut self.planes);
        let (opens, reached) = (&self.open[..blocks.len()], &self.reached[..]);
        let Roll { awake, next, calls, woken } = &mut self.roll;
        let (awake, advanced) = (&awake[turns.clone()], &mut self.advanced[turns]);
        let (next, calls, woken) = (&mut next[..], &mut calls[..], &mut woken[..blocks.len()]);
        for (turn, (&number, advanced)) in awake.iter().zip(advanced).enumerate() {
            if blocks.len() > CACHED_BLOCKS
                && let Some(&soon) = awake.get(turn + LOOK_AHEAD)
            {
                let around = &blocks[soon as usize].around;
                for at in [soon, around[ABOVE], around[BELOW]] {
                    reached[at as usize].prefetch(simd);
                }
                opens[soon as usize].prefetch(simd);
                planes.prefetch(simd, soon as usize, BUSY);
            }
            let (at, block) = (number as usize, &blocks[number as usize]);
            woken[at] = phase;
            let before = with_halo_rows(simd, block, reached, at);
            let open = Bits::load(simd, &opens[at]) | before;
            let planes = planes.begin_phase(at, phase, open ^ before);
            let ground = Ground { open, odd_rows: block.odd_rows() };
            let (after, front) = walk(gait, before, ground, planes);
            after.store(advanced);

            next[listed.next] = number;
            listed.next += usize::from(block.owns_any(front));
            let entered = block.neighbours_with(after ^ before);
            listed.calls += call(simd, number, entered, &mut calls[listed.calls..]);
        }
        listed
    }

    /// Copies the outer columns of the first `awake` cores to the halos beside them.
    #[inline(always)]
    fn send_columns(&mut self, awake: usize) {
        let (blocks, reached) = (&self.blocks.all[..], &mut self.reached[..]);
        for &at in &self.roll.awake[..awake] {
            let block = &blocks[at as usize];
            let mut send = |width: usize, width_left: usize| {
                let own = &reached[at as usize];
                let (first, last) = (own.columns(HALO), own.columns(width));
                reached[block.around[LEFT] as usize].put_columns(HALO + width_left, first);
                reached[block.around[RIGHT] as usize].put_columns(0, last);
            };
            // Nearly all blocks are whole, and constants spare them the arithmetic.
            match (block.width.into(), block.width_left.into()) {
                (CORE, CORE) => send(CORE, CORE),
                (width, width_left) => send(width, width_left),
            }
        }
    }
}

/// The window of the block `at`, with the top and bottom of its halo filled in, corners included.
#[inline(always)]
fn with_halo_rows<S: Simd>(simd: S, block: &Block, windows: &[Window], at: usize) -> Bits<S> {
    let above = Bits::load(simd, &windows[block.around[ABOVE] as usize]);
    let below = Bits::load(simd, &windows[block.around[BELOW] as usize]);
    Bits::load(simd, &windows[at])
        | above >> block.height_above.into()
        | below << block.height.into()
}

/// Takes four steps and notes them in `planes`. It returns all tiles reached, and those of the last.
#[inline(always)]
fn walk<S: Simd>(
    gait: Gait,
    from: Bits<S>,
    ground: Ground<S>,
    planes: &mut [Window; NEAR],
) -> (Bits<S>, Bits<S>) {
    // Each arm gets its own copy of the steps, without a branch between them.
    match gait {
        Gait::Square4 => four_steps(Gait::Square4, from, ground, planes),
        Gait::Square8 => four_steps(Gait::Square8, from, ground, planes),
        Gait::OneOpen => four_steps(Gait::OneOpen, from, ground, planes),
        Gait::BothOpen => four_steps(Gait::BothOpen, from, ground, planes),
        Gait::Hex => four_steps(Gait::Hex, from, ground, planes),
        Gait::IsoHex => four_steps(Gait::IsoHex, from, ground, planes),
        Gait::Iso => four_steps(Gait::Iso, from, ground, planes),
    }
}

#[inline(always)]
fn four_steps<S: Simd>(
    gait: Gait,
    from: Bits<S>,
    ground: Ground<S>,
    planes: &mut [Window; NEAR],
) -> (Bits<S>, Bits<S>) {
    let one = gait.step(from, ground);
    let two = gait.step(one, ground);
    let three = gait.step(two, ground);
    (three ^ one).flip_in(&mut planes[0]);
    let four = gait.step(three, ground);
    (four ^ two).flip_in(&mut planes[1]);
    (four, four ^ three)
}
