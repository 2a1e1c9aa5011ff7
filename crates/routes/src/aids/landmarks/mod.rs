//! Lower bounds from the distances to and from a few far places, by the triangle inequality.
//!
//! Each place has a lane of the table. Its bounds hold as long as no step costs less than the gain
//! in distance along it. An edit that makes steps dearer keeps that true. One that makes them
//! cheaper puts the lane in debt, and it goes unused until its distances have been lowered.

mod placing;
mod spread;
mod stored;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, i32x16, prelude::*, u32x16};
use grid::Pos;
use grid::search::Queue;

use crate::cpu::{prefetch, vector_level};
use crate::map::{Changes, Chart, Flow, Ground};
use placing::Placing;
use spread::{Lane, Steps, spread};

const LANES: usize = 16;
/// Greater distances count as this, and so does having no way. It fits signed lanes, which are quicker.
const FAR: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Distances([u32; LANES]);

/// Even lanes measure walks from their landmark, and odd ones walks to it.
const fn flow_of(lane: usize) -> Flow {
    if lane.is_multiple_of(2) { Flow::Forwards } else { Flow::Backwards }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    table: Vec<Distances>,
    /// How many lanes have been filled.
    placed: usize,
    placing: Option<Placing>,
    /// Tiles from which a step may have got cheaper: a list and a range.
    suspects: Vec<u32>,
    unchecked: Range<usize>,
    /// For each lane, the tiles from which distances have to be lowered.
    debts: [Vec<u32>; LANES],
    /// The lane whose distances `queue` is lowering.
    repaying: Option<usize>,
    queue: Queue,
}

/// In each lane, the range of distances that says nothing about the way to a search's ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearings {
    pub(crate) level: Level,
    least: [i32; LANES],
    most: [i32; LANES],
}

impl Landmarks {
    /// Landmarks that have yet to be placed, on the island of `middle`.
    pub(crate) fn around(middle: Option<Pos>) -> Self {
        Self { placing: middle.map(Placing::new), ..Self::default() }
    }

    pub(crate) const fn are_placed(&self) -> bool {
        self.placed > 0
    }

    pub(crate) fn update(&mut self, chart: &Chart, changes: &Changes) {
        let (lattice, before) = (chart.lattice(), self.suspects.len());
        for &pos in changes.tiles.iter().filter(|&&pos| chart.fits(pos) || lattice.has_edges) {
            let linked = chart.links().at(pos, Flow::Backwards).iter().map(|hop| hop.far);
            let near = lattice.around(pos).map(|(_, next)| next).chain(linked).chain([pos]);
            self.suspects.extend(near.map(|it| lattice.tile(it) as u32));
        }
        if let Some(placing) = &mut self.placing {
            placing.missed.extend(&self.suspects[before..]);
        }
    }

    /// Goes on from at most about `work` tiles, and says whether nothing is left to do.
    pub(crate) fn work(&mut self, chart: &Chart, mut work: u64) -> bool {
        loop {
            let debtor = self.debtor();
            if self.is_checked() && debtor.is_none() && self.placing.is_none() {
                return true;
            } else if work == 0 {
                return false;
            } else if !self.is_checked() {
                self.check(chart, &mut work);
            } else if let Some(lane) = debtor {
                self.repay(chart, lane, &mut work);
            } else {
                self.place(chart, &mut work);
            }
        }
    }

    /// The bearings for walks to `ends`, or backwards from them, if any lane is sound. Each end is
    /// a tile where the unit fits, with a cost that is left from there.
    #[inline]
    pub(crate) fn bearings(
        &self,
        chart: &Chart,
        flow: Flow,
        ends: impl Iterator<Item = (usize, u32)>,
    ) -> Option<Bearings> {
        if self.placed == 0 || !self.is_checked() {
            return None;
        }
        let (mut least, mut most) = ([FAR as i32; LANES], [0; LANES]);
        for (tile, left) in ends {
            let left = left.min(FAR);
            for (lane, distance) in self.table[tile].0.into_iter().enumerate() {
                least[lane] = least[lane].min((distance + left).min(FAR) as i32);
                most[lane] = most[lane].max(distance as i32 - left as i32);
            }
        }
        let are_sound = self.placed == LANES && self.debtor().is_none();
        for lane in 0..if are_sound && chart.is_symmetric() { 0 } else { LANES } {
            let is_sound =
                lane < self.placed && self.debts[lane].is_empty() && self.repaying != Some(lane);
            if !is_sound || !chart.is_symmetric() && flow_of(lane) != flow {
                least[lane] = 0;
            }
            if !is_sound || !chart.is_symmetric() && flow_of(lane) == flow {
                most[lane] = FAR as i32;
            }
        }
        Some(Bearings { level: vector_level(), least, most })
    }

