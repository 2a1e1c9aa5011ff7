//! What is kept about each kind from one round to the next.

use crate::refusal::{Figures, ReasonNotToBuild};

/// How one kind stood after the last round.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Tally {
    pub(crate) wanted: u32,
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
}

impl Tally {
    pub(crate) fn want(&mut self, wanted: u32) {
        self.wanted = wanted;
        if self.stopped_by == Some(ReasonNotToBuild::Enough) {
            self.figures.iter_mut().for_each(|figures| figures.bound = wanted);
            self.stopped_by.take_if(|_| self.have < wanted);
        }
    }

    pub(crate) fn refusal(&self) -> Option<String> {
        Some(self.stopped_by?.with(self.figures))
    }
}
