//! Which places share a landmass, by joining the runs of land in each row.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use grid::search::DisjointSets;
use grid::{Grid, Pos, Topology};

use crate::adjacency::Links;
use crate::steiner::{BLOCKED, Cost, Node};

/// The distinct `places` of each landmass, with those that `links` join to it, all in the order of their first appearance.
pub(super) fn islands(
    grid: Grid,
    weights: &[Cost],
    links: &Links,
    places: &[Node],
) -> Vec<Vec<Node>> {
    let (runs, firsts) = runs(grid, weights);
    // The runs of a row, from the first that goes past a column.
    let from = |Pos { x, y }: Pos| {
        let row = firsts[y as usize]..firsts[y as usize + 1];
        row.start + runs[row.clone()].partition_point(|run| run.end <= x)..row.end
    };
    let mut sets = DisjointSets::new(runs.len());
    for y in 0..grid.height() as i32 {
        let onward = grid.topology().offsets(y).iter().filter(|&&(dx, dy)| (dy, dx) > (0, 0));
        for (own, &(dx, dy)) in
            from(Pos::new(0, y)).flat_map(|own| onward.clone().map(move |it| (own, it)))
        {
            let Range { start, end } = runs[own];
            let shifted = start + dx..end + dx;
            let inside = shifted.start.max(0)..shifted.end.min(grid.width() as i32);
            // One of its ends may be shifted over a seam.
            let outside = [shifted.start..inside.start, inside.end..shifted.end];
            for columns in outside.into_iter().chain([inside]).filter(|it| !it.is_empty()) {
                let Some(pos) = grid.normalize(Pos::new(columns.start, y + dy)) else { continue };
                let count = columns.len() as i32;
                for other in from(pos).take_while(|&other| runs[other].start < pos.x + count) {
                    sets.join(own as u32, other as u32);
                }
            }
        }
    }
    let run = |tile: Node| from(grid.pos(tile as usize)).start as u32;
    for (&end, others) in links {
        for &other in others {
            sets.join(run(end), run(other));
        }
    }
    let (mut numbers, mut islands) = (BTreeMap::new(), Vec::<Vec<Node>>::new());
    let mut seen = BTreeSet::new();
    for &place in places.iter().filter(|&&place| seen.insert(place)) {
        let set = sets.find(run(place));
        let number = *numbers.entry(set).or_insert(islands.len());
        islands.resize(islands.len().max(number + 1), Vec::new());
        islands[number].push(place);
    }
    islands
}

/// The columns of each run, and where those of each row begin.
fn runs(grid: Grid, weights: &[Cost]) -> (Vec<Range<i32>>, Vec<usize>) {
    let (mut runs, mut firsts) = (Vec::new(), vec![0]);
    for (y, row) in (0..).zip(weights.chunks(grid.width() as usize)) {
        let mut start = 0;
        for run in row.split(|&weight| weight >= BLOCKED) {
            let end = start + run.len() as i32;
            if grid.topology() == Topology::IsoHex {
                // Here two tiles of a row only touch by way of the one between them above or below.
                let is_land = |pos| grid.index(pos).is_some_and(|tile| weights[tile] < BLOCKED);
                let is_gap =
                    |&x: &i32| [-1, 1].iter().all(|dy| !is_land(Pos::new(x - 1 + (y & 1), y + dy)));
                for gap in (start + 1..end).filter(is_gap) {
                    runs.push(std::mem::replace(&mut start, gap)..gap);
                }
            }
            runs.extend((end > start).then_some(start..end));
            start = end + 1;
        }
        firsts.push(runs.len());
    }
    (runs, firsts)
}
