use crate::{Pos, Rect, ResourceId, TileSet, World};

/// A tree, heap or mine, which blocks its tiles until it has been carried away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Deposit {
    /// Its top left tile.
    pub pos: Pos,
    /// What it yields.
    pub resource: ResourceId,
    /// How much is left.
    pub amount: u32,
    /// Its width and height; 0 counts as 1.
    #[cfg_attr(feature = "serde", serde(default))]
    pub size: (u8, u8),
    /// How many workers can gather from it at once, if not all who fit round it.
    pub room: Option<u8>,
    /// Whether it was [set](World::set_deposit), and so stays from tick to tick.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) lasts: bool,
}

impl Deposit {
    /// So much of `resource` on the tile `pos`.
    pub const fn new(pos: Pos, resource: ResourceId, amount: u32) -> Self {
        Self { pos, resource, amount, size: (0, 0), room: None, lasts: false }
    }

    /// The same, over so many columns and rows.
    #[must_use]
    pub const fn sized(self, width: u8, height: u8) -> Self {
        Self { size: (width, height), ..self }
    }

    /// The same, with room for so many workers at once.
    #[must_use]
    pub const fn with_room(self, workers: u8) -> Self {
        Self { room: Some(workers), ..self }
    }

    /// The tiles that it covers.
    #[inline]
    pub fn area(&self) -> Rect {
        Rect::new(self.pos, self.size.0.max(1).into(), self.size.1.max(1).into())
    }
}

impl World {
    /// The tiles that deposits cover.
    pub fn deposit_tiles(&self) -> TileSet {
        let mut tiles = TileSet::from_tiles(self.grid(), self.deposits.iter().map(|it| it.pos));
        let mines = self.deposits.iter().filter(|it| it.size.0 > 1 || it.size.1 > 1);
        mines.for_each(|mine| tiles.insert_rect(mine.area()));
        tiles
    }

    /// Shows a deposit once, so that [`begin_tick`](Self::begin_tick) keeps it. Set it again when its
    /// amount has changed enough to matter; at 0 it is gone.
    pub fn set_deposit(&mut self, deposit: Deposit) {
        // Those that last come first, row by row.
        let key = |it: &Deposit| (!it.lasts, it.pos.y, it.pos.x);
        let deposit = Deposit { lasts: true, ..deposit };
        let at = self.deposits.partition_point(|it| key(it) < key(&deposit));
        let is_known = self.deposits.get(at).is_some_and(|it| key(it) == key(&deposit));
        self.deposits
            .splice(at..at + usize::from(is_known), (deposit.amount > 0).then_some(deposit));
    }
}
