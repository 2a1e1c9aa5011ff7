//! A field's own copy of its sources.

use alloc::vec::Vec;

use grid::{Distances, Grid, GridError, Moves, Pos, Rect, TileSet};

use crate::bits::{differences, holds, indices};
use crate::sources::Form;
use crate::{Error, Sources};

/// Kept as given: a set is copied by the word, and a list costs nothing for the rest of the map.
#[derive(Clone, Debug)]
pub(crate) struct Seeds {
    /// Every source.
    set: TileSet,
    /// Unless `in_set`, the same tiles in order, with their starting values.
    list: Vec<(u32, i32)>,
    in_set: bool,
    /// Whether any starting value is not 0.
    valued: bool,
    /// What is added to every value so that none is negative.
    lift: u32,
}

/// The sources, in the form in which they are kept.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Set(&'a TileSet),
    List(&'a [(u32, i32)]),
}

impl View<'_> {
    /// The first and the last source in storage order.
    pub(crate) fn bounds(self) -> Option<(usize, usize)> {
        match self {
            Self::List(list) => Some((list.first()?.0 as usize, list.last()?.0 as usize)),
            Self::Set(set) => {
                let words = set.words();
                let last = words.iter().rposition(|&word| word != 0)?;
                let first = indices(words.iter().copied()).next()?;
                Some((first, last * usize::BITS as usize + words[last].ilog2() as usize))
            }
        }
    }
}

