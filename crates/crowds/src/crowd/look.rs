//! One unit's look for a way round or through those that do not move, to a tile nearer its goal.

use super::member::Member;
use super::obstacle::Obstacle;
use super::scout::{Find, Scout};
use super::stage::Stage;
use crate::floor::{Floor, Scene};
use crate::goal::Need;
use crate::{Tile, UNKNOWN};

/// The most steps of a detour, and one more for each that the unit has waited.
const LONGEST: u32 = 24;
/// The steps that it is worth to leave a resting unit in peace.
const COURTESY: u64 = 2;
/// The steps that a unit strays to get round its own group.
const BERTH: u32 = 2;
/// The steps that a unit waits next to its goal before it has peers go a long way round.
const PATIENCE: u32 = 6;

pub(super) struct Look<'a> {
    stage: &'a Stage,
    floor: &'a Floor,
    unit: usize,
    member: &'a Member,
    /// It goes no further from its goal than this.
    bound: u32,
}

impl<'a> Look<'a> {
    pub(super) fn new(stage: &'a Stage, floor: &'a Floor, unit: usize) -> Self {
        let member = &stage.members[unit];
        let joins_group = member.today.need == Need::Nearby
            && stage.ahead(floor, unit).all(|obstacle| matches!(obstacle, Obstacle::Peer(_)));
        let step = stage.exits(unit, member.at).map(|exit| exit.cost).max().unwrap_or(0);
        let berth = if joins_group { step.saturating_mul(BERTH) } else { UNKNOWN };
        let bound = member.today.distance.saturating_add(berth).min(UNKNOWN);
        Self { stage, floor, unit, member, bound }
    }

    /// The end of the best detour. `scout` has the way there.
    pub(super) fn find_end(&self, scout: &mut Scout) -> Option<Tile> {
        let Member { at, ref trip, today, .. } = *self.member;
        let waited = trip.stall.max(trip.rested_for) / self.stage.beat;
        let longest = LONGEST.saturating_add(waited);
        let (mut nearest, mut nearest_stranger) = (today.distance, None);
        let is_shut_out = today.need == Need::OneOfSeveral
            && waited >= PATIENCE
            && today.distance <= self.stage.walker(self.unit).terrain().stride();
        scout.begin(at);
        while let Some(find) = scout.next() {
            let (left, obstacle) = (self.distance(find.tile), self.obstacle(find.tile));
            if left < today.distance && self.may_stop(find.tile, left, obstacle) {
                return Some(find.tile);
            }
            if left < nearest {
                let is_passable = left > 0 && matches!(obstacle, Obstacle::Stranger(_));
                (nearest, nearest_stranger) = (left, is_passable.then_some(find.tile));
            }
            if find.steps < longest {
                // A peer is never sent further off, so that a group comes to rest. From next to the
                // goal any detour ends in it, so there a peer loses nothing by going round.
                let is_peer = matches!(obstacle, Obstacle::Peer(_)) && !is_shut_out;
                self.look_on(scout, find, if is_peer { left } else { self.bound });
            }
        }
        // The way leads on through more resting strangers than the scout can see.
        nearest_stranger.filter(|_| scout.is_full())
    }

    fn look_on(&self, scout: &mut Scout, from: Find, bound: u32) {
        for exit in self.stage.exits(self.unit, from.tile) {
            if scout.wants(exit.to)
                && let left = self.distance(exit.to)
                && left <= bound
                && let Some(toll) = self.toll(exit.to)
            {
                let guess = u64::from(self.member.today.distance) + from.cost;
                let left = if left == UNKNOWN { guess } else { left.into() };
                scout.step(from, exit.to, u64::from(exit.cost) + toll, 2 * left);
            }
        }
    }

    /// What it costs to get past whoever is on `tile`, if that can be done.
    fn toll(&self, tile: Tile) -> Option<u64> {
        let (stage, unit, need) = (self.stage, self.unit, self.member.today.need);
        let may_disturb = match self.obstacle(tile) {
            Obstacle::None | Obstacle::Passing(_) => return Some(0),
            // An idle unit does not disturb those that have arrived, just to get home.
            Obstacle::Stranger(other) => need != Need::None || !stage.outranks(other, unit),
            // Those who gather move up by themselves.
            Obstacle::Peer(_) => need != Need::Nearby && stage.is_small(unit),
            Obstacle::Dawdler | Obstacle::Fixed => false,
        };
        may_disturb.then(|| COURTESY * u64::from(stage.walker(unit).terrain().stride()))
    }

    /// Whether a detour may end on `tile`, which is `left` from the goal, and has `obstacle`.
    fn may_stop(&self, tile: Tile, left: u32, obstacle: Obstacle) -> bool {
        match obstacle {
            Obstacle::None => left > 0 || !self.is_spoken_for(tile),
            Obstacle::Passing(other) => !self.stage.are_alike(self.unit, other),
            Obstacle::Stranger(other) if left == 0 || self.member.today.need == Need::Nearby => {
                self.stage.outranks(self.unit, other) || (left == 0 && self.can_move_up(other))
            }
            _ => false,
        }
    }

    /// Whether another is about to end its detour on `tile`, for which a peer may just have made room.
    fn is_spoken_for(&self, tile: Tile) -> bool {
        let around =
            self.stage.exits(self.unit, tile).filter_map(|exit| self.floor.holder(exit.to));
        around.map(|other| &self.stage.members[other].trip.detour).any(|detour| *detour == [tile])
    }

    /// Whether `other` has a free tile of its goal beside it.
    fn can_move_up(&self, other: usize) -> bool {
        let Self { stage, floor, .. } = *self;
        stage.exits(other, stage.members[other].at).any(|exit| {
            stage.distance(other, exit.to) == 0
                && stage.obstacle(floor, other, exit.to) == Obstacle::None
        })
    }

    fn distance(&self, tile: Tile) -> u32 {
        self.stage.distance(self.unit, tile)
    }

    fn obstacle(&self, tile: Tile) -> Obstacle {
        self.stage.obstacle(self.floor, self.unit, tile)
    }
}
