//! Grants, ratios, and accounts that must not leak.

use std::{cmp::Ordering, collections::BTreeMap};

use testkit::proptest::{collection::vec, prelude::*};
use workforce::{Bucket, Budget, Client, Demand, Priority, Task, Workforce, world::*};

const BUILDERS: Bucket = Bucket::new(Task::Build, 0);
const ME: Client = Client(0);

/// A team of idle workers with these levels.
fn workers(levels: &[u8]) -> World {
    let mut catalogue = Catalogue::default();
    let kind = catalogue.add_unit(UnitKind::new("worker", UnitRole::Worker)).unwrap();
    let grid = Grid::new(4, 4, Topology::Square8, Wrap::None).unwrap();
    let mut world = World::new(catalogue, grid, TeamId(0), Pos::default());
    for &level in levels {
        let mut worker = Unit::new(kind, Pos::default(), 1);
        worker.skills[Ability::Work] = level;
        world.units.push(worker);
    }
    world
}

fn medium(bucket: Bucket, units: u32) -> Demand {
    Demand::new(bucket, Priority::Medium, units)
}

#[test]
fn a_grant_is_what_the_others_leave_and_a_request_replaces_the_last_for_its_task() {
    let (world, mut workforce) = (workers(&[0, 0, 0, 0, 0, 0, 1, 2]), Workforce::default());
    workforce.book(Client(1), 'a', medium(BUILDERS, 5));
    workforce.reserve(Client(1), 'b', medium(BUILDERS, 1));
    workforce.update(|_| Some(3));
    assert_eq!(workforce.grant(&world, ME, BUILDERS), 2);
    assert_eq!(workforce.shortage_above(Task::Build, Priority::Low), 2);
    assert_eq!(workforce.shortage_above(Task::Build, Priority::Medium), 0);
    workforce.request(ME, Demand::of(Task::Build, Priority::High, 1).at_level(2));
    workforce.request(ME, Demand::of(Task::Build, Priority::High, 7));
    assert_eq!(workforce.grant(&world, ME, BUILDERS), 7);
    assert_eq!(workforce.claimed(UnitRole::Worker), 13);
}

#[test]
fn ratios_follow_the_weighted_shortfalls() {
    let mut workforce = Workforce::<()>::default();
    workforce.request(ME, medium(BUILDERS, 64));
    workforce.request(ME, Demand::new(Bucket::new(Task::Fight, 0), Priority::High, 10));
    workforce.request(ME, Demand::new(Bucket::new(Task::Explore, 0), Priority::Low, 1));
    // Shortfalls of 180, 1 and 50.
    let ratios = workforce.ratios(&workers(&[0; 4]), 16);
    assert_eq!(ratios, PerRole { workers: 16, explorers: 1, warriors: 4 });
    for task in [Task::Build, Task::Fight, Task::Explore] {
        workforce.request(ME, Demand::of(task, Priority::Low, 0));
    }
    assert_eq!(workforce.ratios(&workers(&[0; 4]), 16), PerRole::default());
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn accounts_hold_just_the_last_word_on_each_living_post(
        calls in vec((0..4, 0..3usize, 0..6u8, 0..3u8, 0..5u32), 0..60),
    ) {
        let (mut workforce, mut expected) = (Workforce::default(), BTreeMap::new());
        for (call, client, post, level, units) in calls {
            let demand = medium(Bucket::new(Task::Build, level), units);
            match call {
                0 => workforce.book(Client(client), post, demand),
                1 => workforce.reserve(Client(client), post, demand),
                2 => workforce.release(&post),
                _ => workforce.update(|&other| (other != post).then_some(units)),
            }
            expected.insert(post, match call { 0 => (units, 0), 1 => (0, units), _ => (0, 0) });
            let add = |sum: (u32, u32), part: (u32, u32)| (sum.0 + part.0, sum.1 + part.1);
            let held = workforce.accounts().into_values().map(|account| (account.booked, account.reserved));
            prop_assert_eq!(held.fold((0, 0), add), expected.values().copied().fold((0, 0), add));
        }
        workforce.update(|_| None);
        prop_assert_eq!(workforce.records(), 0);
    }
}

