//! Every module's request counts.

use bot::world::{Ability, Wrap};

use crate::host::{Host, WARRIOR, WORKER, plain, staged};
use crate::own_modules::with_sentry;

/// The share of warriors among the births of a young town.
fn warriors_bred(modules: &str, more: &str) -> u8 {
    let mut host = with_sentry(modules, more, &plain(8, 8));
    host.add("swarm", 2, 2);
    host.add_units(10, WORKER, &[]);
    host.run(200);
    host.world.buildings[0].ratios.warriors
}

#[test]
fn a_stock_modules_request_is_bred() {
    let reserve =
        |n| warriors_bred("'births', 'defense'", &format!("defense.reserve_warriors = {n}"));
    assert_eq!(reserve(0), 0);
    assert_ne!(reserve(200), 0);
}

#[test]
fn a_users_request_is_bred() {
    let sentry = |n| warriors_bred("'births', 'sentry'", &format!("sentry.warriors = {n}"));
    assert_eq!(sentry(0), 0);
    assert_ne!(sentry(8), 0);
}

#[test]
fn modules_with_their_defaults_breed_an_army() {
    let mut host = staged("modules = ['swarms', 'campaign', 'guard']", &plain(8, 8), Wrap::None);
    host.add("swarm", 2, 2);
    host.add("barracks", 0, 0);
    host.add_units(10, WORKER, &[]);
    host.run(200);
    assert_ne!(host.world.buildings[0].ratios.warriors, 0);
}

fn at_war(modules: &str, more: &str) -> Host {
    let mut host = with_sentry(modules, more, &plain(60, 8));
    host.add("swarm", 0, 0);
    host.add_enemy("wall", 55, 2);
    host.add_units(20, WARRIOR, &[(Ability::Fight, 1)]);
    host.run(200);
    host
}

#[test]
fn the_army_leaves_behind_what_a_request_that_comes_first_needs() {
    let host = at_war("'campaign', 'sentry'", "sentry.warriors = 6");
    assert_eq!(host.all("war"), [(0, 0, 6), (55, 2, 6), (55, 2, 8)]);
    let host = at_war("'campaign', 'defense'", "defense.reserve_warriors = 5");
    assert_eq!(host.all("war"), [(55, 2, 7), (55, 2, 8)]);
}
