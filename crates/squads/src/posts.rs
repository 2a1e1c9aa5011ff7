//! The flags, sites and staffing that were ordered, of which the game knows nothing.

use std::collections::BTreeMap;

use orders::Order;
use world::{
    Action, Activity, Building, BuildingId, BuildingKind, BuildingKindId, BuildingRole, Catalogue,
    FlagRole, Phase, Pos, Precedence, TooManyKinds, UnitKindId, World,
};

use crate::{Error, Squads};

/// The kind of flag with `role`, which is added to `catalogue` if it has none.
///
/// # Errors
/// If the catalogue has no room for it.
pub fn flag_kind(
    catalogue: &mut Catalogue,
    role: FlagRole,
) -> Result<BuildingKindId, TooManyKinds> {
    let known = catalogue.building_for(BuildingRole::Flag(role));
    known.map_or_else(
        || {
            let name = format!("{role:?} flag").to_lowercase();
            catalogue.add_building(BuildingKind::new(name, BuildingRole::Flag(role), Vec::new()))
        },
        Ok,
    )
}

/// What a building, site or flag was told.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Brief {
    staff: u8,
    /// The staff once it is finished.
    staff_after: Option<u8>,
    precedence: Precedence,
    /// A unit whose training has not begun.
    trainee: Option<UnitKindId>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Posts {
    /// Flags, and sites that the game does not show.
    plans: Vec<Building>,
    briefs: BTreeMap<BuildingId, Brief>,
    issued: u32,
}

impl Posts {
    /// Takes an order, or gives back one that is the game's business.
    pub(crate) fn obey(&mut self, order: Order) -> Result<Option<Order>, Error> {
        match order {
            Order::Build { kind, pos, staff, staff_after } => {
                let brief = Brief { staff, staff_after: Some(staff_after), ..Brief::default() };
                self.plan(kind, pos, brief)?.phase = Phase::Construction;
            }
            Order::RaiseFlag { kind, pos, staff, radius } => {
                self.plan(kind, pos, Brief { staff, ..Brief::default() })?.radius = radius;
            }
            Order::Remove { id } if id >= Squads::FIRST_PLAN_ID => {
                self.plans.retain(|plan| plan.id != id);
            }
            Order::SetStaff { id, staff } => self.briefs.entry(id).or_default().staff = staff,
            Order::SetPrecedence { id, precedence } => {
                self.briefs.entry(id).or_default().precedence = precedence;
            }
            Order::Train { id, kind } => self.briefs.entry(id).or_default().trainee = Some(kind),
            Order::SetRadius { id, radius } if let Some(it) = self.planned(id) => {
                it.radius = radius;
            }
            Order::SetMinLevel { id, level } if let Some(it) = self.planned(id) => {
                it.min_level = level;
            }
            Order::MoveFlag { id, pos } if let Some(it) = self.planned(id) => it.pos = pos,
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn plan(
        &mut self,
        kind: BuildingKindId,
        pos: Pos,
        brief: Brief,
    ) -> Result<&mut Building, Error> {
        if self.plans.len() >= Squads::MOST_PLANS {
            return Err(Error::TooManyPlans);
        }
        let id = BuildingId(Squads::FIRST_PLAN_ID.0 | self.issued);
        self.issued = self.issued.wrapping_add(1);
        self.briefs.insert(id, brief);
        Ok(self.plans.push_mut(Building::new(id, kind, pos, 1)))
    }

    fn planned(&mut self, id: BuildingId) -> Option<&mut Building> {
        self.plans.iter_mut().find(|plan| plan.id == id)
    }

    /// Hands each planned site over to the building that the game now shows there, and forgets what is gone.
    pub(crate) fn follow(&mut self, world: &World) {
        let built = |plan: &Building| {
            world.buildings.iter().find(|real| (real.kind, real.pos) == (plan.kind, plan.pos))
        };
        for plan in self.plans.extract_if(.., |plan| built(plan).is_some()) {
            let heir = built(&plan).map(|real| real.id).zip(self.briefs.remove(&plan.id));
            self.briefs.extend(heir);
        }
        self.briefs.retain(|&id, brief| {
            let Some(post) = world.buildings.iter().chain(&self.plans).find(|it| it.id == id)
            else {
                return false;
            };
            if post.phase == Phase::Finished {
                brief.staff = brief.staff_after.take().unwrap_or(brief.staff);
            }
            true
        });
    }

    /// Adds the plans to the world's buildings, and writes into each what it was told.
    pub(crate) fn show(&self, world: &mut World) {
        world.buildings.extend(&self.plans);
        for post in &mut world.buildings {
            let brief = self.briefs.get(&post.id).copied().unwrap_or_default();
            (post.staff_wanted, post.precedence) = (brief.staff, brief.precedence);
        }
    }

    /// Shows what is ordered and not begun as if it were: in training, and paid for.
    pub(crate) fn anticipate(&self, world: &mut World) {
        let unbegun = self.plans.iter().filter(|plan| !is_begun(world, plan));
        let prices = unbegun.filter_map(|plan| Some(world.catalogue.building(plan.kind)?.price));
        world.treasury = prices.fold(world.treasury, |left, price| left.less(&price));
        for post in &mut world.buildings {
            let Some(kind) = self.trainee(post.id) else { continue };
            let price = world.catalogue.unit(kind).map(|kind| kind.price).unwrap_or_default();
            world.treasury = world.treasury.less(&price);
            let action = Action::Train { kind, exit: post.pos };
            post.activity.get_or_insert(Activity { action, until: u32::MAX });
        }
    }

    pub(crate) fn trainee(&self, id: BuildingId) -> Option<UnitKindId> {
        self.briefs.get(&id)?.trainee
    }

    pub(crate) fn drop_trainee(&mut self, id: BuildingId) {
        self.briefs.entry(id).and_modify(|brief| brief.trainee = None);
    }
}

/// Whether it is a flag or a site that the game does not show.
pub(crate) fn is_plan(post: &Building) -> bool {
    post.id >= Squads::FIRST_PLAN_ID
}

/// Whether a worker is building it, and so has paid for it.
pub(crate) fn is_begun(world: &World, site: &Building) -> bool {
    let building = Action::Build { kind: site.kind, pos: site.pos };
    world.units.iter().any(|unit| unit.activity.is_some_and(|it| it.action == building))
}

/// What a post's units do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Build,
    Gather,
    Flag(FlagRole),
}

impl Duty {
    pub(crate) fn of(catalogue: &Catalogue, post: &Building) -> Option<Self> {
        let kind = catalogue.building(post.kind)?;
        match kind.role {
            BuildingRole::Flag(role) => Some(Self::Flag(role)),
            _ if post.phase.is_site() => Some(Self::Build),
            _ => (!kind.accepts.is_empty()).then_some(Self::Gather),
        }
    }
}
