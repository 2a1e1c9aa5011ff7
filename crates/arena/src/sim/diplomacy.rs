//! Sides, shown inns, and units that go over to another team for its food.

use glob2::{Game, Kind, Resource};
use world::TeamId;

use super::buildings::Building;
use super::slots::ShortList;
use super::units::Job;
use super::{BuildingId, Sim, Tick, UnitId};
use crate::space::Spot;

/// How long an inn must have had room before it draws another team's units.
pub(super) const LURE_TICKS: Tick = 150;

/// An inn, and the way there.
pub(super) type Booking = (BuildingId, Vec<Spot>);

impl Building {
    /// One for a meal, and one more for each kind of fruit that the next guest would get.
    fn fare(&self) -> usize {
        let is_served = |fruit: &Resource| self.stock[*fruit as usize] > self.books.guests;
        1 + Resource::ALL.into_iter().filter(|it| it.is_fruit()).filter(is_served).count()
    }
}

impl Sim {
    pub(crate) fn are_allies(&self, team: TeamId, other: TeamId) -> bool {
        self.has_team(team) && self.land.side(team).has(other)
    }

    pub(crate) fn shows_inns(&self, host: TeamId, guest: TeamId) -> bool {
        self.has_team(host) && self.team(host).invited.has(guest)
    }

    /// Shows the inns of `host` to a team of another side, or hides them.
    pub(super) fn show_inns(&mut self, host: TeamId, guest: TeamId, shown: bool) {
        if self.has_team(guest) && !self.are_allies(host, guest) {
            self.team_mut(host).invited.set(guest, shown);
        }
    }

    /// Where a hungry unit goes: to the nearest inn of its own that is as good as the best of the
    /// other sides' that it is shown, or else to that.
    pub(super) fn choose_inn(&mut self, id: UnitId) -> Option<Booking> {
        let team = self.units[id].team;
        let lure = self.best_lure(id);
        let least = lure.as_ref().map_or(0, |&(inn, _)| self.buildings[inn].fare());
        let own = self.open_inns(|inn| inn.team == team && (least == 0 || inn.fare() >= least));
        self.nearest(id, own).or(lure)
    }

    fn open_inns(&self, test: impl Fn(&Building) -> bool) -> ShortList<BuildingId> {
        self.buildings.select(|it| it.kind() == Kind::Inn && it.vacancies() > 0 && test(it))
    }

    fn best_lure(&mut self, id: UnitId) -> Option<Booking> {
        let guest = self.units[id].team;
        self.teams.iter().find(|host| host.invited.has(guest))?;
        let lures = self.open_inns(|inn| {
            let host = self.team(inn.team);
            host.invited.has(guest) && host.units < Game::SLOTS && self.tick >= inn.lures_from
        });
        let best = lures.iter().map(|&inn| self.buildings[inn].fare()).max()?;
        (1..=best).rev().find_map(|fare| {
            let alike = lures.iter().copied().filter(|&inn| self.buildings[inn].fare() == fare);
            self.nearest(id, alike.collect())
        })
    }

    /// A unit joins `team` where it stands.
    pub(super) fn convert(&mut self, id: UnitId, team: TeamId) {
        self.assign(id, Job::Idle);
        self.set_present(id, false);
        let old = self.team_mut(self.units[id].team);
        (old.units, old.deserters) = (old.units - 1, old.deserters.saturating_add(1));
        let new = self.team_mut(team);
        (new.units, new.converts) = (new.units + 1, new.converts.saturating_add(1));
        self.units[id].team = team;
        self.set_present(id, true);
    }
}
