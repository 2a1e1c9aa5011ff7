//! The saved form: in one envelope, the game and then each team's knowledge.

mod format1;

use envelope::{FirstFrame, Format};
use world::stored::{self, Reader, Writer};

use crate::arena::Arena;
use crate::error::{MAX_SAVE_BYTES, RestoreError, ensure};
use crate::sim::Sim;

const FORMAT: Format = Format::new(b"Margrave arena\n", 2).with_first(FirstFrame::Summed);

impl Arena {
    /// The game and each team's world, in a versioned format that later releases can open.
    pub fn save(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.value(&self.sim);
        self.worlds.iter().for_each(|world| writer.knowledge(world));
        FORMAT.seal(&writer.into_bytes())
    }

    /// The game that [`save`](Self::save) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If `bytes` are something else, from a later release, over 80 MiB, damaged, or describe an
    /// impossible game.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        let mut reader = open(bytes)?;
        let mut sim = reader.value::<format1::Sim, Sim>().map_err(damage)?;
        sim.revive()?;
        let worlds = sim.team_ids().map(|team| reader.knowledge(&sim.blank_world(team)));
        let worlds = worlds.collect::<Result<_, _>>().map_err(damage)?;
        ensure(reader.rest().is_empty(), "it goes on past its end")?;
        Ok(Self::from_parts(sim, worlds))
    }
}

fn open(bytes: &[u8]) -> Result<Reader<'_>, RestoreError> {
    use envelope::Error::{Altered, CutShort, Foreign, Newer};
    // Of a file that is too large, the front is enough to tell whose it is.
    let is_too_large = bytes.len() > MAX_SAVE_BYTES;
    match FORMAT.open(if is_too_large { &bytes[..64] } else { bytes }) {
        Err(Foreign) => Err(RestoreError::Foreign),
        Err(Newer(version)) => Err(RestoreError::Version(version)),
        _ if is_too_large => Err(RestoreError::TooLarge),
        Err(CutShort) => Err(RestoreError::Damaged("it is cut short")),
        Err(Altered) => Err(RestoreError::Damaged("it is altered")),
        Err(_) => Err(RestoreError::Damaged("it is cut short or altered")),
        Ok(opened) if opened.version == 1 => Ok(Reader::format_1(opened.body)),
        Ok(opened) => Ok(Reader::new(opened.body)),
    }
}

fn damage(error: stored::Error) -> RestoreError {
    RestoreError::Damaged(match error {
        stored::Error::OtherMap => "a team knows another map",
        _ => "its contents cannot be decoded",
    })
}
