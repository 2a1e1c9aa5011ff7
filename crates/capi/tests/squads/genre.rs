//! Armour, research, towers, mines and large sums. Each world here has been through a save.

use world::{Blows, Builders, BuildingRole, FlagRole, Kind, ResearchId, Targets, TeamId, Travel};

use super::*;

const GOLD: ResourceId = ResourceId(0);

fn millions(amount: u32) -> [u32; MARGRAVE_MAX_RESOURCES] {
    std::array::from_fn(|resource| if resource == 0 { amount * 1_000_000 } else { 0 })
}

fn blades() -> MargraveResearch {
    MargraveResearch { name: c"blades".as_ptr(), ticks: 5, ..Default::default() }
}

impl Kinds {
    fn research(&self, research: MargraveResearch) -> MargraveStatus {
        unsafe {
            margrave_catalogue_add_research(self.0, &raw const research, size_of_val(&research))
        }
    }

    fn rules(&self, rules: MargraveRules) -> MargraveStatus {
        unsafe { margrave_catalogue_set_rules(self.0, &raw const rules, size_of_val(&rules)) }
    }

    /// With `blades`, and as kind 2 a forge that researches it.
    fn with_forge() -> Self {
        let kinds = Self::new();
        ok(kinds.research(blades()));
        ok(kinds.building(
            MargraveBuildingKind { researches: KINDS.as_ptr(), research_count: 1, ..hall() },
            0,
        ));
        kinds
    }

    fn catalogue(&self) -> world::Catalogue {
        self.bot(c"idle").unwrap().restored().world().catalogue
    }
}

#[test]
fn the_arms_of_a_unit_reach_the_catalogue() {
    let kinds = Kinds::with_forge();
    let bonuses =
        [0, 1].map(|is_building| MargraveBonus { damage: 9, kind: 1, is_building, spare: [0; 2] });
    ok(kinds.unit(MargraveUnitKind {
        wide_price: millions(3),
        bonuses: bonuses.as_ptr(),
        bonus_count: 2,
        armour: 4,
        after_plus_one: 1,
        targets: MargraveTargets::Air as u8,
        flies: 1,
        ..soldier()
    }));
    let unit = &kinds.catalogue().units[2];
    assert_eq!((unit.price, unit.armour), (Stock::of(GOLD, 3_000_002), 4));
    assert_eq!(
        unit.bonuses,
        [(Kind::Unit(UnitKindId(1)), 9), (Kind::Building(BuildingKindId(1)), 9)]
    );
    assert_eq!((unit.after, unit.travel), (Some(ResearchId(0)), Travel::Flies));
    assert_eq!(unit.weapon.unwrap().targets, Targets::Air);
}

#[test]
fn towers_flags_and_loads_reach_the_catalogue() {
    let kinds = Kinds::with_forge();
    let weapon = MargraveWeapon { damage: 3, ticks: 4, reach: 5, targets: 2, ..Default::default() };
    ok(kinds.building(
        MargraveBuildingKind {
            wide_price: millions(1),
            build_ticks: 70,
            armour: 2,
            weapon,
            ..hall()
        },
        0,
    ));
    let wood = MargraveResourceKind {
        name: c"wood".as_ptr(),
        load: 100,
        gather_ticks: 30,
        ..Default::default()
    };
    ok(unsafe { margrave_catalogue_add_resource(kinds.0, &raw const wood, size_of_val(&wood)) });
    let roles = [FlagRole::Gathering, FlagRole::Repair, FlagRole::Retreat, FlagRole::Militia];
    for (role, _) in (MargraveBuildingRole::GatheringFlag as u8..).zip(roles) {
        let flag = MargraveBuildingKind { role, name: c"flag".as_ptr(), ..Default::default() };
        let sizes = (size_of_val(&flag), size_of::<MargraveLevel>());
        ok(unsafe {
            margrave_catalogue_add_building(kinds.0, &raw const flag, sizes.0, null(), 0, sizes.1)
        });
    }
    let world::Catalogue { buildings, resources, .. } = kinds.catalogue();
    let tower = &buildings[3];
    assert_eq!((tower.price.total(), tower.build_ticks, tower.armour), (1_000_009, 70, 2));
    assert_eq!(tower.weapon, Some(Weapon::new(3, Reach::Steps(5), 4).against(Targets::Both)));
    assert_eq!(buildings[2].researches, [ResearchId(0)]);
    assert!(buildings[4..].iter().map(|it| it.role).eq(roles.map(BuildingRole::Flag)));
    assert_eq!((resources[1].load, resources[1].gather_ticks), (100, 30));
}

