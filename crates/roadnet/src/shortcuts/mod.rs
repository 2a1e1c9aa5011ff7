//! Links that bound the detour of every trip: a greedy spanner, then thinned.

mod pairs;
mod roadmap;
mod router;
mod thinning;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pairs::{Pair, Pairs};
use roadmap::Roadmap;
use router::Router;
use thinning::Thinning;

use crate::Survey;
use crate::costs::TileCosts;
use crate::order::Layout;
use crate::steiner::{BLOCKED, Cost, Graph, Node};

/// The longest trips that the first round mends.
const FIRST_ROUND: u32 = 16;

/// The tiles that were laid for one pair of cities.
type Shortcut = (Pair, Vec<Node>);

/// The links to add to `layout` so that no trip takes over `percent` of the shortest way. The
/// `offered` tiles are used before any others.
pub(crate) fn find(
    survey: &Survey,
    costs: &TileCosts,
    layout: &Layout,
    offered: &[Node],
    percent: u32,
) -> Vec<Vec<Node>> {
    let mut roads = Roadmap::new(survey, &survey.roads_with(layout.tiles()));
    let offered = roads.lay(offered);
    let mut pairs = Pairs::new(survey, roads, &layout.network_of, percent);
    let mut router = Router::new(survey);
    let shortcuts =
        mend(&mut pairs, &mut router, FIRST_ROUND, costs.unit(), |tile| costs.weight(tile));

    let before = pairs.roads.is_laid.clone();
    let mut thinning = Thinning::new(survey, &mut pairs);
    thinning.thin(None, &offered);
    for (pair, tiles) in &shortcuts {
        thinning.thin(Some(*pair), tiles);
    }
    // Thinning asked only the cities nearby. What the others miss is put back.
    if pairs.roads.is_laid != before {
        pairs.forget_trips();
        mend(
            &mut pairs,
            &mut router,
            u32::MAX,
            1,
            |tile| if before[tile as usize] { 1 } else { BLOCKED },
        );
    }

    let links = [offered].into_iter().chain(shortcuts.into_iter().map(|(_, tiles)| tiles));
    let stays = |&tile: &Node| pairs.roads.is_laid[tile as usize];
    links.map(|link| link.into_iter().filter(stays).collect()).collect()
}

/// Lays the cheapest roads, at `price` a tile, that make each trip short enough. Short trips go
/// first, because their shortcuts often mend the long ones: those allowed up to `round` steps, then
/// up to twice that, and so on.
fn mend(
    pairs: &mut Pairs,
    router: &mut Router,
    mut round: u32,
    unit: Cost,
    price: impl Fn(Node) -> Cost,
) -> Vec<Shortcut> {
    let mut shortcuts = Vec::new();
    loop {
        let earlier = shortcuts.len();
        let doubts = pairs.doubts(round).into_iter();
        let mut queue: BinaryHeap<_> =
            doubts.map(|pair| Reverse((pairs.allowed(pair), pair))).collect();
        while let Some(Reverse((allowed, pair))) = queue.pop() {
            if pairs.allowed(pair) == allowed {
                if pairs.is_met(pair) {
                    continue;
                }
                pairs.measure(pair);
            }
            if pairs.allowed(pair) == allowed {
                let price = |tile| if pairs.roads.is_laid[tile as usize] { 0 } else { price(tile) };
                let path = router.route(pairs.ends(pair), allowed, unit, price);
                shortcuts.push((pair, pairs.roads.lay(&path)));
            } else if pairs.allowed(pair) <= round {
                queue.push(Reverse((pairs.allowed(pair), pair)));
            }
        }
        if round >= pairs.longest {
            return shortcuts;
        }
        // Once a round adds little, the trips that are left can all be checked at once.
        let is_settled = 4 * (shortcuts.len() - earlier) < earlier;
        round = if is_settled { u32::MAX } else { round.saturating_mul(2) };
    }
}
