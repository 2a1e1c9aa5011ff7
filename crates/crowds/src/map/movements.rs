use core::slice;

use grid::Movement;

/// A [`Movement`], or an array or slice of them: one for each [kind](crate::Kind) of a crowd.
pub trait Movements<'a> {
    /// In the order of the kinds.
    fn as_slice(&self) -> &[Movement<'a>];
}

impl<'a> Movements<'a> for Movement<'a> {
    fn as_slice(&self) -> &[Self] {
        slice::from_ref(self)
    }
}

impl<'a, const N: usize> Movements<'a> for [Movement<'a>; N] {
    fn as_slice(&self) -> &[Movement<'a>] {
        self
    }
}

impl<'a> Movements<'a> for &[Movement<'a>] {
    fn as_slice(&self) -> &[Movement<'a>] {
        self
    }
}
