use arena::world::{Ability, Condition, Job, PerRole, Precedence};

use super::*;

const WHEAT: usize = Resource::Wheat as usize;

#[test]
fn a_swarm_breeds_by_its_ratios_every_151_ticks() {
    let mut scene = Scene::new();
    let swarm = scene.building(US, Kind::Swarm, 0, (62, 62));
    (swarm.stock[WHEAT], swarm.ratios) = (20, PerRole { workers: 2, explorers: 0, warriors: 1 });
    let mut game = scene.start();
    assert_eq!(until(&mut game, |game| game.census(US).births == 3), 3 * 151);
    let census = game.census(US);
    assert_eq!((census.units, census.food), (PerRole { workers: 2, explorers: 0, warriors: 1 }, 5));
}

#[test]
fn a_worker_without_an_inn_goes_hungry_and_starves() {
    let mut scene = Scene::new();
    scene.unit(US, UnitRole::Worker, (5, 5));
    let mut game = scene.start();
    assert_eq!(until(&mut game, |game| game.census(US).hungry == 1), 265 * 16 + 1);
    assert!(!game.census(US).alive);
    assert_eq!(until(&mut game, |game| game.census(US).deaths == 1), (353 + 200) * 16 + 1);
}

#[test]
fn a_hungry_unit_eats_at_the_inn_that_is_nearest_on_foot() {
    let mut scene = Scene::new();
    scene.unit(US, UnitRole::Worker, (10, 30)).food = 30_000;
    scene.cover(Rect::new(Pos::new(12, 15), 1, 30), |cell| cell.ground = Ground::Water);
    scene.building(US, Kind::Inn, 0, (14, 30)).stock[WHEAT] = 3;
    scene.building(US, Kind::Inn, 0, (1, 30)).stock[WHEAT] = 3;
    let mut game = scene.start();
    until(&mut game, |game| game.census(US).hungry == 1);
    until(&mut game, |game| game.census(US).hungry == 0);
    let left: Vec<_> = game.buildings(US).map(|inn| inn.stock.total()).collect();
    assert_eq!(left, [3, 2]);
}

#[test]
fn a_hurt_unit_is_healed() {
    let mut scene = Scene::new();
    scene.unit(US, UnitRole::Warrior, (10, 10)).hp = 75;
    scene.building(US, Kind::Hospital, 0, (20, 20));
    let mut game = scene.start();
    until(&mut game, |game| game.units(US).any(|unit| unit.condition == Condition::Hurt));
    until(&mut game, |game| game.units(US).any(|unit| unit.hp == 250));
}

#[test]
fn idle_units_learn_what_suits_them() {
    let mut scene = Scene::new();
    scene.unit(US, UnitRole::Worker, (10, 10));
    scene.unit(US, UnitRole::Warrior, (11, 10));
    scene.building(US, Kind::School, 1, (14, 10));
    scene.building(US, Kind::Barracks, 2, (14, 14));
    scene.building(US, Kind::Pool, 0, (4, 14));
    let mut game = scene.start();
    wait(&mut game, 3500);
    let levels = |unit: arena::world::Unit| {
        [Ability::Work, Ability::Fight, Ability::Swim].map(|a| unit.skills[a])
    };
    assert_eq!(game.units(US).map(levels).collect::<Vec<_>>(), [[2, 0, 1], [0, 3, 1]]);
}

