//! The unit table, and the catalogue that it amounts to.

use serde::Deserialize;
use squads::world::{
    Blows, BuildingKind, BuildingKindId, BuildingRole, Catalogue, Growth, Level, Reach, ResourceId,
    ResourceKind, ResourceRole, Stock, UnitKind, UnitKindId, UnitRole, Weapon,
};

use crate::error::{Error, malformed};

/// The game has one currency, whatever its deposits are called.
pub(crate) const MONEY: ResourceId = ResourceId(0);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Table {
    unit_types: Vec<Type>,
}

/// A row of the table. Deposits and buildings are units to the game.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "the game's own form")]
pub(crate) struct Type {
    pub(crate) name: String,
    pub(crate) cost: u16,
    hp: u32,
    min_damage: u16,
    max_damage: u16,
    attack_range: u8,
    pub(crate) produce_time: u32,
    pub(crate) move_time: u32,
    pub(crate) attack_time: u32,
    pub(crate) harvest_time: u32,
    #[serde(default)]
    harvest_amount: u32,
    pub(crate) sight_radius: u8,
    is_resource: bool,
    is_stockpile: bool,
    can_harvest: bool,
    can_move: bool,
    can_attack: bool,
    produces: Vec<String>,
}

/// What a row is to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Deposit,
    Building(BuildingKindId),
    Unit(UnitKindId),
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) catalogue: Catalogue,
    types: Vec<(Type, Sort)>,
}

impl Rules {
    pub(crate) fn new(table: Table) -> Result<Self, Error> {
        let mut rules = Self { catalogue: Catalogue::default(), types: Vec::new() };
        let catalogue = &mut rules.catalogue;
        catalogue.resources.push(ResourceKind::new(
            "resources",
            ResourceRole::Material,
            Growth::Finite,
        ));
        catalogue.blows = Some(Blows::CanBeDodged);
        for row in table.unit_types {
            if row.can_harvest {
                let money = &mut catalogue.resources[0];
                (money.load, money.gather_ticks) = (row.harvest_amount, row.harvest_time);
            }
            let sort = match (row.is_resource, row.can_move) {
                (true, _) => Ok(Sort::Deposit),
                (_, true) => catalogue.add_unit(row.unit()).map(Sort::Unit),
                _ => catalogue.add_building(row.building()).map(Sort::Building),
            };
            rules.types.push((row, sort.map_err(malformed)?));
        }
        for (row, sort) in &rules.types {
            let Sort::Building(BuildingKindId(trainer)) = *sort else { continue };
            for product in &row.produces {
                if let (_, Sort::Unit(kind)) = rules.named(product)? {
                    rules.catalogue.buildings[usize::from(trainer)].trains.push(kind);
                }
            }
        }
        Ok(rules)
    }

    pub(crate) fn named(&self, name: &str) -> Result<(&Type, Sort), Error> {
        let found = self.types.iter().find(|(row, _)| row.name == name);
        let found =
            found.ok_or_else(|| malformed(format_args!("the unit table has no type {name:?}")));
        found.map(|(row, sort)| (row, *sort))
    }

    pub(crate) fn name_of(&self, sort: Sort) -> Option<&str> {
        self.types.iter().find(|(_, other)| *other == sort).map(|(row, _)| row.name.as_str())
    }
}

impl Type {
    fn unit(&self) -> UnitKind {
        let role = match (self.can_harvest, self.can_attack) {
            (true, _) => UnitRole::Worker,
            (_, true) => UnitRole::Warrior,
            _ => UnitRole::Explorer,
        };
        let damage = u32::midpoint(self.min_damage.into(), self.max_damage.into()).max(1);
        let weapon = Weapon::new(damage, Reach::Circle(self.attack_range), self.attack_time);
        let mut kind = UnitKind::new(&self.name, role);
        (kind.price, kind.hp, kind.weapon) =
            (Stock::of(MONEY, self.cost), self.hp, self.can_attack.then_some(weapon));
        (kind.step_ticks, kind.train_ticks) = (self.move_time, self.produce_time);
        kind
    }

    fn building(&self) -> BuildingKind {
        let mut kind =
            BuildingKind::new(&self.name, BuildingRole::Other, vec![Level::new(1, self.hp)]);
        (kind.price, kind.build_ticks) = (Stock::of(MONEY, self.cost), self.produce_time);
        kind.accepts.extend(self.is_stockpile.then_some(MONEY));
        kind
    }
}
