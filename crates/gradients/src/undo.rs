//! The edits that take others back.

use alloc::vec::Vec;

use grid::{Grid, Rect};

use crate::bits::holds;
use crate::{Edit, Field};

impl Field {
    /// Adds to `undo` what takes `edit` back, when it is applied last to first.
    pub(crate) fn note_undoing(&self, edit: Edit, undo: &mut Vec<Edit>) {
        let (grid, ground) = (self.grid(), &self.map.ground);
        match edit {
            Edit::Block(area) | Edit::Unblock(area) => {
                let is_obstacle = |tile| holds(&ground.obstacles, tile);
                for_runs(grid, area, is_obstacle, |run, is_obstacle| {
                    undo.push(if is_obstacle { Edit::Block(run) } else { Edit::Unblock(run) });
                });
            }
            Edit::Terrain(area, _) => {
                let cost = |tile: usize| ground.terrain.get(tile).copied().unwrap_or(1);
                for_runs(grid, area, cost, |run, cost| undo.push(Edit::Terrain(run, cost)));
            }
            Edit::AddSource(pos, _) | Edit::RemoveSource(pos) => {
                let start = grid.index(pos).and_then(|tile| self.sources().given(tile));
                undo.push(start.map_or(Edit::RemoveSource(pos), |at| Edit::AddSource(pos, at)));
            }
            Edit::Edge(from, to, _) => {
                undo.push(Edit::Edge(from, to, ground.tolls.between(from, to)));
            }
            Edit::AddLink(link) | Edit::RemoveLink(link) => {
                undo.extend(self.map.links.like(link).map(Edit::AddLink));
                undo.push(Edit::RemoveLink(link));
            }
        }
    }
}

/// Visits each part of a row of `area` on which the tiles have one `value`.
fn for_runs<T: PartialEq>(
    grid: Grid,
    area: Rect,
    value: impl Fn(usize) -> T,
    mut visit: impl FnMut(Rect, T),
) {
    for mut rest in area.spans(grid) {
        while !rest.is_empty() {
            let first = value(rest.start);
            let length = rest.clone().take_while(|&tile| value(tile) == first).count();
            visit(Rect::new(grid.pos(rest.start), length as u32, 1), first);
            rest.start += length;
        }
    }
}
