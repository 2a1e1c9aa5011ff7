//! Mines, fliers, towers, research and repair.

use squads::orders::Order;
use squads::world::*;
use squads::{Command, flag_kind};
use testkit::Rts;

use crate::{TIGHT, freeze_enemies, give, raise, square, staff_depot};

fn count(game: &Rts, is_it: impl Fn(Action) -> bool) -> usize {
    game.log.iter().filter_map(Command::action).filter(|it| is_it(it.1)).count()
}

#[test]
fn a_mine_has_no_more_workers_than_room() {
    let mut game = square("......W.\n......W.\n......WD\n......W.");
    game.world.catalogue.resources[0].gather_ticks = 20;
    let mine = Deposit::new(Pos::new(1, 1), ResourceId(0), 90).sized(2, 2).with_room(2);
    game.world.deposits.push(mine);
    staff_depot(&mut game, 4);
    let is_inside =
        |it: &&Unit| it.activity.is_some_and(|it| matches!(it.action, Action::Gather(_)));
    let inside = (0..300).map(|_| {
        game.run(1);
        game.world.units.iter().filter(is_inside).count()
    });
    assert_eq!(inside.max(), Some(2));
}

#[test]
fn only_a_flier_crosses_a_wall() {
    let mut game = square("S..#.....\nA..#.....");
    game.world.catalogue.units[2].travel = Travel::Flies;
    raise(&mut game, (8, 0), 2);
    game.run(80);
    assert!(game.world.units.iter().map(|it| it.pos.x > 3).eq([false, true]), "{game}");
}

#[test]
fn a_tower_is_given_a_target() {
    let mut game = square("F..s");
    game.world.catalogue.buildings[3].weapon = Some(Weapon::new(3, Reach::Steps(4), 2));
    freeze_enemies(&mut game);
    game.run(1);
    let strike = Command::Building(game.world.buildings[0].id, Action::Attack(Pos::new(3, 0)));
    assert_eq!(game.log, [strike]);
}

#[test]
fn research_waits_for_its_price_and_is_done_once() {
    let mut game = square("F.");
    let blades = Research::new("blades", Stock::of(ResourceId(0), 5), 10);
    let research = game.world.catalogue.add_research(blades).unwrap();
    game.world.catalogue.buildings[3].researches.push(research);
    game.squads.obey(Order::Research { id: game.world.buildings[0].id, research }).unwrap();
    game.run(5);
    assert_eq!(game.log, []);
    give(&mut game, 20);
    game.run(40);
    assert_eq!(count(&game, |it| it == Action::Research(research)), 1);
    assert_eq!(game.world.researched, [(game.world.team, research)]);
}

#[test]
fn a_repair_ends_when_the_building_is_whole() {
    let mut game = square("D....W");
    game.world.catalogue.repair_percent = Some(10);
    game.world.buildings[0].hp = 3;
    give(&mut game, 20);
    let kind = flag_kind(&mut game.world.catalogue, FlagRole::Repair).unwrap();
    game.squads.obey(Order::RaiseFlag { kind, pos: Pos::new(0, 0), staff: 1, radius: 1 }).unwrap();
    game.run(300);
    assert_eq!(game.world.buildings[0].hp, 10);
    game.log.clear();
    game.run(50);
    assert_eq!(count(&game, |it| matches!(it, Action::Repair(_))), 0);
}

/// Where tiles have costs, all steps are the crowd's.
#[test]
fn a_timetable_brings_in_more_than_the_crowd() {
    let loads = |topology, has_costs: bool| {
        let yard = format!("........\n{0}.....DW.\n{0}........", "......W.\n".repeat(3));
        let mut game = Rts::new(&yard, topology);
        game.world.catalogue.resources[0].gather_ticks = 24;
        let seams = (2..7).map(|y| Deposit::new(Pos::new(1, y), ResourceId(0), 900).with_room(1));
        game.world.deposits.extend(seams);
        let costs = has_costs.then(|| Layer::filled(game.world.grid(), 1));
        game.squads.read_map(&game.world, costs.as_ref()).unwrap();
        staff_depot(&mut game, 6);
        game.run(1200);
        game.world.treasury.total()
    };
    let [timed, crowded] = [false, true].map(|it| TIGHT.map(|topology| loads(topology, it)));
    let sum = |loads: [u32; 3]| loads.iter().sum::<u32>();
    assert!(100 * sum(timed) > 105 * sum(crowded), "{timed:?} to {crowded:?}");
}

#[test]
fn a_blow_that_can_be_dodged_is() {
    let mut game = square(".....\nS..a.\n.....");
    game.world.catalogue.blows = Some(Blows::CanBeDodged);
    let (own, whole) = (game.world.units[0].pos, game.world.units[0].hp);
    game.world.catalogue.units[2].weapon = Some(Weapon::new(whole, Reach::Steps(4), 9));
    game.world.foreign_units[0].activity = Some(Activity { action: Action::Attack(own), until: 9 });
    game.run(10);
    assert_eq!(game.world.units.first().map(|it| it.hp), Some(whole), "{game}");
}

/// The first soldier has a head start of ten tiles on the other five.
#[test]
fn a_band_strikes_together() {
    let rows = ["SSS................s.", "..........S........s.", "SS.................s."];
    let mut game =
        Rts::new(&format!("{0}\n{1}\n{0}", ".".repeat(21), rows.join("\n")), Topology::Square8);
    freeze_enemies(&mut game);
    raise(&mut game, (19, 2), 6);
    while count(&game, |it| matches!(it, Action::Attack(_))) == 0 {
        assert!(game.world.tick < 400, "{game}");
        game.run(1);
    }
    assert!(game.world.units.iter().all(|it| it.pos.x >= 12), "{game}");
}

#[test]
fn soldiers_go_a_little_further_to_get_at_an_archer() {
    let mut game = square("...........\ns..SS....a.\n...........");
    game.world.catalogue.blows = Some(Blows::Follow);
    freeze_enemies(&mut game);
    raise(&mut game, (4, 1), 2);
    game.run(100);
    let mut actions = game.log.iter().filter_map(Command::action);
    let first =
        actions.find_map(|it| if let Action::Attack(tile) = it.1 { Some(tile) } else { None });
    assert_eq!(first, Some(Pos::new(9, 1)), "{game}");
}
