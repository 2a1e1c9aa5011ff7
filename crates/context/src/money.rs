//! Paying for things, in a game that has a treasury.

use workforce::Priority;
use world::{Catalogue, Stock};

use crate::Context;

impl Context<'_> {
    /// The treasury, less the price of what is ordered and has not begun.
    pub fn funds(&self) -> Stock {
        self.world.treasury.less(&self.ledger.promised(&self.world.catalogue))
    }

    /// Asks for `price`, to spend on an order in this turn. If it is refused, the money is saved up
    /// for the acting module until that asks again or [stops](Self::stop_saving).
    ///
    /// # Errors
    /// What is lacking, in words such as `3 gold, 1 wood`.
    pub fn spend(&mut self, priority: Priority, price: &Stock) -> Result<(), String> {
        let granted = self.budget.spend(&self.funds(), self.client, priority, price);
        granted.map_err(|lack| in_words(&lack, &self.world.catalogue))
    }

    /// Frees the money that is being saved up for the acting module.
    pub fn stop_saving(&mut self) {
        self.budget.withdraw(self.client);
    }
}

pub(crate) fn in_words(amounts: &Stock, catalogue: &Catalogue) -> String {
    let held = catalogue.resource_kinds().filter(|&(id, _)| amounts.get(id) > 0);
    let parts: Vec<_> =
        held.map(|(id, kind)| format!("{} {}", amounts.get(id), kind.name)).collect();
    parts.join(", ")
}
