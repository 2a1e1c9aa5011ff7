//! What a search notes about the tiles that it has seen.

use alloc::vec::Vec;

use hashbrown::HashMap;

/// Fixed seeds, since nothing here may differ from run to run.
pub(super) const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Unseen,
    Queued,
    /// Its cost is final.
    Settled,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    pub(super) cost: u32,
    /// The storage index of the tile before.
    pub(super) parent: u32,
    /// The direction of the last step, or [`Mark::LINKED`].
    pub(super) heading: u8,
    pub(super) state: State,
    /// The search that wrote this, where marks outlive it.
    search: u16,
}

impl Mark {
    /// The heading at the start and at the far end of a link, from where any way may lead on.
    pub(super) const LINKED: u8 = 8;
}

pub(crate) trait Marks {
    fn clear(&mut self);

    fn get(&self, tile: usize) -> Mark;

    fn get_mut(&mut self, tile: usize) -> &mut Mark;
}

/// A mark for every tile of the map, cleared by counting searches.
#[derive(Clone, Debug)]
pub(crate) struct Dense {
    marks: Vec<Mark>,
    search: u16,
}

impl Dense {
    pub(crate) fn new(area: usize) -> Self {
        Self { marks: alloc::vec![Mark::default(); area], search: 0 }
    }
}

impl Marks for Dense {
    fn clear(&mut self) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.marks.fill(Mark::default());
        }
    }

    #[inline]
    fn get(&self, tile: usize) -> Mark {
        let mark = self.marks[tile];
        if mark.search == self.search { mark } else { Mark::default() }
    }

    #[inline]
    fn get_mut(&mut self, tile: usize) -> &mut Mark {
        let mark = &mut self.marks[tile];
        mark.state = if mark.search == self.search { mark.state } else { State::Unseen };
        mark.search = self.search;
        mark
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
    fn clear(&mut self) {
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
