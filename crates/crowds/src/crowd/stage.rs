//! The map and the units of a tick, as the floor sees them.

use alloc::{vec, vec::Vec};

use gradients::{Distances, Field};
use grid::Grid;

use super::Following;
use super::member::Member;
use crate::Tile;
use crate::floor::{Courtesy, Exit, Floor, Intent, Scene, Side};
use crate::guides::Guides;
use crate::map::{Walker, crow_flight};
use crate::marks::Marks;

#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// By kind; there is at least one.
    pub(super) walkers: Vec<Walker>,
    pub(super) guides: Guides,
    /// Ours by id, after the foreign ones.
    pub(super) members: Vec<Member>,
    /// Who was shown on each tile, and who was shown stepping onto it.
    pub(super) standing: Marks,
    pub(super) entering: Marks,
    pub(super) following: Following,
    pub(super) now: u64,
    /// The ticks that the slowest unit takes for a step. Patience is counted in these.
    pub(super) beat: u32,
}

impl Stage {
    pub(super) fn new(walker: Walker) -> Self {
        let marks = Marks::new(walker.grid().area());
        Self {
            walkers: vec![walker],
            guides: Guides::default(),
            members: Vec::new(),
            standing: marks.clone(),
            entering: marks,
            following: Following::default(),
            now: 0,
            beat: 1,
        }
    }

    #[inline]
    pub(super) fn grid(&self) -> Grid {
        self.walkers[0].grid()
    }

    #[inline]
    pub(super) fn walker(&self, unit: usize) -> &Walker {
        &self.walkers[self.members[unit].kind.index()]
    }

    /// Whether one who pushes has to wait for the tile, so that a dense crowd is hard to get through.
    #[inline]
    pub(super) fn are_pushes_slow(&self) -> bool {
        self.following == Following::Forbidden || self.beat > 1
    }

    /// The tick that is so many steps from now.
    pub(super) fn after(&self, steps: u32) -> u64 {
        self.now.saturating_add(u64::from(steps) * u64::from(self.beat))
    }

    /// The tiles one step from `unit` that are nearer to its goal.
    #[inline]
    pub(super) fn downhill(&self, unit: usize) -> impl Iterator<Item = Tile> {
        let Member { at, today, .. } = self.members[unit];
        let exits = self.walker(unit).exits(at).map(|exit| exit.to);
        let compass = self.compass(unit);
        exits.filter(move |&tile| compass(tile) < today.distance)
    }

    #[inline(never)]
    fn distance_without_field(&self, unit: usize, tile: Tile) -> u32 {
        let (member, stride) = (&self.members[unit], self.walker(unit).terrain().stride());
        match member.today.lead {
            Some(slot) => self.guides[slot].distance(tile),
            None => crow_flight(self.grid(), tile, member.home).saturating_mul(stride),
        }
    }
}

impl Scene for Stage {
    #[inline]
    fn exits(&self, unit: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        self.walker(unit).exits(tile)
    }

    #[inline]
    fn is_being_left(&self, unit: usize, tile: Tile) -> bool {
        self.are_pushes_slow() && self.standing.get(tile).is_some_and(|other| other != unit)
    }

    #[inline]
    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        let field = self.members[unit].today.lead.and_then(|slot| self.guides[slot].field());
        let (narrow, wide) = match field.map(Field::distances) {
            Some(Distances::U16(narrow)) => (narrow, &[][..]),
            Some(Distances::U32(wide)) => (&[][..], wide),
            None => (&[][..], &[][..]),
        };
        move |tile| match narrow.get(tile as usize) {
            Some(&distance) if distance != u16::MAX => distance.into(),
            _ => match wide.get(tile as usize) {
                Some(&distance) if distance != u32::MAX => distance,
                _ => self.distance_without_field(unit, tile),
            },
        }
    }

    #[inline]
    fn body(&self, unit: usize, origin: Tile) -> impl Iterator<Item = Tile> {
        self.walker(unit).body(origin)
    }

    #[inline]
    fn is_small(&self, unit: usize) -> bool {
        self.walker(unit).is_small()
    }

    #[inline]
    fn intent(&self, unit: usize) -> Intent {
        let member = &self.members[unit];
        match member.trip.detour.last() {
            Some(&tile) => Intent::Detour(tile),
            None if member.is_resting() => Intent::Rest,
            None => Intent::Advance,
        }
    }

    #[inline]
    fn is_content(&self, unit: usize, _: Tile) -> bool {
        self.members[unit].is_resting()
    }

    /// Peers choose from the front to the back, so one that is still there has good reason. Large
    /// ones can be in each other's way, though. Those who rest are only disturbed by plan.
    #[inline]
    fn may_push(&self, unit: usize, other: usize, is_pushed: bool) -> bool {
        let (is_peer, has_plan) =
            (self.are_alike(unit, other), !self.members[unit].trip.detour.is_empty());
        if self.members[other].is_resting() {
            has_plan && !is_peer
        } else {
            has_plan || is_pushed || !is_peer || !self.is_small(unit)
        }
    }

    #[inline]
    fn courtesy(&self, floor: &Floor, unit: usize, best: Tile) -> Option<Courtesy> {
        self.are_pushes_slow().then(|| self.find_courtesy(floor, unit, best))?
    }

    #[inline]
    fn side(&self, unit: usize, tile: Tile) -> Side {
        let Member { at, today, .. } = &self.members[unit];
        let is_slow = || self.standing.get(tile).is_some_and(|leaver| self.dawdles(leaver, unit));
        match today.heading {
            // It overtakes on either side.
            Some(_) if is_slow() => Side::Left,
            Some(heading) => self.side_of(heading, *at, tile),
            None => Side::Neither,
        }
    }

    #[inline]
    fn depth(&self, unit: usize) -> u8 {
        self.members[unit].depth
    }

    #[inline]
    fn are_alike(&self, unit: usize, other: usize) -> bool {
        self.members[unit].is_peer_of(&self.members[other])
    }

    #[inline]
    fn outranks(&self, unit: usize, other: usize) -> bool {
        self.members[unit].today.need > self.members[other].need_to_stay()
    }

    #[inline]
    fn keep_step(&self, unit: usize, other: usize) -> bool {
        self.following == Following::Allowed
            && self.members[unit].today.pace == self.members[other].today.pace
            && self.is_small(unit)
            && self.is_small(other)
    }
}
