//! Among equally cheap paths, one that looks straight.

use alloc::vec::Vec;

use grid::Pos;

use crate::Field;

/// A tile of a path, and how far the path has come across the plane, whatever seams it has crossed.
#[derive(Clone, Copy)]
struct Stop {
    tile: usize,
    across: i64,
    down: i64,
}

impl Field {
    /// A path as cheap as [`path`](Self::path) and to the same source, that keeps to straight lines
    /// wherever they are among the cheapest ways. It is empty where the field has no value.
    ///
    /// ```
    /// use gradients::{Field, Grid, Options, Pos, Topology, Wrap};
    ///
    /// let grid = Grid::new(5, 3, Topology::Square8, Wrap::None)?;
    /// let field = Field::compute(grid, Pos::new(0, 0), Options::new().step_costs(10, 14))?;
    /// let rows: Vec<_> = field.straight_path(Pos::new(4, 2)).iter().map(|pos| pos.y).collect();
    /// assert_eq!(rows, [2, 2, 1, 1, 0]);
    /// # Ok::<(), gradients::Error>(())
    /// ```
    pub fn straight_path(&self, pos: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        let mut next = self.grid().index(pos).filter(|&tile| self.distances().get(tile).is_some());
        while let Some(start) = next {
            let stops;
            (stops, next) = self.walk_to_link(start);
            path.push(self.grid().pos(start));
            let mut rest = &stops[..];
            while rest.len() > 1 {
                let end = self.farthest_in_line(rest);
                self.trace(rest[0], rest[end], |tile| path.push(self.grid().pos(tile)));
                rest = &rest[end..];
            }
        }
        path
    }

    /// The stops downhill from `start` to the path's end or its first link, and where that leads.
    fn walk_to_link(&self, start: usize) -> (Vec<Stop>, Option<usize>) {
        let mut here = Stop { tile: start, across: 0, down: 0 };
        let mut stops = alloc::vec![here];
        while let Some(way) = self.way_down(here.tile) {
            let Some(direction) = way.direction else { return (stops, Some(way.tile)) };
            here = self.step(here, direction, way.tile);
            stops.push(here);
        }
        (stops, None)
    }

    /// The place of a far stop to which a line leads from the first, found by doubling and halving.
    fn farthest_in_line(&self, stops: &[Stop]) -> usize {
        let (mut near, mut far) = (1, stops.len());
        while near + 1 < far {
            let trial =
                if far == stops.len() { (2 * near).min(far - 1) } else { near.midpoint(far) };
            if self.trace(stops[0], stops[trial], |_| {}) { near = trial } else { far = trial }
        }
        near
    }

    /// Takes cheapest steps along the line between two stops, and says whether they lead all the way.
    fn trace(&self, from: Stop, to: Stop, mut visit: impl FnMut(usize)) -> bool {
        let (across, down) = (to.across - from.across, to.down - from.down);
        // Both are distances times the line's length.
        let along = |at: Stop| (at.across - from.across) * across + (at.down - from.down) * down;
        let aside =
            |at: Stop| ((at.across - from.across) * down - (at.down - from.down) * across).abs();
        let mut here = from;
        while here.tile != to.tile {
            let Some(value) = self.value_short_of_the_end(here.tile) else { return false };
            let ways = self.cheapest_ways(here.tile, value);
            let steps = ways.filter_map(|way| Some(self.step(here, way.direction?, way.tile)));
            let onward =
                steps.filter(|&next| along(here) < along(next) && along(next) <= along(to));
            match onward.min_by_key(|&next| (aside(next), next.tile != to.tile)) {
                Some(next) if aside(next) <= across.abs() + down.abs() => here = next,
                _ => return false,
            }
            visit(here.tile);
        }
        true
    }

    /// The stop on `tile`, which lies in `direction`. Staggered rows are measured in half tiles.
    fn step(&self, from: Stop, direction: usize, tile: usize) -> Stop {
        let (topology, row) = (self.grid().topology(), self.grid().pos(from.tile).y);
        let (mut dx, dy) = topology.offsets(row)[direction];
        if topology.is_staggered() {
            dx = 2 * dx + ((row + dy) & 1) - (row & 1);
        }
        Stop { tile, across: from.across + i64::from(dx), down: from.down + i64::from(dy) }
    }
}
