use super::spot::{Spot, Tiles};
use super::torus::Torus;

/// A square or a circle, at most 63 tiles across.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    pub(super) corner: Spot,
    pub(super) side: u32,
    round: bool,
}

impl Zone {
    #[inline]
    pub(crate) fn square(corner: Spot, side: u8) -> Self {
        Self { corner, side: side.into(), round: false }
    }

    #[inline]
    pub(crate) fn tile(spot: Spot) -> Self {
        Self::square(spot, 1)
    }

    pub(crate) fn circle(torus: Torus, centre: Spot, radius: u8) -> Self {
        Self { round: true, ..Self::tile(centre).padded(torus, radius) }
    }

    #[inline]
    pub(crate) fn padded(self, torus: Torus, margin: u8) -> Self {
        let corner = torus.offset(self.corner, (-i32::from(margin), -i32::from(margin)));
        Self { corner, side: self.side + 2 * u32::from(margin), ..self }
    }

    #[inline]
    pub(crate) fn centre(self, torus: Torus) -> Spot {
        torus.offset(self.corner, (self.side as i32 / 2, self.side as i32 / 2))
    }

    pub(crate) fn contains(self, torus: Torus, spot: Spot) -> bool {
        if self.round {
            return torus.squared(self.centre(torus), spot) <= (self.side / 2).pow(2);
        }
        let (from, to) = (torus.pos(self.corner), torus.pos(spot));
        let inside = |offset: i32, wrap: u32| offset as u32 & (wrap - 1) < self.side;
        inside(to.x - from.x, torus.width()) && inside(to.y - from.y, torus.height())
    }

    /// The words of a board that it covers, each with a mask. A word may come twice.
    #[inline]
    pub(crate) fn words(self, torus: Torus) -> impl Iterator<Item = (usize, u64)> {
        let spans = (0..self.side).flat_map(move |row| {
            let inset = if self.round { inset(self.side / 2, row) } else { 0 };
            torus.span(torus.offset(self.corner, (inset as i32, row as i32)), self.side - 2 * inset)
        });
        spans.filter(|&(_, mask)| mask != 0)
    }

    /// Its tiles that are in `tiles`, row by row.
    #[inline]
    pub(crate) fn select(self, torus: Torus, tiles: impl Tiles) -> impl Iterator<Item = Spot> {
        self.words(torus).flat_map(move |(word, mask)| Spot::all_in(word, mask & tiles(word)))
    }

    pub(crate) fn spots(self, torus: Torus) -> impl Iterator<Item = Spot> {
        self.select(torus, |_| u64::MAX)
    }

    #[inline]
    pub(crate) fn meets(self, torus: Torus, tiles: impl Tiles) -> bool {
        self.words(torus).fold(0, |found, (word, mask)| found | mask & tiles(word)) != 0
    }
}

/// The tiles that a circle leaves out at each end of one row of its square.
fn inset(radius: u32, row: u32) -> u32 {
    radius - (radius.pow(2) - radius.abs_diff(row).pow(2)).isqrt()
}