#[test]
fn research_and_rules_reach_the_catalogue() {
    let (kinds, first) = (Kinds::with_forge(), KINDS.as_ptr());
    ok(kinds.research(MargraveResearch {
        prerequisites: first,
        prerequisite_count: 1,
        units: first,
        unit_count: 1,
        buildings: first,
        building_count: 1,
        price: millions(2),
        damage: 1,
        armour: 2,
        hp: 3,
        after_plus_one: 1,
        becomes_plus_one: 3,
        ..blades()
    }));
    let rules = MargraveRules {
        most_population: 200,
        has_most_population: 1,
        has_repair: 1,
        blows: 2,
        builders: 1,
        ..Default::default()
    };
    ok(kinds.rules(rules));
    let mut expected = world::Research::new("blades", Stock::of(GOLD, 2_000_000), 5);
    (expected.damage, expected.armour, expected.hp) = (1, 2, 3);
    (expected.after, expected.becomes) = (Some(ResearchId(0)), Some(BuildingKindId(2)));
    expected.requires = vec![BuildingKindId(0)];
    expected.improves = vec![UnitKindId(0).into(), BuildingKindId(0).into()];
    let catalogue = kinds.catalogue();
    assert_eq!(catalogue.research[1], expected);
    assert_eq!((catalogue.most_population, catalogue.repair_percent), (Some(200), Some(0)));
    assert_eq!((catalogue.blows, catalogue.builders), (Some(Blows::CanBeDodged), Builders::Many));
}

#[test]
fn funds_progress_and_research_reach_the_world() {
    let bot = Kinds::with_forge().bot(c"idle").unwrap();
    ok(bot.treasury(MargraveTreasury {
        funds: gold(1),
        wide_funds: millions(7),
        ..Default::default()
    }));
    let activity = doing(D::Research as u8, 0, 0);
    ok(bot.show(
        margrave_bot_observe_buildings,
        &[MargraveBuilding { progress: 33, activity, ..Default::default() }],
    ));
    ok(bot.show(
        margrave_bot_observe_research,
        &[MargraveResearched { team: 4, ..Default::default() }],
    ));
    let world = bot.restored().world();
    assert_eq!((world.treasury.total(), world.buildings[0].progress), (7_000_001, 33));
    assert_eq!(world.buildings[0].activity.unwrap().action, Action::Research(ResearchId(0)));
    assert_eq!(world.researched, [(TeamId(4), ResearchId(0))]);
}

#[test]
fn deposits_that_are_set_outlast_each_showing_and_a_save() {
    let bot = Bot::new(c"idle");
    let tree = |x, amount| MargraveDeposit { pos: pos(x, 9), amount, ..Default::default() };
    ok(bot.show(margrave_bot_set_deposits, &[tree(3, 5), tree(1, 5), tree(2, 5)]));
    let bot = bot.restored();
    ok(bot.show(margrave_bot_set_deposits, &[tree(2, 0), tree(3, 4)]));
    ok(bot.show(
        margrave_bot_observe_deposits,
        &[MargraveDeposit { width: 2, height: 3, room: 4, has_room: 1, ..mine() }],
    ));
    let World { deposits, units, foreign_buildings, .. } = bot.restored().world();
    assert!(deposits.iter().map(|it| (it.pos.x, it.amount)).eq([(1, 5), (3, 4), (1, 30)]));
    assert_eq!(deposits[2], Deposit::new(Pos::new(1, 3), GOLD, 30).sized(2, 3).with_room(4));
    assert_eq!((units.len(), foreign_buildings.len()), (2, 1));
}

#[test]
fn records_of_the_second_release_leave_these_fields_unset() {
    let kinds = Kinds::new();
    let unit = MargraveUnitKind { wide_price: millions(1), armour: 1, flies: 1, ..soldier() };
    let size = std::mem::offset_of!(MargraveUnitKind, wide_price);
    ok(unsafe { margrave_catalogue_add_unit(kinds.0, &raw const unit, size) });
    let bot = kinds.bot(c"idle").unwrap();
    let treasury = MargraveTreasury { wide_funds: millions(1), ..Default::default() };
    let deposit = MargraveDeposit { width: 2, has_room: 1, ..mine() };
    let hut = MargraveBuilding { progress: 1, ..Default::default() };
    ok(unsafe { margrave_bot_observe_treasury(bot.0, &raw const treasury, 40) });
    ok(unsafe { margrave_bot_observe_deposits(bot.0, &raw const deposit, 1, 16) });
    ok(unsafe { margrave_bot_observe_buildings(bot.0, &raw const hut, 1, 80) });
    let world = bot.world();
    assert_eq!(world.catalogue.units[2], world.catalogue.units[1]);
    assert_eq!((world.treasury.total(), world.buildings[0].progress), (0, 0));
    assert_eq!(world.deposits, [Deposit::new(Pos::new(1, 3), GOLD, 30)]);
}

