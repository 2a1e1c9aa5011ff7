//! The maps of the Tiled editor.

mod cells;
mod names;
mod tidy;

use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use grid::{Layout, Pos, Stagger, Tiling, Topology, Wrap};
use tiled::{Layer, LayerTile, Loader, Orientation, StaggerAxis, StaggerIndex, TileLayer};

use super::Frame;
use crate::input;
pub(crate) use names::{Names, list};

/// The most tiles of a map, and of all its layers together.
const MAX_TILES: u64 = 1 << 26;

/// Whether `text` begins as one of Tiled's maps, tile sets or templates does, even in JSON.
pub(crate) fn recognises(text: &str) -> bool {
    let is_xml =
        || tidy::root(text).is_some_and(|it| ["map", "tileset", "template"].contains(&&*it));
    is_json(text) || (text.starts_with('<') && is_xml())
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"tilewidth\"")
}

/// Reads the map `text`, and the tile sets that it names beside `path`.
pub(crate) fn parse(path: &Path, text: &str) -> Result<tiled::Map> {
    let map = tidied(text, "map")?;
    let tile_set = |path: &Path| input::load(path, |bytes| tidied(&input::text(bytes)?, "tileset"));
    let is_first = std::cell::Cell::new(true);
    let open = |path: &Path| {
        let bytes = if is_first.replace(false) { Ok(map.clone()) } else { tile_set(path) };
        bytes.map(Cursor::new).map_err(|error| io::Error::other(format!("{error:#}")))
    };
    Loader::with_reader(open).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => anyhow!("its tile set {err}"),
        error => anyhow!("not a valid Tiled map: {error}"),
    })
}

fn tidied(text: &str, kind: &str) -> Result<Vec<u8>> {
    ensure!(!is_json(text), "Tiled's JSON is not read; save maps as .tmx, and tile sets as .tsx");
    let root = tidy::root(text).context("this is not XML")?;
    ensure!(root == kind, "this holds a {root:?}, where a {kind:?} is needed");
    tidy::tidy(text)
}

/// Each of `layers` and all that are in their groups, from the bottom up.
fn all_layers<'a>(layers: impl Iterator<Item = Layer<'a>>) -> Vec<Layer<'a>> {
    let mut all = Vec::new();
    for layer in layers {
        all.push(layer);
        all.extend(layer.as_group_layer().into_iter().flat_map(|group| all_layers(group.layers())));
    }
    all
}

/// The tiles of a layer, with the file's positions.
fn tiles<'a>(layer: &'a TileLayer) -> impl Iterator<Item = (Pos, LayerTile<'a>)> {
    let (width, height) = (tiled::ChunkData::WIDTH as i32, tiled::ChunkData::HEIGHT as i32);
    let mut blocks = match layer {
        TileLayer::Finite(all) => vec![((0, all.height() as i32), (0, all.width() as i32))],
        TileLayer::Infinite(all) => {
            let span = |at: i32, side: i32| (at * side, (at + 1) * side);
            all.chunks().map(|((x, y), _)| (span(y, height), span(x, width))).collect()
        }
    };
    // Chunks come in hash order, and the first fault that is found must be the same in every run.
    blocks.sort_unstable();
    let positions = blocks.into_iter().flat_map(|((top, bottom), (left, right))| {
        (top..bottom).flat_map(move |y| (left..right).map(move |x| Pos::new(x, y)))
    });
    positions.filter_map(|pos| Some((pos, layer.get_tile(pos.x, pos.y)?)))
}

fn frame(map: &tiled::Map) -> Result<Frame> {
    let (origin, width, height) =
        if map.infinite() { drawn_part(map)? } else { (Pos::new(0, 0), map.width, map.height) };
    let area = u64::from(width) * u64::from(height);
    ensure!(area <= MAX_TILES, "the map is {width}x{height}, and the limit is {MAX_TILES} tiles");
    let topology = match map.orientation {
        Orientation::Orthogonal | Orientation::Isometric | Orientation::Oblique => {
            Topology::Square8
        }
        Orientation::Staggered => Topology::Iso,
        Orientation::Hexagonal => Topology::Hex,
    };
    let shifts_odd = |first: i32| (map.stagger_index == StaggerIndex::Odd) == (first % 2 == 0);
    let stagger = match map.stagger_axis {
        StaggerAxis::Y if shifts_odd(origin.y) => Stagger::OddRows,
        StaggerAxis::Y => Stagger::EvenRows,
        StaggerAxis::X if shifts_odd(origin.x) => Stagger::OddColumns,
        StaggerAxis::X => Stagger::EvenColumns,
    };
    let layout = Layout::new(width, height, Tiling::new(topology, stagger), Wrap::None)?;
    Ok(Frame { layout, origin })
}

/// The top left tile, width and height of the least box round all tiles.
fn drawn_part(map: &tiled::Map) -> Result<(Pos, u32, u32)> {
    let layers: Vec<_> =
        all_layers(map.layers()).iter().filter_map(|it| it.as_tile_layer()).collect();
    let boxes = layers.iter().flat_map(tiles).map(|(pos, _)| (pos, pos));
    let whole = boxes.reduce(|(least, most), (Pos { x, y }, _)| {
        (Pos::new(least.x.min(x), least.y.min(y)), Pos::new(most.x.max(x), most.y.max(y)))
    });
    let (least, most) = whole.context("this infinite map has no tiles")?;
    Ok((least, most.x.abs_diff(least.x) + 1, most.y.abs_diff(least.y) + 1))
}
