//! Which ways a search must go on from a square tile, where costs are even.
//!
//! Of the many equal orders of the same steps, it follows only the one that sweeps first and scans
//! after. With eight neighbours the diagonal steps sweep, and with four the vertical ones. Any other
//! turn is needed only beside an obstacle that spoils that order.

use grid::Corners;

use crate::map::{EAST, Lattice, WEST, past_corners};

/// The directions clockwise from north.
const COMPASS: [usize; 8] = [0, 4, 1, 5, 2, 6, 3, 7];

/// For each heading and each set of open neighbours, the directions that follow.
pub(super) type Table = [[u8; 256]; 9];

/// The heading of a search that has just begun or taken a link, which goes on in all directions.
pub(super) const ANY_WAY: usize = 8;

/// The rule for steps on squares.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gait {
    Four,
    Eight(Corners),
}

impl Gait {
    pub(super) const fn of(lattice: &Lattice) -> Self {
        if lattice.directions == 4 { Self::Four } else { Self::Eight(lattice.corners) }
    }

    #[inline]
    pub(super) const fn table(self) -> &'static Table {
        match self {
            Self::Four => const { &Self::Four.tabulate() },
            Self::Eight(Corners::BothOpen) => const { &Self::Eight(Corners::BothOpen).tabulate() },
            Self::Eight(Corners::OneOpen) => const { &Self::Eight(Corners::OneOpen).tabulate() },
            Self::Eight(_) => const { &Self::Eight(Corners::Cut).tabulate() },
        }
    }

    /// Whether a scan turns just past the end of an obstacle beside it, rather than at its end.
    #[inline]
    pub(super) const fn turns_late(self) -> bool {
        matches!(self, Self::Four | Self::Eight(Corners::BothOpen))
    }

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

    const fn tabulate(self) -> Table {
        let (mut table, mut at) = ([[0; 256]; 9], 0);
        while at < 9 * 256 {
            table[at / 256][at % 256] = self.onward(at / 256, at as u8);
            at += 1;
        }
        table
    }

    /// The directions that follow a step in `direction` onto a tile with these `open` neighbours.
    const fn onward(self, direction: usize, open: u8) -> u8 {
        let allowed = open
            & match self {
                Self::Four => 0x0F,
                Self::Eight(corners) => past_corners(corners, open),
            };
        if direction == ANY_WAY {
            return allowed;
        }
        let forced = self.forced(direction, open, 1) | self.forced(direction, open, 7);
        (self.natural(direction) | forced) & allowed
    }

    /// The turns that an obstacle makes needful on one side, which is 1 or 7 eighths `clockwise`.
    const fn forced(self, direction: usize, open: u8, clockwise: usize) -> u8 {
        let heading = direction % 4 * 2 + direction / 4;
        let aslant = 1 << COMPASS[(heading + clockwise) % 8];
        let abeam = 1 << COMPASS[(heading + 2 * clockwise) % 8];
        let astern = 1 << COMPASS[(heading + 3 * clockwise) % 8];
        let (obstacle, turns) = match (self.turns_late(), self.scans(direction).is_some()) {
            (true, true) => (0, 0),
            (true, false) => (astern, abeam | aslant),
            (false, true) => (astern, abeam),
            (false, false) => (abeam, aslant),
        };
        if open & obstacle == 0 { turns } else { 0 }
    }
}
