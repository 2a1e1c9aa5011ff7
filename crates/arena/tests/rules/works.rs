use arena::world::{Ability, BuildingId, Phase};

use super::*;

/// Three builders near wood and stone.
fn yard(level: u8) -> Scene {
    let mut scene = Scene::new();
    scene.granary(US, (50, 50));
    scene.plant(Resource::Wood, (4, 4), 4);
    scene.plant(Resource::Stone, (4, 9), 1);
    (4..7).for_each(|y| scene.unit(US, UnitRole::Worker, (9, y)).skills[Ability::Work] = level);
    scene
}

fn improve(game: &mut Arena, kind: Kind) {
    game.order(US, &Order::Improve { id: ours(game, kind).id, staff: 3, staff_after: 1 });
}

#[test]
fn a_site_is_finished_by_its_last_load() {
    let mut game = yard(0).start();
    game.order(US, &build(Kind::Hospital, (12, 5)));
    assert_eq!(
        (ours(&game, Kind::Hospital).phase, ours(&game, Kind::Hospital).hp),
        (Phase::Construction, 1)
    );
    until(&mut game, |game| ours(game, Kind::Hospital).phase == Phase::Finished);
    let hospital = ours(&game, Kind::Hospital);
    assert_eq!((hospital.hp, hospital.staff, hospital.stock.total()), (260, 0, 0));
}

#[test]
fn a_site_without_free_grass_is_dropped() {
    let mut scene = yard(0);
    scene.cover(square((21, 21), 1), |cell| cell.ground = Ground::Shore);
    let mut game = scene.start();
    for pos in [(3, 3), (20, 20), (49, 49)] {
        game.order(US, &build(Kind::Inn, pos));
    }
    wait(&mut game, 100);
    assert_eq!(find(&game, US, Kind::Inn), None);
}

#[test]
fn a_site_waits_for_units_to_leave_and_for_discovery() {
    let mut scene = yard(0);
    scene.cover(square((30, 30), 2), |cell| cell.discovered = 0);
    let mut game = scene.start();
    game.order(US, &build(Kind::Inn, (9, 4)));
    game.order(US, &build(Kind::Hospital, (30, 30)));
    let forbidden =
        |game: &Arena| game.tiles(US).select(|tile| tile.areas.contains(Area::Forbidden)).len();
    assert_eq!((game.census(US).sites, forbidden(&game)), (0, 8));
    assert_eq!(until(&mut game, |game| game.census(US).sites == 1) % 16, 2);
    assert_eq!((find(&game, US, Kind::Hospital), forbidden(&game)), (None, 4));
}

#[test]
fn an_upgrade_grows_round_its_centre_and_can_be_called_off() {
    let mut scene = yard(1);
    scene.building(US, Kind::Racetrack, 0, (12, 5));
    let mut game = scene.start();
    let state = |game: &Arena| {
        let track = ours(game, Kind::Racetrack);
        (track.phase, track.level, track.pos)
    };
    improve(&mut game, Kind::Racetrack);
    until(&mut game, |game| state(game) == (Phase::Upgrade, 1, Pos::new(11, 4)));
    game.order(US, &Order::CancelWorks { id: ours(&game, Kind::Racetrack).id });
    assert_eq!(state(&game), (Phase::Finished, 0, Pos::new(12, 5)));
    improve(&mut game, Kind::Racetrack);
    until(&mut game, |game| state(game) == (Phase::Finished, 1, Pos::new(11, 4)));
    assert_eq!(ours(&game, Kind::Racetrack).hp, 1000);
}

#[test]
fn an_upgrade_without_room_is_dropped() {
    let mut scene = yard(1);
    scene.building(US, Kind::Racetrack, 0, (0, 0));
    let mut game = scene.start();
    improve(&mut game, Kind::Racetrack);
    assert_eq!(ours(&game, Kind::Racetrack).phase, Phase::Finished);
}

#[test]
fn a_repair_starts_from_the_share_that_still_stands() {
    let mut scene = yard(1);
    scene.building(US, Kind::Barracks, 1, (12, 5)).hp = 400;
    let mut game = scene.start();
    improve(&mut game, Kind::Barracks);
    game.advance();
    let site = ours(&game, Kind::Barracks);
    let stock = [Resource::Wood, Resource::Stone].map(|resource| site.stock.get(resource.id()));
    assert_eq!((site.phase, site.level, stock), (Phase::Repair, 1, [1, 5]));
    until(&mut game, |game| ours(game, Kind::Barracks).phase == Phase::Finished);
    assert_eq!(ours(&game, Kind::Barracks).hp, 800);
}

#[test]
fn demolition_waits_for_the_guests() {
    let mut scene = yard(0);
    scene.building(US, Kind::School, 0, (10, 5));
    let mut game = scene.start();
    wait(&mut game, 200);
    game.order(US, &Order::Remove { id: ours(&game, Kind::School).id });
    assert!(until(&mut game, |game| find(game, US, Kind::School).is_none()) > 22 * 21);
    assert_eq!(game.census(US).deaths, 0);
}

#[test]
fn a_freed_id_is_used_again_at_once() {
    let mut game = yard(0).start();
    game.order(US, &flag(Kind::WarFlag, (1, 1), 1));
    let id = ours(&game, Kind::WarFlag).id;
    game.order(US, &Order::Remove { id });
    game.advance();
    game.order(US, &build(Kind::Inn, (20, 20)));
    assert_eq!(ours(&game, Kind::Inn).id, id);
}

#[test]
fn orders_for_what_is_not_the_teams_change_nothing() {
    let mut scene = yard(0);
    scene.granary(THEM, (30, 30));
    let mut game = scene.start();
    let (before, theirs) = (game.checksum(), find(&game, THEM, Kind::Swarm).unwrap().id);
    for id in [theirs, BuildingId(99), BuildingId(1 << 16)] {
        game.order(US, &Order::Remove { id });
    }
    game.order(TeamId(9), &build(Kind::Inn, (20, 20)));
    game.order(US, &build(Kind::WarFlag, (20, 20)));
    assert_eq!(game.checksum(), before);
}
