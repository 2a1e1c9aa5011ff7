//! Would a footprint cut the map?

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use grid::search::{Fronts, Graph, flood};
use grid::{Grid, Link, Movement, MovementError, Moves, Pos, Rect};

use crate::arcs::Arcs;
use crate::compass::{all, directions, neighbour};
use crate::exits::{both_ways, exits, influenced, keep, leads_back};
use crate::ground::link_ends;

/// Whether building on `footprint` would leave a unit unable to get from some tile to another that it
/// can reach now. To ask about many places, keep a [`Cuts`].
///
/// ```
/// use regions::{Grid, Movement, Pos, Rect, Topology, Wrap, would_cut};
///
/// let grid = Grid::new(5, 3, Topology::Square4, Wrap::None)?;
/// let wall = |pos: Pos| pos.x == 2 && pos.y != 1;
/// let on_foot = Movement::new().obstacles(&wall);
/// assert!(would_cut(grid, on_foot, Rect::square(Pos::new(1, 1), 1))?);
/// assert!(!would_cut(grid, on_foot, Rect::square(Pos::new(0, 0), 1))?);
/// # Ok::<(), regions::MovementError>(())
/// ```
///
/// # Errors
/// If `movement` does not suit `grid`.
pub fn would_cut(grid: Grid, movement: Movement, footprint: Rect) -> Result<bool, MovementError> {
    // Links far from the footprint can only offer a way round, so they are sorted only if one is needed.
    let moves = movement.on(grid)?;
    let is_near = covering(grid, influenced(&moves, footprint));
    let touches = |link: &Link| {
        [link.from, link.to].into_iter().filter_map(|end| grid.normalize(end)).any(&is_near)
    };
    let needs_links = moves.links().iter().any(touches);
    if !needs_links && !Cuts::new(grid, movement.links(&[]))?.would_cut(footprint) {
        return Ok(false);
    }
    Ok(moves.links().is_empty() || Cuts::new(grid, movement)?.would_cut(footprint))
}

/// Tells for one place after another whether building there would cut the map.
///
/// Only the links are sorted beforehand, and the map is not copied. An answer reads the tiles around the footprint, and
/// goes further only to find the way round, or the whole of the smaller side of a cut.
#[derive(Clone, Debug)]
pub struct Cuts<'a> {
    /// Without its links.
    movement: Movement<'a>,
    now: Moves<'a>,
    /// The unit cut down to one tile, which fits just where nothing bars it.
    point: Moves<'a>,
    links: Arcs,
    links_back: Arcs,
    fronts: Fronts,
    /// The steps that the footprint takes away.
    lost: Vec<(u32, u32)>,
    /// The ends of those at which the unit still fits, sorted.
    ends: Vec<u32>,
}

impl<'a> Cuts<'a> {
    /// Ready to ask about the map of `movement`.
    ///
    /// # Errors
    /// If `movement` does not suit `grid`.
    pub fn new(grid: Grid, movement: Movement<'a>) -> Result<Self, MovementError> {
        let links: Arcs = link_ends(&movement.on(grid)?).collect();
        let (movement, links_back) = (movement.links(&[]), links.reversed());
        let (now, point) = (movement.on(grid)?, movement.unit_size(1).on(grid)?);
        let (fronts, lost, ends) = (Fronts::default(), Vec::new(), Vec::new());
        Ok(Self { movement, now, point, links, links_back, fronts, lost, ends })
    }

    /// Whether obstacles on `footprint` would end every way from some tile to another, at both of
    /// which the unit would still fit. Shutting in a single tile counts. The footprint continues
    /// across a seam, and what hangs over the rim is ignored.
    pub fn would_cut(&mut self, footprint: Rect) -> bool {
        let (grid, point) = (self.now.grid(), self.point);
        let covers = covering(grid, footprint);
        let obstacles = |tile| covers(tile) || !point.fits(tile);
        // Only the obstacles differ from a movement that has passed, and a closure suits any grid.
        let Ok(then) = self.movement.obstacles(&obstacles).on(grid) else { return true };
        self.note_losses(&then, footprint);
        self.fronts.separate(&TwoWaySteps(&then, &self.links), grid.area(), &self.ends)
            && self.loses_a_way(&then)
    }

    fn note_losses(&mut self, then: &Moves, footprint: Rect) {
        let (now, grid) = (&self.now, then.grid());
        let is_left = |tile: u32| then.fits(grid.pos(tile as usize));
        self.lost.clear();
        let area = influenced(now, footprint);
        for tile in area.spans(grid).flatten().map(|tile| tile as u32) {
            let out = self.links.leaving(tile).map(|to| (tile, to));
            let into = self.links_back.leaving(tile).map(|from| (from, tile));
            self.lost.extend(out.chain(into).filter(|_| !is_left(tile)));
        }
        self.ends.clear();
        self.ends.extend(
            self.lost.iter().flat_map(|&(from, to)| [from, to]).filter(|&end| is_left(end)),
        );
        for (tile, from) in area.tiles(grid).zip(area.spans(grid).flatten()) {
            if now.fits(tile) {
                let kept = then.fits(tile).then(|| exits(then, tile));
                let lost = exits(now, tile) & !kept.unwrap_or(0);
                self.lost
                    .extend(tiles_towards(grid, tile, lost).map(|to| (from as u32, to as u32)));
                if kept.is_some() && lost != 0 {
                    self.ends.push(from as u32);
                }
                // The far end of a ledge loses no step of its own.
                let below = tiles_towards(grid, tile, lost & !both_ways(now, tile, lost));
                self.ends.extend(below.map(|to| to as u32).filter(|&to| is_left(to)));
            }
        }
        self.ends.sort_unstable();
        self.ends.dedup();
    }

