//! Manners for where pushes are slow: units keep right, and wait outside a shaft that is in use.

use core::cmp::Ordering;
use core::iter;

use super::member::Member;
use super::stage::Stage;
use crate::floor::{Courtesy, Floor, Scene, Side};
use crate::goal::Need;
use crate::{NEVER, Tile};

/// The steps for which a unit that stands in a shaft is expected to move on soon.
const ERRAND: u32 = 24;
/// A unit's heading is that of its next so many steps.
const OUTLOOK: usize = 6;
/// It keeps a heading for so many choices, as long as it gets on.
const STEADY: u8 = 4;
/// Factors that scatter the numbers of tiles, and gather them again.
const LOT: u32 = 0x9e37_79b9;
const LOT_INVERSE: u32 = 0x144c_bc89;
const _: () = assert!(LOT.wrapping_mul(LOT_INVERSE) == 1);

impl Stage {
    pub(super) fn take_headings(&mut self) {
        if !self.are_pushes_slow() {
            return;
        }
        for unit in 0..self.members.len() {
            let member = &mut self.members[unit];
            if !member.is_ready() || !member.is_under_way() {
                continue;
            }
            // One that is held up looks again after each step.
            let (trip, has_moved) = (&mut member.trip, member.today.has_moved);
            let is_in_doubt = has_moved && trip.stall >= self.beat;
            trip.heading_lasts = trip.heading_lasts.saturating_sub(1);
            if trip.heading_lasts == 0 || is_in_doubt {
                let (dx, dy) = self.offset(self.members[unit].at, self.tile_ahead(unit));
                let trip = &mut self.members[unit].trip;
                (trip.heading, trip.heading_lasts) =
                    (dx.try_into().ok().zip(dy.try_into().ok()), STEADY);
            }
            self.members[unit].today.heading = self.members[unit].trip.heading;
        }
    }

    fn tile_ahead(&self, unit: usize) -> Tile {
        let (Member { at, today, .. }, compass) = (&self.members[unit], self.compass(unit));
        // The lowest of these numbers is of the nearest tile, and among those of one by lot.
        let rank = |tile: Tile| u64::from(compass(tile)) << 32 | u64::from(tile.wrapping_mul(LOT));
        let onward = |&(distance, tile): &(u32, Tile)| {
            let best = self.exits(unit, tile).map(|exit| rank(exit.to)).min()?;
            Some(((best >> 32) as u32, (best as u32).wrapping_mul(LOT_INVERSE)))
                .filter(|it| it.0 < distance)
        };
        let way = iter::successors(Some((today.distance, *at)), onward);
        way.take(OUTLOOK + 1).last().map_or(*at, |(_, tile)| tile)
    }

    fn offset(&self, from: Tile, to: Tile) -> (i32, i32) {
        let grid = self.grid();
        grid.delta(grid.pos(from as usize), grid.pos(to as usize))
    }

    pub(super) fn side_of(&self, heading: (i8, i8), from: Tile, to: Tile) -> Side {
        let (dx, dy) = self.offset(from, to);
        match (i64::from(heading.0) * i64::from(dy)).cmp(&(i64::from(heading.1) * i64::from(dx))) {
            Ordering::Greater => Side::Right,
            Ordering::Equal => Side::Neither,
            Ordering::Less => Side::Left,
        }
    }

    pub(super) fn find_courtesy(&self, floor: &Floor, unit: usize, best: Tile) -> Option<Courtesy> {
        let Member { at, today, ref trip, .. } = self.members[unit];
        if best == at || today.is_drilled || !trip.detour.is_empty() || !self.is_small(unit) {
            return None;
        }
        if self.is_shaft_busy(floor, unit, best) {
            return Some(Courtesy::HangBack);
        }
        let other = floor.claimant(best).or(floor.holder(best))?;
        let is_oncoming = self.distance(other, at) < self.distance(other, best);
        let is_in_the_way = self.members[other].is_under_way()
            && !floor.is_to_come(other)
            && (is_oncoming || (trip.stall > 0 && !self.are_alike(unit, other)));
        let is_free = |tile| floor.holder(tile).or(floor.claimant(tile)).is_none();
        let mut ways = self.exits(unit, at).map(|exit| exit.to).filter(|_| is_in_the_way);
        let is_safe = |tile| self.distance(unit, tile) != NEVER;
        ways.find(|&to| is_free(to) && self.side(unit, to) == Side::Right && is_safe(to))
            .map(Courtesy::StepAside)
    }

    /// Whether `first` leads into a dead end that others have to leave before `unit` can arrive.
    fn is_shaft_busy(&self, floor: &Floor, unit: usize, first: Tile) -> bool {
        let member = &self.members[unit];
        if member.today.need < Need::OneOfSeveral {
            return false;
        }
        let Some(shaft) = floor.shaft(self, unit, first) else { return false };
        let is_busy = |other: &Member| other.has_goal && other.trip.rested_for < ERRAND * self.beat;
        let inside = shaft.iter().filter_map(|&tile| floor.holder(tile).or(floor.claimant(tile)));
        let mut peers = 0;
        for other in inside.filter(|&other| other != unit && is_busy(&self.members[other])) {
            if self.are_alike(unit, other) {
                peers += 1;
            } else if self.distance(other, member.at) < self.members[other].today.distance {
                return true;
            }
        }
        peers > 0 && peers >= shaft.iter().filter(|&&tile| self.distance(unit, tile) == 0).count()
    }
}
