//! The game's kinds and their numbers.

mod building;
mod control;
mod kind;
mod resource;
mod unit;

pub use building::{BuildingRules, Gun};
pub use control::Control;
pub use kind::{BuildingType, Kind};
pub use resource::Resource;
pub use unit::{UnitRules, unit_kind, unit_role};
use world::{BuildingKind, Catalogue, Level, Stock, UnitKind, UnitRole};

/// Globulation 2's kinds, in the order of [`Kind::ALL`], [`UnitRole::ALL`] and [`Resource::ALL`].
pub fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    for kind in Kind::ALL {
        let levels = kind.levels().iter().map(level).collect();
        catalogue.buildings.push(BuildingKind::new(kind.name(), kind.role(), levels));
    }
    for (name, role) in ["worker", "explorer", "warrior"].into_iter().zip(UnitRole::ALL) {
        catalogue.units.push(UnitKind::new(name, role));
    }
    catalogue.resources.extend(Resource::ALL.map(Resource::describe));
    catalogue.most_staff = Some(Control::MAX_STAFF);
    catalogue
}

fn level(rules: &BuildingRules) -> Level {
    let stock =
        |amounts| Resource::ALL.map(Resource::id).into_iter().zip(amounts).collect::<Stock>();
    let mut level = Level::new(rules.side.into(), rules.hp.into());
    level.cost = stock(rules.cost);
    level.capacity = stock(rules.capacity);
    level.places = rules.places;
    level.range = rules.gun.map_or(0, |gun| gun.range);
    level
}
