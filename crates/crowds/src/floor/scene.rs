//! What the floor asks about the map and the units.

use core::iter;

use super::Floor;
use crate::Tile;

/// A step out of a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) to: Tile,
    pub(crate) cost: u32,
    pub(crate) is_diagonal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// To get nearer to its goal.
    Advance,
    /// To step to this tile, though it may be no nearer.
    Detour(Tile),
    /// To stay, or else to disturb as few others as it can.
    Rest,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Courtesy {
    /// It stays unless it is pushed.
    HangBack,
    /// It steps to this free tile.
    StepAside(Tile),
}

/// The better first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Right,
    Neither,
    Left,
}

/// The defaults are those of a puzzle: units of one tile, each with a goal of its own.
pub(crate) trait Scene {
    fn exits(&self, unit: usize, tile: Tile) -> impl Iterator<Item = Exit>;

    /// Gives how far `unit` would be from its goal at a tile.
    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32;

    #[inline]
    fn distance(&self, unit: usize, tile: Tile) -> u32 {
        self.compass(unit)(tile)
    }

    /// Whether another unit, which the floor has elsewhere, has yet to get off `tile`.
    #[inline]
    fn is_being_left(&self, _unit: usize, _tile: Tile) -> bool {
        false
    }

    /// The tiles that `unit` would cover at `origin`.
    #[inline]
    fn body(&self, _unit: usize, origin: Tile) -> impl Iterator<Item = Tile> {
        iter::once(origin)
    }

    #[inline]
    fn is_small(&self, _unit: usize) -> bool {
        true
    }

    #[inline]
    fn intent(&self, _unit: usize) -> Intent {
        Intent::Advance
    }

    /// Whether `unit` stays at `tile` unless it is pushed.
    #[inline]
    fn is_content(&self, unit: usize, tile: Tile) -> bool {
        self.distance(unit, tile) == 0
    }

    /// Whether `unit` pushes `other` though no stranger forces it to. A peer may have pushed it.
    #[inline]
    fn may_push(&self, _unit: usize, _other: usize, _is_pushed: bool) -> bool {
        true
    }

    /// What `unit`, which nobody pushes, does for others instead of making for `best`.
    #[inline]
    fn courtesy(&self, _floor: &Floor, _unit: usize, _best: Tile) -> Option<Courtesy> {
        None
    }

    /// To which side of its way a step to `tile` takes `unit`.
    #[inline]
    fn side(&self, _unit: usize, _tile: Tile) -> Side {
        Side::Neither
    }

    /// About how many others would have to move before `unit` could.
    #[inline]
    fn depth(&self, _unit: usize) -> u8 {
        0
    }

    /// Whether the two gain nothing by changing places.
    #[inline]
    fn are_alike(&self, _unit: usize, _other: usize) -> bool {
        false
    }

    /// Whether `unit` gets a tile that both would stay on.
    #[inline]
    fn outranks(&self, _unit: usize, _other: usize) -> bool {
        false
    }

    /// Whether each could enter the tile that the other leaves, in the same step.
    #[inline]
    fn keep_step(&self, _unit: usize, _other: usize) -> bool {
        true
    }
}
