use std::{cmp::Reverse, collections::BTreeMap};

use context::prelude::*;

use crate::candidates::{Candidate, candidates, has_slack, shuffle_by_weight};
use crate::crews::{Crews, DRAFT};
use crate::ladder::{is_school, must_wait};
use crate::{UpgradeRule, UpgradeSettings};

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
    pub fn new(mut settings: UpgradeSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        if settings.kinds.is_empty() {
            let built = catalogue.buildings.iter().filter(|kind| !kind.levels.is_empty());
            settings.kinds.extend(built.map(|kind| (kind.name.clone(), UpgradeRule::default())));
        }
        for name in settings.kinds.keys() {
            UnknownKind::check_building(catalogue, name)?;
        }
        Ok(Self { settings, works: Vec::new() })
    }

    fn builders(&self, level: u8, units: u32) -> Demand {
        Demand::of(Task::Build, self.settings.priority, units).at_level(level)
    }

    /// Ends the works that are finished, refused or destroyed.
    fn retire(&mut self, cx: &mut Context) {
        self.works.retain(|works| {
            let goes_on = cx.ledger.is_improving(works.building);
            if !goes_on {
                cx.workforce.release(&works.building);
                let tag = cx.because(Reason::WorksOver);
                cx.ledger.set_staff(works.building, works.staff_before, tag);
                cx.ledger.set_precedence(works.building, Precedence::Normal, tag);
            }
            goes_on
        });
    }

    /// Turns reservations into bookings where the site has opened. A school's hires first, since other
    /// buildings would take the trained workers though any would do for them; but not before
    /// the inns of a hungry team.
    fn promote(&self, cx: &mut Context) {
        for &Works { building, level, workers, .. } in &self.works {
            if is_open(cx, building) {
                cx.staff(
                    building,
                    self.builders(level, workers),
                    Reason::Available { units: workers },
                );
                let tag = cx.because(Reason::Upgrade { level });
                let teaches =
                    cx.ledger.get(building).is_some_and(|it| is_school(cx.world, it.kind));
                let precedence = if teaches && !cx.outlook.is_hungry {
                    Precedence::High
                } else {
                    Precedence::Normal
                };
                cx.ledger.set_precedence(building, precedence, tag);
            }
        }
    }

    /// How many works there may be at once.
    fn slots(&self, candidates: &[Candidate]) -> usize {
        let mut needy = BTreeMap::new();
        let levels =
            candidates.iter().map(|it| it.level).chain(self.works.iter().map(|it| it.level));
        levels.for_each(|level| *needy.entry(level).or_insert(0) += 1);
        needy.values().map(|it| it / self.settings.buildings_per_slot.get() as usize + 1).sum()
    }

    /// The workers that are left for further works.
    fn spare(&self, world: &World) -> Crews {
        let mut crews = Crews::drafted(world, DRAFT);
        self.works.iter().for_each(|works| _ = crews.take(works.level, works.workers));
        crews
    }

    /// Whether `candidate` would be the first of its kind at its level.
    fn leads(&self, cx: &Context, candidate: &Candidate) -> bool {
        let standing = cx.world.buildings.iter().map(|it| (it.kind, it.level));
        let rising =
            self.works.iter().filter_map(|it| Some((cx.ledger.get(it.building)?.kind, it.level)));
        standing
            .chain(rising)
            .all(|(kind, level)| kind != candidate.building.kind || level < candidate.level)
    }

    fn start(&mut self, cx: &mut Context) {
        let (world, mut candidates) = (cx.world, candidates(cx, &self.settings));
        let (slots, mut crews) = (self.slots(&candidates), self.spare(world));
        candidates.retain(|it| crews.at_least(it.level) >= it.least_workers(world, &self.settings));
        shuffle_by_weight(&mut candidates, cx.dice);
        candidates
            .sort_by_key(|it| Reverse(is_school(world, it.building.kind).then_some(it.level)));
        for candidate in candidates {
            let busy = self.works.iter().map(|works| works.workers).sum();
            if self.works.len() < slots
                && !must_wait(cx, &candidate, self.leads(cx, &candidate), busy)
                && crews.at_least(candidate.level) >= candidate.least_workers(world, &self.settings)
                && has_slack(cx, &self.settings, candidate.building.kind)
                && candidate.is_feasible(cx, &self.settings)
            {
                let workers = crews.take(candidate.level, self.settings.most_workers.get());
                self.order(cx, &candidate, workers);
            }
        }
    }

    fn order(&mut self, cx: &mut Context, candidate: &Candidate, workers: u32) {
        let &Candidate { handle: building, level, .. } = candidate;
        let Building { kind, pos, staff_wanted: staff_before, .. } = candidate.building;
        cx.ledger.improve(building, workers as u8, staff_before, cx.because(candidate.reason()));
        cx.workforce.reserve(cx.client(), building, self.builders(level, workers));
        let kind = cx.world.catalogue.building(kind).map(|it| it.name.clone()).unwrap_or_default();
        self.works.push(Works { building, kind, pos, level, workers, staff_before });
    }

    /// Fits each crew to its site, and calls off one that no worker can serve.
    fn restaff(&mut self, cx: &mut Context) {
        let (mut crews, all) =
            (self.spare(cx.world), Crews::drafted(cx.world, Percent::of::<100>()));
        for works in &mut self.works {
            if !is_open(cx, works.building) {
                continue;
            }
            let crew = self.settings.most_workers.get().min(usable(cx, works).unwrap_or(u32::MAX));
            works.workers = works.workers.min(crew);
            works.workers += crews.take(works.level, crew - works.workers);
            if works.workers == 0 || all.at_least(works.level) == 0 {
                let tag = cx.because(Reason::TooFew { have: 0, needed: 1 });
                cx.ledger.cancel_works(works.building, tag);
            }
        }
        self.promote(cx);
    }
}

/// The workers that `works` have loads left for, and a third more for those who go to eat. Booking more
/// would keep them from new sites.
fn usable(cx: &Context, works: &Works) -> Option<u32> {
    let site = cx.ledger.get(works.building)?;
    let loads = cx.world.catalogue.level(site.kind, works.level)?.cost.less(&site.stock).total();
    (loads > 0).then(|| loads.saturating_add(loads.div_ceil(3)))
}

fn is_open(cx: &Context, works: Handle) -> bool {
    cx.ledger.get(works).is_some_and(|building| building.phase.is_site())
}

plugin!("upgrade", Upgrade::new, UpgradeSettings);

impl Module<Context<'_>> for Upgrade {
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
            let crew = Counted(*workers, "worker");
            status.branch(kind).line(format_args!("works of level {level} at {pos} with {crew}"));
        }
    }
}
