//! What a blueprint asks of a place, and the fields that measure it.

use std::fmt;

use context::{FieldKey, Fields, Route, Source, gradients::Field, world::World};

use crate::{Blueprint, settings::source};

/// Being one tile too near to something weighs as much as this, where one tile of distance is 100.
const TOO_NEAR: u32 = 300;

#[derive(Clone, Copy)]
pub(crate) enum Aim<'a> {
    /// A source's name, and the weight of each step to it.
    Near(&'a str, u32),
    /// A source's name, and the tiles to keep from it.
    Away(&'a str, u32),
}

impl<'a> Aim<'a> {
    pub(crate) fn near(blueprint: &'a Blueprint) -> impl Iterator<Item = Self> {
        blueprint.near_percent.iter().map(|(name, weight)| Self::Near(name, weight.get()))
    }

    pub(crate) fn away(blueprint: &'a Blueprint) -> impl Iterator<Item = Self> {
        blueprint.away_tiles.iter().map(|(name, tiles)| Self::Away(name, tiles.get()))
    }

    /// What being so many `steps` from the source adds to a place's score.
    pub(crate) fn score(self, steps: u32) -> u64 {
        match self {
            Self::Near(_, weight) => u64::from(weight) * u64::from(steps),
            Self::Away(_, tiles) => u64::from(TOO_NEAR) * u64::from(tiles.saturating_sub(steps)),
        }
    }
}

impl fmt::Display for Aim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Near(name, _) => write!(f, "near {}", name.replace('_', " ")),
            Self::Away(name, tiles) => write!(f, "{tiles} or more from {}", name.replace('_', " ")),
        }
    }
}

/// The fields that measure `aims`. A source that is nowhere known is left out.
pub(crate) fn layers<'a>(
    world: &World,
    fields: &mut Fields,
    route: Route,
    aims: impl Iterator<Item = Aim<'a>>,
) -> Vec<(FieldKey, Aim<'a>)> {
    let layer = |aim: Aim<'a>| {
        let (Aim::Near(name, 1..) | Aim::Away(name, 1..)) = aim else { return None };
        let key = match (source(&world.catalogue, name)?, route) {
            // These lie under a building or inside a field, where no walker gets.
            (source @ Source::Start, _) | (source, Route::Straight) => {
                FieldKey::new(source, Route::Straight)
            }
            (source @ Source::Plenty(_), _) => FieldKey::new(source, Route::Clearing),
            (source, route) => FieldKey::new(source, route),
        };
        let field = fields.get(world, key)?;
        field.distances().iter().any(|steps| steps.is_some()).then_some((key, aim))
    };
    aims.filter_map(layer).collect()
}

pub(crate) fn resolve<'a, T: Copy>(
    fields: &'a Fields,
    layers: &[(FieldKey, T)],
) -> Vec<(&'a Field, T)> {
    layers.iter().filter_map(|&(key, aim)| Some((fields.peek(key)?, aim))).collect()
}
