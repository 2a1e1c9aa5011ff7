//! The same planners on any `petgraph` graph.

use petgraph::visit::{
    EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable, VisitMap, Visitable,
};

use crate::steiner::{self, Compact, Node, Tree};
use crate::{Error, Planner};

/// A graph with costs on its edges, and the nodes to join. `E` is the graph's edge id.
///
/// ```
/// use roadnet::{GraphSurvey, Planner, petgraph::graph::UnGraph};
///
/// // Three towns, 5 apart, and a crossroads that is 3 from each.
/// let edges = [(0, 1, 5), (1, 2, 5), (2, 0, 5), (0, 3, 3), (1, 3, 3), (2, 3, 3)];
/// let provinces = UnGraph::<(), u32>::from_edges(edges);
/// let towns = provinces.node_indices().take(3);
/// let survey = GraphSurvey::new(&provinces, towns, |edge| *edge.weight())?;
/// assert_eq!(Planner::new().join(&survey).cost, 9);
/// # Ok::<(), roadnet::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphSurvey<E> {
    graph: Compact,
    terminals: Vec<Node>,
    /// The cheapest edge between each two nodes, sorted by its ends.
    edges: Vec<([Node; 2], u32, E)>,
}

/// One tree for each part of a graph that has nodes to join.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forest<E> {
    /// The edges, ordered by the indices of their ends.
    pub edges: Vec<E>,
    /// The sum of their costs.
    pub cost: u64,
}

impl<E: Copy> GraphSurvey<E> {
    /// Asks `cost` once about each edge; an old road costs 0. Edges can be used in both directions.
    ///
    /// # Errors
    /// If a terminal is not in the graph.
    pub fn new<G>(
        graph: G,
        terminals: impl IntoIterator<Item = G::NodeId>,
        mut cost: impl FnMut(G::EdgeRef) -> u32,
    ) -> Result<Self, Error>
    where
        G: IntoEdgeReferences<EdgeId = E> + IntoNodeIdentifiers + NodeIndexable + Visitable,
    {
        // Some graphs panic when they are asked for the index of a node that they do not have.
        let (mut known, locate) = (graph.visit_map(), |id| graph.to_index(id) as Node);
        graph.node_identifiers().for_each(|id| _ = known.visit(id));
        let find =
            |(at, id)| known.is_visited(&id).then(|| locate(id)).ok_or(Error::NoSuchNode(at));
        let terminals = terminals.into_iter().enumerate().map(find).collect::<Result<_, _>>()?;
        let mut edges = Vec::new();
        for edge in graph.edge_references() {
            let (a, b) = (locate(edge.source()), locate(edge.target()));
            if a != b {
                edges.push(([a.min(b), a.max(b)], cost(edge), edge.id()));
            }
        }
        edges.sort_by_key(|&(ends, cost, _)| (ends, cost));
        edges.dedup_by_key(|edge| edge.0);

        let mut arcs = vec![Vec::new(); graph.node_bound()];
        for &([a, b], cost, _) in &edges {
            arcs[a as usize].push((b, cost.into()));
            arcs[b as usize].push((a, cost.into()));
        }
        let graph =
            Compact::new(vec![0; arcs.len()], |node, list| list.append(&mut arcs[node as usize]));
        Ok(Self { graph, terminals, edges })
    }

    /// A cost that no forest can beat. One that meets it is optimal.
    pub fn lower_bound(&self) -> u64 {
        steiner::lower_bound(&self.graph, &self.terminals)
    }
}

impl Planner {
    /// Joins every two terminals of a graph that can be joined, at the least cost that the method
    /// and effort find. The objective and shortcuts concern tile maps only.
    pub fn join<E: Copy>(&self, survey: &GraphSurvey<E>) -> Forest<E> {
        let GraphSurvey { graph, terminals, edges } = survey;
        let nodes = self.improve(graph, terminals, self.construct(graph, terminals));
        let mut tree = Tree::new(graph, terminals);
        tree.span(&nodes);
        let used = edges.iter().filter(|([a, b], ..)| tree.neighbours(*a).contains(b));
        Forest { edges: used.map(|edge| edge.2).collect(), cost: tree.cost() }
    }
}
