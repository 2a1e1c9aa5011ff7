//! Properties that any module should have.

use context::orders::{Order, Player};
use context::scheduler::Module;
use context::{Allocation, Context, Controller, ControllerSettings};

use crate::host::Host;
use crate::lies::Lie;
use crate::stage::{plain, world};

/// Far more than a town of the size that the lies can make calls for.
const MOST_RECORDS: usize = 500;

/// Plays `module` against a host that tells `lies`, builds what is ordered and ignores all else.
/// Then the town vanishes and nothing more is built.
///
/// # Panics
/// If the module does, if an order has no reason, if its records outgrow the town, or if it holds
/// units for what is gone.
pub fn check_module<M: for<'a> Module<Context<'a>>>(module: M, lies: &[Lie]) {
    let mut settings = ControllerSettings::default();
    (settings.warm_up_ticks, settings.ticks_per_turn) = (0.into(), 1.into());
    settings.patience_ticks = 20.into();
    // Either will do, and this way a run of cases tries both.
    settings.allocation = [Allocation::Neediest, Allocation::ByPriority][lies.len() % 2];
    let mut host =
        Host::new(Controller::new(&settings, vec![module], [0], 1), world(&plain(16, 16)));
    host.refuses = |order| !matches!(order, Order::Build { .. } | Order::RaiseFlag { .. });
    for lie in lies {
        lie.tell(&mut host.world);
        for _ in 0..12 {
            let orders = host.log.len();
            host.run(1);
            assert_eq!(host.log.len() > orders, host.player.last_decision().is_some());
        }
        let records = host.player.ledger().records() + host.player.workforce().records();
        assert!(records <= MOST_RECORDS, "it holds {records} records");
    }
    assert_frees_its_units(host);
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
