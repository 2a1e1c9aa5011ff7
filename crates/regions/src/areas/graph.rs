use petgraph::graph::{NodeIndex, UnGraph};

use super::passes::Pass;
use super::regions::{Region, Regions};

impl Regions {
    /// A node for each region and an edge for each pass, numbered as in their lists. An edge's source
    /// and target are the pass's two regions in order, so one that is one-way can be told apart.
    ///
    /// ```
    /// use regions::{Layer, Movement, Regions, Topology, Wrap, petgraph::algo::dijkstra};
    ///
    /// let map = Layer::parse("
    ///     ...#...#...
    ///     ...........
    ///     ...#...#...", Topology::Square4, Wrap::None)?;
    /// let walls = map.select(|&c| c == '#');
    /// let graph = Regions::new(map.grid(), Movement::new().obstacles(&walls))?.graph();
    /// let doors = dijkstra(&graph, 0.into(), None, |_| 1);
    /// assert_eq!(doors.values().max(), Some(&2));
    /// # Ok::<(), regions::MovementError>(())
    /// ```
    pub fn graph(&self) -> UnGraph<Region, Pass> {
        let mut graph = UnGraph::with_capacity(self.regions().len(), self.passes().len());
        for &region in self.regions() {
            graph.add_node(region);
        }
        for &pass in self.passes() {
            let [from, to] = pass.between.map(NodeIndex::new);
            graph.add_edge(from, to, pass);
        }
        graph
    }
}
