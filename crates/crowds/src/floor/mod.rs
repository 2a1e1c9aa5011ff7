//! One step for every unit at once, by priority inheritance with backtracking (Okumura and others,
//! 2022). A unit takes the best tile that nobody has claimed. Whoever stands there must choose next,
//! and if that one has nowhere to go, the first tries its next best.

mod options;
mod scene;
mod swap;

use alloc::vec::Vec;

use crate::Tile;
use crate::marks::Marks;
use options::{Options, Scope};
pub(crate) use scene::{Courtesy, Exit, Intent, Scene, Side};
pub(crate) use swap::Forks;

/// A push travels through at most so many units, which bounds the stack.
const LONGEST_PUSH: u16 = 400;

/// Who stands where, and who will.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    holders: Marks,
    claimants: Marks,
    parts: Vec<Part>,
    seed: u64,
    pub(crate) forks: Forks,
}

/// A unit's part in the round.
#[derive(Clone, Copy, Debug)]
struct Part {
    at: Tile,
    to: Tile,
    /// The only tile that it may choose.
    bound_for: Option<Tile>,
    turn: Turn,
    /// Whether its step is part of a push or a swap, which falls apart without it.
    is_entangled: bool,
    /// Whether it stays only for now: it is busy, or behind one that is or that moves.
    waits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    ToCome,
    Choosing,
    Over,
}

/// How a unit came to choose.
#[derive(Clone, Copy)]
struct Push {
    by: Option<usize>,
    depth: u16,
    /// Whether all in the chain could step at once, and so close a ring.
    may_close: bool,
    /// Whether it has to make room at any price, and so pushes anyone.
    is_forced: bool,
}

impl Push {
    /// Whether each in the chain has to wait for the next, so that it had better be short.
    fn is_slow(self, scene: &impl Scene, unit: usize) -> bool {
        self.is_forced && self.by.is_some_and(|pusher| !scene.keep_step(pusher, unit))
    }

    /// Whether a unit steps aside for this. A peer does not put it off its detour.
    const fn gives_way(self, intent: Intent) -> bool {
        self.by.is_some() && (self.is_forced || !matches!(intent, Intent::Detour(_)))
    }
}

impl Floor {
    pub(crate) fn new(tiles: usize) -> Self {
        Self {
            holders: Marks::new(tiles),
            claimants: Marks::new(tiles),
            parts: Vec::new(),
            seed: 0,
            forks: Forks::Any,
        }
    }

    /// Begins a round with the units at `places`. Ties are broken by `seed`.
    pub(crate) fn begin(
        &mut self,
        scene: &impl Scene,
        places: impl Iterator<Item = Tile>,
        seed: u64,
    ) {
        self.seed = seed;

        self.parts.clear();
        let (turn, bound_for, is_entangled, waits) = (Turn::ToCome, None, false, false);
        self.parts.extend(places.map(|at| Part {
            at,
            to: at,
            bound_for,
            turn,
            is_entangled,
            waits,
        }));
        self.holders.wipe();
        self.claimants.wipe();
        for (unit, part) in self.parts.iter().enumerate() {
            scene.body(unit, part.at).for_each(|tile| self.holders.set(tile, unit));
        }
    }

    /// Who covers `tile` before the step.
    #[inline]
    pub(crate) fn holder(&self, tile: Tile) -> Option<usize> {
        self.holders.get(tile)
    }

    /// Who covers `tile` after the step, as far as that is decided.
    #[inline]
    pub(crate) fn claimant(&self, tile: Tile) -> Option<usize> {
        self.claimants.get(tile)
    }

    #[inline]
    pub(crate) fn destination(&self, unit: usize) -> Tile {
        self.parts[unit].to
    }

    #[inline]
    pub(crate) fn is_to_come(&self, unit: usize) -> bool {
        self.parts[unit].turn == Turn::ToCome
    }

    /// Whether `unit` stays where it is, and waiting will not help it.
    pub(crate) fn is_thwarted(&self, unit: usize) -> bool {
        let part = self.parts[unit];
        part.to == part.at && !part.waits
    }

    pub(crate) fn is_entangled(&self, unit: usize) -> bool {
        self.parts[unit].is_entangled
    }

    /// Leaves `unit` no choice but `tile`, which is its own or one step away.
    pub(crate) fn bind(&mut self, unit: usize, tile: Tile) {
        self.parts[unit].bound_for = Some(tile);
        self.parts[unit].is_entangled = true;
    }

    /// Keeps `unit` where it is.
    #[inline]
    pub(crate) fn pin(&mut self, scene: &impl Scene, unit: usize) {
        self.settle(scene, unit, self.parts[unit].at);
    }

    /// Keeps `unit` where it is, but only for now.
    pub(crate) fn detain(&mut self, scene: &impl Scene, unit: usize) {
        self.pin(scene, unit);
        self.parts[unit].waits = true;
    }

    /// Lets `unit` choose, unless it already has.
    #[inline]
    pub(crate) fn take_turn(&mut self, scene: &impl Scene, unit: usize) {
        let Part { at, bound_for, turn, .. } = self.parts[unit];
        if turn != Turn::ToCome {
            return;
        }
        if bound_for.is_none() && scene.is_content(unit, at) {
            self.pin(scene, unit);
        } else {
            self.choose(
                scene,
                unit,
                Push { by: None, depth: 0, may_close: true, is_forced: false },
            );
        }
    }

