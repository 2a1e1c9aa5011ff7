//! What stands above the map: each player's first steps and cut-off cities, and the key.

use std::collections::BTreeMap;
use std::fmt::Write;

use freeciv::{Game, Way};

use super::drawing::Point;
use super::labels::{shorten, width_of};
use super::marks::{self, Cause, NEW, RAIL, RIVER, ROAD, escape};
use super::outcome::Outcome;

const MARGIN: i32 = 24;
const LINE: i32 = 24;
/// The room for an item's sign, and the gap after its text.
const SIGN: i32 = 28;
const GAP: i32 = 10;
/// How many cut-off cities are named for each cause.
const NAMED: usize = 3;

/// Signs with texts, which flow from left to right and line by line.
pub(super) struct Legend {
    pub(super) svg: String,
    width: i32,
    next: Point,
    indent: i32,
}

impl Legend {
    pub(super) fn new(game: &Game, way: Way, outcomes: &[Outcome], width: i32) -> Self {
        let mut legend = Self { svg: String::new(), width, next: Point(MARGIN, 0), indent: MARGIN };
        legend.key(game, way);
        let mut others = Vec::new();
        for player in game.save().players().iter().filter(|player| !player.cities.is_empty()) {
            let name = format!("{} {}", player.number, player.nation);
            match outcomes.iter().find(|outcome| outcome.works.player().number == player.number) {
                Some(outcome) => legend.plan(&name, outcome),
                None => others.push((name, player.colour)),
            }
        }
        if !others.is_empty() {
            legend.line(MARGIN);
        }
        for (name, colour) in others {
            legend.item(|at| marks::city(at, colour), "", &format!("{name}: not planned for"));
        }
        legend
    }

    pub(super) const fn height(&self) -> i32 {
        self.next.1
    }

    fn key(&mut self, game: &Game, way: Way) {
        self.line(MARGIN);
        let grey = marks::planned([170; 3]);
        let planned = |at| swatch(at, &grey) + &NEW.map(|style| stroke(at, style)).concat();
        self.item(planned, "", &format!("planned {way}, on its player's colour"));
        self.item(|at| marks::step(at, 1), "", "build first");
        self.item(|at| marks::step(at, 2), "", "then this, and so on");
        self.item(marks::cut_off, "", "cut off");
        let border = marks::CASING;
        for (style, name) in
            [(ROAD, "road"), (RAIL, "railroad"), (RIVER, "river"), (border, "border")]
        {
            self.item(|at| stroke(at, style), "", name);
        }
        self.line(MARGIN);
        let on_map = game.save().grid().tiles().filter_map(|pos| game.terrain(pos));
        let mut terrains = BTreeMap::new();
        terrains.extend(on_map.map(|terrain| (&terrain.name, terrain.colour)));
        for (name, colour) in terrains {
            let style = format!(r##"fill="{}" stroke="#888""##, marks::ground(colour));
            self.item(|at| swatch(at, &style), "", name);
        }
        self.next.1 += LINE / 3;
    }

    fn plan(&mut self, name: &str, outcome: &Outcome) {
        let (style, tiles) =
            (marks::planned(outcome.works.player().colour), outcome.plan.new_tiles().len());
        self.line(MARGIN);
        let mut title = format!("{name}: {tiles} new tile{}", if tiles == 1 { "" } else { "s" });
        title.extend(outcome.works.missing_technologies().map(|tech| format!(", needs {tech}")));
        self.item(|at| swatch(at, &style), "heading", &title);
        self.indent = MARGIN + SIGN;
        for (number, step) in (1..).zip(&outcome.first_steps) {
            self.item(|at| marks::step(at, number), "", &step.place());
        }
        let mut by_cause = BTreeMap::<_, Vec<_>>::new();
        for (cities, obstacle) in &outcome.cut_off {
            let names = cities.iter().map(|city| shorten(&city.name));
            by_cause
                .entry((obstacle.to_string(), Cause::from(*obstacle)))
                .or_default()
                .extend(names);
        }
        for &(pos, name, reason) in &outcome.left_out {
            let name = name.map_or_else(|| pos.to_string(), shorten);
            by_cause.entry((reason.to_string(), reason.into())).or_default().push(name);
        }
        for ((words, cause), mut names) in by_cause {
            let others = names.split_off(names.len().min(NAMED)).len();
            names.extend((others > 0).then(|| format!("{others} more")));
            let sign = |at| marks::cut_off(at) + &cause.badge(at);
            self.item(sign, "", &format!("{}: {words}", names.join(", ")));
        }
    }

    fn line(&mut self, indent: i32) {
        (self.next, self.indent) = (Point(indent, self.next.1 + LINE), indent);
    }

    fn item(&mut self, sign: impl Fn(Point) -> String, class: &str, text: &str) {
        let width = SIGN + width_of(text) + GAP;
        if self.next.0 > self.indent && self.next.0 + width > self.width {
            self.line(self.indent);
        }
        let Point(x, y) = self.next;
        let (sign, text) = (sign(Point(x + 10, y)), escape(text));
        // Writing to a string cannot fail.
        _ = writeln!(
            self.svg,
            r#"{sign}<text class="{class}" x="{}" y="{}">{text}</text>"#,
            x + SIGN,
            y + 4
        );
        self.next.0 += width;
    }
}

fn stroke(Point(x, y): Point, style: &str) -> String {
    format!(r#"<path {style} d="M{} {y}h20"/>"#, x - 10)
}

fn swatch(Point(x, y): Point, style: &str) -> String {
    format!(r#"<rect x="{}" y="{}" width="20" height="14" {style}/>"#, x - 10, y - 7)
}
