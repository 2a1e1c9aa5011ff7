//! What the modules tell each other about money, in a game with a treasury.

use std::collections::BTreeMap;

use workforce::{Client, Priority};
use world::{
    BuildingKindId, Kind, Rect, ResearchId, ResourceId, Stock, UnitKindId, UnitRole, World,
};

use crate::ventures::Proposals;
use crate::{Agenda, Context, Harvest, Reason, Venture};

/// What training and building are taken to last, in steps, until they have been timed.
const TRAINING_STEPS: u32 = 8;
const BUILDING_STEPS: u32 = 20;
/// The horizon is so many times what a worker takes to be trained and pay for himself, and a troop to be
/// trained. It lies between so many round trips.
const PAYBACKS: u64 = 6;
const HORIZON_TRIPS: (u64, u64) = (15, 120);

/// What one worker's round trip for a resource brings in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trip {
    /// The amount.
    pub load: u32,
    /// How long it takes.
    pub ticks: u32,
}

/// Something to be built or researched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Project {
    /// One more building, as near to this area as it can stand.
    Building(BuildingKindId, Rect),
    /// A piece of research.
    Research(ResearchId),
}

impl Project {
    /// What the catalogue calls it.
    pub fn name(self, world: &World) -> &str {
        let name = match self {
            Self::Building(kind, _) => world.catalogue.building(kind).map(|it| &it.name),
            Self::Research(id) => world.catalogue.research(id).map(|it| &it.name),
        };
        name.map_or("?", String::as_str)
    }

    /// What it takes from the treasury.
    pub fn price(self, world: &World) -> Stock {
        let price = match self {
            Self::Building(kind, _) => world.catalogue.building(kind).map(|it| it.price),
            Self::Research(id) => world.catalogue.research(id).map(|it| it.price),
        };
        price.unwrap_or_default()
    }
}

/// What one module asks `construction` or `research` for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wish {
    /// What is wanted.
    pub project: Project,
    /// Its claim on the money.
    pub priority: Priority,
    /// Why.
    pub reason: Reason,
}

impl Wish {
    /// A line for a module's status.
    pub fn in_words(&self, world: &World) -> String {
        format!("wants {}: {}", self.project.name(world), self.reason)
    }
}

/// Prices are compared by their *cost*: the ticks of one worker's gathering that pay them. So nothing
/// depends on the scale of a game's money.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Books {
    /// For each resource that can be gathered.
    pub trips: BTreeMap<ResourceId, Trip>,
    /// What a worker's time at each is worth, in percent. One that has room is cheap while the one that
    /// most gather has none.
    pub scarcity: BTreeMap<ResourceId, u32>,
    /// The cost that the team gathers in a tick: its gatherers.
    pub income: u32,
    /// The same for each resource, in percent of a gatherer.
    pub crews: Stock,
    /// What other numbers of workers would bring in.
    pub harvest: Harvest,
    /// What is to be bought next.
    pub agenda: Agenda,
    /// The cost of all that is left to gather.
    pub reserves: u64,
    /// Whether deposits are wanted that are not known yet.
    pub seeks_deposits: bool,
    /// The kinds of troop, the best first, each with its worth for its cost, in percent of the best.
    pub troops: Vec<(UnitKindId, u32)>,
    /// What the trainers could spend on units and their housing in [`SPENDING_TRIPS`](Self::SPENDING_TRIPS).
    pub spending: Stock,
    /// Whether workers fight nearly as well, for their cost, as warriors do.
    pub workers_fight: bool,
    /// Whether a worker kills another at a blow, so that fights are duels in which numbers count for little.
    pub are_duels: bool,
    /// How long training and building were seen to take.
    timings: Vec<(Kind, u32)>,
    wishes: Vec<(Client, Wish)>,
    pub(crate) proposals: Proposals,
}

impl Books {
    /// The round trips for which purchases are foreseen.
    pub const SPENDING_TRIPS: u32 = 5;

    /// How long the slowest round trip takes.
    pub fn trip_ticks(&self) -> u32 {
        self.trips.values().map(|trip| trip.ticks).max().unwrap_or(0)
    }

    /// The ticks for which the town plans: several times what it takes a worker to repay his price.
    pub fn horizon(&self, world: &World) -> u32 {
        let least = |role| {
            let kinds = world.catalogue.unit_kinds().filter(|it| it.1.role == role);
            let offers =
                kinds.map(|(id, _)| (self.cost_of(world, id), self.train_ticks(world, id)));
            offers.min().unwrap_or_default()
        };
        let ((cost, ticks), (_, drill)) = (least(UnitRole::Worker), least(UnitRole::Warrior));
        let trip = u64::from(self.trip_ticks().clamp(1, 1 << 16));
        let ticks = PAYBACKS * (cost + u64::from(ticks) + u64::from(drill));
        ticks.clamp(HORIZON_TRIPS.0 * trip, HORIZON_TRIPS.1 * trip) as u32
    }

    /// The cost of `price`, at least 1: its [`labour`](Self::labour), by the `scarcity` of each resource.
    pub fn cost(&self, price: &Stock) -> u64 {
        self.weigh(price, |id| self.scarcity.get(&id).map_or(100, |&it| it.min(1000)))
    }

