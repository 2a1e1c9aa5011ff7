use world::Stock;

use crate::{Client, Priority};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Bid {
    client: Client,
    priority: Priority,
    price: Stock,
}

/// Who gets the money. Each client may wait for one purchase. Higher priorities are served first, and
/// equal ones in the order in which they began to wait; what those need is saved up for them, so cheap
/// purchases cannot starve a dear one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Budget {
    /// The longest waiting first.
    bids: Vec<Bid>,
}

impl Budget {
    /// Grants `price` out of `funds`, or else keeps `client` in the queue for it.
    ///
    /// # Errors
    /// What it lacks, after those that come before it.
    pub fn spend(
        &mut self,
        funds: &Stock,
        client: Client,
        priority: Priority,
        price: &Stock,
    ) -> Result<(), Stock> {
        let place =
            self.bids.iter().position(|bid| bid.client == client).unwrap_or(self.bids.len());
        let rivals = self.bids.iter().enumerate().filter(|(_, bid)| bid.client != client);
        let before = rivals.filter(|&(at, bid)| (bid.priority, place) > (priority, at));
        let left = before.fold(*funds, |left, (_, bid)| left.less(&bid.price));
        self.withdraw(client);
        if left.covers(price) {
            return Ok(());
        }
        self.bids.insert(place, Bid { client, priority, price: *price });
        Err(price.less(&left))
    }

    /// Keeps `price` for `client` from all others of no higher priority, for a purchase that is to come.
    pub fn set_aside(&mut self, client: Client, priority: Priority, price: &Stock) {
        self.withdraw(client);
        self.bids.insert(0, Bid { client, priority, price: *price });
    }

    /// Stops saving up for `client`.
    pub fn withdraw(&mut self, client: Client) {
        self.bids.retain(|bid| bid.client != client);
    }

    /// Who is waiting, and for how much.
    pub fn savers(&self) -> impl Iterator<Item = (Client, &Stock)> {
        self.bids.iter().map(|bid| (bid.client, &bid.price))
    }
}
