//! A finder's own copy of the map.

use alloc::{borrow::ToOwned, vec, vec::Vec};

use grid::{Link, Moves, Pos, Rect};

use super::bits::{Bits, ones};
use super::costs::{Spread, masked};
use super::ground::{Flow, Ground};
use super::lattice::Lattice;
use super::links::Links;
use super::survey::{Run, Survey, read_tiles};

/// Stands for an edge that cannot be crossed. A toll of one less is as good as one of so much.
const CLOSED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    lattice: Lattice,
    given_links: Vec<Link>,
    links: Links,
    has_one_way_links: bool,
    /// Where the unit fits.
    pub(crate) rows: Bits,
    /// The same by columns, where the lattice allows jumps.
    pub(crate) columns: Option<Bits>,
    /// The tiles that are not barred, for a large unit.
    open: Option<Bits>,
    /// What it costs to enter each position, where 0 counts as 1. Empty without tile costs.
    costs: Vec<u16>,
    /// The toll across each side of each position. Empty without edges.
    tolls: Vec<u32>,
    /// Of the costs where the unit fits: in each row, and in all.
    row_spreads: Vec<Spread>,
    spread: Spread,
    /// The positions and the tiles that are open but for the trip in hand.
    pub(crate) fenced: Vec<Pos>,
    blocked: Vec<Pos>,
    survey: Survey,
}

/// What an edit has done.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// Each step that has changed has an end on one of these, or beside one.
    pub(crate) tiles: Vec<Pos>,
    pub(crate) has_links: bool,
}

impl Chart {
    pub(crate) fn new(moves: &Moves) -> Self {
        let (grid, lattice) = (moves.grid(), Lattice::new(moves));
        let blank = || Bits::new(grid.width(), grid.height());
        let mut chart = Self {
            given_links: Vec::new(),
            links: Links::default(),
            has_one_way_links: false,
            rows: blank(),
            columns: None,
            open: (lattice.unit_size > 1).then(blank),
            costs: Vec::new(),
            tolls: vec![0; if lattice.has_edges { grid.area() * lattice.sides() } else { 0 }],
            row_spreads: Vec::new(),
            spread: Spread::ONES,
            fenced: Vec::new(),
            blocked: Vec::new(),
            survey: Survey::default(),
            lattice,
        };
        chart.read(moves, Rect::new(Pos::default(), grid.width(), grid.height()), |_, _| {});
        chart.read_links(moves, &mut Vec::new());
        if chart.lattice.allows_jumps() {
            chart.columns = Some(chart.rows.transposed(grid.width(), grid.height()));
        }
        chart
    }

    /// Reads the surroundings of `area` and the links again.
    pub(crate) fn update(&mut self, moves: &Moves, area: Rect, changes: &mut Changes) {
        let (grid, tiles) = (self.lattice.grid, &mut changes.tiles);
        let origin = grid.normalize(area.origin).unwrap_or(area.origin);
        let area = Rect { origin, ..area }.padded(self.lattice.unit_size.min(grid.width()) + 1);
        tiles.clear();
        self.read(moves, area, |first, changed| {
            tiles.extend(ones(changed).map(|x| first.offset(x as i32, 0)));
        });
        if let Some(columns) = &mut self.columns {
            for &pos in &*tiles {
                columns.set(Pos::new(pos.y, pos.x), self.rows.get(pos));
            }
        }
        changes.has_links = self.read_links(moves, tiles);
    }

    /// Bars `tiles` for one trip, until [`Self::unfence`].
    pub(crate) fn fence(&mut self, tiles: &[Pos]) {
        for &tile in tiles {
            if let Some(open) = self.open.as_mut().filter(|open| open.get(tile)) {
                open.set(tile, false);
                self.blocked.push(tile);
            }
            for pos in self.lattice.covering(tile).tiles(self.lattice.grid) {
                if self.fits(pos) {
                    self.set_fit(pos, false);
                    self.fenced.push(pos);
                }
            }
        }
    }

