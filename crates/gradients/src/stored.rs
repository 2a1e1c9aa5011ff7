//! The stored forms. A later form is a further variant, so that the earlier ones still load.

use alloc::{borrow::Cow, vec::Vec};

use grid::{Grid, Link, Movement, Pos, TileSet, Tiles};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{Heading, Rules};
use crate::seeds::View;
use crate::{Cache, Edit, Error, Field, Options, Sources};

#[derive(Serialize, Deserialize)]
enum StoredField<'a> {
    /// Only read.
    V1 {
        rules: Rules,
        obstacles: Cow<'a, TileSet>,
        terrain: Cow<'a, [u16]>,
        sources: StoredSources<'a>,
    },
    V2(Inputs<'a>),
}

#[derive(Serialize, Deserialize)]
struct Inputs<'a> {
    rules: Rules,
    obstacles: Cow<'a, TileSet>,
    terrain: Cow<'a, [u16]>,
    sources: StoredSources<'a>,
    heading: Heading,
    /// The edges that are not free: from where, to where and at what toll.
    edges: Vec<(Pos, Pos, Option<u32>)>,
    links: Cow<'a, [Link]>,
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

impl<'a> Inputs<'a> {
    fn of(field: &'a Field) -> Self {
        let map = &field.map;
        let placed = |&(tile, start): &(u32, i32)| (map.grid().pos(tile as usize), start);
        let sources = match field.sources().view() {
            View::Set(set) => StoredSources::Set(Cow::Borrowed(set)),
            View::List(list) => StoredSources::List(list.iter().map(placed).collect()),
        };
        Self {
            rules: map.rules,
            obstacles: Cow::Borrowed(&map.ground.obstacles),
            terrain: Cow::from(&map.ground.terrain),
            sources,
            heading: map.heading,
            edges: map.ground.tolls.listed().collect(),
            links: Cow::from(map.links.given()),
        }
    }

    fn compute(&self) -> Result<Field, Error> {
        let Rules { straight, diagonal, corners, limit, unit_size } = self.rules;
        let mut movement = Movement::new().obstacles(&*self.obstacles).links(&self.links);
        movement = movement.step_costs(straight, diagonal).corners(corners).unit_size(unit_size);
        if !self.terrain.is_empty() {
            movement = movement.tile_costs(&*self.terrain);
        }
        let (grid, heading) = (self.obstacles.grid(), self.heading);
        let mut field =
            Field::compute(grid, Tiles::default(), Options { movement, heading, limit })?;
        let edges = self.edges.iter().map(|&(from, to, toll)| Edit::Edge(from, to, toll));
        field.repair(edges.collect::<Vec<_>>())?;
        field.recompute(match &self.sources {
            StoredSources::Set(set) => Sources::from(&**set),
            StoredSources::List(list) => Sources::valued(list),
        })?;
        Ok(Field { scratch: None, ..field })
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredField::V2(Inputs::of(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let inputs = match StoredField::deserialize(deserializer)? {
            StoredField::V1 { rules, obstacles, terrain, sources } => {
                let (heading, edges, links) = (Heading::Spreading, Vec::new(), Cow::default());
                Inputs { rules, obstacles, terrain, sources, heading, edges, links }
            }
            StoredField::V2(inputs) => inputs,
        };
        inputs.compute().map_err(D::Error::custom)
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
