//! The bot through the C functions, with good and bad input.
#![allow(unsafe_code)]

mod common;

use std::ffi::CStr;
use std::ops::Range;
use std::ptr::{null, null_mut};

use common::{fails, ok};
use margrave_c::MargraveStatus::{Invalid, Null, Profile, Refused, Restore, Size};
use margrave_c::*;

const SIDE: u32 = 32;

fn setup() -> MargraveBotSetup {
    let grid =
        MargraveGrid { width: SIDE, height: SIDE, topology: 1, wrap: 3, ..Default::default() };
    MargraveBotSetup { seed: 7, grid, start: MargravePos { x: 16, y: 14 }, ..Default::default() }
}

fn swarm() -> MargraveBuilding {
    MargraveBuilding { pos: MargravePos { x: 14, y: 12 }, hp: 700, ..Default::default() }
}

fn glob2_catalogue() -> *mut MargraveCatalogue {
    let mut catalogue = null_mut();
    ok(unsafe { margrave_glob2_catalogue(&raw mut catalogue) });
    catalogue
}

struct Bot(*mut MargraveBot);

impl Bot {
    /// Frees `catalogue`.
    fn new(catalogue: *mut MargraveCatalogue) -> Self {
        let (mut toml, mut bot, size) = (null(), null_mut(), size_of::<MargraveBotSetup>());
        unsafe {
            ok(margrave_built_in_profile(c"nicowar".as_ptr(), &raw mut toml));
            ok(margrave_bot_new(toml, catalogue, &setup(), size, &raw mut bot));
            margrave_catalogue_free(catalogue);
        }
        Self(bot)
    }

    fn save(&self) -> Vec<u8> {
        let (mut bytes, mut count) = (null(), 0);
        ok(unsafe { margrave_bot_save(self.0, &raw mut bytes, &raw mut count) });
        unsafe { std::slice::from_raw_parts(bytes, count) }.to_vec()
    }

    fn restore(bytes: &[u8]) -> Result<Self, MargraveStatus> {
        let mut bot = null_mut();
        match unsafe { margrave_bot_restore(bytes.as_ptr(), bytes.len(), &raw mut bot) } {
            MargraveStatus::Ok => Ok(Self(bot)),
            status => Err(status),
        }
    }

    fn rows(&self, first: u32, tiles: &[MargraveTile]) -> MargraveStatus {
        let size = size_of::<MargraveTile>();
        unsafe { margrave_bot_observe_rows(self.0, first, tiles.as_ptr(), tiles.len(), size) }
    }

    fn show<T>(
        &self,
        observe: unsafe extern "C" fn(*mut MargraveBot, *const T, usize, usize) -> MargraveStatus,
        items: &[T],
    ) -> MargraveStatus {
        unsafe { observe(self.0, items.as_ptr(), items.len(), size_of::<T>()) }
    }

    /// A tick of a game that stands still: a swarm and workers between wheat and wood.
    fn tick(&self, tick: u32) -> MargraveOrder {
        let (mut needs, mut order) = (MargraveNeeds::default(), MargraveOrder::default());
        ok(unsafe { margrave_bot_begin_tick(self.0, tick, &raw mut needs, size_of_val(&needs)) });
        for y in needs.first_row..needs.first_row + needs.row_count {
            let resource_plus_one = u8::from(y == 24) + 2 * u8::from(y == 7);
            let terrain = if y < 7 { MargraveTerrain::Water } else { MargraveTerrain::Buildable };
            let tile =
                MargraveTile { terrain: terrain as u8, resource_plus_one, areas: 0, spare: [0] };
            ok(self.rows(y, &[tile; SIDE as usize]));
        }
        if needs.pieces != 0 {
            let worker = MargraveUnit { pos: setup().start, hp: 200, ..Default::default() };
            ok(self.show(margrave_bot_observe_buildings, &[swarm()]));
            ok(self.show(margrave_bot_observe_units, &[worker; 8]));
        }
        ok(unsafe { margrave_bot_next_order(self.0, &raw mut order, size_of_val(&order)) });
        order
    }

    fn orders(&self, ticks: Range<u32>) -> Vec<String> {
        let orders = ticks.map(|tick| (tick, MargraveOrder { tiles: null(), ..self.tick(tick) }));
        orders.filter(|(_, order)| order.action != 0).map(|order| format!("{order:?}")).collect()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        unsafe { margrave_bot_free(self.0) }
    }
}

#[test]
fn a_restored_bot_goes_on_as_the_saved_one_does() {
    let bot = Bot::new(glob2_catalogue());
    assert!(!bot.orders(0..301).is_empty());
    let restored = Bot::restore(&bot.save()).unwrap();
    let orders = bot.orders(301..2000);
    assert!(!orders.is_empty());
    assert_eq!(restored.orders(301..2000), orders);
    assert_eq!(restored.save(), bot.save());
}

