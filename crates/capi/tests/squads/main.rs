//! A game with a treasury and single commands through the C functions, with good and bad input.
#![allow(unsafe_code)]

#[path = "../common/mod.rs"]
mod common;
mod genre;

use std::ffi::CStr;
use std::ops::Range;
use std::ptr::{null, null_mut};

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Size};
use margrave_c::{MargraveAction as A, MargraveDeed as D, *};
use world::{
    Action, Activity, BuildingKindId, Deposit, Pos, Reach, ResourceId, Stock, UnitId, UnitKindId,
    Weapon, World,
};

const HALL_ID: u32 = 40;
const WORKER_ID: u32 = 7;
const SOLDIER_ID: u32 = 8;
static KINDS: [u8; 4] = [0, 1, 2, 3];

fn gold(amount: u16) -> [u16; MARGRAVE_MAX_RESOURCES] {
    std::array::from_fn(|resource| if resource == 0 { amount } else { 0 })
}

fn hall() -> MargraveBuildingKind {
    MargraveBuildingKind {
        name: c"hall".as_ptr(),
        houses: 5,
        trains: KINDS.as_ptr(),
        train_count: 2,
        accepts: KINDS.as_ptr(),
        accept_count: 1,
        price: gold(9),
        ..Default::default()
    }
}

fn soldier() -> MargraveUnitKind {
    MargraveUnitKind {
        name: c"soldier".as_ptr(),
        role: MargraveUnitRole::Warrior as u8,
        reach: 2,
        reach_is_round: 1,
        prerequisites: KINDS.as_ptr(),
        prerequisite_count: 1,
        price: gold(2),
        population: 3,
        hp: 4,
        damage: 5,
        attack_ticks: 6,
        step_ticks: 7,
        train_ticks: 8,
        ..Default::default()
    }
}

struct Kinds(*mut MargraveCatalogue);

impl Kinds {
    /// Gold; a worker and a soldier; a hall and a war flag.
    fn new() -> Self {
        let mut kinds = Self(null_mut());
        let gold = MargraveResourceKind {
            name: c"gold".as_ptr(),
            role: 1,
            growth: 1,
            ..Default::default()
        };
        ok(unsafe { margrave_catalogue_new(&raw mut kinds.0) });
        ok(unsafe {
            margrave_catalogue_add_resource(kinds.0, &raw const gold, size_of_val(&gold))
        });
        ok(kinds.unit(MargraveUnitKind { name: c"worker".as_ptr(), ..Default::default() }));
        ok(kinds.unit(soldier()));
        ok(kinds.building(hall(), 1));
        let role = MargraveBuildingRole::WarFlag as u8;
        let flag = MargraveBuildingKind { name: c"flag".as_ptr(), role, ..Default::default() };
        let sizes = (size_of_val(&flag), size_of::<MargraveLevel>());
        ok(unsafe {
            margrave_catalogue_add_building(kinds.0, &raw const flag, sizes.0, null(), 0, sizes.1)
        });
        kinds
    }

    fn unit(&self, kind: MargraveUnitKind) -> MargraveStatus {
        unsafe { margrave_catalogue_add_unit(self.0, &raw const kind, size_of_val(&kind)) }
    }

    fn building(&self, kind: MargraveBuildingKind, height: u8) -> MargraveStatus {
        let level = MargraveLevel { side: 2, height, hp: 20, ..Default::default() };
        let (size, each) = (size_of_val(&kind), size_of_val(&level));
        let (kind, level) = (&raw const kind, &raw const level);
        unsafe { margrave_catalogue_add_building(self.0, kind, size, level, 1, each) }
    }

