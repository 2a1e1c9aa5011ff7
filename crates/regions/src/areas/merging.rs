//! Merges basins until what parts the rest is a real narrowing.
//!
//! Every test asks only about the two zones at a border, so a place is the same on a map of any size.
//! Borders that are each other's mirror images are decided together.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;
use core::mem;

use grid::search::DisjointSets;

use super::detail::Detail;
use super::zone::Zone;

/// Far more than real maps take; it bounds the work on any other.
const MOST_ROUNDS: usize = 64;
/// A zone of fewer tiles is a nook of its neighbour, unless it is a room.
const NOOK: u32 = 150;
/// Gaps that add up to over this many times the breadth of the ground part nothing, however narrow.
const SIEVE: u64 = 2;
/// A zone is open country if the square of its openings is over this many times its tiles. For a
/// square one, that is half its outline.
const LEAKY: u64 = 4;

/// All that two zones have in common.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub(super) zones: [u32; 2],
    /// The steps across it.
    pub(super) steps: u32,
    /// Those from floor to floor.
    pub(super) mouths: u32,
    /// The height of its highest step.
    pub(super) saddle: u16,
}

impl Border {
    /// The steps that count as openings of `zone`. What is shared out of a corridor opens no room.
    fn openings(self, zone: Zone) -> u64 {
        u64::from(if zone.is_room() { self.mouths } else { self.steps })
    }
}

pub(super) struct Merger {
    pub(super) sets: DisjointSets,
    /// Up to date for the root of each set.
    pub(super) zones: Vec<Zone>,
    borders: Vec<Border>,
    /// For each zone, all its openings when the round began; 0 once it has been merged since.
    openings: Vec<u64>,
    detail: Detail,
}

/// Whether two zones, the one of lower rank first, are to be merged across a border.
type Rule = fn(&Merger, [u32; 2], Border) -> bool;

impl Merger {
    pub(super) fn run(zones: Vec<Zone>, borders: Vec<Border>, detail: Detail) -> Self {
        let (sets, openings) = (DisjointSets::new(zones.len()), vec![0; zones.len()]);
        let mut merger = Self { sets, zones, borders, openings, detail };
        merger.merge_in_turn(|[one, other], _| one.is_axis && other.is_axis);
        for _ in 0..MOST_ROUNDS {
            merger.gather();
            if !merger.merge_by(Self::belong_together) && !merger.merge_by(Self::is_open_country) {
                break;
            }
        }
        merger.merge_leftovers();
        merger
    }

    /// Leaves one border for each pair of zones that touch, the widest first.
    fn gather(&mut self) {
        self.borders.retain_mut(|border| {
            let [one, other] = border.zones.map(|zone| self.sets.find(zone));
            border.zones = [one.min(other), one.max(other)];
            one != other
        });
        let pair = |border: &Border| u64::from(border.zones[0]) << 32 | u64::from(border.zones[1]);
        self.borders.sort_unstable_by_key(pair);
        self.borders.dedup_by(|next, kept| {
            let is_same = next.zones == kept.zones;
            if is_same {
                kept.steps += next.steps;
                kept.mouths += next.mouths;
                kept.saddle = kept.saddle.max(next.saddle);
            }
            is_same
        });
        self.count_openings();
        let mut borders = mem::take(&mut self.borders);
        borders.sort_by_cached_key(|border| Reverse(self.standing(border)));
        self.borders = borders;
    }

    fn count_openings(&mut self) {
        self.zones.iter_mut().for_each(|zone| zone.mouths = 0);
        self.openings.fill(0);
        let ends = || {
            self.borders.iter().flat_map(|border| border.zones.map(|zone| (zone as usize, border)))
        };
        ends().for_each(|(zone, border)| self.zones[zone].mouths += border.mouths);
        ends().for_each(|(zone, border)| self.openings[zone] += border.openings(self.zones[zone]));
    }

    /// Only borders that are mirror images have the same.
    fn standing(&self, border: &Border) -> (u64, u64, u64) {
        let [one, other] = border.zones.map(|zone| self.zones[zone as usize].rank);
        (u64::from(border.saddle) << 32 | u64::from(border.steps), one.max(other), one.min(other))
    }

