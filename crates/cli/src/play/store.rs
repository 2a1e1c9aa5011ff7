//! The file of `--save` and `--resume`: gzip around an envelope with [`Stored`] in CBOR. The arena
//! and the bots frame their own bytes.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use arena::Arena;
use bot::Bot;
use envelope::{FirstFrame, Format};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::session::{Seat, Session};

const FORMAT: Format = Format::new(b"Margrave game\n", 2).with_first(FirstFrame::Bare);

/// Whether `bytes`, unpacked, are meant for [`Session::restore`].
pub(crate) fn is_save(bytes: &[u8]) -> bool {
    FORMAT.claims(bytes)
}

#[derive(Serialize, Deserialize)]
struct Stored {
    map_name: String,
    arena: ByteBuf,
    seats: Vec<StoredSeat>,
}

#[derive(Serialize, Deserialize)]
struct StoredSeat {
    ai: String,
    bot: ByteBuf,
}

/// Format 1, frozen: postcard goes by position, so this never changes.
#[derive(Deserialize)]
struct Format1 {
    map_name: String,
    arena: Vec<u8>,
    /// Each team's AI name and bot.
    seats: Vec<(String, Vec<u8>)>,
}

impl From<Format1> for Stored {
    fn from(Format1 { map_name, arena, seats }: Format1) -> Self {
        let seats = seats.into_iter().map(|(ai, bot)| StoredSeat { ai, bot: bot.into() });
        Self { map_name, arena: arena.into(), seats: seats.collect() }
    }
}

impl Stored {
    fn open(bytes: &[u8]) -> Result<Self> {
        let opened = match FORMAT.open(bytes) {
            Ok(opened) => opened,
            Err(envelope::Error::Foreign) => bail!("not a game saved by `margrave play --save`"),
            Err(envelope::Error::Newer(version)) => {
                bail!("the save has version {version}, which needs a newer Margrave")
            }
            Err(damage) => bail!("the save is damaged: {damage}"),
        };
        let stored = match opened.version {
            1 => postcard::from_bytes::<Format1>(opened.body).ok().map(Self::from),
            _ => ciborium::from_reader(opened.body).ok(),
        };
        stored.context("the save is damaged: its contents cannot be decoded")
    }
}

impl Session {
    pub(super) fn save(&self) -> Result<Vec<u8>> {
        let seat = |Seat { ai, bot }: &Seat| StoredSeat { ai: ai.clone(), bot: bot.save().into() };
        let stored = Stored {
            map_name: self.map_name.clone(),
            arena: self.arena.save().into(),
            seats: self.seats.iter().map(seat).collect(),
        };
        let mut body = Vec::new();
        ciborium::into_writer(&stored, &mut body)?;
        let mut file = GzEncoder::new(Vec::new(), Compression::default());
        file.write_all(&FORMAT.seal(&body))?;
        Ok(file.finish()?)
    }

    /// Takes the unpacked bytes of a save.
    pub(crate) fn restore(bytes: &[u8]) -> Result<Self> {
        let stored = Stored::open(bytes)?;
        let arena = Arena::restore(&stored.arena)?;
        ensure!(stored.seats.len() == arena.teams().len(), "the save lacks one bot for each team");
        let seat = |StoredSeat { ai, bot }| Ok(Seat { ai, bot: Bot::restore(&bot)? });
        let seats = stored.seats.into_iter().map(seat).collect::<Result<_>>()?;
        Ok(Self { map_name: stored.map_name, arena, seats })
    }
}
