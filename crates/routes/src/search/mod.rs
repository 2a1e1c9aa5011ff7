//! A* from the start to the finishes of a trip, one tile at a time, so that it can pause anywhere.

mod estimate;
mod finishes;
mod frontier;
mod marks;
mod nearest;
mod probe;
mod trace;
mod trail;

use alloc::vec::Vec;

use grid::Pos;

use crate::aids::{Aids, Jumps};
use crate::error::{Error, on_map};
use crate::ground::Ground;
use crate::reach::Reach;
use crate::route::Route;
use crate::trip::Trip;
use estimate::Estimate;
use finishes::{Finish, Finishes};
use frontier::{Frontier, Settled};
use marks::Marks;
pub(crate) use marks::{Dense, Sparse};
use probe::Probe;
use trace::{Findings, Trace};
use trail::{Print, Trail};

/// A trip that cannot arrive heads for so many sets of near places, before it floods all in reach.
const MOST_DETOURS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Idle,
    /// Heading for the finishes, with the cost of the cheapest so far.
    Seeking(Option<u32>),
    /// Visiting all that is in reach, with the remoteness of the nearest places so far.
    Flooding(u64),
    /// Following a route of this cost back to the start.
    Tracing(u32),
    Found,
    NoWay,
    Overflowed,
}

