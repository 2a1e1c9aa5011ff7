use std::collections::BTreeMap;

use context::{
    Allocation, Context, Plugin, Reason, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Task},
    world::{Catalogue, Pos, Precedence},
};

use crate::{
    UpgradeSettings,
    candidates::{Candidate, candidates, kind_has_slack, shuffle_by_weight},
    crews::Crews,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Works {
    building: Handle,
    kind: String,
    pos: Pos,
    level: u8,
    workers: u32,
    staff_before: u8,
}

/// Repairs damaged buildings and upgrades the others, as trained workers become available.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Upgrade {
    settings: UpgradeSettings,
    works: Vec<Works>,
}

impl Upgrade {
    /// The module, with no works under way.
    ///
    /// # Errors
    /// If the settings name a kind of building that is not in `catalogue`.
    pub fn new(settings: UpgradeSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        for name in settings.kinds.keys() {
            UnknownKind::check_building(catalogue, name)?;
        }
        Ok(Self { settings, works: Vec::new() })
    }

    fn builders(&self, level: u8, units: u32) -> Demand {
        Demand::new(Bucket::new(Task::Build, level), self.settings.priority, units)
    }

    /// Ends the works that are finished, refused or destroyed.
    fn retire(&mut self, cx: &mut Context) {
        self.works.retain(|works| {
            let goes_on = cx.ledger.is_improving(works.building);
            if !goes_on {
                cx.workforce.release(&works.building);
                let tag = cx.because(Reason::WorksOver);
                cx.ledger.set_staff(works.building, works.staff_before, tag);
                if self.settings.precedence != Precedence::Normal {
                    cx.ledger.set_precedence(works.building, Precedence::Normal, tag);
                }
            }
            goes_on
        });
    }

    fn running<'a>(&'a self, cx: &Context) -> Vec<&'a Works> {
        let is_site =
            |works: &&Works| cx.ledger.get(works.building).is_some_and(|b| b.phase.is_site());
        self.works.iter().filter(is_site).collect()
    }

    /// Turns reservations into bookings where the site has opened.
    fn promote(&self, cx: &mut Context) {
        for works in self.running(cx) {
            let reason = Reason::Available { units: works.workers };
            cx.staff(works.building, self.builders(works.level, works.workers), reason);
            if self.settings.precedence != Precedence::Normal {
                let tag = cx.because(Reason::Upgrade { level: works.level });
                cx.ledger.set_precedence(works.building, self.settings.precedence, tag);
            }
        }
    }

    /// Requests workers for each level that is called for, and gives its slots.
    fn request(&self, cx: &mut Context, candidates: &[Candidate]) -> BTreeMap<u8, u32> {
        let mut slots = BTreeMap::new();
        for level in
            candidates.iter().map(|c| c.level).chain(self.works.iter().map(|works| works.level))
        {
            *slots.entry(level).or_insert(0) += 1;
        }
        cx.withdraw();
        for (&level, tally) in &mut slots {
            *tally = *tally / self.settings.buildings_per_slot.get() + 1;
            cx.request(self.builders(level, self.builders_wanted(cx, level, *tally)));
        }
        slots
    }

    /// Where a request keeps units from other modules, it asks only for the crews of its works and,
    /// unless it drafts them, the next; otherwise for enough to fill every slot.
    fn builders_wanted(&self, cx: &Context, level: u8, slots: u32) -> u32 {
        let most = slots * self.settings.most_workers.get();
        if cx.allocation() != Allocation::ByPriority {
            return most;
        }
        let drafts = self.settings.draft_percent.get() > 0;
        let next = if drafts { 0 } else { self.settings.upgrade_workers.get() };
        let crews = self.works.iter().filter(|works| works.level == level);
        crews.map(|works| works.workers).fold(next, u32::saturating_add).min(most)
    }

    fn crews(&self, cx: &Context, levels: impl IntoIterator<Item = u8>) -> Crews {
        if self.settings.draft_percent.get() == 0 {
            return Crews::granted(cx, levels);
        }
        let mut crews = Crews::drafted(cx, self.settings.draft_percent.get());
        for works in &self.works {
            crews.take(works.level, works.workers);
        }
        crews
    }

    fn start(&mut self, cx: &mut Context) {
        let mut candidates = candidates(cx, &self.settings);
        let slots = self.request(cx, &candidates);
        let mut crews = self.crews(cx, slots.keys().copied());
        candidates
            .retain(|found| crews.at_least(found.level) >= found.least_workers(&self.settings));
        shuffle_by_weight(&mut candidates, cx.dice);
        for candidate in candidates {
            if self.works.len() as u32 >= slots.values().sum() {
                break;
            }
            if crews.at_least(candidate.level) >= candidate.least_workers(&self.settings)
                && kind_has_slack(cx, &self.settings, &candidate.building)
                && candidate.is_feasible(cx, &self.settings)
            {
                self.order(
                    cx,
                    &candidate,
                    crews.take(candidate.level, self.settings.most_workers.get()),
                );
            }
        }
    }

    fn order(&mut self, cx: &mut Context, candidate: &Candidate, workers: u32) {
        let &Candidate { handle, building, level, .. } = candidate;
        let staff_before = building.staff_wanted;
        cx.ledger.improve(handle, workers as u8, staff_before, cx.because(candidate.reason()));
        cx.workforce.reserve(cx.client(), handle, self.builders(level, workers));
        let kind = cx
            .world
            .catalogue
            .building(building.kind)
            .map(|kind| kind.name.clone())
            .unwrap_or_default();
        self.works.push(Works {
            building: handle,
            kind,
            pos: building.pos,
            level,
            workers,
            staff_before,
        });
    }

    /// Tops up each site, and calls off one that no worker can serve.
    fn restaff(&mut self, cx: &mut Context) {
        let levels: std::collections::BTreeSet<_> =
            self.works.iter().map(|works| works.level).collect();
        let (mut crews, trained) = (self.crews(cx, levels), Crews::drafted(cx, 100));
        for works in &mut self.works {
            if !cx.ledger.get(works.building).is_some_and(|building| building.phase.is_site()) {
                continue;
            }
            let room = self.settings.most_workers.get().saturating_sub(works.workers);
            works.workers += crews.take(works.level, room);
            if works.workers == 0 || trained.at_least(works.level) == 0 {
                cx.ledger.cancel_works(
                    works.building,
                    cx.because(Reason::TooFew { have: 0, needed: 1 }),
                );
            }
        }
        self.promote(cx);
    }
}

impl Plugin for Upgrade {
    const NAME: &'static str = "upgrade";
    type Settings = UpgradeSettings;

    fn create(settings: UpgradeSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        Self::new(settings, catalogue)
    }
}

impl Module<Context<'_>> for Upgrade {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn actions(&self) -> usize {
        4
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.retire(cx),
            1 => self.promote(cx),
            2 => self.start(cx),
            _ => self.restaff(cx),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for Works { kind, pos, level, workers, .. } in &self.works {
            status
                .branch(kind)
                .line(format_args!("works of level {level} at {pos} with {workers} workers"));
        }
    }
}
