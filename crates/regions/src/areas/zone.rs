//! What is known of a basin, or of several that have been merged.

#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    pub(super) tiles: u32,
    /// The tiles that touch no wall.
    pub(super) inner: u32,
    /// A highest tile.
    pub(super) summit: u32,
    pub(super) peak: u16,
}

impl Zone {
    /// A zone is dwarfed by one of this many times its tiles.
    const DWARFED: u64 = 50;
    /// A zone is cramped if fewer than one in this many of its tiles touch no wall.
    const CRAMPED: u32 = 4;

    /// A zone that has no tiles yet.
    pub(super) const fn new(summit: u32, peak: u16) -> Self {
        Self { tiles: 0, inner: 0, summit, peak }
    }

    pub(super) const fn absorb(&mut self, other: Self) {
        self.tiles += other.tiles;
        self.inner += other.inner;
        if other.peak > self.peak {
            (self.summit, self.peak) = (other.summit, other.peak);
        }
    }

    /// The tiles across the widest open space.
    pub(super) const fn breadth(self) -> u32 {
        2 * self.peak as u32 - 1
    }

    pub(super) const fn is_cramped(self) -> bool {
        self.inner * Self::CRAMPED < self.tiles
    }

    pub(super) const fn is_dwarfed_by(self, tiles: u32) -> bool {
        self.tiles as u64 * Self::DWARFED <= tiles as u64
    }
}
