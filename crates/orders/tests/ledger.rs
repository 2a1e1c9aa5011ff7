//! The ledger against a host that is late, refuses orders and reuses ids.

use std::collections::{BTreeMap, VecDeque};

use orders::{Handle, Ledger, Order, Sharing, world::*};
use proptest::{collection::vec, prelude::*};

const PATIENCE: u32 = 20;
const HUT: BuildingKindId = BuildingKindId(0);
const FLAG: BuildingKindId = BuildingKindId(1);
const ID: BuildingId = BuildingId(0);
const SPOT: Pos = Pos::new(0, 0);

fn world() -> World {
    let mut catalogue = Catalogue::default();
    let levels = vec![Level::new(4, 100), Level::new(6, 200)];
    catalogue.add_building(BuildingKind::new("hut", BuildingRole::Other, levels)).unwrap();
    let grid = Grid::new(16, 16, Topology::Square8, Wrap::Both).unwrap();
    World::new(catalogue, grid, TeamId(0), SPOT)
}

fn drain(ledger: &mut Ledger<()>) -> Vec<Order> {
    std::iter::from_fn(|| ledger.next_order()).map(|(order, ())| order).collect()
}

fn with_one(kind: BuildingKindId) -> (World, Ledger<()>, Handle) {
    let (mut world, mut ledger) = (world(), Ledger::new(PATIENCE));
    world.buildings.push(Building::new(ID, kind, SPOT, 100));
    ledger.observe(&world);
    let (handle, _) = ledger.standing().next().unwrap();
    (world, ledger, handle)
}

#[test]
fn a_building_keeps_its_handle_when_an_upgrade_moves_it_across_the_seam() {
    let (mut world, mut ledger, hut) = with_one(HUT);
    ledger.improve(hut, 4, 1, ());
    let site = &mut world.buildings[0];
    (site.phase, site.level, site.pos) = (Phase::Upgrade, 1, Pos::new(15, 15));
    ledger.observe(&world);
    assert_eq!(ledger.get(hut), world.buildings.first());
    assert!(ledger.is_improving(hut));
}

#[test]
fn a_flag_that_moves_to_where_another_is_raised_stays_itself() {
    let ((mut world, mut ledger, moved), goal) = (with_one(FLAG), Pos::new(5, 5));
    ledger.set_pos(moved, goal, ());
    let raised = ledger.raise_flag(FLAG, goal, 1, 1, ());
    world.buildings[0].pos = goal;
    ledger.observe(&world);
    world.buildings.push(Building::new(BuildingId(1), FLAG, goal, 1));
    ledger.observe(&world);
    assert_eq!([moved, raised].map(|flag| ledger.get(flag).map(|it| it.id.0)), [Some(0), Some(1)]);
}

#[test]
fn a_new_building_with_the_same_id_kind_and_tile_inherits_nothing() {
    for phase in [Phase::Construction, Phase::Finished] {
        let (mut world, mut ledger, hut) = with_one(HUT);
        let site = &mut world.buildings[0];
        (site.phase, site.level, site.pos) = (Phase::Upgrade, 1, Pos::new(15, 15));
        ledger.observe(&world);
        ledger.set_staff(hut, 8, ());
        world.buildings[0] = Building::new(ID, HUT, SPOT, 1);
        world.buildings[0].phase = phase;
        ledger.observe(&world);
        assert!(!ledger.contains(hut));
        assert_eq!((drain(&mut ledger), ledger.records()), (vec![], 1));
    }
}

#[test]
fn a_flag_raised_where_one_was_just_removed_is_the_new_one() {
    let (world, mut ledger, old) = with_one(FLAG);
    ledger.remove(old, ());
    let new = ledger.raise_flag(FLAG, Pos::new(16, 16), 1, 1, ());
    ledger.observe(&world);
    assert!(!ledger.contains(old) && ledger.get(new).is_some());
}

#[test]
fn refused_orders_lapse_and_are_then_forgotten() {
    let (mut world, mut ledger, hut) = with_one(HUT);
    let site = ledger.build(HUT, Pos::new(8, 8), 3, 1, ());
    ledger.improve(hut, 4, 1, ());
    assert_eq!(drain(&mut ledger).len(), 2);
    world.tick = PATIENCE + 1;
    ledger.observe(&world);
    assert!(!ledger.contains(site) && !ledger.is_improving(hut));
    assert_eq!(ledger.lapses().iter().map(|lapse| lapse.handle).collect::<Vec<_>>(), [hut, site]);
    world.tick = 12 * PATIENCE;
    ledger.observe(&world);
    assert_eq!(ledger.records(), 1);
}

