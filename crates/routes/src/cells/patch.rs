//! The cheapest ways within one cell, found to many places at once, each in a lane of a vector.
#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::{boxed::Box, vec, vec::Vec};

use fearless_simd::{Level, dispatch};

use super::layout::{CellId, GATES, Layout, SIDE, Spot};
use crate::map::{Chart, Ground, directions, past_corners};

const SPOTS: usize = SIDE * SIDE;
/// Greater costs count as having no way.
pub(super) const FAR: u32 = i32::MAX as u32;

/// A cost of 16 or 32 bits.
pub(super) trait Cost: Copy + Ord + Into<u32> {
    const NONE: Self;

    fn of(cost: u32) -> Self;

    fn plus(self, other: Self) -> Self;
}

impl Cost for u16 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn of(cost: u32) -> Self {
        cost.min(Self::MAX.into()) as Self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
}

impl Cost for u32 {
    const NONE: Self = FAR;

    #[inline(always)]
    fn of(cost: u32) -> Self {
        cost
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

/// For each gate, what it costs to get there from each gate.
#[derive(Clone, Debug)]
pub(super) enum Table {
    Narrow(Vec<[u16; GATES]>),
    Wide(Vec<[u32; GATES]>),
}

/// For each spot, a bit for each direction in which a cheapest way to some place begins.
pub(super) type Ways = [u8; SPOTS];

/// What is kept of a cell.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) table: Table,
    /// To each gate.
    pub(super) ways: Vec<Ways>,
}

impl Default for Cell {
    fn default() -> Self {
        Self { table: Table::Narrow(Vec::new()), ways: Vec::new() }
    }
}

/// The cheapest ways from all spots of a cell to the finishes in it.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    pub(super) cell: CellId,
    pub(super) costs: [[u32; 1]; SPOTS],
    pub(super) ways: [Ways; 1],
}

impl Approach {
    pub(super) const fn new(cell: CellId) -> Self {
        Self { cell, costs: [[FAR]; SPOTS], ways: [[0; SPOTS]] }
    }
}

/// Works cells out, one at a time.
#[derive(Clone, Debug)]
pub(super) struct Builder {
    patch: Box<Patch>,
    narrow: Vec<[u16; GATES]>,
    wide: Vec<[u32; GATES]>,
}

impl Builder {
    pub(super) fn new() -> Self {
        let patch = Box::new(Patch {
            fits: [0; SIDE],
            prices: [[FAR; 8]; SPOTS],
            offsets: [[0; 8]; 2],
            dearest: 0,
        });
        Self { patch, narrow: vec![[0; GATES]; SPOTS], wide: Vec::new() }
    }

    pub(super) fn build(
        &mut self,
        level: Level,
        chart: &Chart,
        (layout, id): (Layout, CellId),
        cell: &mut Cell,
    ) {
        self.patch.read(chart, layout, id);
        let gates: [_; GATES] = core::array::from_fn(|gate| layout.spot(id, gate));
        cell.ways.resize(GATES, [0; SPOTS]);
        let (patch, ways) = (&*self.patch, &mut cell.ways[..]);
        let most = dispatch!(level, _simd => patch.solve(&gates, &mut self.narrow, ways));
        if most.saturating_add(patch.dearest) < u16::MAX.into() {
            let mut rows = if let Table::Narrow(rows) = &mut cell.table {
                core::mem::take(rows)
            } else {
                Vec::new()
            };
            tabulate(&gates, &self.narrow, &mut rows);
            cell.table = Table::Narrow(rows);
        } else {
            self.wide.resize(SPOTS, [0; GATES]);
            dispatch!(level, _simd => patch.solve(&gates, &mut self.wide, ways));
            let mut rows = if let Table::Wide(rows) = &mut cell.table {
                core::mem::take(rows)
            } else {
                Vec::new()
            };
            tabulate(&gates, &self.wide, &mut rows);
            cell.table = Table::Wide(rows);
        }
    }