    fn bot(&self, profile: &CStr) -> Result<Bot, MargraveStatus> {
        let (mut toml, mut bot) = (null(), null_mut());
        let setup = MargraveBotSetup { grid: grid(16, 16), start: pos(3, 3), ..Default::default() };
        ok(unsafe { margrave_built_in_profile(profile.as_ptr(), &raw mut toml) });
        let size = size_of_val(&setup);
        match unsafe { margrave_bot_new(toml, self.0, &raw const setup, size, &raw mut bot) } {
            MargraveStatus::Ok => Ok(Bot(bot)),
            status => Err(status),
        }
    }
}

impl Drop for Kinds {
    fn drop(&mut self) {
        unsafe { margrave_catalogue_free(self.0) }
    }
}

struct Bot(*mut MargraveBot);

impl Bot {
    /// In a game that stands still: a worker between a hall and a mine, a soldier, and an enemy.
    fn new(profile: &CStr) -> Self {
        let bot = Kinds::new().bot(profile).unwrap();
        let tiles = [MargraveTile { terrain: 1, ..Default::default() }; 256];
        ok(unsafe { margrave_bot_observe_rows(bot.0, 0, tiles.as_ptr(), 256, 4) });
        ok(unsafe { margrave_bot_observe_enemies(bot.0, &1, 1) });
        let hall = MargraveBuilding { id: HALL_ID, pos: pos(3, 3), hp: 20, ..Default::default() };
        ok(bot.show(margrave_bot_observe_buildings, &[hall]));
        let soldier = MargraveUnit { id: SOLDIER_ID, kind: 1, pos: pos(8, 8), ..worker() };
        ok(bot.show(margrave_bot_observe_units, &[worker(), soldier]));
        let enemy = MargraveForeignBuilding { team: 1, pos: pos(13, 14), ..Default::default() };
        ok(bot.show(margrave_bot_observe_foreign_buildings, &[enemy]));
        ok(bot.show(margrave_bot_observe_deposits, &[mine()]));
        ok(bot.treasury(MargraveTreasury { funds: gold(12), ..Default::default() }));
        bot
    }

    fn show<T>(
        &self,
        observe: unsafe extern "C" fn(*mut MargraveBot, *const T, usize, usize) -> MargraveStatus,
        items: &[T],
    ) -> MargraveStatus {
        unsafe { observe(self.0, items.as_ptr(), items.len(), size_of::<T>()) }
    }

    fn treasury(&self, treasury: MargraveTreasury) -> MargraveStatus {
        unsafe {
            margrave_bot_observe_treasury(self.0, &raw const treasury, size_of_val(&treasury))
        }
    }

    fn obey(&self, order: MargraveOrder) -> MargraveStatus {
        unsafe { margrave_bot_obey(self.0, &raw const order, size_of_val(&order)) }
    }

    fn try_play(&self) -> MargraveStatus {
        unsafe { margrave_bot_play(self.0, 99, &mut 0) }
    }

    fn play(&self, ticks: Range<u32>) -> Vec<MargraveCommand> {
        let (mut commands, mut count) = (Vec::new(), 0);
        for tick in ticks {
            ok(unsafe { margrave_bot_play(self.0, tick, &raw mut count) });
            for index in 0..count {
                let mut it = MargraveCommand::default();
                ok(unsafe { margrave_bot_command(self.0, index, &raw mut it, size_of_val(&it)) });
                commands.push(it);
            }
        }
        commands
    }

    fn save(&self) -> Vec<u8> {
        let (mut bytes, mut count) = (null(), 0);
        ok(unsafe { margrave_bot_save(self.0, &raw mut bytes, &raw mut count) });
        unsafe { std::slice::from_raw_parts(bytes, count) }.to_vec()
    }

    fn restored(&self) -> Self {
        let (bytes, mut bot) = (self.save(), null_mut());
        ok(unsafe { margrave_bot_restore(bytes.as_ptr(), bytes.len(), &raw mut bot) });
        Self(bot)
    }

    fn world(&self) -> World {
        let saved = self.save();
        let body = envelope::Format::new(b"margrave-c", 2).open(&saved).unwrap().body;
        world::stored::Reader::new(body).world(256).unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        unsafe { margrave_bot_free(self.0) }
    }
}