    pub(crate) fn unfence(&mut self) {
        while let Some(pos) = self.fenced.pop() {
            self.set_fit(pos, true);
        }
        if let Some(open) = &mut self.open {
            self.blocked.drain(..).for_each(|tile| open.set(tile, true));
        }
    }

    /// Whether every step can be taken back, and no tile is fenced off.
    pub(crate) const fn is_two_way(&self) -> bool {
        !self.lattice.has_edges && !self.has_one_way_links && self.fenced.is_empty()
    }

    /// Whether each step costs its length times the same factor.
    #[inline]
    pub(crate) const fn is_even(&self) -> bool {
        self.spread.is_even() && !self.lattice.has_edges
    }

    /// Whether each step costs as much as the step back.
    pub(crate) const fn is_symmetric(&self) -> bool {
        self.is_even() && !self.has_one_way_links
    }

    /// The entry cost of the position stored at `tile`.
    #[inline]
    pub(crate) fn cost_of(&self, tile: usize) -> u16 {
        self.costs.get(tile).map_or(1, |&cost| cost.max(1))
    }

    /// What a step that is known to be open costs.
    #[inline]
    pub(crate) fn open_price(&self, from: Pos, direction: usize, to: Pos) -> u32 {
        if self.lattice.has_edges {
            return self.price(from, direction, to).unwrap_or(u32::MAX);
        }
        self.lattice.lengths[direction % 8] * u32::from(self.entry_cost(to))
    }

    /// The positions of a row where the unit fits, but not on all sides or across a seam.
    pub(crate) fn shore(&self, y: i32) -> impl Iterator<Item = Pos> {
        let height = self.lattice.grid.height() as i32;
        (0..self.lattice.grid.width() as i32).step_by(64).flat_map(move |x| {
            let first = Pos::new(x, y);
            let sides = self.lattice.offsets(first)[..self.lattice.sides()].iter();
            let beside = |&(dx, dy): &(i32, i32)| {
                if (0..height).contains(&(y + dy)) {
                    self.rows.run(first.offset(dx, dy))
                } else {
                    0
                }
            };
            let inland = sides.map(beside).fold(u64::MAX, |all, open| all & open);
            ones(self.rows.run(first) & !inland).map(move |at| first.offset(at as i32, 0))
        })
    }

    fn set_fit(&mut self, pos: Pos, fits: bool) {
        self.rows.set(pos, fits);
        if let Some(columns) = &mut self.columns {
            columns.set(Pos::new(pos.y, pos.x), fits);
        }
    }

    /// Reads `area`, and reports runs of tiles with a bit for each that has changed.
    fn read(&mut self, moves: &Moves, area: Rect, mut report: impl FnMut(Pos, u64)) {
        let (lattice, mut survey) = (self.lattice.clone(), core::mem::take(&mut self.survey));
        if moves.tile_costs().is_some() && self.costs.is_empty() {
            self.costs = vec![1; lattice.grid.area()];
            self.row_spreads = vec![Spread::EMPTY; lattice.grid.height() as usize];
            self.gauge(0..lattice.grid.height() as i32);
        }
        for band in lattice.bands(area) {
            survey.read(moves, band, |run| report(run.first, self.copy(moves, run)));
            if let Some(open) = &mut self.open {
                read_tiles(moves, band, |run| {
                    report(run.first, open.put(run.first, run.costs.len(), run.fits));
                });
            }
            self.gauge(band.origin.y..band.origin.y + band.height as i32);
        }
        self.spread = self.row_spreads.iter().copied().reduce(Spread::join).unwrap_or(self.spread);
        self.survey = survey;
    }

