//! Orders.

use glob2::Kind;
use orders::{Brush, Order};
use world::{PerRole, TeamId};

use super::buildings::{Building, Project, Stage};
use super::{BuildingId, Sim};
use crate::space::Zone;

pub(super) const MAX_STAFF: u8 = 20;
const MAX_RATIO: u8 = 16;

impl Sim {
    pub(crate) fn obey(&mut self, team: TeamId, order: &Order) {
        if !self.is_alive(team) {
            return;
        }
        let torus = self.land.torus;
        match *order {
            Order::Build { kind, pos, staff, staff_after } => {
                if let Some(kind) = Kind::from_id(kind).filter(|kind| !kind.is_flag()) {
                    let (staff, staff_after) = (staff.min(MAX_STAFF), staff_after.min(MAX_STAFF));
                    self.order_site(Project {
                        team,
                        kind,
                        spot: torus.spot(pos),
                        staff,
                        staff_after,
                    });
                }
            }
            Order::RaiseFlag { kind, pos, staff, radius } => {
                if let Some(kind) =
                    Kind::from_id(kind).filter(|kind| kind.is_flag() && self.has_slot(team))
                {
                    let flag = Building::new(team, kind, torus.spot(pos), staff.min(MAX_STAFF));
                    self.erect(Building { radius: radius.min(kind.max_radius()), ..flag });
                }
            }
            Order::Paint { area, brush, ref tiles } => {
                let survey = self.land.survey_mut(team);
                for &pos in tiles {
                    survey.paint(torus, area, Zone::tile(torus.spot(pos)), brush == Brush::Add);
                }
            }
            Order::Improve { id, .. }
            | Order::CancelWorks { id }
            | Order::Remove { id }
            | Order::SetStaff { id, .. }
            | Order::SetPrecedence { id, .. }
            | Order::SetRatios { id, .. }
            | Order::SetRadius { id, .. }
            | Order::SetMinLevel { id, .. }
            | Order::MoveFlag { id, .. } => {
                let is_own =
                    |&id: &BuildingId| self.buildings.get(id).is_some_and(|b| b.team == team);
                if let Some(id) = u16::try_from(id.0).ok().map(BuildingId::new).filter(is_own) {
                    self.direct(id, order);
                }
            }
            _ => {}
        }
    }

    /// Carries out an order that names one of the team's buildings or flags.
    fn direct(&mut self, id: BuildingId, order: &Order) {
        let building = &mut self.buildings[id];
        let (kind, team) = (building.kind(), building.team);
        let is_closed = matches!(building.stage, Stage::Emptying(_) | Stage::Demolition);
        match *order {
            Order::CancelWorks { .. } => self.cancel_works(id),
            _ if is_closed => {}
            Order::Improve { staff, staff_after, .. } => {
                self.improve(id, staff.min(MAX_STAFF), staff_after.min(MAX_STAFF));
            }
            Order::Remove { .. } => {
                (building.stage, building.staff_wanted) = (Stage::Demolition, 0);
                self.turn_away(id);
            }
            Order::SetStaff { staff, .. } => {
                building.staff_wanted = staff.min(MAX_STAFF);
                self.dismiss_excess(id);
                self.team_mut(team).hiring_due = true;
            }
            Order::SetPrecedence { precedence, .. } => building.precedence = precedence,
            Order::SetRatios { ratios, .. } if building.is_open(Kind::Swarm) => {
                building.ratios = PerRole::from_fn(|role| ratios[role].min(MAX_RATIO));
            }
            Order::SetRadius { radius, .. } if kind.is_flag() => {
                building.radius = radius.min(kind.max_radius());
                self.redirect(id);
            }
            Order::SetMinLevel { level, .. }
                if matches!(kind, Kind::WarFlag | Kind::ExplorationFlag) =>
            {
                building.min_level = level.min(3);
                self.turn_away(id);
            }
            Order::MoveFlag { pos, .. } if kind.is_flag() => {
                building.spot = self.land.torus.spot(pos);
                self.redirect(id);
            }
            _ => {}
        }
    }
}
