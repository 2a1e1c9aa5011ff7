//! The Rust libraries that compute distance fields, each used as its manual shows.
#![allow(missing_debug_implementations, reason = "the libraries' types have none")]

use std::cell::Cell;
use std::collections::HashMap;

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use gradients::Layer;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Peer;
use crate::maps::Map;

/// The steps of a flat 8-neighbour map, in a form that is quick to ask.
pub struct Moves {
    /// A bit for each step from each tile that ends on an open one.
    exits: Vec<u8>,
    terrain: Vec<u8>,
    /// What each step adds to an index, and its cost.
    steps: [(isize, u32); 8],
}

impl Moves {
    /// The steps of `map`, at a straight and a diagonal cost, times the terrain that they enter.
    pub fn new(map: &Map, terrain: Option<&Layer<u8>>, (straight, diagonal): (u32, u32)) -> Self {
        let (grid, offsets) = (map.grid(), map.grid().topology().offsets(0));
        let open = |pos| grid.index(pos).is_some() && !map.obstacles.contains(pos);
        let exits = grid.tiles().map(|pos| {
            let steps = offsets.iter().rev().map(|&(dx, dy)| open(pos) && open(pos.offset(dx, dy)));
            steps.fold(0, |exits, open| exits << 1 | u8::from(open))
        });
        let steps = std::array::from_fn(|step| {
            let (dx, dy) = offsets[step];
            ((dy * grid.width() as i32 + dx) as isize, if step < 4 { straight } else { diagonal })
        });
        let terrain = terrain.map_or_else(|| vec![1; grid.area()], |costs| costs.as_slice().into());
        Self { exits: exits.collect(), terrain, steps }
    }

    fn from(&self, tile: usize) -> impl Iterator<Item = (usize, u32)> {
        let exits = self.exits[tile];
        (0..8).filter(move |step| exits >> step & 1 == 1).map(move |step| {
            let (stride, cost) = self.steps[step];
            let next = tile.wrapping_add_signed(stride);
            (next, cost * u32::from(self.terrain[next]))
        })
    }
}

impl BaseMap for Moves {
    fn get_available_exits(&self, tile: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        self.from(tile).for_each(|(next, cost)| exits.push((next, cost as f32)));
        exits
    }
}

/// Moves that run out. With terrain, bracket's unordered queue can take half a minute for a field.
struct Rationed<'a>(&'a Moves, Cell<usize>);

impl BaseMap for Rationed<'_> {
    fn get_available_exits(&self, tile: usize) -> SmallVec<[(usize, f32); 10]> {
        self.1.update(|left| left.saturating_sub(1));
        if self.1.get() > 0 { self.0.get_available_exits(tile) } else { SmallVec::new() }
    }
}

/// `DijkstraMap` of bracket-pathfinding, cleared and rebuilt in place.
pub struct Bracket<'a>(&'a Moves, DijkstraMap);

impl<'a> Bracket<'a> {
    /// A search over `moves`.
    pub fn new(moves: &'a Moves) -> Self {
        Self(moves, DijkstraMap::new_empty(moves.exits.len(), 1, f32::MAX))
    }
}

impl Peer for Bracket<'_> {
    fn name(&self) -> &'static str {
        "bracket"
    }

    fn prepare(&mut self, sources: &[usize], farthest: u32) -> Result<(), &'static str> {
        if farthest > 1 << f32::MANTISSA_DIGITS {
            return Err("the distances pass the precision of f32");
        }
        let trial = Rationed(self.0, Cell::new(self.0.exits.len() * 20));
        DijkstraMap::clear(&mut self.1);
        DijkstraMap::build(&mut self.1, sources, &trial);
        if trial.1.get() > 0 { Ok(()) } else { Err("it visits each tile more than 20 times") }
    }

    fn run(&mut self, sources: &[usize]) {
        DijkstraMap::clear(&mut self.1);
        // It does not set the sources to 0 itself.
        for &source in sources {
            self.1.map[source] = 0.0;
        }
        DijkstraMap::build(&mut self.1, sources, self.0);
    }

    fn distance(&self, tile: usize) -> Option<u32> {
        (self.1.map[tile] < f32::MAX).then(|| self.1.map[tile] as u32)
    }
}

/// `dijkstra_all` of pathfinding, from an extra node that leads to every source for nothing.
pub struct Pathfinding<'a>(&'a Moves, HashMap<u32, (u32, u32)>);

impl<'a> Pathfinding<'a> {
    /// A search over `moves`.
    pub fn new(moves: &'a Moves) -> Self {
        Self(moves, HashMap::new())
    }
}

impl Peer for Pathfinding<'_> {
    fn name(&self) -> &'static str {
        "pathfinding"
    }

    fn run(&mut self, sources: &[usize]) {
        self.1 = pathfinding::prelude::dijkstra_all(&u32::MAX, |&node| {
            let mut next = SmallVec::<[(u32, u32); 8]>::new();
            if node == u32::MAX {
                next.extend(sources.iter().map(|&source| (source as u32, 0)));
            } else {
                self.0.from(node as usize).for_each(|(tile, cost)| next.push((tile as u32, cost)));
            }
            next
        });
    }

    fn distance(&self, tile: usize) -> Option<u32> {
        self.1.get(&(tile as u32)).map(|&(_, distance)| distance)
    }
}

/// `dijkstra` of petgraph on a ready-made graph, from an extra node like [`Pathfinding`].
pub struct Petgraph {
    graph: DiGraph<(), u32>,
    start: NodeIndex,
    /// The map that it returned, whose type belongs to a crate that it does not re-export.
    result: Box<dyn Fn(NodeIndex) -> Option<u32>>,
}

impl Petgraph {
    /// A search over `moves`.
    pub fn new(moves: &Moves) -> Self {
        let mut graph = DiGraph::new();
        let nodes: Vec<_> = moves.exits.iter().map(|_| graph.add_node(())).collect();
        for (tile, &node) in nodes.iter().enumerate() {
            moves.from(tile).for_each(|(next, cost)| _ = graph.add_edge(node, nodes[next], cost));
        }
        Self { graph, start: NodeIndex::end(), result: Box::new(|_| None) }
    }
}

impl Peer for Petgraph {
    fn name(&self) -> &'static str {
        "petgraph"
    }

    fn prepare(&mut self, sources: &[usize], _: u32) -> Result<(), &'static str> {
        self.start = self.graph.add_node(());
        for &source in sources {
            self.graph.add_edge(self.start, NodeIndex::new(source), 0);
        }
        Ok(())
    }

    fn run(&mut self, _: &[usize]) {
        let found = petgraph::algo::dijkstra(&self.graph, self.start, None, |edge| *edge.weight());
        self.result = Box::new(move |node| found.get(&node).copied());
    }

    fn distance(&self, tile: usize) -> Option<u32> {
        (self.result)(NodeIndex::new(tile))
    }
}
