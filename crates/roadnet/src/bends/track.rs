//! A forest of tiles, with what it costs, bends included.

use std::collections::{BTreeMap, BTreeSet};

use grid::search::flood;
use smallvec::SmallVec;

use super::ruler::Prices;
use crate::steiner::Node;

pub(super) struct Track<'a> {
    prices: Prices<'a>,
    is_place: Vec<bool>,
    is_laid: Vec<bool>,
    neighbours: BTreeMap<Node, SmallVec<[Node; 4]>>,
    cost: u128,
}

impl<'a> Track<'a> {
    /// Joins the places of the survey over `network`, which has no tile to spare.
    pub(super) fn new(prices: Prices<'a>, network: &[Node]) -> Self {
        let (places, blank) = (prices.survey.terminals(), vec![false; prices.survey.tiles.len()]);
        let mut track = Self {
            prices,
            is_place: blank.clone(),
            is_laid: blank,
            neighbours: BTreeMap::new(),
            cost: 0,
        };
        for &place in &places {
            track.is_place[place as usize] = true;
        }
        let mut left: BTreeSet<_> = network.iter().copied().collect();
        for place in places {
            flood(&mut Vec::from_iter(left.take(&place)), |tile, reached| {
                for next in prices.survey.adjacency.of(tile).filter(|next| left.remove(next)) {
                    track.lay(&[tile, next]);
                    reached.push(next);
                }
            });
        }
        track
    }

    pub(super) const fn cost(&self) -> u128 {
        self.cost
    }

    pub(super) fn tiles(&self) -> Vec<Node> {
        self.neighbours.keys().copied().filter(|&tile| self.is_laid[tile as usize]).collect()
    }

    pub(super) fn bends(&self) -> usize {
        self.neighbours.keys().filter(|&&tile| self.is_bend(tile)).count()
    }

    /// Whether a new stretch has to keep off `tile`.
    pub(super) fn has(&self, tile: Node) -> bool {
        self.is_laid[tile as usize] || self.is_place[tile as usize]
    }

    fn beside(&self, tile: Node) -> &[Node] {
        self.neighbours.get(&tile).map_or(&[], |beside| beside)
    }

    fn is_key(&self, tile: Node) -> bool {
        self.is_place[tile as usize] || self.beside(tile).len() != 2
    }

    fn is_bend(&self, tile: Node) -> bool {
        matches!(self.beside(tile), &[from, to] if !self.is_key(tile) && self.prices.bends([from, tile, to]))
    }

    /// The edge with which each stretch begins, at its lower end.
    pub(super) fn first_edges(&self) -> Vec<[Node; 2]> {
        let edges =
            self.neighbours.iter().flat_map(|(&tile, all)| all.iter().map(move |&it| [tile, it]));
        edges.filter(|&edge| self.stretch(edge).is_some_and(|it| it.first() < it.last())).collect()
    }

    /// The tiles from one place or junction to the next, if `edge` leaves one.
    pub(super) fn stretch(&self, edge @ [first, second]: [Node; 2]) -> Option<Vec<Node>> {
        let mut path = Vec::from(edge);
        if !self.is_key(first) || !self.beside(first).contains(&second) {
            return None;
        }
        while let [.., before, last] = path[..]
            && !self.is_key(last)
        {
            path.extend(self.beside(last).iter().filter(|&&next| next != before));
        }
        Some(path)
    }

    /// Up to about `count` tiles of the tree that holds `from`, nearest first.
    pub(super) fn nearest(&self, from: Node, count: usize) -> Vec<Node> {
        let mut reached = vec![(from, from)];
        flood(&mut reached, |(tile, parent), reached| {
            let onward = self.beside(tile).iter().filter(|&&next| next != parent);
            if reached.len() < count {
                reached.extend(onward.map(|&next| (next, tile)));
            }
        });
        reached.into_iter().map(|(tile, _)| tile).collect()
    }

    pub(super) fn lay(&mut self, path: &[Node]) {
        self.edit(path, SmallVec::push);
    }

    pub(super) fn lift(&mut self, path: &[Node]) {
        self.edit(path, |beside, other| beside.retain(|next| *next != other));
    }

    fn edit(&mut self, path: &[Node], change: impl Fn(&mut SmallVec<[Node; 4]>, Node)) {
        for (tile, other) in path.array_windows().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            self.cost -= self.price(tile);
            let beside = self.neighbours.entry(tile).or_default();
            change(beside, other);
            self.is_laid[tile as usize] = !beside.is_empty();
            self.cost += self.price(tile);
        }
    }

    fn price(&self, tile: Node) -> u128 {
        let bend = u128::from(self.is_bend(tile)) * self.prices.bend;
        u128::from(self.is_laid[tile as usize]) * self.prices.of_tile(tile) + bend
    }
}