    /// Whether lost steps led from one of the separated parts to another that is now out of its reach.
    fn loses_a_way(&mut self, then: &Moves) -> bool {
        let mut starts: Vec<_> =
            self.ends.iter().map(|&end| (self.fronts.front_of(end), end)).collect();
        starts.sort_unstable();
        let lost: Arcs = self.lost.iter().copied().collect();
        let has_other_ways = then.edges().is_some() || !self.links.is_empty();
        starts.chunk_by(|a, b| a.0 == b.0).any(|part| {
            let (front, start) = part[0];
            let mut checked = BTreeSet::from([front]);
            self.ends_beyond(&lost, part.iter().map(|&(_, end)| end).collect()).into_iter().any(
                |end| {
                    checked.insert(self.fronts.front_of(end))
                        && !(has_other_ways && self.leads(then, start, end))
                },
            )
        })
    }

    /// The ends to which lost steps lead from the tiles `reached`, by way of lost tiles alone.
    fn ends_beyond(&self, lost: &Arcs, mut reached: Vec<u32>) -> Vec<u32> {
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        flood(&mut reached, |from, reached| {
            for to in lost.leaving(from).filter(|&to| seen.insert(to)) {
                if self.ends.binary_search(&to).is_ok() { found.push(to) } else { reached.push(to) }
            }
        });
        found
    }

    /// Whether any walk leads from `start` to `goal`. It is sought from both, until either runs out.
    fn leads(&self, moves: &Moves, start: u32, goal: u32) -> bool {
        let grid = moves.grid();
        let forth = |tile| exits(moves, tile);
        let back =
            |tile| keep(all(grid.topology()), |direction| leads_back(moves, tile, direction));
        let ways: [(&dyn Fn(Pos) -> u8, _); 2] = [(&forth, &self.links), (&back, &self.links_back)];
        let mut seen = [start, goal].map(|tile| BTreeSet::from([tile]));
        let mut queues = [start, goal].map(|tile| VecDeque::from([tile]));
        let mut side = 0;
        while let Some(tile) = queues[side].pop_front() {
            if seen[1 - side].contains(&tile) {
                return true;
            }
            let (pos, (mask, links)) = (grid.pos(tile as usize), ways[side]);
            let next = tiles_towards(grid, pos, mask(pos)).map(|to| to as u32);
            let next = next.chain(links.leaving(tile));
            queues[side].extend(
                next.filter(|&to| moves.fits(grid.pos(to as usize)) && seen[side].insert(to)),
            );
            side = 1 - side;
        }
        false
    }
}

/// The steps that can be walked there and back, read from the caller's map and its links.
struct TwoWaySteps<'a>(&'a Moves<'a>, &'a Arcs);

impl Graph for TwoWaySteps<'_> {
    fn holds(&self, tile: usize) -> bool {
        self.0.fits(self.0.grid().pos(tile))
    }

    fn neighbours(&self, tile: usize, mut visit: impl FnMut(usize)) {
        let (moves, pos) = (self.0, self.0.grid().pos(tile));
        tiles_towards(moves.grid(), pos, both_ways(moves, pos, exits(moves, pos)))
            .for_each(&mut visit);
        let leads_back = |&to: &u32| self.1.leaving(to).any(|back| back as usize == tile);
        let linked = self.1.leaving(tile as u32).filter(leads_back).map(|to| to as usize);
        linked.filter(|&to| self.holds(to)).for_each(visit);
    }
}

/// A test for the tiles of the map that `footprint` covers, which is quicker than the rectangle's own.
fn covering(grid: Grid, footprint: Rect) -> impl Fn(Pos) -> bool {
    let axis = |start: i32, length: u32, side: u32, wraps: bool| {
        let side = i64::from(side);
        let start = if wraps { i64::from(start).rem_euclid(side) } else { start.into() };
        move |at: i32| {
            let offset = i64::from(at) - start;
            (0..length.into()).contains(&if wraps && offset < 0 { offset + side } else { offset })
        }
    };
    let columns = axis(footprint.origin.x, footprint.width, grid.width(), grid.wrap().x());
    let rows = axis(footprint.origin.y, footprint.height, grid.height(), grid.wrap().y());
    move |tile| columns(tile.x) && rows(tile.y)
}

fn tiles_towards(grid: Grid, tile: Pos, mask: u8) -> impl Iterator<Item = usize> {
    directions(mask).filter_map(move |direction| grid.index(neighbour(grid, tile, direction)?))
}
