//! A path as it is written down, and pulled straight without getting dearer.

use alloc::vec::Vec;

use grid::Pos;

use super::line::{Line, mix};
use crate::map::{Chart, Ground, Leg};

/// Fewer steps look straight in any order.
const SHORTEST: usize = 4;
/// The steps of the first line that is tried from a tile.
const FIRST_TRY: usize = 32;

/// How a route gets to a stop from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Step,
    Link,
    /// Along an axis and then a diagonal, over even ground.
    Jump {
        is_corner: bool,
    },
}

/// A tile or a jump point of a route, and what it has cost to get there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) pos: Pos,
    pub(crate) cost: u32,
    pub(crate) stride: Stride,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The cost so far at each tile of a stretch of steps that is being pulled straight.
    costs: Vec<u32>,
    /// The tiles and costs of the line that was tried last.
    line: Vec<(Pos, u32)>,
}

impl Trail {
    /// Appends the tiles that follow the first of `stops`, pulled straight between links and corners.
    #[inline]
    pub(super) fn write(&mut self, ground: &impl Ground, stops: &[Stop], tiles: &mut Vec<Pos>) {
        let mut pin = 0;
        for (at, stop) in stops.iter().enumerate().skip(1) {
            if stop.stride == Stride::Link {
                self.add_stretch(ground, &stops[pin..at], tiles);
                tiles.push(stop.pos);
                pin = at;
            } else if stop.stride == (Stride::Jump { is_corner: true }) || at + 1 == stops.len() {
                self.add_stretch(ground, &stops[pin..=at], tiles);
                pin = at;
            }
        }
    }

    /// Goes on in a straight line to `to`, if that is open and costs no more than `most`.
    #[inline]
    pub(super) fn add_line(
        &mut self,
        ground: &impl Ground,
        to: Pos,
        most: u32,
        tiles: &mut Vec<Pos>,
    ) -> bool {
        let from = tiles[tiles.len() - 1];
        if let Some(chart) = even(ground) {
            let line = Line::new(chart, from, to);
            let is_open = line.snag(chart).is_none();
            if is_open {
                tiles.extend(line.tiles());
            }
            return is_open;
        }
        let is_open = self.walk(ground, from, to, most).is_ok();
        tiles.extend(self.line.iter().map(|&(pos, _)| pos).filter(|_| is_open));
        is_open
    }

    #[inline]
    fn add_stretch(&mut self, ground: &impl Ground, stops: &[Stop], tiles: &mut Vec<Pos>) {
        let ([first, .., last], pin) = (stops, tiles.len() - 1) else { return };
        let is_one_leg = || {
            ground
                .lattice()
                .legs(ground.lattice().span(first.pos, last.pos))
                .iter()
                .any(|leg| leg.steps == 0)
        };
        if stops.len() == 2 && last.stride != Stride::Step && is_one_leg() {
            return add_jump(ground, last.pos, tiles);
        }
        if self.add_line(ground, last.pos, last.cost.saturating_sub(first.cost), tiles) {
            return;
        }
        self.costs.clear();
        if last.stride == Stride::Step {
            tiles.extend(stops[1..].iter().map(|stop| stop.pos));
            self.costs.extend(stops.iter().map(|stop| stop.cost));
        } else {
            stops[1..].iter().for_each(|stop| add_jump(ground, stop.pos, tiles));
        }
        self.straighten(ground, &mut tiles[pin..]);
    }

