use std::collections::BTreeMap;

use context::{prelude::*, settings::Setting};

const LANDMARKS: [(&str, Source); 5] = [
    ("own_buildings", Source::OwnBuildings),
    ("deposits", Source::Deposits),
    ("enemy_buildings", Source::EnemyBuildings),
    ("start", Source::Start),
    ("water", Source::Water),
];

/// Which units a kind of building is counted against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Population {
    /// All units.
    Units,
    /// Workers.
    Workers,
    /// Warriors.
    Warriors,
    /// Warriors who could be trained further.
    Recruits,
    /// Units that want healing.
    Patients,
    /// All units, and the hungry that have nowhere to eat twice. A building of a higher
    /// level counts for as many of level 0 as it has more places.
    Guests,
}

impl Setting for Population {}

impl Population {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Units => "unit",
            Self::Workers => "worker",
            Self::Warriors => "warrior",
            Self::Recruits => "recruit",
            Self::Patients => "patient",
            Self::Guests => "guest",
        }
    }
}

/// What a kind of building is for, in a game with a treasury.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Purpose {
    /// For each resource, the cheapest kind that accepts it; and the cheapest that trains workers.
    Depot,
    /// Each kind that trains warriors.
    Trainer,
    /// The kind that raises the population limit most cheaply.
    Housing,
    /// Each kind that one of those, or a unit that they train, requires.
    Prerequisite,
}

/// What is built when the settings name no kind and no purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Unnamed {
    /// What the kinds' roles call for.
    ByRole,
    /// Only what other modules wish for.
    Wished,
}

impl Setting for Unnamed {}

settings! {
    /// How many of one kind of building are wanted, how urgently, and where.
    pub struct Blueprint {
        /// One is wanted, and one more for so many of the population.
        units_per_building: Divisor = 20,
        /// Which count for that: `units`, `workers`, `warriors`, `recruits`, `patients` or `guests`.
        population: Population = Population::Units,
        /// None is wanted until the team has this many units.
        from_units: Count = 0,
        /// From this tick on one is wanted whatever the population, and however far its materials are;
        /// 0 is never.
        essential_tick: Optional<Ticks> = 0,
        /// While the enemy is overseas, one is wanted for so many warriors who cannot swim, whatever the
        /// population; 0 is never.
        stranded_per_building: Optional<Count> = 0,
        /// One more is wanted while the treasury holds this much for it and for each that stands, whatever
        /// the population; 0 is never.
        spare_funds: Optional<Count> = 0,
        /// One more is wanted while the population limit leaves less room than this; 0 is never.
        spare_room: Optional<Count> = 0,
        /// The most that the population calls for during an opening.
        opening_most: Count = 1000,
        /// That is one more for so many tiles of its supply around the town; 0 is never. Its supply is the
        /// resource that it should be nearest to.
        crop_tiles: Optional<Count> = 0,
        /// No further one is wanted while those that are being supplied hold less than this share of what they
        /// could, since it is then workers that are lacking.
        stock_percent: Percent = 0,
        /// Once one has reached this level, the most are wanted, as for prestige; 0 is never.
        most_from_level: Optional<Bounded<0, 15>> = 0,
        /// While fewer than half are within so many steps of its supply, one more is built by a fresh
        /// field, and no further one that breeds is built far from it; 0 is never.
        food_tiles: Optional<Tiles> = 0,
        /// While none is within so many steps of the enemy, one more is built by a field on the way; 0 is never.
        march_tiles: Optional<Tiles> = 0,
        /// Any but the first waits for room within so many steps of the town; 0 is never.
        town_tiles: Optional<Tiles> = 0,
        /// The most workers on one of its sites; 0 leaves that to the module's setting.
        most_workers: Optional<Staff> = 0,
        /// The most that are wanted.
        most: Count = 1000,
        /// The most sites of this kind at once.
        sites_at_once: Count = 1,
        /// A kind with a higher number always comes first.
        strict: Count = 1,
        /// Among equals, the kind with the lowest share built times this number comes first.
        weak: Count = 4,
        /// The workers of the finished building, until another module says otherwise.
        workers_after: Staff = 1,
        /// The highest level for which room is kept.
        room_for_level: Bounded<0, 15> = 15,
        /// What it should be near, with a weight for each: a resource, `plenty_of_` a resource,
        /// `own_buildings`, `enemy_buildings`, `deposits`, `start` or `water`.
        near_percent: BTreeMap<String, Percent> = BTreeMap::from([("own_buildings".to_owned(), Percent::of::<100>())]),
        /// Of the same names, what it should keep its distance from where it can.
        away_tiles: BTreeMap<String, Tiles> = BTreeMap::new(),
    }
    retired: from_water_tiles
}

