//! The page of `play --report`. `web/game.d.ts` describes the data that goes into it.

mod decisions;
mod overlay;
mod pack;
mod page;
mod scene;
mod series;

use arena::world::Catalogue;
use serde::Serialize;

use self::decisions::Log;
use self::overlay::Overlays;
use self::scene::Scene;
use self::series::{Limits, Series};
use crate::play::session::Session;

// With the decisions and the page itself, these stay under 10 MB.
const COUNTS: Limits = Limits { first_interval: 16, samples: 500, bytes: 400_000 };
const SCENES: Limits = Limits { first_interval: 32, samples: 600, bytes: 3_500_000 };
const OVERLAYS: Limits = Limits { first_interval: 256, samples: 128, bytes: 4_500_000 };

/// Watches a game, and keeps as much as a page has room for.
#[derive(Debug)]
pub(crate) struct Recorder {
    catalogue: Catalogue,
    counts: Series,
    scenes: Series,
    overlays: Series,
    log: Log,
}

#[derive(Serialize)]
struct Counts {
    tick: u32,
    teams: Vec<TeamCounts>,
}

#[derive(Serialize)]
struct TeamCounts {
    population: u32,
    warriors: u32,
    food: u32,
    buildings: u32,
}

impl Recorder {
    pub(crate) fn new(session: &Session) -> Self {
        let mut recorder = Self {
            catalogue: glob2::catalogue(),
            counts: Series::new(COUNTS),
            scenes: Series::new(SCENES),
            overlays: Series::new(OVERLAYS),
            log: Log::default(),
        };
        recorder.sample(session);
        recorder
    }

    /// To be called after each step.
    pub(crate) fn observe(&mut self, session: &Session) {
        self.log.observe(session);
        self.sample(session);
    }

    fn sample(&mut self, session: &Session) {
        let tick = session.arena.tick();
        self.counts.offer(tick, || Counts::of(session));
        self.scenes.offer(tick, || Scene::of(session, &self.catalogue));
        self.overlays.offer(tick, || Overlays::of(session));
    }

    pub(crate) fn into_page(self, session: &Session) -> String {
        let (tick, grid) = (session.arena.tick(), session.arena.grid());
        page::render(&page::Game {
            title: &session.map_name,
            outcome: session.verdict(),
            width: grid.width(),
            height: grid.height(),
            teams: session.seats.iter().map(|seat| seat.ai.as_str()).collect(),
            terrains: scene::TERRAINS.map(|(_, name)| name).into(),
            resources: self.catalogue.resources.iter().map(|kind| kind.name.as_str()).collect(),
            counts: self.counts.finish(tick, &Counts::of(session)),
            scenes: self.scenes.finish(tick, &Scene::of(session, &self.catalogue)),
            overlays: self.overlays.finish(tick, &Overlays::of(session)),
            orders: self.log.orders(),
            decisions: self.log.pack(),
        })
    }
}

impl Counts {
    fn of(session: &Session) -> Self {
        let teams = session.arena.teams().map(|team| {
            let census = session.arena.census(team);
            let units = census.units;
            TeamCounts {
                population: units.workers + units.explorers + units.warriors,
                warriors: units.warriors,
                food: census.food,
                buildings: census.buildings,
            }
        });
        Self { tick: session.arena.tick(), teams: teams.collect() }
    }
}
