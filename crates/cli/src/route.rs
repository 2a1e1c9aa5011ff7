//! The `route` command.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use routes::{Layer, Movement, Pos, Route, Trip, Turns};
use serde::Serialize;

use crate::input::InFile;
use crate::map::{Frame, Kind, Map, MapFile, position};
use crate::output::{self, Format};
use crate::picture::{self, Colour, OBSTACLE, START};
use crate::steps::{CornerRule, OVERFLOW, StepCosts};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapFile,
    /// The start: its column and row, from 0
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    from: Pos,
    /// The goal
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    to: Pos,
    /// What a step costs across an edge and across a corner [default: 1 and √2 on a Moving AI map,
    /// else 1,1]
    #[arg(long, value_name = "STRAIGHT,DIAGONAL", allow_hyphen_values = true)]
    step_costs: Option<StepCosts>,
    /// When a diagonal step is allowed [default: both-open on a Moving AI map, else cut]
    #[arg(long, value_name = "RULE")]
    corners: Option<CornerRule>,
    /// A tile to keep off, such as one with another unit on it; may be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    avoid: Vec<Pos>,
    /// What each change of direction adds to the cost; steps then cost 1,1 by default
    #[arg(long, value_name = "COST")]
    bend_cost: Option<u32>,
    /// Take the fewest turns of so many movement points; steps then cost 1,1 by default
    #[arg(long, value_name = "N")]
    points: Option<NonZeroU32>,
    /// Let any point that is left buy a step, rather than pay for each in full
    #[arg(long, requires = "points")]
    any_point: bool,
    /// Also list the waypoints of a unit that moves at any angle
    #[arg(long)]
    smooth: bool,
    /// Draw the route, a pixel for each tile
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Serialize)]
struct Found {
    path: Option<Vec<[i32; 2]>>,
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
    /// The turn and the points left at each tile.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waypoints: Vec<[i32; 2]>,
    #[serde(skip)]
    ends: [Pos; 2],
    #[serde(skip)]
    frame: Frame,
    #[serde(skip)]
    marks: Layer<Mark>,
}

/// The positions that were given, on the grid.
struct Places {
    start: Pos,
    goal: Pos,
    avoid: Vec<Pos>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Cost {
    /// The sum of whole step costs.
    Whole(u32),
    /// In tiles, with diagonals of √2.
    Length(f64),
}

#[derive(Clone, Copy)]
enum Mark {
    Open,
    Obstacle,
    Way,
    Start,
    Goal,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.map.path], &self.png)?;
        let map = self.map.load()?;
        let (frame, places) = (map.frame, self.places(&map).in_file(&self.map.path)?);
        let route = self.find(&map, &places).in_file(&self.map.path)?;
        let marks = places.marks(&map, route.as_ref().map_or(&[], Route::tiles));
        let colour = |pos| marks.get(pos).map_or(OBSTACLE, |mark| mark.colour());
        let drawn = self.png.as_ref().map(|path| picture::write(path, frame, colour));
        let path =
            route.as_ref().map(|route| route.tiles().iter().map(|&it| frame.pair(it)).collect());
        let turns = self.points.and(route.as_ref().map(Route::turns));
        let stages = route.iter().flat_map(Route::stages).map(|it| [it.turn, it.left]).collect();
        let waypoints = self.waypoints(&map, &places, route.as_ref())?;
        let cost = route.map(|route| {
            if self.measures_length(&map) { length(&route) } else { Cost::Whole(route.cost()) }
        });
        format.print_after(
            drawn,
            &Found {
                path,
                cost,
                turns,
                stages,
                waypoints,
                ends: [self.from, self.to],
                frame,
                marks,
            },
        )
    }

    fn measures_length(&self, map: &Map) -> bool {
        let counts_steps =
            self.step_costs.is_some() || self.points.is_some() || self.bend_cost.is_some();
        !counts_steps && map.kind == Kind::MovingAi
    }

    fn places(&self, map: &Map) -> Result<Places> {
        let end = |name, own| {
            let pos = map.frame.locate(own)?;
            ensure!(!map.is_wall(pos), "the {name} {own} is on an obstacle");
            Ok(pos)
        };
        let (start, goal) = (end("start", self.from)?, end("goal", self.to)?);
        let avoid = self.avoid.iter().map(|&own| map.frame.locate(own)).collect::<Result<_>>()?;
        ensure!(!self.avoid.contains(&self.to), "the goal {} is to be avoided", self.to);
        Ok(Places { start, goal, avoid })
    }

    fn find(&self, map: &Map, places: &Places) -> Result<Option<Route>> {
        if map.medium(places.start) != map.medium(places.goal) {
            return Ok(None);
        }
        let mut trip = Trip::new(places.start, places.goal)
            .avoiding(&places.avoid)
            .bend_cost(self.bend_cost.unwrap_or(0));
        if let Some(points) = self.points {
            let pay = if self.any_point { Turns::pay_what_is_left } else { Turns::pay_in_full };
            trip = trip.by_turns(pay(points.get()));
        }
        match routes::find(map.grid(), self.movement(map, places), trip) {
            Err(routes::Error::Overflow) => bail!(OVERFLOW),
            route => Ok(route?),
        }
    }

    fn movement<'a>(&self, map: &'a Map, places: &Places) -> Movement<'a> {
        let usual = if self.measures_length(map) { StepCosts::OCTILE } else { StepCosts::EVEN };
        let StepCosts { straight, diagonal } = self.step_costs.unwrap_or(usual);
        map.movement(map.medium(places.start))
            .step_costs(straight, diagonal)
            .corners(self.corners.map_or(map.corners(), Into::into))
    }

    fn waypoints(
        &self,
        map: &Map,
        places: &Places,
        route: Option<&Route>,
    ) -> Result<Vec<[i32; 2]>> {
        let tiles = route.filter(|_| self.smooth).map_or(&[][..], Route::tiles);
        let mut obstacles = map.obstacles_on(map.medium(places.start)).clone();
        obstacles.extend(places.avoid.iter().copied());
        let waypoints =
            routes::smooth(map.grid(), self.movement(map, places).obstacles(&obstacles), tiles)?;
        Ok(waypoints.iter().map(|&pos| map.frame.pair(pos)).collect())
    }
}

