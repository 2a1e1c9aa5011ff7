//! What other units make of a tile, for one that would go there.

use super::member::{Member, Stance};
use super::stage::Stage;
use crate::Tile;
use crate::floor::{Floor, Scene};

/// From the least to the worst, each with the unit that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    None,
    /// It is under way, and can be followed or pushed.
    Passing(usize),
    /// It rests, and would come back if it were pushed.
    Stranger(usize),
    /// It rests, and has the same goal. It can move up.
    Peer(usize),
    /// It is under way, but so slow that it is better overtaken.
    Dawdler,
    Fixed,
}

impl Stage {
    /// Brings each unit's depth in its crowd one tile nearer to the truth. It only matters where pushes
    /// are slow.
    pub(super) fn sound_depths(&mut self, floor: &Floor) {
        if !self.are_pushes_slow() {
            return;
        }
        for unit in 0..self.members.len() {
            let member = &self.members[unit];
            self.members[unit].depth = match member.today.stance {
                Stance::Fixed => u8::MAX,
                _ if member.today.has_moved => 0,
                _ => self.depth_among_neighbours(floor, unit),
            };
        }
    }

    fn depth_among_neighbours(&self, floor: &Floor, unit: usize) -> u8 {
        let mut holders = self.exits(unit, self.members[unit].at).map(|exit| floor.holder(exit.to));
        let least =
            holders.try_fold(u8::MAX, |least, holder| Some(least.min(self.members[holder?].depth)));
        least.map_or(0, |least| least.saturating_add(1))
    }

    /// What is on each tile that would bring `unit` nearer.
    #[inline]
    pub(super) fn ahead(&self, floor: &Floor, unit: usize) -> impl Iterator<Item = Obstacle> {
        self.downhill(unit).map(move |tile| self.obstacle(floor, unit, tile))
    }

    /// The worst that `unit` would meet at `origin`.
    #[inline]
    pub(super) fn obstacle(&self, floor: &Floor, unit: usize, origin: Tile) -> Obstacle {
        let on = |tile| match (floor.holder(tile), self.standing.get(tile)) {
            (Some(other), _) if other != unit => self.as_obstacle(unit, other),
            (None, Some(leaver)) if self.dawdles(leaver, unit) => Obstacle::Dawdler,
            _ => Obstacle::None,
        };
        if self.is_small(unit) {
            on(origin)
        } else {
            self.body(unit, origin).map(on).fold(Obstacle::None, Ord::max)
        }
    }

    #[inline]
    fn as_obstacle(&self, unit: usize, other: usize) -> Obstacle {
        let member = &self.members[other];
        match (member.is_resting(), self.are_alike(unit, other)) {
            _ if member.is_fixed() => Obstacle::Fixed,
            (false, _) if self.dawdles(other, unit) => Obstacle::Dawdler,
            (false, _) => Obstacle::Passing(other),
            (true, false) => Obstacle::Stranger(other),
            (true, true) => Obstacle::Peer(other),
        }
    }

    #[inline]
    pub(super) fn dawdles(&self, other: usize, unit: usize) -> bool {
        let pace = |member: &Member| u32::from(member.today.pace.max(member.last_pace));
        self.members[other].today.stance == Stance::Stepping
            && pace(&self.members[other]) >= 2 * pace(&self.members[unit])
    }
}
