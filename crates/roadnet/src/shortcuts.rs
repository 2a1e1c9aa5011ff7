//! Links that bound the detour of every trip: a greedy spanner, then thinned.

use crate::costs::TileCosts;
use crate::order::Layout;
use crate::steiner::{BLOCKED, Cost, Graph, Node};
use crate::trips::{NO_WAY, Walk};
use crate::{Roadbed, Survey};

/// The tiles that thinning may visit. Past that, the remaining shortcuts stay as they are.
const THINNING_BUDGET: u64 = 20_000_000;

/// The links to add to `layout` so that no trip takes over `percent` of the shortest way. The
/// `offered` tiles are used before any others.
pub(crate) fn find(
    survey: &Survey,
    costs: &TileCosts,
    layout: &Layout,
    offered: &[Node],
    percent: u32,
) -> Vec<Vec<Node>> {
    let mut spanner = Spanner::new(survey, survey.roads_with(layout.tiles()), percent);
    let mut links = vec![spanner.build(offered)];
    let mut router = Router { survey, costs, cheapest: vec![BLOCKED; survey.tiles.len()] };
    for (from, to) in spanner.pairs_nearest_first() {
        if !spanner.is_met(from, to) {
            let ends = [survey.cities[from], survey.cities[to]];
            let path = router.route(ends, spanner.allowed[from][to], &spanner.roads);
            links.push(spanner.build(&path));
        }
    }
    spanner.thin(&mut links);
    links
}

struct Spanner<'a> {
    survey: &'a Survey,
    roads: Vec<bool>,
    walk: Walk<'a>,
    /// The most steps allowed from each city to each earlier one; `NO_WAY` if there is no way.
    allowed: Vec<Vec<u32>>,
    /// The pairs that are known to be within what is allowed.
    met: Vec<Vec<bool>>,
    /// The tiles and cities that checks have visited.
    work: u64,
}

impl<'a> Spanner<'a> {
    fn new(survey: &'a Survey, roads: Vec<bool>, percent: u32) -> Self {
        let land: Vec<bool> = survey.tiles.iter().map(|&tile| tile != Roadbed::Blocked).collect();
        let stretch =
            |steps| (u64::from(steps) * u64::from(percent) / 100).min(NO_WAY.into()) as u32;
        let mut walk = Walk::new(survey);
        let mut allowed: Vec<Vec<u32>> = Vec::new();
        for (index, &from) in survey.cities.iter().enumerate() {
            walk.explore(from, &land);
            allowed
                .push(survey.cities[..index].iter().map(|&to| stretch(walk.steps(to))).collect());
        }
        let met = allowed.iter().map(|row| vec![false; row.len()]).collect();
        Self { survey, roads, walk, allowed, met, work: 0 }
    }

    /// Short trips go first, because their shortcuts often mend the long ones.
    fn pairs_nearest_first(&self) -> Vec<(usize, usize)> {
        let all = (0..self.allowed.len()).flat_map(|from| (0..from).map(move |to| (from, to)));
        let mut pairs: Vec<_> =
            all.filter(|&(from, to)| self.allowed[from][to] != NO_WAY).collect();
        pairs.sort_by_key(|&(from, to)| self.allowed[from][to]);
        pairs
    }

    fn is_met(&mut self, from: usize, to: usize) -> bool {
        if !self.met[from][to] {
            self.check(from);
        }
        self.met[from][to]
    }

    /// Checks the trips from one city.
    fn check(&mut self, from: usize) {
        let reached = self.walk.explore(self.survey.cities[from], &self.roads);
        for (to, met) in self.met[from].iter_mut().enumerate() {
            *met = self.walk.steps(self.survey.cities[to]) <= self.allowed[from][to];
        }
        self.work += (reached + from) as u64;
    }

    /// Lays roads on `tiles`, and returns those that had none.
    fn build(&mut self, tiles: &[Node]) -> Vec<Node> {
        let mut laid = Vec::new();
        for &tile in tiles {
            if !self.roads[tile as usize] {
                self.roads[tile as usize] = true;
                laid.push(tile);
            }
        }
        laid
    }

    /// Drops the tiles that later shortcuts have made needless.
    fn thin(&mut self, links: &mut [Vec<Node>]) {
        let mut cities: Vec<usize> = (0..self.allowed.len()).collect();
        let budget_ends = self.work + THINNING_BUDGET;
        for link in links {
            link.retain(|&tile| self.work > budget_ends || !self.try_removing(tile, &mut cities));
        }
    }

    /// Takes the road off `tile`, unless a trip from one of `cities` needs it.
    fn try_removing(&mut self, tile: Node, cities: &mut [usize]) -> bool {
        self.roads[tile as usize] = false;
        let Some(objector) = cities.iter().position(|&from| self.has_long_trip(from)) else {
            return true;
        };
        self.roads[tile as usize] = true;
        // Whoever needs this tile probably needs the next one too, so ask there first.
        cities[..=objector].rotate_right(1);
        false
    }

    fn has_long_trip(&mut self, from: usize) -> bool {
        self.check(from);
        self.met[from].contains(&false)
    }
}

/// Finds cheapest paths of bounded length.
struct Router<'a> {
    survey: &'a Survey,
    costs: &'a TileCosts<'a>,
    cheapest: Vec<Cost>,
}

/// A way to `tile` that is cheaper than every way with fewer steps.
#[derive(Clone, Copy)]
struct Way {
    tile: Node,
    cost: Cost,
    previous: usize,
}

impl Router<'_> {
    /// The cheapest path of at most `allowed` steps, and the shortest of those.
    fn route(&mut self, [from, to]: [Node; 2], allowed: u32, roads: &[bool]) -> Vec<Node> {
        let grid = self.survey.grid;
        let goal = grid.pos(to as usize);
        let has_links = !self.survey.adjacency.links().is_empty();
        let steps_to_goal =
            |tile: Node| if has_links { 0 } else { grid.distance(grid.pos(tile as usize), goal) };
        let mut ways = vec![Way { tile: from, cost: 0, previous: 0 }];
        self.cheapest[from as usize] = 0;
        let (mut layer, mut arrival) = (0..1, 0);
        for steps_left in (0..allowed).rev() {
            for previous in layer.clone() {
                let Way { tile, cost, .. } = ways[previous];
                for next in self.survey.adjacency.of(tile) {
                    let price = if roads[next as usize] { 0 } else { self.costs.weight(next) };
                    let cost = cost + price;
                    let to_beat = self.cheapest[next as usize].min(self.cheapest[to as usize]);
                    if cost < to_beat && steps_to_goal(next) <= steps_left {
                        self.cheapest[next as usize] = cost;
                        if next == to {
                            arrival = ways.len();
                        }
                        ways.push(Way { tile: next, cost, previous });
                    }
                }
            }
            layer = layer.end..ways.len();
            if layer.is_empty() {
                break;
            }
        }
        for way in &ways {
            self.cheapest[way.tile as usize] = BLOCKED;
        }
        let back =
            std::iter::successors(Some(arrival), |&way| (way > 0).then(|| ways[way].previous));
        back.map(|way| ways[way].tile).collect()
    }
}
