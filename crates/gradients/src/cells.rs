//! Where distances are kept: two bytes a tile while they fit, else four.

use alloc::vec::Vec;

use grid::{Distances, Rect};

pub(crate) trait Cell: Copy + Ord + Into<u32> {
    /// Marks a tile that no source reaches.
    const NONE: Self;

    /// `value` must be at most `NONE`.
    fn new(value: u32) -> Self;
}

impl Cell for u16 {
    const NONE: Self = Self::MAX;

    #[inline]
    fn new(value: u32) -> Self {
        value as Self
    }
}

impl Cell for u32 {
    const NONE: Self = Self::MAX;

    #[inline]
    fn new(value: u32) -> Self {
        value
    }
}

/// Both buffers are kept, so that a field that changes width does not allocate each time.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    narrow: Vec<u16>,
    wide: Vec<u32>,
    /// If it is known: outside of this, all are `NONE`.
    pub(crate) occupied: Option<Rect>,
}

pub(crate) enum CellsMut<'a> {
    Narrow(&'a mut [u16]),
    Wide(&'a mut [u32]),
}

impl Cells {
    pub(crate) fn new(area: usize) -> Self {
        Self { narrow: alloc::vec![u16::NONE; area], wide: Vec::new(), occupied: None }
    }

    #[inline]
    pub(crate) const fn view(&self) -> Distances<'_> {
        if self.wide.is_empty() {
            Distances::U16(self.narrow.as_slice())
        } else {
            Distances::U32(self.wide.as_slice())
        }
    }

    pub(crate) fn view_mut(&mut self) -> CellsMut<'_> {
        self.occupied = None;
        if self.wide.is_empty() {
            CellsMut::Narrow(&mut self.narrow)
        } else {
            CellsMut::Wide(&mut self.wide)
        }
    }

    /// The cells at two bytes a tile; if they were wide, all are `NONE`.
    pub(crate) fn narrow(&mut self) -> &mut [u16] {
        self.occupied = None;
        switch(&mut self.wide, &mut self.narrow)
    }

    /// The cells at four bytes a tile; if they were narrow, all are `NONE`.
    pub(crate) fn wide(&mut self) -> &mut [u32] {
        self.occupied = None;
        switch(&mut self.narrow, &mut self.wide)
    }
}

fn switch<'a, T: Cell>(from: &mut Vec<impl Cell>, to: &'a mut Vec<T>) -> &'a mut [T] {
    to.resize(to.len() + from.len(), T::NONE);
    from.clear();
    to
}
