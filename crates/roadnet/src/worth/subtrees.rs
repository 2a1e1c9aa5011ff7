//! The best connected parts of one tree, by dynamic programming from its leaves.

use super::offer::{Offer, Picks};
use crate::steiner::{Node, Tree};

/// The best offers among the parts of `tree` that have a city, each with its terminals. `own` is what a
/// node brings by itself.
pub(super) fn best_parts(
    tree: &Tree,
    terminals: usize,
    limit: u64,
    own: impl Fn(Node) -> Offer,
) -> Vec<(Offer, Vec<Node>)> {
    let mut picks = Picks::new(limit, terminals);
    let order = tree.parents();
    // By place in the order, the parts whose topmost node it is, without that node.
    let mut below = vec![vec![Offer::NOTHING]; order.len()];
    let mut wholes = Vec::new();
    for (at, &(node, parent)) in order.iter().enumerate().rev() {
        let is_terminal = tree.is_terminal(node);
        let own = if is_terminal { picks.name(&own(node), [node; 2]) } else { own(node) };
        let mut parts = picks.sums(&std::mem::take(&mut below[at]), &[own]);
        if is_terminal || tree.neighbours(node).len() > 2 {
            wholes.extend(parts.iter().filter(|part| part.has_city));
            wholes = picks.best(wholes);
        }
        parts.push(Offer::NOTHING);
        below[parent] = picks.sums(&below[parent], &parts);
    }
    let terminals = |offer: &Offer| picks.names(offer).into_iter().map(|name| name[0]).collect();
    wholes.iter().map(|offer| (*offer, terminals(offer))).collect()
}
