//! Displacements that mean the same from every row, and the lines of steps that make them up.
//! Margrave's own crates share these. They are no part of the stable API.

use core::ops::{Add, Mul, Neg, Sub};

use crate::{Pos, Topology};

/// The way from one tile to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// Columns, or halves of them where rows are staggered.
    pub across: i32,
    /// Rows.
    pub down: i32,
}

impl Span {
    /// `across` and `down`.
    #[inline]
    pub const fn new(across: i32, down: i32) -> Self {
        Self { across, down }
    }

    /// The way between two positions, across no seam.
    #[inline]
    pub const fn between(topology: Topology, from: Pos, to: Pos) -> Self {
        let (columns, down) = (to.x - from.x, to.y - from.y);
        let halves = 2 * columns + (to.y & 1) - (from.y & 1);
        Self::new(if topology.is_staggered() { halves } else { columns }, down)
    }

    /// Where this leads from `start`, not wrapped.
    #[inline]
    pub const fn end(self, topology: Topology, start: Pos) -> Pos {
        let columns =
            if topology.is_staggered() { (self.across + (start.y & 1)) >> 1 } else { self.across };
        Pos::new(start.x + columns, start.y + self.down)
    }

    /// Four times the square of the straight length, which is a whole number on every topology.
    /// Tiles that share an edge are 1 apart.
    #[inline]
    pub const fn quadruple_square(self, topology: Topology) -> u64 {
        let (across, down) = (self.across.unsigned_abs() as u64, self.down.unsigned_abs() as u64);
        let weights = match topology {
            Topology::Square4 | Topology::Square8 => (4, 4),
            Topology::Iso => (2, 2),
            Topology::Hex => (1, 3),
            Topology::IsoHex => (3, 1),
        };
        weights.0 * across * across + weights.1 * down * down
    }

    /// The steps that it takes on an open map.
    #[inline]
    pub fn steps(self, topology: Topology) -> u32 {
        topology.steps(self.across.unsigned_abs(), self.down.unsigned_abs())
    }

    /// Each step with the next one clockwise. Where there are eight, the first of all is straight.
    #[inline]
    pub fn sectors(topology: Topology) -> impl Iterator<Item = [Self; 2]> + Clone {
        let steps: &[_] = match topology {
            Topology::Square4 => &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)],
            Topology::Square8 => {
                &[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0)]
            }
            Topology::Iso => {
                &[(1, 1), (0, 2), (-1, 1), (-2, 0), (-1, -1), (0, -2), (1, -1), (2, 0), (1, 1)]
            }
            Topology::Hex => &[(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0)],
            Topology::IsoHex => &[(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)],
        };
        steps.array_windows().map(|pair| pair.map(|(across, down)| Self::new(across, down)))
    }

    /// Positive if `other` lies clockwise of this.
    #[inline]
    const fn cross(self, other: Self) -> i64 {
        self.across as i64 * other.down as i64 - self.down as i64 * other.across as i64
    }
}

impl Add for Span {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.across + other.across, self.down + other.down)
    }
}

impl Sub for Span {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.across - other.across, self.down - other.down)
    }
}

impl Neg for Span {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl Mul<i32> for Span {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.across * times, self.down * times)
    }
}

/// Which tile a line takes where it passes just halfway between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    /// The one by the earlier step.
    First,
    /// The one by the step that lies clockwise of that.
    Second,
}

/// A span as so many of each of two neighbouring steps, mixed as evenly as can be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// The two steps.
    pub steps: [Span; 2],
    /// How often each is taken.
    pub counts: [i32; 2],
}

impl Line {
    /// The line that makes up `span`.
    #[inline]
    pub fn new(topology: Topology, span: Span) -> Self {
        let holds = |[one, next]: &[Span; 2]| one.cross(span) >= 0 && span.cross(*next) >= 0;
        let steps @ [one, next] = Span::sectors(topology).find(holds).unwrap_or_default();
        let share = |area: i64| (area >> u8::from(topology.is_staggered())) as i32;
        Self { steps, counts: [share(span.cross(next)), share(one.cross(span))] }
    }

    /// The number of its steps.
    #[inline]
    pub const fn length(self) -> i32 {
        self.counts[0] + self.counts[1]
    }

    /// Whether its lean makes a difference.
    #[inline]
    pub const fn has_ties(self) -> bool {
        self.counts[1].trailing_zeros() < self.length().trailing_zeros()
    }

    /// Its steps in turn.
    #[inline]
    pub fn walk(self, lean: Lean) -> impl Iterator<Item = Span> + Clone {
        let mut error = self.length() - i32::from(lean == Lean::First);
        (0..self.length()).map(move |_| {
            error += 2 * self.counts[1];
            let turns = error >= 2 * self.length();
            error -= 2 * self.length() * i32::from(turns);
            self.steps[usize::from(turns)]
        })
    }
}
