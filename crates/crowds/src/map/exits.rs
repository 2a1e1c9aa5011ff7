//! The steps out of every tile, worked out once. Tiles whose surroundings look alike share a list.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use grid::{Grid, Moves, Pos, Step};

use crate::Tile;
use crate::floor::Exit;

#[derive(Clone, Debug)]
pub(super) struct Exits {
    /// By tile. They are kept apart, so that a tick reads as little memory as it can.
    pattern_of: Vec<u32>,
    fits: Vec<bool>,
    /// Empty while every tile costs 1.
    entry_costs: Vec<u16>,
    patterns: Vec<Vec<Stride>>,
    numbers: BTreeMap<Vec<Stride>, u32>,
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
        Self {
            pattern_of: vec![0; grid.area()],
            fits: vec![false; grid.area()],
            entry_costs: Vec::new(),
            patterns: vec![Vec::new()],
            numbers: BTreeMap::from([(Vec::new(), 0)]),
        }
    }

    #[inline]
    pub(super) fn fits(&self, tile: usize) -> bool {
        self.fits[tile]
    }

    #[inline]
    fn entry_cost(&self, tile: Tile) -> u32 {
        self.entry_costs.get(tile as usize).map_or(1, |&cost| cost.into())
    }

    /// The steps from `tile` to where the unit fits.
    #[inline]
    pub(super) fn of(&self, tile: Tile) -> impl ExactSizeIterator<Item = Exit> {
        self.patterns[self.pattern_of[tile as usize] as usize].iter().map(move |stride| {
            let to = tile.wrapping_add(stride.offset);
            let walked = u32::from(stride.length) * self.entry_cost(to);
            Exit { to, cost: walked.saturating_add(stride.toll), is_diagonal: stride.is_diagonal }
        })
    }

    /// Works out `tiles` afresh. They include all whose steps may have changed.
    pub(super) fn read(&mut self, moves: &Moves, tiles: impl Iterator<Item = Pos> + Clone) {
        let grid = moves.grid();
        let tiles = tiles.filter_map(|pos| Some((pos, grid.index(pos)?)));
        for (pos, tile) in tiles.clone() {
            self.fits[tile] = moves.fits(pos);
            let cost = moves.entry_cost(pos);
            if cost != 1 || !self.entry_costs.is_empty() {
                self.entry_costs.resize(grid.area(), 1);
                self.entry_costs[tile] = cost;
            }
        }
        let mut links: Vec<_> = moves.link_steps().collect();
        links.sort_by_key(|link| (link.from, link.cost));
        let (mut strides, mut pattern) = (Vec::new(), 0);
        for (pos, tile) in tiles {
            self.list_strides(moves, pos, &links, &mut strides);
            if strides != self.patterns[pattern as usize] {
                pattern = self.number(&strides);
            }
            self.pattern_of[tile] = pattern;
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
            let walk = |length| u32::from(length) * self.entry_cost(to);
            let (offset, toll) = (to.wrapping_sub(from), step.cost - walk(length));
            let stride = Stride { offset, toll, length, is_diagonal };
            match strides.iter_mut().find(|other| other.offset == offset) {
                Some(other) if step.cost < walk(other.length) + other.toll => *other = stride,
                None if self.fits(to as usize) && from != to => strides.push(stride),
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
