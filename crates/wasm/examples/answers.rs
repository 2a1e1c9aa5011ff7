//! Prints seeded maps and what the crates themselves make of them, as JSON. `tests/answers.test.js`
//! asks the package the same questions, and must get the same answers.

use std::error::Error;

use crowds::{Crowd, Goal, Job, Planner, Unit};
use gradients::{Field, Options, Sources};
use grid::{Layer, Layout, Link, Movement, Pos, Rect, TileSet, Tiling};
use imap::{Falloff, Footprint, Imap, Influence, Stamp};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use regions::{Cuts, Joins, Regions};
use roadnet::{Objective, Roadbed, Survey};
use routes::{Finder, Route, Trip};
use serde_json::{Value, json};
use sight::{Eye, Fog, Gaps, Sight, View};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Variant = (u32, u32, &'static str, &'static str, [u16; 2], u16);

/// Width, height, wrap, corners, step costs and the dearest tile. The last passes 16 bits in one step.
const VARIANTS: [Variant; 3] = [
    (150, 70, "none", "cut", [1, 1], 1),
    (70, 46, "x", "both-open", [10, 14], 9),
    (38, 44, "both", "one-open", [2, 3], 60_000),
];
const SPOTS: usize = 24;

struct Case {
    layout: Layout,
    costs: Layer<u16>,
    rules: grid::Rules,
    /// Open tiles, all different.
    spots: Vec<Pos>,
}

fn main() -> Result<()> {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut cases = Vec::new();
    for &(topology, tiling) in Tiling::NAMES {
        for (width, height, wrap, corners, step_costs, dearest) in VARIANTS {
            let layout = Layout::new(width, height, tiling, wrap.parse()?)?;
            let mut case = Case::new(layout, dearest, &mut dice)?;
            (case.rules.corners, case.rules.step_costs) = (corners.parse()?, step_costs.into());
            if wrap == "both" {
                case.rules.links.push(Link::one_way(case.spots[0], case.spots[2], 7));
            }
            let links = case.rules.links.iter();
            let links: Vec<_> =
                links.map(|it| (case.own(it.from), case.own(it.to), it.cost)).collect();
            cases.push(json!({
                "map": { "width": width, "height": height, "data": case.map(|pos| case.cost(pos)) },
                "rules": {
                    "topology": topology, "wrap": wrap, "corners": corners,
                    "stepCosts": step_costs, "links": links,
                },
                "spots": case.list(case.spots.iter().copied()),
                "fields": case.fields()?,
                "routes": case.routes()?,
                "sight": case.sight()?,
                "regions": case.regions()?,
                "influence": case.influence()?,
                "placement": case.placement()?,
                "crowds": case.crowds()?,
                "roads": case.roads()?,
            }));
        }
    }
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &cases)?)
}

impl Case {
    /// Walls with doors, boulders, and tiles of any cost up to `dearest`.
    fn new(layout: Layout, dearest: u16, dice: &mut ChaCha8Rng) -> Result<Self> {
        let grid = layout.grid();
        let costs = Layer::from_fn(grid, |Pos { x, y }| {
            let is_wall = x % 17 == 16 && y % 11 > 2 || dice.next_u32().is_multiple_of(12);
            if is_wall { 0 } else { 1 + (dice.next_u32() % u32::from(dearest)) as u16 }
        });
        let movement = Movement::new().tile_costs(&costs).corners(grid::Corners::BothOpen);
        let (joins, mut spots) = (Joins::new(grid, movement)?, Vec::new());
        while spots.len() < SPOTS {
            let spot = grid.pos(dice.next_u32() as usize % grid.area());
            let is_joined = joins.part(spot).is_some_and(|part| part.tiles > grid.area() / 2);
            if is_joined && !spots.contains(&spot) {
                spots.push(spot);
            }
        }
        Ok(Self { layout, costs, rules: grid::Rules::default(), spots })
    }

    fn cost(&self, pos: Pos) -> u16 {
        self.costs.get(pos).copied().unwrap_or_default()
    }

