use alloc::vec::Vec;
use core::mem;

use grid::{GridError, Link, Movement, Pos, Rect};

use crate::field::Scratch;
use crate::kernel::{Halt, Stale};
use crate::seeds::Seeds;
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
    /// Sets the [toll](Movement::edges) for crossing from the first tile to the second, with which
    /// it shares an edge; `None` closes the edge in that direction.
    Edge(Pos, Pos, Option<u32>),
    /// Adds a link.
    AddLink(Link),
    /// Takes away every link that equals this one. One that leads both ways may be named from either end.
    RemoveLink(Link),
}

impl Field {
    /// Applies `edits` in order and mends the field, which then equals a fresh one. This takes time
    /// for the tiles whose value changes; if they prove many, it computes the field afresh.
    ///
    /// # Errors
    /// If a source, an edge or the end of a link is not on the map, or a distance overflows. No
    /// edit is then applied.
    pub fn repair(&mut self, edits: impl AsRef<[Edit]>) -> Result<(), Error> {
        self.apply_all(edits.as_ref())
    }

    fn apply_all(&mut self, edits: &[Edit]) -> Result<(), Error> {
        edits.iter().try_for_each(|&edit| self.check(edit))?;
        self.with_scratch(|field, scratch| {
            let mut undo = mem::take(&mut scratch.undo);
            undo.clear();
            let lift = field.seeds.lift();
            field.change_inputs(edits, scratch, |field, edit| field.note_undoing(edit, &mut undo));
            let outcome = if field.seeds.lift() == lift {
                scratch.kernels.repair(&mut field.job())
            } else {
                scratch.kernels.compute(&mut field.job(), Stale::Anywhere)
            };
            let outcome = outcome.map_err(|Halt| {
                undo.reverse();
                field.change_inputs(&undo, scratch, |_, _| {});
                field.recover(scratch)
            });
            scratch.undo = undo;
            outcome
        })
    }

    /// Applies `edits`, each after `before` has seen it, and tells the kernels what has changed.
    fn change_inputs(
        &mut self,
        edits: &[Edit],
        scratch: &mut Scratch,
        mut before: impl FnMut(&Self, Edit),
    ) {
        let changed = scratch.kernels.begin_changes();
        for &edit in edits {
            before(self, edit);
            self.apply(edit, changed);
        }
        let moves_source =
            |edit: &Edit| matches!(edit, Edit::AddSource(..) | Edit::RemoveSource(_));
        if self.sources().is_valued() && edits.iter().any(moves_source) {
            self.sources_mut().survey();
        }
        self.move_arrivals(edits, &mut scratch.seeds, changed);
    }

    fn check(&self, edit: Edit) -> Result<(), Error> {
        let grid = self.grid();
        match edit {
            Edit::AddSource(pos, _) | Edit::RemoveSource(pos) if grid.index(pos).is_none() => {
                Err(GridError::OffMap(pos).into())
            }
            Edit::Edge(from, to, _) if self.map.ground.tolls.places(from, to).next().is_none() => {
                Err(Error::NoEdge(from, to))
            }
            Edit::AddLink(link) | Edit::RemoveLink(link) => {
                Ok(Movement::new().links(&[link]).on(grid).map(drop)?)
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, edit: Edit, changed: &mut Vec<u32>) {
        match edit {
            Edit::Block(area) => self.map.block(area, changed),
            Edit::Unblock(area) => self.map.unblock(area, changed),
            Edit::Terrain(area, cost) => self.map.set_terrain(area, cost, changed),
            Edit::AddSource(pos, start) => self.put_source(pos, Some(start), changed),
            Edit::RemoveSource(pos) => self.put_source(pos, None, changed),
            Edit::Edge(from, to, toll) => self.map.set_toll(from, to, toll, changed),
            Edit::AddLink(link) => self.map.links.add(link, changed),
            Edit::RemoveLink(link) => self.map.links.remove(link, changed),
        }
    }

    fn put_source(&mut self, pos: Pos, start: Option<i32>, changed: &mut Vec<u32>) {
        if let Some(tile) = self.grid().index(pos) {
            self.sources_mut().put(tile, start);
            changed.push(tile as u32);
        }
    }

    /// Where a large unit reaches its goals depends on the map as well.
    fn move_arrivals(&mut self, edits: &[Edit], spare: &mut Seeds, changed: &mut Vec<u32>) {
        let Self { map, seeds, goals: Some(goals), .. } = self else { return };
        let (grid, side, before) = (map.grid(), map.rules.unit_size, changed.len());
        for area in edits.iter().filter(|_| map.has_arrivals()).filter_map(|edit| edit.area()) {
            // An edit bears on the goals within the unit's size, and each of those as far again.
            let origin = grid.normalize(area.origin).unwrap_or(area.origin);
            let positions = Rect { origin, ..area }.padded(side).padded(side);
            let near = goals.within(positions.padded(side));
            map.with_moves(|moves| spare.load_arrivals(near, moves));
            seeds.copy_within(positions, spare, changed);
        }
        if seeds.is_valued() && changed.len() > before {
            seeds.survey();
        }
    }
}

impl Edit {
    /// The tiles that it concerns, unless it is of a link.
    const fn area(self) -> Option<Rect> {
        match self {
            Self::Block(area) | Self::Unblock(area) | Self::Terrain(area, _) => Some(area),
            Self::AddSource(pos, _) | Self::RemoveSource(pos) | Self::Edge(pos, ..) => {
                Some(Rect::square(pos, 1))
            }
            Self::AddLink(_) | Self::RemoveLink(_) => None,
        }
    }
}
