//! The flags, sites, staffing and training that were ordered, of which the game knows nothing.

use std::collections::{BTreeMap, VecDeque};

use orders::Order;
use world::{
    Action, Building, BuildingId, BuildingKindId, BuildingRole, FlagRole, Phase, Pos, Precedence,
    ResearchId, UnitKindId, World,
};

use crate::{Error, Squads, flags};

/// No post has this id.
pub(crate) const NO_POST: BuildingId = BuildingId(u32::MAX);

/// What a building, site or flag was told.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Brief {
    staff: u8,
    /// The staff once it is finished.
    staff_after: Option<u8>,
    precedence: Precedence,
    /// The next unit whose training has not begun.
    trainee: Option<UnitKindId>,
    /// Those after it.
    #[cfg_attr(feature = "serde", serde(default))]
    queue: VecDeque<UnitKindId>,
    /// The research that has not begun.
    #[cfg_attr(feature = "serde", serde(default))]
    study: Option<ResearchId>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Posts {
    /// Flags, and sites that the game does not show.
    plans: Vec<Building>,
    briefs: BTreeMap<BuildingId, Brief>,
    issued: u32,
}

/// What became of an order.
pub(crate) enum Receipt {
    Taken,
    Planned(BuildingId),
    /// It is the game's business.
    Passed(Order),
}

/// A building, site or flag in this tick, with what it was told.
#[derive(Clone, Copy)]
pub(crate) struct Post {
    pub(crate) building: Building,
    pub(crate) duty: Option<Duty>,
    pub(crate) trainee: Option<UnitKindId>,
    pub(crate) study: Option<ResearchId>,
    /// Whether it is a planned site that nobody has paid for yet.
    pub(crate) is_unbegun: bool,
}

/// What a post's units do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Build,
    Gather,
    Flag(FlagRole),
}

impl Posts {
    pub(crate) fn obey(&mut self, order: Order) -> Result<Receipt, Error> {
        match order {
            Order::Build { kind, pos, staff, staff_after } => {
                let brief = Brief { staff, staff_after: Some(staff_after), ..Brief::default() };
                let site = self.plan(kind, pos, brief)?;
                site.phase = Phase::Construction;
                return Ok(Receipt::Planned(site.id));
            }
            Order::RaiseFlag { kind, pos, staff, radius } => {
                let flag = self.plan(kind, pos, Brief { staff, ..Brief::default() })?;
                flag.radius = radius;
                return Ok(Receipt::Planned(flag.id));
            }
            Order::Remove { id } if is_plan(id) => self.plans.retain(|plan| plan.id != id),
            Order::SetStaff { id, staff } => self.brief(id).staff = staff,
            Order::SetPrecedence { id, precedence } => self.brief(id).precedence = precedence,
            Order::Train { id, kind } => match self.brief(id) {
                Brief { trainee: Some(_), queue, .. } => queue.push_back(kind),
                Brief { trainee, .. } => *trainee = Some(kind),
            },
            Order::Research { id, research } => self.brief(id).study = Some(research),
            Order::SetRadius { id, radius } if is_plan(id) => {
                self.amend(id, |it| it.radius = radius);
            }
            Order::SetMinLevel { id, level } if is_plan(id) => {
                self.amend(id, |it| it.min_level = level);
            }
            Order::MoveFlag { id, pos } if is_plan(id) => self.amend(id, |it| it.pos = pos),
            other => return Ok(Receipt::Passed(other)),
        }
        Ok(Receipt::Taken)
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
        let id = loop {
            let id = BuildingId(Squads::FIRST_PLAN_ID.0 | self.issued);
            self.issued = self.issued.wrapping_add(1);
            if id != NO_POST && !self.briefs.contains_key(&id) {
                break id;
            }
        };
        self.briefs.insert(id, brief);
        Ok(self.plans.push_mut(Building::new(id, kind, pos, 1)))
    }

    fn amend(&mut self, id: BuildingId, change: impl FnOnce(&mut Building)) {
        self.plans.iter_mut().find(|plan| plan.id == id).map(change);
    }

    fn brief(&mut self, id: BuildingId) -> &mut Brief {
        self.briefs.entry(id).or_default()
    }

    pub(crate) fn next_trainee(&mut self, id: BuildingId) {
        let brief = self.brief(id);
        brief.trainee = brief.queue.pop_front();
    }

    pub(crate) fn end_study(&mut self, id: BuildingId) {
        self.brief(id).study = None;
    }

    /// Withdraws the first plan that has no place in `world`, and says why.
    pub(crate) fn check(&mut self, world: &World) -> Result<(), Error> {
        let fault = |plan: &Building| {
            let role = flags::role_of(&world.catalogue, plan.kind);
            let is_site = role.map(|role| !matches!(role, BuildingRole::Flag(_)));
            match world.grid().index(plan.pos) {
                None => Some(Error::OrderOffMap(plan.pos)),
                _ => (is_site != Some(plan.phase.is_site())).then_some(Error::WrongKind(plan.kind)),
            }
        };
        let first = self.plans.iter().enumerate().find_map(|(at, plan)| Some((at, fault(plan)?)));
        let Some((at, error)) = first else { return Ok(()) };
        self.plans.remove(at);
        Err(error)
    }

    /// Hands each planned site over to the building that the game now shows there, forgets what is
    /// gone, and lists the game's buildings and then the plans.
    pub(crate) fn follow(&mut self, world: &World) -> Vec<Post> {
        let built: BTreeMap<_, _> =
            world.buildings.iter().map(|real| ((real.kind, real.pos), real.id)).collect();
        self.plans.retain(|plan| {
            let Some(&heir) = built.get(&(plan.kind, plan.pos)) else { return true };
            let brief = self.briefs.remove(&plan.id);
            self.briefs.extend(brief.map(|brief| (heir, brief)));
            false
        });
        let deeds = world.units.iter().filter_map(|unit| Some(unit.activity?.action));
        let works: Vec<_> = deeds.filter(|deed| matches!(deed, Action::Build { .. })).collect();
        let mut former = std::mem::take(&mut self.briefs);
        let posts = world.buildings.iter().chain(&self.plans).map(|&(mut building)| {
            let Building { id, kind, pos, phase, .. } = building;
            building.hp *= u32::from(!(is_plan(id) && phase.is_site()));
            let brief = self.briefs.entry(id).or_insert(former.remove(&id).unwrap_or_default());
            if phase == Phase::Finished {
                brief.staff = brief.staff_after.take().unwrap_or(brief.staff);
            }
            (building.staff_wanted, building.precedence) = (brief.staff, brief.precedence);
            let is_unbegun =
                is_plan(id) && phase.is_site() && !works.contains(&Action::Build { kind, pos });
            Post {
                building,
                duty: Duty::of(world, &building),
                trainee: brief.trainee,
                study: brief.study,
                is_unbegun,
            }
        });
        posts.collect()
    }
}

/// Whether it names a flag, or a site that the game does not show.
pub(crate) fn is_plan(id: BuildingId) -> bool {
    id >= Squads::FIRST_PLAN_ID
}

impl Duty {
    fn of(world: &World, post: &Building) -> Option<Self> {
        match flags::role_of(&world.catalogue, post.kind)? {
            BuildingRole::Flag(role) => Some(Self::Flag(role)),
            _ if post.phase.is_site() => Some(Self::Build),
            _ => (!world.catalogue.building(post.kind)?.accepts.is_empty()).then_some(Self::Gather),
        }
    }
}
