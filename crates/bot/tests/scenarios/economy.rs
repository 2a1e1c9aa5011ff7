use bot::world::{Area, Condition, Footing, KnownTile, PerRole, Pos, ResourceId};

use crate::host::{EXPLORER, Host, WORKER, plain, running};

#[test]
fn nicowar_breeds_the_warriors_that_other_modules_ask_for_and_no_others() {
    for (modules, breeds_warriors) in [("'swarms'", false), ("'swarms', 'defense'", true)] {
        let mut host = running("nicowar", modules, "", &plain(4, 4));
        host.add("swarm", 0, 0);
        host.add_units(4, WORKER, &[]);
        host.run(200);
        assert_eq!(host.world.buildings[0].ratios.warriors > 0, breeds_warriors);
        assert_eq!(host.all("swarm"), [(0, 0, 5)]);
    }
}

#[test]
fn the_share_of_warriors_counts_at_every_stage_unless_a_stage_states_its_own() {
    for (more, warriors) in [
        ("", 6),
        ("births.warrior_percent = 20", 2),
        ("births.warrior_percent = 0", 0),
        ("births.opening.warrior_percent = 50", 4),
        ("births.opening.stock_percent = 50", 6),
    ] {
        let more = format!(
            "{more}\nbirths.idle_percent = 100\nbirths.explorers = 0\nbirths.crop_percent = 0"
        );
        let mut host = running("margrave", "'births'", &more, &"....wwww\n".repeat(4));
        host.add("swarm", 0, 0);
        host.add_enemy("wall", 7, 0);
        host.add_units(20, WORKER, &[]);
        host.run(50);
        let PerRole { workers, warriors: bred, .. } = host.world.buildings[0].ratios;
        assert_eq!(8 * bred / (bred + workers), warriors, "{more}");
    }
}

#[test]
fn births_slow_down_while_units_have_nowhere_to_eat() {
    let mut host =
        running("margrave@1", "'births'", "births.workers = { least = 1, most = 6 }", &plain(4, 4));
    host.add("swarm", 0, 0);
    host.add_units(30, WORKER, &[]);
    host.run(60);
    assert_eq!(host.all("swarm"), [(0, 0, 6)]);
    host.world.units[..15].iter_mut().for_each(|unit| unit.condition = Condition::Hungry);
    host.run(20);
    assert_eq!(host.all("swarm"), [(0, 0, 1)]);
}

#[test]
fn an_inn_is_staffed_by_its_mean_stock() {
    let mut host = running("nicowar", "'inns'", "", &plain(4, 4));
    host.add("inn", 0, 0);
    host.run(200);
    assert_eq!(host.all("inn"), [(0, 0, 3)]);
    host.world.buildings[0].stock.set(ResourceId(1), 10);
    host.run(24);
    assert_eq!(host.all("inn"), [(0, 0, 2)]);
    host.run(100);
    assert_eq!(host.all("inn"), [(0, 0, 1)]);
}

#[test]
fn a_ring_goes_with_its_building_and_leaves_its_neighbours_whole() {
    let mut host = running("nicowar", "'clearing'", "", &plain(7, 1));
    host.add("wall", 1, 0);
    host.add("wall", 3, 0);
    host.run(100);
    assert_eq!(host.world.map.area(Area::Clearing).to_string(), "#####..\n");
    host.world.buildings.remove(0);
    host.run(400);
    assert_eq!(host.world.map.area(Area::Clearing).to_string(), "..###..\n");
}

#[test]
fn farms_spare_one_tile_in_four_near_water() {
    let more = "farms.crops.wheat = { pattern = 'dots', water_tiles = 5 }";
    let mut host = running("margrave@1", "'farms'", more, &"..wwwwwwww~~~~~~\n".repeat(3));
    host.add("wall", 0, 0);
    host.run(100);
    assert_eq!(
        host.world.map.area(Area::Forbidden).to_string(),
        "................\n.....#.#.#......\n................\n"
    );
}

#[test]
fn nicowar_scouts_on_until_all_is_seen() {
    let mut host = running("nicowar", "'exploration'", "", &format!("....{}", "?".repeat(46)));
    host.add_units(2, EXPLORER, &[]);
    host.add_enemy("wall", 3, 0);
    host.run(100);
    assert_eq!(host.all("exploration"), [(49, 0, 1)]);
    for pos in host.world.grid().tiles() {
        host.world.map.set(pos, KnownTile::new(Footing::Walkable));
    }
    host.run(50);
    assert_eq!(host.all("exploration"), []);
}

