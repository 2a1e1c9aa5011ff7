//! Where the unit fits and what it pays at each position, kept up to date under edits.

use alloc::vec::Vec;

use grid::{Clearance, Corners, Grid, Moves, Pos, Rect, TileSet};

use super::ground::Ground;
use super::links::Links;
use super::tolls::Tolls;
use crate::bits::{differences, holds};
use crate::rules::{Heading, Rules};
use crate::steps::Steps;
use crate::{Error, Options};

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) rules: Rules,
    pub(crate) heading: Heading,
    pub(crate) steps: Steps,
    pub(crate) ground: Ground,
    pub(crate) links: Links,
    /// Where the unit does not fit.
    pub(crate) blocked: TileSet,
    /// The dearest terrain under a large unit at each position. Empty without terrain.
    dearest_under: Vec<u16>,
    /// The tolls that a large unit pays for straight steps.
    front_tolls: Tolls,
}

impl Map {
    pub(crate) fn new(grid: Grid) -> Self {
        Self {
            rules: Rules::default(),
            heading: Heading::default(),
            steps: Steps::new(grid, Rules::default()),
            ground: Ground::new(grid),
            links: Links::new(grid),
            blocked: TileSet::new(grid),
            dearest_under: Vec::new(),
            front_tolls: Tolls::new(grid),
        }
    }

    pub(crate) const fn grid(&self) -> Grid {
        self.blocked.grid()
    }

    pub(crate) fn load(&mut self, options: Options, room: &mut Clearance) -> Result<(), Error> {
        let moves = options.movement.on(self.grid())?;
        let ((straight, diagonal), unit_size) = (moves.step_costs(), moves.unit_size());
        let (corners, limit) = (moves.corners(), options.limit);
        self.rules = Rules { straight, diagonal, corners, limit, unit_size };
        (self.heading, self.steps) = (options.heading, Steps::new(self.grid(), self.rules));
        self.ground.load(&moves)?;
        self.links.load(moves.links());
        self.ground.copy_barred(&mut self.blocked);
        self.dearest_under.clear();
        self.front_tolls.clear();
        if unit_size > 1 {
            room.measure(&self.blocked, unit_size, unit_size);
            self.blocked.clear();
            self.blocked.extend(room.origins());
            self.blocked.invert();
        }
        if self.is_large() {
            self.find_dearest_under(Rect::new(Pos::default(), u32::MAX, u32::MAX));
            self.find_front_tolls();
        }
        Ok(())
    }

    /// Whether the unit covers several tiles, and no more than the map has room for.
    fn is_large(&self) -> bool {
        (2..=self.grid().width().min(self.grid().height())).contains(&self.rules.unit_size)
    }

    /// Whether the sources are goals that the unit reaches at other positions than theirs.
    pub(crate) fn has_arrivals(&self) -> bool {
        self.heading != Heading::Away && self.rules.unit_size > 1
    }

    pub(crate) fn with_moves(&self, work: impl FnOnce(&Moves)) {
        self.ground.with_moves(self.rules.unit_size, work);
    }

    /// The factor on a step to each position, where 0 counts as 1. Empty if all are 1.
    #[inline]
    pub(crate) fn factors(&self) -> &[u16] {
        if self.dearest_under.is_empty() { &self.ground.terrain } else { &self.dearest_under }
    }

    #[inline]
    pub(super) const fn tolls(&self) -> &Tolls {
        if self.rules.unit_size > 1 { &self.front_tolls } else { &self.ground.tolls }
    }

    #[inline]
    pub(crate) fn is_blocked(&self, tile: usize) -> bool {
        holds(&self.blocked, tile)
    }

    /// Whether there are edges or links, which only the general search knows.
    pub(crate) const fn has_crossings(&self) -> bool {
        !self.tolls().is_empty() || !self.links.is_empty()
    }

    pub(crate) fn costs_one_a_step(&self) -> bool {
        self.factors().is_empty() && self.steps.costs == [1; 8] && !self.has_crossings()
    }

    #[inline]
    pub(crate) fn minds_corners(&self) -> bool {
        self.rules.corners != Corners::Cut && self.steps.has_diagonals()
    }

    /// Whether the field counts steps: each costs 1, and obstacles bar only their own tiles.
    pub(crate) fn counts_steps(&self) -> bool {
        self.costs_one_a_step() && !self.minds_corners()
    }

    /// No step to an open tile costs less, links aside.
    pub(crate) fn cheapest_step(&self) -> u32 {
        self.steps.cheapest() * u32::from(self.ground.cheapest)
    }

    /// No step costs more, edges and links aside.
    pub(crate) fn dearest_step(&self) -> u32 {
        u32::from(self.rules.straight.max(self.rules.diagonal)) * u32::from(self.ground.dearest)
    }

    /// Whether [`differences`](Self::differences) tells all that sets two maps apart.
    pub(crate) fn is_comparable(&self, other: &Self) -> bool {
        (self.rules, self.heading) == (other.rules, other.heading)
            && self.factors().len() == other.factors().len()
            && self.tolls().is_empty() == other.tolls().is_empty()
    }

    /// Adds the positions at which two maps differ to `changed`, until it holds `most`.
    pub(crate) fn differences(&self, other: &Self, changed: &mut Vec<u32>, most: usize) {
        differences(&self.blocked, &other.blocked, changed, most);
        if self.factors() != other.factors() {
            let pairs = (0..).zip(self.factors().iter().zip(other.factors()));
            let tiles = pairs.filter(|(_, (own, other))| own != other).map(|(tile, _)| tile);
            changed.extend(tiles.take(most - changed.len()));
        }
        let edges = self.tolls().differences(other.tolls());
        let tiles = edges.chain(self.links.differences(&other.links));
        changed.extend(tiles.take(most - changed.len()));
    }
}

