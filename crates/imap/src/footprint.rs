use grid::{Pos, Rect};

/// The columns and rows that a building covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Footprint {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Footprint {
    /// A footprint of `width` columns and `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// A footprint of `side` columns and rows.
    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// The tiles covered when the top left one is `origin`.
    pub const fn at(self, origin: Pos) -> Rect {
        Rect::new(origin, self.width, self.height)
    }

    /// The tiles covered when centred on `other`: both have the same [`Rect::centre`]. That gives
    /// the room that an upgrade will need, and the place of the first level within that room.
    ///
    /// ```
    /// use imap::{Footprint, Pos, Rect};
    ///
    /// let site = Rect::square(Pos::new(10, 10), 2);
    /// let room = Footprint::square(5).centred_on(site);
    /// assert_eq!(room, Rect::square(Pos::new(9, 9), 5));
    /// assert_eq!(Footprint::square(2).centred_on(room), site);
    /// ```
    pub fn centred_on(self, other: Rect) -> Rect {
        let [left, up] = [self.width, self.height].map(|side| (side / 2) as i32);
        self.at(other.centre().offset(-left, -up))
    }
}
