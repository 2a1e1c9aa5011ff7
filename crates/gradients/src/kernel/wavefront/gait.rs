//! One step of a whole window, for each topology and corner rule.

use fearless_simd::Simd;
use grid::Topology;

use super::window::{Bits, HALO};
use crate::Corners;

/// The tiles that one step can lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    Square4,
    Square8,
    OneOpen,
    BothOpen,
    Hex,
    IsoHex,
    Iso,
}

/// What a step depends on.
#[derive(Clone, Copy)]
pub(super) struct Ground<S: Simd> {
    /// A source on an obstacle counts as open. That lets a diagonal step pass it, but only to a tile
    /// that the source itself reaches sooner.
    pub(super) open: Bits<S>,
    /// The rows that are shifted half a tile to the right.
    pub(super) odd_rows: u32,
}

impl Gait {
    pub(crate) fn of(topology: Topology, corners: Corners) -> Option<Self> {
        match (topology, corners) {
            (Topology::Square4, _) => Some(Self::Square4),
            (Topology::Square8, Corners::Cut) => Some(Self::Square8),
            (Topology::Square8, Corners::OneOpen) => Some(Self::OneOpen),
            (Topology::Square8, Corners::BothOpen) => Some(Self::BothOpen),
            (Topology::Hex, _) => Some(Self::Hex),
            (Topology::IsoHex, _) => Some(Self::IsoHex),
            (Topology::Iso, Corners::Cut) => Some(Self::Iso),
            _ => None,
        }
    }

    /// The rows that the steps of a phase can cross.
    pub(super) const fn halo_rows(self) -> usize {
        if matches!(self, Self::Iso) { 2 * HALO } else { HALO }
    }

    /// Whether a window's columns are half a tile wide, and its rows are two of the map. Each step
    /// then crosses one column or row at most.
    pub(super) const fn is_folded(self) -> bool {
        matches!(self, Self::IsoHex)
    }

    /// The open tiles among `from` and one step from them.
    #[inline(always)]
    pub(super) fn step<S: Simd>(self, from: Bits<S>, ground: Ground<S>) -> Bits<S> {
        let Ground { open, odd_rows } = ground;
        open & match self {
            Self::Square4 => from.wider() | from << 1 | from >> 1,
            Self::Square8 => from.wider().taller(),
            Self::OneOpen => (from.wider() & open).taller() | (from.taller() & open).wider(),
            Self::BothOpen => {
                // A diagonal step crosses an open square: two open dominoes that stand side by side.
                let dominoes = open & open >> 1;
                let entered = ((from | from >> 1) & dominoes).wider() & dominoes;
                from.wider() | entered | entered << 1
            }
            Self::Hex => {
                let touching = touching(from, odd_rows);
                from.wider() | touching << 1 | touching >> 1
            }
            Self::IsoHex => {
                // Odd columns lie half a row lower.
                let (up, down) = (from | from >> 1, from | from << 1);
                let touched = Bits { even: up.even, odd: down.odd }.wider();
                touched | Bits { even: down.even, odd: up.odd }
            }
            Self::Iso => from.wider() | up_and_down(from, odd_rows),
        }
    }
}

/// The columns that `from` touches in the rows above and below, drawn in its own rows.
#[inline(always)]
fn touching<S: Simd>(from: Bits<S>, odd_rows: u32) -> Bits<S> {
    let odd = from & Bits::rows(from.simd(), odd_rows);
    from | odd.rightwards() | (from ^ odd).leftwards()
}

/// `from`, the tiles that touch them in the next rows, and those two rows up and down. It misses the
/// steps from the window's first row to its second, which are another block's.
#[inline(always)]
fn up_and_down<S: Simd>(from: Bits<S>, odd_rows: u32) -> Bits<S> {
    let upper = from | (touching(from, odd_rows) | from >> 1) >> 1;
    upper | upper << 2
}
