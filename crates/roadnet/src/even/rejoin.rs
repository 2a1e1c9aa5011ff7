//! Joins the pieces of a cut tree with the fewest tiles, in a window of rows of 64 bits.
//!
//! It is the programme of [`Rejoiner`](crate::steiner::Rejoiner), with a ring of tiles for each cost in
//! the place of a queue. What breaks ties only counts once the rings are followed back.

use std::ops::Range;

use grid::{Grid, Pos};

use super::bitmap::{Bitmap, MIDDLE};
use super::spread::{spread, stride};
use crate::steiner::{Cost, Edge, Node, Pieces};

pub(super) const COLUMNS: i32 = 64;
pub(super) const MOST_ROWS: i32 = 64;
/// The steps that a window leaves round what was cut out.
const MARGIN: i32 = 4;
/// Blank rows at the top and the bottom, so that every other row has neighbours.
const BLANK: usize = 2;
const NEVER: usize = usize::MAX / 4;

/// A set of pieces, one bit each.
type Set = usize;
/// A column and a row of the window.
type Cell = (i32, usize);

/// What is known of one set of pieces.
#[derive(Clone, Default)]
struct Group {
    /// The tiles of its pieces.
    tiles: Vec<u64>,
    /// The fewest tiles that join them, with the part that is hung on the rest and the piece where.
    cost: usize,
    split: (Set, usize),
    /// For each of `costs`, the tiles to which a tree from all its pieces has so many, and all of those.
    costs: Range<usize>,
    rings: Vec<u64>,
    reached: Vec<u64>,
    /// The other pieces that its last ring touches.
    meets: Set,
}

/// A step of a path that is followed back.
#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    cell: Cell,
    tile: Node,
    previous: Option<usize>,
}

pub(super) struct Rings<'a> {
    grid: Grid,
    weights: &'a [Cost],
    /// The tiles that could take a road and are not in the tree.
    pub(super) vacant: Bitmap,
    /// Of the window: its first cell, and its vacant tiles.
    corner: Pos,
    land: Vec<u64>,
    groups: Vec<Group>,
    front: Vec<u64>,
    next: Vec<u64>,
}

impl<'a> Rings<'a> {
    pub(super) fn new(grid: Grid, weights: &'a [Cost], vacant: Bitmap) -> Self {
        let (corner, land, groups, front, next) = Default::default();
        Self { grid, weights, vacant, corner, land, groups, front, next }
    }

    /// Puts the window round what was cut out of `pieces`, and says whether that fits.
    pub(super) fn frame(&mut self, pieces: &Pieces) -> bool {
        let (grid, mut ends) = (self.grid, pieces.removed.iter().flatten());
        let Some(first) = ends.next().map(|&tile| grid.pos(tile as usize)) else { return false };
        let (mut least, mut most) = ((0, 0), (0, 0));
        for (dx, dy) in ends.map(|&tile| grid.delta(first, grid.pos(tile as usize))) {
            (least, most) = ((least.0.min(dx), least.1.min(dy)), (most.0.max(dx), most.1.max(dy)));
        }
        let above = MARGIN * stride(grid.topology()) as i32;
        let rows = most.1 - least.1 + 1 + 2 * above;
        if most.0 - least.0 + 2 * MARGIN >= COLUMNS || rows > MOST_ROWS {
            return false;
        }
        let middle = first.offset(least.0.midpoint(most.0), least.1 - above);
        self.corner = middle.offset(-COLUMNS / 2, -(BLANK as i32));
        let row = |dy| (self.vacant.row(middle.offset(0, dy)) >> (MIDDLE - COLUMNS / 2)) as u64;
        self.land.clear();
        self.land.extend([0; BLANK].into_iter().chain((0..rows).map(row)).chain([0; BLANK]));
        true
    }

    /// Edges that join `pieces` in the window with the fewest tiles, if those are at most `bound`.
    pub(super) fn solve(&mut self, pieces: &Pieces, bound: usize) -> Option<Vec<Edge>> {
        let sets = 1 << pieces.nodes.len();
        self.groups.resize(self.groups.len().max(sets), Group::default());
        singles(sets - 1).for_each(|piece| self.gather_tiles(piece, pieces));
        for set in 1..sets {
            self.join(set);
            (self.groups[set].costs, self.groups[set].meets) = (0..0, 0);
            // A set with the root goes no further.
            if set < sets / 2 {
                if !set.is_power_of_two() {
                    self.gather_tiles(set, pieces);
                }
                self.search(set, sets - 1 - set, bound);
            }
        }
        let mut edges = Vec::new();
        (self.groups[sets - 1].cost <= bound).then(|| self.trace_group(sets - 1, &mut edges))?;
        Some(edges)
    }

    /// Finds the cheapest way to hang a part of `set` on a piece of the rest.
    fn join(&mut self, set: Set) {
        let mut best = (if set.is_power_of_two() { 0 } else { NEVER }, (0, 0));
        for part in parts(set) {
            let (rest, own) = (set ^ part, &self.groups[part]);
            if own.meets & rest != 0 && own.costs.end - 1 + self.groups[rest].cost < best.0 {
                let piece = (own.meets & rest).trailing_zeros() as usize;
                best = (own.costs.end - 1 + self.groups[rest].cost, (part, piece));
            }
        }
        (self.groups[set].cost, self.groups[set].split) = best;
    }

