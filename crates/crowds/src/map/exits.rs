//! The steps out of every tile, worked out once. Tiles whose surroundings look alike share a list.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use grid::{Grid, Moves, Pos, Step};

use crate::Tile;
use crate::floor::Exit;

#[derive(Clone, Debug)]
pub(super) struct Exits {
    spots: Vec<Spot>,
    patterns: Vec<Vec<Stride>>,
    numbers: BTreeMap<Vec<Stride>, u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    pattern: u32,
    entry_cost: u16,
    fits: bool,
}

/// A step, apart from where it begins and what the ground at its end costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stride {
    offset: u32,
    toll: u32,
    length: u16,
    is_diagonal: bool,
}

impl Exits {
    pub(super) fn new(grid: Grid) -> Self {
        let spots = vec![Spot::default(); grid.area()];
        Self { spots, patterns: vec![Vec::new()], numbers: BTreeMap::from([(Vec::new(), 0)]) }
    }

    #[inline]
    pub(super) fn fits(&self, tile: usize) -> bool {
        self.spots[tile].fits
    }

    /// The steps from `tile` to where the unit fits.
    #[inline]
    pub(super) fn of(&self, tile: Tile) -> impl ExactSizeIterator<Item = Exit> {
        self.patterns[self.spots[tile as usize].pattern as usize].iter().map(move |stride| {
            let to = tile.wrapping_add(stride.offset);
            let walked = u32::from(stride.length)
                * u32::from(self.spots.get(to as usize).map_or(1, |spot| spot.entry_cost));
            Exit { to, cost: walked.saturating_add(stride.toll), is_diagonal: stride.is_diagonal }
        })
    }

    /// Works out `tiles` afresh. They include all whose steps may have changed.
    pub(super) fn read(&mut self, moves: &Moves, tiles: impl Iterator<Item = Pos> + Clone) {
        let grid = moves.grid();
        let tiles = tiles.filter_map(|pos| Some((pos, grid.index(pos)?)));
        for (pos, tile) in tiles.clone() {
            let spot = &mut self.spots[tile];
            (spot.fits, spot.entry_cost) = (moves.fits(pos), moves.entry_cost(pos));
        }
        let mut links: Vec<_> = moves.link_steps().collect();
        links.sort_by_key(|link| (link.from, link.cost));
        let (mut strides, mut pattern) = (Vec::new(), 0);
        for (pos, tile) in tiles {
            self.list_strides(moves, pos, &links, &mut strides);
            if strides != self.patterns[pattern as usize] {
                pattern = self.number(&strides);
            }
            self.spots[tile].pattern = pattern;
        }
    }

    /// The cheapest step from `pos` to each other position.
    fn list_strides(&self, moves: &Moves, pos: Pos, links: &[Step], strides: &mut Vec<Stride>) {
        let (grid, (straight, diagonal)) = (moves.grid(), moves.step_costs());
        let walked = (0..grid.topology().offsets(0).len()).filter_map(|direction| {
            let is_diagonal = direction >= super::sides(grid);
            let length = if is_diagonal { diagonal } else { straight };
            Some((moves.step(pos, direction)?, length, is_diagonal))
        });
        let linked = links[links.partition_point(|link| link.from < pos)..].iter();
        let linked = linked.take_while(|link| link.from == pos).map(|&link| (link, 0, false));
        strides.clear();
        for (step, length, is_diagonal) in walked.chain(linked) {
            let [from, to] = [step.from, step.to].map(|pos| super::tile(grid, pos));
            let Spot { fits, entry_cost, .. } = self.spots[to as usize];
            let walk = |length| u32::from(length) * u32::from(entry_cost);
            let (offset, toll) = (to.wrapping_sub(from), step.cost - walk(length));
            let stride = Stride { offset, toll, length, is_diagonal };
            match strides.iter_mut().find(|other| other.offset == offset) {
                Some(other) if step.cost < walk(other.length) + other.toll => *other = stride,
                None if fits && from != to => strides.push(stride),
                _ => {}
            }
        }
    }

    fn number(&mut self, strides: &[Stride]) -> u32 {
        self.numbers.get(strides).copied().unwrap_or_else(|| {
            let number = self.patterns.len() as u32;
            self.patterns.push(strides.to_vec());
            self.numbers.insert(strides.to_vec(), number);
            number
        })
    }
}
