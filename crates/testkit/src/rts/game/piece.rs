//! Units and buildings.

use context::world::{
    Activity, Building, BuildingKindId, Catalogue, Kind, Phase, Pos, Rect, ResourceId, TeamId, Unit,
};

use super::Id;
use crate::Seat;

/// A piece as it is shown. The game keeps the fields that no rule reads as they were given.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Unit(Unit),
    Building(Building),
}

/// The id that players know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Number {
    Unit(u32),
    Building(u32),
}

/// What the action under way works on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Object {
    Victim(Id),
    Site(Id),
    Patient(Id),
    Deposit(Id),
    /// Tiles that it will fill.
    Room(Rect),
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub seat: Seat,
    pub team: TeamId,
    pub kind: Kind,
    pub area: Rect,
    /// 0 once it is gone.
    pub hp: u32,
    pub activity: Option<Activity>,
    pub load: Option<(ResourceId, u32)>,
    /// While it is a site, the work that it has had.
    pub progress: Option<u32>,
    /// How many are at work on it.
    pub builders: u32,
    pub(super) object: Option<Object>,
    pub(super) struck_at: Option<u32>,
    body: Body,
}

impl Piece {
    /// A piece that is not busy.
    pub(super) fn new(seat: Seat, team: TeamId, body: Body, catalogue: &Catalogue) -> Self {
        let (kind, area, hp, load, progress) = match body {
            Body::Unit(it) => {
                let load = it.cargo.map(|resource| (resource, super::load(catalogue, resource)));
                (it.kind.into(), Rect::square(it.pos, 1), it.hp, load, None)
            }
            Body::Building(it) => {
                let progress = (it.phase == Phase::Construction).then_some(it.progress);
                let area = catalogue.footprint(it.kind, it.level, it.pos);
                (it.kind.into(), area, it.hp, None, progress)
            }
        };
        let (hp, (activity, builders, object, struck_at)) = (hp.max(1), Default::default());
        Self {
            seat,
            team,
            kind,
            area,
            hp,
            activity,
            load,
            progress,
            builders,
            object,
            struck_at,
            body,
        }
    }

    pub(crate) fn pos(&self) -> Pos {
        self.area.origin
    }

    pub(crate) fn building(&self) -> Option<BuildingKindId> {
        match self.kind {
            Kind::Building(kind) => Some(kind),
            Kind::Unit(_) => None,
        }
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.building().is_none()
    }

    pub(crate) fn is_site(&self) -> bool {
        self.progress.is_some()
    }

    /// Whether it can begin an action.
    pub(crate) fn is_idle(&self) -> bool {
        self.hp > 0 && self.activity.is_none() && !self.is_site()
    }

    pub(super) fn number(&self) -> Number {
        match self.body {
            Body::Unit(it) => Number::Unit(it.id.0),
            Body::Building(it) => Number::Building(it.id.0),
        }
    }

    /// As it is now. It counts as under attack if it was struck at the tick `lately` or since.
    pub(crate) fn shown(&self, lately: u32) -> Body {
        let is_struck = self.struck_at.map(|tick| tick >= lately);
        match self.body {
            Body::Unit(mut it) => {
                (it.pos, it.hp, it.activity) = (self.pos(), self.hp, self.activity);
                it.under_attack = is_struck.unwrap_or(it.under_attack);
                Body::Unit(it.carrying(self.load.map(|(resource, _)| resource)))
            }
            Body::Building(mut it) => {
                (it.kind, it.hp) = (self.building().unwrap_or(it.kind), self.hp);
                (it.activity, it.progress) = (self.activity, self.progress.unwrap_or(0));
                it.under_attack = is_struck.unwrap_or(it.under_attack);
                if it.phase == Phase::Construction && !self.is_site() {
                    it.phase = Phase::Finished;
                }
                Body::Building(it)
            }
        }
    }
}
