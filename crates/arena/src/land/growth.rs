//! Regrowth. Each try takes all its chances from one random word.

use glob2::{Ground, Resource};
use world::{Growth, Pos};

use super::Land;
use crate::dice::Dice;
use crate::space::{DIRECTIONS, Spot};

const NEVER: u8 = 0;
const NEAR_WATER: u8 = 1;
const ANYWHERE: u8 = 2;
/// Where each resource grows, and last where none does.
const HABITS: [u8; 9] =
    [NEAR_WATER, NEAR_WATER, ANYWHERE, NEVER, NEAR_WATER, ANYWHERE, ANYWHERE, ANYWHERE, NEVER];

struct Roll(u64);

impl Roll {
    #[inline]
    fn take(&mut self, bits: u32) -> i32 {
        let value = self.0 & ((1 << bits) - 1);
        self.0 >>= bits;
        value as i32
    }
}

impl Land {
    /// Tries scattered tiles of every fourth row, each tile about once in 62 ticks.
    pub(crate) fn grow(&mut self, dice: &mut Dice) {
        let (width, height) = (self.torus.width() as i32, self.torus.height() as i32);
        for y in (dice.below(4) as i32..height).step_by(4) {
            let mut x = dice.below(16) as i32;
            while x < width {
                let (mut roll, spot) = (Roll(dice.bits()), self.torus.spot(Pos::new(x, y)));
                x += roll.take(5);
                let probe = (roll.take(4) - roll.take(4), roll.take(4) - roll.take(4));
                // Most tries fail here. One branch for both tests is mispredicted far less than two.
                let is_watered = self.layers.water.has(self.torus.offset(spot, probe));
                let habit = HABITS[self.plot(spot).resource.map_or(8, |kind| kind as usize)];
                if habit + u8::from(is_watered) >= ANYWHERE {
                    self.try_growing(spot, probe, roll);
                }
            }
        }
    }

    #[inline(never)]
    fn try_growing(&mut self, spot: Spot, (a, b): (i32, i32), mut roll: Roll) {
        let Some(resource) = self.plot(spot).resource else { return };
        let is_sand = |step| self.plot(self.torus.offset(spot, step)).ground == Ground::Sand;
        let thrives = match resource {
            Resource::Wood => !is_sand((-a, -b)),
            Resource::Wheat => roll.take(16) % 3 == 0 && !is_sand((-a, -b)),
            Resource::Algae => is_sand((2 * b, 2 * a)),
            _ => true,
        };
        if !thrives {
            return;
        }
        if i32::from(self.plot(spot).amount) <= roll.take(3) {
            self.add(spot, resource);
        } else if resource.growth() == Growth::Spreads {
            self.add(self.torus.offset(spot, DIRECTIONS[roll.take(3) as usize]), resource);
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