#[test]
fn a_bot_with_a_partner_staffs_the_swarm_only_once_it_is_given() {
    let bot = Bot::new(glob2_catalogue());
    let breeds = |ticks: Range<u32>| {
        ticks
            .map(|tick| bot.tick(tick))
            .any(|order| order.action == MargraveAction::SetRatios as u8)
    };
    ok(unsafe { margrave_bot_share_team(bot.0, 1) });
    assert!(!breeds(0..600));
    ok(unsafe { margrave_bot_give(bot.0, swarm().id) });
    assert!(breeds(600..1200));
    fails(unsafe { margrave_bot_give(null_mut(), 0) }, Null, "bot");
}

/// Never remake the files in `fixtures/`.
#[test]
fn a_bot_that_the_first_release_saved_plays_on() {
    let bot = Bot::restore(include_bytes!("fixtures/v1-playing.bin")).unwrap();
    let saved_again = Bot::restore(&bot.save()).unwrap();
    let orders = bot.orders(301..1500);
    assert!(!orders.is_empty());
    assert_eq!(saved_again.orders(301..1500), orders);

    let idle = Bot::restore(include_bytes!("fixtures/v1-everything.bin")).unwrap();
    assert_eq!(Bot::restore(&idle.save()).unwrap().save(), idle.save());
}

#[test]
fn damaged_saves_are_refused() {
    let bot = Bot::new(glob2_catalogue());
    bot.orders(0..100);
    let saved = bot.save();
    for at in (0..saved.len()).step_by(saved.len() / 60) {
        assert_eq!(Bot::restore(&saved[..at]).err(), Some(Restore));
        let mut damaged = saved.clone();
        damaged[at] ^= 0x55;
        assert_eq!(Bot::restore(&damaged).err(), Some(Restore));
    }
    let refusal = |bytes: &[u8]| Bot::restore(bytes).err().unwrap();
    fails(refusal(b"margrave-c\x03"), Restore, "format 3, which needs a later release");
    fails(refusal(b"GaBe"), Restore, "not a saved bot");
    fails(refusal(&saved[..saved.len() / 2]), Restore, "it is cut short");
    let mut altered = saved;
    altered[100] ^= 1;
    fails(refusal(&altered), Restore, "it is altered");
}

#[test]
fn bad_observations_are_refused_and_change_nothing() {
    let bot = Bot::new(glob2_catalogue());
    bot.orders(0..100);
    let before = bot.save();
    let water = MargraveTile { terrain: 3, ..Default::default() };
    let ending_in = |last| [vec![water; 31], vec![last]].concat();
    fails(bot.rows(9, &[water; 31]), Size, "not whole rows");
    fails(bot.rows(31, &[water; 64]), Size, "from row 31");
    fails(bot.rows(u32::MAX, &[water; 32]), Size, "32x32");
    fails(bot.rows(9, &ending_in(MargraveTile { terrain: 5, ..water })), Invalid, "terrain 5");
    fails(bot.rows(9, &ending_in(MargraveTile { areas: 8, ..water })), Invalid, "areas 8");
    let ninth = MargraveTile { resource_plus_one: 9, ..water };
    fails(bot.rows(9, &ending_in(ninth)), Invalid, "resource 8");

    let buildings = |last| bot.show(margrave_bot_observe_buildings, &[swarm(), last]);
    fails(buildings(MargraveBuilding { kind: 13, ..swarm() }), Invalid, "building 13");
    fails(buildings(MargraveBuilding { level: 1, ..swarm() }), Invalid, "swarm has no level 1");
    fails(buildings(MargraveBuilding { phase: 6, ..swarm() }), Invalid, "phase 6");
    let unit = MargraveUnit { job: 3, ..Default::default() };
    fails(bot.show(margrave_bot_observe_units, &[unit]), Invalid, "job 3");
    let foreigner = MargraveForeignUnit { kind: 3, ..Default::default() };
    fails(bot.show(margrave_bot_observe_foreign_units, &[foreigner]), Invalid, "unit 3");
    let crowd = vec![MargraveForeignBuilding::default(); MARGRAVE_MAX_PIECES + 1];
    fails(bot.show(margrave_bot_observe_foreign_buildings, &crowd), Size, "at most 65536");
    fails(unsafe { margrave_bot_observe_enemies(bot.0, null(), 1) }, Null, "`teams`");
    fails(unsafe { margrave_bot_next_order(bot.0, null_mut(), 40) }, Null, "`order`");
    fails(
        unsafe { margrave_bot_begin_tick(bot.0, 9, &mut MargraveNeeds::default(), 4) },
        Size,
        "of 4",
    );
    assert_eq!(bot.save(), before);
}

#[test]
fn a_bad_profile_names_its_fault() {
    let catalogue = glob2_catalogue();
    let new = |toml: &CStr| unsafe {
        let size = size_of::<MargraveBotSetup>();
        margrave_bot_new(toml.as_ptr(), catalogue, &setup(), size, &mut null_mut())
    };
    fails(new(c"\n\nnonsense = 1"), Profile, "line 3");
    fails(new(c"\xff"), Invalid, "UTF-8");
    let unknown = unsafe { margrave_built_in_profile(c"nicowra".as_ptr(), &mut null()) };
    fails(unknown, Profile, "nicowar");
    unsafe { margrave_catalogue_free(catalogue) }
}