    fn gather_tiles(&mut self, set: Set, pieces: &Pieces) {
        let (rows, mut tiles) = (self.land.len(), std::mem::take(&mut self.groups[set].tiles));
        tiles.clear();
        if set.is_power_of_two() {
            tiles.resize(rows, 0);
            let cells = pieces.nodes[set.ilog2() as usize].iter().filter_map(|&it| self.cell(it));
            cells.for_each(|(x, y)| tiles[y] |= 1 << x);
        } else {
            let [one, rest] = [1 << set.ilog2(), set ^ 1 << set.ilog2()].map(|it| &self.groups[it]);
            tiles.extend(one.tiles.iter().zip(&rest.tiles).map(|(one, rest)| one | rest));
        }
        self.groups[set].tiles = tiles;
    }

    /// Spreads the trees of `set` until they touch one of the `others`.
    fn search(&mut self, set: Set, others: Set, bound: usize) {
        let (rows, overlaps) = (self.land.len(), self.overlaps(set));
        let mut own = std::mem::take(&mut self.groups[set]);
        let begin = |part: Set| self.groups[part].costs.start;
        let merged = overlaps.iter().map(|(part, _)| (begin(*part) + begin(set ^ part)).max(1) - 1);
        let first = merged.fold(own.cost, usize::min);
        let last = overlaps
            .iter()
            .map(|(part, _)| self.groups[*part].costs.end + self.groups[set ^ part].costs.end)
            .max()
            .unwrap_or(0);
        own.costs = first..first;
        own.rings.clear();
        for blank in [&mut own.reached, &mut self.next] {
            blank.clear();
            blank.resize(rows, 0);
        }
        while own.meets == 0 && own.costs.end <= bound {
            let cost = own.costs.end;
            for (part, rows) in &overlaps {
                self.merge(*part, set ^ part, cost, rows);
            }
            let vacant = self.next.iter().zip(&self.land).zip(&mut own.reached);
            self.front.clear();
            self.front.extend(vacant.map(|((next, land), reached)| {
                let new = next & land & !*reached;
                *reached |= new;
                new
            }));
            own.rings.extend(&self.front);
            own.costs.end += 1;
            if cost == own.cost {
                self.front.iter_mut().zip(&own.tiles).for_each(|(row, tiles)| *row |= tiles);
            } else if cost > last && own.cost > bound && self.front.iter().all(|&row| row == 0) {
                break;
            }
            spread(
                self.grid.topology(),
                self.corner.y,
                &self.front,
                &mut self.next[BLANK..rows - BLANK],
            );
            let touches = |tiles: &[u64]| {
                tiles.iter().zip(&self.next).fold(0, |any, (a, b)| any | a & b) != 0
            };
            own.meets = singles(others).filter(|&other| touches(&self.groups[other].tiles)).sum();
        }
        self.groups[set] = own;
    }

    /// The ways to part `set` in two whose rings have tiles in common, with the rows of those.
    fn overlaps(&self, set: Set) -> Vec<(Set, Range<usize>)> {
        let overlap = |part: Set| {
            let both = self.groups[part].reached.iter().zip(&self.groups[set ^ part].reached);
            let mut both = both.map(|(one, other)| one & other != 0);
            Some((part, both.clone().position(|it| it)?..both.rposition(|it| it)? + 1))
        };
        parts(set).filter(|&part| part < set ^ part).filter_map(overlap).collect()
    }

    /// Adds the tiles in `rows` where a tree of `one` and a tree of `other` together have `cost`.
    fn merge(&mut self, one: Set, other: Set, cost: usize, rows: &Range<usize>) {
        let (one, other, height) = (&self.groups[one], &self.groups[other], self.land.len());
        for own in one.shares(other, cost) {
            let both = one.ring(own, height)[rows.clone()]
                .iter()
                .zip(&other.ring(cost + 1 - own, height)[rows.clone()]);
            self.next[rows.clone()].iter_mut().zip(both).for_each(|(row, (a, b))| *row |= a & b);
        }
    }

    fn trace_group(&self, set: Set, edges: &mut Vec<Edge>) {
        let (part @ 1.., piece) = self.groups[set].split else { return };
        let rows = self.groups[1 << piece].tiles.iter().enumerate();
        let cells = rows.flat_map(|(y, &row)| bits(row).map(move |x| (x as i32, y)));
        let ends: Vec<_> = cells.filter_map(|cell| self.way(cell, None)).collect();
        self.trace(part, self.groups[part].costs.end - 1, ends, edges);
        self.trace_group(set ^ part, edges);
    }

