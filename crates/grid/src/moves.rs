use crate::movement::Edges;
use crate::tiles::pack;
use crate::{Corners, Grid, GridError, Link, Movement, Pos, Rect, TileCosts, Tiles};

/// Why a [`Movement`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovementError {
    /// The obstacles or costs are of a map of another size, or name a position off the map.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A step costs nothing.
    #[error("a step must cost at least 1")]
    FreeStep,
    /// The unit covers no tiles.
    #[error("a unit must be at least 1 tile wide")]
    EmptyUnit,
    /// A unit of several tiles is on a [mirrored](crate::Layout::is_mirrored) layout.
    #[error(
        "a unit of several tiles needs a map whose odd rows or columns are shifted, not the even"
    )]
    MirroredUnit,
    /// An end of this link is off the map.
    #[error("the link from {} to {} has an end off the map", .0.from, .0.to)]
    LinkOffMap(Link),
}

/// A move to a neighbour or along a link. Both ends are wrapped onto the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The position before.
    pub from: Pos,
    /// The position after.
    pub to: Pos,
    /// The whole price. It saturates at `u32::MAX`, which is more than any walk may cost.
    pub cost: u32,
}

/// A [`Movement`] that has been checked against a grid: the plain definition of every step, for
/// searches and oracles of your own. Each answer is read afresh from the caller's map.
///
/// Steps are listed whether or not the unit [`fits`](Self::fits) at their ends, since a walk may
/// begin and end where it does not. A search goes on only from its start and from where it fits.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    grid: Grid,
    movement: Movement<'a>,
}

impl<'a> Movement<'a> {
    /// Checks this against `grid`, without reading the whole map.
    ///
    /// # Errors
    /// If a step is free, the unit is empty, a slice or set is of another size, or a listed obstacle
    /// or the end of a link is off the map.
    pub fn on(self, grid: Grid) -> Result<Moves<'a>, MovementError> {
        if self.step_costs.0 == 0 || self.step_costs.1 == 0 {
            return Err(MovementError::FreeStep);
        }
        if self.unit_size == 0 {
            return Err(MovementError::EmptyUnit);
        }
        self.obstacles.check(grid)?;
        self.tile_costs.map_or(Ok(()), |costs| costs.check(grid))?;
        let off_map = |pos| grid.normalize(pos).is_none();
        match self.links.iter().find(|link| off_map(link.from) || off_map(link.to)) {
            Some(&link) => Err(MovementError::LinkOffMap(link)),
            None => Ok(Moves { grid, movement: self }),
        }
    }
}

