//! True straight lines between the centres of tiles, for units that move at any angle.

use alloc::vec::Vec;
use core::cmp::Ordering;

use grid::{Grid, Movement, Moves, Pos, Topology};

use crate::error::{Error, on_map};
use crate::map::{Lattice, Span};
use crate::sweep::Sweep;

/// Some of the `tiles` of a route, both ends among them, with a straight way from each to the next.
///
/// A tile is left out only for a line that the unit can walk, that pays no toll and crosses nothing
/// dearer than the cheapest tile that it replaces. So a road is followed and a ford is used. Both
/// ends of a link stay.
///
/// The unit's body fills its tiles, and no such line takes any of it over an obstacle or a closed
/// edge. Steps of the route itself stay as they are, even if the corner rule lets them cut a corner.
///
/// ```
/// use routes::{Grid, Movement, Pos, Topology, Trip, Wrap};
///
/// let grid = Grid::new(9, 9, Topology::Square4, Wrap::None)?;
/// let (start, goal) = (Pos::new(0, 0), Pos::new(8, 3));
/// let route = routes::find(grid, Movement::new(), Trip::new(start, goal))?.unwrap();
/// assert_eq!(routes::smooth(grid, Movement::new(), route.tiles())?, [start, goal]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `movement` does not hold on `grid`, or a tile is off the map.
pub fn smooth(grid: Grid, movement: Movement, tiles: &[Pos]) -> Result<Vec<Pos>, Error> {
    let lines = Lines::new(grid, movement)?;
    let tiles = tiles.iter().map(|&pos| on_map(grid, pos)).collect::<Result<Vec<_>, _>>()?;
    let mut waypoints = Vec::new();
    for mut walk in tiles.chunk_by(|&from, &to| lines.is_walked(from, to)) {
        waypoints.push(walk[0]);
        while walk.len() > 1 {
            walk = &walk[lines.farthest(walk)..];
            waypoints.push(walk[0]);
        }
    }
    Ok(waypoints)
}

/// Checks that `tiles` from elsewhere are a route, which [`smooth`] takes on trust.
///
/// Each must be the one before it, its neighbour, or the other end of a link; and only the two ends
/// may be barred. A route passes in either order. Corners and edges are not looked at.
///
/// # Errors
/// [`Error::NotRoute`], and those of `smooth`.
pub fn check_route(grid: Grid, movement: Movement, tiles: &[Pos]) -> Result<(), Error> {
    let moves = movement.on(grid)?;
    let tiles = tiles.iter().map(|&pos| on_map(grid, pos)).collect::<Result<Vec<_>, _>>()?;
    let is_step = |from: Pos, to: Pos| {
        let mut links = moves.link_steps().map(|link| (link.from, link.to));
        from == to
            || grid.neighbours(from).any(|next| next == to)
            || links.any(|ends| ends == (from, to) || ends == (to, from))
    };
    let is_end = |tile: &Pos| tiles.first() == Some(tile) || tiles.last() == Some(tile);
    let fault = tiles
        .array_windows()
        .position(|&[from, to]| !is_step(from, to) || (moves.is_barred(to) && !is_end(&to)));
    fault.map_or(Ok(()), |before| Err(Error::NotRoute(before + 1)))
}

struct Lines<'a> {
    moves: Moves<'a>,
    lattice: Lattice,
    /// What a step in each direction that crosses an edge adds to a span.
    sides: &'static [Span],
}

