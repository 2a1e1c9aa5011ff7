//! Single routes: around obstacles and over terrain, and what is built for them.
//!
//! A group's own rows are of a finder with landmarks. Those ending in `-plain` are of one without,
//! and those ending in `-once` of a single call. Times are for one trip.

mod peers;
mod scenarios;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use routes::{Finder, Grid, Movement, Pos, Rect, TileSet, Topology, Wrap};

use crate::maps::Map;
use crate::report::Row;
use crate::timing::{Work, race};
use peers::{AStar, JPS_STEPS, Jps};
use scenarios::{FINE_STEPS, published_rules};
pub use scenarios::{Scenario, scenarios};

/// Under the only rules that `jps` knows, so that all contenders answer the same question.
pub(super) fn even(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let jps = Jps::new(map);
        rows.extend(
            Contest::new(map, map.grid(), jps_rules(map), Some(&jps))?
                .rows("routes", |_, _| true)?,
        );
    }
    Ok(rows)
}

/// Under the scenarios' own rules, with their published lengths.
pub(super) fn published(maps: &[Map]) -> Result<Vec<Row>> {
    let agrees = |trip: &Scenario, cost| {
        (f64::from(cost) / f64::from(FINE_STEPS.0) - trip.length).abs() <= 0.01
    };
    let mut rows = Vec::new();
    for map in maps {
        rows.extend(
            Contest::new(map, map.grid(), published_rules(map), None)?
                .rows("routes-corners", agrees)?,
        );
    }
    Ok(rows)
}

pub(super) fn terrain(maps: &[Map]) -> Result<Vec<Row>> {
    over_terrain(maps, "routes-terrain", (Topology::Square8, Wrap::None), (10, 14))
}

/// The same as hexes whose left edge joins the right one.
pub(super) fn hex(maps: &[Map]) -> Result<Vec<Row>> {
    over_terrain(maps, "routes-hex", (Topology::Hex, Wrap::X), (10, 10))
}

/// The same on a torus.
pub(super) fn wrapped(maps: &[Map]) -> Result<Vec<Row>> {
    over_terrain(maps, "routes-wrapped", (Topology::Square8, Wrap::Both), (10, 14))
}

fn over_terrain(
    maps: &[Map],
    group: &str,
    (topology, wrap): (Topology, Wrap),
    (straight, diagonal): (u16, u16),
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let grid = Grid::new(map.grid().width(), map.grid().height(), topology, wrap)?;
        let (costs, obstacles) = (map.terrain(), TileSet::from_tiles(grid, map.obstacles.iter()));
        let movement = published_rules(map).obstacles(&obstacles).step_costs(straight, diagonal);
        let contest = Contest::new(map, grid, movement.tile_costs(&costs), None)?;
        rows.extend(contest.rows(group, |_, _| true)?);
    }
    Ok(rows)
}

/// What is built for each map, and what it takes to put up a 4x4 building or pull it down.
pub(super) fn build(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let (grid, movement) = (map.grid(), jps_rules(map));
        let mut finder = Finder::new(grid, movement)?;
        let ours = &mut || _ = black_box(Finder::new(grid, movement));
        let jps = &mut || _ = black_box(Jps::new(map));
        rows.push(race("routes-build", &map.name, ours, &mut [("jps", jps)]));
        rows.push(race("routes-landmarks", &map.name, &mut || finder.place_landmarks(), &mut []));

        let sites: Vec<_> = map.sources(100).into_iter().map(|pos| Rect::square(pos, 4)).collect();
        let edit = &mut || {
            for &site in &sites {
                let built = |pos| map.obstacles.contains(pos) || site.contains(grid, pos);
                _ = black_box(finder.update(site, movement.obstacles(&built)));
                _ = black_box(finder.update(site, movement));
            }
        };
        rows.push(race("routes-edit", &map.name, edit, &mut []).per(2 * sites.len()));
    }
    Ok(rows)
}

fn jps_rules(map: &Map) -> Movement<'_> {
    Movement::new().obstacles(&map.obstacles).step_costs(JPS_STEPS.0, JPS_STEPS.1)
}

struct Contest<'a> {
    map: &'a Map,
    movement: Movement<'a>,
    guided: Finder,
    plain: Finder,
    astar: AStar,
    jps: Option<&'a Jps>,
}

