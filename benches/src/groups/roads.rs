//! Road networks, beside one search for each city and beside petgraph's Steiner tree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use gradients::Layer;
use petgraph::algo::steiner_tree::steiner_tree;
use petgraph::graph::{NodeIndex, UnGraph};
use roadnet::{Event, Method, Network, Plan, Planner, Pos, Roadbed, Survey, Wrap};

use crate::maps::{self, Dice, Map};
use crate::report::Row;
use crate::timing::race;

/// The longest trip that shortcuts allow, in percent of the shortest way.
const DETOUR: u32 = 150;

/// Terrain that takes 2 to 8 turns a tile, with lakes, and cities on it.
#[derive(Clone, Debug)]
pub struct Realm {
    name: String,
    tiles: Layer<Roadbed>,
    cities: Vec<Pos>,
}

impl Realm {
    /// One continent, `side` tiles squared.
    pub fn continent(side: u32, cities: usize) -> Result<Self> {
        let map = maps::blobs(side, Wrap::None, 15)?;
        Ok(Self::new(&map, map.sources(cities), ""))
    }

    /// The same land, cut by straits into islands of 128 tiles squared.
    fn islands(side: u32, cities: usize) -> Result<Self> {
        let (mut map, mut dice) = (maps::blobs(side, Wrap::None, 15)?, Dice::new(5));
        let grid = map.grid();
        map.obstacles.extend(grid.tiles().filter(|pos| pos.x % 128 == 0 || pos.y % 128 == 0));
        let anywhere = std::iter::repeat_with(|| grid.pos(dice.below(grid.area())));
        let cities = anywhere.filter(|&pos| !map.obstacles.contains(pos)).take(cities).collect();
        Ok(Self::new(&map, cities, " on islands"))
    }

    fn new(map: &Map, cities: Vec<Pos>, place: &str) -> Self {
        let (grid, terrain) = (map.grid(), map.terrain());
        let tile = |pos| match terrain.get(pos) {
            Some(&cost) if !map.obstacles.contains(pos) => Roadbed::Open(2 * u16::from(cost)),
            _ => Roadbed::Blocked,
        };
        let name = format!("{0}x{0}, {1} cities{place}", grid.width(), cities.len());
        Self { name, tiles: Layer::from_fn(grid, tile), cities }
    }

    fn survey(&self) -> Result<Survey> {
        let width = self.tiles.grid().width() as usize;
        let tile = |pos: Pos| self.tiles.as_slice()[pos.y as usize * width + pos.x as usize];
        Ok(Survey::new(self.tiles.grid(), &self.cities, tile)?)
    }

    /// All that a user does, from reading the map to the plan in build order.
    pub fn plan(&self, method: Method) -> Result<Plan> {
        Ok(Planner::new().method(method).plan(&self.survey()?)?)
    }

    fn plan_shortcuts(&self, method: Method) -> Result<Plan> {
        Ok(Planner::new().method(method).max_detour(DETOUR).plan(&self.survey()?)?)
    }

    fn check(&self, who: &str, new_tiles: &[Pos]) -> Result<()> {
        let (survey, everywhere): (_, Vec<_>) =
            (self.survey()?, self.tiles.grid().tiles().collect());
        let is_complete = survey.trips(new_tiles).pairs == survey.trips(&everywhere).pairs;
        ensure!(is_complete, "{}: {who} leaves cities apart", self.name);
        Ok(())
    }

    /// What entering a tile costs: one new tile, and below that its turns.
    fn cost(&self, pos: Pos) -> Option<u32> {
        match self.tiles.get(pos)? {
            Roadbed::Open(turns) => Some((1 << 16) + u32::from(*turns)),
            _ => None,
        }
    }
}

