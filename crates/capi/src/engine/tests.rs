use glob2::Kind;
use orders::{Brush, Order};
use proptest::prelude::*;
use proptest::sample::select;
use world::{
    Ability, Area, Building, BuildingId, BuildingKindId, Grid, PerRole, Phase, Pos, Precedence,
    TeamId, Topology, Unit, UnitRole, World, Wrap,
};

use super::guard::{Refusal, admit};

const ID: BuildingId = BuildingId(1024 + 5);
const PHASES: [Phase; 6] = [
    Phase::Finished,
    Phase::Construction,
    Phase::Emptying,
    Phase::Upgrade,
    Phase::Repair,
    Phase::Demolition,
];

/// Team 1 on a 64x32 torus, with one worker of `level`.
fn world(level: u8) -> World {
    let grid = Grid::new(64, 32, Topology::Square8, Wrap::Both).unwrap();
    let mut world = World::new(glob2::catalogue(), grid, TeamId(1), Pos::default());
    let mut worker = Unit::new(glob2::unit_kind(UnitRole::Worker), Pos::default(), 200);
    worker.skills[Ability::Work] = level;
    world.units.push(worker);
    world
}

fn building(kind: Kind, phase: Phase) -> Building {
    let hp = kind.levels().first().map_or(1, |level| level.hp);
    let mut building = Building::new(ID, kind.id(), Pos::default(), hp.into());
    building.phase = phase;
    building
}

fn refusal(order: &Order, target: &Building) -> Option<Refusal> {
    admit(order, &world(1), Some(target)).err()
}

fn ratios(workers: u8, explorers: u8, warriors: u8) -> Order {
    Order::SetRatios { id: ID, ratios: PerRole { workers, explorers, warriors } }
}

#[test]
fn messages_have_the_engines_layout() {
    let (id, pos) = (ID, Pos::new(-1, 34));
    let (inn, flag) = (Kind::Inn, Kind::WarFlag);
    let tiles = vec![Pos::new(3, 2), Pos::new(5, 2), Pos::new(69, 4)];
    for (order, kind, expected) in [
        (
            Order::Build { kind: inn.id(), pos, staff: 3, staff_after: 4 },
            inn,
            "14 00000001 0000003f 00000002 00000002 00000003 00000004 ffffffff",
        ),
        (
            Order::RaiseFlag { kind: flag.id(), pos, staff: 20, radius: 8 },
            inn,
            "14 00000001 0000003f 00000002 0000002d 00000014 00000014 00000008",
        ),
        (Order::SetStaff { id, staff: 20 }, inn, "16 0405 0014"),
        (ratios(1, 2, 16), Kind::Swarm, "18 0405 00000001 00000002 00000010"),
        (Order::SetRadius { id, radius: 8 }, flag, "1e 0405 00000008"),
        (Order::SetMinLevel { id, level: 3 }, flag, "20 0405 0003"),
        (Order::MoveFlag { id, pos }, flag, "23 0405 0000003f 00000002 01"),
        (
            Order::Paint { area: Area::Guard, brush: Brush::Remove, tiles },
            inn,
            "26 01 02 0003 0002 0000 0000 0003 0003 0501",
        ),
        (Order::Remove { id }, inn, "28 0405"),
        (Order::Improve { id, staff: 5, staff_after: 2 }, inn, "2a 0405 00000005 00000002"),
        (Order::SetPrecedence { id, precedence: Precedence::Low }, inn, "2c 0405 ffffffff"),
    ] {
        let command = admit(&order, &world(1), Some(&building(kind, Phase::Finished))).unwrap();
        let hex: Vec<_> = command.message().iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex.concat(), expected.replace(' ', ""), "{order:?}");
    }
}

