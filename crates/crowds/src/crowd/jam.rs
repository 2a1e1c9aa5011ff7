//! The few units of a jam that the rules do not clear, as a puzzle for the search.

use alloc::vec::Vec;
use core::iter;

use super::member::Member;
use super::scout::Scout;
use super::stage::Stage;
use crate::dice::scatter;
use crate::floor::{Exit, Floor, Scene};
use crate::goal::Need;
use crate::search::{Outcome, Search};
use crate::{Tile, UNKNOWN};

/// A unit that has gained within so many steps shows that the traffic flows.
const FLOWING: u32 = 4;
/// The most units in a puzzle.
const MOST_UNITS: usize = 12;
/// How many steps beyond its best a unit has to get to be out of the jam.
const CLEAR: usize = 12;
/// The choices of single units that a puzzle may take at first, and more for each try, and at most.
const EFFORT: [usize; 3] = [800, 300, 4000];
/// The most steps of a solution. A search that goes further is wandering.
const LONGEST: usize = 96;
/// After so many tries in vain, a solution may begin with up to so many steps that lead elsewhere.
const STUBBORN: u32 = 4;
const LONGEST_RETREAT: usize = 24;
/// After so many tries in vain, anything is worth trying.
pub(super) const DESPERATE: u32 = 12;

#[derive(Clone)]
pub(super) struct Jam<'a> {
    stage: &'a Stage,
    floor: &'a Floor,
    /// Its members, by their numbers on the stage.
    units: Vec<usize>,
    /// For each, the distance from its goal that counts as none.
    targets: Vec<u32>,
    /// One whose way all follow for now.
    leader: Option<usize>,
}

impl<'a> Jam<'a> {
    /// `first`, and those nearest to it.
    pub(super) fn around(
        stage: &'a Stage,
        floor: &'a Floor,
        scout: &mut Scout,
        first: usize,
    ) -> Self {
        let mut units = Vec::from([first]);
        // If it has failed with all, it may succeed with fewer: some that rest are left out by lot.
        let is_spared = |unit: usize| {
            stage.members[first].trip.tries >= DESPERATE
                && stage.members[unit].is_resting()
                && scatter(scatter(stage.now) ^ unit as u64).is_multiple_of(5)
        };
        scout.begin(stage.members[first].at);
        while let Some(find) = scout.next().filter(|_| units.len() < MOST_UNITS) {
            for other in stage.body(first, find.tile).filter_map(|tile| floor.holder(tile)) {
                let member = &stage.members[other];
                if !member.is_fixed()
                    && !is_spared(other)
                    && !member.today.is_drilled
                    && !units.contains(&other)
                {
                    units.push(other);
                }
            }
            for exit in stage.exits(first, find.tile) {
                if scout.wants(exit.to) {
                    scout.step(find, exit.to, 1, 0);
                }
            }
        }
        // Where groups meet, the others may only get in its way again by making for their own place.
        let Member { trip, today, .. } = &stage.members[first];
        let goes_alone = today.need == Need::Nearby
            && (trip.tries >= STUBBORN || trip.despairs > 0)
            && scatter(!stage.now).is_multiple_of(3);
        let target = |at: usize| {
            if goes_alone && at > 0 { UNKNOWN } else { stage.target(units[at], &units[..at]) }
        };
        let targets = (0..units.len()).map(target).collect();
        Self { stage, floor, units, targets, leader: None }
    }

    pub(super) fn units(&self) -> &[usize] {
        &self.units
    }

    /// Whether it is no jam after all: some still get on, or it is only a queue of peers.
    pub(super) fn will_clear(&self) -> bool {
        let (stage, mut units) = (self.stage, self.units.iter().copied());
        let gets_on = |unit: usize| {
            let member = &stage.members[unit];
            member.is_under_way()
                && !member.trip.has_arrived
                && member.trip.stall < FLOWING * stage.beat
        };
        units.clone().any(gets_on)
            || units.all(|unit| stage.is_small(unit) && stage.are_alike(self.units[0], unit))
    }

