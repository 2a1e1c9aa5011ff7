use arena::Outcome;
use arena::world::{Ability, Job};

use super::*;

/// Stone all round a tile, but for gaps, so that the unit there cannot walk away.
fn pen(scene: &mut Scene, (x, y): (i32, i32), gaps: &[(i32, i32)]) {
    scene.plant(Resource::Stone, (x - 1, y - 1), 3);
    for &gap in gaps.iter().chain([&(x, y)]) {
        scene.cover(square(gap, 1), |cell| cell.resource = None);
    }
}

#[test]
fn a_blow_does_strength_less_armour() {
    let mut scene = Scene::new();
    scene.plant(Resource::Stone, (8, 8), 6);
    scene.cover(Rect::new(Pos::new(10, 10), 2, 1), |cell| cell.resource = None);
    scene.unit(US, UnitRole::Warrior, (10, 10)).skills[Ability::Fight] = 3;
    scene.unit(THEM, UnitRole::Warrior, (11, 10));
    let mut game = scene.start();
    let victim = |game: &Arena, team| game.units(team).find(|unit| unit.under_attack);
    until(&mut game, |game| victim(game, THEM).is_some());
    assert_eq!(victim(&game, THEM).unwrap().hp, 250 - (16 - 10));
    until(&mut game, |game| victim(game, US).is_some());
    assert_eq!(victim(&game, US).unwrap().hp, 250 - (13 - 10));
}

#[test]
fn a_war_flag_takes_warriors_of_its_level_and_wins_the_game() {
    let mut scene = Scene::new();
    scene.granary(THEM, (30, 30));
    scene.unit(US, UnitRole::Warrior, (5, 5));
    scene.unit(US, UnitRole::Warrior, (6, 5)).skills[Ability::Fight] = 1;
    let mut game = scene.start();
    game.order(US, &flag(Kind::WarFlag, (32, 32), 2));
    let id = ours(&game, Kind::WarFlag).id;
    game.order(US, &Order::SetMinLevel { id, level: 1 });
    wait(&mut game, 40);
    assert_eq!(
        game.units(US).map(|unit| unit.job).collect::<Vec<_>>(),
        [Job::Idle, Job::Working(id)]
    );
    until(&mut game, |game| game.outcome().is_some());
    assert_eq!((game.outcome(), game.census(THEM).buildings), (Some(Outcome::Conquest(US)), 0));
}

#[test]
fn warriors_break_through_walls_to_their_flag() {
    let mut scene = Scene::new();
    pen(&mut scene, (10, 10), &[(11, 10)]);
    scene.unit(US, UnitRole::Warrior, (20, 10));
    scene.building(THEM, Kind::Wall, 0, (11, 10));
    let mut game = scene.start();
    game.order(
        US,
        &Order::RaiseFlag { kind: Kind::WarFlag.id(), pos: Pos::new(10, 10), staff: 1, radius: 0 },
    );
    until(&mut game, |game| game.units(US).any(|unit| unit.pos == Pos::new(10, 10)));
}

#[test]
fn guests_die_with_their_building() {
    let mut scene = Scene::new();
    scene.building(THEM, Kind::School, 0, (10, 10)).hp = 1;
    scene.unit(THEM, UnitRole::Worker, (9, 9));
    scene.unit(US, UnitRole::Warrior, (24, 10));
    let mut game = scene.start();
    game.order(US, &flag(Kind::WarFlag, (11, 11), 1));
    until(&mut game, |game| game.census(THEM).buildings == 0);
    assert_eq!(game.census(THEM).deaths, 1);
}

#[test]
fn losing_an_empty_site_bans_new_ones_for_200_ticks() {
    let mut scene = Scene::new();
    scene.granary(US, (50, 50));
    scene.unit(THEM, UnitRole::Warrior, (9, 9));
    let mut game = scene.start();
    game.order(US, &build(Kind::Inn, (10, 10)));
    until(&mut game, |game| game.census(US).sites == 0);
    for (ticks, sites) in [(190, 0), (10, 1)] {
        wait(&mut game, ticks);
        game.order(US, &build(Kind::Inn, (40, 40)));
        assert_eq!(game.census(US).sites, sites);
    }
}

#[test]
fn a_tower_fires_three_bullets_to_a_stone_within_its_range() {
    for (x, hits) in [(16, 3), (17, 0), (5, 3), (4, 0)] {
        let mut scene = Scene::new();
        scene.building(US, Kind::Tower, 0, (10, 10)).stock[Resource::Stone as usize] = 1;
        pen(&mut scene, (x, 10), &[]);
        scene.unit(THEM, UnitRole::Worker, (x, 10));
        let mut game = scene.start();
        wait(&mut game, 400);
        assert_eq!(game.units(THEM).next().unwrap().hp, 200 - 30 * hits);
    }
}

