//! A finder's own copy of the map, with every step worked out.

use alloc::{borrow::ToOwned, vec::Vec};

use grid::{Corners, Link, Moves, Pos, Rect};

use crate::census::Census;
use crate::ground::Ground;
use crate::lattice::{Lattice, past_corners};
use crate::links::Links;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    lattice: Lattice,
    pub(crate) corners: Corners,
    unit_size: u32,
    given_links: Vec<Link>,
    links: Links,
    footing: Vec<Footing>,
    cells: Vec<Cell>,
    /// The whole cost of each step from each tile. Empty unless edges have a say.
    prices: Vec<[u32; 8]>,
    /// The costs of entering where the unit fits.
    census: Census,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Footing {
    Fits,
    /// The tile is open, but a large unit has no room.
    Cramped,
    Barred,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    /// A bit for each direction that the rim, the corner rule and the edges allow.
    steps: u8,
    /// Those of them that end where the unit fits.
    exits: u8,
    entry_cost: u16,
}

impl Chart {
    pub(crate) fn new(moves: &Moves) -> Self {
        let grid = moves.grid();
        let mut chart = Self {
            lattice: Lattice::new(moves),
            corners: moves.corners(),
            unit_size: moves.unit_size(),
            given_links: moves.links().into(),
            links: Links::new(moves),
            footing: alloc::vec![Footing::Barred; grid.area()],
            cells: alloc::vec![Cell::default(); grid.area()],
            prices: alloc::vec![[0; 8]; if moves.edges().is_some() { grid.area() } else { 0 }],
            census: Census::new(),
        };
        grid.tiles().for_each(|pos| _ = chart.read_tile(moves, pos));
        grid.tiles().for_each(|pos| _ = chart.read_steps(moves, pos));
        chart
    }

    /// Whether `moves` differs in nothing but its tiles, the tolls of its edges and its links.
    pub(crate) fn has_rules_of(&self, moves: &Moves) -> bool {
        self.lattice == Lattice::new(moves)
            && (self.corners, self.unit_size) == (moves.corners(), moves.unit_size())
            && self.has_edges() == moves.edges().is_some()
    }

    /// The positions at which the unit may cover any of `area`.
    fn covering(&self, area: Rect) -> Rect {
        let grid = self.lattice.grid;
        let origin = grid.normalize(area.origin).unwrap_or(area.origin);
        Rect { origin, ..area }.padded(self.unit_size.min(grid.width()))
    }

    /// Reads the surroundings of `area` and the links again.
    /// Appends both ends of each step that may have changed.
    pub(crate) fn update(&mut self, moves: &Moves, area: Rect, changed: &mut Vec<Pos>) {
        let (grid, named) = (self.lattice.grid, self.covering(area));
        let area = named.padded(2);
        changed.extend(area.tiles(grid).filter(|&pos| self.read_tile(moves, pos)));
        self.census.tighten();
        // An edit that has yet to be named may reach the rim, and the steps onto it must agree.
        let is_all_named = changed.iter().all(|&pos| named.contains(grid, pos));
        let area = if is_all_named { area } else { area.padded_on(grid, 1) };
        changed
            .extend(area.tiles(grid).filter(|&pos| self.read_steps(moves, pos) && self.fits(pos)));
        for at in 0..changed.len() {
            let pos = changed[at];
            changed.extend(self.lattice.around(pos).map(|(_, next)| next));
            changed.extend(self.links.leaving(pos).map(|link| link.to));
            changed.extend(self.links.entering(pos).map(|link| link.from));
        }
        if self.given_links != moves.links() {
            moves.links().clone_into(&mut self.given_links);
            let old = core::mem::replace(&mut self.links, Links::new(moves));
            for (own, other) in [(&old, &self.links), (&self.links, &old)] {
                let steps = own.all().iter();
                let differing = steps.filter(|&step| other.leaving(step.from).all(|s| s != step));
                changed.extend(differing.flat_map(|step| [step.from, step.to]));
            }
        }
    }

    /// Whether there may be a step that cannot be taken back.
    pub(crate) fn has_one_way_steps(&self) -> bool {
        self.has_edges() || self.given_links.iter().any(|link| !link.both_ways)
    }

    pub(crate) const fn has_edges(&self) -> bool {
        !self.prices.is_empty()
    }

