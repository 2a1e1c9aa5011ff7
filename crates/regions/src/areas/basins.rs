//! The watershed: each tile goes with the summit to which its steepest way up leads.
//!
//! No choice depends on a direction or on the order of storage, so a mirrored map has mirrored basins.

use alloc::{vec, vec::Vec};
use core::mem;

use grid::search::flood;

use super::altitude::Altitude;
use super::mirror::Mirror;
use super::zone::Zone;
use crate::compass::{directions, sides};
use crate::ground::Ground;

/// The basin of a tile that is blocked, or has not been reached yet.
pub(super) const NONE: u32 = u32::MAX;
/// That of a tile which is about to get one.
const SOON: u32 = NONE - 1;

pub(super) struct Basins {
    pub(super) labels: Vec<u32>,
    pub(super) zones: Vec<Zone>,
    /// The tiles that are about to get a basin, with that basin once it is chosen.
    front: Vec<(usize, u32)>,
    behind: Vec<(usize, u32)>,
}

impl Basins {
    pub(super) fn find(ground: &Ground, altitude: &Altitude, mirror: Mirror) -> Self {
        let labels = vec![NONE; ground.grid.area()];
        let mut basins = Self { labels, zones: Vec::new(), front: Vec::new(), behind: Vec::new() };
        let (mut flats, sides) = (Vec::new(), sides(ground.grid.topology()));
        let slope = Slope { ground, heights: &altitude.heights, sides, mirror };
        for level in altitude.levels() {
            match sides.count_ones() {
                4 => basins.descend::<4>(&slope, level, &mut flats),
                _ => basins.descend::<6>(&slope, level, &mut flats),
            }
            basins.share_out(&slope, &flats);
            for tile in flats.drain(..) {
                if basins.labels[tile] == NONE {
                    basins.found_on_summit(&slope, tile);
                }
            }
        }
        basins
    }

    /// Gives each tile of `level` the basin of its highest neighbour, or lists it among the `flats`.
    fn descend<const SIDES: usize>(
        &mut self,
        slope: &Slope,
        level: &[u32],
        flats: &mut Vec<usize>,
    ) {
        for &tile in level {
            let tile = tile as usize;
            let (around, exits) = (slope.ground.compass.around(tile), slope.ground.exits[tile]);
            let height =
                |side: usize| u64::from(slope.heights[around(side)]) * u64::from(exits >> side & 1);
            // The height above the basin, so that two maxima find the first and last of the highest.
            let keys: [_; SIDES] = core::array::from_fn(|side| {
                height(side) << 32 | u64::from(self.labels[around(side)])
            });
            let highest = |flip: u64| keys.iter().fold(0, |most, key| most.max(key ^ flip)) ^ flip;
            let (last, first, own) = (highest(0), highest(u32::MAX.into()), slope.heights[tile]);
            if last >> 32 <= own.into() {
                flats.push(tile);
            } else if first == last {
                self.claim(tile, last as u32, own);
            } else {
                let rivals =
                    keys.iter().filter(|&key| key >> 32 == last >> 32).map(|&key| key as u32);
                let label = self.choose(rivals).unwrap_or_else(|| self.found_on_axis(slope, tile));
                self.claim(tile, label, own);
            }
        }
    }

    /// Gives flat ground to the nearest basin at its height, so that a corridor is parted halfway.
    fn share_out(&mut self, slope: &Slope, flats: &[usize]) {
        let (mut front, mut behind) = (mem::take(&mut self.front), mem::take(&mut self.behind));
        front.clear();
        for &tile in flats {
            if slope.level_neighbours(tile).any(|next| self.labels[next] < SOON) {
                self.labels[tile] = SOON;
                front.push((tile, SOON));
            }
        }
        while !front.is_empty() {
            for (tile, label) in &mut front {
                let beside = slope.level_neighbours(*tile).map(|next| self.labels[next]);
                let chosen = self.choose(beside.filter(|&label| label < SOON));
                *label = chosen.unwrap_or_else(|| self.found_on_axis(slope, *tile));
            }
            mem::swap(&mut front, &mut behind);
            front.clear();
            for &(tile, label) in &behind {
                self.claim(tile, label, slope.heights[tile]);
                self.enlist_around(slope, tile, &mut front);
            }
        }
        (self.front, self.behind) = (front, behind);
    }

    /// Makes a basin of the flat ground around `tile`, which no higher ground has claimed.
    fn found_on_summit(&mut self, slope: &Slope, tile: usize) {
        let mut plateau = mem::take(&mut self.front);
        self.labels[tile] = SOON;
        plateau.push((tile, SOON));
        flood(&mut plateau, |(tile, _), plateau| self.enlist_around(slope, tile, plateau));
        let places = plateau.iter().map(|&(tile, _)| (slope.mirror.offset(tile), tile));
        let ((offset, summit), peak) = (places.min().unwrap_or_default(), slope.heights[tile]);
        self.zones.push(Zone::on_summit(summit as u32, peak, plateau.len(), offset));
        for (tile, _) in plateau.drain(..) {
            self.claim(tile, self.zones.len() as u32 - 1, peak);
        }
        self.front = plateau;
    }

    /// Makes a basin for a tile to which two mirror images have the same right.
    #[cold]
    fn found_on_axis(&mut self, slope: &Slope, tile: usize) -> u32 {
        self.zones.push(Zone::on_axis(tile as u32, slope.heights[tile], slope.mirror.offset(tile)));
        self.zones.len() as u32 - 1
    }

    /// The basin of highest rank, unless another has that rank too.
    #[inline]
    fn choose(&self, mut rivals: impl Iterator<Item = u32>) -> Option<u32> {
        let (mut best, mut is_tied) = (rivals.next()?, false);
        for rival in rivals {
            if rival != best {
                let [old, new] = [best, rival].map(|label| self.zones[label as usize].rank);
                is_tied = new == old || is_tied && new < old;
                best = if new > old { rival } else { best };
            }
        }
        (!is_tied).then_some(best)
    }

    #[inline]
    fn enlist_around(&mut self, slope: &Slope, tile: usize, list: &mut Vec<(usize, u32)>) {
        for next in slope.level_neighbours(tile) {
            if self.labels[next] == NONE {
                self.labels[next] = SOON;
                list.push((next, SOON));
            }
        }
    }

    #[inline]
    fn claim(&mut self, tile: usize, label: u32, height: u16) {
        self.labels[tile] = label;
        let zone = &mut self.zones[label as usize];
        zone.tiles += 1;
        zone.inner += u32::from(height > 1);
    }
}

struct Slope<'a> {
    ground: &'a Ground,
    heights: &'a [u16],
    /// Basins grow across edges alone, which keeps their borders straight.
    sides: u8,
    mirror: Mirror,
}

impl Slope<'_> {
    #[inline]
    fn level_neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let next =
            directions(self.ground.exits[tile] & self.sides).map(self.ground.compass.around(tile));
        next.filter(move |&next| self.heights[next] == self.heights[tile])
    }
}
