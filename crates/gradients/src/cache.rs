use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use grid::Grid;

use crate::field::Scratch;
use crate::{Error, Field};

/// Fields under the caller's keys, refreshed one at a time in rotation, so that a turn costs one
/// field however many there are.
///
/// A closure says what a key means, by calling [`Field::update`], which repairs where that pays.
/// The fields share one working memory. Keys are compared one by one, which suits up to a few
/// hundred. With the `serde` feature a cache is restored exactly: its order, whose turn it is, and
/// each field as stale as it was.
///
/// ```
/// use gradients::{Cache, Field, Grid, Options, Pos, Topology, Wrap};
///
/// let mut cache = Cache::new(Grid::new(9, 1, Topology::Square4, Wrap::None)?);
/// let find = |x| move |_: &&str, field: &mut Field| field.update(Pos::new(x, 0), Options::new());
/// cache.ensure("wood", find(1))?;
/// cache.ensure("wheat", find(5))?;
///
/// assert_eq!(cache.refresh_next(find(2))?, Some(&"wood"));
/// let here: Vec<_> = cache.iter().map(|(_, field)| field.get(Pos::new(0, 0))).collect();
/// assert_eq!(here, [Some(2), Some(5)]);
/// # Ok::<(), gradients::Error>(())
/// ```
pub struct Cache<K> {
    pub(crate) grid: Grid,
    pub(crate) ring: Vec<(K, Field)>,
    /// The place in the ring of the next field to refresh; past the end, the first.
    pub(crate) turn: usize,
    pub(crate) scratch: Option<Box<Scratch>>,
}

impl<K> Cache<K> {
    /// An empty cache for fields of `grid`.
    pub const fn new(grid: Grid) -> Self {
        Self { grid, ring: Vec::new(), turn: 0, scratch: None }
    }

    /// The shape of the map.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of fields.
    pub const fn len(&self) -> usize {
        self.ring.len()
    }

    /// Whether there are no fields.
    pub const fn is_empty(&self) -> bool {
        self.ring.is_empty()
    }

    /// The keys and their fields, oldest first, which is the order of their turns.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &Field)> + Clone {
        self.ring.iter().map(|(key, field)| (key, field))
    }

    /// Has `describe` update the field whose turn it is, and returns its key; `None` if there are
    /// no fields.
    ///
    /// # Errors
    /// That of `describe`, or if it put in a field of another grid. The turn passes all the same.
    pub fn refresh_next(
        &mut self,
        describe: impl FnOnce(&K, &mut Field) -> Result<(), Error>,
    ) -> Result<Option<&K>, Error> {
        let at = if self.turn < self.ring.len() { self.turn } else { 0 };
        let Some((key, field)) = self.ring.get_mut(at) else { return Ok(None) };
        self.turn = at + 1;
        lend(&mut self.scratch, field, |field| describe(key, field))?;
        Ok(Some(key))
    }
}

impl<K: PartialEq> Cache<K> {
    /// The field of `key` as it was last refreshed, if it has been made.
    pub fn get(&self, key: &K) -> Option<&Field> {
        self.find(key).map(|at| &self.ring[at].1)
    }

    /// The field of `key`. On first use `describe` fills it, and it joins the end of the ring.
    ///
    /// # Errors
    /// As for [`refresh_next`](Self::refresh_next); the field is then not added.
    pub fn ensure(
        &mut self,
        key: K,
        describe: impl FnOnce(&K, &mut Field) -> Result<(), Error>,
    ) -> Result<&Field, Error> {
        let at = self.find(&key).unwrap_or(self.ring.len());
        if at == self.ring.len() {
            let mut field = Field::new(self.grid);
            lend(&mut self.scratch, &mut field, |field| describe(&key, field))?;
            self.ring.push((key, field));
        }
        Ok(&self.ring[at].1)
    }

    /// Takes the field of `key` out. The others keep their turns.
    pub fn remove(&mut self, key: &K) -> Option<Field> {
        let at = self.find(key)?;
        self.turn -= usize::from(at < self.turn);
        Some(self.ring.remove(at).1)
    }

    fn find(&self, key: &K) -> Option<usize> {
        self.ring.iter().position(|(own, _)| own == key)
    }
}

/// Runs `work` on a field that has the cache's working memory.
fn lend(
    scratch: &mut Option<Box<Scratch>>,
    field: &mut Field,
    work: impl FnOnce(&mut Field) -> Result<(), Error>,
) -> Result<(), Error> {
    let grid = field.grid();
    field.scratch = scratch.take();
    let result = work(field);
    if field.grid() != grid {
        *field = Field::new(grid);
        return Err(Error::OtherGrid);
    }
    *scratch = field.scratch.take();
    result
}

impl<K: Clone> Clone for Cache<K> {
    fn clone(&self) -> Self {
        Self { ring: self.ring.clone(), scratch: None, ..*self }
    }
}

impl<K: fmt::Debug> fmt::Debug for Cache<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