impl Moves<'_> {
    /// Whether the unit may stand at `pos`.
    #[inline]
    pub fn fits(&self, pos: Pos) -> bool {
        match self.grid.normalize(pos) {
            Some(tile) if self.unit_size() == 1 => !self.bars(tile),
            Some(origin) => self.has_room(origin),
            None => false,
        }
    }

    /// Whether the tile at `pos` is an obstacle or costs 0.
    #[inline]
    pub fn is_barred(&self, pos: Pos) -> bool {
        self.grid.normalize(pos).is_some_and(|tile| self.bars(tile))
    }

    /// The factor on a step that ends at `pos`: the dearest tile that the unit covers there, and at
    /// least 1.
    #[inline]
    pub fn entry_cost(&self, pos: Pos) -> u16 {
        let Some(costs) = self.tile_costs() else { return 1 };
        let cost = |tile| costs.get(self.grid, tile);
        let dearest = match self.unit_size() {
            1 => self.grid.normalize(pos).map(cost),
            _ => self.footprint(pos).tiles(self.grid).map(cost).max(),
        };
        dearest.unwrap_or(1).max(1)
    }

    /// The step from `from` in a `direction` of [`Topology::offsets`](crate::Topology::offsets),
    /// unless the rim of the map, the corner rule or an edge forbids it.
    #[inline]
    pub fn step(&self, from: Pos, direction: usize) -> Option<Step> {
        let from = self.grid.normalize(from)?;
        let to = self.neighbour(from, direction)?;
        let (straight, diagonal) = self.step_costs();
        let (length, toll) = if direction >= self.sides() {
            (diagonal, self.corner_toll(from, direction - 4, to)?)
        } else {
            (straight, self.toll(from, direction, to)?)
        };
        let cost = (u32::from(length) * u32::from(self.entry_cost(to))).saturating_add(toll);
        Some(Step { from, to, cost })
    }

    /// Every step out of `pos`: by direction, and then along links.
    pub fn steps_from(&self, pos: Pos) -> impl Iterator<Item = Step> + Clone {
        let here = self.grid.normalize(pos);
        let walked = (0..self.directions()).filter_map(move |direction| self.step(pos, direction));
        walked.chain(self.link_steps().filter(move |step| Some(step.from) == here))
    }

    /// Every step into `pos`: by the direction in which its start lies, and then along links.
    pub fn steps_into(&self, pos: Pos) -> impl Iterator<Item = Step> + Clone {
        let here = self.grid.normalize(pos);
        let walked = (0..self.directions()).filter_map(move |direction| {
            self.step(self.neighbour(here?, direction)?, self.opposite(direction))
        });
        walked.chain(self.link_steps().filter(move |step| Some(step.to) == here))
    }

    /// Every step along a link, in the order given, with one each way for those that lead back.
    pub fn link_steps(&self) -> impl Iterator<Item = Step> + Clone {
        let step = |from, to, cost| {
            Some(Step { from: self.grid.normalize(from)?, to: self.grid.normalize(to)?, cost })
        };
        self.links().iter().flat_map(move |&Link { from, to, cost, both_ways }| {
            step(from, to, cost).into_iter().chain(step(to, from, cost).filter(|_| both_ways))
        })
    }

    /// The positions at which the unit has reached `goal`. For a unit of one tile that is the goal.
    ///
    /// A larger unit goes to the goal itself if it fits there. If not, any position will do from
    /// which it covers the goal: on the map if that tile is barred, and fitting if it is open.
    pub fn arrivals(&self, goal: Pos) -> impl Iterator<Item = Pos> + Clone {
        let goal = self.grid.normalize(goal);
        let barred = goal.is_some_and(|tile| self.bars(tile));
        let origins = goal.filter(|_| self.is_on_map(Pos::new(0, 0))).map(|goal| {
            let side = if self.fits(goal) { 1 } else { self.unit_size() };
            Rect::square(goal.offset(1 - side as i32, 1 - side as i32), side)
        });
        let origins = origins.into_iter().flat_map(|origins| origins.tiles(self.grid));
        origins
            .filter(move |&origin| if barred { self.is_on_map(origin) } else { self.fits(origin) })
    }

    #[inline]
    fn bars(&self, tile: Pos) -> bool {
        self.obstacles().holds(self.grid, tile)
            || self.tile_costs().is_some_and(|costs| costs.get(self.grid, tile) == 0)
    }

    fn footprint(&self, origin: Pos) -> Rect {
        Rect::square(origin, self.unit_size())
    }

    /// Whether the unit neither hangs over the rim nor meets itself across a seam.
    fn is_on_map(&self, origin: Pos) -> bool {
        let side = self.unit_size();
        side <= self.grid.width().min(self.grid.height())
            && self.grid.normalize(origin.offset(side as i32 - 1, side as i32 - 1)).is_some()
    }

    fn has_room(&self, origin: Pos) -> bool {
        let footprint = self.footprint(origin);
        let mut tiles = footprint.tiles(self.grid);
        self.is_on_map(origin)
            && tiles.all(|tile| !self.bars(tile) && !self.has_wall_inside(tile, footprint))
    }

    fn has_wall_inside(&self, tile: Pos, footprint: Rect) -> bool {
        let Some(toll) = self.edges() else { return false };
        let mut others = (0..self.sides()).filter_map(|side| self.neighbour(tile, side));
        others.any(|other| {
            footprint.contains(self.grid, other)
                && toll(tile, other).or(toll(other, tile)).is_none()
        })
    }

    /// The toll of a straight step between two tiles on the map.
    #[doc(hidden)]
    #[inline]
    pub fn toll(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        match self.edges() {
            None => Some(0),
            Some(toll) if self.unit_size() == 1 => toll(from, to),
            Some(toll) => self.front_toll(toll, from, direction, to),
        }
    }

    /// The dearest toll among the edges by which a large unit enters new tiles.
    fn front_toll(&self, toll: Edges, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        let (grid, side) = (self.grid, self.unit_size());
        let (before, after) = (self.footprint(from), self.footprint(to));
        // On squares the whole front is new, unless it meets the unit's back across a seam.
        let is_plain = !grid.topology().is_staggered() && side < grid.width().min(grid.height());
        let is_new = |tile| is_plain || after.contains(grid, tile) && !before.contains(grid, tile);
        let (columns, rows) = (side.min(grid.width()) as i32, side.min(grid.height()) as i32);
        let mut dearest = 0;
        for row in 0..rows {
            let (dx, dy) = grid.topology().offsets(from.y + row)[direction];
            let front = match dx {
                _ if !(0..rows).contains(&(row + dy)) => 0..columns,
                0 => continue,
                1 => columns - 1..columns,
                _ => 0..1,
            };
            for tile in front.filter_map(|column| grid.normalize(from.offset(column, row))) {
                if let Some(next) = grid.normalize(tile.offset(dx, dy)).filter(|&it| is_new(it)) {
                    dearest = toll(tile, next)?.max(dearest);
                }
            }
        }
        Some(dearest)
    }

    /// The toll of the diagonal step between the straight ones `first` and the next.
    #[inline]
    fn corner_toll(&self, from: Pos, first: usize, to: Pos) -> Option<u32> {
        let by_way_of = |out: usize, on: usize| {
            let side = self.neighbour(from, out)?;
            let tolls = self.toll(from, out, side).zip(self.toll(side, on, to));
            Some((side, tolls.map(|(out, on)| out.saturating_add(on))))
        };
        let second = (first + 1) % 4;
        let ways = [by_way_of(first, second), by_way_of(second, first)];
        self.corners().toll(ways, |side| self.fits(side))
    }

    #[inline]
    fn neighbour(&self, tile: Pos, direction: usize) -> Option<Pos> {
        let &(dx, dy) = self.grid.topology().offsets(tile.y).get(direction)?;
        self.grid.normalize(Pos::new(tile.x + dx, tile.y + dy))
    }

    #[inline]
    fn directions(&self) -> usize {
        self.grid.topology().offsets(0).len()
    }

    /// The directions that lead across an edge.
    #[inline]
    fn sides(&self) -> usize {
        if self.directions() == 6 { 6 } else { 4 }
    }

    fn opposite(&self, direction: usize) -> usize {
        direction ^ if direction >= 4 && self.directions() == 6 { 1 } else { 2 }
    }
}

