//! The tiles that a tile-shaped body covers any part of as it slides along a straight line.

use crate::map::{Lattice, Span};

/// The body overlaps a tile while its centre is within a tile of twice the size around that one's.
pub(crate) struct Sweep<'a> {
    lattice: &'a Lattice,
    sides: &'a [Span],
    line: Span,
    /// Three times how far the corners of that larger tile lie across the line, by [`cross`].
    breadth: i64,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(lattice: &'a Lattice, sides: &'a [Span], line: Span) -> Self {
        // A corner lies between two sides that meet: at their sum, or on hexes two thirds of it.
        let (meeting, thirds) = if sides.len() == 6 { (1, 2) } else { (0, 3) };
        let pairs = sides.iter().flat_map(|&one| sides.iter().map(move |&other| (one, other)));
        let corners = pairs.filter(|&(one, other)| lattice.dot(one, other) == meeting);
        let across = corners.map(|(one, other)| thirds * (cross(line, one) + cross(line, other)));
        Self { lattice, sides, line, breadth: across.max().unwrap_or(0) }
    }

    /// Whether it overlaps the tile at `place` from its start, by more than an edge.
    pub(crate) fn touches(&self, place: Span) -> bool {
        let is_beyond = |&side: &Span| {
            self.lattice.dot(side, place) - 2 >= self.lattice.dot(side, self.line).max(0)
        };
        3 * cross(self.line, place).abs() < self.breadth && !self.sides.iter().any(is_beyond)
    }

    /// All places that it touches. They lie within two tiles of the line, across its longer axis.
    pub(crate) fn places(&self) -> impl Iterator<Item = Span> {
        let is_steep = self.line.1.abs() > self.line.0.abs();
        let (long, short) = if is_steep { (self.line.1, self.line.0) } else { self.line };
        let near = (long.min(0) - 1..=long.max(0) + 1).flat_map(move |along| {
            let middle =
                (i64::from(along) * i64::from(short)).checked_div(long.into()).unwrap_or(0) as i32;
            (middle - 2..=middle + 2)
                .map(move |aside| if is_steep { (aside, along) } else { (along, aside) })
        });
        near.filter(|&place| self.touches(place))
    }
}

fn cross(one: Span, other: Span) -> i64 {
    i64::from(one.0) * i64::from(other.1) - i64::from(one.1) * i64::from(other.0)
}
