//! The kinds of file that only one of their own kind may replace.

use std::fmt;
use std::io::Read;

use freeciv::Save;
use glob2::{Game, ReadError};

use crate::input;
use crate::map::tiled;
use crate::play::store;

/// So much of a file tells its kind. It holds the longest profile.
const HEAD_BYTES: u64 = 2 << 20;
/// What `Arena::save`, `Bot::save` and `margrave_bot_save` begin with.
const LIBRARY_SAVES: [&[u8]; 3] = [b"Margrave arena\n", b"margrave bot\n", b"margrave-c"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precious {
    Game,
    LibrarySave,
    Glob2,
    FreecivSave,
    Ruleset,
    MovingAi,
    Scenario,
    Tiled,
    Profile,
    Results,
    /// Compressed, and none of the others as far as it unpacks. It may be a damaged one.
    Archive,
}

impl Precious {
    /// Judges a file by its beginning, so a damaged one, or one of a later version, counts too.
    pub(crate) fn of(file: impl Read) -> Option<Self> {
        let (reader, is_packed) = input::unpacker(file).ok()?;
        let mut head = Vec::new();
        // What came before a fault is in `head`.
        let _ = reader.take(HEAD_BYTES).read_to_end(&mut head);
        (Self::of_binary(&head))
            .or_else(|| Self::of_text(input::text(&head).ok()?.trim_start()))
            .or(is_packed.then_some(Self::Archive))
    }

    fn of_binary(head: &[u8]) -> Option<Self> {
        if store::is_save(head) {
            Some(Self::Game)
        } else if LIBRARY_SAVES.iter().any(|signature| head.starts_with(signature)) {
            Some(Self::LibrarySave)
        } else {
            (Game::parse(head).err() != Some(ReadError::Foreign)).then_some(Self::Glob2)
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let words = || text.split_whitespace();
        if tiled::recognises(text) {
            Some(Self::Tiled)
        } else if text.starts_with('<') {
            // Our pages and pictures quote what users wrote, which may look like anything.
            None
        } else if Save::recognises(text.as_bytes()) {
            Some(Self::FreecivSave)
        } else if text.contains("[datafile]") {
            Some(Self::Ruleset)
        } else if words().next() == Some("type") && words().take(4).any(|word| word == "height") {
            Some(Self::MovingAi)
        } else if words().next() == Some("version")
            && words().nth(1).is_some_and(|it| it.starts_with('1'))
        {
            Some(Self::Scenario)
        } else if text.starts_with('{') && text.contains("\"tournament\"") {
            Some(Self::Results)
        } else {
            is_profile(text).then_some(Self::Profile)
        }
    }
}

/// Any TOML counts. A profile with a mistake in its syntax still has one of two keys.
fn is_profile(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    keys.any(|key| ["based_on", "modules"].contains(&key))
        || text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty())
}

impl fmt::Display for Precious {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Game => "a game saved by `margrave play`",
            Self::LibrarySave => "a saved bot or arena",
            Self::Glob2 => "a Globulation 2 map or saved game",
            Self::FreecivSave => "a Freeciv save",
            Self::Ruleset => "a Freeciv ruleset",
            Self::MovingAi => "a Moving AI map",
            Self::Scenario => "a Moving AI scenario",
            Self::Tiled => "a map, tile set or template of Tiled",
            Self::Profile => "a profile or other TOML",
            Self::Results => "a tournament's results",
            Self::Archive => "compressed data",
        })
    }
}
