//! The quickest trip through the gaps of a timetable: A* over safe intervals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use world::Action;

use super::timetable::{Span, Timetable};
use super::yard::{Spot, Yard};
use super::{Deed, Pace};

/// A trip is not planned if it would take so many steps longer than in an empty yard.
const MOST_DELAY_STEPS: u32 = 60;

/// A walk, and the work at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    ToDeposit,
    ToDepot,
}

#[derive(Clone, Copy)]
struct Stop {
    spot: Spot,
    /// The legs that are behind it.
    legs: u8,
    /// Which of the spot's gaps it is in, and when that ends.
    gap: u8,
    deadline: u32,
    /// How it got here, in times from now, and from which stop.
    deed: Deed,
    former: u32,
}

pub(super) struct Search<'a> {
    yard: &'a Yard,
    table: &'a Timetable<'a>,
    pace: Pace,
    legs: [Leg; 2],
    /// After so many legs, the least ticks of all but the walk that comes next.
    rests: [u32; 3],
    stops: Vec<Stop>,
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    /// For each count of legs and each spot, the gaps that have been looked out from.
    closed: Vec<u32>,
    latest: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(yard: &'a Yard, table: &'a Timetable, pace: Pace, legs: [Leg; 2]) -> Self {
        let round = 2 * u32::from(yard.haul.unwrap_or(0)) * pace.step;
        let rest = |done: usize| {
            let trips = legs.iter().skip(done + 1).filter(|&&leg| leg == Leg::ToDeposit).count();
            trips as u32 * round + legs[done..].iter().map(|&leg| pace.work(leg)).sum::<u32>()
        };
        Self {
            yard,
            table,
            pace,
            legs,
            rests: [0, 1, 2].map(rest),
            stops: Vec::with_capacity(256),
            open: BinaryHeap::with_capacity(256),
            closed: vec![0; (legs.len() + 1) * yard.tiles.len()],
            latest: u32::MAX,
        }
    }

    /// The deeds from `spot`, which is to be left by `deadline`. Each stop takes one of `work`.
    pub(super) fn run(mut self, spot: Spot, deadline: u32, work: &mut u32) -> Option<Vec<Deed>> {
        let deed = Deed { action: Action::Wait, begin: 0, end: 0 };
        self.push(Stop { spot, legs: 0, gap: 0, deadline, deed, former: 0 });
        self.latest = self.open.peek()?.0.0 + MOST_DELAY_STEPS * self.pace.step;
        while let Some(Reverse((.., at))) = self.open.pop() {
            let stop = self.stops[at as usize];
            let Some(&leg) = self.legs.get(usize::from(stop.legs)) else {
                return Some(self.deeds(at));
            };
            if !self.is_closed(&stop) {
                *work = work.checked_sub(1)?;
                let place = self.place(&stop);
                self.closed[place] |= 1 << stop.gap;
                self.work(Stop { former: at, ..stop }, leg);
                self.walk(Stop { former: at, ..stop });
            }
        }
        None
    }

    fn place(&self, stop: &Stop) -> usize {
        usize::from(stop.legs) * self.yard.tiles.len() + usize::from(stop.spot)
    }

    fn is_closed(&self, stop: &Stop) -> bool {
        self.closed[self.place(stop)] >> stop.gap & 1 == 1
    }

    /// Keeps a stop from which there is time to step away.
    fn push(&mut self, stop: Stop) {
        let (tile, done) = (self.yard.tile(stop.spot), usize::from(stop.legs));
        let steps =
            if self.legs.get(done) == Some(&Leg::ToDeposit) { tile.round } else { tile.home };
        let left = u32::from(steps) * self.pace.step + self.rests[done];
        let end = stop.deed.end;
        if end + self.pace.step <= stop.deadline
            && end + left <= self.latest
            && !self.is_closed(&stop)
        {
            self.open.push(Reverse((end + left, left, self.stops.len() as u32)));
            self.stops.push(stop);
        }
    }

    fn work(&mut self, stop: Stop, leg: Leg) {
        let (tile, ready, ticks) = (self.yard.tile(stop.spot), stop.deed.end, self.pace.work(leg));
        let seats = tile.seams.iter().map(|&(it, at)| (self.table.seat(it, ready, ticks), at));
        let work = match leg {
            Leg::ToDepot => tile.depot.map(|at| (ready, Action::BringBack(at))),
            Leg::ToDeposit => seats.min().map(|(begin, at)| (begin, Action::Gather(at))),
        };
        if let Some((begin, action)) = work {
            let deed = Deed { action, begin, end: begin + ticks };
            self.push(Stop { legs: stop.legs + 1, deed, ..stop });
        }
    }

    fn walk(&mut self, stop: Stop) {
        let (yard, table) = (self.yard, self.table);
        for &spot in &yard.tile(stop.spot).exits {
            let action = Action::Move(yard.tile(spot).pos);
            for (gap, Span { from, until }) in (0..u32::BITS as u8).zip(table.gaps(spot)) {
                let begin = from.max(stop.deed.end);
                let deed = Deed { action, begin, end: begin + self.pace.step };
                if deed.end > stop.deadline {
                    break;
                }
                self.push(Stop { spot, gap, deadline: until, deed, ..stop });
            }
        }
    }

    fn deeds(&self, last: u32) -> Vec<Deed> {
        let way = std::iter::successors(Some(last), |&at| Some(self.stops[at as usize].former));
        let mut deeds: Vec<_> =
            way.take_while(|&at| at > 0).map(|at| self.stops[at as usize].deed).collect();
        deeds.reverse();
        deeds
    }
}