/// Where the first bullet of our tower at (10, 10) strikes, once `enemies` have been added.
fn first_hit(enemies: impl Fn(&mut Scene)) -> Pos {
    let mut scene = Scene::new();
    scene.building(US, Kind::Tower, 0, (10, 10)).bullets = 1;
    enemies(&mut scene);
    let pieces = |game: &Arena| -> Vec<_> {
        let units = game.units(THEM).map(|unit| (unit.pos, unit.hp));
        units.chain(game.buildings(THEM).map(|building| (building.pos, building.hp))).collect()
    };
    let mut game = scene.start();
    let before = pieces(&game);
    until(&mut game, |game| pieces(game) != before);
    pieces(&game).into_iter().find(|piece| !before.contains(piece)).unwrap().0
}

#[test]
fn a_tower_prefers_warriors_that_are_strong_then_hurt_then_near() {
    use UnitRole::{Warrior, Worker};
    let (near, far) = ((13, 10), (10, 15));
    // Of each unit its role, level and hit points.
    for (units, target) in [
        ([(Worker, 0, 70), (Warrior, 0, 250)], far),
        ([(Warrior, 0, 80), (Warrior, 1, 250)], far),
        ([(Warrior, 0, 250), (Warrior, 0, 249)], far),
        ([(Warrior, 0, 250), (Warrior, 0, 250)], near),
        ([(Worker, 0, 200), (Worker, 0, 199)], far),
    ] {
        let hit = first_hit(|scene| {
            for ((role, level, hp), pos) in units.into_iter().zip([near, far]) {
                pen(scene, pos, &[]);
                let unit = scene.unit(THEM, role, pos);
                (unit.skills[Ability::Fight], unit.hp) = (level, hp);
            }
        });
        assert_eq!(hit, target.into(), "{units:?}");
    }
}

#[test]
fn a_tower_fires_at_a_building_only_if_it_is_nearer_than_any_worker() {
    let worker = (10, 14);
    for (wall, target) in [((13, 10), (13, 10)), ((14, 10), worker)] {
        let hit = first_hit(|scene| {
            pen(scene, worker, &[]);
            scene.unit(THEM, UnitRole::Worker, worker);
            scene.building(THEM, Kind::Wall, 0, wall);
        });
        assert_eq!(hit, target.into());
    }
}

#[test]
fn a_hunter_weighs_distance_against_damage() {
    let mut scene = Scene::new();
    // The swarm lets the team see both: a wall at 9 / 1, and a tower at 49 / 31.
    scene.granary(US, (18, 22));
    scene.unit(US, UnitRole::Warrior, (17, 19));
    scene.building(THEM, Kind::Wall, 0, (14, 19));
    scene.building(THEM, Kind::Tower, 0, (24, 19));
    let mut game = scene.start();
    let struck = |game: &Arena| game.buildings(THEM).find(|building| building.under_attack);
    until(&mut game, |game| struck(game).is_some());
    assert_eq!(struck(&game).unwrap().kind, Kind::Tower.id());
}

#[test]
fn idle_warriors_keep_to_a_guard_area() {
    let mut scene = Scene::new();
    scene.unit(US, UnitRole::Warrior, (5, 5));
    let (mut game, post) = (scene.start(), square((30, 30), 4));
    paint(&mut game, Area::Guard, post);
    let is_there = |game: &Arena| game.units(US).all(|unit| post.contains(game.grid(), unit.pos));
    until(&mut game, is_there);
    wait(&mut game, 1000);
    assert!(is_there(&game));
}

#[test]
fn only_trained_explorers_strike_ground_units() {
    for (level, hp) in [(0, 200), (3, 192)] {
        let mut scene = Scene::new();
        scene.unit(US, UnitRole::Explorer, (10, 10)).skills[Ability::Fight] = level;
        scene.unit(THEM, UnitRole::Explorer, (11, 11));
        scene.unit(THEM, UnitRole::Worker, (12, 12));
        let mut game = scene.start();
        wait(&mut game, 12);
        assert_eq!(game.units(THEM).map(|unit| unit.hp).collect::<Vec<_>>(), [38 - 6, hp]);
    }
}

#[test]
fn the_most_prestige_wins_once_all_together_have_500() {
    for (schools, outcome) in [(5, None), (6, Some(Outcome::Prestige(THEM)))] {
        let mut scene = Scene::new();
        scene.granary(US, (40, 40));
        scene.granary(THEM, (50, 50));
        for number in 0..4 + schools {
            scene.building(if number < 4 { US } else { THEM }, Kind::School, 2, (3 * number, 0));
        }
        let mut game = scene.start();
        game.advance();
        assert_eq!(game.outcome(), outcome);
    }
}

#[test]
fn a_tie_for_the_most_prestige_ends_the_game_in_a_draw() {
    let mut scene = Scene::new();
    scene.granary(US, (40, 40));
    scene.granary(THEM, (50, 50));
    for number in 0..10 {
        scene.building(if number < 5 { US } else { THEM }, Kind::School, 2, (3 * number, 0));
    }
    let mut game = scene.start();
    game.advance();
    assert_eq!((game.outcome(), game.census(US).alive), (Some(Outcome::Draw), true));
}

#[test]
fn teams_that_die_together_draw_and_give_no_more_orders() {
    let mut game = Scene::new().start();
    game.advance();
    game.order(US, &build(Kind::Inn, (1, 1)));
    assert_eq!((game.outcome(), game.census(US).sites), (Some(Outcome::Draw), 0));
}