    /// Fills in an approach that has only the costs of its finishes.
    pub(super) fn approach(&mut self, chart: &Chart, layout: Layout, approach: &mut Approach) {
        self.patch.read(chart, layout, approach.cell);
        self.patch.sweep(&mut approach.costs);
        self.patch.point(&approach.costs, &mut approach.ways);
    }
}

fn tabulate<T: Cost>(gates: &[Spot; GATES], costs: &[[T; GATES]], rows: &mut Vec<[T; GATES]>) {
    rows.clear();
    rows.extend((0..GATES).map(|to| gates.map(|from| costs[usize::from(from)][to])));
}

/// The steps within a cell.
#[derive(Clone, Debug)]
struct Patch {
    /// For each row, a bit for each spot where the unit fits.
    fits: [u16; SIDE],
    prices: [[u32; 8]; SPOTS],
    /// What each step adds to a spot, from its even rows and its odd ones.
    offsets: [[Spot; 8]; 2],
    /// The greatest price.
    dearest: u32,
}

impl Patch {
    fn read(&mut self, chart: &Chart, layout: Layout, id: CellId) {
        /// Rows have a margin of one tile, where the unit does not fit.
        const PITCH: usize = SIDE + 2;
        let (lattice, (right, bottom)) = (chart.lattice(), layout.extent(id));
        let mut costs = [0; PITCH * PITCH];
        (self.fits, self.dearest) = ([0; SIDE], 0);
        for y in 0..=bottom {
            for x in 0..=right {
                let pos = layout.pos(id, (y * SIDE + x) as Spot);
                costs[(y + 1) * PITCH + x + 1] =
                    u32::from(chart.entry_cost(pos)) * u32::from(chart.fits(pos));
                self.fits[y] |= u16::from(chart.fits(pos)) << x;
            }
        }
        let steps = [0, SIDE as Spot].map(|spot| *lattice.offsets(layout.pos(id, spot)));
        self.offsets = steps.map(|steps| steps.map(|(dx, dy)| (dy * SIDE as i32 + dx) as Spot));
        let strides = steps.map(|steps| steps.map(|(dx, dy)| (dy * PITCH as i32 + dx) as isize));
        for spot in spots(self.fits) {
            let at = (spot / SIDE + 1) * PITCH + spot % SIDE + 1;
            let factors =
                strides[spot / SIDE % 2].map(|stride| costs[at.wrapping_add_signed(stride)]);
            let open = (0..8).fold(0, |open, way| open | u8::from(factors[way] != 0) << way);
            let open = open & past_corners(lattice.corners, open) & lattice.all_directions();
            let price = |way: usize| {
                if open >> way & 1 == 1 {
                    (lattice.lengths[way] * factors[way]).min(FAR)
                } else {
                    FAR
                }
            };
            let prices = &mut self.prices[spot];
            *prices = core::array::from_fn(price);
            for way in directions(if lattice.has_edges { open } else { 0 }) {
                let from = layout.pos(id, spot as Spot);
                prices[way] =
                    chart.price(from, way, lattice.beside(from, way)).map_or(FAR, |it| it.min(FAR));
            }
            self.dearest = prices
                .iter()
                .map(|&it| if it == FAR { 0 } else { it })
                .fold(self.dearest, u32::max);
        }
    }

    /// Finds the `costs` and `ways` from each spot to each of the `gates`, and gives the greatest cost.
    #[inline(always)]
    fn solve<T: Cost>(
        &self,
        gates: &[Spot; GATES],
        costs: &mut [[T; GATES]],
        ways: &mut [Ways],
    ) -> u32 {
        let Some(costs) = costs.first_chunk_mut() else { return 0 };
        costs.fill([T::NONE; GATES]);
        for (gate, spot) in gates.iter().map(|&spot| usize::from(spot)).enumerate() {
            if self.fits[spot / SIDE] >> (spot % SIDE) & 1 == 1 {
                costs[spot][gate] = T::of(0);
            }
        }
        self.sweep(costs);
        self.point(costs, ways);
        let finite =
            costs.as_flattened().iter().map(|&it| if it == T::NONE { T::of(0) } else { it });
        finite.fold(T::of(0), T::max).into()
    }