    /// Follows the rings of `set` inwards from `ways`, which touch the one of `cost`.
    fn trace(&self, set: Set, mut cost: usize, mut ways: Vec<Way>, edges: &mut Vec<Edge>) {
        let (own, mut outer, mut left) = (&self.groups[set], 0..ways.len(), Vec::<u64>::new());
        loop {
            left.clear();
            left.extend(own.ring(cost, self.land.len()));
            if cost == own.cost {
                left.iter_mut().zip(&own.tiles).for_each(|(row, tiles)| *row |= tiles);
            }
            // The cheapest way to a tile takes it first.
            ways[outer.clone()].sort_by_key(|way| way.cost);
            for previous in outer.clone() {
                let Way { cell: (x, y), cost: so_far, .. } = ways[previous];
                for &(dx, dy) in self.grid.topology().offsets(self.corner.y + y as i32) {
                    let (x, y) = (x + dx, y.wrapping_add_signed(dy as isize));
                    if (0..COLUMNS).contains(&x) && left[y] >> x & 1 == 1 {
                        left[y] ^= 1 << x;
                        ways.extend(self.way((x, y), Some((previous, so_far))));
                    }
                }
            }
            outer = outer.end..ways.len();
            let origins =
                ways[outer.clone()].iter().filter(|way| self.is_origin(set, cost, way.cell));
            if let Some(&end) = origins.min_by_key(|way| way.cost) {
                let back = std::iter::successors(Some(end), |way| Some(ways[way.previous?]));
                edges.extend(back.filter_map(|way| Some([way.tile, ways[way.previous?].tile])));
                return self.trace_origin(set, cost, end, edges);
            }
            cost -= 1;
        }
    }

    /// Whether a tree of `set` begins to spread at `cell`: on one of its pieces, or where two meet.
    fn is_origin(&self, set: Set, cost: usize, cell: Cell) -> bool {
        has(&self.groups[set].tiles, cell) || self.junction(set, cost, cell).is_some()
    }

    /// A part of `set`, and its share of the `cost`, whose tree meets that of the rest at `cell`.
    fn junction(&self, set: Set, cost: usize, cell: Cell) -> Option<(Set, usize)> {
        parts(set).filter(|&part| part < set ^ part).find_map(|part| {
            let (one, other, height) =
                (&self.groups[part], &self.groups[set ^ part], self.land.len());
            let meets = |&own: &usize| {
                has(one.ring(own, height), cell) && has(other.ring(cost + 1 - own, height), cell)
            };
            let is_common = has(&one.reached, cell) && has(&other.reached, cell);
            Some((part, is_common.then(|| one.shares(other, cost).find(meets))??))
        })
    }

    /// Traces the tree of `set` that has `cost` at the tile of `way`.
    fn trace_origin(&self, set: Set, cost: usize, way: Way, edges: &mut Vec<Edge>) {
        if has(&self.groups[set].tiles, way.cell) {
            self.trace_group(set, edges);
        } else if let Some((part, own)) = self.junction(set, cost, way.cell) {
            self.trace_origin(part, own, way, edges);
            self.trace_origin(set ^ part, cost + 1 - own, way, edges);
        } else {
            self.trace(set, cost - 1, vec![Way { previous: None, ..way }], edges);
        }
    }

    fn way(&self, cell @ (x, y): Cell, from: Option<(usize, Cost)>) -> Option<Way> {
        let tile = self.grid.index(self.corner.offset(x, y as i32))?;
        let cost = from
            .map_or(0, |(_, cost)| cost + self.weights[tile] * Cost::from(has(&self.land, cell)));
        Some(Way { cost, cell, tile: tile as Node, previous: from.map(|(previous, _)| previous) })
    }

    fn cell(&self, tile: Node) -> Option<Cell> {
        let (half, rows) = (self.land.len() as i32 / 2, BLANK..self.land.len() - BLANK);
        let middle = self.corner.offset(COLUMNS / 2, half);
        let (dx, dy) = self.grid.delta(middle, self.grid.pos(tile as usize));
        let (x, y) = (dx + COLUMNS / 2, usize::try_from(dy + half).ok()?);
        ((0..COLUMNS).contains(&x) && rows.contains(&y)).then_some((x, y))
    }
}

impl Group {
    fn ring(&self, cost: usize, height: usize) -> &[u64] {
        &self.rings[(cost - self.costs.start) * height..][..height]
    }

    /// The costs of its rings that make `cost` with one of `other`'s. Their common tile counts once.
    fn shares(&self, other: &Self, cost: usize) -> Range<usize> {
        let [least, most] =
            [other.costs.end, other.costs.start].map(|it| (cost + 2).saturating_sub(it));
        least.max(self.costs.start)..most.min(self.costs.end)
    }
}

fn has(rows: &[u64], (x, y): Cell) -> bool {
    rows[y] >> x & 1 == 1
}

/// The sets within `set`, but for itself and the empty one.
fn parts(set: Set) -> impl Iterator<Item = Set> {
    let smaller = move |part: &Set| Some((part - 1) & set).filter(|&part| part > 0);
    std::iter::successors(smaller(&set), smaller)
}

fn singles(set: Set) -> impl Iterator<Item = Set> {
    bits(set as u64).map(|bit| 1 << bit)
}

fn bits(word: u64) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest > 0).map(u64::trailing_zeros)
}
