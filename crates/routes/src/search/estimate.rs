//! A lower bound on the rest of a search's way, which falls by no more than a step costs.
#![expect(clippy::inline_always, reason = "it is most of the work for each tile")]

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch};
use grid::Pos;

use super::ends::End;
use crate::aids::{Aids, Bearings};
use crate::map::{Flow, Ground};

/// More ends or links than this share beacons, so that a bound stays quick to find.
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
pub(crate) struct Estimate {
    beacons: Vec<Beacon>,
    places: Vec<(Pos, u64)>,
    bearings: Option<Bearings>,
}

impl Estimate {
    /// Heads for `ends`, and for the links that may be a short cut to them.
    #[inline]
    pub(crate) fn aim(
        &mut self,
        ground: &impl Ground,
        flow: Flow,
        ends: impl Iterator<Item = End>,
    ) {
        self.beacons.clear();
        self.bearings = None;
        self.places.extend(ends.map(|end| (end.pos, end.surcharge.into())));
        self.light_beacons(ground);

        // A walk that takes links pays at least this from the last of them on.
        let hops = ground.links().all(flow);
        let lasts = hops.iter().map(|hop| u64::from(hop.cost) + self.by_beacons(ground, hop.far));
        let Some(last) = lasts.min() else { return };
        for hop in hops {
            let left = u64::from(hop.cost) + self.by_beacons(ground, hop.far).min(last);
            if left < self.by_beacons(ground, hop.near) {
                self.places.push((hop.near, left));
            }
        }
        self.light_beacons(ground);
    }

    /// The same with the help of landmarks, if there are any.
    #[inline]
    pub(crate) fn take_bearings(
        &mut self,
        ground: &impl Ground,
        aids: &Aids,
        flow: Flow,
        ends: impl Iterator<Item = End> + Clone,
    ) {
        self.aim(ground, flow, ends.clone());
        if let Some((landmarks, chart)) = aids.landmarks.as_ref().zip(ground.chart()) {
            let ends = ends.map(|end| (ground.lattice().tile(end.pos), end.surcharge));
            self.bearings = landmarks.bearings(chart, flow, ends);
        }
    }

    /// The bound at `pos`, where the unit fits.
    #[inline(always)]
    pub(crate) fn at(&self, ground: &impl Ground, aids: &Aids, pos: Pos) -> u32 {
        match &self.bearings {
            Some(ends) => dispatch!(ends.level, simd => self.with(simd, ground, aids, pos)),
            None => self.by_beacons(ground, pos) as u32,
        }
    }

    /// The same, for a search that has chosen its vectors.
    #[inline(always)]
    pub(crate) fn with(&self, simd: impl Simd, ground: &impl Ground, aids: &Aids, pos: Pos) -> u32 {
        let open = self.by_beacons(ground, pos) as u32;
        match (&self.bearings, &aids.landmarks) {
            (Some(ends), Some(them)) => {
                them.least_cost(simd, ground.lattice().tile(pos), ends).max(open)
            }
            _ => open,
        }
    }

    /// The bound on open ground, at most `u32::MAX`.
    #[inline(always)]
    pub(crate) fn by_beacons(&self, ground: &impl Ground, pos: Pos) -> u64 {
        let mut least = u64::from(u32::MAX);
        for beacon in &self.beacons {
            let way = ground.lattice().least_cost(pos, beacon.centre).saturating_sub(beacon.radius);
            least = least.min(way * u64::from(ground.cheapest_tile()) + beacon.left);
        }
        least
    }

    /// Turns the places, which are in order of position, into beacons.
    #[inline]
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
