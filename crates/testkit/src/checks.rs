//! Properties that any module should have.

use context::orders::{Order, Player};
use context::scheduler::Module;
use context::world::World;
use context::{Bounded, Context, Controller, ControllerSettings};
use serde::{Serialize, de::DeserializeOwned};

use crate::host::Host;
use crate::lies::Lie;
use crate::stage::{plain, world};

/// Far more than a town of the size that the lies can make calls for.
const MOST_RECORDS: usize = 500;

/// Plays `module` against a host that tells `lies`, builds what is ordered and ignores all else.
/// Then the town vanishes and nothing more is built.
///
/// # Panics
/// If the module does, if it orders a site or flag off the map, if its records outgrow the town, or
/// if it holds units for what is gone.
pub fn check_module<M: for<'a> Module<Context<'a>>>(module: M, lies: &[Lie]) {
    assert_frees_its_units(endure(module, lies));
}

/// Plays `module` as [`check_module`] does, and then every enemy is gone.
///
/// # Panics
/// If it does not remove all its war flags within 3,000 ticks.
pub fn check_stands_down<M: for<'a> Module<Context<'a>>>(module: M, lies: &[Lie]) {
    let mut host = endure(module, lies);
    host.refuses = |order| !matches!(order, Order::Remove { .. });
    let world = &mut host.world;
    (world.enemies, world.foreign_units, world.foreign_buildings) = Default::default();
    let has_stood_down = (0..30).any(|_| {
        host.run(100);
        host.all("war").is_empty()
    });
    assert!(has_stood_down, "with no enemy left, it keeps war flags: {:?}", host.all("war"));
}

/// As [`check_resumes`], for a module that is stored as a bot stores it.
///
/// # Panics
/// If it cannot be stored and read back, or then gives other orders.
pub fn check_saves<M>(module: M, lies: &[Lie])
where
    M: for<'a> Module<Context<'a>> + Clone + Serialize + DeserializeOwned,
{
    let reload = |module: M| {
        let mut bytes = Vec::new();
        ciborium::into_writer(&module, &mut bytes).expect("the module can be stored");
        ciborium::from_reader(bytes.as_slice())
    };
    let reload = |player: &Controller<M>| player.clone().try_map(reload).expect("it reads back");
    check_resumes(stage(module), reload, lies);
}

/// Plays `host`'s game twice while it tells `lies`: unbroken, and with the player replaced by its
/// `reload` every few ticks.
///
/// # Panics
/// If the two give other orders.
pub fn check_resumes<P: Player + Clone>(host: Host<P>, reload: impl Fn(&P) -> P, lies: &[Lie]) {
    let (mut unbroken, mut resumed) = (host.clone(), host);
    for lie in lies {
        lie.tell(&mut unbroken.world);
        lie.tell(&mut resumed.world);
        for ticks in [7, 53] {
            resumed.player = reload(&resumed.player);
            unbroken.run(ticks);
            resumed.run(ticks);
        }
        assert_eq!(resumed.log, unbroken.log, "the resumed game has other orders");
    }
}

/// A host that builds what is ordered and ignores all else, and a controller that never idles.
fn stage<M: for<'a> Module<Context<'a>>>(module: M) -> Host<Controller<M>> {
    let mut settings = ControllerSettings::default();
    (settings.warm_up_ticks, settings.ticks_per_turn) = (Bounded::of::<0>(), Bounded::of::<1>());
    settings.patience_ticks = Bounded::of::<20>();
    let mut host =
        Host::new(Controller::new(&settings, vec![module], [0], 1), world(&plain(16, 16)));
    host.refuses = |order| !matches!(order, Order::Build { .. } | Order::RaiseFlag { .. });
    host
}

fn endure<M: for<'a> Module<Context<'a>>>(module: M, lies: &[Lie]) -> Host<Controller<M>> {
    let mut host = stage(module);
    for lie in lies {
        let grid = host.world.grid();
        lie.tell(&mut host.world);
        let given = host.log.len();
        host.run(12);
        let stray = host.log[given..].iter().find(|order| leaves_the_map(order, &host.world));
        assert!(stray.is_none() || grid != host.world.grid(), "{stray:?} is off the map");
        let records = host.player.ledger().records() + host.player.workforce().records();
        assert!(records <= MOST_RECORDS, "it holds {records} records");
    }
    host
}

fn leaves_the_map(order: &Order, world: &World) -> bool {
    let (&Order::Build { pos, .. } | &Order::RaiseFlag { pos, .. }) = order else { return false };
    world.grid().normalize(pos).is_none()
}

fn assert_frees_its_units<M: for<'a> Module<Context<'a>>>(mut host: Host<Controller<M>>) {
    host.refuses = |_| true;
    host.world.buildings.clear();
    host.run(200);
    while host.player.needs(&host.world).rows.is_empty() {
        host.run(1);
    }
    let (ledger, workforce) = (host.player.ledger(), host.player.workforce());
    let clients = workforce.accounts().into_keys().map(|(client, _)| client);
    let leaked =
        clients.flat_map(|client| workforce.posts(client)).find(|&&post| !ledger.contains(post));
    assert_eq!(leaked, None, "it holds units for a post that is gone");
}
