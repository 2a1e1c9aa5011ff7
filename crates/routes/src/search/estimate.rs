//! A lower bound on the rest of a trip, which falls by no more than a step costs.
#![expect(clippy::inline_always, reason = "it is most of the work for each tile")]

use alloc::vec::Vec;

use grid::Pos;

use super::finishes::Finish;
use crate::aids::{Aids, Bearings};
use crate::ground::Ground;

/// More finishes or links than this share beacons, so that a bound stays quick to find.
const MOST_BEACONS: usize = 16;

/// A place to head for.
#[derive(Clone, Copy, Debug)]
struct Beacon {
    centre: Pos,
    /// What it may save to stop at one of the places that share the beacon.
    radius: u64,
    /// The least that is left to pay from there.
    left: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    beacons: Vec<Beacon>,
    places: Vec<(Pos, u64)>,
    bearings: Bearings,
}

impl Estimate {
    /// Heads for `finishes`, and for the links that may be a short cut to them.
    pub(super) fn aim(&mut self, ground: &impl Ground, finishes: &[Finish]) {
        self.beacons.clear();
        self.places.extend(finishes.iter().map(|finish| (finish.pos, finish.surcharge.into())));
        self.light_beacons(ground);

        // A trip that takes links pays at least this from the last of them on.
        let links = ground.links().all();
        let lasts =
            links.iter().map(|link| u64::from(link.cost) + self.by_beacons(ground, link.to));
        let Some(last) = lasts.min() else { return };
        for link in links {
            let left = u64::from(link.cost) + self.by_beacons(ground, link.to).min(last);
            if left < self.by_beacons(ground, link.from) {
                self.places.push((link.from, left));
            }
        }
        self.light_beacons(ground);
    }

    pub(super) fn take_bearings(&mut self, ground: &impl Ground, aids: &Aids, finishes: &[Finish]) {
        if let Some(landmarks) = &aids.landmarks {
            let standing = finishes.iter().filter(|finish| ground.fits(finish.pos));
            let ends = standing.map(|finish| (ground.lattice().tile(finish.pos), finish.surcharge));
            self.bearings = landmarks.bearings(ends);
        }
    }

    /// The bound at `pos`, where the unit fits.
    #[inline(always)]
    pub(super) fn at(&self, ground: &impl Ground, aids: &Aids, pos: Pos) -> u32 {
        let tile = ground.lattice().tile(pos);
        let by_landmarks =
            aids.landmarks.as_ref().map(|them| them.least_cost(tile, &self.bearings));
        (self.by_beacons(ground, pos) as u32).max(by_landmarks.unwrap_or(0))
    }

    /// The bound on open ground, at most `u32::MAX`.
    #[inline(always)]
    fn by_beacons(&self, ground: &impl Ground, pos: Pos) -> u64 {
        let mut least = u64::from(u32::MAX);
        for beacon in &self.beacons {
            let way = ground.lattice().least_cost(pos, beacon.centre).saturating_sub(beacon.radius);
            least = least.min(way * u64::from(ground.cheapest_tile()) + beacon.left);
        }
        least
    }

    /// Turns the places, which are in order of position, into beacons.
    fn light_beacons(&mut self, ground: &impl Ground) {
        for places in self.places.chunks(self.places.len().div_ceil(MOST_BEACONS).max(1)) {
            let (centre, left) = places[places.len() / 2];
            let mut beacon = Beacon { centre, radius: 0, left };
            for &(pos, left) in places {
                beacon.radius = beacon.radius.max(ground.lattice().least_cost(centre, pos));
                beacon.left = beacon.left.min(left);
            }
            self.beacons.push(beacon);
        }
        self.places.clear();
    }
}

/// No walk from `start` to `pos`, where the unit fits, costs less.
#[inline]
pub(super) fn so_far(ground: &impl Ground, aids: &Aids, start: Pos, pos: Pos) -> u64 {
    let lattice = ground.lattice();
    let landmarks = aids.landmarks.as_ref().filter(|_| ground.fits(start));
    let by_landmarks =
        landmarks.map_or(0, |them| them.least_between(lattice.tile(start), lattice.tile(pos)));
    let factor = if ground.links().all().is_empty() { ground.cheapest_tile() } else { 0 };
    (lattice.least_cost(start, pos) * u64::from(factor)).max(by_landmarks.into())
}