impl Places {
    fn marks(&self, map: &Map, way: &[Pos]) -> Layer<Mark> {
        let obstacles = map.obstacles_on(map.medium(self.start));
        let ground = |pos| if obstacles.contains(pos) { Mark::Obstacle } else { Mark::Open };
        let mut marks = Layer::from_fn(map.grid(), ground);
        let way = way.iter().map(|&pos| (pos, Mark::Way));
        let ends = [(self.goal, Mark::Goal), (self.start, Mark::Start)].into_iter().flat_map(
            |(end, mark)| {
                picture::spot(map.grid(), end).tiles(map.grid()).map(move |pos| (pos, mark))
            },
        );
        for (pos, mark) in way.chain(ends) {
            if let Some(tile) = marks.get_mut(pos) {
                *tile = mark;
            }
        }
        marks
    }
}

/// Counted from the steps, so that the search's whole-number costs leave no trace in it.
fn length(route: &Route) -> Cost {
    let steps = route.tiles().windows(2);
    let diagonal = steps.clone().filter(|ends| ends[0].x != ends[1].x && ends[0].y != ends[1].y);
    let diagonal = diagonal.count();
    Cost::Length((steps.len() - diagonal) as f64 + diagonal as f64 * SQRT_2)
}

impl Mark {
    const fn colour(self) -> Colour {
        match self {
            Self::Open => [232, 230, 220],
            Self::Obstacle => OBSTACLE,
            Self::Way => [225, 30, 60],
            Self::Start => START,
            Self::Goal => [0, 170, 70],
        }
    }

    const fn letter(self) -> char {
        match self {
            Self::Open => '.',
            Self::Obstacle => '#',
            Self::Way => '*',
            Self::Start => 'S',
            Self::Goal => 'G',
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(cost) => write!(f, "{cost}"),
            Self::Length(length) => write!(f, "{length:.2}"),
        }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = self.ends;
        write!(f, "{from} to {to}: ")?;
        match self.path.as_ref().zip(self.cost) {
            Some((path, cost)) => write!(f, "steps {}, cost {cost}", path.len() - 1)?,
            None => write!(f, "there is no way")?,
        }
        self.turns.map_or(Ok(()), |turns| write!(f, ", turns {turns}"))?;
        for (at, [x, y]) in self.waypoints.iter().enumerate() {
            write!(f, "{} ({x}, {y})", if at == 0 { "\nwaypoints:" } else { "" })?;
        }
        writeln!(f)?;
        if self.frame.fits_a_terminal() {
            let letter = |pos| self.marks.get(pos).map_or('#', |mark| mark.letter());
            write!(f, "{}", self.frame.arrange(letter))?;
        }
        Ok(())
    }
}