    /// Gives a bit for each position of `run` that has changed.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "without costs it writes one word")]
    fn copy(&mut self, moves: &Moves, run: Run) -> u64 {
        let (tile, count) = (self.lattice.tile(run.first), run.costs.len());
        let mut changed = self.rows.put(run.first, count, run.fits);
        if let Some(costs) = self.costs.get_mut(tile..tile + count).filter(|it| *it != run.costs) {
            let differing = costs.iter().zip(run.costs).rev().map(|(old, new)| old != new);
            changed |= differing.fold(0, |bits, differs| bits << 1 | u64::from(differs));
            costs.copy_from_slice(run.costs);
        }
        if self.lattice.has_edges {
            for x in 0..count {
                changed |= u64::from(self.read_tolls(moves, run.first.offset(x as i32, 0))) << x;
            }
        }
        changed
    }

    /// Says whether a toll from `pos` has changed.
    fn read_tolls(&mut self, moves: &Moves, pos: Pos) -> bool {
        let (sides, mut has_changed) = (self.lattice.sides(), false);
        let tolls = &mut self.tolls[self.lattice.tile(pos) * sides..][..sides];
        for (direction, kept) in tolls.iter_mut().enumerate() {
            let toll =
                self.lattice.next(pos, direction).and_then(|to| moves.toll(pos, direction, to));
            let toll = toll.map_or(CLOSED, |toll| toll.min(CLOSED - 1));
            has_changed |= core::mem::replace(kept, toll) != toll;
        }
        has_changed
    }

    fn gauge(&mut self, rows: core::ops::Range<i32>) {
        let width = self.lattice.grid.width() as usize;
        for y in rows.filter(|_| !self.costs.is_empty()) {
            let costs = &self.costs[y as usize * width..][..width];
            self.row_spreads[y as usize] =
                Spread::of(costs, |x| self.rows.run(Pos::new(x as i32, y)));
        }
    }

    /// Says whether the links have changed, and appends the ends of those that have.
    fn read_links(&mut self, moves: &Moves, ends: &mut Vec<Pos>) -> bool {
        if self.given_links == moves.links() {
            return false;
        }
        moves.links().clone_into(&mut self.given_links);
        self.has_one_way_links = self.given_links.iter().any(|link| !link.both_ways);
        let old = core::mem::replace(&mut self.links, Links::new(moves));
        let [old, new] = [&old, &self.links].map(|links| links.all(Flow::Forwards));
        for (own, other) in [(old, new), (new, old)] {
            let differing = own.iter().filter(|hop| other.binary_search(hop).is_err());
            ends.extend(differing.flat_map(|hop| [hop.near, hop.far]));
        }
        true
    }
}

impl Ground for Chart {
    #[inline]
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    #[inline]
    fn links(&self) -> &Links {
        &self.links
    }

    #[inline]
    fn chart(&self) -> Option<&Chart> {
        Some(self)
    }

    #[inline]
    fn cheapest_tile(&self) -> u16 {
        self.spread.cheapest
    }

    #[inline]
    fn fits(&self, pos: Pos) -> bool {
        self.rows.get(pos)
    }

    fn is_barred(&self, pos: Pos) -> bool {
        !self.open.as_ref().unwrap_or(&self.rows).get(pos)
    }

    #[inline]
    fn entry_cost(&self, pos: Pos) -> u16 {
        self.cost_of(self.lattice.tile(pos))
    }

    #[inline]
    fn side_toll(&self, from: Pos, direction: usize, _: Pos) -> Option<u32> {
        let toll = self.tolls.get(self.lattice.tile(from) * self.lattice.sides() + direction);
        toll.map_or(Some(0), |&toll| (toll != CLOSED).then_some(toll))
    }

    #[inline]
    fn read_page(&self, area: Rect, _: &mut Survey, rows: &mut [[u16; 16]]) {
        for (row, y) in rows.iter_mut().zip(0..area.height as i32) {
            let first = Pos::new(area.origin.x, area.origin.y + y);
            let costs = if self.costs.is_empty() {
                &[1; 16]
            } else {
                &self.costs[self.lattice.tile(first)..]
            };
            *row = masked(costs, self.rows.run(first));
        }
    }
}
