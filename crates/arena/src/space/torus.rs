use glob2::Game;
use serde::{Deserialize, Serialize};
use world::{Grid, Pos, Topology, Wrap};

use super::spot::{Ones, Spot, Tiles};

/// The eight steps, clockwise from north.
pub(crate) const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The shape of the map, as the logarithms of its sides.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Torus {
    x_bits: u8,
    y_bits: u8,
}

impl Torus {
    /// The tiles of the largest map.
    pub(crate) const MAX_AREA: usize = Game::MAX_PLAYED_SIDE.pow(2) as usize;

    pub(crate) fn new(width: u32, height: u32) -> Option<Self> {
        let log = |side: u32| side.is_power_of_two().then(|| side.ilog2() as u8);
        Some(Self { x_bits: log(width)?, y_bits: log(height)? }).filter(|torus| torus.is_valid())
    }

    pub(crate) fn is_valid(self) -> bool {
        let allowed = u64::BITS.ilog2()..=Game::MAX_PLAYED_SIDE.ilog2();
        [self.x_bits, self.y_bits].into_iter().all(|bits| allowed.contains(&bits.into()))
    }

    pub(crate) fn grid(self) -> Grid {
        Grid::new(self.width(), self.height(), Topology::Square8, Wrap::Both)
            .expect("sides from 64 to 512 make a grid")
    }

    #[inline]
    pub(crate) fn width(self) -> u32 {
        1 << self.x_bits
    }

    #[inline]
    pub(crate) fn height(self) -> u32 {
        1 << self.y_bits
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        1 << (self.x_bits + self.y_bits)
    }

    #[inline]
    pub(crate) fn words_per_row(self) -> usize {
        self.width() as usize / 64
    }

    pub(crate) fn holds(self, spot: Spot) -> bool {
        spot.index() < self.area()
    }

    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.area() as u32).map(Spot)
    }

    /// The tile at `pos`, wrapped.
    #[inline]
    pub(crate) fn spot(self, pos: Pos) -> Spot {
        let (x, y) = (pos.x as u32 & (self.width() - 1), pos.y as u32 & (self.height() - 1));
        Spot(y << self.x_bits | x)
    }

    #[inline]
    pub(crate) fn pos(self, spot: Spot) -> Pos {
        Pos::new((spot.0 & (self.width() - 1)) as i32, (spot.0 >> self.x_bits) as i32)
    }

    #[inline]
    pub(crate) fn offset(self, spot: Spot, (dx, dy): (i32, i32)) -> Spot {
        let Pos { x, y } = self.pos(spot);
        self.spot(Pos::new(x + dx, y + dy))
    }

    /// Columns and rows from `from` to `to`, the short way round.
    #[inline]
    pub(crate) fn delta(self, from: Spot, to: Spot) -> (i32, i32) {
        let (from, to) = (self.pos(from), self.pos(to));
        // Extending the sign of the low bits wraps an offset to within half a side.
        let shortest = |offset: i32, bits: u8| offset << (32 - bits) >> (32 - bits);
        (shortest(to.x - from.x, self.x_bits), shortest(to.y - from.y, self.y_bits))
    }

    /// Steps between two tiles when nothing is in the way.
    #[inline]
    pub(crate) fn steps(self, a: Spot, b: Spot) -> u32 {
        let (dx, dy) = self.delta(a, b);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The square of the straight distance.
    #[inline]
    pub(crate) fn squared(self, a: Spot, b: Spot) -> u32 {
        let (dx, dy) = self.delta(a, b);
        (dx * dx + dy * dy) as u32
    }

    /// The words and masks of `length` tiles (1 to 64) from `left` rightwards. The second mask is
    /// usually empty.
    #[inline]
    pub(super) fn span(self, left: Spot, length: u32) -> [(usize, u64); 2] {
        let (word, last) = (left.index() / 64, self.words_per_row() - 1);
        let mask = u128::from(u64::MAX >> (64 - length)) << (left.0 % 64);
        let (row_start, next_column) = (word & !last, (word + 1) & last);
        [(word, mask as u64), (row_start | next_column, (mask >> 64) as u64)]
    }

    /// Those of the eight neighbours of `spot` that are in `tiles`, row by row.
    #[inline]
    pub(crate) fn around<T: Tiles>(
        self,
        spot: Spot,
        tiles: T,
    ) -> impl ExactSizeIterator<Item = Spot> + Clone + use<T> {
        // Four bits a row, of which the low three are tiles.
        const NEIGHBOURS: u64 = 0b0111_0101_0111;
        let mut found = 0;
        for row in 0..3 {
            let left = self.offset(spot, (-1, row - 1));
            let ([(near, _), (far, spill)], shift) = (self.span(left, 3), left.0 % 64);
            let mut bits = tiles(near) >> shift;
            if spill != 0 {
                bits |= tiles(far) << (64 - shift);
            }
            found |= (bits & 7) << (4 * row);
        }
        let step = |bit: u32| ((bit % 4) as i32 - 1, (bit / 4) as i32 - 1);
        Ones(found & NEIGHBOURS).map(move |bit| self.offset(spot, step(bit)))
    }

    /// Every tile in `tiles`, row by row.
    pub(crate) fn members(self, tiles: impl Tiles) -> impl Iterator<Item = Spot> {
        (0..self.area() / 64).flat_map(move |word| Spot::all_in(word, tiles(word)))
    }

    pub(crate) fn any(self, tiles: impl Tiles) -> bool {
        (0..self.area() / 64).any(|word| tiles(word) != 0)
    }
}
