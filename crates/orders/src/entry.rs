use world::{
    Action, Building, BuildingId, BuildingKindId, PerRole, Phase, Pos, Precedence, ResearchId,
    UnitKindId, World,
};

use crate::Order;

/// The ledger's name for a building or flag, from the order to its end. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handle(pub(crate) u64);

/// An order for a site, a flag, an upgrade or a repair that came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Lapse {
    /// What the order was about.
    pub handle: Handle,
    /// Its kind.
    pub kind: BuildingKindId,
    /// Its position.
    pub pos: Pos,
    /// When the ledger gave up.
    pub tick: u32,
}

/// An order to an existing building, less the id, which may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Change {
    Staff(u8),
    Precedence(Precedence),
    Ratios(PerRole<u8>),
    Radius(u8),
    MinLevel(u8),
    Move(Pos),
    Improve { staff: u8, staff_after: u8 },
    CancelWorks,
    Remove,
    Train(UnitKindId),
    Research(ResearchId),
}

impl Change {
    pub(crate) fn order(self, id: BuildingId) -> Order {
        match self {
            Self::Staff(staff) => Order::SetStaff { id, staff },
            Self::Precedence(precedence) => Order::SetPrecedence { id, precedence },
            Self::Ratios(ratios) => Order::SetRatios { id, ratios },
            Self::Radius(radius) => Order::SetRadius { id, radius },
            Self::MinLevel(level) => Order::SetMinLevel { id, level },
            Self::Move(pos) => Order::MoveFlag { id, pos },
            Self::Improve { staff, staff_after } => Order::Improve { id, staff, staff_after },
            Self::CancelWorks => Order::CancelWorks { id },
            Self::Remove => Order::Remove { id },
            Self::Train(kind) => Order::Train { id, kind },
            Self::Research(research) => Order::Research { id, research },
        }
    }

    /// Whether there is nothing left for this change to do to `building`.
    pub(crate) fn is_met(self, building: &Building) -> bool {
        match self {
            Self::Staff(staff) => building.staff_wanted == staff,
            Self::Precedence(precedence) => building.precedence == precedence,
            Self::Ratios(ratios) => building.ratios == ratios,
            Self::Radius(radius) => building.radius == radius,
            Self::MinLevel(level) => building.min_level == level,
            Self::Move(pos) => building.pos == pos,
            Self::Improve { .. } => building.phase != Phase::Finished,
            Self::CancelWorks => !has_works(building),
            Self::Remove => building.phase == Phase::Demolition,
            Self::Train(_) => building.trainee().is_some(),
            Self::Research(id) => {
                building.activity.is_some_and(|it| it.action == Action::Research(id))
            }
        }
    }
}

pub(crate) fn has_works(building: &Building) -> bool {
    matches!(building.phase, Phase::Emptying | Phase::Upgrade | Phase::Repair)
}

/// A change that has not been seen to take effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Wish<T> {
    pub(crate) change: Change,
    pub(crate) tag: T,
    /// When it was sent; `None` while it waits for an id.
    pub(crate) sent: Option<u32>,
}

/// Who started a building or flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Origin {
    Ordered {
        tick: u32,
    },
    Found,
    /// Found, but ours to command even on a shared team.
    Given,
}

/// All that the ledger knows of one building or flag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Entry<T> {
    pub(crate) handle: Handle,
    pub(crate) kind: BuildingKindId,
    pub(crate) pos: Pos,
    pub(crate) origin: Origin,
    /// As last observed; `None` until it appears.
    pub(crate) building: Option<Building>,
    pub(crate) wishes: Vec<Wish<T>>,
}

impl<T> Entry<T> {
    pub(crate) fn wishes_for(&self, test: impl Fn(Change) -> bool) -> bool {
        self.wishes.iter().any(|wish| test(wish.change))
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.wishes_for(|change| change == Change::Remove)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.wishes_for(|change| matches!(change, Change::Move(_)))
    }

    /// Whether it is ordered and may still appear.
    pub(crate) fn is_awaited(&self, now: u32, patience: u32) -> bool {
        let is_recent = |tick: u32| now.abs_diff(tick) <= patience;
        self.building.is_none()
            && matches!(self.origin, Origin::Ordered { tick } if is_recent(tick))
    }

    pub(crate) fn lapse(&self, tick: u32) -> Lapse {
        Lapse { handle: self.handle, kind: self.kind, pos: self.pos, tick }
    }

    /// Whether `now`, which bears this entry's id, can be the same building a little later.
    pub(crate) fn continues_as(&self, now: &Building, world: &World) -> bool {
        let Some(before) = &self.building else { return false };
        let centre = |building| world.grid().normalize(world.footprint(building).centre());
        let cancelled = self.wishes_for(|change| change == Change::CancelWorks);
        before.kind == now.kind
            && (centre(before) == centre(now) || self.is_moving())
            && (now.level >= before.level || cancelled)
            && (now.phase != Phase::Construction || is_same_site(before, now))
    }
}

/// A new site never follows a later phase, and never loses what was delivered to it.
fn is_same_site(before: &Building, now: &Building) -> bool {
    before.phase == Phase::Construction && now.stock.total() >= before.stock.total()
}
