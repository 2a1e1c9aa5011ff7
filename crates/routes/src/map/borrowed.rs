use alloc::vec::Vec;
use core::cell::Cell;

use grid::{Grid, Movement, Moves, Pos, Rect};

use super::chart::Chart;
use super::costs::{Spread, masked};
use super::ground::Ground;
use super::lattice::Lattice;
use super::links::Links;
use super::survey::Survey;
use crate::error::{Error, on_map};
use crate::trip::Trip;

/// The caller's map, read only where a search goes.
pub(crate) struct Borrowed<'a> {
    pub(crate) moves: Moves<'a>,
    lattice: Lattice,
    links: Links,
    /// The tiles that are blocked for this trip, and the positions that cover them, in order.
    blocked: Vec<Pos>,
    fenced: Vec<Pos>,
    pub(crate) cheapest: u16,
    /// A tile that was found to cost less.
    bargain: Cell<Option<Pos>>,
}

impl<'a> Borrowed<'a> {
    pub(crate) fn new(grid: Grid, movement: Movement<'a>, trip: &Trip) -> Result<Self, Error> {
        let moves = movement.on(grid)?;
        let (lattice, links) = (Lattice::new(&moves), Links::new(&moves));
        let blocked = trip.blocked.iter().map(|&pos| on_map(grid, pos));
        let mut blocked = blocked.collect::<Result<Vec<_>, _>>()?;
        let mut fenced: Vec<_> =
            blocked.iter().flat_map(|&pos| lattice.covering(pos).tiles(grid)).collect();
        blocked.sort_unstable();
        fenced.sort_unstable();
        let (cheapest, bargain) = (trip.cheapest_tile.max(1), Cell::new(None));
        Ok(Self { moves, lattice, links, blocked, fenced, cheapest, bargain })
    }

    /// Checks that nothing was read that is cheaper than the trip said.
    pub(crate) fn check_costs(&self) -> Result<(), Error> {
        self.bargain.get().map_or(Ok(()), |pos| Err(Error::CheaperTile(pos)))
    }

    /// The costs of the whole map, or of as much as shows them to be uneven from 1 up.
    pub(crate) fn spread(&self) -> Spread {
        let (grid, mut spread) = (self.lattice.grid, Spread::EMPTY);
        if self.moves.tile_costs().is_none() {
            return Spread::ONES;
        }
        let mut survey = Survey::default();
        let rows = self.lattice.unit_size.saturating_mul(4);
        for top in (0..grid.height()).step_by(rows as usize) {
            let band =
                Rect::new(Pos::new(0, top as i32), grid.width(), rows.min(grid.height() - top));
            survey.read(&self.moves, band, |run| {
                spread = spread.join(Spread::of(run.costs, |x| run.fits >> x));
            });
            if spread.cheapest == 1 && !spread.is_even() {
                break;
            }
        }
        spread
    }
}

impl Ground for Borrowed<'_> {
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
        None
    }

    #[inline]
    fn cheapest_tile(&self) -> u16 {
        self.cheapest
    }

    #[inline]
    fn fits(&self, pos: Pos) -> bool {
        self.moves.fits(pos) && self.fenced.binary_search(&pos).is_err()
    }

    fn is_barred(&self, pos: Pos) -> bool {
        self.moves.is_barred(pos) || self.blocked.binary_search(&pos).is_ok()
    }

    #[inline]
    fn entry_cost(&self, pos: Pos) -> u16 {
        let cost = self.moves.entry_cost(pos);
        if cost < self.cheapest && self.fits(pos) {
            self.bargain.set(Some(pos));
        }
        cost
    }

    #[inline]
    fn side_toll(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        self.moves.toll(from, direction, to)
    }

    fn read_page(&self, area: Rect, survey: &mut Survey, rows: &mut [[u16; 16]]) {
        let Pos { x: left, y: top } = area.origin;
        survey.read(&self.moves, area, |run| {
            rows[(run.first.y - top) as usize] = masked(run.costs, run.fits);
        });
        let later = &self.fenced[self.fenced.partition_point(|pos| pos.x < left)..];
        for pos in later.iter().take_while(|pos| pos.x < left + 16) {
            if let Some(row) = rows.get_mut((pos.y - top) as usize) {
                row[(pos.x - left) as usize] = 0;
            }
        }
        let is_bargain = |cost: &u16| (1..self.cheapest).contains(cost);
        if self.cheapest > 1
            && let Some(at) = rows.as_flattened().iter().position(is_bargain)
        {
            self.bargain.set(Some(area.origin.offset(at as i32 % 16, at as i32 / 16)));
        }
    }
}
