//! The greedy method where every tile but a city counts the same, as on a map without old roads.
//!
//! A flood from the network spends most of its time far from any city. Here the distance as the crow
//! flies says which city may be the nearest, a search on rows of bits from that city says whether it
//! is, and only the tiles on its shortest ways are weighed.

mod bitmap;
mod improve;
mod islands;
mod rejoin;
mod search;
mod spread;

use std::collections::BTreeSet;

use grid::search::flood;
use grid::{Grid, Topology};
pub(crate) use improve::improve;
use search::{REACH, Search};

use crate::adjacency::Links;
use crate::steiner::{Cost, HeadStart, Node};

/// Every new tile is compared with every city, in 16 bits.
const MAX_PLACES: usize = 4096;
const MAX_SIDE: u32 = 1 << 14;
/// The rows of bits that may be searched for each tile of the map. In a maze a flood is quicker.
const ROWS_PER_TILE: usize = 4;

/// The start of a greedy network on each landmass, from the first of its `terminals`, which often is
/// all of it; and the terminals of those where it is not. It is empty if other tiles weigh nothing.
/// All `links` end on terminals.
pub(crate) fn grow(grid: Grid, weights: &[Cost], links: &Links, terminals: &[Node]) -> HeadStart {
    let mut start = HeadStart::default();
    if grid.width().max(grid.height()) > MAX_SIDE || !is_even(weights, terminals) {
        return HeadStart::none(terminals);
    }
    let mut search = Search::new(grid, weights);
    for places in
        islands::islands(grid, weights, links, terminals).into_iter().filter(|it| it.len() > 1)
    {
        let first = start.network.len();
        if places.len() > MAX_PLACES || !join(&mut search, links, &places, &mut start.network) {
            start.unfinished.push((places, start.network.split_off(first)));
        }
    }
    start
}

/// Adds to `network` from the first of `places` on, and says whether it has got to all.
fn join(search: &mut Search, links: &Links, places: &[Node], network: &mut Vec<Node>) -> bool {
    let (grid, mut path, mut places) = (search.grid, vec![places[0]], places.to_vec());
    places.sort_unstable();
    let mut waiting = Waiting::new(grid, &places);
    loop {
        // A path ends on the only place that it has, and what is linked to that comes for nothing.
        let mut linked = Vec::from_iter(path.pop());
        let mut met = BTreeSet::from_iter(linked.clone());
        flood(&mut linked, |end, linked| {
            linked.extend(links.get(&end).into_iter().flatten().filter(|&&it| met.insert(it)));
        });
        for tile in path.drain(..).chain(linked) {
            search.join(tile);
            waiting.approach(tile);
            network.push(tile);
        }
        let is_quick = |&(_, least): &(usize, i16)| {
            least <= REACH && search.work < ROWS_PER_TILE * grid.area()
        };
        let Some((place, least)) = waiting.nearest().filter(is_quick) else {
            return waiting.least.iter().all(|&least| least == 0);
        };
        // Looking twice as far each time keeps the failures in step with the last search.
        match search.steps(places[place], (2 * least).min(REACH)) {
            steps if steps == least => path = search.cheapest_path(),
            steps => waiting.least[place] = steps,
        }
    }
}

/// Whether only the `places` weigh nothing.
fn is_even(weights: &[Cost], places: &[Node]) -> bool {
    let places = BTreeSet::from_iter(places).len();
    weights.iter().filter(|&&weight| weight == 0).nth(places).is_none()
}

/// The places, each with a number of steps that its way to the network cannot beat: 0 once it is joined.
struct Waiting {
    grid: Grid,
    xs: Vec<i16>,
    ys: Vec<i16>,
    least: Vec<i16>,
}

impl Waiting {
    fn new(grid: Grid, places: &[Node]) -> Self {
        let positions = places.iter().map(|&place| grid.pos(place as usize));
        let (xs, ys) = positions.map(|pos| (pos.x as i16, pos.y as i16)).unzip();
        Self { grid, xs, ys, least: vec![i16::MAX; places.len()] }
    }

