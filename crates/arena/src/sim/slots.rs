use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

/// The pieces that one decision is about, which are mostly too few to need the heap.
pub(super) type ShortList<T> = SmallVec<[T; 32]>;

/// The number of a slot that holds a `T`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub(super) struct Id<T>(pub(super) u16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(super) fn new(number: u16) -> Self {
        Self(number, PhantomData)
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Pieces by number. As in the game, a new one takes the lowest free number.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Vec<(Id<T>, T)>")]
pub(super) struct Slots<T>(Vec<Option<T>>);

/// Only the used slots are saved, so a small file cannot ask for a great many.
impl<T: Serialize> Serialize for Slots<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<T> From<Vec<(Id<T>, T)>> for Slots<T> {
    fn from(pieces: Vec<(Id<T>, T)>) -> Self {
        let mut slots = Vec::new();
        for (id, piece) in pieces {
            slots.resize_with(slots.len().max(usize::from(id.0) + 1), || None);
            slots[usize::from(id.0)] = Some(piece);
        }
        Self(slots)
    }
}

impl<T> Slots<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn insert(&mut self, piece: T) -> Id<T> {
        let slot = self.0.iter().position(Option::is_none).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        self.0[slot] = Some(piece);
        Id::new(slot as u16)
    }

    pub(super) fn remove(&mut self, id: Id<T>) {
        self.0[usize::from(id.0)] = None;
    }

    /// The number of slots, used or not.
    pub(super) fn capacity(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn get(&self, id: Id<T>) -> Option<&T> {
        self.0.get(usize::from(id.0))?.as_ref()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        let slots = self.0.iter().enumerate();
        slots.filter_map(|(slot, piece)| Some((Id::new(slot as u16), piece.as_ref()?)))
    }

    /// Every number that may be in use, for a loop that adds or removes pieces.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        (0..self.0.len() as u16).map(Id::new)
    }

    pub(super) fn select(&self, test: impl Fn(&T) -> bool) -> ShortList<Id<T>> {
        self.iter().filter(|(_, piece)| test(piece)).map(|(id, _)| id).collect()
    }
}

const GONE: &str = "no reference to a piece outlives it";

impl<T> Index<Id<T>> for Slots<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect(GONE)
    }
}

impl<T> IndexMut<Id<T>> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.0[usize::from(id.0)].as_mut().expect(GONE)
    }
}
