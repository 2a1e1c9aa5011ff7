//! Where a player's roads are at risk.

use std::collections::BTreeSet;

use grid::{Grid, Pos, Rect};

use crate::Works;

/// A worker drops its work when an enemy is within so many steps.
const ALARM: u32 = 2;
/// A city is at the front within so many steps of a tile that is threatened.
const NEAR: u32 = 3;

/// The front of one player in one turn.
pub(super) struct Front {
    /// The tiles that enemy cities threaten, which have troops for good.
    pub(super) lasting: BTreeSet<Pos>,
    /// Those that enemy troops threaten now.
    pub(super) passing: BTreeSet<Pos>,
    /// Those next to foreign land, which a border may soon take in.
    pub(super) frontier: BTreeSet<Pos>,
    pub(super) is_near_a_city: bool,
}

impl Front {
    pub(super) fn of(works: &Works) -> Self {
        let (save, grid, player) = (works.save(), works.grid(), works.player());
        let enemies = save.players().iter().filter(|other| player.enemies.contains(&other.number));
        let forts = enemies.clone().flat_map(|enemy| &enemy.cities).map(|city| city.pos);
        let units = enemies.flat_map(|enemy| &enemy.units);
        let troops = units.filter(|unit| !works.ruleset().is_worker(&unit.kind)).map(|it| it.pos);
        let (lasting, passing) = (around(grid, forts, ALARM), around(grid, troops, ALARM));

        let is_foreign = |owner| owner != player.number && !player.allies.contains(&owner);
        let is_frontier =
            |&pos: &Pos| grid.neighbours(pos).any(|it| save.owner(it).is_some_and(is_foreign));
        let home = around(grid, player.cities.iter().map(|city| city.pos), NEAR);
        let is_near_a_city = !home.is_disjoint(&lasting) || !home.is_disjoint(&passing);
        Self {
            lasting,
            passing,
            frontier: grid.tiles().filter(is_frontier).collect(),
            is_near_a_city,
        }
    }
}

fn around(grid: Grid, places: impl Iterator<Item = Pos>, steps: u32) -> BTreeSet<Pos> {
    let near = |place| {
        let square = Rect::square(place, 1).padded_on(grid, steps);
        square.tiles(grid).filter(move |&pos| grid.distance(place, pos) <= steps)
    };
    places.flat_map(near).collect()
}