#[test]
fn a_setting_is_sent_once_and_only_if_it_changes_something() {
    let (_, mut ledger, flag) = with_one(FLAG);
    for level in [0, 2, 2, 0] {
        ledger.set_min_level(flag, level, ());
    }
    assert_eq!(drain(&mut ledger), [2, 0].map(|level| Order::SetMinLevel { id: ID, level }));
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Raise,
    Remove(usize),
    Destroy(usize),
    Obey,
    Refuse,
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let one = prop_oneof![
        2 => Just(Event::Raise),
        1 => (0..9usize).prop_map(Event::Remove),
        1 => (0..9usize).prop_map(Event::Destroy),
        3 => Just(Event::Obey),
        1 => Just(Event::Refuse),
    ];
    vec(one, 0..120)
}

fn obey(world: &mut World, order: Option<&Order>) {
    match order {
        Some(&Order::RaiseFlag { kind, pos, .. }) => {
            let mut ids = (0..u32::MAX).map(BuildingId);
            let id = ids.find(|&id| world.buildings.iter().all(|b| b.id != id)).unwrap();
            world.buildings.push(Building::new(id, kind, pos, 1));
        }
        Some(&Order::Remove { id }) => world.buildings.retain(|building| building.id != id),
        _ => {}
    }
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn handles_never_stray_and_nothing_leaks(events in events()) {
        let (mut world, mut ledger) = (world(), Ledger::new(PATIENCE));
        let (mut places, mut in_flight) = (BTreeMap::new(), VecDeque::new());
        for event in events {
            match event {
                Event::Raise => {
                    let pos = world.grid().pos(places.len());
                    places.insert(ledger.raise_flag(FLAG, pos, 1, 1, ()), pos);
                }
                Event::Remove(n) => places.keys().rev().skip(n).take(1).for_each(|&flag| ledger.remove(flag, ())),
                Event::Destroy(n) => world.buildings.retain(|building| building.id.0 as usize != n),
                Event::Obey => obey(&mut world, in_flight.pop_front().as_ref()),
                Event::Refuse => drop(in_flight.pop_front()),
            }
            in_flight.extend(drain(&mut ledger));
            world.tick += 1;
            ledger.observe(&world);
            for (&flag, &pos) in &places {
                prop_assert!(ledger.get(flag).is_none_or(|building| building.pos == pos && world.buildings.contains(building)));
            }
        }
        for _ in 0..15 {
            for order in drain(&mut ledger) {
                obey(&mut world, Some(&order));
            }
            world.tick += PATIENCE;
            ledger.observe(&world);
        }
        prop_assert_eq!(ledger.records(), world.buildings.len());
        prop_assert_eq!(ledger.standing().count(), world.buildings.len());
    }
}

#[test]
fn with_a_partner_only_what_was_given_takes_orders() {
    let (world, mut ledger, hut) = with_one(HUT);
    ledger.set_staff(hut, 8, ());
    ledger.set_sharing(Sharing::WithPartner);
    ledger.remove(hut, ());
    assert_eq!((drain(&mut ledger), ledger.commands(hut)), (vec![], false));
    ledger.give(ID);
    ledger.observe(&world);
    ledger.set_staff(hut, 3, ());
    assert_eq!(drain(&mut ledger), [Order::SetStaff { id: ID, staff: 3 }]);
}

#[test]
fn with_a_partner_an_upgrade_is_never_demolished() {
    let (mut world, mut ledger, hut) = with_one(HUT);
    ledger.set_sharing(Sharing::WithPartner);
    ledger.give(ID);
    let site = &mut world.buildings[0];
    (site.phase, site.level, site.pos) = (Phase::Upgrade, 1, Pos::new(15, 15));
    ledger.observe(&world);
    ledger.remove(hut, ());
    assert_eq!((drain(&mut ledger), ledger.commands(hut)), (vec![], true));
}

#[test]
fn money_is_promised_until_an_order_shows_or_lapses() {
    let (mut world, mut ledger, hut) = with_one(HUT);
    let gold = |amount| Stock::of(ResourceId(0), amount);
    world.catalogue.buildings[0].price = gold(5);
    let kind =
        world.catalogue.add_unit(UnitKind::new("serf", UnitRole::Worker).priced(gold(2))).unwrap();
    ledger.build(HUT, Pos::new(8, 8), 1, 0, ());
    (0..2).for_each(|_| ledger.train(hut, kind, ()));
    assert_eq!((drain(&mut ledger).len(), ledger.promised(&world.catalogue)), (2, gold(7)));
    world.buildings[0].activity =
        Some(Activity { action: Action::Train { kind, exit: SPOT }, until: 9 });
    ledger.observe(&world);
    assert_eq!(ledger.promised(&world.catalogue), gold(5));
    world.tick += PATIENCE + 1;
    ledger.observe(&world);
    assert_eq!(ledger.promised(&world.catalogue), gold(0));
}