#[test]
fn only_an_upgrade_or_repair_is_cancelled() {
    let cancel = Order::CancelWorks { id: ID };
    let admitted = |&phase: &Phase| refusal(&cancel, &building(Kind::Inn, phase)).is_none();
    let admitted: Vec<_> = PHASES.into_iter().filter(admitted).collect();
    assert_eq!(admitted, [Phase::Emptying, Phase::Upgrade, Phase::Repair]);
}

#[test]
fn a_reused_id_is_judged_by_its_new_bearer() {
    let mut stale = world(1);
    stale.buildings.push(building(Kind::Inn, Phase::Upgrade));
    let (cancel, now) = (Order::CancelWorks { id: ID }, building(Kind::Inn, Phase::Construction));
    assert_eq!(admit(&cancel, &stale, Some(&now)), Err(Refusal::WrongPhase(Phase::Construction)));
    assert_eq!(admit(&cancel, &stale, None), Err(Refusal::NoSuchBuilding));
}

#[test]
fn other_teams_buildings_take_no_orders() {
    for id in [5, 2048 + 5, 65_535, 65_536 + ID.0].map(BuildingId) {
        let mut target = building(Kind::Swarm, Phase::Finished);
        assert_eq!(refusal(&Order::Remove { id }, &target), Some(Refusal::NoSuchBuilding));
        target.id = id;
        assert_eq!(refusal(&Order::Remove { id }, &target), Some(Refusal::NoSuchBuilding));
    }
}

#[test]
fn numbers_stop_where_the_games_interface_does() {
    let (id, pos, inn, flag) = (ID, Pos::default(), Kind::Inn, Kind::WarFlag);
    for (order, kind, name, limit) in [
        (Order::SetStaff { id, staff: 21 }, inn, "staff", 20),
        (Order::Build { kind: inn.id(), pos, staff: 1, staff_after: 21 }, inn, "staff", 20),
        (Order::Improve { id, staff: 21, staff_after: 1 }, inn, "staff", 20),
        (Order::RaiseFlag { kind: flag.id(), pos, staff: 1, radius: 9 }, inn, "radius", 8),
        (Order::SetRadius { id, radius: 15 }, Kind::ClearingFlag, "radius", 14),
        (Order::SetMinLevel { id, level: 4 }, flag, "minimum level", 3),
        (ratios(0, 17, 0), Kind::Swarm, "ratio", 16),
    ] {
        let refusal = refusal(&order, &building(kind, Phase::Finished));
        assert_eq!(refusal, Some(Refusal::TooLarge(name, limit)));
    }
}

#[test]
fn orders_must_suit_the_kind() {
    let (id, pos, inn, flag) = (ID, Pos::default(), Kind::Inn, Kind::ClearingFlag);
    for (order, kind) in [
        (Order::Build { kind: flag.id(), pos, staff: 1, staff_after: 1 }, inn),
        (Order::RaiseFlag { kind: inn.id(), pos, staff: 1, radius: 0 }, inn),
        (Order::Improve { id, staff: 1, staff_after: 1 }, flag),
        (Order::MoveFlag { id, pos }, inn),
        (Order::SetRadius { id, radius: 0 }, inn),
        (Order::SetMinLevel { id, level: 1 }, flag),
        (ratios(1, 1, 1), inn),
    ] {
        assert_eq!(refusal(&order, &building(kind, Phase::Finished)), Some(Refusal::WrongKind));
    }
}

#[test]
fn works_need_a_level_to_reach_and_a_worker_trained_for_it() {
    let improve = Order::Improve { id: ID, staff: 1, staff_after: 1 };
    let verdict = |worker, level, hp| {
        let mut inn = building(Kind::Inn, Phase::Finished);
        (inn.level, inn.hp) = (level, hp);
        admit(&improve, &world(worker), Some(&inn)).err()
    };
    assert_eq!(verdict(0, 0, 200), Some(Refusal::Untrained));
    assert_eq!(verdict(0, 0, 199), None);
    assert_eq!(verdict(1, 2, 699), Some(Refusal::Untrained));
    assert_eq!(verdict(3, 2, 700), Some(Refusal::TopLevel));
}

