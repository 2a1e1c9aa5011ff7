//! What is known of the trip between every two cities of a network.
//!
//! Searching the land and the roads from every city would take time in step with cities times tiles.
//! So each pair has two bounds, which are made exact only where they leave a doubt: the steps allowed
//! start from the distance as the crow flies, and the steps by road from trips through other cities.

use std::ops::Range;

use super::roadmap::Roadmap;
use crate::Survey;
use crate::steiner::Node;
use crate::walk::{NO_WAY, Walk};

/// The numbers of two cities, the lower first.
pub(super) type Pair = (usize, usize);

/// A search borrows the trips of this many of the cities that it passes.
const LENDERS: usize = 24;

struct City {
    tile: Node,
    /// The later cities of its network. The rows have an entry for each.
    partners: Range<usize>,
    /// At most the steps allowed, and whether exactly those.
    allowed: Vec<u32>,
    is_exact: Vec<bool>,
    /// The tiles visited to make single ones exact, and the radius within which all were.
    spent: u64,
    measured: u32,
    /// At least the steps by road.
    trips: Vec<u32>,
}

pub(super) struct Pairs<'a> {
    cities: Vec<City>,
    pub(super) roads: Roadmap<'a>,
    land: Vec<bool>,
    percent: u32,
    /// The most steps that any pair is known to be allowed.
    pub(super) longest: u32,
    walk: Walk<'a>,
}

impl<'a> Pairs<'a> {
    pub(super) fn new(
        survey: &'a Survey,
        mut roads: Roadmap<'a>,
        network_of: &[u32],
        percent: u32,
    ) -> Self {
        // Scattered, so that the first cities of a network lend to those on all sides.
        let scatter = |tile: Node| tile.wrapping_mul(0x9e37_79b1);
        let mut places: Vec<_> =
            network_of.iter().copied().zip(survey.cities.iter().copied()).collect();
        places.sort_unstable_by_key(|&(network, tile)| (network, scatter(tile)));
        places.dedup();
        let positions: Vec<_> =
            places.iter().map(|place| survey.grid.pos(place.1 as usize)).collect();

        let mut cities = Vec::new();
        for (number, &(network, tile)) in places.iter().enumerate() {
            roads.name(tile, number);
            let partners = number + 1..places.partition_point(|place| place.0 <= network);
            let least = |&to| stretch(survey.least_steps(positions[number], to), percent);
            let allowed: Vec<_> = positions[partners.clone()].iter().map(least).collect();
            let trips = vec![NO_WAY; allowed.len()];
            let is_exact = vec![false; allowed.len()];
            cities.push(City { tile, partners, allowed, is_exact, spent: 0, measured: 0, trips });
        }
        let longest = cities.iter().flat_map(|city| &city.allowed).copied().max().unwrap_or(0);
        Self { cities, roads, land: survey.land(), percent, longest, walk: Walk::new(survey) }
    }

    pub(super) fn ends(&self, (from, to): Pair) -> [Node; 2] {
        [self.cities[from].tile, self.cities[to].tile]
    }

    pub(super) fn allowed(&self, (from, to): Pair) -> u32 {
        self.cities[from].allowed[to - from - 1]
    }

    /// The numbers of the cities nearest to `tile` by road: `count` of them, if there are that many.
    pub(super) fn nearest(&mut self, tile: Node, count: usize) -> Vec<usize> {
        let mut nearest = Vec::new();
        self.roads.start(tile);
        while nearest.len() < count && self.roads.advance(|city| nearest.push(city)) {}
        nearest
    }

    /// To be called when roads have been taken away.
    pub(super) fn forget_trips(&mut self) {
        self.cities.iter_mut().for_each(|city| city.trips.fill(NO_WAY));
    }

    /// The pairs that are allowed up to `most` steps, and whose trips may be too long.
    pub(super) fn doubts(&mut self, most: u32) -> Vec<Pair> {
        let mut doubts = Vec::new();
        for from in 0..self.cities.len() {
            let City { partners, allowed, trips, .. } = &self.cities[from];
            let rows = partners.clone().zip(allowed.iter().zip(trips));
            let open = rows.filter(|&(_, (&allowed, &trip))| allowed <= most && allowed < trip);
            let open = open.map(|(to, _)| to).collect();
            doubts.extend(self.search(from, open).into_iter().map(|to| (from, to)));
        }
        doubts
    }

    /// Whether the trip is within what is known to be allowed.
    pub(super) fn is_met(&mut self, (from, to): Pair) -> bool {
        let (allowed, [start, end]) = (self.allowed((from, to)), self.ends((from, to)));
        let trip = &mut self.cities[from].trips[to - from - 1];
        if *trip > allowed {
            *trip = self.roads.head_for(start, end, allowed).unwrap_or(*trip);
        }
        *trip <= allowed
    }

