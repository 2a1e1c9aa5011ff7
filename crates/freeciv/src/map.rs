//! The `[map]` section: terrain, extras and borders.

use std::collections::BTreeMap;

use grid::{Grid, Layer, Pos, TileSet, Topology, Wrap};
use roadnet::Survey;

use crate::Error;
use crate::error::at_most;
use crate::syntax::{File, Section};

/// Freeciv itself allows 250.
const MAX_EXTRAS: usize = 1024;

/// The server's settings by name.
pub(crate) type Settings = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) terrain_names: Vec<String>,
    /// Indices into `terrain_names`.
    pub(crate) terrain: Layer<u8>,
    pub(crate) owners: Layer<Option<u16>>,
    extra_names: Vec<String>,
    /// Four extras to a layer, one bit each.
    extras: Vec<Layer<u8>>,
}

impl Map {
    pub(crate) fn read(file: &File, settings: &Settings) -> Result<Self, Error> {
        let header = file.section("savefile")?;
        if file.is_scenario()
            && file.get("map").is_none_or(|map| map.get("t0000").optional().is_none())
        {
            return Err(Error::NoMap);
        }
        let (map, grid) = (file.section("map")?, read_grid(settings)?);

        let (mut terrain_names, mut by_letter) = (Vec::new(), [None; 256]);
        for [name, letter] in header.rows("terrident", ["name", "identifier"])? {
            at_most(255, "terrains", terrain_names.len() + 1)?;
            let &[byte] = letter.text()?.as_bytes() else {
                return Err(letter.invalid("expected one letter"));
            };
            by_letter[usize::from(byte)] = Some(terrain_names.len() as u8);
            terrain_names.push(name.text()?.to_owned());
        }
        let terrain = read_letters(map, grid, "t", |letter| by_letter[usize::from(letter)])?;

        let extra_names: Vec<String> =
            header.list("extras_vector")?.into_iter().map(String::from).collect();
        at_most(MAX_EXTRAS, "extras", extra_names.len())?;
        let layers = (0..extra_names.len().div_ceil(4))
            .map(|n| read_letters(map, grid, &format!("e{n:02}_"), digit));
        let extras = layers.collect::<Result<_, _>>()?;
        Ok(Self { terrain_names, terrain, owners: read_owners(map, grid)?, extra_names, extras })
    }

    pub(crate) fn grid(&self) -> Grid {
        self.terrain.grid()
    }

    /// The number that this save gives an extra.
    pub(crate) fn extra(&self, name: &str) -> Option<usize> {
        self.extra_names.iter().position(|own| own.eq_ignore_ascii_case(name))
    }

    pub(crate) fn has(&self, pos: Pos, extra: usize) -> bool {
        self.grid().index(pos).is_some_and(|tile| self.has_at(tile, extra))
    }

    /// [`Self::has`], by the tile's index.
    #[inline]
    pub(crate) fn has_at(&self, tile: usize, extra: usize) -> bool {
        self.extras[extra / 4].as_slice()[tile] >> (extra % 4) & 1 == 1
    }
}

/// The tiles that the player of this `number` and `section` has seen, if the save tells.
pub(crate) fn read_explored(
    map: &Section,
    number: u16,
    section: &Section,
    grid: Grid,
) -> Option<TileSet> {
    if let Ok(terrain) = read_letters(section, grid, "map_t", Some) {
        return Some(terrain.select(|&letter| letter != b'u'));
    }
    // Without fog of war a player has no map of its own, but a bit in the layers `kNN_`.
    let known = read_letters(map, grid, &format!("k{:02}_", number / 4), digit).ok()?;
    Some(known.select(|bits| bits >> (number % 4) & 1 == 1))
}

fn digit(letter: u8) -> Option<u8> {
    char::from(letter).to_digit(16).map(|digit| digit as u8)
}

fn read_grid(settings: &Settings) -> Result<Grid, Error> {
    let entry = |name| format!("[settings] {name}");
    let invalid = |name, problem: String| Error::Invalid { entry: entry(name), problem };
    let setting = |name| settings.get(name).ok_or_else(|| Error::Missing(entry(name)));
    let side =
        |name| setting(name)?.parse::<u32>().map_err(|error| invalid(name, error.to_string()));

    // From 3.2 on, wrapping has a setting of its own.
    let flags =
        format!("{}|{}", setting("topology")?, settings.get("wrap").map_or("", String::as_str));
    let has = |flag: &str| flags.split('|').any(|own| own.trim().eq_ignore_ascii_case(flag));
    let topology = match (has("ISO"), has("HEX")) {
        (false, false) => Topology::Square8,
        (true, false) => Topology::Iso,
        (false, true) => Topology::Hex,
        (true, true) => Topology::IsoHex,
    };
    let wrap = match (has("WRAPX"), has("WRAPY")) {
        (false, false) => Wrap::None,
        (true, false) => Wrap::X,
        (false, true) => Wrap::Y,
        (true, true) => Wrap::Both,
    };
    let (width, height) = (side("xsize")?, side("ysize")?);
    at_most(Survey::MAX_TILES, "tiles", (width as usize).saturating_mul(height as usize))?;
    Grid::new(width, height, topology, wrap)
        .map_err(|error| invalid("xsize and ysize", error.to_string()))
}

/// A layer stored as the rows `PREFIX0000` and on. `decode` adds a row's tiles, or names a bad one.
fn read_layer<T>(
    map: &Section,
    grid: Grid,
    prefix: &str,
    decode: impl Fn(&str, &mut Vec<T>) -> Result<(), String>,
) -> Result<Layer<T>, Error> {
    let mut tiles = Vec::new();
    for y in 0..grid.height() {
        let key = format!("{prefix}{y:04}");
        let (row, before) = (map.get(&key), tiles.len());
        decode(row.text()?, &mut tiles)
            .map_err(|tile| row.invalid(format!("\"{tile:.20}\" has no meaning here")))?;
        let found = tiles.len() - before;
        if found != grid.width() as usize {
            return Err(
                row.invalid(format!("the row has {found} tiles, but xsize is {}", grid.width()))
            );
        }
    }
    Layer::from_vec(grid, tiles).map_err(|error| map.get(prefix).invalid(error.to_string()))
}

fn read_letters(
    map: &Section,
    grid: Grid,
    prefix: &str,
    decode: impl Fn(u8) -> Option<u8>,
) -> Result<Layer<u8>, Error> {
    read_layer(map, grid, prefix, |row, tiles| {
        for letter in row.bytes() {
            tiles.push(decode(letter).ok_or_else(|| letter.escape_ascii().to_string())?);
        }
        Ok(())
    })
}

fn read_owners(map: &Section, grid: Grid) -> Result<Layer<Option<u16>>, Error> {
    if map.get("owner0000").optional().is_none() {
        return Ok(Layer::filled(grid, None));
    }
    read_layer(map, grid, "owner", |row, tiles| {
        for owner in row.split_terminator(',') {
            tiles.push(if owner == "-" { None } else { Some(owner.parse().map_err(|_| owner)?) });
        }
        Ok(())
    })
}
