//! Regrowth. Each try takes all its chances from one random word.

use glob2::{Ground, Resource};
use world::{Growth, Pos};

use super::Land;
use crate::dice::Dice;
use crate::space::{DIRECTIONS, Spot};

/// Where a resource grows, as the points that it brings to a try. Water brings one more.
const NEVER: u8 = 0;
const NEAR_WATER: u8 = 1;
const ANYWHERE: u8 = 2;
/// The points with which a try goes on.
const ENOUGH: u8 = 2;

#[inline]
const fn habit(resource: Option<Resource>) -> u8 {
    match resource {
        None | Some(Resource::Stone) => NEVER,
        Some(Resource::Wood | Resource::Wheat | Resource::Algae) => NEAR_WATER,
        Some(_) => ANYWHERE,
    }
}

/// Random bits, handed out a few at a time.
struct Roll(u64);

impl Roll {
    /// A number in `0..bound`, which must be a power of two.
    #[inline]
    fn below(&mut self, bound: u64) -> i32 {
        let value = self.0 % bound;
        self.0 /= bound;
        value as i32
    }

    /// From -15 to 15, and mostly near 0.
    #[inline]
    fn offset(&mut self) -> i32 {
        self.below(16) - self.below(16)
    }

    #[inline]
    fn one_in_three(&mut self) -> bool {
        self.below(1 << 16) % 3 == 0
    }
}

impl Land {
    /// Tries scattered tiles of every fourth row, each tile about once in 62 ticks.
    pub(crate) fn grow(&mut self, dice: &mut Dice) {
        let (width, height) = (self.torus.width() as i32, self.torus.height() as i32);
        let first_row = dice.below(4) as i32;
        for y in (first_row..height).step_by(4) {
            let mut x = dice.below(16) as i32;
            while x < width {
                let spot = self.torus.spot(Pos::new(x, y));
                let mut roll = Roll(dice.bits());
                x += roll.below(32);
                let probe = (roll.offset(), roll.offset());
                if self.may_grow(spot, probe) {
                    self.try_growing(spot, probe, roll);
                }
            }
        }
    }

    /// Whether a tile has something that grows, and water at `probe` from it if that needs some.
    /// Most tries fail here, and one branch on a sum is mispredicted far less than two.
    #[inline]
    fn may_grow(&self, spot: Spot, probe: (i32, i32)) -> bool {
        let is_watered = self.layers.water.has(self.torus.offset(spot, probe));
        habit(self.plot(spot).resource) + u8::from(is_watered) >= ENOUGH
    }

    #[inline(never)]
    fn try_growing(&mut self, spot: Spot, (a, b): (i32, i32), mut roll: Roll) {
        let Some(resource) = self.plot(spot).resource else { return };
        let is_sand = |step| self.plot(self.torus.offset(spot, step)).ground == Ground::Sand;
        let thrives = match resource {
            Resource::Wood => !is_sand((-a, -b)),
            Resource::Wheat => roll.one_in_three() && !is_sand((-a, -b)),
            Resource::Algae => is_sand((2 * b, 2 * a)),
            _ => true,
        };
        if !thrives {
            return;
        }
        if i32::from(self.plot(spot).amount) <= roll.below(8) {
            self.add(spot, resource);
        } else if resource.growth() == Growth::Spreads {
            self.add(self.torus.offset(spot, DIRECTIONS[roll.below(8) as usize]), resource);
        }
    }

    fn add(&mut self, spot: Spot, resource: Resource) {
        let plot = self.plot(spot);
        let soil = if resource == Resource::Algae { Ground::Water } else { Ground::Grass };
        let vacant = !self.layers.solid.has(spot) && !self.layers.occupied.has(spot);
        if plot.grows && plot.resource == Some(resource) {
            let is_full = plot.amount >= resource.top_amount();
            self.sow(spot, resource, if is_full { plot.amount - 1 } else { plot.amount + 1 });
        } else if plot.grows && vacant && plot.ground == soil {
            self.sow(spot, resource, 1);
        }
    }
}