pub(super) fn greedy(_: &[Map]) -> Result<Vec<Row>> {
    let mut rows = vec![beside_per_city("roads", Method::Greedy)?, beside_petgraph()?];
    // `per-city` knows none of these, so it plans the same land without them.
    let (plain, mut dice) = (Realm::continent(256, 200)?, Dice::new(9));
    let (mut per_city, mut settled) = (PerCity::new(&plain), plain.clone());
    let grid = plain.tiles.grid();
    for start in (0..100).map(|_| grid.pos(dice.below(grid.area()))) {
        for pos in (0..10).map(|dx| start.offset(dx, 0)).filter(|&pos| plain.cost(pos).is_some()) {
            settled.tiles.get_mut(pos).into_iter().for_each(|tile| *tile = Roadbed::Built);
        }
    }
    let (islands, planner) = (Realm::islands(256, 200)?, Planner::new().method(Method::Greedy));
    for (name, realm, harbours) in
        [("old roads", &settled, 0), ("harbours", &plain, 6), ("islands", &islands, 0)]
    {
        let ours = || anyhow::Ok(planner.plan(&realm.survey()?.link(&realm.cities[..harbours])?)?);
        ours()?;
        let (ours, peer) = (&mut || _ = black_box(ours()), &mut || _ = black_box(per_city.plan()));
        rows.push(race(
            "roads",
            &format!("{}, with {name}", plain.name),
            ours,
            &mut [("per-city", peer)],
        ));
    }
    Ok(rows)
}

pub(super) fn best(_: &[Map]) -> Result<Vec<Row>> {
    Ok(vec![beside_per_city("roads-best", Method::Best)?])
}

/// Each planner on 16 times the area with 10 times the cities, beside itself on the usual map.
pub(super) fn scale(_: &[Map]) -> Result<Vec<Row>> {
    let (large, usual) = (Realm::islands(1024, 2000)?, Realm::continent(256, 200)?);
    let row = |(name, method)| {
        let ours = &mut || _ = black_box(large.plan(method));
        let peer = &mut || _ = black_box(usual.plan(method));
        race(
            "roads-scale",
            &format!("{name}, {}", large.name),
            ours,
            &mut [("itself at 256x256", peer)],
        )
    };
    Ok([("greedy", Method::Greedy), ("best", Method::Best)].map(row).into())
}

/// A network with shortcuts, beside the plain tree of `per-city`.
pub(super) fn shortcuts(_: &[Map]) -> Result<Vec<Row>> {
    let realm = Realm::continent(256, 200)?;
    let mut per_city = PerCity::new(&realm);
    let (survey, everywhere): (_, Vec<_>) = (realm.survey()?, realm.tiles.grid().tiles().collect());
    let allowed = survey.trips(&everywhere).total_steps * u64::from(DETOUR) / 100;
    let row = |(name, method)| {
        let plan = realm.plan_shortcuts(method)?;
        realm.check("our plan", plan.new_tiles())?;
        ensure!(survey.trips(plan.new_tiles()).total_steps <= allowed, "the trips are too long");
        let ours = &mut || _ = black_box(realm.plan_shortcuts(method));
        let peer = &mut || _ = black_box(per_city.plan());
        Ok(race("shortcuts", &format!("{name}, {}", realm.name), ours, &mut [("per-city", peer)]))
    };
    [("greedy", Method::Greedy), ("best", Method::Best)].into_iter().map(row).collect()
}

/// Shortcuts on 4 and 16 times the area, beside themselves on the usual map.
pub(super) fn shortcuts_scale(_: &[Map]) -> Result<Vec<Row>> {
    let usual = Realm::continent(256, 200)?;
    let row = |large: Realm| {
        let ours = &mut || _ = black_box(large.plan_shortcuts(Method::Best));
        let peer = &mut || _ = black_box(usual.plan_shortcuts(Method::Best));
        race("shortcuts-scale", &large.name, ours, &mut [("itself at 256x256", peer)])
    };
    Ok([Realm::continent(512, 800)?, Realm::continent(1024, 2000)?, Realm::islands(1024, 2000)?]
        .map(row)
        .into())
}