    fn choose(&mut self, scene: &impl Scene, unit: usize, mut push: Push) {
        self.parts[unit].turn = Turn::Choosing;
        push.is_forced |= self.parts[unit].bound_for.is_some();
        let mut options = Options::new();
        self.list_options(scene, unit, push.by, Scope::Gains, &mut options);
        let best = options[0].tile();
        if let Some(partner) = self.swap_partner(scene, unit, best, push.by.is_some()) {
            self.list_options(scene, unit, push.by, Scope::All, &mut options);
            options.reverse();
            // Its tile is for the partner, and not for those whom it pushes.
            let push = Push { is_forced: true, may_close: false, ..push };
            if self.take_first(scene, unit, &options, push) == Some(0) {
                self.pull(scene, partner, unit);
            }
        } else if push.by.is_none()
            && let Some(courtesy) = scene.courtesy(self, unit, best)
        {
            match courtesy {
                Courtesy::StepAside(tile) => self.settle(scene, unit, tile),
                Courtesy::HangBack => {
                    (self.parts[unit].turn, self.parts[unit].waits) = (Turn::ToCome, true);
                }
            }
        } else if push.is_slow(scene, unit) && self.parts[unit].bound_for.is_none() {
            self.list_options(scene, unit, push.by, Scope::Escapes, &mut options);
            self.take_first(scene, unit, &options, push);
        } else if self.take_first(scene, unit, &options, push).is_none()
            && push.gives_way(scene.intent(unit))
        {
            self.list_options(scene, unit, push.by, Scope::Losses, &mut options);
            self.take_first(scene, unit, &options, push);
        }
        if self.parts[unit].turn == Turn::Choosing {
            self.pin(scene, unit);
        }
    }

    /// Takes the first of `options` that can be had, and says which it is.
    #[inline]
    fn take_first(
        &mut self,
        scene: &impl Scene,
        unit: usize,
        options: &Options,
        push: Push,
    ) -> Option<usize> {
        options.iter().map(|option| option.tile()).position(|tile| {
            let is_taken =
                self.is_open(scene, unit, tile, push) && self.take(scene, unit, tile, push);
            self.parts[unit].waits |= !is_taken && self.will_clear(scene, unit, tile);
            is_taken
        })
    }

    /// Whether what keeps `unit` from `origin` will pass.
    #[inline]
    fn will_clear(&self, scene: &impl Scene, unit: usize, origin: Tile) -> bool {
        let mut claimants = scene.body(unit, origin).filter_map(|tile| self.claimant(tile));
        claimants
            .any(|other| self.parts[other].waits || self.parts[other].to != self.parts[other].at)
    }

    /// Whether `unit` could go to `origin`, if those who stand there made way.
    #[inline]
    fn is_open(&self, scene: &impl Scene, unit: usize, origin: Tile, push: Push) -> bool {
        let makes_way = |holder: usize| match self.parts[holder].turn {
            _ if holder == unit => true,
            Turn::Over => true,
            Turn::Choosing => {
                push.may_close && push.by != Some(holder) && scene.keep_step(unit, holder)
            }
            Turn::ToCome => {
                push.depth < LONGEST_PUSH
                    && (push.is_forced || scene.may_push(unit, holder, push.by.is_some()))
            }
        };
        let is_open =
            |tile| self.claimant(tile).is_none() && self.holder(tile).is_none_or(makes_way);
        scene.body(unit, origin).all(is_open)
    }

    /// Claims `origin` and pushes those who stand there. If one of them cannot go, it lets go again.
    #[inline]
    fn take(&mut self, scene: &impl Scene, unit: usize, origin: Tile, push: Push) -> bool {
        self.claim(scene, unit, origin);
        for tile in scene.body(unit, origin) {
            if let Some(holder) = self.holder(tile).filter(|&holder| self.is_to_come(holder)) {
                let may_close = push.may_close && scene.keep_step(unit, holder);
                let is_forced = push.is_forced || !scene.are_alike(unit, holder);
                let depth = push.depth + 1;
                self.choose(scene, holder, Push { by: Some(unit), depth, may_close, is_forced });
                self.entangle(unit, holder);
            }
            if self.claimant(tile) != Some(unit) {
                self.let_go(scene, unit, origin);
                return false;
            }
        }
        (self.parts[unit].to, self.parts[unit].turn) = (origin, Turn::Over);
        true
    }

    #[inline]
    fn settle(&mut self, scene: &impl Scene, unit: usize, origin: Tile) {
        self.claim(scene, unit, origin);
        (self.parts[unit].to, self.parts[unit].turn) = (origin, Turn::Over);
    }

    #[inline]
    fn claim(&mut self, scene: &impl Scene, unit: usize, origin: Tile) {
        for tile in scene.body(unit, origin) {
            self.claimants.set(tile, unit);
        }
    }

    fn let_go(&mut self, scene: &impl Scene, unit: usize, origin: Tile) {
        for tile in scene.body(unit, origin) {
            if self.claimant(tile) == Some(unit) {
                self.claimants.remove(tile);
            }
        }
    }

    #[inline]
    fn entangle(&mut self, one: usize, other: usize) {
        self.parts[one].is_entangled = true;
        self.parts[other].is_entangled = true;
    }
}
