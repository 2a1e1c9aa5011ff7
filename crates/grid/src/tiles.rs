use alloc::vec::Vec;
use core::fmt;

use crate::{GridError, Layer, Pos, TileSet};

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
    Test(&'a dyn Fn(Pos) -> bool),
}

impl Tiles<'_> {
    /// The positions, if the tiles were given that way.
    pub fn as_list(&self) -> Option<&[Pos]> {
        match &self.0 {
            Form::One(pos) => Some(core::slice::from_ref(pos)),
            Form::List(list) => Some(list),
            _ => None,
        }
    }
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
        match tiles.0 {
            Form::Set(set) => {
                grid.check_size(set.grid())?;
                self.words_mut().copy_from_slice(set.words());
            }
            Form::Flags(flags) => {
                grid.check_length(flags.len())?;
                self.fill(flags.iter().copied());
            }
            Form::Test(test) => self.fill(grid.tiles().map(test)),
            Form::One(_) | Form::List(_) => {
                let list = tiles.as_list().unwrap_or_default();
                if let Some(&pos) = list.iter().find(|&&pos| grid.index(pos).is_none()) {
                    return Err(GridError::OffMap(pos));
                }
                self.clear();
                self.extend(list.iter().copied());
            }
        }
        Ok(())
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