#[test]
fn warriors_alone_are_bred_until_they_match_those_seen() {
    let more = "births = { first_workers = 30, match_percent = 100, explore_from_workers = 99 }";
    let mut host = running("margrave@1", "'births'", more, &plain(4, 4));
    host.add("swarm", 0, 0);
    host.add_units(15, WORKER, &[]);
    let (workers, warriors) = (
        PerRole { workers: 1, explorers: 0, warriors: 0 },
        PerRole { workers: 0, explorers: 0, warriors: 1 },
    );
    for (enemies, ticks, ratios) in
        [(0, 20, workers), (2, 20, warriors), (0, 20, warriors), (0, 5000, workers)]
    {
        host.show_enemies(enemies, 3, 3);
        host.run(ticks);
        assert_eq!(host.world.buildings[0].ratios, ratios, "at tick {}", host.world.tick);
    }
}

#[test]
fn a_small_team_breeds_on_beside_an_empty_inn() {
    let more =
        "births = { first_workers = 8, stock_percent = 50, workers = { least = 0, most = 4 } }";
    let mut host = running("margrave@1", "'births'", more, &plain(8, 4));
    host.add("swarm", 0, 0);
    host.add("inn", 5, 0);
    for staff in [4, 0] {
        host.add_units(6, WORKER, &[]);
        host.run(20);
        assert_eq!(host.all("swarm"), [(0, 0, staff)]);
    }
}

#[test]
fn wheat_with_sand_opposite_its_water_is_not_spared() {
    let spared_tiles = |behind| {
        let mut host =
            running("margrave", "'farms'", "", &"~~~~~~~~....www..............\n".repeat(40));
        for pos in host.world.grid().tiles().filter(|pos| pos.x > 15) {
            host.world.map.set(pos, KnownTile::new(behind));
        }
        host.add("wall", 9, 12);
        host.run(100);
        host.world.map.area(Area::Forbidden).iter().filter(|pos| (15..25).contains(&pos.y)).count()
    };
    assert!(spared_tiles(Footing::Buildable) > 0);
    assert_eq!(spared_tiles(Footing::Walkable), 0);
}

fn spared(host: &Host) -> Vec<i32> {
    host.world.map.area(Area::Forbidden).iter().map(|pos| pos.x).collect()
}

#[test]
fn every_patch_keeps_a_tile_until_famine_takes_the_driest() {
    let more =
        "farms = { every_ticks = 100, crops.wheat = { pattern = 'patches', water_tiles = 6 } }";
    let mut host = running("margrave@1", "'farms'", more, "....w..ww.~~~~~~\n..........~~~~~~");
    host.add("wall", 0, 0);
    host.add_units(4, WORKER, &[]);
    host.run(50);
    assert_eq!(spared(&host), [4, 7]);
    host.world.units[..2].iter_mut().for_each(|unit| unit.condition = Condition::Hungry);
    host.run(100);
    assert_eq!(spared(&host), [7]);
    host.world.units[0].condition = Condition::Healthy;
    host.run(100);
    assert_eq!(spared(&host), [4, 7]);
}

#[test]
fn wood_is_cut_back_from_spared_wheat() {
    let mut host = running("margrave@1", "'farms', 'clearing'", "", "...TTwT~~~\n.......~~~");
    host.add("wall", 0, 0);
    host.run(100);
    assert_eq!(host.world.map.area(Area::Clearing).to_string(), "....#.#...\n..........\n");
}

#[test]
fn a_slow_start_waits_for_fewer_workers_but_no_fewer_than_half() {
    let more = "births = { first_workers = 12, warrior_percent = 100, \
                explore_from_workers = 99, idle_percent = 100 }";
    for (workers, ticks, warriors) in [(8, 1750, 0), (8, 1850, 1), (5, 4000, 0)] {
        let mut host = running("margrave@1", "'births'", more, &plain(4, 4));
        host.add("swarm", 0, 0);
        host.add_units(workers, WORKER, &[]);
        host.run(ticks);
        assert_eq!(host.world.buildings[0].ratios.warriors, warriors, "{workers} at {ticks}");
    }
}

#[test]
fn scouts_fly_to_the_darkest_tiles_until_the_enemy_is_found() {
    let row = format!("{}{}", ".".repeat(11), "?".repeat(40));
    let mut host = running("margrave@1", "'scouting'", "", &row);
    host.add_units(3, EXPLORER, &[]);
    host.run(100);
    assert_eq!(host.all("exploration"), [(30, 0, 1), (50, 0, 1)]);
    for x in 28..51 {
        host.world.map.set(Pos::new(x, 0), KnownTile::new(Footing::Walkable));
    }
    host.run(100);
    assert_eq!(host.all("exploration"), [(19, 0, 1), (24, 0, 1)]);
    host.add_enemy("tower", 40, 0);
    host.run(100);
    assert_eq!(host.all("exploration"), []);
}
