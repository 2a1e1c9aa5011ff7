//! The picture of a game and its plans.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use freeciv::roadnet::Plan;
use freeciv::{Game, Pos, Way, Works};

use super::drawing::{Drawing, Point};
use super::labels::{Labels, shorten};
use crate::table::printable;

const STYLE: &str = "path{stroke-linecap:round;stroke-linejoin:round}\
    text{font:12px sans-serif;fill:#111}\
    .name{font-size:11px;text-anchor:middle}\
    .halo{stroke:#fff;stroke-width:3;stroke-linejoin:round}";
const RIVER: &str = r##"fill="none" stroke="#4a90d9" stroke-width="2""##;
const ROAD: &str = r##"fill="none" stroke="#7a5230" stroke-width="2.5""##;
const RAIL: &str = r##"fill="none" stroke="#222" stroke-width="3.5""##;
const NEW: &str = r##"fill="none" stroke="#d7191c" stroke-width="4""##;
const NEW_HALO: &str = r##"fill="none" stroke="#fff" stroke-width="7""##;
/// The room for one item of the legend.
const LEGEND_CELL: Point = Point(200, 20);

pub(super) fn draw(game: &Game, way: Way, plans: &[(Works, Plan)]) -> String {
    Picture { game, way, plans, drawing: Drawing::new(game.save().grid()) }.to_string()
}

struct Picture<'a> {
    game: &'a Game<'a>,
    way: Way,
    plans: &'a [(Works<'a>, Plan)],
    drawing: Drawing,
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (map, legend) = (self.drawing.size(), self.legend());
        let columns = (map.0 / LEGEND_CELL.0).max(1);
        let rows = legend.len().div_ceil(columns as usize) as i32;
        let (width, height) = (map.0.max(LEGEND_CELL.0), map.1 + (rows + 1) * LEGEND_CELL.1);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(f, "<title>Planned {}s</title>\n<style>{STYLE}</style>", self.way)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.terrain(f)?;
        let river = |pos| self.game.has_river(pos);
        self.lines(f, RIVER, river, river)?;
        self.borders(f)?;
        self.roads(f)?;
        self.cities(f)?;
        for (n, (style, label)) in (0..).zip(&legend) {
            let (x, y) = (20 + n % columns * LEGEND_CELL.0, map.1 + n / columns * LEGEND_CELL.1);
            writeln!(
                f,
                r#"<path {style} d="M{x} {y}h20"/><text x="{}" y="{}">{}</text>"#,
                x + 28,
                y + 4,
                escape(&shorten(label))
            )?;
        }
        writeln!(f, "</svg>")
    }
}

