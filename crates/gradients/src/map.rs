//! A field's own copy of its options.

use alloc::vec::Vec;

use grid::{Clearance, Grid, Pos, Rect, TileSet};

use crate::bits::{differences, holds};
use crate::options::Rules;
use crate::steps::{Around, Steps};
use crate::{Corners, Error, Options};

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) rules: Rules,
    pub(crate) steps: Steps,
    pub(crate) obstacles: TileSet,
    /// Empty if every tile costs 1.
    pub(crate) terrain: Vec<u16>,
    /// No open tile's terrain costs less.
    cheapest_terrain: u16,
    /// No tile's terrain costs more.
    dearest_terrain: u16,
    /// Where the unit cannot stand, for obstacles, barred terrain or its size.
    pub(crate) blocked: TileSet,
}

impl Map {
    pub(crate) fn new(grid: Grid) -> Self {
        let (rules, none) = (Rules::default(), TileSet::new(grid));
        Self {
            rules,
            steps: Steps::new(grid, rules),
            obstacles: none.clone(),
            terrain: Vec::new(),
            cheapest_terrain: 1,
            dearest_terrain: 1,
            blocked: none,
        }
    }

    pub(crate) const fn grid(&self) -> Grid {
        self.obstacles.grid()
    }

    pub(crate) fn load(&mut self, options: Options, room: &mut Clearance) -> Result<(), Error> {
        let grid = self.grid();
        options.rules.check()?;
        (self.rules, self.steps) = (options.rules, Steps::new(grid, options.rules));
        self.obstacles.assign(options.obstacles)?;
        self.blocked.clone_from(&self.obstacles);
        self.terrain.clear();
        if let Some(terrain) = options.terrain {
            terrain.append_to(&mut self.terrain, grid)?;
        }
        let open_costs = self.terrain.iter().map(|cost| cost.wrapping_sub(1));
        self.cheapest_terrain = open_costs.min().map_or(1, |least| least.saturating_add(1));
        self.dearest_terrain = self.terrain.iter().fold(1, |most, &cost| cost.max(most));
        if self.terrain.contains(&0) {
            let barred = grid.tiles().zip(&self.terrain).filter(|&(_, &cost)| cost == 0);
            self.blocked.extend(barred.map(|(pos, _)| pos));
        }
        if self.rules.unit_size > 1 {
            room.measure(&self.blocked, self.rules.unit_size, self.rules.unit_size);
            self.blocked.clear();
            self.blocked.extend(room.origins());
            self.blocked.invert();
        }
        Ok(())
    }

    /// Whether the field counts steps: each costs 1, and obstacles bar only their own tiles.
    pub(crate) fn counts_steps(&self) -> bool {
        self.costs_one_a_step() && !self.minds_corners()
    }

    pub(crate) fn costs_one_a_step(&self) -> bool {
        self.terrain.is_empty() && self.steps.costs == [1; 8]
    }

    #[inline]
    pub(crate) fn minds_corners(&self) -> bool {
        self.rules.corners != Corners::Cut && self.steps.has_diagonals()
    }

    /// No step costs less.
    pub(crate) fn cheapest_step(&self) -> u32 {
        self.steps.cheapest() * u32::from(self.cheapest_terrain)
    }

    /// No step costs more.
    pub(crate) fn dearest_step(&self) -> u32 {
        u32::from(self.rules.straight.max(self.rules.diagonal)) * u32::from(self.dearest_terrain)
    }

    #[inline]
    pub(crate) fn is_blocked(&self, tile: usize) -> bool {
        holds(&self.blocked, tile)
    }

    /// The cost of entering the open `tile` along `direction` or against it.
    #[inline]
    pub(crate) fn cost(&self, tile: usize, direction: usize) -> u32 {
        self.steps.costs[direction] * self.terrain.get(tile).map_or(1, |&cost| cost.into())
    }

    /// The neighbours of `tile`, less those that the corner rule cuts off.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call passes the tiles through memory")]
    pub(crate) fn around(&self, tile: usize) -> Around {
        let mut around = self.steps.around(tile);
        if self.minds_corners() {
            around.exits &= !self.cut_off(&around);
        }
        around
    }

    fn cut_off(&self, around: &Around) -> u8 {
        let blocked = |side: usize| u8::from(self.is_blocked(around.tiles[side] as usize));
        let sides = (0..4).fold(0, |sides, side| sides | blocked(side) << side) & around.exits;
        let next_sides = sides >> 1 | sides << 3;
        let both_open = self.rules.corners == Corners::BothOpen;
        (if both_open { sides | next_sides } else { sides & next_sides }) << 4
    }

    pub(crate) fn set_terrain(&mut self, area: Rect, cost: u16, changed: &mut Vec<u32>) {
        let grid = self.grid();
        self.terrain.resize(grid.area(), 1);
        self.dearest_terrain = self.dearest_terrain.max(cost);
        if cost != 0 {
            self.cheapest_terrain = self.cheapest_terrain.min(cost);
        }
        for tile in area.spans(grid).flatten() {
            if core::mem::replace(&mut self.terrain[tile], cost) != cost {
                changed.push(tile as u32);
            }
        }
    }

    /// Brings `blocked` up to date after a change of obstacles or terrain in `area`.
    pub(crate) fn reblock(&mut self, area: Rect, changed: &mut Vec<u32>) {
        let (grid, side) = (self.grid(), self.rules.unit_size);
        if side > grid.width().min(grid.height()) {
            return;
        }
        // A unit meets the area from as far up and to the left as it is large.
        let reach = side - 1;
        let origin = grid.normalize(area.origin).unwrap_or(area.origin);
        let [width, height] = [area.width, area.height].map(|length| length.saturating_add(reach));
        let origins = Rect::new(origin.offset(-(reach as i32), -(reach as i32)), width, height);
        for span in origins.spans(grid) {
            let first = grid.pos(span.start);
            for (tile, x) in span.zip(first.x..) {
                let pos = Pos::new(x, first.y);
                let blocked = if side == 1 { self.bars(tile) } else { !self.has_room(pos) };
                if blocked != self.is_blocked(tile) {
                    changed.push(tile as u32);
                    if blocked { _ = self.blocked.insert(pos) } else { self.blocked.remove(pos) }
                }
            }
        }
    }

    fn bars(&self, tile: usize) -> bool {
        holds(&self.obstacles, tile) || self.terrain.get(tile) == Some(&0)
    }

    fn has_room(&self, origin: Pos) -> bool {
        let side = self.rules.unit_size;
        let tiles = Rect::square(origin, side).spans(self.grid()).flatten();
        tiles.take_while(|&tile| !self.bars(tile)).count() == (side * side) as usize
    }

    /// Adds the tiles on which two maps of the same rules differ to `changed`, until it holds `most`.
    pub(crate) fn differences(&self, other: &Self, changed: &mut Vec<u32>, most: usize) {
        differences(&self.blocked, &other.blocked, changed, most);
        if self.terrain != other.terrain {
            let pairs = (0..).zip(self.terrain.iter().zip(&other.terrain));
            let tiles = pairs.filter(|(_, (own, other))| own != other).map(|(tile, _)| tile);
            changed.extend(tiles.take(most - changed.len()));
        }
    }
}
