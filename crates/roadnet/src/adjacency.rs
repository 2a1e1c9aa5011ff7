//! Neighbours by tile index, without a division or a test for the map's edge.

use std::collections::BTreeMap;

use grid::{Grid, Pos};

use crate::steiner::Node;

/// Where links lead from each of their ends.
pub(crate) type Links = BTreeMap<Node, Vec<Node>>;

/// Tiles whose neighbours lie at the same index offsets share a class.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    class: Vec<u8>,
    offsets: Vec<[i32; 8]>,
    /// Where links lead, and which tiles have any. Both are empty on most maps.
    links: Links,
    is_linked: Vec<bool>,
}

impl Adjacency {
    pub(crate) fn new(grid: Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let mut class = Vec::with_capacity(grid.area());
        let mut offsets = Vec::new();
        for y in 0..height {
            // A step spans at most two rows, so inner rows repeat in pairs.
            if (4..height - 2).contains(&y) {
                let two_up = (y - 2) as usize * width as usize;
                class.extend_from_within(two_up..two_up + width as usize);
                continue;
            }
            for x in 0..width {
                if x < 2 || x == width - 1 {
                    offsets.push(offsets_at(grid, Pos::new(x, y)));
                }
                class.push(offsets.len() as u8 - 1);
            }
        }
        Self { class, offsets, links: BTreeMap::new(), is_linked: Vec::new() }
    }

    /// Makes each of `ends` a neighbour of all the others.
    pub(crate) fn link(&mut self, ends: &[Node]) {
        self.is_linked.resize(self.class.len(), false);
        for &end in ends {
            self.is_linked[end as usize] = true;
            self.links.entry(end).or_default().extend(ends.iter().filter(|&&other| other != end));
        }
    }

    pub(crate) const fn links(&self) -> &Links {
        &self.links
    }

    /// The tiles that touch `tile`, then those linked to it.
    #[inline]
    pub(crate) fn of(&self, tile: Node) -> impl Iterator<Item = Node> {
        let touching =
            self.offsets(tile).iter().map(move |&offset| tile.wrapping_add_signed(offset));
        touching.chain(self.linked_to(tile).iter().copied())
    }

    /// Calls `visit` for those of [`Self::of`] that pass `test`. Which do is unpredictable, so all are
    /// tested first, without a branch.
    #[inline]
    pub(crate) fn visit<S: ?Sized>(
        &self,
        tile: Node,
        state: &mut S,
        test: impl Fn(&S, Node) -> bool,
        mut visit: impl FnMut(&mut S, Node),
    ) {
        let offsets = self.offsets(tile);
        let mut passed = 0_u8;
        for (side, &offset) in offsets.iter().enumerate() {
            passed |= u8::from(test(state, tile.wrapping_add_signed(offset))) << side;
        }
        while passed != 0 {
            visit(state, tile.wrapping_add_signed(offsets[passed.trailing_zeros() as usize]));
            passed &= passed - 1;
        }
        for &other in self.linked_to(tile) {
            if test(state, other) {
                visit(state, other);
            }
        }
    }

    #[inline]
    pub(crate) fn linked_to(&self, tile: Node) -> &[Node] {
        #[cold]
        fn look_up(links: &Links, tile: Node) -> &[Node] {
            &links[&tile]
        }
        if self.is_linked.get(tile as usize) == Some(&true) {
            look_up(&self.links, tile)
        } else {
            &[]
        }
    }

    /// Always eight, so that loops unroll: 0 stands in for a missing neighbour.
    #[inline]
    fn offsets(&self, tile: Node) -> &[i32; 8] {
        &self.offsets[usize::from(self.class[tile as usize])]
    }
}

fn offsets_at(grid: Grid, pos: Pos) -> [i32; 8] {
    let offset = |to: Pos| (to.y - pos.y) * grid.width() as i32 + to.x - pos.x;
    let mut offsets: Vec<_> = grid.neighbours(pos).map(offset).collect();
    // In storage order, which decides ties.
    offsets.sort_unstable();
    // On a tiny torus two steps may lead to one tile.
    offsets.dedup();
    std::array::from_fn(|at| offsets.get(at).copied().unwrap_or(0))
}
