//! The file format of the PACE 2018 challenge.

use std::collections::BTreeMap;

use roadnet::petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use roadnet::{Forest, GraphSurvey, Planner};

/// Search steps for a whole instance: a second or two.
const BUDGET: u32 = 130_000_000;

/// A graph whose nodes hold their numbers in the file and whose edges hold their weights.
#[derive(Default)]
pub(crate) struct Instance {
    pub(crate) graph: UnGraph<u32, u32>,
    pub(crate) terminals: Vec<NodeIndex>,
}

impl Instance {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let Self { mut graph, mut terminals } = Self::default();
        let mut nodes = BTreeMap::new();
        let mut section = "";
        let line_end = if text.trim().contains('\n') { '\n' } else { '\r' };
        for (index, line) in text.trim_start_matches('\u{feff}').split(line_end).enumerate() {
            let number = |word: &str| {
                let wrong =
                    |_| format!("line {}: {word:?} is not a whole number below 2^32", index + 1);
                word.parse::<u32>().map_err(wrong)
            };
            let mut node =
                |word| number(word).map(|n| *nodes.entry(n).or_insert_with(|| graph.add_node(n)));
            match (section, line.split_whitespace().collect::<Vec<_>>().as_slice()) {
                (_, ["SECTION", name, ..]) => section = name,
                (_, ["END"]) => section = "",
                ("", ["EOF"]) => return Ok(Self { graph, terminals }),
                ("Graph", ["E", u, v, weight]) => {
                    let (u, v) = (node(u)?, node(v)?);
                    graph.add_edge(u, v, number(weight)?);
                }
                ("Terminals", ["T", terminal]) => terminals.push(node(terminal)?),
                ("Graph" | "Terminals", [] | ["Nodes" | "Edges" | "Terminals", _]) => {}
                (_, ["E" | "T", ..]) if !matches!(section, "Graph" | "Terminals") => {
                    return Err(format!(
                        "line {}: {line:?} needs `SECTION Graph` or `SECTION Terminals` above it",
                        index + 1
                    ));
                }
                ("Graph" | "Terminals", _) => {
                    return Err(format!("line {}: cannot read {line:?}", index + 1));
                }
                _ => {}
            }
        }
        Err("the input ends without EOF: it is cut short or not a PACE file".into())
    }

    pub(crate) fn solve(&self) -> Result<Forest<EdgeIndex>, roadnet::Error> {
        let survey = GraphSurvey::new(&self.graph, self.terminals.clone(), |edge| *edge.weight())?;
        Ok(Planner::new().effort(BUDGET / self.terminals.len().max(1) as u32).join(&survey))
    }
}
