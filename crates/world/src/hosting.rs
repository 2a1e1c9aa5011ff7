//! Short ways for a host to describe a game that it shows whole in each tick.

use crate::{
    Building, BuildingKind, Catalogue, Footing, ForeignBuilding, ForeignUnit, Grid, KnownTile,
    Layer, Pos, ResourceId, Stock, TeamId, Unit, UnitId, UnitKind, UnitKindId, Weapon, World,
};

impl World {
    /// A world without fog, in which team 0 plays against team 1, and can build wherever
    /// `is_impassable` does not hold.
    pub fn open(catalogue: Catalogue, grid: Grid, is_impassable: impl Fn(Pos) -> bool) -> Self {
        let footing =
            |pos| if is_impassable(pos) { Footing::Impassable } else { Footing::Buildable };
        let map = Layer::from_fn(grid, |pos| KnownTile::new(footing(pos))).into();
        Self {
            map,
            enemies: vec![TeamId(1)],
            ..Self::new(catalogue, grid, TeamId(0), Pos::default())
        }
    }

    /// Sets the tick and the treasury, and drops all units and buildings, to be added anew. So it does
    /// with the deposits, but for those that were [set](Self::set_deposit).
    pub fn begin_tick(&mut self, tick: u32, treasury: Stock) {
        (self.tick, self.treasury) = (tick, treasury);
        self.units.clear();
        self.buildings.clear();
        self.foreign_units.clear();
        self.foreign_buildings.clear();
        self.drop_pushed_deposits();
    }

    /// Drops the deposits, but for those that were [set](Self::set_deposit).
    pub fn drop_pushed_deposits(&mut self) {
        self.deposits.truncate(self.deposits.partition_point(|deposit| deposit.lasts));
    }

    /// Adds a unit of any team that is in sight.
    pub fn add_unit(&mut self, team: TeamId, unit: Unit) {
        let Unit { kind, pos, id, hp, activity, .. } = unit;
        if team == self.team {
            self.units.push(unit);
        } else {
            self.foreign_units.push(ForeignUnit { team, kind, pos, id, hp: Some(hp), activity });
        }
    }

    /// Adds a building of any team that is in sight, or an enemy's as it was last seen.
    pub fn add_building(&mut self, team: TeamId, building: Building) {
        let Building { id, kind, pos, level, phase, hp, activity, .. } = building;
        if team == self.team {
            self.buildings.push(building);
        } else {
            let seen =
                ForeignBuilding { team, id, kind, pos, level, phase, hp: Some(hp), activity };
            self.foreign_buildings.push(seen);
        }
    }
}

impl UnitKind {
    /// The same, at this price.
    #[must_use]
    pub fn priced(self, price: Stock) -> Self {
        Self { price, ..self }
    }

    /// The same, with these hit points and this weapon.
    #[must_use]
    pub fn armed(self, hp: u32, weapon: Weapon) -> Self {
        Self { hp, weapon: Some(weapon), ..self }
    }
}

impl BuildingKind {
    /// The same, at this price.
    #[must_use]
    pub fn priced(self, price: Stock) -> Self {
        Self { price, ..self }
    }

    /// The same, training these kinds of unit.
    #[must_use]
    pub fn training(self, kinds: impl IntoIterator<Item = UnitKindId>) -> Self {
        Self { trains: kinds.into_iter().collect(), ..self }
    }
}

impl Unit {
    /// The same, with this id.
    #[must_use]
    pub fn numbered(self, id: UnitId) -> Self {
        Self { id, ..self }
    }

    /// The same, with this load.
    #[must_use]
    pub fn carrying(self, cargo: Option<ResourceId>) -> Self {
        Self { cargo, ..self }
    }
}
