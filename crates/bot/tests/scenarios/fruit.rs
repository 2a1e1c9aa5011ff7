//! Which fruit the default profile serves, and where.

use bot::world::{Area, Footing, KnownTile, Pos, ResourceId, ResourceRole};

use crate::host::{EXPLORER, Host, WORKER, plain, running};

const WHEAT: ResourceId = ResourceId(1);

/// A town of three full inns, the last nearest to the enemy, with a tree of another kind in each of these columns.
fn orchard(modules: &str, trees: &[Option<i32>]) -> Host {
    let mut host = running("margrave", modules, "births.opening_tiles = 68", &plain(80, 8));
    let mut catalogue = host.world.catalogue.clone();
    let (inn, first) = (usize::from(host.kind("inn").0), catalogue.resources.len() as u8);
    for fruit in (first..).take(trees.len()) {
        let mut kind = catalogue.resources[0].clone();
        (kind.name, kind.role) = (format!("fruit {fruit}"), ResourceRole::Luxury);
        catalogue.resources.push(kind);
        let level = &mut catalogue.buildings[inn].levels[0];
        level.capacity.set(ResourceId(fruit), 40);
        level.places = 4;
    }
    let mut world =
        bot::world::World::new(catalogue, host.world.grid(), host.world.team, host.world.start);
    world.enemies.clone_from(&host.world.enemies);
    for pos in world.grid().tiles() {
        let mut tile = KnownTile::new(Footing::Buildable);
        let tree = trees.iter().position(|&x| x == Some(pos.x) && pos.y == 7);
        tile.resource = tree.map(|kind| ResourceId(first + kind as u8));
        world.map.set(pos, tile);
    }
    host.world = world;
    for x in [0, 5, 10] {
        host.add("inn", x, 0).stock.set(WHEAT, 10);
    }
    host.add_enemy("wall", 70, 0);
    host.add_units(20, WORKER, &[]);
    host.add_units(6, EXPLORER, &[]);
    host
}

fn forbidden(host: &Host) -> Vec<Pos> {
    host.world.map.area(Area::Forbidden).iter().collect()
}

fn inn_staff(host: &Host) -> Vec<u8> {
    host.all("inn").iter().map(|&(.., staff)| staff).collect()
}

#[test]
fn in_the_opening_the_rear_inns_serve_the_nearest_kind_until_units_desert() {
    let mut host = orchard("'births', 'orchards', 'inns'", &[Some(40), Some(20)]);
    host.run(200);
    assert_eq!(host.all("exploration"), [(20, 7, 1)]);
    assert_eq!((forbidden(&host), inn_staff(&host)), (vec![Pos::new(40, 7)], vec![1, 1, 0]));
    host.world.set_tally("deserters", 2);
    host.run(200);
    assert_eq!(host.all("exploration"), [(20, 7, 1), (40, 7, 1)]);
    assert_eq!((forbidden(&host), inn_staff(&host)), (vec![], vec![2, 2, 2]));
}

#[test]
fn later_every_inn_serves_the_kinds_that_grow_near_it() {
    let mut host = orchard("'orchards', 'inns'", &[Some(48), Some(20)]);
    host.run(200);
    assert_eq!(host.all("exploration"), [(20, 7, 1), (48, 7, 1)]);
    assert_eq!(inn_staff(&host), [1, 1, 2]);
}

#[test]
fn scouts_look_for_an_unknown_kind_once_units_desert() {
    let mut host = orchard("'orchards', 'scouting'", &[Some(40), None]);
    host.world.map.set(Pos::new(79, 7), KnownTile::new(Footing::Unknown));
    host.run(100);
    assert_eq!(host.all("exploration"), [(40, 7, 1)]);
    host.world.set_tally("deserters", 1);
    host.run(100);
    assert_eq!(host.all("exploration"), [(40, 7, 1), (79, 7, 1)]);
}