    /// Pulls `tiles` straight, like a string. No line leads from the first to the last.
    fn straighten(&mut self, ground: &impl Ground, tiles: &mut [Pos]) {
        let (mut from, end) = (0, tiles.len() - 1);
        while from + SHORTEST <= end {
            let step = |at: usize| (tiles[at + 1].x - tiles[at].x, tiles[at + 1].y - tiles[at].y);
            let run = (from + 1..end).find(|&at| step(at) != step(from)).unwrap_or(end);
            let (mut good, mut bad, mut snag) = (run, end + usize::from(from > 0), usize::MAX);
            let mut has_failed = false;
            // How far a line gets is found to within an eighth.
            while good + 1 + (good - from) / 8 < bad {
                let grown = (good + 3 * (good - from)).max(from + FIRST_TRY);
                let to = if has_failed || grown >= bad && bad <= end {
                    good.midpoint(bad)
                } else {
                    grown.min(end)
                };
                match self.try_line(ground, tiles, from, to) {
                    Ok(()) => good = to,
                    Err(steps) => (bad, snag, has_failed) = (to, steps, true),
                }
            }
            if let Some(chart) = even(ground).filter(|_| good > run) {
                let line = Line::new(chart, tiles[from], tiles[good]);
                tiles[from + 1..].iter_mut().zip(line.tiles()).for_each(|(tile, pos)| *tile = pos);
            }
            // The string bends where the next line snagged. A third of the way bounds the work.
            let length = good - from;
            from += snag.clamp(length.div_ceil(3), length);
        }
    }

    /// Tries a straight line between two of `tiles`, which must be as cheap and as long as what is
    /// there, and on uneven ground draws it. If it fails, says after how many steps.
    #[inline]
    fn try_line(
        &mut self,
        ground: &impl Ground,
        tiles: &mut [Pos],
        from: usize,
        to: usize,
    ) -> Result<(), usize> {
        let [one, other] = ground.lattice().legs(ground.lattice().span(tiles[from], tiles[to]));
        if (one.steps + other.steps) as usize != to - from {
            return Err(usize::MAX);
        }
        if let Some(chart) = even(ground) {
            return Line::new(chart, tiles[from], tiles[to]).snag(chart).map_or(Ok(()), Err);
        }
        let (&before, &after) = self.costs.get(from).zip(self.costs.get(to)).ok_or(0_usize)?;
        self.walk(ground, tiles[from], tiles[to], after.saturating_sub(before))?;
        for (at, &(pos, cost)) in (from + 1..).zip(&self.line) {
            (tiles[at], self.costs[at]) = (pos, before + cost);
        }
        Ok(())
    }

    /// Lists the steps of a line, or says after how many one is barred or passes `most`.
    fn walk(
        &mut self,
        ground: &impl Ground,
        mut pos: Pos,
        to: Pos,
        most: u32,
    ) -> Result<(), usize> {
        let lattice = ground.lattice();
        let (legs, mut cost) = (lattice.legs(lattice.span(pos, to)), 0);
        self.line.clear();
        for (done, is_first) in mix(legs).enumerate() {
            let direction = legs[usize::from(!is_first)].direction;
            let next =
                lattice.next(pos, direction).filter(|&next| ground.fits(next)).ok_or(done)?;
            cost += ground
                .price(pos, direction, next)
                .filter(|&price| price <= most - cost)
                .ok_or(done)?;
            pos = next;
            self.line.push((pos, cost));
        }
        Ok(())
    }
}

/// The chart, if any open line on it costs the least conceivable and can be checked by its bits.
#[inline]
fn even(ground: &impl Ground) -> Option<&Chart> {
    ground.chart().filter(|chart| chart.is_even() && chart.columns.is_some())
}

/// Goes on to `to` the way that a jump from there came.
fn add_jump(ground: &impl Ground, to: Pos, tiles: &mut Vec<Pos>) {
    let (lattice, mut pos) = (ground.lattice(), tiles[tiles.len() - 1]);
    for Leg { direction, steps } in lattice.legs(lattice.span(pos, to)).into_iter().rev() {
        let (dx, dy) = lattice.offsets(pos)[direction % 8];
        tiles.extend((1..=steps as i32).map(|step| Pos::new(pos.x + step * dx, pos.y + step * dy)));
        pos = tiles[tiles.len() - 1];
    }
}
