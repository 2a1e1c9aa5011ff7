//! Following a field to its sources.

use grid::{Layer, Pos};

use crate::Field;
use crate::bits::ones;

impl Field {
    /// The next tile on a cheapest path from `pos` to a source; `None` at the path's end and where
    /// the field has no value.
    ///
    /// Of equally good steps the first in [`Topology::offsets`](crate::Topology::offsets) is taken:
    /// straight before diagonal, and on squares up, right, down, then left.
    pub fn downhill(&self, pos: Pos) -> Option<Pos> {
        self.parent(self.grid().index(pos)?).map(|tile| self.grid().pos(tile))
    }

    /// A cheapest path from `pos` to a source, both included; empty where the field has no value.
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
        let distances = self.distances();
        let here = distances.get(tile)?;
        if here == 0 || self.seeds.is_valued() && self.seeds.start(tile) == Some(here) {
            return None;
        }
        let around = self.map.around(tile);
        ones(around.exits.into()).find_map(|direction| {
            let next = around.tiles[direction] as usize;
            let there = here.checked_sub(self.map.cost(tile, direction))?;
            (distances.get(next) == Some(there)).then_some(next)
        })
    }
}