impl<'a> Contest<'a> {
    fn new(map: &'a Map, grid: Grid, movement: Movement<'a>, jps: Option<&'a Jps>) -> Result<Self> {
        let plain = Finder::new(grid, movement)?;
        let mut guided = plain.clone();
        guided.place_landmarks();
        Ok(Self { map, movement, guided, plain, astar: AStar::new(grid, movement)?, jps })
    }

    /// Checks and times the map's trips, whose costs must also pass `is_right`.
    fn rows(mut self, group: &str, is_right: impl Fn(&Scenario, u32) -> bool) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for (kind, trips) in scenarios(self.map)? {
            let case = format!("{}, {kind}", self.map.name);
            let mut detours = 0;
            for trip in &trips {
                let context = || format!("{case}: from {} to {}", trip.start, trip.goal);
                let (cost, jps_is_dearer) = self.check(trip).with_context(context)?;
                ensure!(is_right(trip, cost), "{}: the length is not {}", context(), trip.length);
                detours += usize::from(jps_is_dearer);
            }
            if detours > 0 {
                eprintln!("{case}: {detours} of jps's {} paths are not the cheapest", trips.len());
            }
            rows.extend(self.time(group, &case, &trips));
        }
        Ok(rows)
    }

    /// The cost on which all agree, and whether `jps` walks a dearer path.
    fn check(&mut self, trip: &Scenario) -> Result<(u32, bool)> {
        let (grid, movement) = (self.plain.grid(), self.movement);
        let (_, cost) = self.astar.find(trip).context("astar finds no way")?;
        let once = routes::find(grid, movement, trip.trip())?;
        for route in [self.guided.find(trip.trip())?, self.plain.find(trip.trip())?, once.as_ref()]
        {
            let route = route.context("we find no way")?;
            let walked = walk(grid, movement, trip, route.tiles())?;
            ensure!([route.cost(), walked] == [cost; 2], "astar pays {cost}, and we {walked}");
        }
        let Some(jps) = self.jps else { return Ok((cost, false)) };
        let theirs = walk(grid, movement, trip, &jps.tiles(trip).context("jps finds no way")?)?;
        ensure!(theirs >= cost, "jps pays {theirs}, and we {cost}");
        Ok((cost, theirs > cost))
    }

    fn time(&mut self, group: &str, case: &str, trips: &[Scenario]) -> [Row; 3] {
        let (grid, movement, jps) = (self.plain.grid(), self.movement, self.jps);
        let guided = &mut each(trips, |trip| _ = black_box(self.guided.find(trip.trip())));
        let plain = &mut each(trips, |trip| _ = black_box(self.plain.find(trip.trip())));
        let once =
            &mut each(trips, |trip| _ = black_box(routes::find(grid, movement, trip.trip())));
        let astar = &mut each(trips, |trip| _ = black_box(self.astar.find(trip)));
        let mut jps = jps.map(|jps| each(trips, |trip| _ = black_box(jps.find(trip))));
        let mut others: Vec<(_, Work)> = vec![("plain", plain), ("once", once), ("astar", astar)];
        others.extend(jps.as_mut().map(|jps| ("jps", jps as Work)));

        let mut row = race(group, case, guided, &mut others).per(trips.len());
        let ours =
            ["plain", "once"].map(|kind| (kind, row.peers_us.remove(kind).unwrap_or(f64::NAN)));
        let [plain, once] = ours.map(|(kind, ours_us)| Row {
            group: format!("{group}-{kind}"),
            ours_us,
            ..row.clone()
        });
        [row, plain, once]
    }
}

fn each(trips: &[Scenario], mut find: impl FnMut(&Scenario)) -> impl FnMut() {
    move || black_box(trips).iter().for_each(&mut find)
}

/// What it costs to walk `tiles`, which must make the trip.
fn walk(grid: Grid, movement: Movement, trip: &Scenario, tiles: &[Pos]) -> Result<u32> {
    let moves = movement.on(grid)?;
    ensure!((tiles.first(), tiles.last()) == (Some(&trip.start), Some(&trip.goal)), "wrong ends");
    let steps = tiles.windows(2).map(|pair| {
        let step = moves.steps_from(pair[0]).find(|step| step.to == pair[1] && moves.fits(step.to));
        Ok(step.with_context(|| format!("no step leads from {} to {}", pair[0], pair[1]))?.cost)
    });
    steps.sum()
}