impl Phase {
    pub(crate) const fn is_under_way(self) -> bool {
        matches!(self, Self::Seeking(_) | Self::Flooding(_) | Self::Tracing(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Search<M> {
    pub(crate) phase: Phase,
    pub(crate) route: Route,
    start: Pos,
    goals: Vec<Pos>,
    budget: u32,
    or_nearest: bool,
    /// The positions that the finishes lead to: at the goals, or after a detour near them.
    arrivals: Vec<Pos>,
    /// What a trip that cannot arrive comes near to.
    targets: Vec<Pos>,
    detours: u32,
    finishes: Finishes,
    estimate: Estimate,
    frontier: Frontier<M>,
    probe: Probe,
    trace: Trace,
    trail: Trail,
}

impl<M: Marks> Search<M> {
    pub(crate) fn new(marks: M) -> Self {
        Self {
            phase: Phase::Idle,
            route: Route::blank(),
            start: Pos::default(),
            goals: Vec::new(),
            budget: 0,
            or_nearest: false,
            arrivals: Vec::new(),
            targets: Vec::new(),
            detours: 0,
            finishes: Finishes::default(),
            estimate: Estimate::default(),
            frontier: Frontier::new(marks),
            probe: Probe::new(),
            trace: Trace::default(),
            trail: Trail::default(),
        }
    }

    pub(crate) fn begin(
        &mut self,
        ground: &impl Ground,
        aids: &mut Aids,
        trip: Trip,
    ) -> Result<(), Error> {
        let grid = ground.lattice().grid;
        self.phase = Phase::Idle;
        self.start = on_map(grid, trip.start)?;
        self.goals.clear();
        for &goal in trip.goals() {
            self.goals.push(on_map(grid, goal)?);
        }
        (self.budget, self.or_nearest) = (trip.budget, trip.or_nearest);
        self.restart(ground, aids);
        Ok(())
    }

    /// Begins the same trip again.
    pub(crate) fn restart(&mut self, ground: &impl Ground, aids: &mut Aids) {
        self.detours = 0;
        if self.go_straight(ground) {
            return;
        }
        self.arrivals.clear();
        self.targets.clear();
        for &goal in &self.goals {
            let before = self.arrivals.len();
            ground.arrivals(goal, &mut self.arrivals);
            if self.or_nearest {
                let arrivals = &self.arrivals[before..];
                self.targets.extend(if arrivals.is_empty() {
                    core::slice::from_ref(&goal)
                } else {
                    arrivals
                });
            }
        }
        self.probe.forget();
        self.head_for_arrivals(ground, aids);
    }

    /// Goes on from at most `work` tiles, and says whether there is a route once that is known.
    pub(crate) fn advance(
        &mut self,
        ground: &impl Ground,
        aids: &mut Aids,
        mut work: u64,
    ) -> Result<Option<bool>, Error> {
        loop {
            match self.phase {
                Phase::Idle => return Err(Error::NotBegun),
                Phase::Overflowed => return Err(Error::Overflow),
                Phase::Found => return Ok(Some(true)),
                Phase::NoWay => return Ok(Some(false)),
                _ if work == 0 => return Ok(None),
                Phase::Seeking(best) => self.seek(ground, aids, best),
                Phase::Flooding(least) => self.flood(ground, aids, least),
                Phase::Tracing(total) => self.retrace(ground, aids, total),
            }
            work -= 1;
        }
    }

    /// Fills `reach`, and ends any search that is under way.
    pub(crate) fn reach(
        &mut self,
        ground: &impl Ground,
        start: Pos,
        budget: u32,
        reach: &mut Reach,
    ) -> Result<(), Error> {
        let lattice = ground.lattice();
        self.phase = Phase::Idle;
        self.frontier.start(lattice.tile(on_map(lattice.grid, start)?), budget);
        reach.costs.clear();
        while let Some(settled) = self.frontier.settle(ground) {
            if settled.cost == u32::MAX {
                return Err(Error::Overflow);
            }
            reach.costs.push((lattice.tile(settled.pos) as u32, settled.cost));
            self.frontier.expand(ground, settled, |_| 0);
        }
        reach.costs.sort_unstable();
        Ok(())
    }

    /// A straight line that costs the least conceivable needs no search. Says whether there is one.
    fn go_straight(&mut self, ground: &impl Ground) -> bool {
        let (&[pos], []) = (&self.goals[..], ground.links().all()) else { return false };
        let least =
            ground.lattice().least_cost(self.start, pos) * u64::from(ground.cheapest_tile());
        let Ok(cost) = u32::try_from(least) else { return false };
        self.trail.start(self.start);
        let is_open = cost <= self.budget
            && ground.fits(pos)
            && self.trail.add_line(ground, Print { pos, cost });
        if is_open {
            self.publish(Finish { pos, surcharge: 0, into: None }, cost);
        }
        is_open
    }

    fn head_for_arrivals(&mut self, ground: &impl Ground, aids: &mut Aids) {
        let start = self.start;
        self.finishes.list(ground, start, &self.arrivals, |pos| aids.may_join(ground, start, pos));
        let finishes = self.finishes.all();
        if finishes.is_empty() {
            return self.take_detour(ground, aids);
        }
        self.estimate.aim(ground, finishes);
        self.estimate.take_bearings(ground, aids, finishes);
        if let Some(jumps) = aids.jumps_mut() {
            jumps.aim(ground, finishes.iter().map(|finish| finish.pos));
        }
        if !aids.islands_are_exact {
            self.probe.start();
        }
        self.frontier.start(ground.lattice().tile(start), self.budget);
        self.phase = Phase::Seeking(None);
    }

    #[inline]
    fn seek(&mut self, ground: &impl Ground, aids: &mut Aids, mut best: Option<u32>) {
        let settled = self.frontier.settle(ground);
        if let Some(settled) = settled
            && let Some(finish) = self.finishes.at(settled.pos)
            && let cost = settled.cost.saturating_add(finish.surcharge)
            && cost <= self.budget
            && best.is_none_or(|least| cost < least)
        {
            best = Some(cost);
            self.phase = Phase::Seeking(best);
        }
        // Jumps cannot be tried backwards, so all that may equal the best are made.
        let is_too_dear = |next: Settled, least| match aids.jumps() {
            Some(_) => next.bound > least,
            None => next.bound >= least,
        };
        match (settled, best) {
            (_, Some(least)) if settled.is_none_or(|next| is_too_dear(next, least)) => {
                self.trace.start();
                self.phase =
                    if least == u32::MAX { Phase::Overflowed } else { Phase::Tracing(least) };
            }
            (None, _) => self.begin_flood(ground),
            (Some(settled), _) => {
                self.go_on(ground, aids, settled);
                if self.probe.is_dry(ground, &self.frontier.marks, self.finishes.all()) {
                    self.take_detour(ground, aids);
                }
            }
        }
    }

    #[inline]
    fn go_on(&mut self, ground: &impl Ground, aids: &Aids, from: Settled) {
        let (lattice, estimate) = (ground.lattice(), |pos| self.estimate.at(ground, aids, pos));
        if let Some(jumps) = aids.jumps() {
            return self.frontier.leap(ground, (jumps, aids.landmarks.as_ref()), from, estimate);
        }
        if let Some(landmarks) = &aids.landmarks {
            landmarks.look_ahead(lattice.tile(from.pos), lattice.grid.width() as usize);
        }
        self.frontier.expand(ground, from, estimate);
    }

    /// No finish can be reached, so the nearest places that may be take over.
    fn take_detour(&mut self, ground: &impl Ground, aids: &mut Aids) {
        self.detours += 1;
        self.arrivals.clear();
        if !self.targets.is_empty() && self.detours <= MOST_DETOURS {
            let may_reach = |pos| {
                ground.fits(pos)
                    && aids.may_join(ground, self.start, pos)
                    && !self.probe.rules_out(pos)
            };
            let accepts = |pos| pos == self.start || may_reach(pos);
            nearest::look_around(ground.lattice(), &self.targets, accepts, &mut self.arrivals);
        }
        if self.arrivals.is_empty() {
            self.begin_flood(ground);
        } else {
            self.head_for_arrivals(ground, aids);
        }
    }

    fn begin_flood(&mut self, ground: &impl Ground) {
        self.detours += 1;
        if self.targets.is_empty() {
            self.phase = Phase::NoWay;
        } else {
            self.frontier.start(ground.lattice().tile(self.start), self.budget);
            self.phase = Phase::Flooding(u64::MAX);
        }
    }

    /// Gathers the nearest places in the arrivals, and at the end heads for them.
    fn flood(&mut self, ground: &impl Ground, aids: &mut Aids, least: u64) {
        let Some(settled) = self.frontier.settle(ground) else {
            self.head_for_arrivals(ground, aids);
            return self.probe.forget();
        };
        let remoteness = nearest::remoteness(ground.lattice(), &self.targets, settled.pos);
        if remoteness < least {
            self.arrivals.clear();
            self.phase = Phase::Flooding(remoteness);
        }
        if remoteness <= least {
            self.arrivals.push(settled.pos);
        }
        self.frontier.expand(ground, settled, |_| 0);
    }

    #[inline]
    fn retrace(&mut self, ground: &impl Ground, aids: &Aids, total: u32) {
        // The search has settled all that it estimates at less than the total.
        let may = |pos, cost: u32| {
            ground.fits(pos)
                && cost.saturating_add(self.estimate.at(ground, aids, pos)) >= total
                && estimate::so_far(ground, aids, self.start, pos) <= cost.into()
        };
        // Jumps have left their parents in a fixed order, and one call has no landmarks to forget.
        let may_lie_on_route = (aids.are_kept() && aids.jumps().is_none()).then_some(may);
        let (marks, finishes) = (&mut self.frontier.marks, self.finishes.all());
        let mut findings = Findings { ground, marks, start: self.start, total, may_lie_on_route };
        if let Some(finish) = self.trace.advance(&mut findings, finishes) {
            self.conclude(ground, aids.jumps(), finish, total);
        } else if self.trace.is_lost(finishes) {
            self.phase = Phase::NoWay;
        }
    }

    /// Pulls the traced route straight between its links and the corners of its jumps.
    fn conclude(&mut self, ground: &impl Ground, jumps: Option<&Jumps>, finish: Finish, cost: u32) {
        self.trace.stops.reverse();
        let stops = &self.trace.stops;
        self.trail.start(self.start);
        let mut first = 1;
        for (at, &[before, stop]) in (1..).zip(stops.array_windows()) {
            let is_corner = |jumps: &Jumps| {
                let (from, to) = (before.print.pos, stop.print.pos);
                jumps.is_corner(to, ground.lattice().last_direction(from, to))
            };
            if stop.is_linked() || at + 1 == stops.len() || jumps.is_some_and(is_corner) {
                let linked = stop.is_linked().then_some(stop.print);
                let walked = stops[first..=at - usize::from(linked.is_some())].iter();
                self.trail.add_stretch(ground, walked.map(|stop| stop.print), jumps.is_some());
                self.trail.prints.extend(linked);
                first = at + 1;
            }
        }
        self.publish(finish, cost);
    }

    fn publish(&mut self, finish: Finish, cost: u32) {
        self.route.tiles.clear();
        self.route.tiles.extend(self.trail.prints.iter().map(|print| print.pos));
        self.route.tiles.extend(finish.into);
        (self.route.cost, self.route.arrives) = (cost, self.detours == 0);
        self.phase = if cost == u32::MAX { Phase::Overflowed } else { Phase::Found };
    }
}
