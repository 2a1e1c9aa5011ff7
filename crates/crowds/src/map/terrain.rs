//! A copy of a [`Movement`] that borrows nothing.

use alloc::{collections::BTreeMap, vec::Vec};
use core::mem;

use grid::{Corners, Grid, Link, Movement, Moves, Pos, Rect, TileSet};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terrain {
    barred: TileSet,
    /// Empty while every tile costs 1.
    costs: Vec<u16>,
    /// By tile, the edges out of it that are not free: where to, and at what toll.
    tolls: BTreeMap<usize, Vec<(Pos, Option<u32>)>>,
    links: Vec<Link>,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rules {
    step_costs: (u16, u16),
    corners: Corners,
    size: u32,
}

/// What an edit has done, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    None,
    /// Tiles have opened, and every way is as good as it was.
    Opening,
    Other,
}

impl Rules {
    const fn of(moves: &Moves) -> Self {
        Self { step_costs: moves.step_costs(), corners: moves.corners(), size: moves.unit_size() }
    }
}

impl Terrain {
    pub(crate) fn new(moves: &Moves) -> Self {
        let (barred, rules) = (TileSet::new(moves.grid()), Rules::of(moves));
        let (costs, tolls, links) = Default::default();
        let mut terrain = Self { barred, costs, tolls, links, rules };
        terrain.read(super::whole(moves.grid()), moves);
        terrain
    }

    pub(crate) const fn grid(&self) -> Grid {
        self.barred.grid()
    }

    pub(crate) const fn size(&self) -> u32 {
        self.rules.size
    }

    /// What a straight step costs on plain ground.
    pub(crate) fn stride(&self) -> u32 {
        self.rules.step_costs.0.into()
    }

    pub(crate) fn links(&self) -> &[Link] {
        &self.links
    }

    pub(crate) fn has_rules_of(&self, moves: &Moves) -> bool {
        self.rules == Rules::of(moves)
    }

    /// About how long a field takes for each tile, in times that it takes where all steps cost 1.
    pub(crate) fn toil(&self, has_surcharges: bool) -> u64 {
        let is_even = self.costs.is_empty() && self.rules.step_costs == (1, 1) && !has_surcharges;
        match (self.tolls.is_empty() && self.links.is_empty(), is_even) {
            (true, true) => 1,
            (true, false) if !self.grid().topology().is_staggered() => 5,
            _ => 25,
        }
    }

    /// Copies `area` and the links.
    pub(crate) fn read(&mut self, area: Rect, moves: &Moves) -> Change {
        let (grid, mut has_changed, mut has_opened) = (self.grid(), self.read_links(moves), false);
        // The cost of a single tile, whatever the size of the unit.
        let costs = moves.tile_costs().and_then(|it| Movement::new().tile_costs(it).on(grid).ok());
        for (pos, tile) in area.tiles(grid).zip(area.spans(grid).flatten()) {
            if moves.is_barred(pos) {
                has_changed |= self.barred.insert(pos);
            } else if self.barred.contains(pos) {
                self.barred.remove(pos);
                has_opened = true;
            }
            has_changed |= self.set_cost(tile, costs.map_or(1, |costs| costs.entry_cost(pos)));
        }
        if moves.edges().is_some() || !self.tolls.is_empty() {
            let rim = area.padded_on(grid, 1);
            for (pos, tile) in rim.tiles(grid).zip(rim.spans(grid).flatten()) {
                has_changed |= self.read_tolls(pos, tile, moves);
            }
        }
        match (has_changed, has_opened) {
            (true, _) => Change::Other,
            (false, true) => Change::Opening,
            (false, false) => Change::None,
        }
    }

    fn set_cost(&mut self, tile: usize, cost: u16) -> bool {
        if cost != 1 {
            self.costs.resize(self.grid().area(), 1);
        }
        self.costs.get_mut(tile).is_some_and(|old| mem::replace(old, cost) != cost)
    }

    fn read_tolls(&mut self, from: Pos, tile: usize, moves: &Moves) -> bool {
        let grid = self.grid();
        let sides = &grid.topology().offsets(from.y)[..super::sides(grid)];
        let across = sides.iter().filter_map(|&(dx, dy)| grid.normalize(from.offset(dx, dy)));
        let tolls = across.filter_map(|to| Some((to, moves.edges()?(from, to))));
        let tolls: Vec<_> = tolls.filter(|&(_, toll)| toll != Some(0)).collect();
        let has_changed = self.tolls.remove(&tile).unwrap_or_default() != tolls;
        self.tolls.extend((!tolls.is_empty()).then_some((tile, tolls)));
        has_changed
    }

    /// A free link is given a price, so that every step of a way leads downhill.
    fn read_links(&mut self, moves: &Moves) -> bool {
        let links = moves.link_steps().map(|it| Link::one_way(it.from, it.to, it.cost.max(1)));
        mem::replace(&mut self.links, links.collect()) != self.links
    }

    /// Lends `work` the movement.
    pub(crate) fn with<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        self.with_costs(&self.costs, work)
    }

    /// Lends `work` the movement, with a factor on the cost of some tiles.
    pub(crate) fn with_dearer<T>(
        &self,
        factors: &[(crate::Tile, u16)],
        work: impl FnOnce(Movement) -> T,
    ) -> T {
        if factors.is_empty() {
            return self.with(work);
        }
        let mut costs = self.costs.clone();
        costs.resize(self.grid().area(), 1);
        for &(tile, factor) in factors {
            costs[tile as usize] = costs[tile as usize].saturating_mul(factor);
        }
        self.with_costs(&costs, work)
    }

    fn with_costs<T>(&self, costs: &[u16], work: impl FnOnce(Movement) -> T) -> T {
        let Rules { step_costs: (straight, diagonal), corners, size } = self.rules;
        let toll = |from, to| {
            let tolls = self.grid().index(from).and_then(|tile| self.tolls.get(&tile));
            tolls.into_iter().flatten().find(|toll| toll.0 == to).map_or(Some(0), |toll| toll.1)
        };
        let mut movement = Movement::new().obstacles(&self.barred).links(&self.links);
        movement = movement.step_costs(straight, diagonal).corners(corners).unit_size(size);
        if !costs.is_empty() {
            movement = movement.tile_costs(costs);
        }
        work(if self.tolls.is_empty() { movement } else { movement.edges(&toll) })
    }
}