#[test]
fn the_guard_judges_the_latest_order_by_the_target_given() {
    let bot = Bot::new(glob2_catalogue());
    let (mut bytes, mut count) = (null(), 0);
    let mut encode = |target| unsafe {
        let size = size_of::<MargraveBuilding>();
        margrave_glob2_encode_order(bot.0, target, size, &raw mut bytes, &raw mut count)
    };
    fails(encode(null()), Invalid, "no order");
    let mut orders = (0..1000).map(|tick| bot.tick(tick));
    let order = orders.find(|order| order.action == MargraveAction::SetStaff as u8).unwrap();
    fails(encode(null()), Refused, "no building");
    ok(encode(&swarm()));
    assert_eq!(unsafe { std::slice::from_raw_parts(bytes, count) }, [22, 0, 0, 0, order.staff]);
}

#[test]
fn a_catalogue_keeps_to_its_limits() {
    let (mut catalogue, name) = (null_mut(), c"hut".as_ptr());
    ok(unsafe { margrave_catalogue_new(&raw mut catalogue) });
    let add = |role: MargraveBuildingRole, levels: &[MargraveLevel]| unsafe {
        let kind = MargraveBuildingKind { name, role: role as u8, ..Default::default() };
        let (size, each) = (size_of_val(&kind), size_of::<MargraveLevel>());
        let levels = (levels.as_ptr(), levels.len());
        margrave_catalogue_add_building(catalogue, &raw const kind, size, levels.0, levels.1, each)
    };
    let level = MargraveLevel { side: 2, ..Default::default() };
    fails(add(MargraveBuildingRole::Feeds, &[]), Invalid, "hut: a building has levels");
    fails(add(MargraveBuildingRole::WarFlag, &[level]), Invalid, "a flag has none");
    fails(add(MargraveBuildingRole::Feeds, &[level; 17]), Size, "16 levels");
    fails(add(MargraveBuildingRole::Feeds, &[MargraveLevel::default()]), Invalid, "not 0");
    (0..256).for_each(|_| ok(add(MargraveBuildingRole::Feeds, &[level])));
    fails(add(MargraveBuildingRole::Feeds, &[level]), Size, "256 kinds of building");

    let unit = MargraveUnitKind { name, ..Default::default() };
    let add =
        || unsafe { margrave_catalogue_add_unit(catalogue, &raw const unit, size_of_val(&unit)) };
    (0..256).for_each(|_| ok(add()));
    fails(add(), Size, "256 kinds of unit");

    let ore = MargraveResourceKind { name, role: 0, growth: 0, ..Default::default() };
    let add =
        || unsafe { margrave_catalogue_add_resource(catalogue, &raw const ore, size_of_val(&ore)) };
    (0..16).for_each(|_| ok(add()));
    fails(add(), Size, "16 kinds of resource");
    unsafe { margrave_catalogue_free(catalogue) }
}

#[test]
fn a_catalogue_built_in_c_equals_the_one_that_it_describes() {
    let (model, mut catalogue) = (glob2::catalogue(), null_mut());
    let text = |name: &str| std::ffi::CString::new(name).unwrap();
    let amounts =
        |stock: world::Stock| std::array::from_fn(|r| stock.get(world::ResourceId(r as u8)) as u16);
    ok(unsafe { margrave_catalogue_new(&raw mut catalogue) });
    ok(unsafe { margrave_catalogue_limit_staff(catalogue, 20) });
    for kind in &model.resources {
        let (name, role, growth) = (text(&kind.name), kind.role as u8, kind.growth as u8);
        let kind = MargraveResourceKind { name: name.as_ptr(), role, growth, ..Default::default() };
        ok(unsafe {
            margrave_catalogue_add_resource(catalogue, &raw const kind, size_of_val(&kind))
        });
    }
    for kind in &model.units {
        let name = text(&kind.name);
        let kind =
            MargraveUnitKind { name: name.as_ptr(), role: kind.role as u8, ..Default::default() };
        ok(unsafe { margrave_catalogue_add_unit(catalogue, &raw const kind, size_of_val(&kind)) });
    }
    for (kind, role) in model.buildings.iter().zip([1, 2, 3, 5, 6, 8, 7, 4, 9, 10, 11, 0, 0]) {
        let levels = kind.levels.iter().map(
            |&world::Level { side, hp, cost, capacity, places, range, .. }| {
                let (cost, capacity) = (amounts(cost), amounts(capacity));
                MargraveLevel { side, hp, cost, capacity, places, range, ..Default::default() }
            },
        );
        let (name, levels): (_, Vec<_>) = (text(&kind.name), levels.collect());
        let kind = MargraveBuildingKind { name: name.as_ptr(), role, ..Default::default() };
        let (size, each) = (size_of_val(&kind), size_of::<MargraveLevel>());
        let (levels, count) = (levels.as_ptr(), levels.len());
        ok(unsafe {
            margrave_catalogue_add_building(catalogue, &raw const kind, size, levels, count, each)
        });
    }
    assert_eq!(Bot::new(catalogue).save(), Bot::new(glob2_catalogue()).save());
}
