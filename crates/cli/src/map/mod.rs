//! The maps that `field`, `route`, `crowd`, `regions` and `sight` work on.

mod file;
mod frame;
pub(crate) mod tiled;

use grid::{Corners, Grid, Movement, Pos, TileSet};

pub(crate) use file::{MapFile, TextKind, load_for_sight};
pub(crate) use frame::{Frame, position};

/// Positions are those of the frame's grid.
pub(crate) struct Map {
    pub(crate) kind: Kind,
    pub(crate) frame: Frame,
    /// For a unit on land.
    pub(crate) obstacles: TileSet,
    pub(crate) opaque: TileSet,
    /// For a unit on water, where no step leads between that and land.
    shores: Option<TileSet>,
    costs: Option<Vec<u16>>,
    cliffs: Option<Box<Toll>>,
}

type Toll = dyn Fn(Pos, Pos) -> Option<u32>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    MovingAi,
    Glob2,
    Tiled,
}

/// What a unit keeps to. Only Moving AI maps have such water.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Land,
    Water,
}

impl Map {
    const fn new(kind: Kind, frame: Frame, obstacles: TileSet, opaque: TileSet) -> Self {
        Self { kind, frame, obstacles, opaque, shores: None, costs: None, cliffs: None }
    }

    pub(crate) const fn grid(&self) -> Grid {
        self.obstacles.grid()
    }

    /// The rule of the game or benchmark that the map comes from.
    pub(crate) const fn corners(&self) -> Corners {
        match self.kind {
            Kind::MovingAi => Corners::BothOpen,
            Kind::Glob2 | Kind::Tiled => Corners::Cut,
        }
    }

    pub(crate) fn medium(&self, pos: Pos) -> Medium {
        match &self.shores {
            Some(shores) if !shores.contains(pos) => Medium::Water,
            _ => Medium::Land,
        }
    }

    pub(crate) const fn obstacles_on(&self, medium: Medium) -> &TileSet {
        match (medium, &self.shores) {
            (Medium::Water, Some(shores)) => shores,
            _ => &self.obstacles,
        }
    }

    /// Whether no unit at all can stand at `pos`.
    pub(crate) fn is_wall(&self, pos: Pos) -> bool {
        self.obstacles_on(self.medium(pos)).contains(pos)
    }

    pub(crate) const fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    pub(crate) fn has_cliffs(&self) -> bool {
        self.cliffs.is_some()
    }

    /// Whether a step leads between two tiles that share an edge, walls aside.
    pub(crate) fn joins(&self, one: Pos, other: Pos) -> bool {
        self.medium(one) == self.medium(other)
            && self.cliffs.as_ref().is_none_or(|toll| toll(one, other).is_some())
    }

    /// With steps that cost 1, and the map's own rule for corners.
    pub(crate) fn movement(&self, medium: Medium) -> Movement<'_> {
        let movement = Movement::new().obstacles(self.obstacles_on(medium)).corners(self.corners());
        let movement = self.costs.as_ref().map_or(movement, |costs| movement.tile_costs(costs));
        self.cliffs.as_deref().map_or(movement, |toll| movement.edges(toll))
    }
}
