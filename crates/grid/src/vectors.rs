//! Positions as the vectors of `glam`, which are Bevy's.

use core::num::TryFromIntError;

use glam::{IVec2, UVec2};

use crate::Pos;

impl From<IVec2> for Pos {
    #[inline]
    fn from(IVec2 { x, y }: IVec2) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for IVec2 {
    #[inline]
    fn from(Pos { x, y }: Pos) -> Self {
        Self::new(x, y)
    }
}

/// A coordinate past `i32::MAX` saturates, as with [`Pos::offset`].
impl From<UVec2> for Pos {
    #[inline]
    fn from(UVec2 { x, y }: UVec2) -> Self {
        Self::new(0_i32.saturating_add_unsigned(x), 0_i32.saturating_add_unsigned(y))
    }
}

/// It fails for a negative coordinate, which no tile of a map has.
impl TryFrom<Pos> for UVec2 {
    type Error = TryFromIntError;

    #[inline]
    fn try_from(Pos { x, y }: Pos) -> Result<Self, Self::Error> {
        Ok(Self::new(x.try_into()?, y.try_into()?))
    }
}

#[cfg(test)]
mod tests {
    use super::{IVec2, Pos, UVec2};

    #[test]
    fn positions_and_vectors_convert_both_ways() {
        assert_eq!(Pos::from(IVec2::new(-3, 4)), Pos::new(-3, 4));
        assert_eq!(IVec2::from(Pos::new(-3, 4)), IVec2::new(-3, 4));
        assert_eq!(Pos::from(UVec2::new(3, u32::MAX)), Pos::new(3, i32::MAX));
        assert_eq!(UVec2::try_from(Pos::new(3, 4)), Ok(UVec2::new(3, 4)));
        assert!([(-1, 0), (0, -1)].into_iter().all(|pos| UVec2::try_from(Pos::from(pos)).is_err()));
    }
}