impl Blueprint {
    pub(crate) fn is_essential(&self, tick: u32) -> bool {
        self.essential_tick.get().is_some_and(|from| tick >= from)
    }

    /// The resource that it should be nearest to.
    pub(crate) fn supply(&self, catalogue: &Catalogue) -> Option<(&str, ResourceId)> {
        let resource = |(name, weight)| Some((weight, name, catalogue.resource_named(name)?));
        let aims = self.near_percent.iter().map(|(name, weight)| (name.as_str(), weight));
        aims.filter_map(resource).max().map(|(_, name, id)| (name, id))
    }
}

settings! {
    /// The settings of [`Construction`](crate::Construction).
    pub struct ConstructionSettings {
        /// The kinds to build, by name. It also builds what other modules wish for.
        kinds: BTreeMap<String, Blueprint> = BTreeMap::new(),
        /// Further kinds to build, by what they are for.
        purposes: BTreeMap<Purpose, Blueprint> = BTreeMap::new(),
        /// With no `kinds` and no `purposes`, it builds `by-role`, or only what is `wished` for.
        unnamed: Unnamed = Unnamed::ByRole,
        /// The most sites at once.
        most_sites: Bounded<0, 64> = 14,
        /// The available workers that it takes to start a site, unless the team can never spare so many.
        #[at_most(most_workers)]
        least_workers: Bounded<1, 255> = 2,
        /// The most workers on one site, but no more than the loads that it needs.
        most_workers: Staff = 3,
        /// The share of all workers that sites may count on even if they are busy.
        draft_percent: Percent = 29,
        /// The gap that is left around every building.
        padding_tiles: Tiles = 1,
        /// The most steps from a site to the town and to each material. A kind that finds no place looks
        /// over twice as far, and leaves no gap.
        haul_tiles: Tiles = 40,
        /// Each kind may have one more site at once for so many of the team's workers; 0 is none.
        workers_per_site: Optional<Count> = 45,
        /// No site is started with an enemy warrior this near.
        calm_tiles: Tiles = 6,
        /// A site that gets no delivery, or is not begun, for this long is given up; 0 never gives up.
        stall_ticks: Optional<Ticks> = 5000,
        /// How much its demands for workers and money count.
        priority: Priority = Priority::Medium,
    }
    retired: joining_workers, route, squeeze, known_tiles, swimmers_percent, far_tiles, retry_ticks,
        cramped_padding_tiles, searches_per_turn, march_warriors, unfed_guests
}

impl ConstructionSettings {
    /// The most workers on a site of `blueprint`.
    pub(crate) fn crew(&self, blueprint: &Blueprint) -> u32 {
        blueprint.most_workers.get().unwrap_or(self.most_workers.get())
    }

    pub(crate) fn check(&self, catalogue: &Catalogue) -> Result<(), UnknownKind> {
        for (name, blueprint) in &self.kinds {
            UnknownKind::check_building(catalogue, name)?;
            for landmark in blueprint.near_percent.keys().chain(blueprint.away_tiles.keys()) {
                let resources = catalogue.resources.iter().map(|kind| kind.name.as_str());
                let known = resources.chain(LANDMARKS.map(|(name, _)| name));
                source(catalogue, landmark).ok_or_else(|| UnknownKind::new(landmark, known))?;
            }
        }
        Ok(())
    }
}

pub(crate) fn source(catalogue: &Catalogue, name: &str) -> Option<Source> {
    let landmark = LANDMARKS.iter().find(|&&(known, _)| known == name).map(|&(_, source)| source);
    let plenty = || catalogue.resource_named(name.strip_prefix("plenty_of_")?).map(Source::Plenty);
    landmark.or_else(|| catalogue.resource_named(name).map(Source::Resource)).or_else(plenty)
}
