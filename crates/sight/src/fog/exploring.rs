//! Where the known map ends.

use grid::{GridError, Movement, MovementError, Pos, TileSet};

use super::Fog;

impl Fog {
    /// The tile that has never been seen and is the cheapest to walk to from `from` over explored
    /// ground; of equal ones, the first row by row. `None` once there is none in reach.
    ///
    /// The answer may turn out to be a wall, since the team cannot know: routes may end on one. It takes
    /// time for the tiles that are nearer, and `&mut self` only to reuse a buffer.
    ///
    /// # Errors
    /// If `from` is off the map, or `movement` does not suit the map.
    pub fn next_to_explore(
        &mut self,
        from: Pos,
        movement: Movement,
    ) -> Result<Option<Pos>, MovementError> {
        let (grid, explored) = (self.grid(), &self.tally.explored);
        let moves = movement.on(grid)?;
        grid.normalize(from).ok_or(GridError::OffMap(from))?;
        let is_unknown = |pos| !explored.contains(pos);
        let reached = self.walker.walk_until(&moves, from, u32::MAX - 1, is_unknown);
        let tiles = reached.iter().map(|&(tile, _)| tile as usize);
        Ok(tiles.filter(|&tile| is_unknown(grid.pos(tile))).min().map(|tile| grid.pos(tile)))
    }

    /// The tiles that have never been seen, and are one step from explored ground on which the unit
    /// fits. As the sources of a distance field, they lead any number of scouts.
    ///
    /// # Errors
    /// If `movement` does not suit the map.
    pub fn frontier(&self, movement: Movement) -> Result<TileSet, MovementError> {
        let (grid, explored) = (self.grid(), self.explored());
        let moves = movement.on(grid)?;
        let rim =
            explored.iter().filter(|&pos| grid.neighbours(pos).any(|to| !explored.contains(to)));
        let walked =
            rim.flat_map(|pos| (0..8).filter_map(move |direction| moves.step(pos, direction)));
        let steps = walked.chain(moves.link_steps()).filter(|step| {
            !explored.contains(step.to) && explored.contains(step.from) && moves.fits(step.from)
        });
        Ok(TileSet::from_tiles(grid, steps.map(|step| step.to)))
    }
}
