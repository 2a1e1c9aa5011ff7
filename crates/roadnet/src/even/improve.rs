//! The local search for many cities on a map where every other tile counts the same.

use grid::Grid;

use super::bitmap::Bitmap;
use super::rejoin::{COLUMNS, MOST_ROWS, Rings};
use crate::costs::TileCosts;
use crate::steiner::{BLOCKED, Cost, Edge, Graph, Node, Pieces, Rejoiner, Surgeon, Window};

/// With fewer places there is time for a search in which what breaks ties counts throughout.
const LEAST_PLACES: usize = 48;
const PIECES: usize = 5;
const WINDOW: Window = Window(16, 4);

/// The tiles of a network with no more of them than `start`, if the map suits.
pub(crate) fn improve(
    grid: Grid,
    costs: &TileCosts,
    terminals: &[Node],
    start: &[Node],
    effort: u32,
) -> Option<Vec<Node>> {
    let (weights, wrap) = (costs.weights(), grid.wrap());
    // A window must not meet itself across a seam.
    let is_roomy = (!wrap.x() || grid.width() as i32 > COLUMNS)
        && (!wrap.y() || grid.height() as i32 > MOST_ROWS + 4);
    if terminals.len() < LEAST_PLACES || !is_roomy || !super::is_even(weights, terminals) {
        return None;
    }
    let vacant = Bitmap::select(grid, weights, |weight| (1..BLOCKED).contains(weight));
    let (surgeon, rings) =
        (Surgeon::new(costs, terminals, start), Rings::new(grid, weights, vacant));
    let mut sweeper = Sweeper {
        grid,
        costs,
        surgeon,
        rings,
        rejoiner: None,
        budget: u64::from(effort) * terminals.len() as u64,
    };
    sweeper.note(start.iter().copied());
    Some(sweeper.sweep(start.to_vec()))
}

struct Sweeper<'a> {
    grid: Grid,
    costs: &'a TileCosts<'a>,
    surgeon: Surgeon<'a, TileCosts<'a>>,
    rings: Rings<'a>,
    /// For the cuts that are too large for a window.
    rejoiner: Option<Rejoiner<'a, TileCosts<'a>>>,
    budget: u64,
}

impl Sweeper<'_> {
    /// Makes a move at each key tile that no earlier move has cut, and gives the tiles that are left.
    fn sweep(mut self, mut tiles: Vec<Node>) -> Vec<Node> {
        let mut is_done = vec![false; self.costs.len()];
        for at in 0..tiles.len() {
            let tile = tiles[at];
            if self.surgeon.tree.is_key(tile) && !is_done[tile as usize] {
                let pieces = self.surgeon.cut(tile, PIECES, WINDOW);
                pieces.cuts.iter().for_each(|&cut| is_done[cut as usize] = true);
                self.rejoin(&pieces, &mut tiles);
            }
        }
        tiles.retain(|&tile| !self.surgeon.tree.neighbours(tile).is_empty());
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    fn rejoin(&mut self, pieces: &Pieces, tiles: &mut Vec<Node>) {
        let removed = pieces.removed.iter().flatten().copied();
        self.note(removed.clone());
        let edges = if self.rings.frame(pieces) {
            let tiles = (pieces.bound / self.costs.unit()) as usize;
            self.rings.solve(pieces, tiles)
        } else {
            let rejoiner = self.rejoiner.get_or_insert_with(|| Rejoiner::new(self.costs));
            rejoiner.solve(&self.surgeon.tree, pieces, self.budget)
        };
        let edges = edges.filter(|edges| self.price(edges) <= pieces.bound);
        self.surgeon.mend(pieces, edges.as_deref());
        tiles.extend(edges.iter().flatten().flatten());
        self.note(removed.chain(edges.into_iter().flatten().flatten()));
    }

    /// At least what `edges` add to the tree.
    fn price(&self, edges: &[Edge]) -> Cost {
        let mut tiles = edges.concat();
        tiles.retain(|&tile| self.surgeon.tree.neighbours(tile).is_empty());
        tiles.sort_unstable();
        tiles.dedup();
        tiles.into_iter().map(|tile| self.costs.weight(tile)).sum()
    }

    /// Tells the rings which of `tiles` are in the tree.
    fn note(&mut self, tiles: impl Iterator<Item = Node>) {
        for tile in tiles {
            let is_vacant =
                self.surgeon.tree.neighbours(tile).is_empty() && self.costs.weight(tile) > 0;
            self.rings.vacant.set(self.grid.pos(tile as usize), is_vacant);
        }
    }
}
