use std::{env, fs, process::Command};

use bot::{Bot, Profile, RestoreError, orders::Order, world::Wrap};
use testkit::proptest::{self, prelude::*};

use crate::host::{Host, WORKER, plain, staged, wooded};

const HANDOVER: &str = "MARGRAVE_TEST_SAVED_BOT";

/// A game just after the order for its first site, which the bot has not seen yet.
fn after_the_first_site() -> Host {
    let mut host = staged("based_on = 'nicowar'", &wooded(24, 24), Wrap::Both);
    host.add("swarm", 22, 22);
    host.add_units(7, WORKER, &[]);
    while !matches!(host.log.last(), Some(Order::Build { .. })) {
        assert!(host.world.tick < 1000, "no site was ordered");
        host.run(1);
    }
    host
}

/// Runs twice: it saves and starts itself, and the second process loads and compares.
#[test]
fn a_bot_saved_before_its_site_appears_goes_on_alike_in_a_new_process() {
    let mut unbroken = after_the_first_site();
    let Some(path) = env::var_os(HANDOVER) else {
        let path = format!("{}/bot-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
        fs::write(&path, unbroken.player.save()).unwrap();
        let mut second = Command::new(env::current_exe().unwrap());
        let second = second.arg("in_a_new_process").env(HANDOVER, &path).output().unwrap();
        fs::remove_file(path).unwrap();
        let report = String::from_utf8_lossy(&second.stdout);
        return assert!(report.contains("1 passed"), "{report}");
    };
    let mut resumed = unbroken.clone();
    resumed.player = Bot::restore(&fs::read(path).unwrap()).unwrap();
    unbroken.run(1000);
    resumed.run(1000);
    assert_eq!(resumed.log, unbroken.log);
    assert_eq!(resumed.player.save(), unbroken.player.save());
    assert_eq!(resumed.all("inn").len(), 1);
}

#[test]
fn foreign_newer_and_damaged_state_is_refused() {
    let mut bytes = after_the_first_site().player.save();
    assert_eq!(Bot::restore(b"modules = []").unwrap_err(), RestoreError::Foreign);
    for length in (14..bytes.len()).step_by(97) {
        assert!(matches!(Bot::restore(&bytes[..length]), Err(RestoreError::Damaged(_))));
    }
    let middle = bytes.len() / 2;
    let cut = Bot::restore(&bytes[..middle]).unwrap_err();
    assert_eq!(cut.to_string(), "the saved bot is damaged: it is cut short");
    bytes[middle] ^= 1;
    let altered = Bot::restore(&bytes).unwrap_err();
    assert_eq!(altered.to_string(), "the saved bot is damaged: it is altered");
    bytes[13] = 200;
    assert_eq!(Bot::restore(&bytes).unwrap_err(), RestoreError::Version(200));
}

proptest! {
    #![proptest_config(testkit::seeded(24))]

    #[test]
    fn whatever_the_host_shows_a_bot_keeps_to_the_games_limits_and_its_own(
        name in proptest::sample::select([Profile::BUILT_IN, Profile::PINNED].concat()),
        lies in testkit::lies(),
    ) {
        let mut host = staged(&format!("based_on = '{name}'"), &wooded(16, 15), Wrap::Both);
        host.refuses = |order| !matches!(order, Order::Build { .. } | Order::RaiseFlag { .. });
        for lie in lies {
            lie.tell(&mut host.world);
            host.run(150);
            prop_assert!(host.player.records() <= 500);
        }
        let is_too_large = |order: &&Order| {
            matches!(order, Order::SetStaff { staff: 21.., .. } | Order::RaiseFlag { staff: 21.., .. })
        };
        prop_assert_eq!(host.log.iter().find(is_too_large), None);
    }

    #[test]
    fn a_bot_resumes_exactly_whatever_the_host_has_shown(
        name in proptest::sample::select([Profile::BUILT_IN, Profile::PINNED].concat()),
        lies in testkit::lies(),
    ) {
        let mut host = staged(&format!("based_on = '{name}'"), &plain(16, 16), Wrap::Both);
        host.refuses = |_| true;
        testkit::check_resumes(host, |bot| Bot::restore(&bot.save()).unwrap(), &lies);
    }
}
