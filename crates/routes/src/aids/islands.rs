//! Which tiles are joined, taking every step both ways.

use alloc::vec::Vec;
use core::cmp::Reverse;

use grid::Pos;
use grid::search::{Components, Graph};

use crate::chart::Chart;
use crate::ground::Ground;
use crate::lattice::directions;

#[derive(Clone, Debug)]
pub(crate) struct Islands {
    components: Components,
    changed: Vec<u32>,
}

impl Islands {
    pub(crate) fn new(chart: &Chart) -> Self {
        let components = Components::new(&BothWays(chart), chart.lattice().grid.area());
        Self { components, changed: Vec::new() }
    }

    /// Follows a change of steps between the tiles `changed`.
    pub(crate) fn update(&mut self, chart: &Chart, changed: &[Pos]) {
        self.changed.clear();
        self.changed.extend(changed.iter().map(|&pos| chart.lattice().tile(pos) as u32));
        self.components.update(&BothWays(chart), &self.changed, &self.changed);
    }

    #[inline]
    pub(crate) fn join(&self, one: usize, other: usize) -> bool {
        self.components.of(one) == self.components.of(other)
    }

    pub(crate) fn tile_of_largest(&self) -> Option<usize> {
        let largest =
            self.components.iter().max_by_key(|island| (island.size, Reverse(island.first)))?;
        Some(largest.first as usize)
    }
}

/// The tiles where the unit fits, joined where a step leads either way.
struct BothWays<'a>(&'a Chart);

impl BothWays<'_> {
    #[inline]
    fn walk_from(&self, pos: Pos, mut visit: impl FnMut(usize)) {
        let (lattice, exits) = (self.0.lattice(), directions(self.0.exits(pos)));
        if lattice.is_inland(pos) {
            exits.for_each(|direction| visit(lattice.next_inland(pos, direction).1));
        } else {
            let neighbours = exits.filter_map(|direction| lattice.next(pos, direction));
            neighbours.for_each(|next| visit(lattice.tile(next)));
        }
    }

    /// Visits the far ends of the links at `pos`, and of the steps that may lead only into it.
    #[inline]
    fn cross_from(&self, pos: Pos, mut visit: impl FnMut(Pos)) {
        let chart = self.0;
        chart.links().leaving(pos).for_each(|link| visit(link.to));
        if chart.has_edges() {
            chart.steps_into(pos, |from, _| visit(from));
        } else {
            chart.links().entering(pos).for_each(|link| visit(link.from));
        }
    }
}

impl Graph for BothWays<'_> {
    #[inline]
    fn holds(&self, tile: usize) -> bool {
        self.0.fits_on(tile)
    }

    #[inline]
    fn neighbours(&self, tile: usize, mut visit: impl FnMut(usize)) {
        let lattice = self.0.lattice();
        let pos = lattice.grid.pos(tile);
        self.walk_from(pos, &mut visit);
        self.cross_from(pos, |other| {
            if self.0.fits(other) {
                visit(lattice.tile(other));
            }
        });
    }
}
