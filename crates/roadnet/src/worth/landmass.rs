//! One landmass, and the networks that it offers.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::offer::{Offer, Picks};
use super::subsets::Subsets;
use super::subtrees::best_parts;
use super::{Market, Selection};
use crate::costs::TileCosts;
use crate::steiner::{self, Compact, Cost, Graph, Node, Part, Tree};

/// The worth of a place that was given none. No road costs as much.
const PRICELESS: i128 = 1 << 48;
/// Improving a tree between rounds gets one part in so many of the planner's effort.
const EFFORT_SHARE: u32 = 8;

pub(super) struct Landmass<'a> {
    market: Market<'a>,
    part: &'a Part,
    /// By node: what it brings and costs, and the places on it.
    own: Vec<Offer>,
    places: Vec<Vec<Node>>,
    /// The weights by which trees are grown: the objective's, and the budget's if that differs.
    weighings: Vec<Vec<Cost>>,
    offers: Vec<Offer>,
    /// By an offer's pick, its terminals and the nodes of a tree that holds them.
    networks: Vec<(Vec<Node>, Rc<[Node]>)>,
    /// The sets of terminals that trees were grown from; `None` if no offer can be bettered.
    grown: Option<BTreeSet<Vec<Node>>>,
}

impl<'a> Landmass<'a> {
    pub(super) fn all(
        market: Market<'a>,
        parts: &'a [Part],
        costs: &TileCosts,
        thrift: Option<&TileCosts>,
    ) -> Vec<Self> {
        let survey = market.survey;
        let places = BTreeSet::from_iter(survey.terminals());
        let cities = BTreeSet::from_iter(&survey.cities);
        let worth =
            |place: &Node| survey.worths.get(place).map_or(PRICELESS, |&worth| worth.into());
        let landmass = |part: &'a Part| {
            let nodes = 0..part.graph.len() as Node;
            let on = |node| part.members(node).iter().copied().filter(|it| places.contains(it));
            let places: Vec<Vec<_>> = nodes.clone().map(|node| on(node).collect()).collect();
            let has_city = |places: &[Node]| places.iter().any(|place| cities.contains(place));
            let is_wild = !places.iter().any(|places| has_city(places));
            let own = |(node, places): (Node, &Vec<Node>)| {
                let tiles = part.members(node).iter().map(|&tile| survey.tile(tile));
                let worth: i128 = places.iter().map(worth).sum();
                Offer {
                    spend: market.budget.map_or(0, |budget| budget.spent_on(tiles)),
                    gain: worth * i128::from(costs.unit()) - i128::from(part.graph.weight(node)),
                    has_city: has_city(places) || (is_wild && !places.is_empty()),
                    pick: 0,
                }
            };
            let weigh = |costs: &TileCosts| {
                nodes.clone().map(|node| costs.weight(part.members(node)[0])).collect()
            };
            let weighings = [Some(costs), thrift].into_iter().flatten().map(weigh).collect();
            let own = nodes.clone().zip(&places).map(own).collect();
            let (offers, networks, grown) = Default::default();
            Self { market, part, own, places, weighings, offers, networks, grown }.opened()
        };
        parts.iter().map(landmass).collect()
    }

    pub(super) fn offers(&self) -> &[Offer] {
        &self.offers
    }

    /// Makes the first offers.
    fn opened(mut self) -> Self {
        let Part { graph, terminals, .. } = self.part;
        for &terminal in terminals {
            // A place by itself needs no road, even if its tile has none.
            let own = self.own[terminal as usize];
            let alone =
                Offer { spend: 0, gain: own.gain + i128::from(graph.weight(terminal)), ..own };
            self.add(alone, vec![terminal], Rc::from([]));
        }
        for weights in self.weighings.clone() {
            if let Some(subsets) = Subsets::new(graph, &weights, terminals) {
                self.offer_every_set(&subsets);
            } else {
                self.grown = Some(BTreeSet::new());
                self.offer_parts(&graph.with_weights(weights), &[]);
            }
        }
        self.keep_best();
        self
    }

    fn offer_every_set(&mut self, subsets: &Subsets) {
        let all = &self.part.terminals;
        for set in (1..1_usize << all.len()).filter(|set| !set.is_power_of_two()) {
            let nodes = subsets.tree(set, all[set.ilog2() as usize]);
            let mut whole = Offer::NOTHING;
            for own in nodes.iter().map(|&node| self.own[node as usize]) {
                (whole.spend, whole.gain) = (whole.spend + own.spend, whole.gain + own.gain);
                whole.has_city |= own.has_city;
            }
            let terminals = nodes.iter().copied().filter(|node| all.contains(node)).collect();
            self.add(whole, terminals, nodes.into());
        }
    }

    /// Grows `core` into a tree that joins all, and offers its best parts.
    fn offer_parts(&mut self, graph: &Compact, core: &[Node]) {
        let (all, mut weights) = (&self.part.terminals, graph.weights().to_vec());
        for &node in core {
            weights[node as usize] = 0;
        }
        let ends = core.iter().filter(|node| all.binary_search(node).is_ok()).take(1);
        let order: Vec<_> = ends.chain(all).copied().collect();
        let mut tree = Tree::new(graph, all);
        tree.span_from(core, &steiner::greedy(&graph.with_weights(weights), &order));
        let nodes: Rc<[Node]> = tree.nodes().into();
        let parts =
            best_parts(&tree, all.len(), self.market.limit(), |node| self.own[node as usize]);
        for (offer, terminals) in parts.into_iter().filter(|(_, terminals)| terminals.len() > 1) {
            self.add(offer, terminals, Rc::clone(&nodes));
        }
    }

    /// Improves the network of the offer that was `taken`, and makes new offers round it.
    pub(super) fn regrow(&mut self, taken: usize) {
        let (terminals, start) = self.network(taken);
        if !self.grown.as_mut().is_some_and(|grown| grown.insert(terminals.clone())) {
            return;
        }
        for weights in self.weighings.clone() {
            let graph = self.part.graph.with_weights(weights);
            let core = steiner::best(&graph, &terminals, &start, self.market.effort / EFFORT_SHARE);
            self.offer_parts(&graph, &core);
        }
        self.keep_best();
    }

    pub(super) fn deliver(&self, taken: usize, selection: &mut Selection) {
        let (terminals, nodes) = self.network(taken);
        selection.places.extend(terminals.iter().flat_map(|&node| &self.places[node as usize]));
        let alone = terminals.iter().filter(|&&node| self.part.graph.weight(node) == 0);
        selection
            .network
            .extend(self.part.expand(&nodes.iter().chain(alone).copied().collect::<Vec<_>>()));
    }

    /// The terminals of an offer, sorted, and the nodes between them.
    fn network(&self, offer: usize) -> (Vec<Node>, Vec<Node>) {
        let (terminals, nodes) = &self.networks[self.offers[offer].pick as usize];
        let mut terminals = terminals.clone();
        terminals.sort_unstable();
        let mut tree = Tree::new(&self.part.graph, &terminals);
        tree.span_from(nodes, &[]);
        let nodes = if terminals.len() > 1 { tree.nodes() } else { Vec::new() };
        (terminals, nodes)
    }

    fn add(&mut self, offer: Offer, terminals: Vec<Node>, nodes: Rc<[Node]>) {
        if offer.has_city {
            self.offers.push(Offer { pick: self.networks.len() as u32, ..offer });
            self.networks.push((terminals, nodes));
        }
    }

    fn keep_best(&mut self) {
        self.offers = Picks::new(self.market.limit(), 1).best(std::mem::take(&mut self.offers));
    }
}