#[test]
fn hiring_follows_precedence_and_needs_a_workers_level() {
    let mut scene = Scene::new();
    scene.plant(Resource::Wheat, (10, 10), 3);
    scene.unit(US, UnitRole::Worker, (15, 15));
    for (level, precedence, x) in
        [(0, Precedence::Normal, 16), (0, Precedence::High, 30), (1, Precedence::High, 20)]
    {
        let inn = scene.building(US, Kind::Inn, level, (x, 16));
        (inn.staff_wanted, inn.precedence) = (1, precedence);
    }
    let mut game = scene.start();
    game.advance();
    assert_eq!(game.buildings(US).map(|inn| inn.staff).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn a_worker_close_by_is_not_hired_if_the_way_round_is_long() {
    for (wall, hired) in [(24, 1), (40, 0)] {
        let mut scene = Scene::new();
        scene.cover(Rect::new(Pos::new(12, 30 - wall / 2), 1, wall as u32), |cell| {
            cell.ground = Ground::Water;
        });
        scene.unit(US, UnitRole::Worker, (10, 30)).load = Some(Resource::Wheat);
        scene.plant(Resource::Wheat, (20, 30), 1);
        scene.building(US, Kind::Inn, 0, (14, 30)).staff_wanted = 1;
        let mut game = scene.start();
        game.advance();
        assert_eq!(ours(&game, Kind::Inn).staff, hired);
    }
}

#[test]
fn only_swimmers_cross_water() {
    for (swim, delivers) in [(0, false), (1, true)] {
        let mut scene = Scene::new();
        scene.cover(square((20, 20), 9), |cell| cell.ground = Ground::Water);
        scene.cover(square((23, 23), 3), |cell| cell.ground = Ground::Shore);
        scene.plant(Resource::Wheat, (24, 24), 1);
        scene.unit(US, UnitRole::Worker, (15, 15)).skills[Ability::Swim] = swim;
        scene.building(US, Kind::Inn, 0, (16, 16)).staff_wanted = 1;
        let mut game = scene.start();
        wait(&mut game, 1000);
        assert_eq!(game.census(US).food > 0, delivers);
    }
}

#[test]
fn forbidden_tiles_are_left_and_not_harvested() {
    let mut scene = Scene::new();
    scene.plant(Resource::Wheat, (10, 10), 2);
    scene.unit(US, UnitRole::Worker, (9, 9));
    scene.building(US, Kind::Inn, 0, (20, 10)).staff_wanted = 1;
    let (mut game, ban) = (scene.start(), square((6, 6), 8));
    paint(&mut game, Area::Forbidden, ban);
    let is_out = |game: &Arena| game.units(US).all(|unit| !ban.contains(game.grid(), unit.pos));
    until(&mut game, is_out);
    for _ in 0..1000 {
        game.advance();
        assert!(is_out(&game) && game.census(US).food == 0);
    }
}

#[test]
fn clearing_costs_hit_points_and_spares_stone() {
    for by_flag in [false, true] {
        let mut scene = Scene::new();
        scene.plant(Resource::Wood, (30, 30), 2);
        scene.plant(Resource::Stone, (29, 29), 1);
        scene.unit(US, UnitRole::Worker, (10, 10));
        let mut game = scene.start();
        if by_flag {
            game.order(US, &flag(Kind::ClearingFlag, (30, 30), 1));
        } else {
            paint(&mut game, Area::Clearing, square((28, 28), 5));
        }
        wait(&mut game, 1200);
        assert_eq!((tiles_of(&game, Resource::Wood), tiles_of(&game, Resource::Stone)), (0, 1));
        assert!(game.units(US).all(|unit| unit.hp == 160 && unit.job == Job::Idle));
    }
}

#[test]
fn wheat_spreads_only_near_water_and_where_the_map_lets_it() {
    let spreads = |lake_at, grows| {
        let mut scene = Scene::new();
        scene.cover(square((0, 0), 64), |cell| cell.grows = grows);
        scene.cover(square((lake_at, 10), 12), |cell| cell.ground = Ground::Water);
        scene.plant(Resource::Wheat, (10, 14), 4);
        let mut game = scene.start();
        wait(&mut game, 3000);
        tiles_of(&game, Resource::Wheat) > 16
    };
    assert_eq!([spreads(14, true), spreads(30, true), spreads(14, false)], [true, false, false]);
}

#[test]
fn inns_take_fruit_that_is_in_sight() {
    for (orchard, stocked) in [((12, 10), true), ((40, 40), false)] {
        let mut scene = Scene::new();
        scene.plant(Resource::Cherry, orchard, 1);
        scene.unit(US, UnitRole::Worker, (9, 9));
        scene.building(US, Kind::Inn, 0, (10, 10)).staff_wanted = 1;
        let mut game = scene.start();
        wait(&mut game, 500);
        assert_eq!(ours(&game, Kind::Inn).stock.get(Resource::Cherry.id()) >= 10, stocked);
    }
}
