/// Which tiles are neighbours. All but the square kinds shift odd rows half a tile to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Topology {
    /// Squares that touch along an edge.
    Square4,
    /// Squares that touch along an edge or at a corner.
    Square8,
    /// Diamonds with eight neighbours; the tile straight above is two rows up.
    Iso,
    /// Hexagons with neighbours to the left and right.
    Hex,
    /// Hexagons with neighbours straight above and below, two rows away.
    IsoHex,
}

type Offsets = [(i32, i32); 8];

const SQUARE: Offsets = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const ISO: [Offsets; 2] = [iso(0), iso(1)];
const HEX: [[(i32, i32); 6]; 2] = [hex(0, (1, 0)), hex(1, (1, 0))];
const ISO_HEX: [[(i32, i32); 6]; 2] = [hex(0, (0, 2)), hex(1, (0, 2))];

const fn iso(odd: i32) -> Offsets {
    [(odd, -1), (odd, 1), (odd - 1, 1), (odd - 1, -1), (1, 0), (0, 2), (-1, 0), (0, -2)]
}

const fn hex(odd: i32, (dx, dy): (i32, i32)) -> [(i32, i32); 6] {
    [(odd, -1), (odd, 1), (odd - 1, 1), (odd - 1, -1), (dx, dy), (-dx, -dy)]
}

impl Topology {
    /// The `(dx, dy)` of every step from a tile in `row`.
    ///
    /// Steps across an edge come first. Where there are eight, the last four are diagonal, and step
    /// `4 + i` passes between the tiles of steps `i` and `(i + 1) % 4`.
    #[inline]
    pub fn offsets(self, row: i32) -> &'static [(i32, i32)] {
        let odd = (row & 1) as usize;
        match self {
            Self::Square4 => &SQUARE[..4],
            Self::Square8 => &SQUARE,
            Self::Iso => &ISO[odd],
            Self::Hex => &HEX[odd],
            Self::IsoHex => &ISO_HEX[odd],
        }
    }

    /// Whether odd rows are shifted half a tile to the right.
    #[inline]
    pub const fn is_staggered(self) -> bool {
        !matches!(self, Self::Square4 | Self::Square8)
    }

    /// Steps to cross `dy` rows and `dx` columns, counted in half tiles if rows are staggered.
    #[inline]
    pub(crate) fn steps(self, dx: u32, dy: u32) -> u32 {
        match self {
            Self::Square4 => dx + dy,
            Self::Square8 => dx.max(dy),
            Self::Iso => dx.midpoint(dy),
            Self::Hex => dy + dx.saturating_sub(dy) / 2,
            Self::IsoHex => dx + dy.saturating_sub(dx) / 2,
        }
    }
}

/// Which opposite edges of the map are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// A flat map.
    None,
    /// Left joins right.
    X,
    /// Top joins bottom.
    Y,
    /// A torus.
    Both,
}

impl Wrap {
    /// Whether left joins right.
    #[inline]
    pub const fn x(self) -> bool {
        matches!(self, Self::X | Self::Both)
    }

    /// Whether top joins bottom.
    #[inline]
    pub const fn y(self) -> bool {
        matches!(self, Self::Y | Self::Both)
    }
}