impl Seeds {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { set: TileSet::new(grid), list: Vec::new(), in_set: false, valued: false, lift: 0 }
    }

    pub(crate) fn clear(&mut self) {
        let grid = self.set.grid();
        if self.in_set || self.list.len() > self.set.words().len() / 16 {
            self.set.clear();
        } else {
            self.list.iter().for_each(|&(tile, _)| self.set.remove(grid.pos(tile as usize)));
        }
        self.list.clear();
        (self.in_set, self.valued, self.lift) = (false, false, 0);
    }

    pub(crate) fn load(&mut self, sources: Sources) -> Result<(), Error> {
        self.clear();
        match sources.0 {
            Form::Tiles(tiles) => {
                if let Some(list) = tiles.as_list() {
                    return self.load_list(list.iter().map(|&pos| (pos, 0)));
                }
                self.in_set = true;
                Ok(self.set.assign(tiles)?)
            }
            Form::Valued(list) => self.load_list(list.iter().copied()),
            Form::Fleeing { grid, distances, percent } => {
                self.set.grid().check_size(grid)?;
                self.load_pulls(distances, percent)
            }
        }
    }

    /// Makes the sources the positions at which a unit has reached one of `goals`.
    pub(crate) fn load_arrivals(
        &mut self,
        goals: impl Iterator<Item = (usize, i32)>,
        moves: &Moves,
    ) {
        self.clear();
        let grid = moves.grid();
        for (goal, start) in goals {
            let arrivals = moves.arrivals(grid.pos(goal)).filter_map(|pos| grid.index(pos));
            self.list.extend(arrivals.map(|tile| (tile as u32, start)));
        }
        self.set.extend(self.list.iter().map(|&(tile, _)| grid.pos(tile as usize)));
        self.sort_list();
    }

    fn load_pulls(&mut self, distances: Distances, percent: u32) -> Result<(), Error> {
        let tiles = (0..).zip(self.set.grid().tiles());
        for ((tile, pos), distance) in tiles.zip(distances.iter()) {
            let Some(distance) = distance else { continue };
            let pull = u64::from(distance) * u64::from(percent) / 100;
            let pull = i32::try_from(pull).map_err(|_| Error::TooLow)?;
            self.list.push((tile, -pull));
            self.set.insert(pos);
        }
        self.survey();
        Ok(())
    }

    fn load_list(&mut self, sources: impl Iterator<Item = (Pos, i32)>) -> Result<(), Error> {
        for (pos, start) in sources {
            let tile = self.set.grid().index(pos).ok_or(GridError::OffMap(pos))?;
            self.list.push((tile as u32, start));
            self.set.insert(pos);
        }
        self.sort_list();
        Ok(())
    }

    /// Of several sources on one tile, it keeps the lowest.
    fn sort_list(&mut self) {
        self.list.sort_unstable();
        self.list.dedup_by_key(|&mut (tile, _)| tile);
        self.survey();
    }

    /// Makes `tile` a source with this starting value, or no source.
    pub(crate) fn put(&mut self, tile: usize, start: Option<i32>) {
        let pos = self.set.grid().pos(tile);
        if self.in_set && start.is_some_and(|start| start != 0) {
            let tiles = indices(self.set.words().iter().copied());
            self.list.extend(tiles.map(|tile| (tile as u32, 0)));
            self.in_set = false;
        }
        if start.is_some() {
            _ = self.set.insert(pos);
        } else {
            self.set.remove(pos);
        }
        if self.in_set {
            return;
        }
        match (self.find(tile), start) {
            (Ok(at), Some(start)) => self.list[at].1 = start,
            (Ok(at), None) => _ = self.list.remove(at),
            (Err(at), Some(start)) => self.list.insert(at, (tile as u32, start)),
            (Err(_), None) => {}
        }
        self.valued |= start.is_some_and(|start| start != 0);
    }

    /// Takes the sources of `other` in `area`, and adds the tiles where they differed to `changed`.
    pub(crate) fn copy_within(&mut self, area: Rect, other: &Self, changed: &mut Vec<u32>) {
        for tile in area.spans(self.set.grid()).flatten() {
            if self.given(tile) != other.given(tile) {
                self.put(tile, other.given(tile));
                changed.push(tile as u32);
            }
        }
    }

    /// Each source in `area`, and the starting value that it was given.
    pub(crate) fn within(&self, area: Rect) -> impl Iterator<Item = (usize, i32)> {
        area.spans(self.set.grid()).flatten().filter_map(|tile| Some((tile, self.given(tile)?)))
    }

    /// Every source, and the starting value that it was given.
    pub(crate) fn all_given(&self) -> impl Iterator<Item = (usize, i32)> {
        self.iter().map(|(tile, lifted)| (tile, lifted.wrapping_sub(self.lift) as i32))
    }

    /// Brings `valued` and `lift` up to date.
    pub(crate) fn survey(&mut self) {
        self.valued = self.list.iter().any(|&(_, start)| start != 0);
        let lowest = self.list.iter().fold(0, |lowest, &(_, start)| start.min(lowest));
        self.lift = lowest.unsigned_abs();
    }

    fn find(&self, tile: usize) -> Result<usize, usize> {
        self.list.binary_search_by_key(&(tile as u32), |&(tile, _)| tile)
    }

    pub(crate) const fn is_valued(&self) -> bool {
        self.valued
    }

    pub(crate) const fn lift(&self) -> u32 {
        self.lift
    }

    pub(crate) fn view(&self) -> View<'_> {
        if self.in_set { View::Set(&self.set) } else { View::List(&self.list) }
    }

    /// The starting value that `tile` was given, if it is a source.
    pub(crate) fn given(&self, tile: usize) -> Option<i32> {
        holds(&self.set, tile).then(|| self.find(tile).map_or(0, |at| self.list[at].1))
    }

    /// The lifted starting value of `tile`, if it is a source.
    #[inline]
    pub(crate) fn start(&self, tile: usize) -> Option<u32> {
        let is_source = holds(&self.set, tile);
        if !(is_source && self.valued) {
            return is_source.then_some(0);
        }
        self.find(tile).ok().map(|at| self.lift.wrapping_add_signed(self.list[at].1))
    }

    /// Each source and its lifted starting value, in storage order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        let words = if self.in_set { self.set.words() } else { &[] };
        let lifted = |&(tile, start)| (tile as usize, self.lift.wrapping_add_signed(start));
        indices(words.iter().copied()).map(|tile| (tile, 0)).chain(self.list.iter().map(lifted))
    }

    /// Adds the tiles on which the two differ to `changed`, until it holds `most`.
    pub(crate) fn differences(&self, other: &Self, changed: &mut Vec<u32>, most: usize) {
        if !self.valued && !other.valued {
            return differences(&self.set, &other.set, changed, most);
        }
        for (one, other) in [(self, other), (other, self)] {
            let own = one.iter().filter(|&(tile, start)| other.start(tile) != Some(start));
            changed.extend(own.map(|(tile, _)| tile as u32).take(most - changed.len()));
        }
    }
}