fn priority() -> impl Strategy<Value = Priority> {
    testkit::proptest::sample::select(&[Priority::Low, Priority::Medium, Priority::High][..])
}

#[test]
fn a_request_that_comes_first_takes_units_from_a_post() {
    let (world, mut workforce) = (workers(&[0; 10]), Workforce::default());
    workforce.book(ME, 'a', medium(BUILDERS, 6));
    workforce.book(ME, 'b', medium(BUILDERS, 6));
    let rations =
        |workforce: &Workforce<char>| ['a', 'b'].map(|post| workforce.ration(&world, &post));
    assert_eq!(rations(&workforce), [6, 6], "alone, it may ask for more than there are");
    workforce.request(Client(1), Demand::new(BUILDERS, Priority::High, 3));
    assert_eq!(rations(&workforce), [6, 1]);
    assert_eq!(workforce.grant(&world, Client(1), BUILDERS), 3);
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn units_go_by_priority_and_in_proportion_among_equals(
        units in 0..40_u32,
        requests in vec((priority(), 1..20_u32), 1..5),
    ) {
        let (world, mut workforce) = (workers(&vec![0; units as usize]), Workforce::<()>::default());
        for (client, &(priority, wanted)) in requests.iter().enumerate() {
            workforce.request(Client(client), Demand::new(BUILDERS, priority, wanted));
        }
        for (client, &(own, wanted)) in requests.iter().enumerate() {
            let asked = |rank| -> u32 {
                requests.iter().filter(|(other, _)| other.cmp(&own) == rank).map(|(_, n)| n).sum()
            };
            let left = units.saturating_sub(asked(Ordering::Greater));
            let due = (left * wanted).div_ceil(asked(Ordering::Equal)).min(wanted);
            let allotted = workforce.grant(&world, Client(client), BUILDERS);
            prop_assert_eq!(allotted.min(wanted), due);
        }
    }
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn with_any_income_equals_take_turns_however_dear_and_spend_only_what_there_is(
        prices in vec(1..30_u16, 1..5),
        income in 1..4_u16,
    ) {
        let gold = |amount| Stock::of(ResourceId(0), amount);
        let (mut budget, mut funds, mut bought) = (Budget::default(), 0, vec![0_u32; prices.len()]);
        for _ in 0..600 {
            funds += income;
            for (client, &price) in prices.iter().enumerate() {
                if budget.spend(&gold(funds), Client(client), Priority::Medium, &gold(price)).is_ok() {
                    funds = funds.checked_sub(price).unwrap();
                    bought[client] += 1;
                }
            }
        }
        let rounds = 600 * u32::from(income) / prices.iter().copied().map(u32::from).sum::<u32>();
        prop_assert!(bought.iter().all(|&count| count >= rounds.min(600) / 2), "{:?}", bought);
    }
}

#[test]
fn a_higher_priority_passes_one_that_has_waited_longer() {
    let (mut budget, gold) = (Budget::default(), |amount| Stock::of(ResourceId(0), amount));
    assert_eq!(budget.spend(&gold(4), ME, Priority::Medium, &gold(5)), Err(gold(1)));
    assert_eq!(budget.spend(&gold(4), Client(1), Priority::Medium, &gold(1)), Err(gold(1)));
    assert_eq!(budget.spend(&gold(4), Client(2), Priority::High, &gold(4)), Ok(()));
    budget.withdraw(ME);
    assert_eq!(budget.spend(&gold(1), Client(1), Priority::Medium, &gold(1)), Ok(()));
}

#[test]
fn what_is_set_aside_is_kept_from_all_but_a_higher_priority() {
    let (mut budget, gold) = (Budget::default(), |amount| Stock::of(ResourceId(0), amount));
    assert_eq!(budget.spend(&gold(4), Client(1), Priority::Medium, &gold(5)), Err(gold(1)));
    budget.set_aside(ME, Priority::Medium, &gold(3));
    assert_eq!(budget.spend(&gold(6), Client(1), Priority::Medium, &gold(5)), Err(gold(2)));
    assert_eq!(budget.spend(&gold(6), Client(2), Priority::High, &gold(5)), Ok(()));
}
