//! What is known of a basin, or of several that have been merged.

use super::mirror::Mirror;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zone {
    pub(super) tiles: u32,
    /// The tiles that touch no wall.
    pub(super) inner: u32,
    /// Of the outline of its floors: what is wall, what opens on a cranny, and what on another's floor.
    pub(super) walls: u32,
    pub(super) gaps: u32,
    pub(super) mouths: u32,
    /// A highest tile.
    pub(super) summit: u32,
    pub(super) peak: u16,
    /// Breaks ties, in favour of the higher summit. Only mirror images have the same.
    pub(super) rank: u64,
    /// Whether it is only what two mirror images could not share out.
    pub(super) is_axis: bool,
}

impl Zone {
    /// A zone is cramped if fewer than one in this many of its tiles touch no wall.
    const CRAMPED: u32 = 4;
    /// A room has at least this much wall for each opening.
    const WALLED: u64 = 3;

    /// A zone that has no tiles yet, round a summit that has `size`.
    pub(super) fn on_summit(summit: u32, peak: u16, size: usize, offset: u64) -> Self {
        let standing = u64::from(peak) << 2 | size.min(3) as u64;
        Self { summit, peak, rank: standing << Mirror::BITS | offset, ..Self::default() }
    }

    /// It ranks below every zone that has a summit of its own.
    pub(super) fn on_axis(tile: u32, height: u16, offset: u64) -> Self {
        Self { summit: tile, peak: height, rank: offset, is_axis: true, ..Self::default() }
    }

    pub(super) const fn absorb(&mut self, other: Self) {
        self.tiles += other.tiles;
        self.inner += other.inner;
        self.walls += other.walls;
        self.gaps += other.gaps;
        self.mouths += other.mouths;
        self.is_axis &= other.is_axis;
        if other.peak > self.peak || other.peak == self.peak && other.rank > self.rank {
            (self.summit, self.peak) = (other.summit, other.peak);
        }
        if other.rank > self.rank {
            self.rank = other.rank;
        }
    }

    /// The tiles across the widest open space.
    pub(super) const fn breadth(self) -> u32 {
        2 * self.peak as u32 - 1
    }

    /// Whether it has a floor that is mostly walled in.
    pub(super) const fn is_room(self) -> bool {
        self.inner > 0
            && self.walls as u64 >= Self::WALLED * (self.gaps as u64 + self.mouths as u64)
    }

    /// Whether it is cramped, and no room.
    pub(super) const fn is_rough(self) -> bool {
        self.inner * Self::CRAMPED < self.tiles && !self.is_room()
    }
}
