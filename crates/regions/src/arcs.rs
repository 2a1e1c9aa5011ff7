//! A sparse directed graph, as a sorted list.

use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arcs(Vec<(u32, u32)>);

impl Arcs {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where the arcs from `start` lead.
    pub(crate) fn leaving(&self, start: u32) -> impl Iterator<Item = u32> {
        let rest = &self.0[self.0.partition_point(|&(from, _)| from < start)..];
        rest.iter().take_while(move |&&(from, _)| from == start).map(|&(_, to)| to)
    }

    pub(crate) fn reversed(&self) -> Self {
        self.iter().map(|(from, to)| (to, from)).collect()
    }
}

impl FromIterator<(u32, u32)> for Arcs {
    fn from_iter<I: IntoIterator<Item = (u32, u32)>>(arcs: I) -> Self {
        let mut arcs = Vec::from_iter(arcs);
        arcs.sort_unstable();
        arcs.dedup();
        Self(arcs)
    }
}
