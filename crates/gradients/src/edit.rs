use alloc::vec::Vec;

use grid::{GridError, Pos, Rect};

use crate::kernel::Stale;
use crate::{Error, Field};

/// A change to a field's inputs. A rectangle continues across a seam and stops at any other edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// Makes these tiles obstacles.
    Block(Rect),
    /// Takes the obstacles off these tiles.
    Unblock(Rect),
    /// Sets the terrain cost of these tiles; 0 bars them.
    Terrain(Rect, u16),
    /// Makes this tile a source with this starting value, which is 0 for plain distances.
    AddSource(Pos, i32),
    /// Makes this tile no source.
    RemoveSource(Pos),
}

impl Field {
    /// Applies `edits` in order and mends the field, which then equals a fresh one. This takes time
    /// for the tiles whose value changes; if they prove many, it computes the field afresh.
    ///
    /// # Errors
    /// If a source is off the map, or a distance overflows.
    pub fn repair(&mut self, edits: impl AsRef<[Edit]>) -> Result<(), Error> {
        self.apply_all(edits.as_ref())
    }

    fn apply_all(&mut self, edits: &[Edit]) -> Result<(), Error> {
        for edit in edits {
            if let Edit::AddSource(pos, _) | Edit::RemoveSource(pos) = *edit {
                self.grid().index(pos).ok_or(GridError::OffMap(pos))?;
            }
        }
        self.with_scratch(|field, scratch| {
            let (kernels, lift) = (&mut scratch.kernels, field.seeds.lift());
            let changed = kernels.begin_changes();
            for &edit in edits {
                field.apply(edit, changed);
            }
            let moves_source =
                |edit: &Edit| matches!(edit, Edit::AddSource(..) | Edit::RemoveSource(_));
            if field.seeds.is_valued() && edits.iter().any(moves_source) {
                field.seeds.survey();
            }
            if field.seeds.lift() == lift {
                kernels.repair(field)
            } else {
                kernels.compute(field, Stale::Anywhere)
            }
        })
    }

    fn apply(&mut self, edit: Edit, changed: &mut Vec<u32>) {
        let area = match edit {
            Edit::AddSource(pos, start) => return self.put_source(pos, Some(start), changed),
            Edit::RemoveSource(pos) => return self.put_source(pos, None, changed),
            Edit::Block(area) => {
                self.map.obstacles.insert_rect(area);
                area
            }
            Edit::Unblock(area) => {
                self.map.obstacles.remove_rect(area);
                area
            }
            Edit::Terrain(area, cost) => {
                self.map.set_terrain(area, cost, changed);
                area
            }
        };
        self.map.reblock(area, changed);
    }

    fn put_source(&mut self, pos: Pos, start: Option<i32>, changed: &mut Vec<u32>) {
        if let Some(tile) = self.grid().index(pos) {
            self.seeds.put(tile, start);
            changed.push(tile as u32);
        }
    }
}