/// What the [`Movement`] was given, for code that keeps a copy or has a quicker way.
impl<'a> Moves<'a> {
    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// Reads 1 to 64 tiles of a row, from `first` on and all on the map, whatever the unit's size.
    /// Gives a bit for each that is not barred. Leaves `costs` alone if there are no tile costs.
    #[doc(hidden)]
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is much quicker where the length is known")]
    pub fn read_run(&self, first: Pos, costs: &mut [u16]) -> u64 {
        let count = costs.len();
        let open = !self.obstacles().run(self.grid, first, count) & u64::MAX >> (64 - count);
        let Some(given) = self.tile_costs() else { return open };
        given.run(self.grid, first, costs);
        let mut has_cost = [false; 64];
        has_cost.iter_mut().zip(costs).for_each(|(flag, cost)| *flag = *cost != 0);
        open & pack(&has_cost[..count])
    }

    /// Whether no closure has a say, so that reading the whole map is quick and goes unnoticed.
    #[doc(hidden)]
    pub fn is_stored(&self) -> bool {
        !self.obstacles().is_closure()
            && !self.tile_costs().is_some_and(TileCosts::is_closure)
            && self.edges().is_none()
    }

    /// See [`Movement::obstacles`].
    #[inline]
    pub const fn obstacles(&self) -> Tiles<'a> {
        self.movement.obstacles
    }

    /// See [`Movement::tile_costs`].
    #[inline]
    pub const fn tile_costs(&self) -> Option<TileCosts<'a>> {
        self.movement.tile_costs
    }

    /// Straight and diagonal: see [`Movement::step_costs`].
    #[inline]
    pub const fn step_costs(&self) -> (u16, u16) {
        self.movement.step_costs
    }

    /// See [`Movement::corners`].
    #[inline]
    pub const fn corners(&self) -> Corners {
        self.movement.corners
    }

    /// See [`Movement::edges`].
    #[inline]
    pub const fn edges(&self) -> Option<&'a dyn Fn(Pos, Pos) -> Option<u32>> {
        self.movement.edges
    }

    /// See [`Movement::links`].
    #[inline]
    pub const fn links(&self) -> &'a [Link] {
        self.movement.links
    }

    /// See [`Movement::unit_size`].
    #[inline]
    pub const fn unit_size(&self) -> u32 {
        self.movement.unit_size
    }
}
