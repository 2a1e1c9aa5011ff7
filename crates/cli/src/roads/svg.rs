//! The picture of a game and its plans.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use freeciv::{City, Game, Pos, Way};

use super::drawing::{Drawing, Point};
use super::labels::{Labels, shorten};
use super::legend::Legend;
use super::marks::{self, CASING, Cause, NEW, RAIL, RIVER, ROAD, STYLE, escape};
use super::outcome::Outcome;

/// Leaves room for the legend's longest items beside a small map.
const LEAST_WIDTH: i32 = 720;
/// Half the width and height of what names keep clear of: a city, and a planned tile or a ring.
const CITY: Point = Point(7, 7);
const TILE: Point = Point(15, 12);
const NUMBER: Point = Point(9, 9);
/// Where the number of a link may be, seen from one of its tiles.
const ASIDE: [Point; 5] = [Point(0, 0), Point(18, 0), Point(-18, 0), Point(0, 18), Point(0, -18)];

pub(super) fn draw(game: &Game, way: Way, outcomes: &[Outcome]) -> String {
    Picture { game, way, outcomes, drawing: Drawing::new(game.save().grid()) }.to_string()
}

struct Picture<'a> {
    game: &'a Game<'a>,
    way: Way,
    outcomes: &'a [Outcome<'a>],
    drawing: Drawing,
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let map = self.drawing.size();
        let width = map.0.max(LEAST_WIDTH);
        let legend = Legend::new(self.game, self.way, self.outcomes, width);
        let height = legend.height() + map.1;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(f, "<title>Planned {}s</title>\n<style>{STYLE}</style>", self.way)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        writeln!(f, r#"{}<g transform="translate(0 {})">"#, legend.svg, legend.height())?;
        self.terrain(f)?;
        let river = |pos| self.game.has_river(pos);
        self.lines(f, RIVER, river, river)?;
        self.borders(f)?;
        self.planned_tiles(f)?;
        self.roads(f)?;
        self.cities(f)?;
        let numbers = self.steps(f)?;
        self.names(f, &numbers)?;
        writeln!(f, "</g></svg>")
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
            let fill = marks::ground(colour);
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
            let edges = edges.remove(&player.number).unwrap_or_default();
            paths(f, CASING, edges.iter().cloned())?;
            paths(f, &marks::border(player.colour), edges.into_iter())
        })
    }

    fn planned_tiles(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.outcomes.iter().try_for_each(|Outcome { works, plan, .. }| {
            let tiles = plan.new_tiles().iter().map(|&pos| self.drawing.outline(pos));
            paths(f, &marks::planned(works.player().colour), tiles)
        })
    }

    fn new_tiles(&self) -> impl Iterator<Item = Pos> {
        self.outcomes.iter().flat_map(|outcome| outcome.plan.new_tiles()).copied()
    }

    /// Roads, railroads over them, and the plans over both. No line leads into a city that has no
    /// road and gets none.
    fn roads(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let new: BTreeSet<Pos> = self.new_tiles().collect();
        let is_in = |set: &BTreeSet<Pos>, pos| {
            self.drawing.grid.normalize(pos).is_some_and(|pos| set.contains(&pos))
        };
        let is_served = |pos| self.outcomes.iter().any(|outcome| outcome.plan.contains(pos));
        let is_old = |pos, way| {
            self.game.has(pos, way) || (way == self.way && is_served(pos) && !is_in(&new, pos))
        };
        let will_be = |pos, way| is_old(pos, way) || (way == self.way && is_in(&new, pos));
        for (style, way) in [(ROAD, Way::Road), (RAIL, Way::Rail)] {
            self.lines(f, style, |pos| is_old(pos, way), |pos| will_be(pos, way))?;
        }
        NEW.into_iter().try_for_each(|style| {
            self.lines(f, style, |pos| new.contains(&pos), |pos| will_be(pos, self.way))
        })
    }

    fn cities(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for player in self.game.save().players() {
            for City { name, pos, .. } in &player.cities {
                let mark = marks::city(self.drawing.centre(*pos), player.colour);
                writeln!(
                    f,
                    "<g><title>{} {pos}, {}</title>{mark}</g>",
                    escape(name),
                    escape(&player.nation)
                )?;
            }
        }
        let mut rings =
            self.causes().into_keys().map(|pos| marks::cut_off(self.drawing.centre(pos)));
        rings.try_for_each(|ring| writeln!(f, "{ring}"))
    }

    /// The places that are cut off or left out.
    fn causes(&self) -> BTreeMap<Pos, Cause> {
        let networks = self.outcomes.iter().flat_map(|outcome| &outcome.cut_off);
        let cut_off = networks.flat_map(|(cities, obstacle)| {
            cities.iter().map(|city| (city.pos, Cause::from(*obstacle)))
        });
        let left_out = self.outcomes.iter().flat_map(|outcome| &outcome.left_out);
        cut_off.chain(left_out.map(|&(pos, _, reason)| (pos, reason.into()))).collect()
    }

    /// Numbers each link, on a tile near its middle that has no other sign or else beside one, and
    /// says where.
    fn steps(&self, f: &mut Formatter<'_>) -> Result<Vec<Point>, fmt::Error> {
        let (mut room, mut numbers) = (Labels::new(self.drawing.size()), Vec::new());
        self.causes().into_keys().for_each(|pos| room.keep_clear(self.drawing.centre(pos), NUMBER));
        for outcome in self.outcomes {
            for (number, link) in (1..).zip(outcome.plan.links()) {
                let (near, far) = link.split_at(link.len() / 2);
                let centres = far.iter().chain(near).map(|&pos| self.drawing.centre(pos));
                let beside = |&Point(dx, dy): &Point| {
                    centres.clone().map(move |Point(x, y)| Point(x + dx, y + dy))
                };
                if let Some(at) = ASIDE.iter().flat_map(beside).find(|&at| room.claim(at, NUMBER)) {
                    writeln!(f, "{}", marks::step(at, number))?;
                    numbers.push(at);
                }
            }
        }
        Ok(numbers)
    }

    /// The cities of the legend's steps get the first pick of the room, and cut-off ones the next.
    fn names(&self, f: &mut Formatter<'_>, numbers: &[Point]) -> fmt::Result {
        let mut causes = self.causes();
        let mut cities: Vec<_> =
            self.game.save().players().iter().flat_map(|player| &player.cities).collect();
        let steps = self.outcomes.iter().flat_map(|outcome| &outcome.first_steps);
        let in_steps: BTreeSet<Pos> =
            steps.flat_map(|step| &step.cities).map(|city| city.pos).collect();
        cities.sort_by_key(|city| (!in_steps.contains(&city.pos), !causes.contains_key(&city.pos)));
        let mut labels = Labels::new(self.drawing.size());
        for city in &cities {
            labels.keep_clear(self.drawing.centre(city.pos), CITY);
        }
        for pos in self.new_tiles().chain(causes.keys().copied()) {
            labels.keep_clear(self.drawing.centre(pos), TILE);
        }
        for &at in numbers {
            labels.keep_clear(at, NUMBER);
        }
        for city in cities {
            let (name, cause) = (shorten(&city.name), causes.get(&city.pos));
            let lines: Vec<&str> =
                [name.as_str()].into_iter().chain(cause.map(|it| it.0)).collect();
            let places = labels.place(&lines, self.drawing.centre(city.pos));
            let class = if cause.is_some() { "name alarm" } else { "name" };
            if !places.is_empty() {
                causes.remove(&city.pos);
            }
            for (Point(x, y), line) in places.into_iter().zip(lines) {
                for halo in [" halo", ""] {
                    writeln!(
                        f,
                        r#"<text class="{class}{halo}" x="{x}" y="{y}">{}</text>"#,
                        escape(line)
                    )?;
                }
            }
        }
        let mut badges =
            causes.into_iter().map(|(pos, cause)| cause.badge(self.drawing.centre(pos)));
        badges.try_for_each(|badge| writeln!(f, "{badge}"))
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
