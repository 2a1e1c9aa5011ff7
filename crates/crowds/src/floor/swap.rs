//! Two units that must change places in a corridor (Okumura, 2023). Pushing would only drive one
//! into a dead end or past its goal, so the other backs out to a fork and draws it along.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Floor, Scene};
use crate::{Tile, UNKNOWN};

/// How far along a corridor a unit looks.
const SIGHT: usize = 512;
/// The most tiles of a niche.
const NICHE: usize = 4;
/// A tile with more ways out than this is in the open.
const OPEN: usize = 4;

/// Where units expect to get past each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forks {
    Any,
    /// Not at a nook of one tile, such as the inside of a bend. That lets two by, but no more.
    Roomy,
}

/// How a corridor goes on.
enum Onward {
    End,
    To(Tile),
    Fork,
}

impl Floor {
    /// The unit for which `unit` should back away from `best`, the tile that it would like.
    #[inline]
    pub(super) fn swap_partner(
        &self,
        scene: &impl Scene,
        unit: usize,
        best: Tile,
        is_pushed: bool,
    ) -> Option<usize> {
        let at = self.parts[unit].at;
        if best == at
            || self.parts[unit].bound_for.is_some()
            || !scene.is_small(unit)
            || matches!(self.onward(scene, unit, at, best), Onward::Fork)
        {
            return None;
        }
        let is_rival = |other: usize| scene.is_small(other) && !scene.are_alike(unit, other);
        let ahead = self.holder(best).filter(|&other| {
            self.is_to_come(other)
                && is_rival(other)
                && (is_pushed || scene.may_push(unit, other, false))
                && self.must_pass(scene, unit, other, at, best)
        });
        // One that would follow it in, and then have to pass it, had better go first.
        let behind = || {
            let beside = scene.exits(unit, at).filter(|exit| exit.to != best);
            beside.filter_map(|exit| self.holder(exit.to)).find(|&other| {
                is_rival(other)
                    && !scene.is_content(other, self.parts[other].at)
                    && scene.distance(other, at) < scene.distance(other, self.parts[other].at)
                    && self.must_pass(scene, other, unit, at, best)
                    && !self.must_pass(scene, unit, other, at, best)
            })
        };
        ahead.or_else(behind).filter(|_| self.leads_to_fork(scene, unit, best, at))
    }

    /// Whether `tile` leads `unit` into a corridor in which `pusher` would have to pass it.
    pub(super) fn is_trap(
        &self,
        scene: &impl Scene,
        unit: usize,
        pusher: Option<usize>,
        tile: Tile,
    ) -> bool {
        let at = self.parts[unit].at;
        pusher.is_some_and(|it| {
            scene.distance(it, tile) < scene.distance(it, at)
                && self.must_pass(scene, it, unit, at, tile)
        })
    }

    /// The tiles of the dead end that begins at `first`, if `unit` stands at the fork before it.
    #[inline]
    pub(crate) fn shaft(&self, scene: &impl Scene, unit: usize, first: Tile) -> Option<Vec<Tile>> {
        let is_fork = |back, front| matches!(self.onward(scene, unit, back, front), Onward::Fork);
        let (mut back, mut front) = (self.parts[unit].at, first);
        if is_fork(back, front) || !is_fork(front, back) || !scene.is_small(unit) {
            return None;
        }
        let mut tiles = Vec::new();
        while tiles.len() < SIGHT {
            tiles.push(front);
            match self.onward(scene, unit, back, front) {
                Onward::To(next) => (back, front) = (front, next),
                Onward::End => {
                    // Those who rest at the end are in it too.
                    tiles.extend(scene.exits(unit, front).map(|it| it.to).filter(|&to| to != back));
                    return Some(tiles);
                }
                Onward::Fork => break,
            }
        }
        None
    }

    /// Draws `partner` onto the tile that `unit` has left.
    pub(super) fn pull(&mut self, scene: &impl Scene, partner: usize, unit: usize) {
        let (left, part) = (self.parts[unit].at, self.parts[partner]);
        if self.is_to_come(partner)
            && part.bound_for.is_none()
            && self.claimant(left).is_none()
            && scene.exits(partner, part.at).any(|exit| exit.to == left)
        {
            self.settle(scene, partner, left);
            self.entangle(unit, partner);
        }
    }

    /// Whether `pusher` at `back` would push `other` at `front` for nothing.
    fn must_pass(
        &self,
        scene: &impl Scene,
        pusher: usize,
        other: usize,
        mut back: Tile,
        mut front: Tile,
    ) -> bool {
        // Off its chart, it has been pushed far from its way.
        let wants_back = |back, front| {
            scene.distance(other, back).min(UNKNOWN - 1) < scene.distance(other, front)
        };
        for _ in 0..SIGHT {
            let left = scene.distance(pusher, back);
            if scene.distance(pusher, front) >= left {
                let cedes = scene.distance(other, back) == 0 && scene.outranks(pusher, other);
                return left == 0 && wants_back(back, front) && !cedes;
            }
            match self.onward(scene, other, back, front) {
                Onward::End => return wants_back(back, front) || scene.outranks(pusher, other),
                Onward::To(next) => (back, front) = (front, next),
                Onward::Fork => break,
            }
        }
        false
    }

    fn leads_to_fork(&self, scene: &impl Scene, unit: usize, start: Tile, first: Tile) -> bool {
        let (mut back, mut front) = (start, first);
        for _ in 0..SIGHT {
            match self.onward(scene, unit, back, front) {
                Onward::To(next) if next != start => (back, front) = (front, next),
                onward => return matches!(onward, Onward::Fork),
            }
        }
        false
    }

    /// Where `unit` can go from `front`, having come from `back`. A filled niche is no way out.
    #[inline]
    fn onward(&self, scene: &impl Scene, unit: usize, back: Tile, front: Tile) -> Onward {
        let ways = scene.exits(unit, front).map(|exit| exit.to);
        if ways.size_hint().0 > OPEN {
            return Onward::Fork;
        }
        let is_near = |tile| tile == front || scene.exits(unit, front).any(|exit| exit.to == tile);
        let is_nook = |tile| {
            self.forks == Forks::Roomy && scene.exits(unit, tile).all(|exit| is_near(exit.to))
        };
        let mut ways = ways.filter(|&tile| {
            tile != back
                && !self.is_filled_niche(scene, unit, [back, front], tile)
                && !is_nook(tile)
        });
        match (ways.next(), ways.next()) {
            (None, _) => Onward::End,
            (Some(next), None) => Onward::To(next),
            _ => Onward::Fork,
        }
    }

    /// Whether `first` leads off `corridor` to only a few tiles, on all of which others have come to rest.
    #[inline]
    fn is_filled_niche(
        &self,
        scene: &impl Scene,
        unit: usize,
        corridor: [Tile; 2],
        first: Tile,
    ) -> bool {
        let is_filled = |tile| self.holder(tile).is_some_and(|it| scene.is_content(it, tile));
        if !is_filled(first) {
            return false;
        }
        let (mut niche, mut next) = (SmallVec::<[Tile; NICHE]>::from_slice(&[first]), 0);
        while let Some(&tile) = niche.get(next) {
            next += 1;
            for exit in scene.exits(unit, tile).filter(|exit| !corridor.contains(&exit.to)) {
                if niche.contains(&exit.to) {
                    continue;
                }
                if niche.len() == NICHE || !is_filled(exit.to) {
                    return false;
                }
                niche.push(exit.to);
            }
        }
        true
    }
}
