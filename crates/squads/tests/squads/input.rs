//! What a careless game shows and orders.

use squads::orders::Order;
use squads::world::*;
use squads::{Errand, Error, Squads};
use testkit::proptest::prelude::*;

use crate::{HOUSE, ids, raise, square, staff_depot};

#[test]
fn a_world_that_makes_no_sense_is_refused() {
    let refusal = |spoil: fn(&mut World)| {
        let mut game = square("DHWW");
        spoil(&mut game.world);
        game.squads.commands(&game.world).unwrap_err().to_string()
    };
    assert_eq!(refusal(|it| it.units[1].id = it.units[0].id), "two units have the id 3");
    assert_eq!(refusal(|it| it.buildings[1].id = BuildingId(1)), "two buildings have the id 1");
    assert!(refusal(|it| it.buildings[1].id = Squads::FIRST_PLAN_ID).contains("kept for plans"));
    assert!(refusal(|it| it.units[0].pos.y = 1).starts_with("the unit 3 is off the map"));
    assert!(refusal(|it| it.units[0].kind.0 = 9).contains("kind 9, which is not in the catalogue"));
}

#[test]
fn a_plan_past_the_limit_is_refused() {
    let mut squads = Squads::default();
    let site = Order::Build { kind: HOUSE, pos: Pos::new(0, 0), staff: 1, staff_after: 0 };
    (0..Squads::MOST_PLANS).for_each(|_| _ = squads.obey(site.clone()).unwrap());
    assert_eq!(squads.obey(site), Err(Error::TooManyPlans));
}

#[test]
fn a_plan_that_makes_no_sense_is_refused_once() {
    let (mut game, pos) = (square("S."), Pos::new(0, 0));
    raise(&mut game, (2, 0), 1);
    game.squads.obey(Order::RaiseFlag { kind: HOUSE, pos, staff: 1, radius: 1 }).unwrap();
    assert_eq!(
        [(); 3].map(|()| game.squads.commands(&game.world)),
        [Err(Error::OrderOffMap(Pos::new(2, 0))), Err(Error::WrongKind(HOUSE)), Ok(Vec::new())]
    );
}

#[test]
fn an_errand_or_costs_that_make_no_sense_are_refused() {
    let (mut game, off, id) = (square("S."), Pos::new(2, 0), UnitId(1));
    let mut send = |ids: &[_], pos| game.squads.send(&game.world, ids, Errand::Move(pos));
    assert_eq!(send(&[id], off), Err(Error::OrderOffMap(off)));
    assert_eq!(send(&[id, UnitId(9)], Pos::new(1, 0)), Err(Error::NoSuchUnit(UnitId(9))));
    assert_eq!(game.squads.progress(id), None);
    let costs = Layer::filled(square("...").world.grid(), 1);
    assert_eq!(game.squads.read_map(&game.world, Some(&costs)), Err(Error::CostsOfAnotherMap));
}

#[test]
fn units_that_share_a_tile_all_set_out() {
    let mut game = square("SSS.......\n..........");
    game.world.units.iter_mut().for_each(|unit| unit.pos.x = 0);
    game.squads.send(&game.world, &ids(&game), Errand::Move(Pos::new(8, 0))).unwrap();
    game.run(100);
    assert!(game.world.units.iter().all(|unit| unit.pos.x > 6));
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn any_world_with_sound_ids_is_played(lies in testkit::lies()) {
        let mut game = square(&format!("$.WD..SA....s.d.\n{}", "................\n".repeat(15)));
        staff_depot(&mut game, 9);
        raise(&mut game, (0, 0), 30);
        for lie in lies {
            let world = &mut game.world;
            lie.tell(world);
            let grid = world.grid();
            world.units.retain(|unit| grid.index(unit.pos).is_some() && unit.kind.0 < 3);
            world.units.iter_mut().zip(0..).for_each(|(unit, id)| unit.id = UnitId(id));
            world.buildings.iter_mut().zip(1..).for_each(|(it, id)| it.id = BuildingId(id));
            for _ in 0..2 {
                prop_assert_eq!(game.squads.commands(world).err(), None);
            }
        }
    }
}