    /// The ticks that one worker alone takes to gather `amounts`, at least 1. What cannot be gathered
    /// counts a tick for each unit.
    pub fn labour(&self, amounts: &Stock) -> u64 {
        self.weigh(amounts, |_| 100)
    }

    fn weigh(&self, price: &Stock, percent: impl Fn(ResourceId) -> u32) -> u64 {
        let costs = price.iter().map(|(resource, amount)| {
            let Trip { load, ticks } =
                self.trips.get(&resource).copied().unwrap_or(Trip { load: 1, ticks: 1 });
            let labour = u64::from(amount) * u64::from(ticks) / u64::from(load.max(1));
            labour.min(1 << 36) * u64::from(percent(resource)) / 100
        });
        costs.fold(0, u64::saturating_add).clamp(1, 1 << 36)
    }

    /// The cost of one of `kind`.
    pub fn cost_of(&self, world: &World, kind: impl Into<Kind>) -> u64 {
        let price = match kind.into() {
            Kind::Unit(id) => world.catalogue.unit(id).map(|it| &it.price),
            Kind::Building(id) => world.catalogue.building(id).map(|it| &it.price),
        };
        price.map_or(1, |price| self.cost(price))
    }

    /// Whether all that the treasury lacks of `price` can be gathered.
    pub fn can_afford_in_time(&self, world: &World, price: &Stock) -> bool {
        price.less(&world.treasury).iter().all(|(resource, _)| self.trips.contains_key(&resource))
    }

    /// The ticks in which the present crews gather `amounts`. A resource without one has to wait for it.
    pub fn ticks_to_gather(&self, amounts: &Stock) -> u64 {
        let ticks = amounts.iter().map(|(id, amount)| {
            let (cost, crew) = (self.labour(&Stock::of(id, amount)), u64::from(self.crews.get(id)));
            100 * cost / crew.max(100)
                + if crew == 0 { 2 * u64::from(self.trip_ticks()) } else { 0 }
        });
        ticks.max().unwrap_or(0)
    }

    /// The cost that will be gathered in so many of the slowest round trips, or all that is left.
    pub fn earnings(&self, trips: u32) -> u64 {
        let ticks = self.trip_ticks();
        (u64::from(self.income) * u64::from(ticks))
            .saturating_mul(trips.into())
            .min(self.reserves)
            .min(1 << 36)
    }

    /// Notes that one of `kind` took so many ticks to train or build. The longest counts for a unit,
    /// which may have been seen late, and the latest for a building.
    pub fn time(&mut self, kind: Kind, ticks: u32) {
        let least = self.timing(kind).filter(|_| matches!(kind, Kind::Unit(_))).unwrap_or(0);
        self.timings.retain(|it| it.0 != kind);
        self.timings.push((kind, ticks.max(least)));
    }

    fn timing(&self, kind: Kind) -> Option<u32> {
        self.timings.iter().find(|it| it.0 == kind).map(|it| it.1)
    }

    /// How long it takes to train one of `kind`: as the catalogue says, as it was timed, or by a guess.
    pub fn train_ticks(&self, world: &World, kind: UnitKindId) -> u32 {
        let stated = world.catalogue.unit(kind).map(|it| it.train_ticks);
        self.duration(world, stated, kind.into(), TRAINING_STEPS)
    }

    /// The same for a building.
    pub fn build_ticks(&self, world: &World, kind: BuildingKindId) -> u32 {
        let stated = world.catalogue.building(kind).map(|it| it.build_ticks);
        self.duration(world, stated, kind.into(), BUILDING_STEPS)
    }

    fn duration(&self, world: &World, stated: Option<u32>, kind: Kind, steps: u32) -> u32 {
        let known = stated.filter(|&ticks| ticks > 0).or_else(|| self.timing(kind));
        known.unwrap_or_else(|| steps.saturating_mul(world.step_ticks())).clamp(1, 1 << 24)
    }

    /// All that is wished for, the most urgent first.
    pub fn wishes(&self) -> impl Iterator<Item = Wish> + Clone {
        self.wishes.iter().map(|&(_, wish)| wish)
    }

    /// All that is proposed.
    pub fn ventures(&self) -> impl Iterator<Item = &Venture> + Clone {
        self.proposals.iter()
    }

    /// Drops a wish that has been ordered.
    pub fn grant(&mut self, project: Project) {
        self.proposals.withdraw(project);
        self.wishes.retain(|(_, wish)| wish.project != project);
    }
}

impl Context<'_> {
    /// Asks for these buildings and research, in place of the acting module's last wishes.
    pub fn wish(&mut self, wishes: impl IntoIterator<Item = Wish>) {
        let all = &mut self.books.wishes;
        all.retain(|&(client, _)| client != self.client);
        all.extend(wishes.into_iter().map(|wish| (self.client, wish)));
        all.sort_by_key(|&(client, wish)| (std::cmp::Reverse(wish.priority), client));
    }

    /// The kind of each of the team's buildings and sites, ordered ones included.
    pub fn holdings(&self) -> impl Iterator<Item = BuildingKindId> + Clone {
        let standing = self.ledger.standing().map(|(_, building)| building.kind);
        standing.chain(self.ledger.awaited().map(|(kind, _)| kind))
    }
}