/// A network's update after one event, with its survey, beside a plan from nothing. Each row is the
/// mean of events in several places, each of which meets the same first plan.
pub(super) fn replan(_: &[Map]) -> Result<Vec<Row>> {
    const PLACES: usize = 8;
    let realm = Realm::continent(256, 200)?;
    let mut network = Network::new(Planner::new());
    let survey = realm.survey()?;
    network.update(0, || Ok(survey))?;
    let planned = realm.plan(Method::Best)?.new_tiles().to_vec();
    let spots = Realm::continent(256, PLACES)?.cities;

    let row = |name: &str, change: &dyn Fn(&mut Realm, usize) -> Event| {
        let changed = |place| {
            let (mut realm, mut network) = (realm.clone(), network.clone());
            network.notify(change(&mut realm, place));
            (realm, network)
        };
        let cases: Vec<_> = (0..PLACES).map(changed).collect();
        let update = |(realm, network): &(Realm, Network)| -> Result<Network> {
            let (survey, mut network) = (realm.survey()?, network.clone());
            ensure!(network.update(1, || Ok(survey))?, "{name}: no new plan was made");
            Ok(network)
        };
        let updated = update(&cases[0])?;
        let tiles = updated.plan().map_or(&[][..], Plan::new_tiles);
        cases[0].0.check(name, tiles)?;
        let afresh = cases[0].0.plan(Method::Best)?.new_tiles().len();
        ensure!(
            tiles.len() * 100 <= afresh * 101,
            "{name}: {} tiles against {afresh}",
            tiles.len()
        );
        let ours = &mut || cases.iter().for_each(|case| _ = black_box(update(case)));
        let peer = &mut || _ = black_box(cases[0].0.plan(Method::Best));
        let mut row = race("replan", name, ours, &mut [("afresh", peer)]);
        row.ours_us /= PLACES as f64;
        Ok(row)
    };
    let set = |realm: &mut Realm, pos, tile| realm.tiles.get_mut(pos).map(|old| *old = tile);
    Ok(vec![
        row("a city is founded", &|realm, place| {
            realm.cities.push(spots[place]);
            Event::CityFounded
        })?,
        row("a city is lost", &|realm, place| {
            realm.cities.remove(place);
            Event::CityChangedHands
        })?,
        row("a planned tile is barred", &|realm, place| {
            set(realm, planned[place * planned.len() / PLACES], Roadbed::Blocked);
            Event::MapChanged
        })?,
        row("a road is built off the plan", &|realm, place| {
            set(realm, spots[place], Roadbed::Built);
            Event::RoadBuilt(spots[place])
        })?,
    ])
}

fn beside_per_city(group: &str, method: Method) -> Result<Row> {
    let realm = Realm::continent(256, 200)?;
    let mut per_city = PerCity::new(&realm);
    let (plan, theirs) = (realm.plan(method)?, per_city.plan());
    realm.check("our plan", plan.new_tiles())?;
    realm.check("per-city", &theirs)?;
    // The same method, but ties fall differently.
    let (our_count, their_count) = (plan.new_tiles().len(), theirs.len());
    ensure!(
        our_count * 100 <= their_count * 101,
        "{our_count} new tiles against per-city's {their_count}"
    );
    let ours = &mut || _ = black_box(realm.plan(method));
    Ok(race(group, &realm.name, ours, &mut [("per-city", &mut || _ = black_box(per_city.plan()))]))
}