fn worker() -> MargraveUnit {
    MargraveUnit { id: WORKER_ID, pos: pos(2, 3), hp: 1, ..Default::default() }
}

fn mine() -> MargraveDeposit {
    MargraveDeposit { pos: pos(1, 3), amount: 30, ..Default::default() }
}

fn order(action: A, id: u32) -> MargraveOrder {
    MargraveOrder { action: action as u8, id, staff: 1, ..Default::default() }
}

fn command(id: u32, deed: D, x: i32, y: i32) -> MargraveCommand {
    MargraveCommand { id, deed: deed as u8, pos: pos(x, y), ..Default::default() }
}

fn doing(deed: u8, kind: u8, x: i32) -> MargraveActivity {
    MargraveActivity { deed, kind, pos: pos(x, 2), until: 50, spare: [0; 2] }
}

#[test]
fn the_general_gathers_trains_and_marches_and_goes_on_alike_when_restored() {
    let bot = Bot::new(c"general");
    bot.play(0..20);
    let restored = bot.restored();
    let commands = bot.play(20..150);
    for (id, deed) in [(WORKER_ID, D::Gather), (HALL_ID, D::Train), (SOLDIER_ID, D::Move)] {
        assert!(commands.iter().any(|it| (it.id, it.deed) == (id, deed as u8)), "{deed:?}");
    }
    assert_eq!(restored.play(20..150), commands);
    assert_eq!(restored.save(), bot.save());
}

#[test]
fn without_squads_the_general_orders_training() {
    let (bot, mut order) = (Bot::new(c"general"), MargraveOrder::default());
    assert!((0..200).any(|_| {
        ok(unsafe { margrave_bot_next_order(bot.0, &raw mut order, size_of_val(&order)) });
        (order.action, order.id) == (A::Train as u8, HALL_ID)
    }));
}

#[test]
fn squads_alone_gather_build_and_train_as_the_host_orders() {
    let bot = Bot::new(c"idle");
    assert_eq!(bot.play(0..1), []);
    ok(bot.obey(order(A::SetStaff, HALL_ID)));
    assert_eq!(bot.restored().play(1..2), [command(WORKER_ID, D::Gather, 1, 3)]);
    ok(bot.show(margrave_bot_observe_units, &[MargraveUnit { cargo_plus_one: 1, ..worker() }]));
    assert_eq!(bot.play(1..2), [command(WORKER_ID, D::BringBack, 3, 3)]);
    ok(bot.obey(MargraveOrder { pos: pos(2, 4), ..order(A::Build, 0) }));
    assert_eq!(bot.play(2..3), [command(WORKER_ID, D::Build, 2, 4)]);

    let busy = MargraveUnit { activity: doing(D::Wait as u8, 0, 0), ..worker() };
    ok(bot.show(margrave_bot_observe_units, &[busy]));
    ok(bot.obey(MargraveOrder { kind: 1, ..order(A::Train, HALL_ID) }));
    let commands = bot.play(3..4);
    let given: Vec<_> = commands.iter().map(|it| (it.id, it.deed, it.kind)).collect();
    assert_eq!(given, [(HALL_ID, D::Train as u8, 1)]);
}

#[test]
fn a_soldier_follows_the_first_flag_by_its_id_and_strikes() {
    let bot = Bot::new(c"idle");
    ok(bot.obey(MargraveOrder { kind: 1, pos: pos(14, 8), ..order(A::RaiseFlag, 0) }));
    assert_eq!(bot.play(0..1), [command(SOLDIER_ID, D::Move, 9, 8)]);
    ok(bot.obey(MargraveOrder { pos: pos(8, 1), ..order(A::MoveFlag, MARGRAVE_FIRST_PLAN_ID) }));
    assert_eq!(bot.play(1..2), [command(SOLDIER_ID, D::Move, 8, 7)]);
    let foe = MargraveForeignUnit { team: 1, pos: pos(8, 7), hp: 1, ..Default::default() };
    ok(bot.show(margrave_bot_observe_foreign_units, &[foe]));
    assert_eq!(bot.play(2..3), [command(SOLDIER_ID, D::Attack, 8, 7)]);
}

