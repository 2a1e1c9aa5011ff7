//! The files of `web/` and a game's data, joined into one page.

use serde::Serialize;
use serde_json::value::RawValue;

use super::pack::Packed;

const HTML: &str = include_str!("../../web/report.html");
const CSS: &str = include_str!("../../web/report.css");
/// Each after the modules that it imports.
const MODULES: [&str; 8] = [
    include_str!("../../web/colours.js"),
    include_str!("../../web/dom.js"),
    include_str!("../../web/unpack.js"),
    include_str!("../../web/paint.js"),
    include_str!("../../web/map.js"),
    include_str!("../../web/plots.js"),
    include_str!("../../web/teams.js"),
    include_str!("../../web/main.js"),
];

#[derive(Serialize)]
pub(super) struct Game<'a> {
    pub(super) title: &'a str,
    pub(super) outcome: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) teams: Vec<&'a str>,
    pub(super) terrains: Vec<&'a str>,
    pub(super) resources: Vec<&'a str>,
    pub(super) counts: Vec<Box<RawValue>>,
    pub(super) scenes: Vec<Box<RawValue>>,
    pub(super) overlays: Vec<Box<RawValue>>,
    pub(super) orders: usize,
    pub(super) decisions: Packed,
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
