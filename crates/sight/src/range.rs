//! The tiles that an eye would see if nothing stood in its way and it looked all round.

use core::ops::RangeInclusive;

use grid::span::Span;
use grid::{Grid, GridError, Pos, Rect};

use crate::eye::{Eye, Metric};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) grid: Grid,
    /// The eye's tile.
    pub(crate) centre: Pos,
    radius: u64,
    metric: Metric,
}

impl Range {
    #[inline]
    pub(crate) fn new(grid: Grid, eye: Eye) -> Result<Self, GridError> {
        let centre = grid.normalize(eye.at).ok_or(GridError::OffMap(eye.at))?;
        Ok(Self { grid, centre, radius: eye.radius.min(Eye::FURTHEST).into(), metric: eye.metric })
    }

    /// Whether `span` is within the radius.
    #[inline]
    pub(crate) fn holds(&self, span: Span) -> bool {
        let topology = self.grid.topology();
        match self.metric {
            Metric::Straight => span.quadruple_square(topology) <= 4 * self.radius * self.radius,
            Metric::Steps => u64::from(span.steps(topology)) <= self.radius,
        }
    }

    /// The short ways to `tile`. Just halfway round a map there are two or four.
    pub(crate) fn ways_to(&self, tile: Pos) -> impl Iterator<Item = Span> {
        let (span, lap, wrap) = (self.grid.span(self.centre, tile), self.lap(), self.grid.wrap());
        let ways = |offset: i32, lap: i32, wraps: bool| {
            [offset, -offset].into_iter().take(1 + usize::from(wraps && 2 * offset == lap))
        };
        ways(span.across, lap.across, wrap.x()).flat_map(move |across| {
            ways(span.down, lap.down, wrap.y()).map(move |down| Span::new(across, down))
        })
    }

    /// The most across and the most down of any short way within the radius.
    #[inline]
    pub(crate) fn extent(&self) -> Span {
        let (topology, lap, wrap) = (self.grid.topology(), self.lap(), self.grid.wrap());
        let along = |unit: Span, lap: i32, wraps: bool| {
            let most = match self.metric {
                _ if !topology.is_staggered() => self.radius,
                Metric::Straight => {
                    (4 * self.radius * self.radius / unit.quadruple_square(topology)).isqrt()
                }
                Metric::Steps => 2 * self.radius / u64::from((unit * 2).steps(topology)),
            };
            most.min(lap as u64 >> u8::from(wraps)) as i32
        };
        Span::new(
            along(Span::new(1, 0), lap.across, wrap.x()),
            along(Span::new(0, 1), lap.down, wrap.y()),
        )
    }

    /// A box round all its lines. It stops at a rim, and runs on past a seam.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let extent = self.extent();
        let (grid, staggered) = (self.grid, i32::from(self.grid.topology().is_staggered()));
        let axis = |centre: i32, reach: i32, side: u32, wraps: bool| {
            // Staggered lines zigzag, also along the furthest of the short ways.
            let (first, last) = (centre - reach, centre + reach);
            let (first, last) = if wraps {
                (first - staggered, last + staggered)
            } else {
                (first.max(0), last.min(side as i32 - 1))
            };
            (first, (last - first + 1) as u32)
        };
        let columns = (extent.across + staggered) >> staggered;
        let (x, width) = axis(self.centre.x, columns, grid.width(), grid.wrap().x());
        let (y, height) = axis(self.centre.y, extent.down, grid.height(), grid.wrap().y());
        Rect::new(Pos::new(x, y), width, height)
    }

    /// The columns of row `y` that are at most `across` to either side.
    #[inline]
    pub(crate) fn columns(&self, y: i32, across: i32) -> RangeInclusive<i32> {
        let Pos { x, y: own } = self.centre;
        if !self.grid.topology().is_staggered() {
            return x - across..=x + across;
        }
        let shift = (own & 1) - (y & 1);
        x + ((shift - across + 1) >> 1)..=x + ((shift + across) >> 1)
    }

    /// The way once round the map.
    #[inline]
    fn lap(&self) -> Span {
        let halves = u8::from(self.grid.topology().is_staggered());
        Span::new((self.grid.width() as i32) << halves, self.grid.height() as i32)
    }
}
