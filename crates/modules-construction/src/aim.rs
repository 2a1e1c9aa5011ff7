//! What a blueprint asks of a place, and the fields that measure it.

use std::fmt;

use context::{gradients::Field, prelude::*};

use crate::{Blueprint, settings::source};

/// The distance that stands for no path at all.
pub(crate) const OUT_OF_REACH: u32 = 200;
/// Being one tile too near to something weighs as much as this, where one tile of distance is 100.
const TOO_NEAR: u32 = 300;

const FACING: u64 = 150;

#[derive(Clone, Copy)]
pub(crate) enum Aim<'a> {
    /// A source's name, and the weight of each step to it.
    Near(&'a str, u32),
    /// A source's name, and the tiles to keep from it.
    Away(&'a str, u32),
    /// The source is to be near to all corners, and so opposite the middle of a side.
    Facing,
}

impl Aim<'_> {
    /// The steps on `field` to the nearest corner of `area`, or to all of them.
    pub(crate) fn steps(self, field: &Field, area: Rect) -> u32 {
        let (right, down) = (area.width as i32 - 1, area.height as i32 - 1);
        let corners = [(0, 0), (right, 0), (0, down), (right, down)].into_iter();
        let steps = corners.map(|(dx, dy)| {
            field.get(area.origin.offset(dx, dy)).unwrap_or(OUT_OF_REACH).min(OUT_OF_REACH)
        });
        if matches!(self, Self::Facing) { steps.sum() } else { steps.fold(OUT_OF_REACH, u32::min) }
    }

    /// What being so many `steps` from the source adds to a place's score.
    pub(crate) fn score(self, steps: u32) -> u64 {
        match self {
            Self::Near(_, weight) => u64::from(weight) * u64::from(steps),
            Self::Facing => FACING * u64::from(steps),
            Self::Away(_, tiles) => u64::from(TOO_NEAR) * u64::from(tiles.saturating_sub(steps)),
        }
    }
}

impl fmt::Display for Aim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Near(name, _) => write!(f, "near {}", name.replace('_', " ")),
            Self::Facing => write!(f, "near its place, summed over four corners"),
            Self::Away(name, tiles) => write!(f, "{tiles} or more from {}", name.replace('_', " ")),
        }
    }
}

/// The aims of `blueprint`, each with the field that measures it. A source that is nowhere known is left out.
pub(crate) fn measured<'a>(
    cx: &mut Context,
    blueprint: &'a Blueprint,
    route: Route,
) -> Vec<(FieldKey, Aim<'a>)> {
    let near = blueprint.near_percent.iter().map(|(name, weight)| Aim::Near(name, weight.get()));
    let away = blueprint.away_tiles.iter().map(|(name, tiles)| Aim::Away(name, tiles.get()));
    let measure = |aim: Aim<'a>| {
        let (Aim::Near(name, 1..) | Aim::Away(name, 1..)) = aim else { return None };
        let source = source(&cx.world.catalogue, name)?;
        // The start lies under a building and plenty inside a field, where no walker gets.
        let key = match (aim, source) {
            (Aim::Away(..), _) | (_, Source::Start) => FieldKey::new(source, Route::Straight),
            (_, Source::Plenty(_)) => FieldKey::new(source, Route::Clearing),
            _ => FieldKey::new(source, route),
        };
        cx.field(key)?.distances().iter().any(|steps| steps.is_some()).then_some((key, aim))
    };
    near.chain(away).filter_map(measure).collect()
}
