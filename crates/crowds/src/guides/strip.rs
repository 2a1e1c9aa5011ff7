//! The part of a field that lies along some units' ways, for goals that cannot have all of one.

use alloc::vec::Vec;
use core::{array, iter};

use gradients::Field;
use grid::{Pos, Rect, TileSet};

use crate::{Tile, UNKNOWN};

/// Values are kept in runs of so many tiles.
const RUN: usize = 8;
/// How many steps of a way are kept.
const LENGTH: usize = 256;
/// How many steps to either side of it.
const MARGIN: u32 = 2;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Strip {
    /// Which runs are kept, in order.
    runs: Vec<u32>,
    values: Vec<[u32; RUN]>,
}

impl Strip {
    /// What `field` has along the ways from `starts`. Tiles without a value get `missing`.
    pub(super) fn cut(field: &Field, starts: &[Pos], missing: u32) -> Self {
        let (grid, distances) = (field.grid(), field.distances());
        let (mut runs, mut trodden) = (Vec::new(), TileSet::new(grid));
        for &start in starts {
            let way = iter::successors(Some(start), |&pos| field.downhill(pos)).take(LENGTH);
            for pos in way.take_while(|&pos| trodden.insert(pos)) {
                let spans = Rect::square(pos, 1).padded_on(grid, MARGIN).spans(grid);
                let new = spans.flat_map(|span| span.start / RUN..span.end.div_ceil(RUN));
                runs.extend(new.map(|run| run as u32));
            }
        }
        runs.sort_unstable();
        runs.dedup();
        runs.shrink_to_fit();
        let value = |tile| distances.get(tile).unwrap_or(missing);
        let values = runs.iter().map(|&run| array::from_fn(|at| value(run as usize * RUN + at)));
        Self { values: values.collect(), runs }
    }

    pub(super) fn get(&self, tile: Tile) -> u32 {
        let run = self.runs.binary_search(&(tile / RUN as u32)).ok();
        run.and_then(|run| self.values.get(run)).map_or(UNKNOWN, |run| run[tile as usize % RUN])
    }

    /// About what it took to cut, in tiles of a plain field.
    pub(super) const fn toil(&self) -> u64 {
        self.runs.len() as u64 * 100
    }
}
