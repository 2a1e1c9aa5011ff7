//! A search over the places of all units at once, with lazy constraints (Okumura, 2023).
//!
//! The floor proposes the next arrangement, and the search goes on from there, depth first. Each
//! time that it comes back to an arrangement it binds a few more units to given steps, so that in
//! the end it has tried everything.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::{cmp::Reverse, iter};

use crate::Tile;
use crate::dice::scatter;
use crate::floor::{Floor, Forks, Scene};

/// A search that gets no more units home changes its mind about forks after every so many turns.
const SPELL: u64 = 96;

#[derive(Clone, Debug)]
pub(crate) struct Search {
    nodes: Vec<Node>,
    /// The nodes to go on from, the next one last.
    open: Vec<usize>,
    /// The nodes by their digests.
    known: BTreeMap<u64, usize>,
    seed: u64,
    /// The fewest units that have been under way at once, and the turns since then.
    fewest: usize,
    stagnation: u64,
}

/// An arrangement of the units.
#[derive(Clone, Debug)]
struct Node {
    places: Vec<Tile>,
    /// The units, those first that have been under way for longest.
    order: Vec<u32>,
    parent: Option<usize>,
    /// The steps from the start, or more if a short cut has been found since.
    depth: usize,
    /// How many successors have been asked for.
    tries: u64,
}

/// What a turn of the search came to.
pub(crate) enum Outcome {
    /// An arrangement that it had not seen, by its number.
    New(usize),
    Nothing,
    /// It has seen all that can be reached.
    Exhausted,
}

impl Search {
    /// The start is arrangement 0.
    pub(crate) fn new(scene: &impl Scene, places: Vec<Tile>, seed: u64) -> Self {
        let mut order: Vec<_> = (0..places.len() as u32).collect();
        order.sort_by_key(|&unit| Reverse(scene.distance(unit as usize, places[unit as usize])));
        let start = Node { places, order, parent: None, depth: 0, tries: 0 };
        let known = BTreeMap::from([(start.digest(), 0)]);
        Self { nodes: vec![start], open: vec![0], known, seed, fewest: usize::MAX, stagnation: 0 }
    }

    pub(crate) fn places(&self, node: usize) -> &[Tile] {
        &self.nodes[node].places
    }

    /// The arrangements from `node` back to the start.
    pub(crate) fn way_back(&self, node: usize) -> impl Iterator<Item = &[Tile]> {
        iter::successors(Some(node), |&node| self.nodes[node].parent).map(|node| self.places(node))
    }

    /// How many arrangements it has seen.
    pub(crate) const fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The turns since it last got more units home than ever.
    pub(crate) const fn stagnation(&self) -> u64 {
        self.stagnation
    }

    /// Counts progress from here on.
    pub(crate) const fn take_heart(&mut self) {
        (self.fewest, self.stagnation) = (usize::MAX, 0);
    }

    /// The arrangement that it goes on from.
    pub(crate) fn present(&self) -> &[Tile] {
        self.places(self.open.last().copied().unwrap_or(0))
    }

    pub(crate) const fn seed(&self) -> u64 {
        self.seed
    }

    /// How many steps it is from the start.
    pub(crate) fn depth(&self) -> usize {
        self.open.last().map_or(0, |&node| self.nodes[node].depth)
    }

    /// Goes back to the start, to set out another way.
    pub(crate) fn restart(&mut self) {
        self.open.push(0);
    }

    /// Asks for one more successor.
    pub(crate) fn advance(&mut self, scene: &impl Scene, floor: &mut Floor) -> Outcome {
        let Some(&parent) = self.open.last() else { return Outcome::Exhausted };
        self.seed = scatter(self.seed);
        self.stagnation += 1;
        floor.forks =
            if (self.stagnation / SPELL).is_multiple_of(2) { Forks::Any } else { Forks::Roomy };
        let node = &mut self.nodes[parent];
        floor.begin(scene, node.places.iter().copied(), self.seed);
        if !node.bind_next(scene, floor) {
            self.open.pop();
            return Outcome::Nothing;
        }
        node.order.iter().for_each(|&unit| floor.take_turn(scene, unit as usize));
        let places = (0..node.places.len()).map(|unit| floor.destination(unit)).collect();
        self.visit(scene, parent, places)
    }

    fn visit(&mut self, scene: &impl Scene, parent: usize, places: Vec<Tile>) -> Outcome {
        let has_arrived = |&unit: &u32| scene.is_content(unit as usize, places[unit as usize]);
        let mut order = Vec::with_capacity(places.len());
        order.extend(self.nodes[parent].order.iter().copied().filter(|unit| !has_arrived(unit)));
        if order.len() < self.fewest {
            (self.fewest, self.stagnation) = (order.len(), 0);
        }
        order.extend(self.nodes[0].order.iter().copied().filter(has_arrived));
        let depth = self.nodes[parent].depth + 1;
        self.add(Node { places, order, parent: Some(parent), depth, tries: 0 })
    }

    /// Goes on from `node`, or from its like if that is known.
    fn add(&mut self, node: Node) -> Outcome {
        let new = self.nodes.len();
        let number = *self.known.entry(node.digest()).or_insert(new);
        if let Some(known) = self.nodes.get_mut(number).filter(|known| known.places == node.places)
        {
            self.open.extend((Some(number) != node.parent).then_some(number));
            if node.depth < known.depth {
                (known.parent, known.depth) = (node.parent, node.depth);
            }

            return Outcome::Nothing;
        }
        self.nodes.push(node);
        self.open.push(new);
        Outcome::New(new)
    }
}

impl Node {
    /// Binds units for the next try, unless all have been made: at first none, then the first unit
    /// to each of its choices, then the first two to each pair, and so on.
    fn bind_next(&mut self, scene: &impl Scene, floor: &mut Floor) -> bool {
        let choices = |unit: usize| {
            let at = self.places[unit];
            scene.exits(unit, at).map(|exit| exit.to).chain([at])
        };
        let mut number = self.tries;
        self.tries += 1;
        for unit in self.order.iter().map(|&unit| unit as usize) {
            // Counting without a zero digit gives each list of choices one number.
            let Some(rest) = number.checked_sub(1) else { break };
            let count = choices(unit).count() as u64;
            let choice = choices(unit).nth((rest % count) as usize);
            floor.bind(unit, choice.unwrap_or(self.places[unit]));
            number = rest / count;
        }
        number == 0
    }

    /// The same places count anew with another unit in the lead, since they then go on differently.
    fn digest(&self) -> u64 {
        let lead = scatter(self.order.first().map_or(0, |&unit| unit.into()));
        let parts =
            (0_u64..).zip(&self.places).map(|(unit, &tile)| scatter(unit << 32 | u64::from(tile)));
        parts.fold(lead, |digest, part| digest ^ scatter(part))
    }
}