impl<'a> Lines<'a> {
    fn new(grid: Grid, movement: Movement<'a>) -> Result<Self, Error> {
        let moves = movement.on(grid)?;
        let sides: &[_] = match grid.topology() {
            Topology::Hex => &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (-1, 1)],
            Topology::IsoHex => &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, 1), (-1, -1)],
            _ => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        };
        Ok(Self { moves, lattice: Lattice::new(&moves), sides })
    }

    /// Whether the cheapest step between the two is no link.
    fn is_walked(&self, from: Pos, to: Pos) -> bool {
        let steps = (0..8).filter_map(|direction| self.moves.step(from, direction));
        let walked = steps.filter(|step| step.to == to).map(|step| step.cost).min();
        let mut links = self.moves.link_steps().filter(|link| (link.from, link.to) == (from, to));
        walked.is_some_and(|cost| links.all(|link| link.cost >= cost))
    }

    /// A far index of `walk` to which a line may cut across, found by doubling and then halving.
    fn farthest(&self, walk: &[Pos]) -> usize {
        let (mut good, mut bad) = (1, walk.len());
        while good + 1 < bad {
            let to = if bad == walk.len() { (2 * good).min(bad - 1) } else { good.midpoint(bad) };
            let cheapest =
                walk[1..=to].iter().map(|&pos| self.moves.entry_cost(pos)).fold(u16::MAX, u16::min);
            let is_short_cut = self.is_clear(walk[0], walk[to], cheapest)
                && (self.is_one_run(&walk[..=to]) || self.has_room(walk[0], walk[to]));
            if is_short_cut { good = to } else { bad = to }
        }
        good
    }

    /// Whether all steps of `walk` are alike, so that the line between its ends is the walk itself.
    fn is_one_run(&self, walk: &[Pos]) -> bool {
        let (east, south) = self.lattice.span(walk[0], walk[1]);
        (0..).zip(walk).all(|(at, &pos)| self.lattice.span(walk[0], pos) == (at * east, at * south))
    }

    /// Whether the unit fits at each position that it is partly at along the line, and can get from
    /// each to the next for nothing.
    fn has_room(&self, from: Pos, to: Pos) -> bool {
        let line = self.lattice.span(from, to);
        let sweep = Sweep::new(&self.lattice, self.sides, line);
        sweep.places().all(|place| {
            let Some(pos) = self.lattice.shifted(from, place) else { return true };
            let onward = self.sides.iter().enumerate().filter(|&(_, &side)| {
                self.lattice.dot(side, line) >= 0
                    && sweep.touches((place.0 + side.0, place.1 + side.1))
            });
            let mut steps = onward.filter_map(|(way, _)| Some((way, self.lattice.next(pos, way)?)));
            (place == (0, 0) || place == line || self.moves.fits(pos))
                && steps.all(|(way, next)| self.moves.toll(pos, way, next) == Some(0))
        })
    }

    /// Whether the unit can step along the line without a toll, on tiles that cost at most `ceiling`.
    fn is_clear(&self, from: Pos, to: Pos, ceiling: u16) -> bool {
        let leanings: &[_] = if self.lattice.directions == 8 { &[1] } else { &[1, -1] };
        leanings.iter().any(|&leaning| self.trace(from, to, leaning, ceiling).is_some())
    }

    /// Walks the tiles that the line crosses, `leaning` to one side of the corners that it meets.
    fn trace(&self, mut pos: Pos, to: Pos, leaning: i64, ceiling: u16) -> Option<()> {
        let (line, mut done) = (self.lattice.span(pos, to), (0, 0));
        while done != line {
            let (direction, (east, south)) = self.way_out(line, done, leaning)?;
            let step = self.moves.step(pos, direction)?;
            (pos, done) = (step.to, (done.0 + east, done.1 + south));
            let most = self.lattice.lengths[direction] * u32::from(ceiling);
            let is_open = done == line || self.moves.fits(pos);
            if !is_open || step.cost > most {
                return None;
            }
        }
        Some(())
    }

    /// The step by which `line` leaves the tile that lies at `done` from its start.
    fn way_out(&self, line: Span, done: Span, leaning: i64) -> Option<(usize, Span)> {
        // The line meets a side at the fraction `distance / speed` of its length, doubled.
        let ahead = self.sides.iter().enumerate().filter_map(|(direction, &side)| {
            let speed = i128::from(self.lattice.dot(side, line));
            let distance = i128::from(2 * self.lattice.dot(side, done) + 2);
            (speed > 0).then_some((direction, distance, speed))
        });
        let sooner = |a: &(_, i128, i128), b: &(_, i128, i128)| (a.1 * b.2).cmp(&(b.1 * a.2));
        let first = ahead.clone().min_by(sooner)?;
        let one = (first.0, self.sides[first.0]);
        let mut tied =
            ahead.filter(|side| side.0 != first.0 && sooner(side, &first) == Ordering::Equal);
        let Some(other) = tied.next().map(|side| (side.0, self.sides[side.0])) else {
            return Some(one);
        };
        let ((a, b), (c, d)) = (one.1, other.1);
        Some(if self.lattice.directions == 8 {
            let before = if (one.0 + 1) % 4 == other.0 { one.0 } else { other.0 };
            (4 + before, (a + c, b + d))
        } else if i64::from(a * d - b * c) * leaning > 0 {
            one
        } else {
            other
        })
    }
}
