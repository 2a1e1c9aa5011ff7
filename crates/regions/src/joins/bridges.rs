//! The groups of pieces that ledges and links join both ways. Pieces go by their labels.

use alloc::collections::BTreeSet;
use alloc::{vec, vec::Vec};
use core::mem;

use grid::search::Component;

use super::pieces::Pieces;
use crate::arcs::Arcs;

#[derive(Clone, Default)]
pub(super) struct Bridges {
    arcs: Arcs,
    /// For each piece with a bridge: its group, and the piece as it was counted there.
    members: Vec<Option<(usize, Component)>>,
    /// The first tile of each group, and how many it has.
    groups: Vec<(u32, u32)>,
}

impl Bridges {
    /// Groups are the strongly connected components, by Kosaraju's method.
    pub(super) fn new(arcs: Arcs, pieces: &Pieces) -> Self {
        let count = arcs.iter().map(|(from, to)| from.max(to) as usize + 1).max().unwrap_or(0);
        let (mut seen, mut finished) = (vec![false; count], Vec::new());
        let mut is_new = |piece: u32| !mem::replace(&mut seen[piece as usize], true);
        arcs.iter().for_each(|(from, _)| explore(&arcs, from, &mut is_new, &mut finished));

        let (back, mut group) = (arcs.reversed(), Vec::new());
        let mut bridges = Self { arcs, members: vec![None; count], groups: Vec::new() };
        for &last in finished.iter().rev() {
            explore(&back, last, |piece| mem::take(&mut seen[piece as usize]), &mut group);
            bridges.add_group(&group, pieces);
            group.clear();
        }
        bridges
    }

    fn add_group(&mut self, labels: &[u32], pieces: &Pieces) {
        let (mut first, mut tiles) = (u32::MAX, 0);
        for &label in labels {
            let piece = pieces.get(label);
            self.members[label as usize] = Some((self.groups.len(), piece));
            (first, tiles) = (first.min(piece.first), tiles + piece.size);
        }
        self.groups.extend((tiles > 0).then_some((first, tiles)));
    }

    /// Counts the pieces anew that have gained or lost tiles. It gives up, with `false`, if a group has
    /// lost its first tile.
    pub(super) fn recount(&mut self, pieces: &Pieces) -> bool {
        let labels =
            pieces.moved().iter().flat_map(|&(tile, old)| [Some(old), pieces.label(tile as usize)]);
        labels.flatten().all(|label| {
            let Some(Some((group, counted))) = self.members.get_mut(label as usize) else {
                return true;
            };
            let (now, (first, tiles)) = (pieces.get(label), &mut self.groups[*group]);
            let before = mem::replace(counted, now);
            let keeps_its_first = before.first != *first || now.first <= *first;
            (*first, *tiles) = (now.first.min(*first), *tiles - before.size + now.size);
            keeps_its_first
        })
    }

    #[inline]
    pub(super) fn group(&self, piece: u32) -> Option<(u32, u32)> {
        self.members.get(piece as usize)?.map(|(group, _)| self.groups[group])
    }

    pub(super) fn lead(&self, from: u32, to: u32) -> bool {
        let mut seen = BTreeSet::new();
        if self.group(from).and(self.group(to)).is_some() {
            explore(&self.arcs, from, |piece| seen.insert(piece), &mut Vec::new());
        }
        seen.contains(&to)
    }
}

/// Searches depth first from `start`, and lists each piece that `is_new` as it is left.
fn explore(arcs: &Arcs, start: u32, mut is_new: impl FnMut(u32) -> bool, finished: &mut Vec<u32>) {
    if !is_new(start) {
        return;
    }
    let mut trail = vec![(start, arcs.leaving(start))];
    while let Some((piece, rest)) = trail.last_mut() {
        if let Some(next) = rest.find(|&next| is_new(next)) {
            trail.push((next, arcs.leaving(next)));
        } else {
            finished.push(*piece);
            trail.pop();
        }
    }
}
