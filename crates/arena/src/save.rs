//! The saved form: a mark, a format number, the game and then each team's knowledge in postcard's
//! encoding, and the little-endian CRC-32 of all that.
//!
//! Postcard goes by position, so any change to a type that is saved needs a new format number.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use world::{Building, ForeignBuilding, ForeignUnit, Map, TeamId, Unit, World};

use crate::error::ensure;
use crate::sim::Sim;
use crate::{Arena, RestoreError};

const MARK: &[u8] = b"Margrave arena\n";
const FORMAT: u8 = 1;
/// Room for 32 teams on the largest map, at 4 bytes a tile for what each of them knows.
pub(crate) const MAX_BYTES: usize = 80 << 20;

/// The parts of a world that change during a game.
#[derive(Serialize, Deserialize)]
struct Knowledge<'a> {
    tick: u32,
    map: Cow<'a, Map>,
    buildings: Cow<'a, [Building]>,
    units: Cow<'a, [Unit]>,
    enemies: Cow<'a, [TeamId]>,
    foreign_buildings: Cow<'a, [ForeignBuilding]>,
    foreign_units: Cow<'a, [ForeignUnit]>,
}

impl<'a> Knowledge<'a> {
    fn of(world: &'a World) -> Self {
        Self {
            tick: world.tick,
            map: Cow::Borrowed(&world.map),
            buildings: Cow::from(&world.buildings),
            units: Cow::from(&world.units),
            enemies: Cow::from(&world.enemies),
            foreign_buildings: Cow::from(&world.foreign_buildings),
            foreign_units: Cow::from(&world.foreign_units),
        }
    }

    fn into_world(self, mut world: World) -> Result<World, RestoreError> {
        ensure(self.map.grid() == world.grid(), "a team knows another map")?;
        (world.tick, world.map) = (self.tick, self.map.into_owned());
        (world.buildings, world.units) = (self.buildings.into(), self.units.into());
        (world.enemies, world.foreign_units) = (self.enemies.into(), self.foreign_units.into());
        world.foreign_buildings = self.foreign_buildings.into();
        Ok(world)
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), RestoreError> {
    postcard::take_from_bytes(bytes)
        .map_err(|_| RestoreError::Damaged("its contents cannot be decoded"))
}

fn encode(value: &impl Serialize, front: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, front).expect("plain data of known length always encodes")
}

impl Arena {
    /// A digest of the whole game, the generator included and the teams' worlds left out.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&encode(&self.sim, Vec::new()))
    }

    /// The game and each team's world, in a versioned format that later releases can open.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = encode(&self.sim, [MARK, &[FORMAT]].concat());
        for world in &self.worlds {
            bytes = encode(&Knowledge::of(world), bytes);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The game that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If `bytes` are something else, from a later release, over 80 MiB, damaged, or describe an
    /// impossible game.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        const CUT: RestoreError = RestoreError::Damaged("it is cut short");
        let (&format, rest) =
            bytes.strip_prefix(MARK).ok_or(RestoreError::Foreign)?.split_first().ok_or(CUT)?;
        if format != FORMAT {
            return Err(RestoreError::Version(format));
        }
        if bytes.len() > MAX_BYTES {
            return Err(RestoreError::TooLarge);
        }
        let (body, sum) = rest.split_last_chunk().ok_or(CUT)?;
        let found = crc32fast::hash(&bytes[..bytes.len() - sum.len()]);
        ensure(found.to_le_bytes() == *sum, "it is cut short or altered")?;

        let (mut sim, mut rest): (Sim, _) = decode(body)?;
        sim.revive()?;
        let mut worlds = Vec::new();
        for team in sim.team_ids() {
            let knowledge: Knowledge;
            (knowledge, rest) = decode(rest)?;
            worlds.push(knowledge.into_world(sim.blank_world(team))?);
        }
        ensure(rest.is_empty(), "it goes on past its end")?;
        Ok(Self::from_parts(sim, worlds))
    }
}
