//! The libraries that find single routes, each given its map in the form that is quickest for it.

use anyhow::Result;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use routes::{Grid, Movement, Pos, Topology, Wrap};

use super::Scenario;
use crate::maps::Map;

/// The step costs that are built into `grid_pathfinding`, which also cuts every corner.
pub(super) const JPS_STEPS: (u16, u16) = (70, 99);

/// `pathfinding`'s A* with the distance on open ground, on steps that are worked out beforehand.
pub(super) struct AStar {
    grid: Grid,
    /// For each tile, a bit for each step that may be taken, and the cost of entering it.
    tiles: Vec<(u8, u16)>,
    step_costs: [u32; 2],
}

impl AStar {
    pub(super) fn new(grid: Grid, movement: Movement) -> Result<Self> {
        let moves = movement.on(grid)?;
        let tiles = grid.tiles().map(|pos| {
            let open = |&way: &usize| moves.step(pos, way).is_some_and(|step| moves.fits(step.to));
            ((0..8).filter(open).fold(0, |exits, way| exits | 1 << way), moves.entry_cost(pos))
        });
        Ok(Self {
            grid,
            tiles: tiles.collect(),
            step_costs: <[u16; 2]>::from(moves.step_costs()).map(u32::from),
        })
    }

    /// The path and its cost. A node is a row above a column, which hashes as one number.
    pub(super) fn find(&self, trip: &Scenario) -> Option<(Vec<u32>, u32)> {
        let (grid, [straight, diagonal]) = (self.grid, self.step_costs);
        let octile = |dx: u32, dy: u32| dx.abs_diff(dy) * straight + dx.min(dy) * diagonal;
        if grid.wrap() == Wrap::None && grid.topology() == Topology::Square8 {
            let bound = |Pos { x, y }| octile(x.abs_diff(trip.goal.x), y.abs_diff(trip.goal.y));
            return self.search(trip, |at| at, bound);
        }
        let wrapped = |at| grid.normalize(at).unwrap_or(at);
        self.search(trip, wrapped, |at| match grid.delta(at, trip.goal) {
            (dx, dy) if grid.topology() == Topology::Square8 => {
                octile(dx.unsigned_abs(), dy.unsigned_abs())
            }
            _ => straight * grid.distance(at, trip.goal),
        })
    }

    fn search(
        &self,
        trip: &Scenario,
        wrapped: impl Fn(Pos) -> Pos + Copy,
        bound: impl Fn(Pos) -> u32,
    ) -> Option<(Vec<u32>, u32)> {
        let node = |pos: Pos| (pos.y << 16 | pos.x) as u32;
        let pos = |node: u32| Pos::new((node & 0xFFFF) as i32, (node >> 16) as i32);
        let tile = |at: Pos| self.tiles[at.y as usize * self.grid.width() as usize + at.x as usize];
        let successors = |&from: &u32| {
            let (from, exits) = (pos(from), tile(pos(from)).0);
            let offsets = self.grid.topology().offsets(from.y);
            (0..8).filter(move |way| exits >> way & 1 == 1).map(move |way| {
                let next = wrapped(Pos::new(from.x + offsets[way].0, from.y + offsets[way].1));
                (node(next), self.step_costs[way / 4] * u32::from(tile(next).1))
            })
        };
        let (start, goal) = (node(trip.start), node(trip.goal));
        pathfinding::directed::astar::astar(
            &start,
            successors,
            |&it| bound(pos(it)),
            |&it| it == goal,
        )
    }
}

/// `grid_pathfinding`'s jump point search, with its improved pruning.
pub(super) struct Jps(PathingGrid);

impl Jps {
    pub(super) fn new(map: &Map) -> Self {
        let mut grid =
            PathingGrid::new(map.grid().width() as usize, map.grid().height() as usize, false);
        map.obstacles.iter().for_each(|pos| grid.set(pos.x, pos.y, true));
        grid.generate_components();
        Self(grid)
    }

    pub(super) fn find(&self, trip: &Scenario) -> Option<Vec<Point>> {
        let point = |pos: Pos| Point::new(pos.x, pos.y);
        self.0.get_path_single_goal(point(trip.start), point(trip.goal), false)
    }

    pub(super) fn tiles(&self, trip: &Scenario) -> Option<Vec<Pos>> {
        Some(self.find(trip)?.iter().map(|point| Pos::new(point.x, point.y)).collect())
    }
}
