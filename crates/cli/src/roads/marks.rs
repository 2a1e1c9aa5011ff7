//! The signs that the map and its legend share, as SVG.

use freeciv::Obstacle;
use freeciv::roadnet::LeftOut;

use super::drawing::Point;
use crate::table::printable;

pub(super) const STYLE: &str = "path{stroke-linecap:round;stroke-linejoin:round}\
    text{font:12px sans-serif;fill:#111}\
    .name{font-size:11px;text-anchor:middle}\
    .alarm{fill:#b00020;font-weight:bold}\
    .step{font-size:10px;font-weight:bold;text-anchor:middle}\
    .first{font-size:12px;fill:#fff}\
    .heading{font-weight:bold}\
    .halo{stroke:#fff;stroke-width:3;stroke-linejoin:round}";
pub(super) const RIVER: &str = r##"fill="none" stroke="#4a90d9" stroke-width="2""##;
pub(super) const ROAD: &str = r##"fill="none" stroke="#7a5230" stroke-width="2.5""##;
pub(super) const RAIL: &str = r##"fill="none" stroke="#222" stroke-width="3.5""##;
/// A planned road is hollow, unlike any that is built: a white line over a wider dark one.
pub(super) const NEW: [&str; 2] = [
    r##"fill="none" stroke="#111" stroke-width="5""##,
    r##"fill="none" stroke="#fff" stroke-width="3""##,
];
/// Drawn under a player's colour, since yellow and cyan vanish on pale ground.
pub(super) const CASING: &str =
    r##"fill="none" stroke="#333" stroke-width="3.6" stroke-dasharray="2 5""##;

pub(super) fn border(colour: [u8; 3]) -> String {
    format!(r#"fill="none" stroke="{}" stroke-width="2.2" stroke-dasharray="2 5""#, hex(colour))
}

/// The style of a tile in a player's plan.
pub(super) fn planned(colour: [u8; 3]) -> String {
    format!(r##"fill="{}" stroke="#111" stroke-width="1""##, hex(colour))
}

/// Paler than in the game, so that roads and names stand out.
pub(super) fn ground(colour: [u8; 3]) -> String {
    hex(colour.map(|channel| channel / 2 + 120))
}

pub(super) fn city(Point(x, y): Point, colour: [u8; 3]) -> String {
    format!(
        r##"<circle cx="{x}" cy="{y}" r="6" fill="{}" stroke="#111" stroke-width="1.5"/>"##,
        hex(colour)
    )
}

/// A no-entry ring, to go round a city.
pub(super) fn cut_off(Point(x, y): Point) -> String {
    let ring = |colour, width| {
        format!(
            r#"<g fill="none" stroke="{colour}" stroke-width="{width}"><circle cx="{x}" cy="{y}" r="10"/><path d="M{} {}l14 -14"/></g>"#,
            x - 7,
            y + 7
        )
    };
    ring("#fff", 5) + &ring("#b00020", 3)
}

/// The `number` of a link in the build order. The first stands out.
pub(super) fn step(Point(x, y): Point, number: usize) -> String {
    let (fill, rim, class) =
        if number == 1 { ("#111", "#fff", "step first") } else { ("#fff", "#111", "step") };
    let radius = if (2..100).contains(&number) { 7 } else { 9 };
    format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}"/><text class="{class}" x="{x}" y="{}">{number}</text>"#,
        y + 4
    )
}

/// Why a city is not joined: short enough to follow its name, and as a letter for where even that
/// has no room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cause(pub(super) &'static str, char);

impl From<Obstacle> for Cause {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Technology => Self("technology", 'T'),
            Obstacle::River => Self("no bridge", 'R'),
            Obstacle::Border => Self("behind a border", 'B'),
            Obstacle::RiverAndBorder => Self("behind a border, no bridge", 'X'),
            Obstacle::ForeignCity => Self("foreign city", 'F'),
            Obstacle::Terrain => Self("no land route", 'L'),
            Obstacle::Avoided => Self("avoided", 'A'),
            Obstacle::Unexplored => Self("unexplored", 'U'),
            _ => Self("cut off", '?'),
        }
    }
}

impl From<LeftOut> for Cause {
    fn from(reason: LeftOut) -> Self {
        if reason == LeftOut::OverBudget {
            Self("over budget", '$')
        } else {
            Self("not worth it", 'N')
        }
    }
}

impl Cause {
    /// Its letter on a disc, to cover a city within its ring.
    pub(super) fn badge(self, Point(x, y): Point) -> String {
        format!(
            r##"<circle cx="{x}" cy="{y}" r="8.5" fill="#fff"/><text class="step alarm" x="{x}" y="{}">{}</text>"##,
            y + 4,
            self.1
        )
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `text` as the content of an element.
pub(super) fn escape(text: &str) -> String {
    let legal = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
