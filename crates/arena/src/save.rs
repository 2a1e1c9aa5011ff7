//! The saved form: a mark, a format number, the game and the worlds in postcard's encoding, and the
//! little-endian CRC-32 of all that.

use serde::Serialize;
use world::World;

use crate::error::ensure;
use crate::sim::Sim;
use crate::{Arena, RestoreError};

const MARK: &[u8] = b"Margrave arena\n";
const FORMAT: u8 = 1;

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
        let mut bytes = encode(&(&self.sim, &self.worlds), [MARK, &[FORMAT]].concat());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The game that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If `bytes` are something else, from a later release, damaged, or describe an impossible game.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        const CUT: RestoreError = RestoreError::Damaged("it is cut short");
        let (&format, rest) =
            bytes.strip_prefix(MARK).ok_or(RestoreError::Foreign)?.split_first().ok_or(CUT)?;
        if format != FORMAT {
            return Err(RestoreError::Version(format));
        }
        let (body, sum) = rest.split_last_chunk().ok_or(CUT)?;
        let found = crc32fast::hash(&bytes[..bytes.len() - sum.len()]);
        ensure(found.to_le_bytes() == *sum, "it is cut short or altered")?;

        let (mut sim, worlds): (Sim, Vec<World>) = postcard::from_bytes(body)
            .map_err(|_| RestoreError::Damaged("its contents cannot be decoded"))?;
        sim.revive()?;
        let catalogue = glob2::catalogue();
        let belongs = |world: &World| world.grid() == sim.grid() && world.catalogue == catalogue;
        ensure(worlds.iter().map(|world| world.team).eq(sim.team_ids()), "a world is missing")?;
        ensure(worlds.iter().all(belongs), "a world is from another game")?;
        Ok(Self::from_parts(sim, worlds))
    }
}
