//! The files of `web/` and a game's data, joined into one page.

use serde::Serialize;
use serde_json::value::RawValue;

use super::decisions::PackedLog;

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
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    // Without a `<`, no name can end the element that holds the data.
    let data =
        serde_json::to_string(game).expect("the report is plain data").replace('<', r"\u003c");
    HTML.replace(r#"<link rel="stylesheet" href="report.css">"#, &format!("<style>\n{CSS}</style>"))
        .replace(r#" src="main.js">"#, &format!(">\n{script}\n"))
        .replace(r#"type="application/json">"#, &format!(r#"type="application/json">{data}"#))
}
