//! What a module saw when it chose a site.

use world::{BuildingKindId, Pos, Rect, TileSet};

use crate::Context;

/// Why a site is where it is. Each position is the top left tile of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Siting {
    /// What was to be built.
    pub kind: BuildingKindId,
    /// The tiles that it takes, with room to grow.
    pub room: Rect,
    /// The imap: the tiles on which nothing could be built.
    pub unusable: TileSet,
    /// Every place that had room, best first.
    pub places: Vec<(Pos, Verdict)>,
    /// The chosen place and the best that scored worse, if any, with the parts of their scores.
    pub finalists: Vec<(Pos, Vec<Term>)>,
}

/// What a module made of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Its score; the lower, the better.
    Scored(u64),
    /// Its score, and why it was refused all the same, such as `lay near an enemy`.
    PassedOver(u64, &'static str),
    /// It is too far from something that a site needs.
    OutOfReach,
}

/// One part of a place's score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What is asked of the place, such as `near wheat`.
    pub aim: String,
    /// The distance that was measured.
    pub steps: u32,
    /// Whether measuring stopped there, so that it may be further, or there may be no way.
    pub is_capped: bool,
    /// What that adds to the score.
    pub score: u64,
}

impl Siting {
    /// One with no places yet.
    pub fn new(kind: BuildingKindId, room: Rect, unusable: TileSet) -> Self {
        Self { kind, room, unusable, places: Vec::new(), finalists: Vec::new() }
    }
}

impl Term {
    /// A part of a score.
    pub fn new(aim: String, steps: u32, score: u64) -> Self {
        Self { aim, steps, is_capped: false, score }
    }
}

impl Context<'_> {
    /// Whether somebody has asked for [`Siting`]s. What a module orders must not depend on it.
    pub fn keeps_sitings(&self) -> bool {
        self.sitings.is_some()
    }

    /// Explains a site that is ordered in this turn.
    pub fn keep_siting(&mut self, siting: Siting) {
        if let Some(sitings) = self.sitings {
            sitings.push(siting);
        }
    }
}
