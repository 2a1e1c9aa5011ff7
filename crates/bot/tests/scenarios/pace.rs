//! How often the default profile looks and thinks.

use bot::orders::Player;
use bot::world::{Pos, Wrap};

use crate::host::{WORKER, plain, running, staged};

#[test]
fn a_large_team_thinks_less_often() {
    let turns = |workers| {
        let mut host = running("margrave", "'towers'", "", &plain(20, 20));
        host.add_units(workers, WORKER, &[]);
        host.run(1500);
        host.player.iteration()
    };
    assert_eq!(turns(40), turns(5));
    assert!(turns(120).abs_diff(turns(40) / 3) <= 2);
}

#[test]
fn turns_taken_at_once_share_a_look_and_every_other_look_is_at_a_unit() {
    let profile = "modules = ['towers']\ncontroller = { turns_at_once = 4, tiles_per_turn = 10 }";
    let mut host = staged(profile, &plain(20, 60), Wrap::None);
    host.add_units(1, WORKER, &[]);
    host.world.units[0].pos = Pos::new(3, 41);
    let mut looks = Vec::new();
    for _ in 0..100 {
        let needs = host.player.needs(&host.world);
        looks.extend(needs.pieces.then_some(needs.rows));
        host.run(1);
    }
    assert_eq!(looks, [0..60, 40..42, 0..2, 40..42, 2..4]);
    assert_eq!(host.player.iteration(), 20);
}
