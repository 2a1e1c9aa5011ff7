//! The map's sets against its tiles, and what a world says of its pieces.

mod common;

use common::{AREAS, TERRAINS, edits, grid};
use proptest::prelude::*;
use world::*;

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn the_sets_follow_the_tiles_through_any_edits(edits in edits()) {
        let mut map = Map::new(grid());
        let mut plain = Layer::filled(grid(), KnownTile::new(Footing::Unknown));
        for (pos, tile) in edits {
            map.set(pos, tile);
            if let Some(known) = plain.get_mut(pos) {
                *known = tile;
            }
        }
        for terrain in TERRAINS {
            prop_assert_eq!(map.terrain(terrain), &plain.select(|tile| tile.terrain == terrain));
        }
        for area in AREAS {
            prop_assert_eq!(map.area(area), &plain.select(|tile| tile.areas.contains(area)));
        }
        for id in (0..16).map(ResourceId) {
            prop_assert_eq!(map.resource(id), Some(&plain.select(|tile| tile.resource == Some(id))));
        }
        prop_assert_eq!(map.any_resource(), &plain.select(|tile| tile.resource.is_some()));
        prop_assert_eq!(&Map::from(plain), &map);
    }

    #[test]
    fn a_stock_holds_the_last_amount_of_each_kind_that_fits(
        amounts in prop::collection::vec((0..20_u8, 0..200_000_000_u32), 0..30),
    ) {
        let stock: Stock = amounts.iter().map(|&(id, amount)| (ResourceId(id), amount)).collect();
        let last = |id| amounts.iter().rfind(|(other, _)| *other == id).map_or(0, |pair| pair.1);
        for id in 0..20 {
            prop_assert_eq!(stock.get(ResourceId(id)), if id < 16 { last(id) } else { 0 });
        }
        let listed: u32 = stock.iter().map(|(_, amount)| amount).sum();
        prop_assert_eq!(stock.total(), listed);
    }
}

#[test]
fn the_map_wraps_or_ends_in_impassable_tiles() {
    // By the first names, which have to keep working.
    use world::Terrain::{Impassable, Water};
    let mut map = Map::new(grid());
    map.set(Pos::new(-1, 0), Tile::new(Water));
    assert_eq!(map.tile(Pos::new(6, 0)).terrain, Water);
    assert_eq!(map.tile(Pos::new(6, -1)).terrain, Impassable);
}

/// A world whose only kind of building is a school of three levels, and of unit a warrior.
fn academy() -> World {
    let mut catalogue = Catalogue::default();
    let levels = [2, 2, 3].map(|side| Level::new(side, 100)).into();
    catalogue
        .add_building(BuildingKind::new("school", BuildingRole::Trains(Ability::Work), levels))
        .unwrap();
    catalogue.add_unit(UnitKind::new("knight", UnitRole::Warrior)).unwrap();
    World::new(catalogue, grid(), TeamId(0), Pos::default())
}

fn school(level: u8, phase: Phase) -> Building {
    let mut school = Building::new(BuildingId(1), BuildingKindId(0), Pos::new(6, 1), 100);
    (school.level, school.phase) = (level, phase);
    school
}

#[test]
fn a_school_counts_for_what_it_has_taught() {
    for (level, phase, taught) in [
        (0, Phase::Construction, 0),
        (0, Phase::Finished, 1),
        (1, Phase::Upgrade, 1),
        (1, Phase::Repair, 2),
    ] {
        let mut world = academy();
        world.buildings.push(school(level, phase));
        assert_eq!((world.training(Ability::Work), world.training(Ability::Swim)), (taught, 0));
    }
}

#[test]
fn a_footprint_goes_by_level_and_is_empty_for_one_that_is_unknown() {
    let side = |level| academy().footprint(&school(level, Phase::Finished)).width;
    assert_eq!([0, 2, 3].map(side), [2, 3, 0]);
}

#[test]
fn only_living_enemies_are_enemies() {
    let mut world = academy();
    world.enemies.push(TeamId(2));
    for team in [1, 2].map(TeamId) {
        world.foreign_units.push(ForeignUnit::new(team, UnitKindId(0), Pos::default()));
        let seen = ForeignBuilding::new(team, BuildingId(1), BuildingKindId(0), Pos::default());
        world.foreign_buildings.push(seen);
    }
    let units = world.enemy_units(UnitRole::Warrior).map(|unit| unit.team);
    let teams: Vec<_> = units.chain(world.enemy_buildings().map(|seen| seen.team)).collect();
    assert_eq!(teams, [TeamId(2); 2]);
    assert_eq!(world.enemy_units(UnitRole::Worker).count(), 0);
}
