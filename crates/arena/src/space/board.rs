use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::spot::{Spot, Tiles};
use super::torus::Torus;
use super::zone::Zone;

/// A stored set of tiles, indexed by word. Unlike a `TileSet`, it can be written a word at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>")]
pub(crate) struct Board(Vec<u64>);

/// Refuses a board smaller than any map, so that a save cannot fill memory with empty ones.
impl TryFrom<Vec<u64>> for Board {
    type Error = &'static str;

    fn try_from(words: Vec<u64>) -> Result<Self, Self::Error> {
        if words.len() < 64 { Err("a set of tiles is cut short") } else { Ok(Self(words)) }
    }
}

impl Board {
    pub(crate) fn new(torus: Torus) -> Self {
        Self(vec![0; torus.area() / 64])
    }

    pub(crate) fn of(torus: Torus, zones: impl IntoIterator<Item = Zone>) -> Self {
        let mut board = Self::new(torus);
        zones.into_iter().for_each(|zone| board.paint(torus, zone, true));
        board
    }

    pub(crate) fn fits(&self, torus: Torus) -> bool {
        self.0.len() == torus.area() / 64
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn tiles(&self) -> impl Tiles {
        |word| self[word]
    }

    #[inline]
    pub(crate) fn has(&self, spot: Spot) -> bool {
        self.tiles().has(spot)
    }

    #[inline]
    pub(crate) fn set(&mut self, spot: Spot, member: bool) {
        let (word, bit) = (&mut self[spot.index() / 64], spot.index() % 64);
        let others = *word & !(1 << bit);
        *word = others | (u64::from(member) << bit);
    }

    pub(crate) fn paint(&mut self, torus: Torus, zone: Zone, member: bool) {
        zone.words(torus).for_each(|(word, mask)| {
            self[word] = if member { self[word] | mask } else { self[word] & !mask };
        });
    }

    pub(crate) fn fill(&mut self, member: bool) {
        self.0.fill(if member { u64::MAX } else { 0 });
    }
}

impl Index<usize> for Board {
    type Output = u64;

    #[inline]
    fn index(&self, word: usize) -> &u64 {
        &self.0[word]
    }
}

impl IndexMut<usize> for Board {
    #[inline]
    fn index_mut(&mut self, word: usize) -> &mut u64 {
        &mut self.0[word]
    }
}
