//! The page that plays a plan back.

use crowds::{Plan, Pos};
use serde::Serialize;

use crate::map::Map;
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

pub(super) fn render(title: &str, outcome: &str, map: &Map, plan: &Plan) -> String {
    let (frame, (width, height)) = (map.frame, map.frame.size());
    let flags: Vec<_> = frame.tiles().map(|pos| u8::from(map.is_wall(pos))).collect();
    let positions = plan.paths().iter().flatten().map(|&pos| frame.layout.column_row(pos).into());
    let along = |axis: fn(Pos) -> u16| Packed::differences(positions.clone().map(axis));
    PAGE.render(&Playback {
        title,
        outcome,
        width,
        height,
        walls: Packed::bytes(&flags),
        lengths: plan.paths().iter().map(Vec::len).collect(),
        xs: along(|pos| pos.x as u16),
        ys: along(|pos| pos.y as u16),
    })
}
