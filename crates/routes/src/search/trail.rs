//! A path as it is written down, and pulled straight without getting dearer.

use alloc::vec::Vec;

use grid::Pos;

use crate::ground::Ground;
use crate::lattice::Leg;

/// A position, and what it has cost to get there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Print {
    pub(super) pos: Pos,
    pub(super) cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    pub(super) prints: Vec<Print>,
    /// The steps of the line that was tried last.
    line: Vec<Print>,
}

impl Trail {
    pub(super) fn start(&mut self, pos: Pos) {
        self.prints.clear();
        self.prints.push(Print { pos, cost: 0 });
    }

    /// The index of the last print.
    const fn end(&self) -> usize {
        self.prints.len() - 1
    }

    /// Goes on in a straight line to `to`, if that is open and brings the cost to no more than its.
    #[inline]
    pub(super) fn add_line(&mut self, ground: &impl Ground, to: Print) -> bool {
        let length = self.prints.len();
        let walked = walk_line(ground, self.prints[length - 1], to, &mut self.prints);
        if !walked {
            self.prints.truncate(length);
        }
        walked
    }

    /// Goes on as straight as can be to the last of `stops`, which are a step apart or else a jump.
    pub(super) fn add_stretch(
        &mut self,
        ground: &impl Ground,
        stops: impl DoubleEndedIterator<Item = Print> + Clone,
        jumped: bool,
    ) {
        let pin = self.end();
        if stops.clone().next_back().is_none_or(|last| self.add_line(ground, last)) {
            return;
        }
        if jumped {
            stops.for_each(|stop| self.add_jump(ground, stop.pos));
        } else {
            self.prints.extend(stops);
        }
        self.straighten(ground, pin);
    }

    /// Goes on to `to` as a jump does over even ground: one leg, and then the other.
    fn add_jump(&mut self, ground: &impl Ground, to: Pos) {
        let (lattice, mut at) = (ground.lattice(), self.prints[self.end()]);
        for Leg { direction, steps } in lattice.legs(lattice.span(at.pos, to)) {
            let price = lattice.lengths[direction] * u32::from(ground.cheapest_tile());
            self.prints.extend((0..steps).map(|_| {
                let pos = lattice.next(at.pos, direction).unwrap_or(to);
                at = Print { pos, cost: at.cost + price };
                at
            }));
        }
    }

    /// Pulls the trail straight from the print `from` on, like a string.
    fn straighten(&mut self, ground: &impl Ground, mut from: usize) {
        let end = self.end();
        while from + 1 < end {
            let (mut good, mut bad, mut snag) = (from + 1, end + 1, usize::MAX);
            while good + 1 < bad {
                let to = if bad > end {
                    (good + 3 * (good - from)).min(end)
                } else {
                    good.midpoint(bad)
                };
                match self.redraw(ground, from, to) {
                    Ok(()) => good = to,
                    Err(steps) => (bad, snag) = (to, steps),
                }
            }
            // The string bends where the next line snagged. A third of the way bounds the work.
            let length = good - from;
            from += snag.clamp(length.div_ceil(3), length);
        }
    }

    /// Puts a straight line between two prints if it is as cheap and as long as what is there.
    /// If not, says after how many steps it failed.
    fn redraw(&mut self, ground: &impl Ground, from: usize, to: usize) -> Result<(), usize> {
        let (lattice, first, last) = (ground.lattice(), self.prints[from], self.prints[to]);
        let [one, other] = lattice.legs(lattice.span(first.pos, last.pos));
        if (one.steps + other.steps) as usize != to - from {
            return Err(usize::MAX);
        }
        self.line.clear();
        if !walk_line(ground, first, last, &mut self.line) {
            return Err(self.line.len());
        }
        self.prints[from + 1..=to].copy_from_slice(&self.line);
        Ok(())
    }
}

/// Appends the steps of a line, its two directions evenly mixed, until one is barred or too dear.
/// Says whether it got to the end.
#[inline]
fn walk_line(ground: &impl Ground, mut at: Print, to: Print, prints: &mut Vec<Print>) -> bool {
    let lattice = ground.lattice();
    let legs = lattice.legs(lattice.span(at.pos, to.pos));
    if ground.is_even()
        && let Some(one) = lattice.fixed_offset(legs[0].direction)
        && let Some(other) = lattice.fixed_offset(legs[1].direction)
    {
        return walk_even_line(ground, legs, [one, other], (at, to.cost), prints);
    }
    for leg in mix(legs) {
        let direction = legs[leg].direction;
        let Some(pos) = lattice.next(at.pos, direction) else { return false };
        match ground.open_price(at.pos, direction, pos) {
            Some(price) if price <= to.cost - at.cost => at = Print { pos, cost: at.cost + price },
            _ => return false,
        }
        prints.push(at);
    }
    true
}

/// The same where a step takes one look at the map. Most short trips are nothing but this.
#[inline]
fn walk_even_line(
    ground: &impl Ground,
    legs: [Leg; 2],
    offsets: [(i32, i32); 2],
    (mut at, most): (Print, u32),
    prints: &mut Vec<Print>,
) -> bool {
    let step = |leg: usize| {
        let (direction, factor) = (legs[leg].direction % 8, u32::from(ground.cheapest_tile()));
        (1_u8 << direction, offsets[leg], ground.lattice().lengths[direction] * factor)
    };
    let steps = [step(0), step(1)];
    for leg in mix(legs) {
        let (exit, (dx, dy), price) = steps[leg];
        if ground.exits(at.pos) & exit == 0 || price > most - at.cost {
            return false;
        }
        at = Print { pos: Pos::new(at.pos.x + dx, at.pos.y + dy), cost: at.cost + price };
        prints.push(at);
    }
    true
}

/// For each step of a line, which of its two legs it belongs to.
#[inline]
fn mix([one, other]: [Leg; 2]) -> impl Iterator<Item = usize> {
    let steps = one.steps + other.steps;
    let mut owed = steps / 2;
    (0..steps).map(move |_| {
        owed += one.steps;
        let is_other = owed < steps;
        owed -= if is_other { 0 } else { steps };
        usize::from(is_other)
    })
}