    #[inline]
    pub(crate) fn fits_on(&self, tile: usize) -> bool {
        self.footing[tile] == Footing::Fits
    }

    /// Says whether the footing or the cost has changed.
    fn read_tile(&mut self, moves: &Moves, pos: Pos) -> bool {
        let (tile, cost) = (self.lattice.tile(pos), moves.entry_cost(pos));
        let footing = if moves.fits(pos) {
            self.census.add(cost);
            Footing::Fits
        } else if moves.is_barred(pos) {
            Footing::Barred
        } else {
            Footing::Cramped
        };
        let before = (self.footing[tile], self.cells[tile].entry_cost);
        if let (Footing::Fits, old_cost) = before {
            self.census.remove(old_cost);
        }
        (self.footing[tile], self.cells[tile].entry_cost) = (footing, cost);
        before != (footing, cost)
    }

    /// Says whether a step from `pos` has changed.
    fn read_steps(&mut self, moves: &Moves, pos: Pos) -> bool {
        let tile = self.lattice.tile(pos);
        let (mut on_map, mut open) = (0, 0);
        for (direction, next) in self.lattice.around(pos) {
            on_map |= 1 << direction;
            open |= u8::from(self.fits(next)) << direction;
        }
        let (mut steps, mut repriced) = (0, false);
        if let Some(prices) = self.prices.get_mut(tile) {
            for (direction, price) in prices.iter_mut().enumerate() {
                let Some(step) = moves.step(pos, direction) else { continue };
                steps |= 1 << direction;
                repriced |= core::mem::replace(price, step.cost) != step.cost;
            }
        } else if self.lattice.directions == 8 {
            steps = on_map & past_corners(self.corners, open | !on_map);
        } else {
            steps = on_map;
        }
        let cell = Cell { steps, exits: steps & open, ..self.cells[tile] };
        core::mem::replace(&mut self.cells[tile], cell) != cell || repriced
    }

    #[inline]
    fn price_among(&self, allowed: u8, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        (allowed >> direction & 1 == 1).then(|| match self.prices.get(self.lattice.tile(from)) {
            Some(prices) => prices[direction % 8],
            None => self.lattice.lengths[direction % 8] * u32::from(self.cell(to).entry_cost),
        })
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Cell {
        self.cells[self.lattice.tile(pos)]
    }
}

impl Ground for Chart {
    #[inline]
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    #[inline]
    fn links(&self) -> &Links {
        &self.links
    }

    #[inline]
    fn cheapest_tile(&self) -> u16 {
        self.census.cheapest
    }

    #[inline]
    fn is_even(&self) -> bool {
        self.census.cheapest >= self.census.dearest && !self.has_edges()
    }

    #[inline]
    fn fits(&self, pos: Pos) -> bool {
        self.fits_on(self.lattice.tile(pos))
    }

    #[inline]
    fn exits(&self, pos: Pos) -> u8 {
        self.cell(pos).exits
    }

    #[inline]
    fn price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        self.price_among(self.cell(from).steps, from, direction, to)
    }

    #[inline]
    fn open_price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        self.price_among(self.cell(from).exits, from, direction, to)
    }

    #[inline]
    fn inland_steps(&self, pos: Pos) -> (u8, [u32; 8]) {
        let price = |direction| {
            let next = self.cells[self.lattice.next_inland(pos, direction).1];
            self.lattice.lengths[direction] * u32::from(next.entry_cost)
        };
        let given = self.prices.get(self.lattice.tile(pos)).copied();
        (self.exits(pos), given.unwrap_or_else(|| core::array::from_fn(price)))
    }

    fn arrivals(&self, goal: Pos, arrivals: &mut Vec<Pos>) {
        let (grid, footing) = (self.lattice.grid, self.footing[self.lattice.tile(goal)]);
        if footing == Footing::Fits {
            arrivals.push(goal);
        } else if self.unit_size <= grid.width().min(grid.height()) {
            let reach = self.unit_size as i32 - 1;
            let covering = Rect::square(goal.offset(-reach, -reach), self.unit_size).tiles(grid);
            arrivals.extend(covering.filter(|&origin| match footing {
                Footing::Barred => grid.normalize(origin.offset(reach, reach)).is_some(),
                _ => self.fits(origin),
            }));
        }
    }
}
