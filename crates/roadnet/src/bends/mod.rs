//! Straighter roads, where bends have a price.
//!
//! A bend is a new tile, other than a place or a junction, at which a road changes its direction. Each
//! stretch of the tree is taken out in turn, and the two sides are joined again by a search that
//! knows directions.

mod ruler;
mod track;

use crate::Survey;
use crate::costs::TileCosts;
use crate::steiner::Node;
use ruler::{Prices, Ruler};
use track::Track;

/// The most sweeps over all stretches.
const SWEEPS: usize = 6;
/// How far along the tree a new stretch may end: so many tiles, and more for each that was taken out.
const WINDOW: (usize, usize) = (16, 3);

pub(crate) struct Straightener<'a> {
    survey: &'a Survey,
    prices: Prices<'a>,
    ruler: Ruler<'a>,
}

impl<'a> Straightener<'a> {
    /// A bend costs `percent` of a tile or turn.
    pub(crate) fn new(survey: &'a Survey, costs: &'a TileCosts, percent: u32) -> Self {
        let prices = Prices::new(survey, costs, percent);
        Self { survey, prices, ruler: Ruler::new(prices) }
    }

    /// The tiles of a tree that costs no more than `network` with its bends.
    pub(crate) fn tree(&mut self, network: &[Node]) -> Vec<Node> {
        let mut track = Track::new(self.prices, network);
        for _ in 0..SWEEPS {
            let before = track.cost();
            for edge in track.first_edges() {
                self.relay(&mut track, edge);
            }
            if track.cost() == before {
                break;
            }
        }
        track.tiles()
    }

    fn relay(&mut self, track: &mut Track, edge: [Node; 2]) {
        let Some(old) = track.stretch(edge).filter(|old| old.len() > 2) else { return };
        let before = track.cost();
        track.lift(&old);
        let window = WINDOW.0 + WINDOW.1 * old.len();
        let [from, to] = [old[0], old[old.len() - 1]].map(|end| track.nearest(end, window));
        let bound = self.prices.of_path(&old) + self.prices.bend;
        if let Some(new) = self.ruler.path(&from, &to, bound, |tile| track.has(tile)) {
            track.lay(&new);
            if track.cost() < before {
                return;
            }
            track.lift(&new);
        }
        track.lay(&old);
    }

    /// Straightens the unbranched runs of a shortcut among `roads`, without making any trip longer.
    pub(crate) fn shortcut(&mut self, link: &[Node], roads: &mut [bool]) -> Vec<Node> {
        let adjacency = &self.survey.adjacency;
        let beside = |tile: Node, roads: &[bool]| -> Vec<Node> {
            adjacency.of(tile).filter(|&next| next != tile && roads[next as usize]).collect()
        };
        let is_plain = |tile| beside(tile, roads).len() == 2;
        let is_run =
            |&a: &Node, &b: &Node| is_plain(a) && is_plain(b) && beside(a, roads).contains(&b);
        let runs: Vec<_> = link.chunk_by(is_run).collect();
        let mut relay = |run: &[Node]| {
            let outer = |end: Node| {
                let beside = Some(beside(end, roads)).filter(|beside| beside.len() == 2)?;
                beside.into_iter().find(|tile| !run.contains(tile))
            };
            let (from, to) =
                outer(run[0]).zip(outer(run[run.len() - 1])).filter(|_| run.len() > 1)?;
            let old = [&[from], run, &[to]].concat();
            let is_taken = |tile: Node| roads[tile as usize] && !run.contains(&tile);
            let new = self.ruler.path(&[from], &[to], self.prices.of_path(&old), is_taken)?;
            let new = new.get(1..new.len() - 1).filter(|new| new.len() <= run.len())?.to_vec();
            for &tile in run {
                roads[tile as usize] = false;
            }
            for &tile in &new {
                roads[tile as usize] = true;
            }
            Some(new)
        };
        runs.into_iter().flat_map(|run| relay(run).unwrap_or_else(|| run.to_vec())).collect()
    }

    /// What the bends of the tree on `network` cost, in hundredths of a tile or turn.
    pub(crate) fn surcharge(&self, network: &[Node]) -> u128 {
        u128::from(self.prices.percent) * Track::new(self.prices, network).bends() as u128
    }
}
