//! The bot against a host whose buildings vanish, whose ids repeat, whose numbers are absurd, and
//! which carries out an order only when it feels like it.
#![no_main]

use std::sync::LazyLock;

use arena::orders::{Order, Player};
use arena::world::{Building, BuildingId, TeamId, World};
use bot::{Bot, Profile};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{built_in, duel};
use testkit::proptest::strategy::{Strategy, ValueTree};
use testkit::proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use testkit::{Lie, lies};

const MOST_RECORDS: usize = 2000;

static TOWN: LazyLock<World> = LazyLock::new(|| duel().0.world(TeamId(0)).unwrap().clone());

/// A few lies, for which the input gives the seed.
fn draw(input: &mut Unstructured) -> Result<impl Iterator<Item = Lie> + use<>> {
    let seed = input.arbitrary::<[u8; 4]>()?.repeat(8);
    let dice = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let drawn = lies().new_tree(&mut TestRunner::new_with_rng(Config::default(), dice)).unwrap();
    Ok(drawn.current().into_iter().take(input.int_in_range(1..=4)?))
}

fn obey(order: &Order, world: &mut World, new_id: BuildingId) {
    match *order {
        Order::Build { kind, pos, .. } | Order::RaiseFlag { kind, pos, .. } => {
            world.buildings.push(Building::new(new_id, kind, pos, 1));
        }
        Order::Remove { id } => world.buildings.retain(|building| building.id != id),
        _ => {}
    }
}

fn run(input: &mut Unstructured) -> Result<()> {
    let mut world = TOWN.clone();
    let mut bot = built_in(input.choose(Profile::BUILT_IN)?, input.arbitrary::<u8>()?.into());
    for _ in 0..40 {
        draw(input)?.for_each(|lie| lie.tell(&mut world));
        for _ in 0..*input.choose(&[0, 1, 4, 16, 160])? {
            world.tick = world.tick.wrapping_add(1);
            bot.needs(&world);
            if let Some(order) = bot.next_order(&world) {
                if let Order::SetStaff { staff, .. } | Order::RaiseFlag { staff, .. } = order {
                    assert!(Some(staff) <= world.catalogue.most_staff, "{order:?}");
                }
                if input.arbitrary()? {
                    obey(&order, &mut world, BuildingId(input.int_in_range(0..=24)?));
                }
            }
        }
        assert!(bot.records() <= MOST_RECORDS);
        if input.is_empty() {
            break;
        }
    }
    assert_eq!(Bot::restore(&bot.save()).unwrap().status(), bot.status());
    assert_eq!(bot.unusable_tiles(&world).grid(), world.grid());
    Ok(())
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TOWN), |bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