    /// Takes note that the network has got to `tile`.
    fn approach(&mut self, tile: Node) {
        let (grid, pos) = (self.grid, self.grid.pos(tile as usize));
        let round = |wraps, side| if wraps { side as i16 } else { i16::MAX };
        let (across, down) =
            (round(grid.wrap().x(), grid.width()), round(grid.wrap().y(), grid.height()));
        // A step crosses one column at most, and one row or two.
        let halves = i16::from(matches!(grid.topology(), Topology::Iso | Topology::IsoHex));
        for ((least, x), y) in self.least.iter_mut().zip(&self.xs).zip(&self.ys) {
            let (dx, dy) = ((x - pos.x as i16).abs(), (y - pos.y as i16).abs());
            let steps = dx.min(across - dx).max((dy.min(down - dy) + halves) >> halves);
            *least = steps.min(*least);
        }
    }

    fn nearest(&self) -> Option<(usize, i16)> {
        let unjoined = self.least.iter().map(|&least| if least == 0 { i16::MAX } else { least });
        let least = unjoined.min()?;
        Some((self.least.iter().position(|&own| own == least)?, least))
    }
}

#[cfg(test)]
mod tests {
    use grid::{Grid, Topology, Wrap};
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use crate::steiner::{BLOCKED, Cost, Node};

    const TILE: Cost = 1 << 20;

    /// What it costs to join each tile to `network`, its own weight aside, by Bellman and Ford.
    fn arrivals(grid: Grid, weights: &[Cost], network: &[Node]) -> Vec<Cost> {
        let (mut costs, mut pending) =
            (vec![BLOCKED; weights.len()], std::collections::VecDeque::new());
        pending.extend(network.iter().map(|&tile| (tile as usize, 0)));
        while let Some((tile, cost)) = pending.pop_front() {
            if cost < costs[tile] && weights[tile] < BLOCKED {
                costs[tile] = cost;
                // A way through another city is that city's own.
                if weights[tile] == 0 && !network.contains(&(tile as Node)) {
                    continue;
                }
                let onward =
                    if network.contains(&(tile as Node)) { 0 } else { cost + weights[tile] };
                pending.extend(
                    grid.neighbours(grid.pos(tile)).map(|pos| (grid.index(pos).unwrap(), onward)),
                );
            }
        }
        costs
    }

    fn is_joined(grid: Grid, weights: &[Cost], from: Node, to: Node) -> bool {
        let plain: Vec<_> = weights.iter().map(|&weight| weight.max(1)).collect();
        arrivals(grid, &plain, &[from])[to as usize] < BLOCKED
    }

    #[test]
    fn each_path_is_the_cheapest_to_a_nearest_city() {
        use Topology::{Hex, Iso, IsoHex, Square4, Square8};
        let (mut random, mut paths) = (ChaCha8Rng::seed_from_u64(1), 0);
        for (topology, wrap) in [Square4, Square8, Iso, Hex, IsoHex]
            .into_iter()
            .flat_map(|topology| [Wrap::None, Wrap::X, Wrap::Both].map(|wrap| (topology, wrap)))
        {
            for (width, height) in [(3, 30), (150, 6), (20, 20)] {
                let grid = Grid::new(width, height, topology, wrap).unwrap();
                let weigh = |_| match random.next_u32() % 8 {
                    0 => BLOCKED,
                    turns => TILE + Cost::from(turns),
                };
                let mut weights: Vec<_> = grid.tiles().map(weigh).collect();
                let cities: Vec<Node> =
                    (0..8).map(|_| random.next_u32() % (width * height)).collect();
                for &city in &cities {
                    weights[city as usize] = 0;
                }
                let links = super::Links::new();
                let islands = super::islands::islands(grid, &weights, &links, &cities);
                for island in &islands {
                    assert!(
                        cities.iter().all(|city| island.contains(city)
                            == is_joined(grid, &weights, island[0], *city)),
                        "{grid:?}"
                    );
                }
                let (cities, mut network) = (&islands[0], Vec::new());
                super::join(&mut super::Search::new(grid, &weights), &links, cities, &mut network);
                let mut joined = 1;
                for path in network
                    .get(1..)
                    .unwrap_or_default()
                    .split_inclusive(|tile| cities.contains(tile))
                {
                    let costs = arrivals(grid, &weights, &network[..joined]);
                    let waiting = cities.iter().filter(|city| !network[..joined].contains(city));
                    let cost: Cost = path.iter().map(|&tile| weights[tile as usize]).sum();
                    assert_eq!(cost, costs[path[path.len() - 1] as usize], "{grid:?}");
                    assert_eq!(
                        Some(cost / TILE),
                        waiting.map(|&city| costs[city as usize] / TILE).min()
                    );
                    (joined, paths) = (joined + path.len(), paths + 1);
                }
            }
        }
        assert!(paths > 200, "{paths}");
    }
}
