//! The rules of `Rts`, one by one, in scenes.

use squads::Command;
use testkit::context::world::*;
use testkit::{ENEMY, Rts};

const GOLD: ResourceId = ResourceId(0);
const HOUSE: BuildingKindId = BuildingKindId(2);
const FORGE: BuildingKindId = BuildingKindId(3);

fn scene(picture: &str, gold: u32) -> Rts {
    let mut game = Rts::new(picture, Topology::Square4);
    game.world.treasury = Stock::of(GOLD, gold);
    game
}

fn unit(game: &Rts, at: usize, action: Action) -> Command {
    Command::Unit(game.world.units[at].id, action)
}

/// Gives `commands`, and lets so many ticks pass.
fn after(game: &mut Rts, commands: &[Command], ticks: u32) {
    game.step(commands);
    (1..ticks).for_each(|_| game.step(&[]));
}

fn freeze_enemies(game: &mut Rts) {
    for unit in &mut game.world.foreign_units {
        unit.activity = Some(Activity { action: Action::Wait, until: u32::MAX });
    }
}

#[test]
fn a_blow_follows_or_is_dodged() {
    for (blows, hp) in [(Blows::Follow, 4), (Blows::CanBeDodged, 6)] {
        let mut game = scene("Ss.", 0);
        game.world.catalogue.blows = Some(blows);
        let flight = Activity { action: Action::Move(Pos::new(2, 0)), until: 1 };
        game.world.foreign_units[0].activity = Some(flight);
        let blow = unit(&game, 0, Action::Attack(Pos::new(1, 0)));
        after(&mut game, &[blow], 2);
        assert_eq!(game.world.foreign_units[0].hp, Some(hp));
    }
}

#[test]
fn research_and_armour_count_in_a_blow() {
    let mut game = scene("F.Ss", 3);
    let mut blades = Research::new("blades", Stock::of(GOLD, 3), 5);
    (blades.damage, blades.hp, blades.improves) = (3, 1, vec![UnitKindId(1).into()]);
    let blades = game.world.catalogue.add_research(blades).unwrap();
    game.world.catalogue.buildings[3].researches.push(blades);
    game.world.catalogue.units[1].armour = 1;
    freeze_enemies(&mut game);
    let research = Command::Building(game.world.buildings[0].id, Action::Research(blades));
    after(&mut game, &[research], 5);
    assert_eq!(
        (&game.world.researched[..], game.world.treasury.total()),
        (&[(TeamId(0), blades)][..], 0)
    );
    let blow = unit(&game, 0, Action::Attack(Pos::new(3, 0)));
    after(&mut game, &[blow], 2);
    assert_eq!((game.world.units[0].hp, game.world.foreign_units[0].hp), (7, Some(2)));
}

#[test]
fn an_upgrade_changes_the_kind() {
    let mut game = scene("H", 0);
    let mut upgrade = Research::new("smithy", Stock::default(), 3);
    upgrade.becomes = Some(FORGE);
    let upgrade = game.world.catalogue.add_research(upgrade).unwrap();
    game.world.catalogue.buildings[2].researches.push(upgrade);
    let research = Command::Building(game.world.buildings[0].id, Action::Research(upgrade));
    after(&mut game, &[research], 3);
    assert_eq!(game.world.buildings[0].kind, FORGE);
}

#[test]
fn a_tower_shoots_by_itself_or_where_it_is_told() {
    for (told, survivors) in [(None, [Some(4), Some(2)]), (Some(2), [Some(6), Some(1)])] {
        let mut game = scene("Hsw", 0);
        game.world.catalogue.buildings[2].weapon = Some(Weapon::new(2, Reach::Steps(2), 3));
        game.world.catalogue.units[0].armour = 1;
        freeze_enemies(&mut game);
        let aim = |x| Command::Building(game.world.buildings[0].id, Action::Attack(Pos::new(x, 0)));
        let commands = Vec::from_iter(told.map(aim));
        after(&mut game, &commands, 3);
        assert!(game.world.foreign_units.iter().map(|it| it.hp).eq(survivors));
    }
}

#[test]
fn a_site_grows_by_its_builders() {
    let site = Action::Build { kind: HOUSE, pos: Pos::new(1, 0) };
    for (builders, crew, progress) in
        [(Builders::One, 1, 8), (Builders::Many, 2, 16), (Builders::ToBegin, 1, 8)]
    {
        let mut game = scene("W.W", 2);
        (game.world.catalogue.builders, game.world.catalogue.buildings[2].build_ticks) =
            (builders, 24);
        let commands: Vec<_> = (0..crew).map(|at| unit(&game, at, site)).collect();
        after(&mut game, &commands, 8);
        let house = game.world.buildings[0];
        assert_eq!((house.phase, house.progress), (Phase::Construction, progress));
        after(&mut game, &[], 16);
        let house = game.world.buildings[0];
        assert_eq!(
            (house.phase == Phase::Finished && house.hp == 10),
            builders == Builders::ToBegin
        );
    }
}

#[test]
fn repair_costs_its_share_of_the_price() {
    let mut game = scene("WD", 9);
    (game.world.catalogue.repair_percent, game.world.buildings[0].hp) = (Some(50), 2);
    for _ in 0..2 {
        let repair = unit(&game, 0, Action::Repair(Pos::new(1, 0)));
        after(&mut game, &[repair], 8);
    }
    assert_eq!((game.world.buildings[0].hp, game.world.treasury.total()), (10, 5));
}

#[test]
fn a_load_is_no_more_than_is_left() {
    let mut game = scene("$WD", 0);
    (game.world.catalogue.resources[0].load, game.world.catalogue.resources[0].gather_ticks) =
        (15, 9);
    for funds in [15, 20] {
        let [take, bring] = [Action::Gather(Pos::new(0, 0)), Action::BringBack(Pos::new(2, 0))]
            .map(|it| unit(&game, 0, it));
        after(&mut game, &[take], 9);
        after(&mut game, &[bring], 4);
        assert_eq!(game.world.treasury.total(), funds);
    }
    assert!(game.world.deposits.is_empty());
}

#[test]
#[should_panic = "the deposit is full"]
fn a_deposit_has_only_so_much_room() {
    let mut game = scene("W$W", 0);
    game.world.deposits[0].room = Some(1);
    game.step(&[0, 1].map(|at| unit(&game, at, Action::Gather(Pos::new(1, 0)))));
}

#[test]
fn a_flier_crosses_rock_and_swords_do_not_reach_it() {
    let mut game = scene("A#s", 0);
    game.world.catalogue.units[2].travel = Travel::Flies;
    let step = unit(&game, 0, Action::Move(Pos::new(1, 0)));
    after(&mut game, &[step], 20);
    assert_eq!((game.world.units[0].pos, game.world.units[0].hp), (Pos::new(1, 0), 2));
    assert_eq!(game.world.foreign_units[0].team, ENEMY);
}
