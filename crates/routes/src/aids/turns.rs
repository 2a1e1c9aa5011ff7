//! Which ways a search must go on from a square tile, where costs are even.
//!
//! Of the many equal orders of the same steps, it follows only the one that sweeps first and scans
//! after. With eight neighbours the diagonal steps sweep, and with four the vertical ones. Any other
//! turn is needed only beside an obstacle that spoils that order.

use grid::Corners;

use crate::lattice::{EAST, WEST, past_corners};

/// The directions clockwise from north.
const COMPASS: [usize; 8] = [0, 4, 1, 5, 2, 6, 3, 7];

/// The rule for steps on squares.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gait {
    Four,
    Eight(Corners),
}

impl Gait {
    /// The two directions that are scanned from each tile of a sweep; `None` for one that scans.
    #[inline]
    pub(super) const fn scans(self, direction: usize) -> Option<[usize; 2]> {
        match self {
            Self::Four if direction.is_multiple_of(2) => Some([EAST, WEST]),
            Self::Eight(_) if direction >= 4 => Some([direction - 4, (direction - 3) % 4]),
            _ => None,
        }
    }

    /// The directions that follow a step in `direction` on open ground.
    #[inline]
    pub(super) const fn natural(self, direction: usize) -> u8 {
        match self.scans(direction) {
            Some([one, other]) => 1 << direction | 1 << one | 1 << other,
            None => 1 << direction,
        }
    }

    /// The directions that follow a step in `direction` onto a tile with these `open` neighbours.
    pub(super) fn onward(self, direction: usize, open: u8) -> u8 {
        let heading = COMPASS.iter().position(|&other| other == direction).unwrap_or(0);
        let sweeps = self.scans(direction).is_some();
        let forced = [1, 7].map(|clockwise| {
            let turned = |eighths: usize| 1 << COMPASS[(heading + eighths * clockwise) % 8];
            let (obstacle, turns) = match (self, sweeps) {
                (Self::Four | Self::Eight(Corners::BothOpen), true) => (0, 0),
                (Self::Four | Self::Eight(Corners::BothOpen), false) => {
                    (turned(3), turned(2) | turned(1))
                }
                (_, true) => (turned(3), turned(2)),
                (_, false) => (turned(2), turned(1)),
            };
            if open & obstacle == 0 { turns } else { 0 }
        });
        let allowed = match self {
            Self::Four => 0x0F,
            Self::Eight(corners) => past_corners(corners, open),
        };
        (self.natural(direction) | forced[0] | forced[1]) & open & allowed
    }
}