    /// Lowers each spot's costs to what its neighbours offer, from each corner in turn, until none changes.
    #[inline(always)]
    fn sweep<T: Cost, const N: usize>(&self, costs: &mut [[T; N]; SPOTS]) {
        let mut waiting = [0_u32; SIDE + 2];
        for spot in (0..SPOTS).filter(|&spot| costs[spot] != [T::NONE; N]) {
            wake(&mut waiting, spot);
        }
        for round in 0_usize.. {
            let (is_upwards, is_leftwards, mut is_settled) =
                (round % 2 == 1, (round + 1) % 4 >= 2, true);
            for y in (0..SIDE).map(|y| if is_upwards { SIDE - 1 - y } else { y }) {
                let mut ahead = u32::from(self.fits[y]) << 1;
                while waiting[y + 1] & ahead != 0 {
                    let next = waiting[y + 1] & ahead;
                    let bit = if is_leftwards { next.ilog2() } else { next.trailing_zeros() };
                    ahead &= if is_leftwards { (1 << bit) - 1 } else { !0 << bit << 1 };
                    let spot = (y * SIDE + bit as usize - 1) % SPOTS;
                    if self.lower(costs, spot) {
                        is_settled = false;
                        wake(&mut waiting, spot);
                    }
                    waiting[y + 1] &= !(1 << bit);
                }
            }
            if is_settled {
                return;
            }
        }
    }

    #[inline(always)]
    fn lower<T: Cost, const N: usize>(&self, costs: &mut [[T; N]; SPOTS], spot: usize) -> bool {
        let mut least = costs[spot];
        for way in 0..8 {
            let (next, price) = (&costs[self.next(spot, way)], T::of(self.prices[spot][way]));
            for lane in 0..N {
                least[lane] = least[lane].min(next[lane].plus(price));
            }
        }
        let has_changed = least != costs[spot];
        costs[spot] = least;
        has_changed
    }

    /// Writes the `ways` of each lane.
    #[inline(always)]
    fn point<T: Cost, const N: usize>(&self, costs: &[[T; N]; SPOTS], ways: &mut [Ways]) {
        let ways = &mut ways[..N];
        for spot in spots(self.fits) {
            let mut best = [0_u16; N];
            for way in 0..8 {
                let (next, price) = (&costs[self.next(spot, way)], T::of(self.prices[spot][way]));
                for lane in 0..N {
                    best[lane] |=
                        if next[lane].plus(price) == costs[spot][lane] { 1 << way } else { 0 };
                }
            }
            for lane in 0..N {
                ways[lane][spot] = if costs[spot][lane] == T::NONE { 0 } else { best[lane] as u8 };
            }
        }
    }

    /// A step out of the cell leads to some other spot, at a price that rules it out.
    #[inline(always)]
    fn next(&self, spot: usize, way: usize) -> usize {
        (spot as Spot).wrapping_add(self.offsets[spot / SIDE % 2][way]).into()
    }
}

/// Notes the spots around `spot`, in rows of bits that have a margin of one.
#[inline(always)]
fn wake(waiting: &mut [u32; SIDE + 2], spot: usize) {
    for row in &mut waiting[spot / SIDE % SIDE..][..3] {
        *row |= 0b111 << (spot % SIDE);
    }
}

#[inline(always)]
fn spots(rows: [u16; SIDE]) -> impl Iterator<Item = usize> {
    (0..SPOTS).filter(move |spot| rows[spot / SIDE] >> (spot % SIDE) & 1 == 1)
}
