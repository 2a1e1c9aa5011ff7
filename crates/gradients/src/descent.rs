//! Following a field to its sources.

use alloc::{collections::BTreeSet, vec::Vec};

use grid::search::flood;
use grid::{Layer, Pos};

use crate::Field;
use crate::map::{Flow, Way};

impl Field {
    /// The next tile on a cheapest path from `pos` to a source; `None` at the path's end and where
    /// the field has no value.
    ///
    /// Of equally good steps the first in [`Topology::offsets`](crate::Topology::offsets) is taken:
    /// straight before diagonal, and on squares up, right, down, then left. Links come last, and
    /// free ones after the others.
    pub fn downhill(&self, pos: Pos) -> Option<Pos> {
        self.parent(self.grid().index(pos)?).map(|tile| self.grid().pos(tile))
    }

    /// A cheapest path from `pos` to a source, both included; empty where the field has no value.
    /// It follows [`downhill`](Self::downhill); [`straight_path`](Self::straight_path) looks better.
    pub fn path(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone + '_ {
        let first = self.grid().index(pos).filter(|&tile| self.distances().get(tile).is_some());
        core::iter::successors(first, |&tile| self.parent(tile)).map(|tile| self.grid().pos(tile))
    }

    /// The source that gives `pos` its value. Of several, it is the one at the end of
    /// [`path`](Self::path), which this walks.
    pub fn nearest(&self, pos: Pos) -> Option<Pos> {
        self.path(pos).last()
    }

    /// Fills `nearest` with [`nearest`](Self::nearest) for every tile, in time proportional to the
    /// map. A layer of another grid is replaced.
    pub fn nearest_all(&self, nearest: &mut Layer<Option<Pos>>) {
        if nearest.grid() != self.grid() {
            *nearest = Layer::filled(self.grid(), None);
        }
        let nearest = nearest.as_mut_slice();
        nearest.fill(None);
        for tile in (0..nearest.len()).filter(|&tile| self.distances().get(tile).is_some()) {
            // One walk finds a source or a tile that knows its own, and a second labels the way.
            let mut end = tile;
            while let Some(next) = nearest[end].is_none().then(|| self.parent(end)).flatten() {
                end = next;
            }
            let source = *nearest[end].get_or_insert_with(|| self.grid().pos(end));
            let way = core::iter::successors(Some(tile), |&tile| self.parent(tile));
            way.take_while(|&tile| tile != end).for_each(|tile| nearest[tile] = Some(source));
        }
    }

    fn parent(&self, tile: usize) -> Option<usize> {
        self.way_down(tile).map(|way| way.tile)
    }

    /// The step that [`downhill`](Self::downhill) takes.
    pub(crate) fn way_down(&self, tile: usize) -> Option<Way> {
        let value = self.value_short_of_the_end(tile)?;
        let paid = self.cheapest_ways(tile, value).find(|way| way.cost > 0);
        paid.or_else(|| self.way_off_plateau(tile, value))
    }

    /// The value of `tile`, unless it has none or paths end there.
    pub(crate) fn value_short_of_the_end(&self, tile: usize) -> Option<u32> {
        self.distances().get(tile).filter(|&value| self.seeds.start(tile) != Some(value))
    }

    /// The steps that begin a cheapest path from `tile`, which has `value`.
    #[inline]
    pub(crate) fn cheapest_ways(&self, tile: usize, value: u32) -> impl Iterator<Item = Way> {
        let total = |way: &Way| Some(u64::from(self.distances().get(way.tile)?) + way.cost);
        self.map.ways(tile, Flow::Inward).filter(move |way| total(way) == Some(value.into()))
    }

    /// Free links may lead in circles. This is the first of the fewest that lead to a source or to a
    /// step down.
    fn way_off_plateau(&self, start: usize, value: u32) -> Option<Way> {
        let mut seen = BTreeSet::from([start]);
        let ways = self.cheapest_ways(start, value).filter(|way| seen.insert(way.tile));
        let mut reached: Vec<_> = ways.map(|first| (first, first.tile)).collect();
        let mut way_off = None;
        flood(&mut reached, |(first, tile), reached| {
            if way_off.is_some() {
                return;
            }
            let is_end = self.value_short_of_the_end(tile).is_none();
            if is_end || self.cheapest_ways(tile, value).any(|way| way.cost > 0) {
                way_off = Some(first);
            } else {
                let onward = self.cheapest_ways(tile, value).filter(|way| seen.insert(way.tile));
                reached.extend(onward.map(|way| (first, way.tile)));
            }
        });
        way_off
    }
}
