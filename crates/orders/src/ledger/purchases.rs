//! Orders that cost money.

use world::{Catalogue, Phase, ResearchId, Stock, UnitKindId};

use super::Ledger;
use crate::{Handle, entry::Change};

impl<T: Clone> Ledger<T> {
    /// Orders one unit, unless the building is training one.
    pub fn train(&mut self, handle: Handle, kind: UnitKindId, tag: T) {
        if self.trainees().all(|(trainer, _)| trainer != handle) {
            self.wish(handle, Change::Train(kind), tag);
        }
    }

    /// Orders a piece of research.
    pub fn research(&mut self, handle: Handle, research: ResearchId, tag: T) {
        self.wish(handle, Change::Research(research), tag);
    }

    /// Whether it is a finished building of ours that neither trains nor researches, nor is told to.
    pub fn is_idle(&self, handle: Handle) -> bool {
        let is_task = |change| matches!(change, Change::Train(_) | Change::Research(_));
        self.commands(handle)
            && self.get(handle).is_some_and(|it| (it.phase, it.activity) == (Phase::Finished, None))
            && self.find(handle).is_some_and(|index| !self.entries[index].wishes_for(is_task))
    }

    /// Each piece of research that is ordered and has not been seen to begin.
    pub fn studies(&self) -> impl Iterator<Item = ResearchId> {
        self.live().flat_map(|entry| &entry.wishes).filter_map(|wish| match wish.change {
            Change::Research(id) => Some(id),
            _ => None,
        })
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
        let studies = self.studies().filter_map(|id| Some(catalogue.research(id)?.price));
        sites.chain(units).chain(studies).fold(Stock::default(), |sum, price| sum.plus(&price))
    }
}
