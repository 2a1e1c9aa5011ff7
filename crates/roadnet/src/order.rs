//! Splits a network into links from place to place, and puts them in build order.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::num::NonZero;

use grid::search::DisjointSets;

use crate::Survey;
use crate::steiner::{self, Compact, Node};
use crate::walk::{NO_WAY, Walk};

/// A network as links in build order. Each tile, old or new, is in the first link that needs it.
pub(crate) struct Layout {
    pub(crate) links: Vec<Vec<Node>>,
    /// For each city, the network that it is in, numbered in order of first appearance.
    pub(crate) network_of: Vec<u32>,
}

impl Layout {
    /// The links among the tiles of `network`; tiles that none needs are dropped.
    pub(crate) fn trace(survey: &Survey, network: &[Node]) -> Self {
        let roads = Roads::new(survey, network);
        let places: Vec<Node> = (0..roads.places).collect();
        let paths = steiner::spanning(&roads.graph(survey), &places);
        let links = paths.iter().map(|path| Link {
            ends: [path[0], path[path.len() - 1]],
            turns: path.iter().map(|&node| survey.tile(roads.tiles[node as usize]).turns()).sum(),
        });
        let mut groups = Groups::new(places.len(), links.collect());

        let mut left: Vec<_> = roads.tiles.iter().copied().map(Some).collect();
        let mut take = |node: &Node| left[*node as usize].take();
        let order = groups.join_all().into_iter();
        let links = order.map(|link| paths[link].iter().filter_map(&mut take).collect()).collect();

        let group = |&city| roads.node(city).map(|place| groups.sets.find(place));
        Self { links, network_of: number(survey.cities.iter().map(group), places.len()) }
    }

    /// Counts all the cities of `survey`, of which it was traced for the `chosen`. It returns the
    /// places that neither its roads nor the old ones join to those.
    pub(crate) fn widen(&mut self, survey: &Survey, chosen: &BTreeSet<Node>) -> Vec<Node> {
        let (roads, places) = (survey.roads_with(self.tiles()), survey.terminals());
        let (mut walk, mut groups) = (Walk::new(survey), BTreeMap::new());
        let is_place: BTreeSet<_> = places.iter().copied().collect();
        for (group, &place) in (0..).zip(chosen.iter().chain(&places)) {
            if let Entry::Vacant(entry) = groups.entry(place) {
                entry.insert(group);
                walk.explore(&[place], &roads, if roads[place as usize] { NO_WAY } else { 0 });
                let joined = walk.reached().iter().filter(|tile| is_place.contains(tile));
                groups.extend(joined.map(|&place| (place, group)));
            }
        }
        let of_cities = survey.cities.iter().map(|city| groups.get(city).copied());
        self.network_of = number(of_cities, chosen.len() + places.len());
        groups
            .into_iter()
            .filter(|&(_, group)| group as usize >= chosen.len())
            .map(|it| it.0)
            .collect()
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Node> {
        self.links.iter().flatten().copied()
    }
}

/// Numbers `groups`, which are below `count`, in order of first appearance. Each `None` stands alone.
fn number(groups: impl Iterator<Item = Option<u32>>, count: usize) -> Vec<u32> {
    let (mut numbers, mut last) = (vec![None; count], 0);
    let mut fresh = || {
        last += 1;
        last - 1
    };
    let number = |group: Option<u32>| match group {
        Some(group) => *numbers[group as usize].get_or_insert_with(&mut fresh),
        None => fresh(),
    };
    groups.map(number).collect()
}

/// The tiles of a network, numbered from 0 with the places to join first.
struct Roads {
    tiles: Vec<Node>,
    places: Node,
    numbers: Vec<Option<NonZero<Node>>>,
}

impl Roads {
    fn new(survey: &Survey, network: &[Node]) -> Self {
        let mut roads =
            Self { tiles: Vec::new(), places: 0, numbers: vec![None; survey.tiles.len()] };
        roads.add(&survey.terminals());
        roads.places = roads.tiles.len() as Node;
        // Sorted, so that the same tiles get the same build order however they were found.
        let mut network = network.to_vec();
        network.sort_unstable();
        roads.add(&network);
        roads
    }

    fn add(&mut self, tiles: &[Node]) {
        for &tile in tiles {
            if self.node(tile).is_none() {
                self.tiles.push(tile);
                self.numbers[tile as usize] = NonZero::new(self.tiles.len() as Node);
            }
        }
    }

    fn node(&self, tile: Node) -> Option<Node> {
        self.numbers[tile as usize].map(|number| number.get() - 1)
    }

    /// Weighed by build time and then steps.
    fn graph(&self, survey: &Survey) -> Compact {
        let weight = |&tile| (survey.tile(tile).turns() << Survey::MAX_TILES.ilog2()) + 1;
        let mut weights: Vec<_> = self.tiles.iter().map(weight).collect();
        weights[..self.places as usize].fill(0);
        Compact::new(weights, |node, arcs| {
            let around = survey.adjacency.of(self.tiles[node as usize]);
            arcs.extend(around.filter_map(|tile| Some((self.node(tile)?, 0))));
        })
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
            let absorbed = if group == a { b } else { a };
            let absorbed = std::mem::take(&mut self.touching[absorbed as usize]);
            let mut touching = std::mem::take(&mut self.touching[group as usize]);
            touching.extend(absorbed);
            touching.retain(|&other| other != link);
            // Merits only rise, and only around the new group, so queueing its best link is enough.
            queue.extend(touching.iter().map(|&other| self.merit(other)).max());
            self.touching[group as usize] = touching;
        }
        order
    }

    /// Pairs of places joined per turn of work, in fixed point. Of equals, the earlier link wins.
    fn merit(&mut self, link: usize) -> (u64, Reverse<usize>) {
        let [a, b] = self.links[link].ends.map(|end| u64::from(self.sets.size(end)));
        (((a * b) << 32).checked_div(self.links[link].turns).unwrap_or(u64::MAX), Reverse(link))
    }
}
