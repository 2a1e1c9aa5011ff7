//! How far each tile is from the nearest wall.

use alloc::{vec, vec::Vec};

use crate::compass::{all, sides};
use crate::ground::Ground;

/// Stands for any altitude while it is unknown, and for all that are as high.
const SKY: u16 = u16::MAX;

pub(super) struct Altitude {
    /// 0 on a blocked tile, and 1 on one that lacks any step: beside a wall, a ledge or the rim.
    pub(super) heights: Vec<u16>,
    /// The open tiles, lowest first.
    order: Vec<u32>,
    /// Where each height begins in that order, and then its end.
    starts: Vec<usize>,
}

impl Altitude {
    /// Diagonal steps are taken from every second height, which makes the contours octagons.
    pub(super) fn measure(ground: &Ground) -> Self {
        let topology = ground.grid.topology();
        let (full, open) = (all(topology), ground.grid.area() - ground.blocked.len());
        let (mut heights, mut order) = (vec![0; ground.grid.area()], vec![0; open + 1]);
        let mut end = 0;
        ground.open_tiles().for_each(|tile| {
            let is_lowest = ground.exits[tile] != full;
            heights[tile] = if is_lowest { 1 } else { SKY };
            order[end] = tile as u32;
            end += usize::from(is_lowest);
        });
        let mut altitude = Self { heights, order, starts: vec![0, end] };
        for height in 2..SKY {
            let mask = if height % 2 == 0 { sides(topology) } else { full };
            let grew = match mask.count_ones() {
                4 => altitude.climb::<4>(ground, height),
                6 => altitude.climb::<6>(ground, height),
                _ => altitude.climb::<8>(ground, height),
            };
            if !grew {
                break;
            }
        }
        altitude.finish(ground, open);
        altitude
    }

    /// The tiles of each height, highest first.
    pub(super) fn levels(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).rev().map(|range| &self.order[range[0]..range[1]])
    }

    /// The tiles that touch a wall.
    pub(super) fn lowest(&self) -> &[u32] {
        &self.order[..self.starts[1]]
    }

    /// The other tiles that touch those, and maybe some more.
    pub(super) fn next_to_lowest(&self) -> &[u32] {
        &self.order[self.starts[1]..self.starts[3.min(self.starts.len() - 1)]]
    }

    /// Gives `height` to the unmeasured neighbours of the last level. These have every step, so none
    /// needs a check.
    fn climb<const DIRECTIONS: usize>(&mut self, ground: &Ground, height: u16) -> bool {
        let &[.., start, first] = &self.starts[..] else { return false };
        let (heights, order, mut end) = (&mut self.heights[..], &mut self.order[..], first);
        for at in start..first {
            let around = ground.compass.around(order[at] as usize);
            for next in (0..DIRECTIONS).map(around) {
                if heights[next] == SKY {
                    heights[next] = height;
                    order[end] = next as u32;
                    end += 1;
                }
            }
        }
        self.starts.push(end);
        end > first
    }

    /// Lists what no wall is near, as on an open torus.
    fn finish(&mut self, ground: &Ground, open: usize) {
        self.order.truncate(self.starts[self.starts.len() - 1]);
        if self.order.len() < open {
            let rest = ground.open_tiles().filter(|&tile| self.heights[tile] == SKY);
            self.order.extend(rest.map(|tile| tile as u32));
            self.starts.push(open);
        }
    }
}
