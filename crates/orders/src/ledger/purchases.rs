//! Orders that cost money.

use world::{Catalogue, Stock, UnitKindId};

use super::Ledger;
use crate::{Handle, entry::Change};

impl<T: Clone> Ledger<T> {
    /// Orders one unit, unless the building is training one.
    pub fn train(&mut self, handle: Handle, kind: UnitKindId, tag: T) {
        if self.trainees().all(|(trainer, _)| trainer != handle) {
            self.wish(handle, Change::Train(kind), tag);
        }
    }

    /// Each unit that is ordered and whose training has not been seen to begin, with its building.
    pub fn trainees(&self) -> impl Iterator<Item = (Handle, UnitKindId)> {
        let wishes = self
            .live()
            .flat_map(|entry| entry.wishes.iter().map(|wish| (entry.handle, wish.change)));
        wishes.filter_map(|(handle, change)| match change {
            Change::Train(kind) => Some((handle, kind)),
            _ => None,
        })
    }

    /// The price of all that is ordered and has not been seen to begin. An order that lapses drops
    /// out of it, and so gives its money back.
    pub fn promised(&self, catalogue: &Catalogue) -> Stock {
        let sites = self.awaited().filter_map(|(kind, _)| Some(catalogue.building(kind)?.price));
        let units = self.trainees().filter_map(|(_, kind)| Some(catalogue.unit(kind)?.price));
        sites.chain(units).fold(Stock::default(), |sum, price| sum.plus(&price))
    }
}
