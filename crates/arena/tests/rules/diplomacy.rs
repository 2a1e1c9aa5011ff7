use arena::Outcome;
use arena::world::BuildingRole;

use super::*;

const ALLY: TeamId = TeamId(2);

/// Our hungry worker, with an inn of theirs nearby that has wheat.
fn famine() -> Scene {
    let mut scene = Scene::new();
    scene.granary(US, (0, 0));
    scene.granary(THEM, (50, 50));
    // It gets hungry only after the inn has been open for long enough.
    scene.unit(US, UnitRole::Worker, (20, 20)).food = 45_000;
    inn(&mut scene, THEM, (30, 20), &[]);
    scene
}

fn inn(scene: &mut Scene, team: TeamId, pos: (i32, i32), fruits: &[Resource]) {
    let inn = scene.building(team, Kind::Inn, 0, pos);
    for &food in fruits.iter().chain(&[Resource::Wheat]) {
        inn.stock[food as usize] = 10;
    }
}

fn deserters(scene: &Scene, orders: &[Order]) -> u32 {
    let mut game = scene.start();
    for order in orders {
        game.order(THEM, order);
    }
    wait(&mut game, 1500);
    assert_eq!(game.census(THEM).units.workers, game.census(THEM).converts);
    assert_eq!(Arena::restore(&game.save()).unwrap().census(US), game.census(US));
    game.census(US).deserters
}

const SHOW: Order = Order::Show { role: BuildingRole::Feeds, team: US };

#[test]
fn a_hungry_unit_goes_over_only_to_an_inn_that_it_is_shown() {
    assert_eq!(deserters(&famine(), &[]), 0);
    assert_eq!(deserters(&famine(), &[SHOW]), 1);
    assert_eq!(
        deserters(&famine(), &[SHOW, Order::Hide { role: BuildingRole::Feeds, team: US }]),
        0
    );
}

#[test]
fn it_stays_for_a_meal_that_is_as_good() {
    let with_fruit = |ours: &[Resource]| {
        let mut scene = famine();
        inn(&mut scene, THEM, (30, 30), &[Resource::Cherry]);
        inn(&mut scene, US, (5, 20), ours);
        deserters(&scene, &[SHOW])
    };
    assert_eq!((with_fruit(&[]), with_fruit(&[Resource::Prune])), (1, 0));
}

fn two_against_one() -> Scene {
    let mut scene = Scene::new();
    scene.0.teams.push(Team::default());
    scene.cover(square((0, 0), 64), |cell| cell.discovered = 0);
    scene.granary(US, (0, 0));
    scene.granary(ALLY, (30, 30));
    scene
}

fn start_allied(scene: &Scene) -> Arena {
    Arena::with_sides(&scene.0, &[0, 1, 0], 1).unwrap()
}

#[test]
fn allies_spare_each_other_and_share_what_they_see() {
    let mut scene = two_against_one();
    scene.granary(THEM, (50, 10));
    scene.unit(ALLY, UnitRole::Explorer, (48, 10));
    scene.building(US, Kind::Tower, 0, (26, 26)).bullets = 12;
    for (team, x) in [(US, 28), (ALLY, 29)] {
        scene.unit(team, UnitRole::Warrior, (x, 29));
        scene.unit(team, UnitRole::Explorer, (x, 28));
    }
    let mut game = Arena::restore(&start_allied(&scene).save()).unwrap();
    wait(&mut game, 300);
    assert!(game.units(US).chain(game.units(ALLY)).all(|unit| [38, 250].contains(&unit.hp)));
    let world = fog::look(&mut game);
    assert_eq!((&world.allies[..], &world.enemies[..]), (&[ALLY][..], &[THEM][..]));
    assert_eq!(world.enemy_buildings().count(), 1);
}

#[test]
fn a_side_wins_together() {
    let mut game = start_allied(&two_against_one());
    wait(&mut game, 40);
    assert_eq!(game.outcome(), Some(Outcome::Conquest(US)));
    assert!(game.are_allies(US, ALLY) && !game.are_allies(US, THEM));
}

#[test]
fn the_checksum_covers_sides_and_shown_inns() {
    let scene = two_against_one();
    let game = |sides: [usize; 3]| Arena::with_sides(&scene.0, &sides, 1).unwrap();
    let mut showing = game([0, 1, 2]);
    showing.order(THEM, &SHOW);
    let games = [game([0, 1, 2]), game([0, 1, 0]), game([0, 0, 1]), game([0, 1, 1]), showing];
    let sums: std::collections::BTreeSet<_> = games.iter().map(Arena::checksum).collect();
    assert_eq!(sums.len(), games.len());
    assert_eq!(game([0, 1, 0]).checksum(), game([7, 3, 7]).checksum());
}
