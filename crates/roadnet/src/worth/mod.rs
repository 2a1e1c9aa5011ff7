//! Which places to join, where they have a worth or the roads a budget.
//!
//! Each landmass makes offers: networks that gain more the more they may spend. With few places they
//! are the best there are. With more they are the best parts of a tree that joins all, which is then
//! grown again from the part that was taken.

mod landmass;
mod offer;
mod subsets;
mod subtrees;

use std::collections::BTreeSet;

use crate::costs::TileCosts;
use crate::steiner::{Node, Part};
use crate::{Objective, Roadbed, Survey};
use landmass::Landmass;
use offer::{Offer, Picks};

/// How often the trees are grown again.
const ROUNDS: usize = 4;

/// The most that a plan may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Budget {
    /// New tiles.
    Tiles(u32),
    /// Turns of work.
    Turns(u32),
}

/// Why a place that roads could join is left out of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LeftOut {
    /// Its road would cost as much as it is worth, or more.
    NotWorthIt,
    /// It would be joined, but the budget gains more elsewhere or does not reach.
    OverBudget,
}

impl std::fmt::Display for LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NotWorthIt => "the road would cost more than it brings",
            Self::OverBudget => "the budget does not reach",
        })
    }
}

impl Budget {
    pub(crate) const fn limit(self) -> u64 {
        let (Self::Tiles(limit) | Self::Turns(limit)) = self;
        limit as u64
    }

    /// The objective that keeps low what this counts.
    const fn thrift(self) -> Objective {
        match self {
            Self::Tiles(_) => Objective::Tiles,
            Self::Turns(_) => Objective::Time,
        }
    }

    pub(crate) fn spent_on(self, tiles: impl Iterator<Item = Roadbed>) -> u64 {
        self.thrift().total(tiles).0
    }

    /// What is left after building on `tiles`.
    pub(crate) fn after(self, tiles: impl Iterator<Item = Roadbed>) -> Self {
        let left = self.limit().saturating_sub(self.spent_on(tiles)) as u32;
        match self {
            Self::Tiles(_) => Self::Tiles(left),
            Self::Turns(_) => Self::Turns(left),
        }
    }
}

/// The places that gain the most, and a network that joins them within the budget.
pub(crate) struct Selection {
    pub(crate) places: BTreeSet<Node>,
    pub(crate) network: Vec<Node>,
}

/// What a selection is made from.
#[derive(Clone, Copy)]
pub(crate) struct Market<'a> {
    pub(crate) survey: &'a Survey,
    pub(crate) objective: Objective,
    pub(crate) budget: Option<Budget>,
    /// The tiles to keep to, if all else is equal.
    pub(crate) previous: &'a [Node],
    pub(crate) effort: u32,
}

impl Market<'_> {
    pub(crate) fn select(self) -> Selection {
        let costs = TileCosts::unfreed(self.survey, self.objective, self.previous);
        let parts = Part::split(&costs, &self.survey.terminals(), &[], |_| true);
        let thrift = self.budget.map(Budget::thrift).filter(|&thrift| thrift != self.objective);
        let thrift = thrift.map(|thrift| TileCosts::unfreed(self.survey, thrift, self.previous));
        let mut lands = Landmass::all(self, &parts, &costs, thrift.as_ref());
        let mut taken = self.take(&lands);
        for _ in 0..ROUNDS {
            lands.iter_mut().zip(&taken).for_each(|(land, &offer)| land.regrow(offer));
            taken = self.take(&lands);
        }
        let mut selection = Selection { places: BTreeSet::new(), network: Vec::new() };
        lands.iter().zip(taken).for_each(|(land, offer)| land.deliver(offer, &mut selection));
        selection
    }

    /// For each landmass, the number of its offer in the best whole.
    fn take(self, lands: &[Landmass]) -> Vec<usize> {
        let mut picks = Picks::new(self.limit(), lands.len());
        let mut wholes = vec![Offer::NOTHING];
        for (land, offers) in lands.iter().map(Landmass::offers).enumerate() {
            let offers: Vec<_> =
                (0..).zip(offers).map(|(at, offer)| picks.name(offer, [land as u32, at])).collect();
            wholes = picks.sums(&wholes, &offers);
        }
        let mut taken = vec![0; lands.len()];
        for [land, offer] in wholes
            .iter()
            .max_by_key(|whole| whole.gain)
            .into_iter()
            .flat_map(|best| picks.names(best))
        {
            taken[land as usize] = offer as usize;
        }
        taken
    }

    fn limit(self) -> u64 {
        self.budget.map_or(0, Budget::limit)
    }

    /// Why each of the `places` that were not selected is left out.
    pub(crate) fn reasons(self, places: Vec<Node>) -> Vec<(Node, LeftOut)> {
        let is_open_question = self.budget.is_some() && !self.survey.worths.is_empty();
        let unlimited = is_open_question.then(|| Self { budget: None, ..self }.select().places);
        let is_wanted = |place| match &unlimited {
            Some(wanted) => wanted.contains(&place),
            None => self.budget.is_some(),
        };
        let reason =
            |place| if is_wanted(place) { LeftOut::OverBudget } else { LeftOut::NotWorthIt };
        places.into_iter().map(|place| (place, reason(place))).collect()
    }
}
