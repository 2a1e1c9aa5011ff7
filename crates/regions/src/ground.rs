//! A whole map's steps, as a mask for each tile.

use alloc::{vec, vec::Vec};

use grid::{Clearance, Grid, GridError, Moves, Pos, TileSet};

use crate::compass::{Compass, all, directions, neighbour, opposite};
use crate::exits::{corner_rule, keep, open_directions, past_edges};

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) grid: Grid,
    pub(crate) compass: Compass,
    /// Where the unit does not fit.
    pub(crate) blocked: TileSet,
    /// The steps that can be walked there and back; none from a blocked tile.
    pub(crate) exits: Vec<u8>,
    /// The tile and direction of each step that cannot be walked back.
    pub(crate) ledges: Vec<(u32, u8)>,
}

impl Ground {
    pub(crate) fn read(moves: &Moves) -> Result<Self, GridError> {
        let (grid, blocked) = (moves.grid(), blocked_tiles(moves)?);
        let exits = open_exits(moves, &blocked);
        let mut ground =
            Self { grid, compass: Compass::new(grid), blocked, exits, ledges: Vec::new() };
        if moves.edges().is_some() {
            ground.close_edges(moves);
        }
        Ok(ground)
    }

    /// The storage index of every tile at which the unit fits, in order.
    pub(crate) fn open_tiles(&self) -> impl Iterator<Item = usize> {
        let (area, starts) = (self.grid.area(), (0..).step_by(usize::BITS as usize));
        let words = self.blocked.words().iter().zip(starts);
        let tiles = words.flat_map(|(&word, start)| {
            let mut open = !word;
            core::iter::from_fn(move || {
                let lowest = (open != 0).then(|| start + open.trailing_zeros() as usize);
                open &= open.wrapping_sub(1);
                lowest
            })
        });
        tiles.filter(move |&tile| tile < area)
    }

    fn close_edges(&mut self, moves: &Moves) {
        for (exits, tile) in self.exits.iter_mut().zip(self.grid.tiles()) {
            *exits = past_edges(moves, tile, *exits);
        }
        let topology = self.grid.topology();
        for tile in 0..self.exits.len() {
            let next = self.compass.around(tile);
            let is_ledge =
                |direction| self.exits[next(direction)] >> opposite(topology, direction) & 1 == 0;
            let ledges = directions(keep(self.exits[tile], is_ledge));
            self.ledges.extend(ledges.map(|direction| (tile as u32, direction as u8)));
        }
        for &(tile, direction) in &self.ledges {
            self.exits[tile as usize] &= !(1 << direction);
        }
    }
}

/// The start and end of each step along a link, where the unit fits at both.
pub(crate) fn link_ends(moves: &Moves) -> impl Iterator<Item = (u32, u32)> {
    let open = |pos| moves.grid().index(pos).filter(|_| moves.fits(pos)).map(|tile| tile as u32);
    moves.link_steps().filter_map(move |step| open(step.from).zip(open(step.to)))
}

fn blocked_tiles(moves: &Moves) -> Result<TileSet, GridError> {
    let (grid, side) = (moves.grid(), moves.unit_size());
    let mut blocked = TileSet::new(grid);
    blocked.assign(moves.obstacles())?;
    if let Some(given) = moves.tile_costs() {
        let mut costs = Vec::new();
        given.append_to(&mut costs, grid)?;
        blocked.extend(grid.tiles().zip(costs).filter(|&(_, cost)| cost == 0).map(|(pos, _)| pos));
    }
    if side > 1 {
        let mut room = Clearance::default();
        room.measure(&blocked, side, side);
        blocked.clear();
        blocked
            .extend(room.origins().filter(|&origin| moves.edges().is_none() || moves.fits(origin)));
        blocked.invert();
    }
    Ok(blocked)
}

/// The steps that obstacles and the corner rule leave, found a row and a direction at a time.
fn open_exits(moves: &Moves, blocked: &TileSet) -> Vec<u8> {
    let (grid, corners) = (moves.grid(), corner_rule(moves));
    let (width, walls) = (grid.width() as usize, unpack(blocked));
    let mut exits = vec![0; grid.area()];
    let mut existing = vec![0; width];
    for (y, row) in (0..).zip(exits.chunks_exact_mut(width)) {
        existing.fill(0);
        for direction in directions(all(grid.topology())) {
            let mut note = |columns: core::ops::Range<usize>| {
                let Some(first) = neighbour(grid, Pos::new(columns.start as i32, y), direction)
                else {
                    return;
                };
                let next = &walls[first.y as usize * width + first.x as usize..];
                let bit = 1 << direction;
                existing[columns.clone()].iter_mut().for_each(|existing| *existing |= bit);
                row[columns]
                    .iter_mut()
                    .zip(next)
                    .for_each(|(blocked, wall)| *blocked |= wall & bit);
            };
            note(0..1);
            note(width - 1..width);
            if width > 2 {
                note(1..width - 1);
            }
        }
        let own = &walls[y as usize * width..];
        for ((exits, &existing), wall) in row.iter_mut().zip(&existing).zip(own) {
            *exits = open_directions(existing, *exits, corners) & !wall;
        }
    }
    exits
}

/// A byte for each tile, with all bits set for a member.
fn unpack(set: &TileSet) -> Vec<u8> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    const OWN_BIT: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    let spread = |bits: u8| {
        let ones = (((u64::from(bits) * EACH) & OWN_BIT) + 0x7f * EACH) >> 7 & EACH;
        (ones * 0xff).to_le_bytes()
    };
    let words: Vec<_> = set.words().iter().map(|word| word.to_le_bytes().map(spread)).collect();
    words.into_flattened().into_flattened()
}
