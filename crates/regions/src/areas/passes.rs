//! Gathers the steps between regions into passes.

use alloc::vec::Vec;
use core::iter;

use grid::Pos;
use grid::search::DisjointSets;

use super::mirror::Mirror;
use crate::compass::{all, directions, forward, opposite, sides};
use crate::ground::Ground;

/// How far a wall is looked for, when the middle of a pass is chosen.
const LONGEST_LOOK: usize = 64;

/// A way from one region into another: a door, a ford, a ledge or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pass {
    /// The tile in its middle; of a link, one of its ends.
    pub at: Pos,
    /// The tiles side by side in it, and so the units that can cross abreast. For a large unit these
    /// are the positions of its top left tile.
    pub width: u32,
    /// The two regions, by their place in the list. The lower comes first, unless the pass is one-way.
    pub between: [usize; 2],
    /// Whether it leads only from the first region to the second.
    pub one_way: bool,
}

/// A step from one region into another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    regions: [u32; 2],
    one_way: bool,
    tiles: [u32; 2],
}

impl Crossing {
    /// `None` within a region, or where either tile has none.
    pub(super) fn new(labels: &[u32], (from, to): (u32, u32), one_way: bool) -> Option<Self> {
        let (mut tiles, label) = ([from, to], |tile: u32| labels[tile as usize]);
        if !one_way && label(from) > label(to) {
            tiles.reverse();
        }
        let regions = tiles.map(label);
        (regions[0] != regions[1] && !regions.contains(&u32::MAX)).then_some(Self {
            regions,
            one_way,
            tiles,
        })
    }
}

/// Crossings between the same regions are one pass if they lie side by side at both ends.
pub(super) fn gather(
    ground: &Ground,
    heights: &[u16],
    mirror: Mirror,
    mut crossings: Vec<Crossing>,
) -> Vec<Pass> {
    crossings.sort_unstable();
    crossings.dedup();
    let (mut passes, mut sets, mut members) = (Vec::new(), DisjointSets::default(), Vec::new());
    for alike in crossings.chunk_by(|a, b| (a.regions, a.one_way) == (b.regions, b.one_way)) {
        sets.reset(alike.len());
        join_neighbours(ground, alike, &mut sets);
        members.clear();
        members.extend((0..).zip(alike).map(|(at, &crossing)| (sets.find(at), crossing)));
        members.sort_unstable();
        passes.extend(
            members.chunk_by(|a, b| a.0 == b.0).map(|pass| describe(ground, heights, mirror, pass)),
        );
    }
    passes
}

fn join_neighbours(ground: &Ground, sorted: &[Crossing], sets: &mut DisjointSets) {
    let near = |tile: u32| {
        let around =
            directions(all(ground.grid.topology())).map(ground.compass.around(tile as usize));
        around.map(|next| next as u32).chain([tile])
    };
    for (at, crossing) in (0..).zip(sorted) {
        let [from, to] = crossing.tiles;
        for start in near(from).filter(|&start| start >= from) {
            let first = sorted.partition_point(|other| other.tiles[0] < start);
            let others = (first as u32..).zip(&sorted[first..]);
            for (other, &Crossing { tiles, .. }) in
                others.take_while(|(_, other)| other.tiles[0] == start)
            {
                if near(to).any(|end| end == tiles[1]) {
                    sets.absorb(at, other);
                }
            }
        }
    }
}

fn describe(ground: &Ground, heights: &[u16], mirror: Mirror, members: &[(u32, Crossing)]) -> Pass {
    let tiles_on = |side: usize| {
        let mut tiles: Vec<_> = members.iter().map(|(_, crossing)| crossing.tiles[side]).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles.len()
    };
    let width = tiles_on(0).min(tiles_on(1));
    let saddle =
        |crossing: &Crossing| crossing.tiles.map(|tile| heights[tile as usize]).into_iter().min();
    let crossings = members.iter().map(|(_, crossing)| crossing);
    let top = crossings.clone().map(saddle).max();
    let highest = crossings.filter(|&crossing| Some(saddle(crossing)) == top);
    let tiles = highest.flat_map(|crossing| crossing.tiles).map(|tile| tile as usize);
    let Crossing { regions, one_way, tiles: [first, _] } = members[0].1;
    let middle = tiles
        .min_by_key(|&tile| (cross_section(ground, tile, width), mirror.offset(tile)))
        .unwrap_or(first as usize);
    let between = regions.map(|region| region as usize);
    Pass { at: ground.grid.pos(middle), width: width as u32, between, one_way }
}

/// The shortest straight line from wall to wall through `tile`, and how far the tile is from its
/// middle. This tells a doorway from the ground before it.
fn cross_section(ground: &Ground, tile: usize, furthest: usize) -> Option<(usize, usize)> {
    let topology = ground.grid.topology();
    let run = |direction: usize| {
        let step = |&tile: &usize| {
            (ground.exits[tile] >> direction & 1 == 1)
                .then(|| ground.compass.around(tile)(direction))
        };
        iter::successors(step(&tile), step).take(furthest.min(LONGEST_LOOK)).count()
    };
    let line = |direction| {
        let (ahead, behind) = (run(direction), run(opposite(topology, direction)));
        (ahead + behind, ahead.abs_diff(behind))
    };
    directions(sides(topology) & forward(topology)).map(line).min()
}