impl Picture<'_> {
    fn terrain(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut kinds = BTreeMap::<_, Vec<Pos>>::new();
        for (pos, terrain) in
            self.drawing.grid.tiles().filter_map(|pos| Some((pos, self.game.terrain(pos)?)))
        {
            kinds.entry((&terrain.name, terrain.colour)).or_default().push(pos);
        }
        for ((name, colour), tiles) in kinds {
            // Paler than in the game, so that roads and names stand out.
            let fill = hex(colour.map(|channel| channel / 2 + 120));
            writeln!(f, r#"<g fill="{fill}"><title>{}</title>"#, escape(name))?;
            paths(
                f,
                r##"stroke="#fff" stroke-width="0.3""##,
                tiles.iter().map(|&pos| self.drawing.outline(pos)),
            )?;
            writeln!(f, "</g>")?;
        }
        Ok(())
    }

    /// Draws the tiles that are `chosen`, each reaching towards the neighbours that are `linked`.
    fn lines(
        &self,
        f: &mut Formatter<'_>,
        style: &str,
        chosen: impl Fn(Pos) -> bool,
        linked: impl Fn(Pos) -> bool,
    ) -> fmt::Result {
        let tiles = self.drawing.grid.tiles().filter(|&pos| chosen(pos));
        paths(f, style, tiles.map(|pos| self.drawing.spokes(pos, &linked)))
    }

    fn borders(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let save = self.game.save();
        let mut edges = BTreeMap::<_, Vec<String>>::new();
        for (pos, owner) in save.grid().tiles().filter_map(|pos| Some((pos, save.owner(pos)?))) {
            edges
                .entry(owner)
                .or_default()
                .push(self.drawing.edges(pos, |next| save.owner(next) != Some(owner)));
        }
        save.players().iter().try_for_each(|player| {
            paths(
                f,
                &border_style(player.colour),
                edges.remove(&player.number).into_iter().flatten(),
            )
        })
    }

    /// Roads, railroads over them, and the plans over both. Cities count as having either.
    fn roads(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let players = self.game.save().players().iter();
        let cities: BTreeSet<Pos> =
            players.flat_map(|player| &player.cities).map(|city| city.pos).collect();
        let new: BTreeSet<Pos> =
            self.plans.iter().flat_map(|(_, plan)| plan.new_tiles()).copied().collect();
        let is_in = |set: &BTreeSet<Pos>, pos| {
            self.drawing.grid.normalize(pos).is_some_and(|pos| set.contains(&pos))
        };
        let is_old = |pos, way| self.game.has(pos, way) || is_in(&cities, pos);
        let will_be = |pos, way| is_old(pos, way) || (way == self.way && is_in(&new, pos));
        for (style, way) in [(ROAD, Way::Road), (RAIL, Way::Rail)] {
            self.lines(f, style, |pos| is_old(pos, way), |pos| will_be(pos, way))?;
        }
        [NEW_HALO, NEW].iter().try_for_each(|style| {
            self.lines(f, style, |pos| new.contains(&pos), |pos| will_be(pos, self.way))
        })
    }

    fn cities(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let players = self.game.save().players().iter();
        let cities =
            players.flat_map(|player| player.cities.iter().map(move |city| (player, city)));
        for (player, city) in cities.clone() {
            let (Point(x, y), fill) = (self.drawing.centre(city.pos), hex(player.colour));
            write!(
                f,
                r##"<circle cx="{x}" cy="{y}" r="6" fill="{fill}" stroke="#111" stroke-width="1.5">"##
            )?;
            writeln!(
                f,
                "<title>{} {}, {}</title></circle>",
                escape(&city.name),
                city.pos,
                escape(&player.nation)
            )?;
        }
        let centres = cities.clone().map(|(_, city)| self.drawing.centre(city.pos));
        let mut labels = Labels::new(self.drawing.size(), centres);
        for (_, city) in cities {
            let name = shorten(&city.name);
            let Some(Point(x, y)) = labels.place(&name, self.drawing.centre(city.pos)) else {
                continue;
            };
            for class in ["name halo", "name"] {
                writeln!(f, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escape(&name))?;
            }
        }
        Ok(())
    }

    /// Line styles and what they mean.
    fn legend(&self) -> Vec<(String, String)> {
        let planned = format!("planned {}", self.way);
        let lines = [(NEW, planned.as_str()), (ROAD, "road"), (RAIL, "railroad"), (RIVER, "river")];
        let players = self.game.save().players().iter().filter(|player| !player.cities.is_empty());
        let borders = players.map(|player| {
            (border_style(player.colour), format!("{} {}", player.number, player.nation))
        });
        lines.iter().map(|&(style, label)| (style.into(), label.into())).chain(borders).collect()
    }
}

/// Writes path data as elements of modest size: XML parsers refuse very long attributes.
fn paths(f: &mut Formatter<'_>, style: &str, pieces: impl Iterator<Item = String>) -> fmt::Result {
    let mut pieces = pieces.filter(|piece| !piece.is_empty()).peekable();
    while pieces.peek().is_some() {
        writeln!(f, r#"<path {style} d="{}"/>"#, pieces.by_ref().take(1000).collect::<String>())?;
    }
    Ok(())
}

fn border_style(colour: [u8; 3]) -> String {
    format!(r#"fill="none" stroke="{}" stroke-width="2" stroke-dasharray="2 4""#, hex(colour))
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `text` as the content of an element.
fn escape(text: &str) -> String {
    let legal = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