#[test]
fn a_soldier_moves_and_attack_moves_as_the_host_orders() {
    let (bot, id, place) = (Bot::new(c"idle"), &SOLDIER_ID, pos(14, 8));
    let progress = || {
        let mut progress = u8::MAX;
        ok(unsafe { margrave_bot_unit_progress(bot.0, *id, &raw mut progress) });
        progress
    };
    let foe = MargraveForeignUnit { team: 1, pos: pos(8, 7), hp: 1, ..Default::default() };
    ok(bot.show(margrave_bot_observe_foreign_units, &[foe]));
    ok(unsafe { margrave_bot_move_units(bot.0, id, 1, place) });
    assert_eq!(bot.restored().play(0..1), [command(*id, D::Move, 9, 8)]);
    assert_eq!(progress(), MargraveProgress::UnderWay as u8);

    let mut costs = [1; 256];
    costs[8 * 16 + 9] = 50;
    costs[7 * 16 + 9] = 50;
    ok(unsafe { margrave_bot_set_tile_costs(bot.0, costs.as_ptr(), 256) });
    assert_eq!(bot.restored().play(0..1), [command(*id, D::Move, 8, 9)]);
    ok(unsafe { margrave_bot_attack_move_units(bot.0, id, 1, place) });
    assert_eq!(bot.play(0..1), [command(*id, D::Attack, 8, 7)]);
    ok(unsafe { margrave_bot_release_units(bot.0, id, 1) });
    assert_eq!(progress(), MargraveProgress::None as u8);
}

#[test]
fn an_order_that_concerns_no_unit_is_left_to_the_game_once() {
    let (bot, mut left) = (Bot::new(c"idle"), MargraveOrder::default());
    ok(bot.obey(order(A::Remove, HALL_ID)));
    assert_eq!(bot.play(0..1), []);
    for expected in [(A::Remove as u8, HALL_ID), (A::None as u8, 0)] {
        ok(unsafe { margrave_bot_left_order(bot.0, &raw mut left, size_of_val(&left)) });
        assert_eq!((left.action, left.id), expected);
    }
}

#[test]
fn the_terms_of_kinds_reach_the_catalogue() {
    let catalogue = Bot::new(c"idle").world().catalogue;
    let (hall, soldier, gold) = (&catalogue.buildings[0], &catalogue.units[1], ResourceId(0));
    assert_eq!((hall.price, hall.houses, hall.levels[0].height), (Stock::of(gold, 9), 5, Some(1)));
    assert_eq!((&*hall.trains, &*hall.accepts), (&[0, 1].map(UnitKindId)[..], &[gold][..]));
    assert_eq!((soldier.price, &*soldier.requires), (Stock::of(gold, 2), &[BuildingKindId(0)][..]));
    let figures = [soldier.population, soldier.hp, soldier.step_ticks, soldier.train_ticks];
    assert_eq!(
        (figures, soldier.weapon),
        ([3, 4, 7, 8], Some(Weapon::new(5, Reach::Circle(2), 6)))
    );
    assert_eq!(catalogue.units[0], world::UnitKind::new("worker", world::UnitRole::Worker));
}

