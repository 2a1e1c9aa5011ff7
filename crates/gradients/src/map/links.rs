//! Stairs, portals and ferries, looked up by either end.

use alloc::vec::Vec;

use grid::{Grid, Link};

/// One direction of a link, as seen from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hop {
    near: u32,
    pub(super) far: u32,
    pub(super) cost: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    grid: Grid,
    /// Their ends are on the map.
    given: Vec<Link>,
    /// In order, by where they begin and by where they end.
    leaving: Vec<Hop>,
    entering: Vec<Hop>,
}

impl Links {
    pub(super) const fn new(grid: Grid) -> Self {
        Self { grid, given: Vec::new(), leaving: Vec::new(), entering: Vec::new() }
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn given(&self) -> &[Link] {
        &self.given
    }

    pub(super) fn load(&mut self, links: &[Link]) {
        self.given.clear();
        self.given.extend_from_slice(links);
        self.sort_hops();
    }

    pub(crate) fn add(&mut self, link: Link, changed: &mut Vec<u32>) {
        self.given.push(link);
        self.sort_hops();
        changed.extend(ends(self.grid, link));
    }

    pub(crate) fn remove(&mut self, link: Link, changed: &mut Vec<u32>) {
        self.given.retain(|&other| meaning(self.grid, other) != meaning(self.grid, link));
        self.sort_hops();
        changed.extend(ends(self.grid, link));
    }

    /// The links that [`remove`](Self::remove) would take away.
    pub(crate) fn like(&self, link: Link) -> impl Iterator<Item = Link> {
        let wanted = meaning(self.grid, link);
        self.given.iter().copied().filter(move |&other| meaning(self.grid, other) == wanted)
    }

    fn sort_hops(&mut self) {
        self.leaving.clear();
        for &link in &self.given {
            let [near, far] = ends(self.grid, link);
            let hop = Hop { near, far, cost: link.cost };
            self.leaving.push(hop);
            self.leaving.extend(link.both_ways.then(|| hop.reversed()));
        }
        self.entering.clear();
        self.entering.extend(self.leaving.iter().map(Hop::reversed));
        self.leaving.sort_unstable();
        self.entering.sort_unstable();
    }

    #[inline]
    pub(super) fn leaving(&self, tile: usize) -> &[Hop] {
        hops_at(&self.leaving, tile as u32)
    }

    #[inline]
    pub(super) fn entering(&self, tile: usize) -> &[Hop] {
        hops_at(&self.entering, tile as u32)
    }

    /// The ends of the links that only one of the two has.
    pub(super) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> {
        let pairs = [(&self.leaving, &other.leaving), (&other.leaving, &self.leaving)];
        let lone = pairs
            .into_iter()
            .flat_map(|(own, others)| own.iter().filter(|hop| others.binary_search(hop).is_err()));
        lone.flat_map(|hop| [hop.near, hop.far])
    }
}

impl Hop {
    const fn reversed(&self) -> Self {
        Self { near: self.far, far: self.near, cost: self.cost }
    }
}

/// The same for links that differ only in how their ends are named.
fn meaning(grid: Grid, link: Link) -> ([u32; 2], u32, bool) {
    let mut ends = ends(grid, link);
    if link.both_ways {
        ends.sort_unstable();
    }
    (ends, link.cost, link.both_ways)
}

fn ends(grid: Grid, link: Link) -> [u32; 2] {
    [link.from, link.to].map(|end| grid.index(end).unwrap_or_default() as u32)
}

#[inline]
fn hops_at(hops: &[Hop], tile: u32) -> &[Hop] {
    let rest = &hops[hops.partition_point(|hop| hop.near < tile)..];
    &rest[..rest.iter().take_while(|hop| hop.near == tile).count()]
}
