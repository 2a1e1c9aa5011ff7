//! Stages games for bots that are made from profiles.

use bot::world::{Topology, Wrap};
use bot::{Bot, Profile};
pub(crate) use testkit::{EXPLORER, WARRIOR, WORKER, catalogue, plain};

pub(crate) type Host = testkit::Host<Bot>;

/// Open land above a row of wood, of which every building is made.
pub(crate) fn wooded(width: usize, height: usize) -> String {
    format!("{}{}\n", plain(width, height), "T".repeat(width))
}

/// Twelve rows, each with these runs of ground.
pub(crate) fn land(runs: &[(char, usize)]) -> String {
    let row: String = runs.iter().flat_map(|&(ground, tiles)| vec![ground; tiles]).collect();
    format!("{row}\n").repeat(12)
}

pub(crate) fn staged(profile: &str, picture: &str, wrap: Wrap) -> Host {
    let world = testkit::world_on(picture, Topology::Square8, wrap);
    Host::new(Bot::new(&Profile::parse(profile).unwrap(), &world.catalogue, 1).unwrap(), world)
}

/// A host whose bot runs only `modules`, one turn at a time, with the settings of `base` changed by `more`.
pub(crate) fn running(base: &str, modules: &str, more: &str, picture: &str) -> Host {
    let head = format!("based_on = '{base}'\nmodules = [{modules}]\ncontroller.turns_at_once = 1");
    staged(&format!("{head}\n{more}"), picture, Wrap::None)
}

#[track_caller]
pub(crate) fn assert_status(host: &Host, text: &str) {
    assert!(host.player.status().contains(text), "no `{text}` in\n{}", host.player.status());
}