/// Edits. Each adds the positions at which something has changed for the unit to `changed`.
impl Map {
    pub(crate) fn block(&mut self, area: Rect, changed: &mut Vec<u32>) {
        self.ground.obstacles.insert_rect(area);
        self.refit(area, changed);
    }

    pub(crate) fn unblock(&mut self, area: Rect, changed: &mut Vec<u32>) {
        self.ground.obstacles.remove_rect(area);
        self.refit(area, changed);
    }

    pub(crate) fn set_terrain(&mut self, area: Rect, cost: u16, changed: &mut Vec<u32>) {
        for tile in area.spans(self.grid()).flatten() {
            if self.ground.set_terrain(tile, cost) {
                changed.push(tile as u32);
            }
        }
        if self.is_large() {
            let positions = self.covering(area);
            self.find_dearest_under(positions);
            changed.extend(positions.spans(self.grid()).flatten().map(|tile| tile as u32));
        }
        self.refit(area, changed);
    }

    pub(crate) fn set_toll(
        &mut self,
        from: Pos,
        to: Pos,
        toll: Option<u32>,
        changed: &mut Vec<u32>,
    ) {
        for (tile, side) in self.ground.tolls.places(from, to) {
            self.ground.tolls.set(tile, side, toll);
            changed.push(tile as u32);
        }
        if self.is_large() {
            let (grid, positions) = (self.grid(), self.covering(Rect::square(from, 1)));
            self.measure_fronts(positions.tiles(grid));
            changed.extend(positions.spans(grid).flatten().map(|tile| tile as u32));
            self.refit(Rect::square(from, 1), changed);
        }
    }

    /// Brings `blocked` up to date after a change in `area`.
    fn refit(&mut self, area: Rect, changed: &mut Vec<u32>) {
        if self.rules.unit_size == 1 {
            mark_misfits(&mut self.blocked, area, changed, |tile, _| !self.ground.bars(tile));
        } else if self.is_large() {
            let positions = self.covering(area);
            self.ground.with_moves(self.rules.unit_size, |moves| {
                mark_misfits(&mut self.blocked, positions, changed, |_, pos| moves.fits(pos));
            });
        }
    }
}

/// Makes `blocked` hold just those of `positions` at which the unit does not fit.
fn mark_misfits(
    blocked: &mut TileSet,
    positions: Rect,
    changed: &mut Vec<u32>,
    fits: impl Fn(usize, Pos) -> bool,
) {
    let grid = blocked.grid();
    for span in positions.spans(grid) {
        let first = grid.pos(span.start);
        for (tile, x) in span.zip(first.x..) {
            let pos = Pos::new(x, first.y);
            let fits = fits(tile, pos);
            if fits == holds(blocked, tile) {
                changed.push(tile as u32);
                if fits { blocked.remove(pos) } else { _ = blocked.insert(pos) }
            }
        }
    }
}

/// Large units.
impl Map {
    /// The positions at which the unit covers any of `area`.
    fn covering(&self, area: Rect) -> Rect {
        let reach = self.rules.unit_size - 1;
        let origin = self.grid().normalize(area.origin).unwrap_or(area.origin);
        let [width, height] = [area.width, area.height].map(|length| length.saturating_add(reach));
        Rect::new(origin.offset(-(reach as i32), -(reach as i32)), width, height)
    }

    fn find_dearest_under(&mut self, positions: Rect) {
        let (grid, side, terrain) = (self.grid(), self.rules.unit_size, &self.ground.terrain);
        if terrain.is_empty() {
            return;
        }
        self.dearest_under.resize(grid.area(), 1);
        for span in positions.spans(grid) {
            let (first, length) = (grid.pos(span.start), span.len());
            let dearest = &mut self.dearest_under[span];
            dearest.fill(1);
            for (dx, dy) in (0..side).flat_map(|dy| (0..side).map(move |dx| (dx, dy))) {
                let covered = Rect::new(first.offset(dx as i32, dy as i32), length as u32, 1);
                let mut at = 0;
                for run in covered.spans(grid) {
                    let pairs = dearest[at..].iter_mut().zip(&terrain[run.clone()]);
                    pairs.for_each(|(dearest, &cost)| *dearest = cost.max(*dearest));
                    at += run.len();
                }
            }
        }
    }

    /// Fills in the tolls of the whole map, and blocks the positions astride a wall.
    fn find_front_tolls(&mut self) {
        if self.ground.tolls.is_empty() {
            return;
        }
        let (grid, mut near) = (self.grid(), TileSet::new(self.grid()));
        for tile in self.ground.tolls.tolled() {
            near.insert_rect(self.covering(Rect::square(grid.pos(tile), 1)));
        }
        self.measure_fronts(near.iter());
        self.ground.with_moves(self.rules.unit_size, |moves| {
            self.blocked.extend(near.iter().filter(|&pos| !moves.fits(pos)));
        });
    }

    fn measure_fronts(&mut self, positions: impl Iterator<Item = Pos>) {
        let (grid, fronts) = (self.grid(), &mut self.front_tolls);
        let toll = |from, to| self.ground.tolls.between(from, to);
        let bare = grid::Movement::new().edges(&toll).unit_size(self.rules.unit_size);
        let Ok(moves) = bare.on(grid) else { return };
        for (pos, tile) in positions.filter_map(|pos| Some((pos, grid.index(pos)?))) {
            for side in 0..fronts.sides() {
                fronts.set(tile, side, moves.step(pos, side).map(|step| step.cost - 1));
            }
        }
    }
}
