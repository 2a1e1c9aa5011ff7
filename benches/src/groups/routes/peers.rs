//! The libraries that find single routes, each given its map in the form that is quickest for it.

use anyhow::Result;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use routes::{Grid, Movement, Pos};

use super::Scenario;
use crate::maps::Map;

/// The step costs that are built into `grid_pathfinding`, which also cuts every corner.
pub(super) const JPS_STEPS: (u16, u16) = (70, 99);

/// `pathfinding`'s A* with the octile distance, on steps that are worked out beforehand.
pub(super) struct AStar {
    width: usize,
    /// For each tile, a bit for each step that may be taken, and the cost of entering it.
    tiles: Vec<(u8, u16)>,
    offsets: &'static [(i32, i32)],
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
            width: grid.width() as usize,
            tiles: tiles.collect(),
            offsets: grid.topology().offsets(0),
            step_costs: <[u16; 2]>::from(moves.step_costs()).map(u32::from),
        })
    }

    /// The path and its cost. A node is a row above a column, which hashes as one number.
    pub(super) fn find(&self, trip: &Scenario) -> Option<(Vec<u32>, u32)> {
        let [start, goal] = [trip.start, trip.goal].map(|pos| (pos.y << 16 | pos.x) as u32);
        let tile =
            |node: u32| self.tiles[(node >> 16) as usize * self.width + (node & 0xFFFF) as usize];
        let successors = |&node: &u32| {
            let exits = tile(node).0;
            (0..8).filter(move |way| exits >> way & 1 == 1).map(move |way| {
                let (dx, dy) = self.offsets[way];
                let next = node.wrapping_add_signed((dy << 16) + dx);
                (next, self.step_costs[way / 4] * u32::from(tile(next).1))
            })
        };
        let octile = |&node: &u32| {
            let (dx, dy) =
                ((node & 0xFFFF).abs_diff(goal & 0xFFFF), (node >> 16).abs_diff(goal >> 16));
            dx.abs_diff(dy) * self.step_costs[0] + dx.min(dy) * self.step_costs[1]
        };
        pathfinding::directed::astar::astar(&start, successors, octile, |&node| node == goal)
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
