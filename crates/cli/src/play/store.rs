//! The file of `--save` and `--resume`: gzip around a signature, a version byte and [`Stored`] in
//! postcard. The arena and the bots version their own bytes.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use arena::Arena;
use bot::Bot;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::session::{Seat, Session};

const SIGNATURE: &[u8] = b"Margrave game\n";
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    map_name: String,
    arena: Vec<u8>,
    /// Each team's AI name and bot.
    seats: Vec<(String, Vec<u8>)>,
}

/// Whether `bytes`, unpacked, are meant for [`Session::restore`].
pub(crate) fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

impl Session {
    pub(super) fn save(&self) -> Result<Vec<u8>> {
        let stored = Stored {
            map_name: self.map_name.clone(),
            arena: self.arena.save(),
            seats: self.seats.iter().map(|seat| (seat.ai.clone(), seat.bot.save())).collect(),
        };
        // Besides shrinking the file, gzip's checksum tells when it is damaged.
        let mut file = GzEncoder::new(Vec::new(), Compression::default());
        file.write_all(&postcard::to_extend(&stored, [SIGNATURE, &[VERSION]].concat())?)?;
        Ok(file.finish()?)
    }

    /// Takes the unpacked bytes of a save.
    pub(crate) fn restore(bytes: &[u8]) -> Result<Self> {
        let body = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first);
        let (&version, body) = body.context("not a game saved by `margrave play --save`")?;
        ensure!(version == VERSION, "the save has version {version}, which needs a newer Margrave");
        let stored: Stored = postcard::from_bytes(body).context("the save is damaged")?;
        let arena = Arena::restore(&stored.arena)?;
        ensure!(stored.seats.len() == arena.teams().len(), "the save lacks one bot for each team");
        let seats =
            stored.seats.into_iter().map(|(ai, bot)| Ok(Seat { ai, bot: Bot::restore(&bot)? }));
        Ok(Self { map_name: stored.map_name, arena, seats: seats.collect::<Result<_>>()? })
    }
}
