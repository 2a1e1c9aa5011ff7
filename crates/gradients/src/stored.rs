//! The stored forms. A later form is a further variant, so that the earlier ones still load.

use alloc::{borrow::Cow, vec::Vec};

use grid::{Grid, Pos, TileSet};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::Rules;
use crate::seeds::View;
use crate::{Cache, Error, Field, Options, Sources};

#[derive(Serialize, Deserialize)]
enum StoredField<'a> {
    V1 {
        rules: Rules,
        obstacles: Cow<'a, TileSet>,
        terrain: Cow<'a, [u16]>,
        sources: StoredSources<'a>,
    },
}

#[derive(Serialize, Deserialize)]
enum StoredSources<'a> {
    Set(Cow<'a, TileSet>),
    List(Vec<(Pos, i32)>),
}

#[derive(Serialize, Deserialize)]
enum StoredCache<Ring> {
    V1 { grid: Grid, turn: usize, ring: Ring },
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let placed = |&(tile, start): &(u32, i32)| (self.grid().pos(tile as usize), start);
        let sources = match self.seeds.view() {
            View::Set(set) => StoredSources::Set(Cow::Borrowed(set)),
            View::List(list) => StoredSources::List(list.iter().map(placed).collect()),
        };
        let (obstacles, terrain) =
            (Cow::Borrowed(&self.map.obstacles), Cow::from(&self.map.terrain));
        StoredField::V1 { rules: self.map.rules, obstacles, terrain, sources }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredField::V1 { rules, obstacles, terrain, sources } =
            StoredField::deserialize(deserializer)?;
        let terrain = (!terrain.is_empty()).then(|| terrain[..].into());
        let options = Options { obstacles: (&*obstacles).into(), terrain, rules };
        let sources = match &sources {
            StoredSources::Set(set) => Sources::from(&**set),
            StoredSources::List(list) => Sources::valued(list),
        };
        let field = Self::compute(obstacles.grid(), sources, options).map_err(D::Error::custom)?;
        Ok(Self { scratch: None, ..field })
    }
}

impl<K: Serialize> Serialize for Cache<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredCache::V1 { grid: self.grid, turn: self.turn, ring: &self.ring }.serialize(serializer)
    }
}

impl<'de, K: Deserialize<'de> + PartialEq> Deserialize<'de> for Cache<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredCache::<Vec<(K, Field)>>::V1 { grid, turn, ring } =
            StoredCache::deserialize(deserializer)?;
        if turn > ring.len() {
            return Err(D::Error::custom("the cache's turn is past its last field"));
        }
        for (at, (key, field)) in ring.iter().enumerate() {
            if field.grid() != grid {
                return Err(D::Error::custom(Error::OtherGrid));
            }
            if ring[..at].iter().any(|(earlier, _)| earlier == key) {
                return Err(D::Error::custom("the cache has two fields under one key"));
            }
        }
        Ok(Self { grid, ring, turn, scratch: None })
    }
}
