//! What lies between the teams' lands, and what sets those apart.

use glob2::{Cell, Resource};
use world::Layer;

use super::{Landscape, Offset, Painter};
use crate::space::{Board, Spot, Zone};

/// The radius of the dry ground half-way between two starts.
const FORD: u8 = 3;
/// The most of its crops that a team of an unequal map loses, in percent.
const MOST_BLIGHT: i32 = 70;

impl Painter {
    /// The start that is nearest to `spot`, and how much further the next is.
    fn owner(&self, spot: Spot) -> (usize, u32) {
        let gaps = self.starts.iter().map(|&start| self.torus.squared(spot, start).isqrt());
        let mut gaps: Vec<_> = gaps.zip(0..).collect();
        gaps.sort_unstable();
        (gaps[0].1, gaps.get(1).map_or(u32::MAX, |next| next.0 - gaps[0].0))
    }

    /// The water along the borders of the teams' lands.
    pub(super) fn channels(&mut self) -> Board {
        let mut water = Board::new(self.torus);
        let radius = match self.landscape {
            Landscape::Rivers => 2,
            Landscape::Islands => 2 + self.torus.width().ilog2() as i32 - 6,
            _ => return water,
        };
        let border = self.torus.spots().filter(|&spot| matches!(self.owner(spot), (0, ..=1)));
        let border: Vec<Offset> =
            border.map(|spot| self.torus.delta(self.starts[0], spot)).collect();
        for place in border {
            self.blob(place, radius).concat().into_iter().for_each(|spot| water.set(spot, true));
        }
        water
    }

    /// The tiles that stay dry where a river crosses the straight way between two starts.
    pub(super) fn fords(&self) -> Vec<Zone> {
        let (torus, starts) = (self.torus, &self.starts);
        let pairs = starts.iter().flat_map(|&from| starts.iter().map(move |&to| (from, to)));
        let ways = pairs.filter(|_| self.landscape == Landscape::Rivers).flat_map(|(from, to)| {
            let (dx, dy) = torus.delta(from, to);
            let steps = dx.abs().max(dy.abs()).max(1);
            (steps / 4..=steps / 2)
                .map(move |at| torus.offset(from, (dx * at / steps, dy * at / steps)))
        });
        ways.map(|spot| Zone::circle(torus, spot, FORD)).collect()
    }

    /// Takes a share of the wheat and wood from each team's land, a different one from each.
    pub(super) fn blight(&mut self, cells: &mut Layer<Cell>) {
        let shares: Vec<_> =
            (0..self.starts.len()).map(|_| self.dice.between(0, MOST_BLIGHT)).collect();
        for (spot, cell) in self.torus.spots().zip(cells.as_mut_slice()) {
            let is_crop = matches!(cell.resource, Some(Resource::Wheat | Resource::Wood));
            if is_crop && self.dice.between(0, 99) < shares[self.owner(spot).0] {
                *cell = Cell::new(cell.ground);
            }
        }
    }
}