    /// Goes once through the borders, and says whether `rule` has merged any.
    fn merge_by(&mut self, rule: Rule) -> bool {
        let borders = mem::take(&mut self.borders);
        let classes: Vec<_> =
            borders.chunk_by(|a, b| self.standing(a) == self.standing(b)).collect();
        let (mut pairs, mut chosen, mut merged) = (Vec::new(), Vec::new(), false);
        for images in classes {
            pairs.clear();
            pairs.extend(images.iter().map(|&border| (self.lower_first(border), border)));
            pairs.retain(|&([one, other], _)| one != other);
            let agreed = pairs.iter().filter(|&&(pair @ [guest, host], border)| {
                // A zone between two images must not take sides, nor join what a narrowing parts.
                let mut rivals =
                    pairs.iter().filter(|(other, _)| other[0] == guest && other[1] != host);
                rule(self, pair, border)
                    && rivals.all(|&([_, rival], _)| rule(self, [rival, host], border))
            });
            chosen.extend(agreed.copied());
            for ([guest, host], border) in chosen.drain(..) {
                self.merge(guest, host, border);
                merged = true;
            }
        }
        self.borders = borders;
        merged
    }

    fn lower_first(&mut self, border: Border) -> [u32; 2] {
        let [one, other] = border.zones.map(|zone| self.sets.find(zone));
        let is_lower = self.zones[one as usize].rank < self.zones[other as usize].rank;
        if is_lower { [one, other] } else { [other, one] }
    }

    fn belong_together(&self, pair: [u32; 2], border: Border) -> bool {
        let pair @ [one, other] = pair.map(|zone| self.zones[zone as usize]);
        let width = u64::from(border.steps.min(2 * u32::from(border.saddle)));
        let breadth = u64::from(one.breadth().min(other.breadth()));
        let is_no_narrowing = width * 100 >= breadth * u64::from(self.detail.narrowing);
        let is_sieve = border.openings(one).min(border.openings(other)) > SIEVE * breadth;
        let is_slight = |zone: Zone| {
            zone.is_axis || self.is_too_small(zone) || zone.tiles < NOOK && !zone.is_room()
        };
        is_no_narrowing
            || is_sieve
            || pair.into_iter().any(is_slight)
            || one.is_rough() && other.is_rough()
    }

    /// Whether either is mostly openings.
    fn is_open_country(&self, pair: [u32; 2], _: Border) -> bool {
        pair.map(|zone| zone as usize)
            .into_iter()
            .any(|zone| self.openings[zone].pow(2) > LEAKY * u64::from(self.zones[zone].tiles))
    }

    const fn is_too_small(&self, zone: Zone) -> bool {
        zone.inner == 0 && !zone.is_axis || zone.tiles < self.detail.fewest_tiles
    }

    /// What lies just between two images and can be no region has to take a side after all.
    fn merge_leftovers(&mut self) {
        self.gather();
        let fewest = self.detail.fewest_tiles;
        self.merge_in_turn(|pair, border| {
            let is_doorway = |zone: Zone| zone.is_axis && zone.tiles <= border.steps;
            pair.into_iter().any(|zone| is_doorway(zone) || zone.inner == 0 || zone.tiles < fewest)
        });
    }

    fn merge_in_turn(&mut self, rule: impl Fn([Zone; 2], Border) -> bool) {
        for at in 0..self.borders.len() {
            let pair @ [one, other] = self.borders[at].zones.map(|zone| self.sets.find(zone));
            if rule(pair.map(|zone| self.zones[zone as usize]), self.borders[at]) {
                self.merge(one, other, self.borders[at]);
            }
        }
    }

    fn merge(&mut self, one: u32, other: u32, border: Border) {
        let [one, other] = [one, other].map(|zone| self.sets.find(zone));
        let (host, guest) = (one.min(other) as usize, one.max(other) as usize);
        if self.sets.absorb(host as u32, guest as u32) {
            let zone = self.zones[guest];
            self.zones[host].absorb(zone);
            self.zones[host].mouths = self.zones[host].mouths.saturating_sub(2 * border.mouths);
            self.openings[host] = 0;
        }
    }
}
