//! Gets the team's units off the ground on which a site or a recruit is to stand.

use crowds::Goal;
use world::{Grid, Pos, Rect};

use crate::intent::Way;

/// How far from it they go at most.
const ROOM_TILES: u32 = 4;

/// A clearing lasts for the tick after the one in which it is asked for.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clearings {
    current: Vec<Rect>,
    next: Vec<Rect>,
}

impl Clearings {
    pub(crate) fn begin_tick(&mut self) {
        self.current = std::mem::take(&mut self.next);
    }

    pub(crate) fn ask(&mut self, area: Rect) {
        self.next.push(area);
    }

    /// Whether `area` is being cleared, and that may have pushed a unit to `pos`.
    pub(crate) fn has_displaced(&self, grid: Grid, area: Rect, pos: Pos) -> bool {
        self.current.contains(&area) && area.padded_on(grid, ROOM_TILES).contains(grid, pos)
    }

    pub(crate) fn is_beside(&self, grid: Grid, pos: Pos) -> bool {
        self.current.iter().any(|it| it.padded_on(grid, 1).contains(grid, pos))
    }

    /// The way to stand clear, for a unit on `pos` that is within `margin` of a clearing.
    pub(crate) fn way_off(&self, grid: Grid, pos: Pos, margin: u32) -> Option<Way> {
        let area = self.current.iter().find(|it| it.padded_on(grid, margin).contains(grid, pos))?;
        let around = area.padded_on(grid, ROOM_TILES).tiles(grid);
        let goal = Goal::any_of(around.filter(|&tile| !area.contains(grid, tile)));
        Some(Way::to(goal, area.centre()))
    }
}
