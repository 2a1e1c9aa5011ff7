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
    /// It would have to push another, and had rather not.
    Disturbing,
    /// It would be pushed on down a corridor.
    Trapping,
}

/// Who is on a tile that a unit would step to.
#[derive(Clone, Copy)]
enum Trouble {
    None,
    Leaving,
    Passing,
    Oncoming,
    Resting,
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
    /// Staying, and the steps that it would rather take.
    Gains,
    /// The others.
    Losses,
    /// All steps, those first that lead out of a crowd soonest.
    Escapes,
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
            let heights = (here, compass(exit.to));
            if let Some((class, distance)) =
                self.classify(scene, unit, intent, scope, exit, heights)
            {
                let is_trap = scope == Scope::Escapes
                    && matches!(class, Class::Aside)
                    && self.is_trap(scene, unit, pusher, exit.to);
                let class = if is_trap { Class::Trapping } else { class };
                options.push(Choice::new(
                    class,
                    distance,
                    self.ties(scene, unit, pusher, exit),
                    exit.to,
                ));
            }
        }
        if scope != Scope::Losses {
            options.push(Choice::new(Class::Staying, here, 0, part.at));
        }
        options.sort_unstable();
    }

    /// How good `exit` is, if it is in `scope`. It leads from `here` to `there`, as distances.
    #[inline]
    fn classify(
        &self,
        scene: &impl Scene,
        unit: usize,
        intent: Intent,
        scope: Scope,
        exit: Exit,
        (here, there): (u32, u32),
    ) -> Option<(Class, u32)> {
        let holder = || self.holder(exit.to).filter(|&holder| holder != unit);
        if scope == Scope::Escapes
            && there != NEVER
            && let Some(holder) = holder()
        {
            // Crowds form round goals and doors, so if in doubt the way out is uphill.
            return Some((
                Class::Disturbing,
                2 * u32::from(scene.depth(holder)) + u32::from(there <= here),
            ));
        }
        let gain = match intent {
            Intent::Advance if there < here => (Class::Nearer, there.saturating_add(exit.cost)),
            Intent::Detour(tile) if tile == exit.to => (Class::Planned, 0),
            _ if scope == Scope::Gains || (there == NEVER && here != NEVER) => return None,
            Intent::Rest if holder().is_some() => return Some((Class::Disturbing, there)),
            _ => return Some((Class::Aside, there)),
        };
        (scope != Scope::Losses).then_some(gain)
    }

    /// What decides between steps that are as near: to keep out of the way of the pusher, to keep
    /// right, to be little trouble to the holder, to wait for nobody, to go straight, and then
    /// chance.
    #[inline]
    fn ties(&self, scene: &impl Scene, unit: usize, pusher: Option<usize>, exit: Exit) -> u32 {
        let at = self.parts[unit].at;
        let hinders = pusher.is_some_and(|it| scene.distance(it, exit.to) < scene.distance(it, at));
        let trouble = match self.holder(exit.to).filter(|&holder| holder != unit) {
            None => Trouble::None,
            Some(holder) if self.parts[holder].to != self.parts[holder].at => Trouble::Leaving,
            Some(holder) if scene.is_content(holder, exit.to) => Trouble::Resting,
            Some(holder) if scene.distance(holder, at) < scene.distance(holder, exit.to) => {
                Trouble::Oncoming
            }
            Some(_) => Trouble::Passing,
        };

        let chance = scatter(self.seed ^ (u64::from(at) << 32 | u64::from(exit.to))) as u16;
        u32::from(hinders) << 23
            | (scene.side(unit, exit.to) as u32) << 21
            | (trouble as u32) << 18
            | u32::from(scene.is_being_left(unit, exit.to)) << 17
            | u32::from(exit.is_diagonal) << 16
            | u32::from(chance)
    }
}
