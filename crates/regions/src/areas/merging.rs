//! Merges basins until what parts the rest is a real narrowing.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use grid::search::DisjointSets;

use super::detail::Detail;
use super::zone::Zone;

/// Far more than real maps take; it bounds the work on any other.
const MOST_ROUNDS: usize = 64;
/// A zone of fewer tiles is a nook of any neighbour that dwarfs it.
const NOOK: u32 = 150;
/// Two cramped zones with this many tiles between them are rough ground, and not small rooms.
const ROUGH: u32 = 64;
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
    /// The height of its highest step.
    pub(super) saddle: u16,
}

pub(super) struct Merger {
    pub(super) sets: DisjointSets,
    /// Up to date for the root of each set.
    pub(super) zones: Vec<Zone>,
    borders: Vec<Border>,
    detail: Detail,
}

impl Merger {
    pub(super) fn run(zones: Vec<Zone>, borders: Vec<Border>, detail: Detail) -> Self {
        let mut merger = Self { sets: DisjointSets::new(zones.len()), zones, borders, detail };
        for _ in 0..MOST_ROUNDS {
            merger.gather();
            if !merger.merge_pairs() && !merger.merge_open_country() {
                break;
            }
        }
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
                kept.saddle = kept.saddle.max(next.saddle);
            }
            is_same
        });
        self.borders.sort_by_key(|border| Reverse((border.saddle, border.steps)));
    }

    fn merge_pairs(&mut self) -> bool {
        let mut merged = false;
        for at in 0..self.borders.len() {
            let border = self.borders[at];
            let [one, other] = border.zones.map(|zone| self.sets.find(zone));
            if one != other
                && self.belong_together([one, other].map(|zone| self.zones[zone as usize]), border)
            {
                self.merge(one, other);
                merged = true;
            }
        }
        merged
    }

    fn belong_together(&self, [one, other]: [Zone; 2], border: Border) -> bool {
        let (small, large) = if one.tiles < other.tiles { (one, other) } else { (other, one) };
        let width = u64::from(border.steps.min(2 * u32::from(border.saddle)));
        let breadth = u64::from(one.breadth().min(other.breadth()));
        let is_no_narrowing =
            breadth == 1 || width * 100 >= breadth * u64::from(self.detail.narrowing);
        let is_sieve = u64::from(border.steps) > SIEVE * breadth;
        let is_nook = small.tiles < NOOK && small.is_dwarfed_by(large.tiles);
        let is_rough = one.is_cramped() && other.is_cramped() && one.tiles + other.tiles >= ROUGH;
        is_no_narrowing || is_sieve || is_nook || is_rough || small.tiles < self.detail.fewest_tiles
    }

    /// Merges each zone that is mostly openings across its widest border.
    fn merge_open_country(&mut self) -> bool {
        let mut openings = vec![0_u64; self.zones.len()];
        for border in &self.borders {
            border
                .zones
                .iter()
                .for_each(|&zone| openings[zone as usize] += u64::from(border.steps));
        }
        let mut merged = false;
        for at in 0..self.borders.len() {
            let [one, other] = self.borders[at].zones.map(|zone| self.sets.find(zone));
            let is_leaky = |zone: u32| {
                openings[zone as usize].pow(2) > LEAKY * u64::from(self.zones[zone as usize].tiles)
            };
            if one != other && (is_leaky(one) || is_leaky(other)) {
                self.merge(one, other);
                // What is left of their openings is known only in the next round.
                (openings[one as usize], openings[other as usize]) = (0, 0);
                merged = true;
            }
        }
        merged
    }

    fn merge(&mut self, one: u32, other: u32) {
        let (host, guest) = (one.min(other), one.max(other));
        let zone = self.zones[guest as usize];
        self.zones[host as usize].absorb(zone);
        self.sets.absorb(host, guest);
    }
}
