//! Cheapest paths of bounded length.

use crate::Survey;
use crate::steiner::{BLOCKED, Cost, Node};

pub(super) struct Router<'a> {
    survey: &'a Survey,
    cheapest: Vec<Cost>,
    /// By tile, the fewest steps that could lead to the goal; known where `cheapest` is.
    to_goal: Vec<u32>,
    /// The tiles at which it is.
    seen: Vec<Node>,
    ways: Vec<Way>,
}

/// A way to `tile` that is cheaper than every way with fewer steps.
#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    tile: Node,
    previous: u32,
}

impl<'a> Router<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let area = survey.tiles.len();
        Self {
            survey,
            cheapest: vec![BLOCKED; area],
            to_goal: vec![0; area],
            seen: Vec::new(),
            ways: Vec::new(),
        }
    }

    /// The cheapest path of at most `allowed` steps, and the shortest of those. Only what saves a
    /// whole `unit` of cost is worth more steps.
    pub(super) fn route(
        &mut self,
        [from, to]: [Node; 2],
        allowed: u32,
        unit: Cost,
        price: impl Fn(Node) -> Cost,
    ) -> Vec<Node> {
        let Self { survey, cheapest, to_goal, seen, ways } = self;
        let goal = survey.grid.pos(to as usize);
        ways.clear();
        ways.push(Way { tile: from, cost: 0, previous: 0 });
        cheapest[from as usize] = 0;
        let (mut layer, mut arrival) = (0..1, 0);
        for steps_left in (0..allowed).rev() {
            for previous in layer.clone() {
                let Way { tile, cost, .. } = ways[previous];
                let to_beat = cheapest[to as usize];
                let is_gain = |cheapest: &[Cost], next| {
                    cost + price(next) < cheapest[next as usize].min(to_beat)
                };
                survey.adjacency.visit(tile, cheapest.as_mut_slice(), is_gain, |cheapest, next| {
                    let (at, cost) = (next as usize, cost + price(next));
                    if cheapest[at] == BLOCKED {
                        to_goal[at] = survey.least_steps(survey.grid.pos(at), goal);
                        seen.push(next);
                    }
                    // A tile that is too far from the goal now will be from here on.
                    cheapest[at] = if to_goal[at] <= steps_left { cost } else { 0 };
                    if to_goal[at] <= steps_left {
                        ways.push(Way { tile: next, cost, previous: previous as u32 });
                    }
                });
            }
            layer = layer.end..ways.len();
            // Of several ways to one tile in as many steps, only the last and cheapest goes on.
            let mut kept = layer.start;
            for at in layer.clone() {
                let way = ways[at];
                ways[kept] = way;
                arrival = if way.tile == to { kept } else { arrival };
                kept += usize::from(way.cost == cheapest[way.tile as usize]);
            }
            ways.truncate(kept);
            layer.end = kept;
            ways[layer.clone()].iter().for_each(|way| cheapest[way.tile as usize] &= !(unit - 1));
            if layer.is_empty() {
                break;
            }
        }
        seen.drain(..).chain([from]).for_each(|tile| cheapest[tile as usize] = BLOCKED);
        let back = |&way: &usize| (way > 0).then(|| ways[way].previous as usize);
        std::iter::successors(Some(arrival), back).map(|way| ways[way].tile).collect()
    }
}
