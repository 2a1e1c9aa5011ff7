//! Which of the chosen steps can begin in this tick.

use alloc::vec::Vec;

use super::Following;
use super::member::Stance;
use super::stage::Stage;
use crate::floor::{Floor, Scene};
use crate::{Status, Step, Tile};

#[derive(Clone, Debug, Default)]
pub(super) struct Release {
    /// By member, the step that it begins.
    going: Vec<Option<Tile>>,
    /// Those who have to wait, and whose followers have not been told.
    held: Vec<usize>,
    /// In the caller's order.
    steps: Vec<Step>,
}

impl Release {
    pub(super) fn steps(&mut self, stage: &mut Stage, floor: &Floor) -> &[Step] {
        self.going.clear();
        self.going.extend(stage.members.iter().enumerate().map(|(unit, member)| {
            let is_free = matches!(member.today.stance, Stance::Ready | Stance::Booked);
            Some(floor.destination(unit)).filter(|&to| is_free && to != member.tile)
        }));
        (0..self.going.len()).for_each(|unit| self.hold_if_blocked(stage, unit));
        while let Some(unit) = self.held.pop() {
            let left = stage.body(unit, stage.members[unit].tile);
            left.filter_map(|tile| floor.claimant(tile))
                .for_each(|it| self.hold_if_blocked(stage, it));
        }
        self.announce(stage, floor);
        &self.steps
    }

    fn hold_if_blocked(&mut self, stage: &Stage, unit: usize) {
        let Some(to) = self.going[unit] else { return };
        let pace = |unit: usize| stage.members[unit].today.pace;
        let leaves_in_time = |other: usize| {
            stage.following == Following::Allowed
                && self.going[other].is_some()
                && pace(other) <= pace(unit)
        };
        let is_free =
            |tile| stage.standing.get(tile).is_none_or(|it| it == unit || leaves_in_time(it));
        if !stage.body(unit, to).all(is_free) {
            self.going[unit] = None;
            self.held.push(unit);
        }
    }

    /// A unit that has to wait books its step if others count on it, and else chooses again.
    fn announce(&mut self, stage: &mut Stage, floor: &Floor) {
        let grid = stage.grid();
        self.steps.clear();
        self.steps.resize(self.going.len(), Step { to: None, status: Status::Idle });
        for (unit, (member, &going)) in stage.members.iter_mut().zip(&self.going).enumerate() {
            let (to, status) = (going.map(|tile| grid.pos(tile as usize)), member.status());
            self.steps[member.today.shown_as] = Step { to, status };
            let chosen = floor.destination(unit);
            let is_promised = member.today.stance == Stance::Booked
                || (floor.is_entangled(unit) && member.is_ready() && chosen != member.tile);
            member.booking = (going.is_none() && is_promised).then_some(chosen);
            member.at = going.unwrap_or(member.at);
        }
    }
}
