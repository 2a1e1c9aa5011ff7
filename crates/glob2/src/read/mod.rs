//! The layout of `.map` and `.game` files. Sections carry no lengths, so each is walked in turn.

mod cells;
mod cursor;
mod team;

use cursor::Cursor;

use crate::Game;
use crate::error::{ReadError, Result};
use crate::limits::VERSIONS;

const MAX_NAME: usize = 1 << 20;
const SEATS: usize = 32;

impl Game {
    /// Reads a `.map` or `.game` file.
    ///
    /// # Errors
    /// If it is something else, cut short, damaged, or of a version outside 58 to 83.
    pub fn parse(bytes: &[u8]) -> std::result::Result<Self, ReadError> {
        game(bytes)
    }
}

fn game(bytes: &[u8]) -> Result<Game> {
    if bytes.starts_with(b"SEGb") {
        return Err(ReadError::OldLayout);
    }
    let file = &mut Cursor::new(bytes);
    let name = identify(file).ok_or(ReadError::Foreign)?;
    if !VERSIONS.contains(&file.version) {
        return Err(ReadError::Version(file.version));
    }
    let team_count = file.at_most(Game::MAX_TEAMS, "number of teams")?;
    file.skip(4)?; // Where the cells begin.
    let saved = file.array()? != [0];
    file.skip_since(67, 4)?; // The checksum, which grew.
    file.skip_since(68, 16)?;
    (0..team_count).try_for_each(|_| team::head(file).map(drop))?;
    skip_game_header(file)?;

    file.expect("GaBe")?;
    let tick = file.u32()?;
    if file.version < 64 {
        file.skip(12)?;
    }
    file.expect(if file.version < 64 { "GaSy" } else { "GaBt" })?;
    let mut teams = (0..team_count).map(|_| team::read(file)).collect::<Result<Vec<_>>>()?;
    file.expect("GaTe")?;
    let cells = cells::read(file)?;
    file.expect("GaMa")?;

    for team in &mut teams {
        let units = team.units.iter_mut().map(|unit| &mut unit.pos);
        let buildings = team.buildings.iter_mut().map(|building| &mut building.pos);
        for pos in units.chain(buildings).chain([&mut team.start]) {
            *pos = cells.grid().normalize(*pos).unwrap_or_default();
        }
    }
    Ok(Game { name, version: file.version, saved, tick, cells, teams })
}

/// Reads the name and the version. The files have no magic number, so these must serve as one.
fn identify(file: &mut Cursor) -> Option<String> {
    let name = file.list(1).ok().filter(|name| name.len() <= MAX_NAME)?;
    let major = file.u32().ok()?;
    file.version = file.u32().ok()?;
    (major == 0 && (1..1000).contains(&file.version)).then(|| String::from_utf8_lossy(name).into())
}

fn skip_game_header(file: &mut Cursor) -> Result<()> {
    file.skip(5)?; // Network settings.
    file.at_most(SEATS, "number of players")?;
    for _ in 0..SEATS {
        file.skip(14)?;
        file.list(1)?; // The player's name.
        file.skip(8)?;
    }
    if file.version >= 71 {
        file.skip(Game::MAX_TEAMS + 1)?; // Alliances, and whether they are locked.
        file.list(1)?; // Win rules.
    }
    file.skip_since(64, 4)?; // The random seed.
    file.skip_since(72, 1) // Whether the map is revealed.
}
