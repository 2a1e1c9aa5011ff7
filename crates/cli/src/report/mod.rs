//! The page of `play --report`. `web/game.d.ts` describes the data that goes into it.

mod decisions;
mod fate;
mod overlay;

mod page;
mod pile;
mod scene;
mod series;
mod siting;
mod words;

use arena::world::{BuildingRole, Catalogue};
use serde::Serialize;

use self::decisions::Log;
use self::overlay::Overlays;
use self::scene::Scene;
use self::series::{Limits, Series};
use crate::play::session::Session;

// With the 4.6 MB of the decisions and the page itself, these stay under 10 MB.
const COUNTS: Limits = Limits { first_interval: 16, samples: 500, bytes: 400_000 };
const SCENES: Limits = Limits { first_interval: 32, samples: 600, bytes: 2_400_000 };
const MARKS: Limits = Limits { first_interval: 64, samples: 300, bytes: 900_000 };
const FIELDS: Limits = Limits { first_interval: 256, samples: 128, bytes: 1_500_000 };
/// Ticks between looks at which teams have lost, and at what has become of orders.
const GLANCE: u32 = 16;

/// Watches a game, and keeps as much as a page has room for.
#[derive(Debug)]
pub(crate) struct Recorder {
    catalogue: Catalogue,
    counts: Series,
    scenes: Series,
    marks: Series,
    fields: Series,
    log: Log,
    /// For each team, a tick by which it had lost.
    losses: Vec<Option<u32>>,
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
    money: u32,
    converts: u32,
    deserters: u32,
}

impl Recorder {
    pub(crate) fn new(session: &mut Session) -> Self {
        session.seats.iter_mut().for_each(|seat| seat.bot.keep_sitings());
        let mut recorder = Self {
            catalogue: glob2::catalogue(),
            counts: Series::new(COUNTS),
            scenes: Series::new(SCENES),
            marks: Series::new(MARKS),
            fields: Series::new(FIELDS),
            log: Log::default(),
            losses: vec![None; session.seats.len()],
        };
        recorder.glance(session);
        recorder.sample(session);
        recorder
    }

    /// To be called after each step.
    pub(crate) fn observe(&mut self, session: &Session) {
        self.log.observe(session);
        if session.arena.tick().is_multiple_of(GLANCE) {
            self.glance(session);
        }
        self.sample(session);
    }

    fn glance(&mut self, Session { arena, .. }: &Session) {
        for (team, loss) in arena.teams().zip(&mut self.losses) {
            self.log.follow_up(arena, team);
            if loss.is_none() && !arena.census(team).alive {
                *loss = Some(arena.tick());
            }
        }
    }

    fn sample(&mut self, session: &Session) {
        let tick = session.arena.tick();
        self.counts.offer(tick, || Counts::of(session));
        self.scenes.offer(tick, || Scene::of(session, &self.catalogue));
        self.marks.offer(tick, || Overlays::marks(session));
        self.fields.offer(tick, || Overlays::fields(session));
    }

    pub(crate) fn into_page(mut self, session: &Session) -> String {
        self.glance(session);
        let (tick, grid) = (session.arena.tick(), session.arena.grid());
        let teams = session.teams().zip(self.losses).map(|((team, seat), lost)| {
            let allies = session.allies(team).map(|(ally, _)| ally.0).collect();
            page::Team { ai: &seat.ai, allies, lost }
        });
        let kinds = self.catalogue.buildings.iter();
        let kinds = kinds.filter(|kind| !matches!(kind.role, BuildingRole::Flag(_)));
        let mut overlays = self.marks.finish(tick, &Overlays::marks(session));
        overlays.extend(self.fields.finish(tick, &Overlays::fields(session)));
        page::render(&page::Game {
            title: &session.map_name,
            outcome: session.verdict(),
            width: grid.width(),
            height: grid.height(),
            teams: teams.collect(),
            terrains: scene::TERRAINS.map(|(_, name)| name).into(),
            resources: self.catalogue.resources.iter().map(|kind| kind.name.as_str()).collect(),
            kinds: kinds.map(|kind| words::plain(&kind.name)).collect(),
            counts: self.counts.finish(tick, &Counts::of(session)),
            scenes: self.scenes.finish(tick, &Scene::of(session, &self.catalogue)),
            overlays,
            log: self.log.pack(),
        })
    }
}

impl Counts {
    fn of(Session { arena, .. }: &Session) -> Self {
        let teams = arena.teams().map(|team| {
            let census = arena.census(team);
            let units = census.units;
            TeamCounts {
                population: units.workers + units.explorers + units.warriors,
                warriors: units.warriors,
                food: census.food,
                buildings: census.buildings,
                money: arena.world(team).map_or(0, |world| world.treasury.total()),
                converts: census.converts,
                deserters: census.deserters,
            }
        });
        Self { tick: arena.tick(), teams: teams.collect() }
    }
}