#[test]
fn a_game_that_the_engine_cannot_have_takes_no_orders() {
    let tiles = vec![Pos::new(0, 0), Pos::new(600, 0)];
    let paint = Order::Paint { area: Area::Forbidden, brush: Brush::Add, tiles };
    for (width, wrap, team) in [(1024, Wrap::Both, 0), (64, Wrap::X, 0), (64, Wrap::Both, 32)] {
        let grid = Grid::new(width, 64, Topology::Square8, wrap).unwrap();
        let world = World::new(glob2::catalogue(), grid, TeamId(team), Pos::default());
        assert_eq!(admit(&paint, &world, None), Err(Refusal::NoSuchGame));
    }
}

fn any_order() -> impl Strategy<Value = Order> {
    let pos = || any::<(i32, i32)>().prop_map(Pos::from);
    let id = select(vec![ID, ID, ID, BuildingId(5), BuildingId(u32::MAX)]);
    let parts = (id, 0..15_u8, pos(), 0..24_u8, 0..24_u8, prop::collection::vec(pos(), 0..4));
    parts.prop_flat_map(|(id, kind, pos, staff, other, tiles)| {
        let kind = BuildingKindId(kind);
        select(vec![
            Order::Build { kind, pos, staff, staff_after: other },
            Order::RaiseFlag { kind, pos, staff, radius: other },
            Order::Improve { id, staff, staff_after: other },
            Order::CancelWorks { id },
            Order::Remove { id },
            Order::SetStaff { id, staff },
            Order::MoveFlag { id, pos },
            Order::Paint { area: Area::Clearing, brush: Brush::Add, tiles },
        ])
    })
}

/// What the engine asserts or indexes unchecked, read back from a message.
fn aborts_the_engine(message: &[u8], target: &Building) -> bool {
    let short = |at: usize| usize::from(u16::from_be_bytes([message[at], message[at + 1]]));
    let long = |at: usize| short(at) << 16 | short(at + 2);
    match message[0] {
        20 => long(1) != 1 || long(13) > 50 || long(17) > 20 || long(21) > 20,
        39 => {
            let (width, height) = (short(11), short(13));
            width.max(height) > 512 || message.len() != 15 + (width * height).div_ceil(8)
        }
        _ if short(1) / 1024 != 1 => true,
        22 => short(3) > 20,
        35 => long(3) >= 64 || long(7) >= 32,
        42 => long(3) > 20 || long(7) > 20,
        43 => matches!(target.phase, Phase::Construction | Phase::Demolition),
        _ => false,
    }
}

proptest! {
    #![proptest_config(testkit::seeded(2000))]

    #[test]
    fn nothing_admitted_aborts_the_engine(
        order in any_order(),
        kind in select(Kind::ALL.to_vec()),
        phase in select(PHASES.to_vec()),
    ) {
        let target = building(kind, phase);
        if let Ok(command) = admit(&order, &world(1), Some(&target)) {
            prop_assert!(!aborts_the_engine(&command.message(), &target));
        }
    }
}

#[test]
fn with_a_partner_works_are_neither_cancelled_nor_demolished() {
    use orders::Sharing::{Alone, WithPartner};

    let id = BuildingId(0);
    let mut site = Building::new(id, Kind::Inn.id(), Pos::new(0, 0), 1);
    let verdict =
        |order, sharing, site: &Building| super::guard::spare_partner(&order, sharing, Some(site));
    assert_eq!(verdict(Order::Remove { id }, WithPartner, &site), Ok(()));
    site.phase = Phase::Upgrade;
    for order in [Order::Remove { id }, Order::CancelWorks { id }] {
        assert_eq!(verdict(order.clone(), Alone, &site), Ok(()));
        assert_eq!(verdict(order, WithPartner, &site), Err(Refusal::Race));
    }
}
