//! Splits a network into links from place to place, and puts them in build order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Survey;
use crate::costs::TileCosts;
use crate::steiner::{self, DisjointSets, Node};

/// A network as links in build order. Each tile, old or new, is in the first link that needs it.
pub(crate) struct Layout {
    pub(crate) links: Vec<Vec<Node>>,
    /// For each city, the network that it is in, numbered in order of first appearance.
    pub(crate) network_of: Vec<u32>,
}

impl Layout {
    /// The links among the tiles of `network`; tiles that none needs are dropped.
    pub(crate) fn trace(survey: &Survey, network: &[Node]) -> Self {
        let mut terminals = survey.terminals();
        terminals.sort_unstable();
        terminals.dedup();
        let place = |tile: Node| terminals.partition_point(|&other| other < tile) as u32;
        let paths = steiner::spanning(&TileCosts::within(survey, network), &terminals);
        let links = paths.iter().map(|path| Link {
            ends: [place(path[0]), place(path[path.len() - 1])],
            turns: path.iter().map(|&tile| survey.tile(tile).turns()).sum(),
        });
        let mut groups = Groups::new(terminals.len(), links.collect());

        let mut taken = vec![false; survey.tiles.len()];
        let mut take = |tile: &Node| !std::mem::replace(&mut taken[*tile as usize], true);
        let order = groups.join_all().into_iter();
        let links =
            order.map(|link| paths[link].iter().copied().filter(&mut take).collect()).collect();

        let (mut numbers, mut next) = (vec![None; terminals.len()], 0..);
        let network_of = survey.cities.iter().filter_map(|&city| {
            let number = &mut numbers[groups.sets.find(place(city)) as usize];
            *number = number.or_else(|| next.next());
            *number
        });
        Self { links, network_of: network_of.collect() }
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Node> {
        self.links.iter().flatten().copied()
    }
}

struct Link {
    ends: [u32; 2],
    turns: u64,
}

/// Places, grouped by the links built so far.
struct Groups {
    links: Vec<Link>,
    sets: DisjointSets,
    /// The unbuilt links that touch each group.
    touching: Vec<Vec<usize>>,
}

impl Groups {
    fn new(places: usize, links: Vec<Link>) -> Self {
        let mut touching = vec![Vec::new(); places];
        for (index, link) in links.iter().enumerate() {
            link.ends.iter().for_each(|&end| touching[end as usize].push(index));
        }
        Self { links, sets: DisjointSets::new(places), touching }
    }

    /// Builds every link, always the one that joins the most pairs of places per turn of work.
    fn join_all(&mut self) -> Vec<usize> {
        let mut queue: BinaryHeap<_> = (0..self.links.len()).map(|link| self.merit(link)).collect();
        let mut order = Vec::with_capacity(self.links.len());
        while let Some((_, Reverse(link))) = queue.pop() {
            let [a, b] = self.links[link].ends.map(|end| self.sets.find(end));
            if !self.sets.join(a, b) {
                continue;
            }
            order.push(link);
            let group = self.sets.find(a);
            let absorbed = std::mem::take(&mut self.touching[(a + b - group) as usize]);
            let mut touching = std::mem::take(&mut self.touching[group as usize]);
            touching.extend(absorbed);
            touching.retain(|&other| other != link);
            // Merits only rise, and only around the new group, so queueing its best link is enough.
            queue.extend(touching.iter().map(|&other| self.merit(other)).max());
            self.touching[group as usize] = touching;
        }
        order
    }

    fn merit(&mut self, link: usize) -> (u64, Reverse<usize>) {
        let [a, b] = self.links[link].ends.map(|end| u64::from(self.sets.size(end)));
        (((a * b) << 32).checked_div(self.links[link].turns).unwrap_or(u64::MAX), Reverse(link))
    }
}
