//! Orders.

use glob2::{Control, Kind, UnitRules};
use orders::{Brush, Order};
use world::{BuildingRole, PerRole, TeamId};

use super::buildings::{Building, Project, Stage};
use super::{BuildingId, Sim};
use crate::space::Zone;

/// The building or flag that an order names, and the control that it uses.
fn addressee(order: &Order) -> Option<(BuildingId, Control)> {
    let (id, control) = match *order {
        Order::Improve { id, .. } => (id, Control::Improve),
        Order::CancelWorks { id } => (id, Control::CancelWorks),
        Order::Remove { id } => (id, Control::Remove),
        Order::SetStaff { id, .. } => (id, Control::Staff),
        Order::SetPrecedence { id, .. } => (id, Control::Precedence),
        Order::SetRatios { id, .. } => (id, Control::Ratios),
        Order::SetRadius { id, .. } => (id, Control::Radius),
        Order::SetMinLevel { id, .. } => (id, Control::MinLevel),
        Order::MoveFlag { id, .. } => (id, Control::Move),
        _ => return None,
    };
    Some((BuildingId::new(id.0.try_into().ok()?), control))
}

fn capped(staff: u8) -> u8 {
    staff.min(Control::MAX_STAFF)
}

impl Building {
    fn offers(&self, control: Control) -> bool {
        control.suits(self.kind()) && control.is_open_in(self.phase())
    }
}

impl Sim {
    pub(crate) fn obey(&mut self, team: TeamId, order: &Order) {
        if !self.is_alive(team) {
            return;
        }
        let torus = self.land.torus;
        match *order {
            Order::Build { kind, pos, staff, staff_after } => {
                if let Some(kind) = Kind::from_id(kind).filter(|kind| !kind.is_flag()) {
                    let (staff, staff_after) = (capped(staff), capped(staff_after));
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
                    let flag = Building::new(team, kind, torus.spot(pos), capped(staff));
                    self.erect(Building { radius: radius.min(kind.max_radius()), ..flag });
                }
            }
            Order::Paint { area, brush, ref tiles } => {
                let survey = self.land.survey_mut(team);
                for &pos in tiles {
                    survey.paint(torus, area, Zone::tile(torus.spot(pos)), brush == Brush::Add);
                }
            }
            Order::Show { role: BuildingRole::Feeds, team: guest } => {
                self.show_inns(team, guest, true);
            }
            Order::Hide { role: BuildingRole::Feeds, team: guest } => {
                self.show_inns(team, guest, false);
            }
            _ => {
                if let Some((id, control)) = addressee(order)
                    && let Some(building) = self.buildings.get(id)
                    && building.team == team
                    && building.offers(control)
                {
                    self.direct(id, order);
                }
            }
        }
    }

    /// Carries out an order that a building or flag takes.
    fn direct(&mut self, id: BuildingId, order: &Order) {
        let building = &mut self.buildings[id];
        let (kind, team) = (building.kind(), building.team);
        match *order {
            Order::CancelWorks { .. } => self.cancel_works(id),
            Order::Improve { staff, staff_after, .. } => {
                self.improve(id, capped(staff), capped(staff_after));
            }
            Order::Remove { .. } => {
                (building.stage, building.staff_wanted) = (Stage::Demolition, 0);
                self.turn_away(id);
            }
            Order::SetStaff { staff, .. } => {
                building.staff_wanted = capped(staff);
                self.dismiss_excess(id);
                self.team_mut(team).hiring_due = true;
            }
            Order::SetPrecedence { precedence, .. } => building.precedence = precedence,
            Order::SetRatios { ratios, .. } => {
                building.ratios = PerRole::from_fn(|role| ratios[role].min(Control::MAX_RATIO));
            }
            Order::SetRadius { radius, .. } => {
                building.radius = radius.min(kind.max_radius());
                self.redirect(id);
            }
            Order::SetMinLevel { level, .. } => {
                building.min_level = level.min(UnitRules::TOP_LEVEL);
                self.turn_away(id);
            }
            Order::MoveFlag { pos, .. } => {
                building.spot = self.land.torus.spot(pos);
                self.redirect(id);
            }
            _ => {}
        }
    }
}
