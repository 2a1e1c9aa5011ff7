use alloc::vec::Vec;
use core::fmt;

use crate::{Grid, GridError, Layer, Pos, TileSet};

/// Some tiles of a map, in whichever form the caller has them.
///
/// Converts from a [`&TileSet`](TileSet), which is the quickest; a [`Pos`] or a borrowed list of
/// them; a `&[bool]` or `&Layer<bool>` with a flag for each tile; and a `&|pos: Pos| -> bool`.
#[derive(Clone, Copy)]
pub struct Tiles<'a>(Form<'a>);

#[derive(Clone, Copy)]
enum Form<'a> {
    Set(&'a TileSet),
    One(Pos),
    List(&'a [Pos]),
    Flags(&'a [bool]),
    Zeros(&'a [u8]),
    Test(&'a dyn Fn(Pos) -> bool),
}

impl<'a> Tiles<'a> {
    /// The tiles at which `bytes`, one for each tile, are 0: the walls of a map of costs.
    pub const fn zeros(bytes: &'a [u8]) -> Self {
        Self(Form::Zeros(bytes))
    }

    /// The positions, if the tiles were given that way.
    #[doc(hidden)]
    pub fn as_list(&self) -> Option<&[Pos]> {
        match &self.0 {
            Form::One(pos) => Some(core::slice::from_ref(pos)),
            Form::List(list) => Some(list),
            _ => None,
        }
    }

    /// Checks that they are of `grid`.
    ///
    /// # Errors
    /// If they describe a map of another size or name a position off the map.
    #[doc(hidden)]
    #[inline]
    pub fn check(self, grid: Grid) -> Result<(), GridError> {
        match self.0 {
            Form::Set(set) => grid.check_size(set.grid()),
            Form::Flags(flags) => grid.check_length(flags.len()),
            Form::Zeros(bytes) => grid.check_length(bytes.len()),
            Form::Test(_) => Ok(()),
            Form::One(_) | Form::List(_) => {
                let mut list = self.as_list().into_iter().flatten();
                let off_map = list.find(|&&pos| grid.index(pos).is_none());
                off_map.map_or(Ok(()), |&pos| Err(GridError::OffMap(pos)))
            }
        }
    }

    /// Whether `tile` is one of them. It lies on a `grid` that has passed [`check`](Self::check).
    #[doc(hidden)]
    #[inline]
    pub fn holds(self, grid: Grid, tile: Pos) -> bool {
        match self.0 {
            Form::Set(set) => set.holds(grid.index_on_map(tile)),
            Form::Flags(flags) => flags[grid.index_on_map(tile)],
            Form::Zeros(bytes) => bytes[grid.index_on_map(tile)] == 0,
            Form::Test(test) => test(tile),
            Form::One(pos) => grid.normalize(pos) == Some(tile),
            Form::List(list) => list.iter().any(|&pos| grid.normalize(pos) == Some(tile)),
        }
    }

    /// A bit for each of 1 to 64 tiles of a row, from `first` on, that is one of them.
    #[doc(hidden)]
    #[inline]
    pub fn run(self, grid: Grid, first: Pos, count: usize) -> u64 {
        let (index, all) = (grid.index_on_map(first), u64::MAX >> (64 - count));
        match self.0 {
            Form::Set(set) => set.bits_from(index) & all,
            Form::Flags(flags) => pack(&flags[index..][..count]),
            Form::Zeros(bytes) => pack_by(&bytes[index..][..count], zero_bytes),
            Form::Test(test) => (0..count as i32)
                .fold(0, |bits, x| bits | u64::from(test(Pos::new(first.x + x, first.y))) << x),
            Form::One(_) | Form::List(_) => {
                let listed = self.as_list().into_iter().flatten().filter_map(|&it| grid.index(it));
                let places = listed.map(|tile| tile.wrapping_sub(index)).filter(|&x| x < count);
                places.fold(0, |bits, x| bits | 1 << x)
            }
        }
    }

    /// Gives `note` each of `rows` with a [`run`](Self::run): the one from `first` on, then the one below
    /// it, and so on round the map.
    #[doc(hidden)]
    #[inline]
    pub fn runs(
        self,
        grid: Grid,
        first: Pos,
        count: usize,
        rows: &mut [u64],
        note: impl Fn(&mut u64, u64),
    ) {
        let (mut next, all) = (first, u64::MAX >> (64 - count));
        let rows = rows.iter_mut().map(|row| {
            let below = if next.y + 1 < grid.height as i32 { next.y + 1 } else { 0 };
            (row, core::mem::replace(&mut next, Pos::new(first.x, below)))
        });
        let index = |tile| grid.index_on_map(tile);
        match self.0 {
            Form::Set(set) => {
                rows.for_each(|(row, tile)| note(row, set.bits_from(index(tile)) & all));
            }
            Form::Flags(flags) => rows.for_each(|(row, tile)| {
                note(row, pack(in_eights(&flags[index(tile)..], count)) & all);
            }),
            Form::Zeros(bytes) => rows.for_each(|(row, tile)| {
                note(row, pack_by(in_eights(&bytes[index(tile)..], count), zero_bytes) & all);
            }),
            _ => rows.for_each(|(row, tile)| note(row, self.run(grid, tile, count))),
        }
    }

    /// As [`run`](Self::run), but down a column.
    #[doc(hidden)]
    #[inline]
    pub fn run_down(self, grid: Grid, first: Pos, count: usize) -> u64 {
        let tiles = (first.y..first.y + count as i32).rev().map(|y| Pos::new(first.x, y));
        tiles.fold(0, |bits, tile| bits << 1 | u64::from(self.holds(grid, tile)))
    }

    /// Whether each tile takes a call to read.
    #[doc(hidden)]
    #[inline]
    pub const fn is_closure(self) -> bool {
        matches!(self.0, Form::Test(_))
    }
}

/// The first `count` of `items`, or a few more: whole eights are quicker to pack.
#[inline]
fn in_eights<T>(items: &[T], count: usize) -> &[T] {
    items.get(..count.next_multiple_of(8)).unwrap_or(items)
}

/// Up to 64 flags as bits, the first lowest.
#[inline]
pub(crate) fn pack(flags: &[bool]) -> u64 {
    pack_by(flags, |eight| u64::from_le_bytes(eight.map(u8::from)))
}

/// The same for any items, of which `flags` turns eight into a byte of 0 or 1 each.
#[inline]
fn pack_by<T: Copy>(items: &[T], flags: impl Fn([T; 8]) -> u64) -> u64 {
    /// Moves the lowest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let byte = |eight: &[T; 8]| flags(*eight).wrapping_mul(GATHER) >> 56;
    let (eights, rest) = items.as_chunks::<8>();
    if let Ok(word) = <&[_; 8]>::try_from(eights) {
        return (0..8).fold(0, |bits, at| bits | byte(&word[at]) << (8 * at));
    }
    let last = rest.iter().rev().fold(0, |bits, &item| bits << 1 | flags([item; 8]) & 1);
    eights.iter().rev().fold(last, |bits, eight| bits << 8 | byte(eight))
}

#[inline]
const fn zero_bytes(eight: [u8; 8]) -> u64 {
    const LOW: u64 = u64::from_le_bytes([0x7F; 8]);
    let word = u64::from_le_bytes(eight);
    // Any low bit of a byte carries into its highest.
    !(((word & LOW) + LOW) | word | LOW) >> 7
}

/// No tiles.
impl Default for Tiles<'_> {
    fn default() -> Self {
        Self(Form::List(&[]))
    }
}

impl fmt::Debug for Tiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles").finish_non_exhaustive()
    }
}

impl TileSet {
    /// Makes `tiles` the only members, without allocating.
    ///
    /// # Errors
    /// If they describe a map of another size or name a position off the map. The set is then
    /// unchanged.
    pub fn assign<'a>(&mut self, tiles: impl Into<Tiles<'a>>) -> Result<(), GridError> {
        let (grid, tiles) = (self.grid(), tiles.into());
        tiles.check(grid)?;
        match tiles.0 {
            Form::Set(set) => self.words_mut().copy_from_slice(set.words()),
            Form::Flags(flags) => self.fill(flags.iter().copied()),
            Form::Zeros(bytes) => {
                let runs = bytes.chunks(usize::BITS as usize);
                let words = runs.map(|run| pack_by(run, zero_bytes) as usize);
                self.words_mut().iter_mut().zip(words).for_each(|(word, new)| *word = new);
            }
            Form::Test(test) => self.fill(grid.tiles().map(test)),
            Form::One(_) | Form::List(_) => {
                self.clear();
                self.extend(tiles.as_list().into_iter().flatten().copied());
            }
        }
        Ok(())
    }

    /// Adds the tiles at which `costs`, one for each tile, are 0.
    #[doc(hidden)]
    pub fn insert_zeros(&mut self, costs: &[u16]) {
        let zeros = |eight: [u16; 8]| u64::from_le_bytes(eight.map(|cost| u8::from(cost == 0)));
        for (word, run) in self.words_mut().iter_mut().zip(costs.chunks(usize::BITS as usize)) {
            *word |= pack_by(run, zeros) as usize;
        }
    }

    fn fill(&mut self, mut flags: impl Iterator<Item = bool>) {
        for word in self.words_mut() {
            let bits = (0..usize::BITS).zip(&mut flags);
            *word = bits.fold(0, |word, (bit, flag)| word | usize::from(flag) << bit);
        }
    }
}

macro_rules! forms {
    ($([$($generics:tt)*] $name:ident: $from:ty => $form:expr;)*) => {$(
        impl<'a, $($generics)*> From<$from> for Tiles<'a> {
            fn from($name: $from) -> Self {
                Self($form)
            }
        }
    )*};
}

forms! {
    [] set: &'a TileSet => Form::Set(set);
    [] list: &'a [Pos] => Form::List(list);
    [] list: &'a Vec<Pos> => Form::List(list);
    [const N: usize] list: &'a [Pos; N] => Form::List(list);
    [] flags: &'a [bool] => Form::Flags(flags);
    [] flags: &'a Vec<bool> => Form::Flags(flags);
    [const N: usize] flags: &'a [bool; N] => Form::Flags(flags);
    [] layer: &'a Layer<bool> => Form::Flags(layer.as_slice());
    [F: Fn(Pos) -> bool] test: &'a F => Form::Test(test);
}

impl From<Pos> for Tiles<'_> {
    fn from(pos: Pos) -> Self {
        Self(Form::One(pos))
    }
}
