//! What an army does after it has been held up at a causeway.

use bot::orders::Order;
use bot::world::{Ability, Footing, KnownTile, Pos};

use crate::host::{Host, WARRIOR, assert_status, running};

const PATIENCE: u32 = 500;
const CAUSEWAY: usize = 5;
const FORD: usize = 25;

/// A channel with land across it in these rows. The enemy's nearest building stands at the causeway's end.
fn channel(crossings: &[usize]) -> Host {
    let row = |y| {
        let middle = if crossings.contains(&y) { "...." } else { "~~~~" };
        format!("T{}{middle}{}\n", ".".repeat(27), ".".repeat(28))
    };
    let picture: String = (0..30).map(row).collect();
    let more = format!("campaign.stall_ticks = {PATIENCE}\nconstruction.most_sites = 0");
    let mut host = running("margrave", "'campaign', 'construction'", &more, &picture);
    host.add("barracks", 2, 4);
    host.add_enemy("wall", 33, 5);
    host.add_enemy("wall", 45, 12);
    host.add_units(8, WARRIOR, &[(Ability::Fight, 1)]);
    host
}

/// Plays until the army is at home, having fought or only stood about.
fn stall(host: &mut Host, is_fought: bool) {
    host.world.units.iter_mut().for_each(|unit| unit.under_attack = is_fought);
    host.run(PATIENCE + 100);
    assert_eq!(host.all("war"), []);
    host.log.clear();
}

/// Where the army first gathers in so many ticks.
fn next_rally(host: &mut Host, ticks: u32) -> Option<Pos> {
    host.run(ticks);
    host.log.iter().find_map(|order| match *order {
        Order::RaiseFlag { pos, .. } => Some(pos),
        _ => None,
    })
}

#[test]
fn it_comes_back_by_the_ford_only_if_it_was_fought_at_the_causeway() {
    for is_fought in [true, false] {
        let mut host = channel(&[CAUSEWAY, FORD]);
        stall(&mut host, is_fought);
        let rally = next_rally(&mut host, PATIENCE).unwrap();
        assert_eq!(rally.y > 18, is_fought, "{rally}");
        assert_eq!(host.player.status().contains("looks for a way round"), is_fought);
    }
}

#[test]
fn with_no_ford_it_waits_for_swimmers_and_crosses_clear_of_the_causeway() {
    let mut host = channel(&[CAUSEWAY]);
    stall(&mut host, true);
    assert_eq!(next_rally(&mut host, PATIENCE), None);
    assert_status(&host, "and swims round");
    let reasons = host.player.reasons_not_to_build();
    let (_, pool) = reasons.iter().find(|(kind, _)| kind == "pool").unwrap();
    assert!(!pool.contains("want 0;"), "{pool}");
    host.world.units.iter_mut().for_each(|unit| unit.skills[Ability::Swim] = 1);
    let rally = next_rally(&mut host, 100).unwrap();
    assert!(rally.y > 8, "{rally}");
}

#[test]
fn if_nobody_learns_to_swim_it_tries_the_causeway_again() {
    let mut host = channel(&[CAUSEWAY]);
    stall(&mut host, true);
    assert_eq!(next_rally(&mut host, 2 * PATIENCE).map(|rally| rally.y), Some(5));
}

#[test]
fn it_does_not_count_on_a_ford_in_the_fog() {
    let mut host = channel(&[CAUSEWAY]);
    for x in 28..32 {
        host.world.map.set(Pos::new(x, FORD as i32), KnownTile::new(Footing::Unknown));
    }
    stall(&mut host, true);
    assert_status(&host, "and swims round");
}