#[test]
fn bad_arms_research_and_rules_are_refused() {
    let kinds = Kinds::new();
    let before = kinds.catalogue();
    fails(kinds.unit(MargraveUnitKind { targets: 3, ..soldier() }), Invalid, "targets 3");
    fails(kinds.unit(MargraveUnitKind { bonus_count: 1, ..soldier() }), Null, "`bonuses`");
    fails(kinds.unit(MargraveUnitKind { bonus_count: 513, ..soldier() }), Size, "not 513");
    fails(kinds.unit(MargraveUnitKind { after_plus_one: 257, ..soldier() }), Invalid, "not 257");
    let weapon = MargraveWeapon { spare: [1; 5], ..Default::default() };
    fails(kinds.building(MargraveBuildingKind { weapon, ..hall() }, 0), Invalid, "`weapon`");
    fails(kinds.research(MargraveResearch { unit_count: 1, ..blades() }), Null, "`units`");
    fails(
        kinds.rules(MargraveRules { blows: 1, builders: 3, ..Default::default() }),
        Invalid,
        "builders 3",
    );
    fails(kinds.rules(MargraveRules { blows: 3, ..Default::default() }), Invalid, "blows 3");
    assert_eq!(kinds.catalogue(), before);

    let bot = Bot::new(c"idle");
    let before = bot.save();
    fails(bot.obey(order(A::Research, HALL_ID)), Invalid, "research 0");
    fails(
        bot.show(margrave_bot_observe_research, &[MargraveResearched::default()]),
        Invalid,
        "research 0",
    );
    let stray = MargraveDeposit { resource: 1, ..mine() };
    fails(bot.show(margrave_bot_set_deposits, &[mine(), stray]), Invalid, "resource 1");
    assert_eq!(bot.save(), before);

    ok(kinds.research(MargraveResearch { after_plus_one: 1, ..blades() }));
    fails(kinds.bot(c"idle").err().unwrap(), Invalid, "`blades` has to come after itself");
    (1..256).for_each(|_| ok(kinds.research(blades())));
    fails(kinds.research(blades()), Size, "at most 256 pieces of research");
}

#[test]
fn a_building_researches_as_the_host_orders() {
    let bot = Kinds::with_forge().bot(c"idle").unwrap();
    let forge = MargraveBuilding { id: 5, kind: 2, hp: 20, ..Default::default() };
    ok(bot.show(margrave_bot_observe_buildings, &[forge]));
    ok(bot.obey(order(A::Research, 5)));
    let expected = MargraveCommand { is_building: 1, ..command(5, D::Research, 0, 0) };
    assert_eq!(bot.restored().play(0..1), [expected]);
}

#[test]
fn a_worker_repairs_the_building_under_a_flag_until_it_is_whole() {
    let kinds = Kinds::new();
    ok(kinds.rules(MargraveRules { has_repair: 1, ..Default::default() }));
    let role = MargraveBuildingRole::RepairFlag as u8;
    let flag = MargraveBuildingKind { name: c"mend".as_ptr(), role, ..Default::default() };
    let sizes = (size_of_val(&flag), size_of::<MargraveLevel>());
    ok(unsafe {
        margrave_catalogue_add_building(kinds.0, &raw const flag, sizes.0, null(), 0, sizes.1)
    });
    let bot = kinds.bot(c"idle").unwrap();
    let hall = |hp| [MargraveBuilding { id: HALL_ID, pos: pos(3, 3), hp, ..Default::default() }];
    let tiles = [MargraveTile { terrain: 1, ..Default::default() }; 256];
    ok(unsafe { margrave_bot_observe_rows(bot.0, 0, tiles.as_ptr(), 256, 4) });
    ok(bot.show(margrave_bot_observe_buildings, &hall(5)));
    ok(bot.show(margrave_bot_observe_units, &[worker()]));
    ok(bot.obey(MargraveOrder { kind: 2, pos: pos(3, 3), ..order(A::RaiseFlag, 0) }));
    assert_eq!(bot.restored().play(0..1), [command(WORKER_ID, D::Repair, 3, 3)]);

    let activity = MargraveActivity { pos: pos(3, 3), ..doing(D::Repair as u8, 0, 0) };
    ok(bot.show(margrave_bot_observe_units, &[MargraveUnit { activity, ..worker() }]));
    assert_eq!(bot.play(1..2), []);
    ok(bot.show(margrave_bot_observe_units, &[worker()]));
    ok(bot.show(margrave_bot_observe_buildings, &hall(20)));
    assert_eq!(bot.play(2..3), []);
}
