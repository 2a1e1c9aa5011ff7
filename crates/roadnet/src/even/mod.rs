//! The greedy method where every tile but a city counts the same, as on a map without old roads.
//!
//! A flood from the network spends most of its time far from any city. Here the distance as the crow
//! flies says which city may be the nearest, a search on rows of bits from that city says whether it
//! is, and only the tiles on its shortest ways are weighed.

mod bitmap;
mod search;

use grid::{Grid, Topology};
use search::{REACH, Search};

use crate::steiner::{Cost, Node};

/// Every new tile is compared with every city, in 16 bits.
const MAX_PLACES: usize = 4096;
const MAX_SIDE: u32 = 1 << 14;
/// The rows of bits that may be searched for each tile of the map. In a maze a flood is quicker.
const ROWS_PER_TILE: usize = 4;

/// The start of a greedy network from the first of `terminals`, which often is all of it. It is
/// empty if other tiles than these weigh nothing.
pub(crate) fn grow(grid: Grid, weights: &[Cost], terminals: &[Node]) -> Vec<Node> {
    let mut places = terminals.to_vec();
    places.sort_unstable();
    places.dedup();
    let is_small = places.len() <= MAX_PLACES && grid.width().max(grid.height()) <= MAX_SIDE;
    let search = (is_small && places.len() > 1).then(|| Search::new(grid, weights, places.len()));
    let Some(mut search) = search.flatten() else { return Vec::new() };

    let (mut waiting, mut network) = (Waiting::new(grid, &places), Vec::new());
    let mut path = vec![terminals[0]];
    while search.work < ROWS_PER_TILE * weights.len() {
        for tile in path.drain(..) {
            search.join(tile);
            waiting.approach(tile);
            network.push(tile);
        }
        let Some((place, least)) = waiting.nearest().filter(|&(_, least)| least <= REACH) else {
            break;
        };
        // Looking twice as far each time keeps the failures in step with the last search.
        match search.steps(places[place], (2 * least).min(REACH)) {
            steps if steps == least => path = search.cheapest_path(),
            steps => waiting.least[place] = steps,
        }
    }
    if network.len() > 1 { network } else { Vec::new() }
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
                let network = super::grow(grid, &weights, &cities);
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