#[test]
fn wealth_and_activities_reach_the_world() {
    let (bot, at) = (Bot::new(c"idle"), Pos::new(1, 2));
    assert_eq!(bot.world().population_limit, None);
    ok(bot.treasury(MargraveTreasury { has_population_limit: 1, ..Default::default() }));
    assert_eq!(bot.world().population_limit, Some(0));
    assert_eq!(bot.world().deposits, [Deposit::new(Pos::new(1, 3), ResourceId(0), 30)]);
    for (deed, action) in [
        (D::Wait, Action::Wait),
        (D::Move, Action::Move(at)),
        (D::Attack, Action::Attack(at)),
        (D::Gather, Action::Gather(at)),
        (D::BringBack, Action::BringBack(at)),
        (D::Repair, Action::Repair(at)),
        (D::Build, Action::Build { kind: BuildingKindId(1), pos: at }),
        (D::Train, Action::Train { kind: UnitKindId(1), exit: at }),
    ] {
        let activity = doing(deed as u8, 1, 1);
        let own = MargraveBuilding { activity, ..Default::default() };
        let foreign = MargraveForeignBuilding { activity, ..Default::default() };
        let foe = MargraveForeignUnit { id: 3, hp: 2, activity, ..Default::default() };
        ok(bot.show(margrave_bot_observe_buildings, &[own]));
        ok(bot.show(margrave_bot_observe_units, &[MargraveUnit { activity, ..worker() }]));
        ok(bot.show(margrave_bot_observe_foreign_buildings, &[foreign]));
        ok(bot.show(margrave_bot_observe_foreign_units, &[foe]));
        let World { buildings, units, foreign_buildings, foreign_units, .. } = bot.world();
        let foe = &foreign_units[0];
        assert_eq!(
            [buildings[0].activity, units[0].activity, foreign_buildings[0].activity, foe.activity],
            [Some(Activity { action, until: 50 }); 4]
        );
        assert_eq!((foe.id, foe.hp), (UnitId(3), Some(2)));
    }
}

#[test]
fn records_of_the_first_release_leave_the_new_fields_unset() {
    let (bot, activity) = (Bot::new(c"idle"), doing(D::Move as u8, 0, 1));
    let unit = MargraveUnit { activity, cargo_plus_one: 1, ..worker() };
    let foe = MargraveForeignUnit { id: 3, hp: 2, activity, ..Default::default() };
    ok(unsafe { margrave_bot_observe_units(bot.0, &raw const unit, 1, 24) });
    ok(unsafe { margrave_bot_observe_foreign_units(bot.0, &raw const foe, 1, 12) });
    let (world, kind, team) = (bot.world(), UnitKindId(0), world::TeamId(0));
    assert_eq!(world.units, [world::Unit::new(kind, Pos::new(2, 3), 1)]);
    assert_eq!(world.foreign_units, [world::ForeignUnit::new(team, kind, Pos::new(0, 0))]);
}

