//! A world's bytes as the first release wrote them: the fields that it had, by position.

use world::{Building, Catalogue, Unit, World};

pub(crate) fn bytes(world: &World) -> Vec<u8> {
    let foreign_buildings = each(&world.foreign_buildings, |it| {
        (it.team, it.id, it.kind, it.pos, it.level, it.phase, it.hp)
    });
    let foreign_units = each(&world.foreign_units, |it| (it.team, it.kind, it.pos));
    let building = |it: &Building| {
        let work = (it.staff_wanted, it.staff, it.precedence, it.guests, it.ratios);
        let flag = (it.radius, it.min_level);
        (it.id, it.kind, it.pos, it.level, it.phase, it.hp, it.stock, work, flag, it.under_attack)
    };
    let unit =
        |it: &Unit| (it.kind, it.pos, it.hp, it.condition, it.job, it.skills, it.under_attack);
    let setting = (world.team, world.start, world.tick, &world.map);
    let own = (each(&world.buildings, building), each(&world.units, unit));
    let rest = (setting, own, &world.enemies, foreign_buildings, foreign_units);
    [catalogue(&world.catalogue), postcard::to_allocvec(&rest).unwrap()].concat()
}

fn catalogue(catalogue: &Catalogue) -> Vec<u8> {
    let buildings = each(&catalogue.buildings, |kind| {
        let levels =
            each(&kind.levels, |it| (it.side, it.hp, it.cost, it.capacity, it.places, it.range));
        (&kind.name, kind.role, levels)
    });
    let units = each(&catalogue.units, |kind| (&kind.name, kind.role));
    let resources = each(&catalogue.resources, |kind| (&kind.name, kind.role, kind.growth));
    postcard::to_allocvec(&(buildings, units, resources)).unwrap()
}

fn each<'a, T, U>(items: &'a [T], fields: impl Fn(&'a T) -> U) -> Vec<U> {
    items.iter().map(fields).collect()
}