    fn movement(&self) -> Movement<'_> {
        self.rules.movement(&self.costs)
    }

    fn walls(&self) -> TileSet {
        self.costs.select(|&cost| cost == 0)
    }

    fn own(&self, pos: Pos) -> (i32, i32) {
        self.layout.column_row(pos)
    }

    fn list(&self, tiles: impl IntoIterator<Item = Pos>) -> Vec<(i32, i32)> {
        tiles.into_iter().map(|pos| self.own(pos)).collect()
    }

    fn map<T>(&self, value: impl Fn(Pos) -> T) -> Vec<T> {
        let (columns, rows) = (self.layout.columns() as i32, self.layout.rows() as i32);
        let tiles = (0..rows).flat_map(|y| (0..columns).map(move |x| self.layout.pos(x, y)));
        tiles.map(value).collect()
    }

    fn fields(&self) -> Result<Value> {
        let (grid, spots) = (self.layout.grid(), &self.spots);
        let all = |field: &Field| self.map(|pos| field.get(pos).unwrap_or(u32::MAX));
        let (away, towards) = (Options::away(self.movement()), Options::towards(self.movement()));
        let field = Field::compute(grid, &spots[..2], towards)?;
        let valued = [(spots[0], 0), (spots[1], 30)];
        Ok(json!({
            "away": all(&Field::compute(grid, spots[0], away)?),
            "limited": all(&Field::compute(grid, Sources::valued(&valued), away.limit(200))?),
            "towards": all(&field),
            "fleeing": all(&Field::compute(grid, Sources::fleeing(&field, 120), towards)?),
            "path": self.list(field.straight_path(spots[3])),
            "downhill": field.downhill(spots[3]).map(|pos| self.own(pos)),
            "nearest": field.nearest(spots[3]).map(|pos| self.own(pos)),
        }))
    }

    fn routes(&self) -> Result<Value> {
        let (grid, movement, spots) = (self.layout.grid(), self.movement(), &self.spots);
        let told = |route: &Route| {
            let tiles = self.list(route.tiles().iter().copied());
            json!({ "tiles": tiles, "cost": route.cost(), "arrives": route.arrives() })
        };
        let find = |trip| Result::Ok(routes::find(grid, movement, trip)?.ok_or("no way")?);
        let trip = Trip::new(spots[0], spots[1]);
        let mut finder = Finder::new(grid, movement)?;
        let reach = routes::reach(grid, movement, spots[0], 40)?;
        let reach = reach.iter().map(|(at, cost)| json!({ "at": self.own(at), "cost": cost }));
        Ok(json!({
            "plain": told(&find(trip)?),
            "any": told(&find(Trip::to_any(spots[0], &spots[3..6]))?),
            "short": told(&find(trip.budget(25).or_nearest())?),
            "wary": told(&find(trip.avoiding(&spots[2..]).bend_cost(3))?),
            "finder": finder.find(trip)?.map(told),
            "reach": reach.collect::<Vec<_>>(),
            "smooth": self.list(routes::smooth(grid, movement, find(trip)?.tiles())?),
        }))
    }

    fn sight(&self) -> Result<Value> {
        let (grid, walls, spots) = (self.layout.grid(), self.walls(), &self.spots);
        let sight = Sight::new().opaque(&walls);
        let seen = |view: View| self.map(|pos| u8::from(view.contains(pos)));
        let guard = Eye::new(spots[0], 9).in_steps().cone(self.layout.facing(30), 100);
        let mut fog = Fog::new(grid);
        spots[..3].iter().try_for_each(|&spot| fog.watch(1, Eye::new(spot, 6), sight))?;
        let lines = spots.iter().map(|&spot| sight::sees(grid, sight, spots[0], spot));
        Ok(json!({
            "all": seen(View::new(grid, sight, spots[0])?),
            "cone": seen(View::new(grid, sight.gaps(Gaps::Shut), guard)?),
            "sees": lines.collect::<std::result::Result<Vec<_>, _>>()?,
            "visible": self.map(|pos| u8::from(fog.visible().contains(pos))),
            "explored": self.map(|pos| u8::from(fog.explored().contains(pos))),
        }))
    }

    fn regions(&self) -> Result<Value> {
        let found = Regions::new(self.layout.grid(), self.movement())?;
        let passes = found.passes().iter().map(|pass| {
            let at = self.own(pass.at);
            json!({ "at": at, "width": pass.width, "between": pass.between, "oneWay": pass.one_way })
        });
        Ok(json!({
            "labels": self.map(|pos| found.region_at(pos).map_or(-1, |region| region as i32)),
            "centres": self.list(found.regions().iter().map(|region| region.centre)),
            "sizes": found.regions().iter().map(|region| region.tiles).collect::<Vec<_>>(),
            "passes": passes.collect::<Vec<_>>(),
        }))
    }

    fn influence(&self) -> Result<Value> {
        let (mut threat, walls) = (Influence::new(self.layout.grid()), self.walls());
        let stamp = |spot: usize, radius| Stamp::new(self.spots[spot], radius, 100_000);
        threat.add(stamp(0, 50).falloff(Falloff::Linear).walking(self.movement()))?;
        threat.add(stamp(1, 7).falloff(Falloff::Quadratic))?;
        threat.add(stamp(2, 8).straight())?;
        threat.add(stamp(3, 9).straight().in_sight(Sight::new().opaque(&walls)))?;
        let safest = threat.safest_near(self.spots[1], 60, self.movement())?;
        Ok(json!({ "values": self.map(|pos| threat.get(pos)), "safest": self.own(safest) }))
    }

    fn placement(&self) -> Result<Value> {
        let (layout, mut imap) = (self.layout, Imap::from(self.walls()));
        let hall = |pos| layout.rect(Rect::new(self.own(pos).into(), 3, 2));
        let fits = self.map(|pos| u8::from(imap.fits(hall(pos))));
        let footprint = Footprint::new(hall(self.spots[0]).width, hall(self.spots[0]).height);
        let field = Field::compute(layout.grid(), self.spots[0], Options::away(self.movement()))?;
        let mut cuts = Cuts::new(layout.grid(), self.movement())?;
        let place =
            imap.place_where(footprint, &[(field.distances(), -1)], |at| !cuts.would_cut(at))?;
        let corner = layout.own_rect(footprint.at(place.ok_or("no room")?.origin)).origin;
        Ok(json!({
            "origins": fits,
            "place": self.own(layout.locate(corner.x, corner.y)?),
            "cuts": self.spots.iter().map(|&spot| cuts.would_cut(hall(spot))).collect::<Vec<_>>(),
        }))
    }

    fn crowds(&self) -> Result<Value> {
        let (grid, (starts, goals)) = (self.layout.grid(), self.spots.split_at(SPOTS / 2));
        let mut crowd = Crowd::new(grid, self.movement())?;
        let mut units: Vec<_> = (0..).zip(starts).map(|(id, &pos)| Unit::new(id, pos)).collect();
        let jobs =
            crowd.assign(&units, &goals[..5].iter().copied().map(Job::new).collect::<Vec<_>>())?;
        units = units.into_iter().map(|unit| unit.going(Goal::around(goals[0]))).collect();
        for _ in 0..40 {
            let steps = crowd.tick(&units)?;
            units
                .iter_mut()
                .zip(steps)
                .for_each(|(unit, step)| unit.pos = step.to.unwrap_or(unit.pos));
        }
        let trips: Vec<_> = starts.iter().copied().zip(goals.iter().copied()).collect();
        let mut planner = Planner::new(grid, self.movement(), &trips)?;
        let _ = planner.advance(20_000)?;
        let plan = planner.plan().ok_or("no plan")?;
        let paths: Vec<_> = plan.paths().iter().map(|path| self.list(path.clone())).collect();
        Ok(
            json!({ "jobs": jobs, "after": self.list(units.iter().map(|it| it.pos)), "plan": paths }),
        )
    }

    fn roads(&self) -> Result<Value> {
        let survey =
            Survey::new(self.layout.grid(), &self.spots[..6], |pos| match self.cost(pos) {
                _ if self.spots[6..].contains(&pos) => Roadbed::Built,
                0 => Roadbed::Blocked,
                turns => Roadbed::Open(turns),
            })?;
        let told = |planner: roadnet::Planner| {
            let plan = planner.plan(&survey)?;
            let (tiles, time) = (self.list(plan.new_tiles().iter().copied()), plan.build_time());
            Result::Ok(json!({ "tiles": tiles, "buildTime": time, "networks": plan.networks() }))
        };
        let planner = roadnet::Planner::new();
        Ok(json!([
            told(planner)?,
            told(planner.objective(Objective::Time).max_detour(130).bend_price(20))?
        ]))
    }
}