#[test]
fn bad_kinds_are_refused() {
    let (kinds, third) = (Kinds::new(), KINDS[3..].as_ptr());
    fails(kinds.building(hall(), 65), Invalid, "height is at most 64");
    fails(kinds.building(MargraveBuildingKind { trains: null(), ..hall() }, 0), Null, "`trains`");
    fails(kinds.unit(MargraveUnitKind { prerequisite_count: 257, ..soldier() }), Size, "not 257");
    ok(kinds.unit(MargraveUnitKind { prerequisites: third, ..soldier() }));
    fails(kinds.bot(c"idle").err().unwrap(), Invalid, "`soldier` names a kind in its `requires`");
    for (kind, field) in [
        (MargraveBuildingKind { trains: third, train_count: 1, ..hall() }, "trains"),
        (MargraveBuildingKind { accepts: third, ..hall() }, "accepts"),
        (
            MargraveBuildingKind { prerequisites: third, prerequisite_count: 1, ..hall() },
            "requires",
        ),
    ] {
        let kinds = Kinds::new();
        ok(kinds.building(kind, 0));
        let cause = format!("`hall` names a kind in its `{field}`");
        fails(kinds.bot(c"idle").err().unwrap(), Invalid, &cause);
    }
    let kinds = Kinds::new();
    (2..256).for_each(|_| ok(kinds.building(hall(), 0)));
    fails(kinds.bot(c"idle").unwrap().try_play(), Size, "no room for six kinds of flag");
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let bot = Bot::new(c"general");
    let before = bot.save();
    let unit = |unit| bot.show(margrave_bot_observe_units, &[unit]);
    let busy = |activity| unit(MargraveUnit { activity, ..worker() });
    fails(unit(MargraveUnit { cargo_plus_one: 2, ..worker() }), Invalid, "resource 1");
    fails(busy(doing(10, 0, 1)), Invalid, "deed 10");
    fails(busy(doing(D::Move as u8, 0, 16)), Invalid, "16");
    fails(busy(doing(D::Build as u8, 2, 1)), Invalid, "building 2");
    fails(busy(doing(D::Train as u8, 2, 1)), Invalid, "unit 2");
    fails(busy(MargraveActivity { spare: [0, 1], ..Default::default() }), Invalid, "`activity`");
    let deposit = |last| bot.show(margrave_bot_observe_deposits, &[mine(), last]);
    fails(deposit(MargraveDeposit { resource: 1, ..mine() }), Invalid, "resource 1");
    fails(deposit(MargraveDeposit { pos: pos(-1, 0), ..mine() }), Invalid, "-1");
    fails(
        bot.treasury(MargraveTreasury { spare: [1; 3], ..Default::default() }),
        Invalid,
        "zeroed",
    );
    fails(bot.obey(order(A::AddArea, 0)), Invalid, "action 12");
    fails(bot.obey(order(A::RaiseFlag, 0)), Invalid, "a flag is raised");
    fails(bot.obey(MargraveOrder { pos: pos(0, 16), ..order(A::Build, 0) }), Invalid, "16");
    fails(bot.obey(MargraveOrder { kind: 2, ..order(A::Train, HALL_ID) }), Invalid, "unit 2");
    let mut command = MargraveCommand::default();
    unsafe {
        fails(margrave_bot_observe_treasury(bot.0, null(), 40), Null, "`treasury`");
        fails(margrave_bot_move_units(bot.0, &9, 1, pos(0, 0)), Invalid, "no unit with the id 9");
        fails(margrave_bot_move_units(bot.0, &WORKER_ID, 1, pos(16, 0)), Invalid, "off the map");
        fails(margrave_bot_release_units(bot.0, null(), 1), Null, "`ids`");
        fails(margrave_bot_unit_progress(bot.0, 0, null_mut()), Null, "`progress`");
        fails(margrave_bot_set_tile_costs(bot.0, &1, 1), Size, "`costs`");
        fails(margrave_bot_play(bot.0, 1, null_mut()), Null, "`command_count`");
        fails(margrave_bot_command(bot.0, 0, &raw mut command, 16), Invalid, "no command 0");
        fails(margrave_bot_command(bot.0, 0, &raw mut command, 12), Size, "of 12");
        fails(margrave_bot_left_order(bot.0, null_mut(), 40), Null, "`order`");
    }
    assert_eq!(bot.save(), before);
}

#[test]
fn ids_that_squads_cannot_tell_apart_are_refused() {
    let bot = Bot::new(c"general");
    let hall = MargraveBuilding { id: MARGRAVE_FIRST_PLAN_ID, ..Default::default() };
    ok(bot.show(margrave_bot_observe_buildings, &[hall]));
    fails(bot.try_play(), Invalid, "0xff000000 is kept for plans");
    ok(bot.show(margrave_bot_observe_buildings, &[MargraveBuilding { id: 5, ..hall }; 2]));
    fails(bot.try_play(), Invalid, "two buildings have the id 5");
    ok(bot.show(margrave_bot_observe_units, &[worker(); 2]));
    let before = bot.save();
    fails(bot.try_play(), Invalid, "two units have the id 7");
    assert_eq!(bot.save(), before);
}
