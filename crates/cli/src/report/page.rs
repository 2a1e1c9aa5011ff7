//! The files of `web/` and a game's data, joined into one page.

use serde::Serialize;
use serde_json::value::RawValue;

use super::decisions::PackedLog;
use crate::web::Page;

const HTML: &str = include_str!("../../web/report.html");
const CSS: &str = include_str!("../../web/report.css");
/// Each after the modules that it imports.
const MODULES: &[&str] = &[
    include_str!("../../web/colours.js"),
    include_str!("../../web/dom.js"),
    include_str!("../../web/torus.js"),
    include_str!("../../web/words.js"),
    include_str!("../../web/unpack.js"),
    include_str!("../../web/overlays.js"),
    include_str!("../../web/recording.js"),
    include_str!("../../web/paint.js"),
    include_str!("../../web/viewport.js"),
    include_str!("../../web/gestures.js"),
    include_str!("../../web/readout.js"),
    include_str!("../../web/map.js"),
    include_str!("../../web/legend.js"),
    include_str!("../../web/plots.js"),
    include_str!("../../web/teams.js"),
    include_str!("../../web/list.js"),
    include_str!("../../web/detail.js"),
    include_str!("../../web/address.js"),
    include_str!("../../web/main.js"),
];

#[derive(Serialize)]
pub(super) struct Game<'a> {
    pub(super) title: &'a str,
    pub(super) outcome: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) teams: Vec<Team<'a>>,
    pub(super) terrains: Vec<&'a str>,
    pub(super) resources: Vec<&'a str>,
    pub(super) kinds: Vec<String>,
    pub(super) counts: Vec<Box<RawValue>>,
    pub(super) scenes: Vec<Box<RawValue>>,
    pub(super) overlays: Vec<Box<RawValue>>,
    #[serde(flatten)]
    pub(super) log: PackedLog,
}

#[derive(Serialize)]
pub(super) struct Team<'a> {
    pub(super) ai: &'a str,
    pub(super) allies: Vec<u8>,
    pub(super) lost: Option<u32>,
}

pub(super) fn render(game: &Game<'_>) -> String {
    Page { html: HTML, css: CSS, modules: MODULES }.render(game)
}
