//! The buildings that other modules wish for.

use context::{Project, Wish, prelude::*};

use crate::brief::Brief;
use crate::placement::{self, Bounds, Supplies};
use crate::refusal::ReasonNotToBuild;
use crate::sites::{builders, is_begun};
use crate::{Blueprint, ConstructionSettings};

/// A site is given up if it has not been begun in the time of so many steps, the walk there aside. The
/// second is for where fights are duels, and its price may be needed for the next one.
const PATIENCE_STEPS: [u32; 2] = [30, 6];
/// After a search in vain, the next waits as long as so many steps take.
const RESTING_STEPS: u32 = 20;
/// So many of the places that were given up are avoided.
const MOST_REFUSED: usize = 32;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Commissions {
    sites: Vec<Commission>,
    refused: Vec<Rect>,
    /// The kinds that have found no place, and when.
    homeless: Vec<(BuildingKindId, u32)>,
    /// Each kind by name with why it was not ordered in the last round.
    pub(crate) refusals: Vec<(String, ReasonNotToBuild)>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Commission {
    handle: Handle,
    crew: u32,
    deadline: u32,
    begun: Option<u32>,
    /// Whether it is called off, as long as it is not paid for, when the town is pressed.
    #[cfg_attr(feature = "serde", serde(default))]
    can_wait: bool,
}

impl Commissions {
    /// Orders the most urgent wish that can be ordered. Says whether money is being saved up for it.
    pub(crate) fn start(&mut self, cx: &mut Context, settings: &ConstructionSettings) -> bool {
        let world = cx.world;
        self.refusals.clear();
        self.homeless.retain(|&(_, tick)| cx.since(tick) < RESTING_STEPS * world.step_ticks());
        for wish in cx.books.wishes().collect::<Vec<_>>() {
            let Project::Building(kind, place) = wish.project else { continue };
            let Err(reason) = self.order(cx, settings, wish, (kind, place)) else { return false };
            self.refusals.push((wish.project.name(world).to_owned(), reason));
            if reason == ReasonNotToBuild::SavingUp {
                return true;
            }
        }
        false
    }

    fn order(
        &mut self,
        cx: &mut Context,
        settings: &ConstructionSettings,
        wish: Wish,
        (kind, place): (BuildingKindId, Rect),
    ) -> Result<(), ReasonNotToBuild> {
        let (world, workers) = (cx.world, cx.world.count(UnitRole::Worker));
        let most =
            settings.kinds.get(wish.project.name(world)).map_or(u32::MAX, |it| it.most.get());
        let crews: u32 = self.sites.iter().map(|site| site.crew).sum();
        if cx.holdings().filter(|&it| it == kind).count() as u32 >= most {
            return Err(ReasonNotToBuild::Enough);
        } else if self.sites.len() >= settings.most_sites.get() as usize {
            return Err(ReasonNotToBuild::TooManySites);
        } else if 3 * crews >= workers {
            return Err(ReasonNotToBuild::TooFewWorkers);
        } else if self.homeless.iter().any(|it| it.0 == kind) {
            return Err(ReasonNotToBuild::NoPlace);
        }
        cx.spend(wish.priority, &wish.project.price(world))
            .map_err(|_| ReasonNotToBuild::SavingUp)?;
        let Some(pos) = self.place(cx, settings, kind, place) else {
            self.homeless.push((kind, world.tick));
            return Err(ReasonNotToBuild::NoPlace);
        };
        let is_urgent =
            wish.priority >= Priority::MediumHigh && world.catalogue.builders == Builders::Many;
        let crew =
            if is_urgent { (workers / 6).min(settings.most_workers.get()).max(1) } else { 1 };
        let handle = cx.ledger.build(kind, pos, crew as u8, 0, cx.because(wish.reason));
        let walk =
            world.units_of(UnitRole::Worker).map(|it| world.grid().distance(it.pos, pos)).min();
        let steps = PATIENCE_STEPS[usize::from(cx.books.are_duels)];
        let patience = (3 * walk.unwrap_or(0).min(1 << 12) + steps) * world.step_ticks();
        self.sites.push(Commission {
            handle,
            crew,
            deadline: world.tick.saturating_add(patience),
            begun: None,
            can_wait: wish.priority == Priority::Medium && !cx.outlook.is_pressed,
        });
        cx.books.grant(wish.project);
        Ok(())
    }

    /// With a yard and lanes around it if there is such a place, and else wherever it fits.
    fn place(
        &self,
        cx: &mut Context,
        settings: &ConstructionSettings,
        kind: BuildingKindId,
        place: Rect,
    ) -> Option<Pos> {
        let (world, brief) = (cx.world, Brief::new(cx, kind, place)?);
        let mut blueprint = Blueprint::default();
        blueprint.near_percent.clear();
        let (plan, supplies) = ((kind, &blueprint), Supplies::of(world, (kind, &blueprint))?);
        let roomy = (brief.padding(settings.padding_tiles.get()), brief.lanes(world, place));
        let pos = [roomy, (0, Vec::new())].into_iter().find_map(|(padding, mut barred)| {
            barred.extend(&self.refused);
            let bounds = Bounds::wished(padding, brief.within, brief.aims.clone(), barred);
            placement::find(cx, settings, plan, &supplies, &bounds).ok()
        });
        let keys = brief.aims.iter().map(|aim| aim.0).chain([FieldKey::town(Route::Walking)]);
        keys.for_each(|key| cx.fields.forget(key));
        pos
    }

    /// Keeps each site staffed until it is finished. One that is not begun in time has a bad place.
    pub(crate) fn track(&mut self, cx: &mut Context, settings: &ConstructionSettings) {
        for mut site in std::mem::take(&mut self.sites) {
            let (world, building) = (cx.world, cx.ledger.get(site.handle).copied());
            let begun =
                site.begun.or(building.filter(|it| is_begun(world, it)).map(|_| world.tick));
            match building {
                Some(it) if it.phase != Phase::Construction => {
                    cx.books.time(it.kind.into(), begun.map_or(1, |tick| cx.since(tick)));
                    cx.workforce.release(&site.handle);
                }
                Some(it) if begun.is_none() && world.tick > site.deadline => {
                    self.refused.insert(0, world.footprint(&it));
                    self.refused.truncate(MOST_REFUSED);
                    cx.remove(site.handle, Reason::Stalled);
                }
                Some(it) if site.can_wait && cx.outlook.is_pressed && !is_begun(world, &it) => {
                    cx.remove(site.handle, Reason::own("troops come first"));
                }
                _ if cx.ledger.contains(site.handle) => {
                    if begun.is_some() && world.catalogue.builders == Builders::ToBegin {
                        site.crew = 0;
                    }
                    cx.staff(
                        site.handle,
                        builders(settings, site.crew),
                        Reason::Available { units: site.crew },
                    );
                    self.sites.push(Commission { begun, ..site });
                }
                _ => {}
            }
        }
    }
}
