//! How long a player is listened to in one tick.

use orders::{Order, Player};
use world::World;

/// It is asked until it has had no order so often, or has given so many.
const MOST_SILENCES: u32 = 8;
const MOST_ORDERS: u32 = 16;

#[derive(Default)]
pub(crate) struct Hearing {
    silences: u32,
    orders: u32,
}

impl Hearing {
    pub(crate) fn is_over(&self, player: &impl Player, world: &World) -> bool {
        self.silences >= MOST_SILENCES
            || self.orders >= MOST_ORDERS
            || player.is_resting(world.tick)
    }

    /// The orders that `player` gives before it needs to see what came of them.
    pub(crate) fn listen(&mut self, player: &mut impl Player, world: &World) -> Vec<Order> {
        let mut orders = Vec::new();
        while !self.is_over(player, world) && (orders.is_empty() || !player.needs(world).pieces) {
            let order = player.next_order(world);
            *if order.is_some() { &mut self.orders } else { &mut self.silences } += 1;
            orders.extend(order);
        }
        orders
    }
}