    /// The arrangements on the way to the best one found in which the first unit is clear, from that
    /// back to the present one.
    pub(super) fn solve(&self, floor: &mut Floor) -> Vec<Vec<Tile>> {
        let places = self.units.iter().map(|&unit| self.stage.members[unit].at).collect();
        let mut search = Search::new(self, places, self.stage.now);
        let mut best = (self.left(search.places(0)), 0);
        let (tries, [first, more, most]) = (self.stage.members[self.units[0]].trip.tries, EFFORT);
        if tries >= STUBBORN {
            self.lead_away(&mut search, floor);
        }
        for _ in 0..more.saturating_mul(tries as usize).saturating_add(first).min(most)
            / self.units.len()
        {
            match search.advance(self, floor) {
                Outcome::New(node) if self.distance(0, search.places(node)[0]) == 0 => {
                    best = best.min((self.left(search.places(node)), node));
                }
                Outcome::New(_) | Outcome::Nothing => {}
                Outcome::Exhausted => break,
            }
            if best.0 == 0 {
                break;
            }
            if search.depth() >= LONGEST {
                search.restart();
            }
        }
        // Half a solution may undo what the rules have achieved, so it is a last resort.
        search
            .way_back(if best.0 == 0 || tries >= DESPERATE { best.1 } else { 0 })
            .map(<[Tile]>::to_vec)
            .collect()
    }

    /// Where the units are they may only go on backing out for each other. So all follow one of them
    /// for some steps, which may bring them into the open.
    fn lead_away(&self, search: &mut Search, floor: &mut Floor) {
        let lot = scatter(self.stage.now) as u32 as usize;
        let convoy = Self { leader: Some(lot % self.units.len()), ..self.clone() };
        for _ in 0..lot / self.units.len() % LONGEST_RETREAT {
            search.advance(&convoy, floor);
        }
    }

    fn left(&self, places: &[Tile]) -> u64 {
        places.iter().enumerate().map(|(unit, &tile)| u64::from(self.distance(unit, tile))).sum()
    }

    /// Whether `tile` has a unit from outside the jam that will still be there.
    fn is_taken(&self, tile: Tile) -> bool {
        let stays = |other: usize| !self.stage.members[other].is_under_way();
        self.floor.holder(tile).is_some_and(|other| stays(other) && !self.units.contains(&other))
    }
}

impl Stage {
    /// How near to its goal `unit` has to be for a jam to be over, given those `before` it.
    fn target(&self, unit: usize, before: &[usize]) -> u32 {
        let member = &self.members[unit];
        let is_easy =
            |&first: &usize| member.today.need <= Need::Nearby && self.outranks(first, unit);
        // The goal may have room for only one of several peers.
        let is_rival = |&other: &usize| {
            !member.is_resting() && self.is_small(unit) && self.are_alike(other, unit)
        };
        if before.first().is_some_and(is_easy) || before.iter().any(is_rival) {
            // It may end up anywhere.
            return UNKNOWN;
        }
        if member.is_resting() {
            return member.today.distance;
        }
        let distance = |&tile: &Tile| self.distance(unit, tile);
        let onward = |&tile: &Tile| self.exits(unit, tile).map(|exit| exit.to).min_by_key(distance);
        let way = iter::successors(Some(member.trip.best), onward).take(CLEAR);
        way.map(|tile| distance(&tile)).fold(member.today.distance, u32::min)
    }
}

impl Scene for Jam<'_> {
    fn exits(&self, unit: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        let exits = self.stage.walker(self.units[unit]).exits(tile);
        exits.filter(move |exit| !self.body(unit, exit.to).any(|tile| self.is_taken(tile)))
    }

    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        let target = self.leader.map_or(self.targets[unit], |_| 0);
        let compass = self.stage.compass(self.units[self.leader.unwrap_or(unit)]);
        move |tile| match compass(tile) {
            far @ UNKNOWN.. => far,
            near => near.saturating_sub(target),
        }
    }

    fn body(&self, unit: usize, origin: Tile) -> impl Iterator<Item = Tile> {
        self.stage.body(self.units[unit], origin)
    }

    fn is_small(&self, unit: usize) -> bool {
        self.stage.is_small(self.units[unit])
    }

    fn are_alike(&self, unit: usize, other: usize) -> bool {
        self.leader.is_some() || self.stage.are_alike(self.units[unit], self.units[other])
    }

    fn outranks(&self, unit: usize, other: usize) -> bool {
        self.targets[unit] != UNKNOWN && self.targets[other] == UNKNOWN
    }

    fn keep_step(&self, unit: usize, other: usize) -> bool {
        self.stage.keep_step(self.units[unit], self.units[other])
    }
}
