//! Rings, ranges and lines.

use crate::span::{Lean, Line, Span};
use crate::{Grid, Pos, Rect};

impl Grid {
    /// Each tile once that is just `radius` steps from `centre`, clockwise. Across a seam the short
    /// way counts. There are none if `centre` is off the map.
    ///
    /// ```
    /// use grid::{Grid, Pos, Topology, Wrap};
    ///
    /// let (grid, city) = (Grid::new(9, 9, Topology::Hex, Wrap::None)?, Pos::new(4, 4));
    /// assert_eq!([0, 1, 2].map(|radius| grid.ring(city, radius).count()), [1, 6, 12]);
    ///
    /// // A spiral, nearest first.
    /// let mut spiral = (0..=3).flat_map(|radius| grid.ring(city, radius));
    /// assert_eq!(spiral.find(|tile| tile.x == 6), Some(Pos::new(6, 4)));
    /// # Ok::<(), grid::GridError>(())
    /// ```
    pub fn ring(self, centre: Pos, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        let centre = self.normalize(centre).filter(|_| radius <= 2 * self.width + self.height);
        centre.into_iter().flat_map(move |centre| {
            let side = move |[corner, next]: [Span; 2]| {
                (0..radius as i32)
                    .map(move |along| corner * radius as i32 + (next - corner) * along)
            };
            let spans = Span::sectors(self.topology).flat_map(side);
            spans.chain((radius == 0).then(Span::default)).filter_map(move |span| {
                let tile = self.normalize(span.end(self.topology, centre))?;
                (self.span(centre, tile) == span).then_some(tile)
            })
        })
    }

    /// Each tile once that is at most `radius` steps from `centre`, row by row. There are none if
    /// `centre` is off the map.
    pub fn range(self, centre: Pos, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        let radius = radius.min(2 * self.width + self.height);
        self.normalize(centre).into_iter().flat_map(move |centre| {
            let around = Rect::square(centre, 1).padded_on(self, radius).tiles(self);
            around.filter(move |&tile| self.distance(centre, tile) <= radius)
        })
    }

    /// The tiles of a straight walk from `from` to `to`, both included, the short way round. Each is
    /// one step from the last, and the way back has the same tiles. There are none if an end is off
    /// the map.
    ///
    /// ```
    /// use grid::{Grid, Pos, TileSet, Topology, Wrap};
    ///
    /// let grid = Grid::new(7, 3, Topology::Square8, Wrap::None)?;
    /// let line = TileSet::from_tiles(grid, grid.line(Pos::new(0, 0), Pos::new(6, 2)));
    /// assert_eq!(line.to_string(), "##.....\n..###..\n.....##\n");
    /// # Ok::<(), grid::GridError>(())
    /// ```
    pub fn line(self, from: Pos, to: Pos) -> impl Iterator<Item = Pos> + Clone {
        let ends = self.normalize(from).zip(self.normalize(to));
        ends.into_iter().flat_map(move |(from, to)| {
            let (span, leans) = if from < to {
                (self.span(from, to), [Lean::First, Lean::Second])
            } else {
                (-self.span(to, from), [Lean::Second, Lean::First])
            };
            let [usual, other] = leans.map(|lean| {
                Line::new(self.topology, span).walk(lean).scan(from, move |pos, step| {
                    *pos = step.end(self.topology, *pos);
                    Some(self.normalize(*pos))
                })
            });
            // Along a staggered rim, one lean leaves the map.
            [from].into_iter().chain(usual.zip(other).filter_map(|(usual, other)| usual.or(other)))
        })
    }
}
