//! What is kept about each kind from one round to the next.

use crate::Blueprint;
use crate::refusal::{Figures, Limit, ReasonNotToBuild, Want};

/// How one kind stood after the last round.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Tally {
    pub(crate) wanted: u32,
    pub(crate) limit: Option<Limit>,
    pub(crate) have: u32,
    pub(crate) sites: u32,
    pub(crate) started: u32,
    pub(crate) stopped_by: Option<ReasonNotToBuild>,
    pub(crate) figures: Option<Figures>,
    pub(crate) setbacks: Setbacks,
}

/// The round in which the latest search for a place failed, unless one has succeeded since.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Setbacks {
    pub(crate) usual: Option<u32>,
    pub(crate) outpost: Option<u32>,
    /// What the usual search lacked.
    pub(crate) want: Option<Want>,
}

impl Tally {
    pub(crate) fn want(&mut self, (wanted, limit): (u32, Limit)) {
        (self.wanted, self.limit) = (wanted, Some(limit));
        if self.stopped_by == Some(ReasonNotToBuild::Enough) {
            self.figures.iter_mut().for_each(|figures| figures.bound = wanted);
            if self.have < wanted {
                self.stopped_by = Some(ReasonNotToBuild::Due);
            }
        }
    }

    /// Why no more is built, with the figures and what would change it.
    pub(crate) fn refusal(&self, blueprint: &Blueprint) -> Option<String> {
        let reason = self.stopped_by?;
        let remedy = match reason {
            ReasonNotToBuild::Enough => self.limit.map(|it| it.remedy(blueprint, self.have)),
            ReasonNotToBuild::NoPlace => self.setbacks.want.map(|want| want.to_string()),
            _ => None,
        };
        let details: Vec<_> =
            self.figures.map(|figures| figures.words(reason)).into_iter().chain(remedy).collect();
        Some(if details.is_empty() {
            reason.to_string()
        } else {
            format!("{reason} ({})", details.join("; "))
        })
    }
}
