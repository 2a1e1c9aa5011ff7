//! Where tiles, their edges and the roads between them lie in the picture.

use std::fmt;

use freeciv::roadnet::Topology;
use freeciv::{Grid, Pos};

/// A place or a step in the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point(pub(super) i32, pub(super) i32);

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

/// The blank rim, which leaves room for half a tile and for names.
const MARGIN: i32 = 48;

pub(super) struct Drawing {
    pub(super) grid: Grid,
    /// From one column, and one row, to the next.
    pitch: Point,
    /// A tile's corners, seen from its centre.
    corners: &'static [Point],
}

impl Drawing {
    pub(super) fn new(grid: Grid) -> Self {
        let (pitch, corners): (_, &[Point]) = match grid.topology() {
            Topology::Iso => {
                (Point(48, 14), &[Point(0, -14), Point(24, 0), Point(0, 14), Point(-24, 0)])
            }
            Topology::Hex => (
                Point(28, 24),
                &[
                    Point(0, -16),
                    Point(14, -8),
                    Point(14, 8),
                    Point(0, 16),
                    Point(-14, 8),
                    Point(-14, -8),
                ],
            ),
            Topology::IsoHex => (
                Point(48, 14),
                &[
                    Point(-8, -14),
                    Point(8, -14),
                    Point(16, 0),
                    Point(8, 14),
                    Point(-8, 14),
                    Point(-16, 0),
                ],
            ),
            _ => (Point(28, 28), &[Point(-14, -14), Point(14, -14), Point(14, 14), Point(-14, 14)]),
        };
        Self { grid, pitch, corners }
    }

    /// The width and height of the map with its rim.
    pub(super) fn size(&self) -> Point {
        let last = self.centre(Pos::new(self.grid.width() as i32 - 1, 1));
        Point(last.0 + MARGIN, 2 * MARGIN + (self.grid.height() as i32 - 1) * self.pitch.1)
    }

    /// The centre of a tile. Positions are not wrapped, so one past a seam lies outside the map.
    pub(super) fn centre(&self, pos: Pos) -> Point {
        let stagger =
            if self.grid.topology().is_staggered() { (pos.y & 1) * self.pitch.0 / 2 } else { 0 };
        Point(MARGIN + pos.x * self.pitch.0 + stagger, MARGIN + pos.y * self.pitch.1)
    }

    /// Path data for the outline of a tile.
    pub(super) fn outline(&self, pos: Pos) -> String {
        let Point(x, y) = self.centre(pos);
        let corners: Vec<_> = self
            .corners
            .iter()
            .map(|corner| Point(x + corner.0, y + corner.1).to_string())
            .collect();
        format!("M{}z", corners.join(" "))
    }

    /// Path data for the edges of a tile towards neighbours that are `outside`, drawn a little
    /// inwards so that two players' borders both show.
    pub(super) fn edges(&self, pos: Pos, outside: impl Fn(Pos) -> bool) -> String {
        let Point(x, y) = self.centre(pos);
        let inset = |corner: &Point| Point(x + corner.0 * 7 / 8, y + corner.1 * 7 / 8);
        let mut path = Vec::new();
        for (a, b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            // The tile across an edge is twice as far away as the edge's middle.
            if self
                .steps(pos)
                .any(|(next, step)| step == Point(a.0 + b.0, a.1 + b.1) && outside(next))
            {
                path.push(format!("M{} {}", inset(a), inset(b)));
            }
        }
        path.concat()
    }

    /// Path data for half the way to each neighbour that is `linked`, so that a road stops
    /// at a seam and goes on beyond it. A tile without links gets a dot.
    pub(super) fn spokes(&self, pos: Pos, linked: impl Fn(Pos) -> bool) -> String {
        let centre = self.centre(pos);
        let links: Vec<_> =
            self.steps(pos).map(|step| Some(step).filter(|&(next, _)| linked(next))).collect();
        if links.iter().all(Option::is_none) {
            return format!("M{centre}h0");
        }
        // A diagonal is left out where the road also goes round that corner.
        let is_needless = |n: usize| {
            links.len() == 8 && n >= 4 && (links[n - 4].is_some() || links[(n - 3) % 4].is_some())
        };
        let drawn =
            links.iter().enumerate().filter_map(|(n, link)| link.filter(|_| !is_needless(n)));
        drawn
            .map(|(_, step)| format!("M{centre}l{}", Point(step.0 / 2, step.1 / 2)))
            .collect::<Vec<_>>()
            .concat()
    }

    /// Each neighbour, unwrapped, and the step to its centre.
    fn steps(&self, pos: Pos) -> impl Iterator<Item = (Pos, Point)> {
        let from = self.centre(pos);
        self.grid.topology().offsets(pos.y).iter().map(move |&(dx, dy)| {
            let to = self.centre(pos.offset(dx, dy));
            (pos.offset(dx, dy), Point(to.0 - from.0, to.1 - from.1))
        })
    }
}