/// petgraph finds the distances between all nodes first, so only a small map is within its reach.
fn beside_petgraph() -> Result<Row> {
    let realm = Realm::continent(24, 8)?;
    let grid = realm.tiles.grid();
    let mut graph = UnGraph::<Pos, u32>::default();
    let nodes = Layer::from_fn(grid, |pos| realm.cost(pos).map(|cost| (graph.add_node(pos), cost)));
    let node = |pos| *nodes.get(pos)?;
    for (a, b) in grid.tiles().flat_map(|pos| grid.neighbours(pos).map(move |next| (pos, next))) {
        if let Some((a, b)) = node(a).zip(node(b)).filter(|_| a < b) {
            graph.add_edge(a.0, b.0, a.1 + b.1);
        }
    }
    let terminals: Vec<NodeIndex> =
        realm.cities.iter().filter_map(|&city| Some(node(city)?.0)).collect();
    let peer = || steiner_tree(&graph, &terminals);
    realm.check("our plan", realm.plan(Method::Greedy)?.new_tiles())?;
    realm.check("petgraph", &peer().node_weights().copied().collect::<Vec<_>>())?;
    let ours = &mut || _ = black_box(realm.plan(Method::Greedy));
    Ok(race("roads", &realm.name, ours, &mut [("petgraph", &mut || _ = black_box(peer()))]))
}

/// The greedy method as first proposed: for each city a fresh binary-heap search from the whole
/// network, stopped at the first city found. The padded map is built beforehand and buffers are reused.
#[derive(Debug)]
pub struct PerCity {
    stride: usize,
    /// `BARRED` on water and on the padding.
    costs: Vec<u32>,
    cities: Vec<usize>,
    distance: Vec<u32>,
    parent: Vec<u32>,
    /// Distance in the upper half, tile in the lower.
    heap: BinaryHeap<Reverse<u64>>,
}

const BARRED: u32 = u32::MAX / 2;

impl PerCity {
    /// For a realm of one continent.
    pub fn new(realm: &Realm) -> Self {
        let grid = realm.tiles.grid();
        let stride = grid.width() as usize + 2;
        let index = |pos: Pos| (pos.y as usize + 1) * stride + pos.x as usize + 1;
        let mut costs = vec![BARRED; stride * (grid.height() as usize + 2)];
        grid.tiles().for_each(|pos| costs[index(pos)] = realm.cost(pos).unwrap_or(BARRED));
        let cities: Vec<_> = realm.cities.iter().map(|&city| index(city)).collect();
        for &city in &cities {
            costs[city] = 0;
        }
        Self {
            stride,
            distance: costs.clone(),
            parent: costs.clone(),
            costs,
            cities,
            heap: BinaryHeap::new(),
        }
    }

    /// The new tiles.
    pub fn plan(&mut self) -> Vec<Pos> {
        let mut network = vec![self.cities[0]];
        let mut joined = vec![false; self.costs.len()];
        joined[self.cities[0]] = true;
        while self.cities.iter().any(|&city| !joined[city]) {
            let Some(mut tile) = self.nearest_city(&network, &joined) else { break };
            while !std::mem::replace(&mut joined[tile], true) {
                network.push(tile);
                tile = self.parent[tile] as usize;
            }
        }
        let new = network.into_iter().filter(|&tile| self.costs[tile] > 0);
        new.map(|tile| Pos::new((tile % self.stride) as i32 - 1, (tile / self.stride) as i32 - 1))
            .collect()
    }

    fn nearest_city(&mut self, network: &[usize], joined: &[bool]) -> Option<usize> {
        self.distance.fill(BARRED);
        self.heap.clear();
        for &tile in network {
            self.distance[tile] = 0;
            self.heap.push(Reverse(tile as u64));
        }
        while let Some(Reverse(entry)) = self.heap.pop() {
            // Costs lie on tiles, so a tile's first distance is its last and no entry is stale.
            let (distance, tile) = ((entry >> 32) as u32, entry as u32 as usize);
            let (above, below) = (tile - self.stride, tile + self.stride);
            for next in
                [above, tile + 1, below, tile - 1, above + 1, below + 1, below - 1, above - 1]
            {
                let distance = distance + self.costs[next];
                if distance < self.distance[next] {
                    (self.distance[next], self.parent[next]) = (distance, tile as u32);
                    if self.costs[next] == 0 && !joined[next] {
                        return Some(next);
                    }
                    self.heap.push(Reverse(u64::from(distance) << 32 | next as u64));
                }
            }
        }
        None
    }
}
