//! The tiles that a unit may choose, best first.

use smallvec::SmallVec;

use super::{Exit, Floor, Intent, Scene};
use crate::dice::scatter;
use crate::{NEVER, Tile};

pub(super) type Options = SmallVec<[Choice; 9]>;

/// A tile under its rank, packed so that choices compare as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(u128);

/// The first thing by which choices are ranked.
#[derive(Clone, Copy)]
enum Class {
    Planned,
    Nearer,
    Staying,
    Aside,
    /// A unit at rest would have to push another.
    Disturbing,
}

impl Choice {
    #[inline]
    fn new(class: Class, distance: u32, ties: u32, tile: Tile) -> Self {
        let rank = (class as u64) << 32 | u64::from(distance);
        Self(u128::from(rank) << 64 | u128::from(ties) << 32 | u128::from(tile))
    }

    #[inline]
    pub(super) const fn tile(self) -> Tile {
        self.0 as Tile
    }
}

/// Which of its steps a unit considers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those that it would rather take than stay.
    Gains,
    All,
}

impl Floor {
    #[inline]
    pub(super) fn list_options(
        &self,
        scene: &impl Scene,
        unit: usize,
        pusher: Option<usize>,
        scope: Scope,
        options: &mut Options,
    ) {
        options.clear();
        let part = self.parts[unit];
        if let Some(tile) = part.bound_for {
            return options.push(Choice::new(Class::Planned, 0, 0, tile));
        }
        let (compass, intent) = (scene.compass(unit), scene.intent(unit));
        let here = compass(part.at);
        for exit in scene.exits(unit, part.at) {
            let there = compass(exit.to);
            let (class, distance) = match intent {
                Intent::Advance if there < here => (Class::Nearer, there.saturating_add(exit.cost)),
                Intent::Detour(tile) if tile == exit.to => (Class::Planned, 0),
                _ if scope == Scope::Gains || (there == NEVER && here != NEVER) => continue,
                Intent::Rest if self.is_taken(unit, exit.to) => (Class::Disturbing, there),
                _ => (Class::Aside, there),
            };
            options.push(Choice::new(
                class,
                distance,
                self.ties(scene, unit, pusher, exit),
                exit.to,
            ));
        }
        options.push(Choice::new(Class::Staying, here, 0, part.at));
        options.sort_unstable();
    }

    /// What decides between steps that are as near: to keep out of the way of the pusher, to push
    /// nobody, to wait for nobody, to go straight, and then chance.
    #[inline]
    fn ties(&self, scene: &impl Scene, unit: usize, pusher: Option<usize>, exit: Exit) -> u32 {
        let at = self.parts[unit].at;
        let hinders = pusher.is_some_and(|it| scene.distance(it, exit.to) < scene.distance(it, at));
        let flaws = [
            hinders,
            self.is_taken(unit, exit.to),
            scene.is_being_left(unit, exit.to),
            exit.is_diagonal,
        ];
        let chance = scatter(self.seed ^ (u64::from(at) << 32 | u64::from(exit.to))) as u16;
        flaws.into_iter().fold(0, |ties, flaw| ties << 1 | u32::from(flaw)) << 16
            | u32::from(chance)
    }

    #[inline]
    fn is_taken(&self, unit: usize, tile: Tile) -> bool {
        self.holder(tile).is_some_and(|holder| holder != unit)
    }
}