    /// Follows the roads from one city, and returns those of `open` that it does not reach in time.
    fn search(&mut self, from: usize, mut open: Vec<usize>) -> Vec<usize> {
        // A city that is joined to no other may have no road to start on.
        if open.is_empty() {
            return open;
        }
        let (earlier, rest) = self.cities.split_at_mut(from);
        let City { tile, allowed, trips, .. } = &mut rest[0];
        let (mut lenders, mut is_going) = (LENDERS, true);
        self.roads.start(*tile);
        loop {
            open.retain(|to| trips[to - from - 1] > allowed[to - from - 1]);
            let deadline = open.iter().map(|to| allowed[to - from - 1]).max().unwrap_or(0);
            if !is_going || self.roads.radius >= deadline {
                return open;
            }
            // A long list is looked at less often, so that it costs no more than the search.
            let (work, effort) = (self.roads.work, open.len() as u64);
            while is_going && self.roads.radius < deadline && self.roads.work - work < effort {
                let steps = self.roads.radius + 1;
                is_going = self.roads.advance(|city| {
                    if city > from {
                        trips[city - from - 1] = steps;
                    } else if lenders > 0 {
                        lenders -= 1;
                        for (trip, onward) in
                            trips.iter_mut().zip(&earlier[city].trips[from - city..])
                        {
                            *trip = onward.saturating_add(steps).min(*trip);
                        }
                    }
                });
            }
        }
    }

    /// Whether the trips from one city to `others`, which are later ones, are short enough. Nothing
    /// that is known of the trips is used or changed.
    pub(super) fn would_be_met(&mut self, from: usize, others: &[usize]) -> bool {
        if let &[to] = others {
            let [start, end] = self.ends((from, to));
            let is_met = |this: &mut Self| {
                this.roads.head_for(start, end, this.allowed((from, to))).is_some()
            };
            return is_met(self)
                || (!self.cities[from].is_exact[to - from - 1] && {
                    self.measure((from, to));
                    is_met(self)
                });
        }
        self.roads.start(self.cities[from].tile);
        others.iter().all(|&to| {
            self.arrives_in_time((from, to)) || {
                self.measure((from, to));
                self.arrives_in_time((from, to))
            }
        })
    }

    /// Carries the running search on, as far as the pair is allowed.
    fn arrives_in_time(&mut self, pair: Pair) -> bool {
        let (goal, allowed) = (self.cities[pair.1].tile, self.allowed(pair));
        while self.roads.steps(goal) == NO_WAY
            && self.roads.radius < allowed
            && self.roads.advance(|_| ())
        {}
        self.roads.steps(goal) <= allowed
    }

    /// Makes the steps allowed for a pair exact.
    pub(super) fn measure(&mut self, (from, to): Pair) {
        let City { tile, spent, measured, ref is_exact, .. } = self.cities[from];
        if is_exact[to - from - 1] {
            return;
        }
        // Single searches are cheaper, until they have cost as much as one for all cities that near.
        let (goal, work) = (self.cities[to].tile, self.walk.work);
        let reach = u64::from(self.allowed((from, to))) * 100 / u64::from(self.percent);
        if spent < (reach * reach).min(self.land.len() as u64 / 8) {
            let steps = self.walk.head_for(tile, goal, &self.land);
            self.cities[from].spent += self.walk.work - work;
            return self.raise((from, to), steps, true);
        }
        // Going well past the last such search keeps their sum in step with the last one.
        self.walk.explore(&[tile], &self.land, measured + measured / 2);
        while self.walk.steps(goal) == NO_WAY && self.walk.advance(&self.land).is_some() {}
        self.cities[from].measured = self.walk.radius;
        for to in self.cities[from].partners.clone() {
            let steps = self.walk.steps(self.cities[to].tile);
            self.raise((from, to), steps.min(self.walk.radius + 1), steps != NO_WAY);
        }
    }

    /// Takes note that the shortest way has at least, or exactly, so many `steps`.
    fn raise(&mut self, (from, to): Pair, steps: u32, is_exact: bool) {
        let (city, at) = (&mut self.cities[from], to - from - 1);
        city.allowed[at] = stretch(steps, self.percent).max(city.allowed[at]);
        city.is_exact[at] |= is_exact;
        self.longest = self.longest.max(city.allowed[at]);
    }
}

/// Always below [`NO_WAY`].
fn stretch(steps: u32, percent: u32) -> u32 {
    (u64::from(steps) * u64::from(percent) / 100).min((NO_WAY - 1).into()) as u32
}