    /// No walk between `tile` and the ends costs less.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]
    pub(crate) fn least_cost(&self, simd: impl Simd, tile: usize, ends: &Bearings) -> u32 {
        let here = u32x16::from_slice(simd, &self.table[tile].0).cast_signed();
        let (least, most) =
            (i32x16::from_slice(simd, &ends.least), i32x16::from_slice(simd, &ends.most));
        (least - here).max(here - most).reduce_max().max(0) as u32
    }

    #[inline]
    pub(crate) fn prefetch(&self, tile: usize) {
        prefetch(&self.table, tile);
    }

    /// Sends for the distances two steps from `tile`, which a search will soon ask about.
    #[inline]
    pub(crate) fn look_ahead(&self, tile: usize, width: usize) {
        for middle in [tile.wrapping_sub(2 * width), tile, tile + 2 * width] {
            for tile in [middle.wrapping_sub(2), middle, middle.wrapping_add(2)] {
                self.prefetch(tile);
            }
        }
    }

    /// The lane to repay next.
    #[inline]
    fn debtor(&self) -> Option<usize> {
        self.repaying.or_else(|| self.debts.iter().position(|debts| !debts.is_empty()))
    }

    #[inline]
    fn is_checked(&self) -> bool {
        self.suspects.is_empty() && self.unchecked.is_empty()
    }

    /// Turns suspects into debts.
    fn check(&mut self, chart: &Chart, work: &mut u64) {
        let steps = Steps::new(chart, Flow::Forwards);
        let ceiling = |_: &_, _, pos| u32::MAX * u32::from(chart.fits(pos));
        while *work > 0
            && let Some(from) =
                self.suspects.pop().map(|it| it as usize).or_else(|| self.unchecked.next())
        {
            *work -= 1;
            if self.placed > 0 && chart.fits(chart.lattice().grid.pos(from)) {
                steps.visit(self, (from, 0), ceiling, |this, to, price| {
                    this.check_step(from, to, price);
                });
            }
        }
    }

    #[inline]
    fn check_step(&mut self, from: usize, to: usize, price: u32) {
        let (here, there, price) = (&self.table[from].0, &self.table[to].0, price.min(FAR) as i32);
        let is_short_cut = |lane: usize| {
            let gain = there[lane] as i32 - here[lane] as i32;
            price < if flow_of(lane) == Flow::Forwards { gain } else { -gain }
        };
        if (0..LANES).fold(false, |any, lane| any | is_short_cut(lane)) {
            for lane in (0..self.placed).filter(|&lane| is_short_cut(lane)) {
                let debtor = if flow_of(lane) == Flow::Forwards { from } else { to };
                self.debts[lane].push(debtor as u32);
            }
        }
    }

    fn repay(&mut self, chart: &Chart, lane: usize, work: &mut u64) {
        if self.repaying.replace(lane).is_none() {
            self.queue.clear();
            for tile in self.debts[lane].drain(..) {
                self.queue.push(self.table[tile as usize].0[lane], tile as usize);
            }
        }
        if spread(chart, flow_of(lane), &mut self.queue, Lane(&mut self.table, lane), work) {
            self.repaying = None;
        }
    }

    fn place(&mut self, chart: &Chart, work: &mut u64) {
        let Some(placing) = &mut self.placing else { return };
        if placing.advance(chart, &mut self.table, self.placed, work) {
            self.suspects.append(&mut placing.missed);
            self.placed += 1;
        }
        if self.placed == LANES {
            self.placing = None;
        }
    }
}
