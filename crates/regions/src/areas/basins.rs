//! The watershed: each tile goes with the summit to which its steepest way up leads.

use alloc::{vec, vec::Vec};

use grid::search::flood;

use super::altitude::Altitude;
use super::zone::Zone;
use crate::compass::{directions, sides};
use crate::ground::Ground;

/// The basin of a tile that is blocked, or has not been reached yet.
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Basins {
    pub(super) labels: Vec<u32>,
    pub(super) zones: Vec<Zone>,
}

impl Basins {
    pub(super) fn find(ground: &Ground, altitude: &Altitude) -> Self {
        let mut basins = Self { labels: vec![NONE; ground.grid.area()], zones: Vec::new() };
        let (mut flats, mut queue) = (Vec::new(), Vec::new());
        let slope =
            Slope { ground, heights: &altitude.heights, sides: sides(ground.grid.topology()) };
        for level in altitude.levels() {
            match slope.sides.count_ones() {
                4 => basins.descend::<4>(&slope, level, &mut flats),
                _ => basins.descend::<6>(&slope, level, &mut flats),
            }
            basins.share_out(&slope, &flats, &mut queue);
            for tile in flats.drain(..) {
                if basins.labels[tile] == NONE {
                    queue.push((tile, basins.zones.len() as u32));
                    basins.zones.push(Zone::new(tile as u32, slope.heights[tile]));
                    basins.spread(&slope, &mut queue);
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
            // The height above the direction, so that one maximum finds both.
            let key = |side: usize| {
                let height = u32::from(slope.heights[around(side)]) * u32::from(exits >> side & 1);
                height << 3 | side as u32
            };
            let (highest, own) = ((0..SIDES).map(key).fold(0, u32::max), slope.heights[tile]);
            if highest >> 3 > own.into() {
                self.claim(tile, self.labels[around(highest as usize % 8)], own);
            } else {
                flats.push(tile);
            }
        }
    }

    /// Gives flat ground to the nearest basin at its height, so that a corridor is parted halfway.
    fn share_out(&mut self, slope: &Slope, flats: &[usize], queue: &mut Vec<(usize, u32)>) {
        for &tile in flats {
            let beside = slope.level_neighbours(tile).map(|next| self.labels[next]);
            queue.extend(beside.min().filter(|&label| label != NONE).map(|label| (tile, label)));
        }
        self.spread(slope, queue);
    }

    /// Gives the queued tiles their basins, and then the unclaimed ground at their height.
    fn spread(&mut self, slope: &Slope, queue: &mut Vec<(usize, u32)>) {
        for &(tile, label) in &*queue {
            self.claim(tile, label, slope.heights[tile]);
        }
        flood(queue, |(tile, label), queue| {
            for next in slope.level_neighbours(tile) {
                if self.labels[next] == NONE {
                    self.claim(next, label, slope.heights[next]);
                    queue.push((next, label));
                }
            }
        });
        queue.clear();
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
}

impl Slope<'_> {
    #[inline]
    fn level_neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let next =
            directions(self.ground.exits[tile] & self.sides).map(self.ground.compass.around(tile));
        next.filter(move |&next| self.heights[next] == self.heights[tile])
    }
}
