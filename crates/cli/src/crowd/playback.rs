//! The page that plays a plan back.

use crowds::{Plan, Pos, TileSet};
use serde::Serialize;

use crate::web::{Packed, Page};

const PAGE: Page = Page {
    html: include_str!("../../web/crowd.html"),
    css: include_str!("../../web/report.css"),
    modules: &[
        include_str!("../../web/dom.js"),
        include_str!("../../web/unpack.js"),
        include_str!("../../web/gestures.js"),
        include_str!("../../web/crowd-plan.js"),
        include_str!("../../web/crowd-map.js"),
        include_str!("../../web/crowd.js"),
    ],
};

/// As `Playback` in `crowd-plan.js`.
#[derive(Serialize)]
struct Playback<'a> {
    title: &'a str,
    outcome: &'a str,
    width: u32,
    height: u32,
    walls: Packed,
    lengths: Vec<usize>,
    xs: Packed,
    ys: Packed,
}

pub(super) fn render(title: &str, outcome: &str, walls: &TileSet, plan: &Plan) -> String {
    let grid = walls.grid();
    let flags: Vec<_> = grid.tiles().map(|pos| u8::from(walls.contains(pos))).collect();
    let along =
        |axis: fn(&Pos) -> u16| Packed::differences(plan.paths().iter().flatten().map(axis));
    PAGE.render(&Playback {
        title,
        outcome,
        width: grid.width(),
        height: grid.height(),
        walls: Packed::bytes(&flags),
        lengths: plan.paths().iter().map(Vec::len).collect(),
        xs: along(|pos| pos.x as u16),
        ys: along(|pos| pos.y as u16),
    })
}
