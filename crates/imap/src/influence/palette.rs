//! One brush for all the stamps of a shape, kept while any of them stands.

use alloc::{collections::BTreeMap, vec::Vec};

use grid::Grid;

use super::brush::Brush;
use super::stamp::Shape;

#[derive(Clone, Debug, Default)]
pub(super) struct Palette {
    /// Each brush, and how many stamps use it.
    brushes: Vec<(Brush, usize)>,
    by_shape: BTreeMap<Shape, usize>,
    unused: Vec<usize>,
}

impl Palette {
    #[inline]
    pub(super) fn get(&self, brush: usize) -> &Brush {
        &self.brushes[brush].0
    }

    pub(super) fn acquire(&mut self, grid: Grid, shape: Shape) -> usize {
        let brush = *self.by_shape.entry(shape).or_insert_with(|| {
            let (new, place) = ((Brush::new(grid, shape), 0), self.unused.pop());
            match place {
                Some(place) => self.brushes[place] = new,
                None => self.brushes.push(new),
            }
            place.unwrap_or(self.brushes.len() - 1)
        });
        self.brushes[brush].1 += 1;
        brush
    }

    pub(super) fn release(&mut self, brush: usize) {
        let (Brush { shape, .. }, users) = &mut self.brushes[brush];
        *users -= 1;
        if *users == 0 {
            self.by_shape.remove(shape);
            self.unused.push(brush);
        }
    }
}
