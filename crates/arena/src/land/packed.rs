//! How a list with one item for each tile is saved.

use std::hash::Hash;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use world::stored::Runs;

use crate::space::Torus;

pub(super) fn serialize<T, S>(tiles: &[T], serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + Eq + Hash + Serialize,
    S: Serializer,
{
    Runs::of(tiles).serialize(serializer)
}

pub(super) fn deserialize<'de, T, D>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    T: Copy + Eq + Hash + Deserialize<'de>,
    D: Deserializer<'de>,
{
    let tiles = Runs::deserialize(deserializer)?.unpack(Torus::MAX_AREA);
    tiles.ok_or_else(|| D::Error::custom("the runs make no map"))
}
