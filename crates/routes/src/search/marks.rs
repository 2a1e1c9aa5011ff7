//! What a search notes about the tiles that it has seen.
#![expect(clippy::disallowed_types, reason = "the table has fixed seeds, and is never iterated")]
#![expect(clippy::needless_bitwise_bool, reason = "a branch on a mark is often mispredicted")]

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::prefetch::prefetch;

/// Fixed seeds, since nothing here may differ from run to run.
pub(super) const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Unseen,
    Queued,
    /// Its cost is final.
    Settled,
    /// The way back from the finish has been here.
    Traced,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    pub(super) cost: u32,
    /// The storage index of the tile before, and of equally good jumps the lowest.
    pub(super) parent: u32,
    /// The directions in which jumps lead on, after any of the cheapest ways here.
    pub(super) ways: u8,
    pub(super) state: State,
    /// The search that wrote this, where marks outlive it.
    search: u16,
}

impl Mark {
    /// The parent at the start and at the far end of a link.
    pub(super) const NO_PARENT: u32 = u32::MAX;
}

pub(crate) trait Marks {
    /// Forgets all, for a search that sets out from the tile `start`.
    fn clear(&mut self, start: usize);

    fn get(&self, tile: usize) -> Mark;

    fn get_mut(&mut self, tile: usize) -> &mut Mark;

    /// Says that the mark of a tile will soon be wanted.
    fn prefetch(&self, _tile: usize) {}

    /// Whether a way to `tile` for `cost` is the first or the cheapest.
    #[inline]
    fn is_gain(&self, tile: usize, cost: u32) -> bool {
        let mark = self.get(tile);
        (mark.state == State::Unseen) | (cost < mark.cost)
    }
}

/// A mark for every tile of the map, cleared by counting searches.
#[derive(Clone, Debug)]
pub(crate) struct Dense {
    marks: Vec<Mark>,
    search: u16,
    /// Turns the marks so that every start is in the middle, and short trips stay in the cache.
    shift: usize,
}

impl Dense {
    pub(crate) fn new(area: usize) -> Self {
        Self { marks: alloc::vec![Mark::default(); area], search: 0, shift: 0 }
    }

    #[inline]
    fn place(&self, tile: usize) -> usize {
        let place = tile + self.shift;
        place.min(place.wrapping_sub(self.marks.len()))
    }
}

impl Marks for Dense {
    fn clear(&mut self, start: usize) {
        self.shift = self.marks.len() / 2 + self.marks.len() - start;
        self.shift %= self.marks.len();
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.marks.fill(Mark::default());
        }
    }

    #[inline]
    fn get(&self, tile: usize) -> Mark {
        let mark = self.marks[self.place(tile)];
        if mark.search == self.search { mark } else { Mark::default() }
    }

    #[inline]
    fn get_mut(&mut self, tile: usize) -> &mut Mark {
        let place = self.place(tile);
        let mark = &mut self.marks[place];
        mark.state = if mark.search == self.search { mark.state } else { State::Unseen };
        mark.search = self.search;
        mark
    }

    #[inline]
    fn prefetch(&self, tile: usize) {
        prefetch(&self.marks, self.place(tile));
    }

    #[inline]
    fn is_gain(&self, tile: usize, cost: u32) -> bool {
        let mark = &self.marks[self.place(tile)];
        (mark.search != self.search) | (mark.state == State::Unseen) | (cost < mark.cost)
    }
}

const PAGE: usize = 16;

/// Marks for short runs of tiles, made as a search gets to them.
#[derive(Clone, Debug)]
pub(crate) struct Sparse {
    places: HashMap<u32, u32, ahash::RandomState>,
    pages: Vec<[Mark; PAGE]>,
}

impl Sparse {
    pub(crate) const fn new() -> Self {
        Self { places: HashMap::with_hasher(HASHER), pages: Vec::new() }
    }
}

impl Marks for Sparse {
    fn clear(&mut self, _: usize) {
        const SHORT_TRIP: usize = 48;
        self.places.clear();
        self.places.reserve(SHORT_TRIP);
        self.pages.clear();
        self.pages.reserve(SHORT_TRIP);
    }

    #[inline]
    fn get(&self, tile: usize) -> Mark {
        let place = self.places.get(&((tile / PAGE) as u32));
        place.map_or_else(Mark::default, |&place| self.pages[place as usize][tile % PAGE])
    }

    #[inline]
    fn get_mut(&mut self, tile: usize) -> &mut Mark {
        let place = *self.places.entry((tile / PAGE) as u32).or_insert_with(|| {
            self.pages.push([Mark::default(); PAGE]);
            self.pages.len() as u32 - 1
        });
        &mut self.pages[place as usize][tile % PAGE]
    }
}
