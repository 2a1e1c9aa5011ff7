/// A borrowed distance or other score for each tile, row by row. The type's largest value stands
/// for a tile that has none.
#[derive(Clone, Copy, Debug)]
pub enum Distances<'a> {
    /// Two bytes a tile.
    U16(&'a [u16]),
    /// Four bytes a tile.
    U32(&'a [u32]),
}

impl Distances<'_> {
    /// The value of the tile stored at `index`, if it has one.
    #[inline]
    pub fn get(self, index: usize) -> Option<u32> {
        match self {
            Self::U16(values) => values.get(index).filter(|&&v| v != u16::MAX).map(|&v| v.into()),
            Self::U32(values) => values.get(index).filter(|&&v| v != u32::MAX).copied(),
        }
    }

    /// The value of every tile, row by row.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Option<u32>> + Clone {
        let tiles = match self {
            Self::U16(values) => values.len(),
            Self::U32(values) => values.len(),
        };
        (0..tiles).map(move |index| self.get(index))
    }

    /// Fills `out` with the value of every tile, row by row, or `u32::MAX` where there is none. It
    /// stops at the end of the shorter.
    pub fn write_to(self, out: &mut [u32]) {
        let widen = |value: u16| if value == u16::MAX { u32::MAX } else { value.into() };
        match self {
            Self::U16(values) => out.iter_mut().zip(values).for_each(|(it, &v)| *it = widen(v)),
            Self::U32(values) => out.iter_mut().zip(values).for_each(|(it, &v)| *it = v),
        }
    }
}

impl<'a> From<&'a [u16]> for Distances<'a> {
    fn from(values: &'a [u16]) -> Self {
        Self::U16(values)
    }
}

impl<'a> From<&'a [u32]> for Distances<'a> {
    fn from(values: &'a [u32]) -> Self {
        Self::U32(values)
    }
}
