//! The ledges and links between pieces, and the groups of pieces that these join both ways.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};

use crate::arcs::Arcs;

#[derive(Clone, Default)]
pub(super) struct Bridges {
    arcs: Arcs,
    /// For each piece with a bridge, by its first tile: the first tile of its group, and how many it has.
    groups: BTreeMap<u32, (u32, u32)>,
}

impl Bridges {
    /// Groups are the strongly connected components, by Kosaraju's method.
    pub(super) fn new(steps: impl Iterator<Item = (u32, u32)>, size: impl Fn(u32) -> u32) -> Self {
        let arcs: Arcs = steps.filter(|(from, to)| from != to).collect();
        let (mut seen, mut finished) = (BTreeSet::new(), Vec::new());
        arcs.iter().for_each(|(from, _)| explore(&arcs, from, &mut seen, &mut finished));

        let (back, mut groups, mut members) = (arcs.reversed(), BTreeMap::new(), Vec::new());
        seen.clear();
        for &last in finished.iter().rev() {
            explore(&back, last, &mut seen, &mut members);
            let first = members.iter().copied().fold(last, u32::min);
            let tiles = members.iter().map(|&piece| size(piece)).sum();
            groups.extend(members.drain(..).map(|piece| (piece, (first, tiles))));
        }
        Self { arcs, groups }
    }

    #[inline]
    pub(super) fn group(&self, piece: u32) -> Option<(u32, u32)> {
        self.groups.get(&piece).copied()
    }

    pub(super) fn lead(&self, from: u32, to: u32) -> bool {
        let mut seen = BTreeSet::new();
        if self.group(from).and(self.group(to)).is_some() {
            explore(&self.arcs, from, &mut seen, &mut Vec::new());
        }
        seen.contains(&to)
    }
}

/// Searches depth first from `start`, and lists each piece that was not yet `seen` as it is left.
fn explore(arcs: &Arcs, start: u32, seen: &mut BTreeSet<u32>, finished: &mut Vec<u32>) {
    if !seen.insert(start) {
        return;
    }
    let mut trail = vec![(start, arcs.leaving(start))];
    while let Some((piece, rest)) = trail.last_mut() {
        if let Some(next) = rest.find(|&next| seen.insert(next)) {
            trail.push((next, arcs.leaving(next)));
        } else {
            finished.push(*piece);
            trail.pop();
        }
    }
}
