use arena::orders::{Needs, Player};
use arena::world::{Terrain, World};

use super::*;

struct Watcher(Needs);

impl Player for Watcher {
    fn needs(&self, _: &World) -> Needs {
        self.0.clone()
    }

    fn next_order(&mut self, _: &World) -> Option<Order> {
        None
    }
}

pub(super) fn look(game: &mut Arena) -> &World {
    game.step([&mut Watcher(Needs::pieces_and_rows(0..64))]);
    game.world(US).unwrap()
}

fn dark_scene() -> Scene {
    let mut scene = Scene::new();
    scene.cover(square((0, 0), 64), |cell| cell.discovered = 0);
    scene.granary(US, (0, 0));
    scene
}

#[test]
fn a_building_stays_known_but_its_state_does_not() {
    let mut scene = dark_scene();
    scene.granary(THEM, (30, 30));
    scene.unit(US, UnitRole::Explorer, (10, 10));
    let mut game = scene.start();
    game.order(THEM, &flag(Kind::WarFlag, (31, 31), 1));
    assert_eq!(look(&mut game).foreign_buildings, []);
    assert_eq!(look(&mut game).map.tile(Pos::new(31, 31)).terrain, Terrain::Unknown);

    game.order(US, &flag(Kind::ExplorationFlag, (32, 32), 1));
    wait(&mut game, 500);
    let hp = |world: &World| world.foreign_buildings.iter().map(|seen| seen.hp).collect::<Vec<_>>();
    assert_eq!(hp(look(&mut game)), [Some(700)]);
    game.order(
        US,
        &Order::MoveFlag { id: ours(&game, Kind::ExplorationFlag).id, pos: Pos::new(5, 5) },
    );
    wait(&mut game, 500);
    assert_eq!(hp(look(&mut game)), [None]);
    assert_eq!(look(&mut game).map.tile(Pos::new(31, 31)).terrain, Terrain::Buildable);
}

#[test]
fn foreign_units_are_seen_only_in_sight() {
    let mut scene = dark_scene();
    scene.unit(THEM, UnitRole::Worker, (7, 7));
    scene.unit(THEM, UnitRole::Worker, (8, 7));
    let seen: Vec<_> = look(&mut scene.start()).foreign_units.iter().map(|unit| unit.pos).collect();
    assert_eq!(seen, [Pos::new(7, 7)]);
}

#[test]
fn an_idle_explorer_uncovers_most_of_the_map() {
    let mut scene = dark_scene();
    scene.building(US, Kind::Inn, 0, (6, 6)).stock[Resource::Wheat as usize] = 10;
    scene.unit(US, UnitRole::Explorer, (5, 5));
    let mut game = scene.start();
    wait(&mut game, 9000);
    assert!(look(&mut game).map.terrain(Terrain::Unknown).len() < 64 * 64 / 10);
}

#[test]
fn a_world_is_refreshed_only_as_far_as_its_player_needs() {
    let mut game = dark_scene().start();
    paint(&mut game, Area::Guard, square((0, 0), 8));
    game.order(US, &flag(Kind::WarFlag, (1, 1), 1));
    let mut needs = Needs::default();
    needs.rows = 2..4;
    game.step([&mut Watcher(needs)]);
    let state = |world: &World| (world.map.area(Area::Guard).len(), world.buildings.len());
    assert_eq!(state(game.world(US).unwrap()), (16, 1));
    assert_eq!(state(look(&mut game)), (64, 2));
}
