//! The way through a game's prerequisites.

use world::{Action, BuildingKindId, Rect, ResearchId, UnitKindId};

use crate::{Context, Project};

/// Prerequisites are followed so far, which also ends a circle of them.
const DEPTH: u32 = 12;

/// What the team still lacks for something.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lack {
    /// What has not been begun, each after what it needs.
    pub projects: Vec<Project>,
    /// The cost of those.
    pub cost: u64,
    /// How long they take, one after the other.
    pub ticks: u32,
}

impl Lack {
    /// The first project, if it can be begun now.
    pub fn next(&self, cx: &Context) -> Option<Project> {
        let world = cx.world;
        self.projects.first().copied().filter(|&project| match project {
            Project::Building(kind, _) => {
                world.catalogue.building(kind).is_some_and(|it| world.has_each(&it.requires))
            }
            Project::Research(id) => world.may_research(id),
        })
    }
}

/// Each gives `None` if the team can never have it.
impl Context<'_> {
    /// What it takes to be able to train `kind`.
    pub fn lack_for_unit(&self, kind: UnitKindId) -> Option<Lack> {
        let (catalogue, mut search) = (&self.world.catalogue, Search::new(self));
        let unit = catalogue
            .unit(kind)
            .filter(|it| self.books.can_afford_in_time(self.world, &it.price))?;
        let trainers = catalogue.building_kinds().filter(|(_, it)| it.trains.contains(&kind));
        search.any_of(&trainers.map(|(id, _)| id).collect::<Vec<_>>(), DEPTH)?;
        search.all_of(&unit.requires, unit.after, DEPTH)?;
        Some(search.lack)
    }

    /// What it takes to build one more of `kind` near `place`, that one included.
    pub fn lack_for_building(&self, kind: BuildingKindId, place: Rect) -> Option<Lack> {
        let mut search = Search::new(self);
        search.build(kind, place, DEPTH).map(|()| search.lack)
    }

    /// What it takes to research `id`, itself included.
    pub fn lack_for_research(&self, id: ResearchId) -> Option<Lack> {
        let mut search = Search::new(self);
        search.research(id, DEPTH).map(|()| search.lack)
    }

    /// Whether `id` is ordered, under way or done.
    pub fn has_begun(&self, id: ResearchId) -> bool {
        let mut activities = self.world.buildings.iter().filter_map(|it| it.activity);
        self.world.has_researched(id)
            || activities.any(|it| it.action == Action::Research(id))
            || self.ledger.studies().any(|it| it == id)
    }
}

#[derive(Clone)]
struct Search<'a, 'b> {
    cx: &'a Context<'b>,
    lack: Lack,
    /// The kinds tried so far, in all branches, which bounds the work on a tangled catalogue.
    tries: u32,
}

impl<'a, 'b> Search<'a, 'b> {
    const MOST_TRIES: u32 = 256;

    fn new(cx: &'a Context<'b>) -> Self {
        Self { cx, lack: Lack::default(), tries: 0 }
    }

    fn has(&self, kind: BuildingKindId) -> bool {
        let is_planned =
            |it: &Project| matches!(*it, Project::Building(planned, _) if planned == kind);
        self.cx.holdings().any(|it| self.cx.world.catalogue.counts_as(it, kind))
            || self.lack.projects.iter().any(is_planned)
    }

    /// Sees to one of `kinds`: one that the team has, or else the cheapest to get.
    fn any_of(&mut self, kinds: &[BuildingKindId], depth: u32) -> Option<()> {
        if kinds.iter().any(|&kind| self.has(kind)) {
            return Some(());
        }
        let (home, start, mut best) = (self.cx.home(), self.lack.clone(), None::<Lack>);
        for &kind in kinds {
            let is_found = self.build(kind, home, depth).is_some();
            let way = std::mem::replace(&mut self.lack, start.clone());
            if is_found && best.as_ref().is_none_or(|best| way.cost < best.cost) {
                best = Some(way);
            }
        }
        best.map(|way| self.lack = way)
    }

    fn all_of(
        &mut self,
        kinds: &[BuildingKindId],
        research: Option<ResearchId>,
        depth: u32,
    ) -> Option<()> {
        kinds.iter().try_for_each(|&kind| self.any_of(&[kind], depth))?;
        research.map_or(Some(()), |id| self.research(id, depth))
    }

    fn deeper(&mut self, depth: u32) -> Option<u32> {
        self.tries += 1;
        depth.checked_sub(1).filter(|_| self.tries <= Self::MOST_TRIES)
    }

    fn build(&mut self, kind: BuildingKindId, place: Rect, depth: u32) -> Option<()> {
        let (world, depth) = (self.cx.world, self.deeper(depth)?);
        if let Some((_, upgrade)) = world.catalogue.upgrade_to(kind) {
            return self.research(upgrade, depth);
        }
        self.all_of(&world.catalogue.building(kind)?.requires, None, depth)?;
        self.add(Project::Building(kind, place), self.cx.books.build_ticks(world, kind))
    }

    fn research(&mut self, id: ResearchId, depth: u32) -> Option<()> {
        if self.cx.has_begun(id) || self.lack.projects.contains(&Project::Research(id)) {
            return Some(());
        }
        let (catalogue, depth) = (&self.cx.world.catalogue, self.deeper(depth)?);
        let research = catalogue.research(id)?;
        let labs = catalogue.building_kinds().filter(|(_, it)| it.researches.contains(&id));
        self.any_of(&labs.map(|(kind, _)| kind).collect::<Vec<_>>(), depth)?;
        self.all_of(&research.requires, research.after, depth)?;
        self.add(Project::Research(id), research.ticks)
    }

    fn add(&mut self, project: Project, ticks: u32) -> Option<()> {
        let (price, lack) = (project.price(self.cx.world), &mut self.lack);
        lack.projects.push(project);
        lack.cost = lack.cost.saturating_add(self.cx.books.cost(&price));
        lack.ticks = lack.ticks.saturating_add(ticks);
        self.cx.books.can_afford_in_time(self.cx.world, &price).then_some(())
    }
}
