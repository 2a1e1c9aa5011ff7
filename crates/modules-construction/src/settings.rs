use std::collections::BTreeMap;

use context::{
    Bounded, Count, Divisor, Percent, Route, Source, Staff, Ticks, Tiles, UnknownKind,
    workforce::Priority, world::Catalogue,
};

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
    /// All units, and the hungry that have nowhere to eat several times over. A building of a higher
    /// level counts for as many of level 0 as it has more places.
    Guests,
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

/// Whether a building may stand where there is no way close round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Squeeze {
    /// It may not.
    Never,
    /// It may if it has no other place and does not cut the map, as at the end of a narrow valley.
    LastResort,
}

/// How many of one kind of building are wanted, how urgently, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Blueprint {
    /// One is wanted, and one more for so many of the population.
    pub units_per_building: Divisor,
    /// Which units count for that.
    pub population: Population,
    /// None is wanted until the team has this many units.
    pub from_units: Count,
    /// From this tick on one is wanted whatever the population, and however far its materials are;
    /// 0 is never.
    pub essential_tick: Ticks,
    /// While the enemy is overseas, one is wanted for so many warriors who cannot swim, whatever the
    /// population; 0 is never.
    pub stranded_per_building: Count,
    /// None is wanted until so many tiles of water are known.
    pub from_water_tiles: Count,
    /// One more is wanted while the treasury holds this much for it and for each that stands, whatever
    /// the population; 0 is never.
    pub spare_funds: Count,
    /// One more is wanted while the population limit leaves less room than this; 0 is never.
    pub spare_room: Count,
    /// The most that the population calls for during the [opening](context::Opening).
    pub opening_most: Count,
    /// That is one more for so many known tiles of food around the town; 0 is never.
    pub crop_tiles: Count,
    /// No further one is wanted while those that are being supplied hold less than this share of what they
    /// could, since it is then workers that are lacking.
    pub stock_percent: Percent,
    /// Once one has reached this level, the most are wanted, as for prestige; 0 is never.
    pub most_from_level: Bounded<0, 15>,
    /// While fewer than half of those wanted are within so many steps of food, one more is built on new
    /// ground, next to food; 0 is never.
    pub food_tiles: Tiles,
    /// While none is within so many steps of the enemy, one more is built by food on the way there, for the
    /// army; 0 is never.
    pub march_tiles: Tiles,
    /// The most workers on one of its sites; 0 leaves that to the module's setting.
    pub most_workers: Staff,
    /// The most that are wanted.
    pub most: Count,
    /// The most sites of this kind at once.
    pub sites_at_once: Count,
    /// A kind with a higher number always comes first.
    pub strict: Count,
    /// Among equals, the kind with the lowest share built times this number comes first.
    pub weak: Count,
    /// The workers of the finished building, until another module says otherwise.
    pub workers_after: Staff,
    /// The highest level for which room is kept.
    pub room_for_level: Bounded<0, 15>,
    /// What it should be near, with a weight for each: a resource, `plenty_of_` a resource,
    /// `own_buildings`, `enemy_buildings`, `deposits`, `start` or `water`.
    pub near_percent: BTreeMap<String, Percent>,
    /// Of the same names, what it should keep its distance from where it can.
    pub away_tiles: BTreeMap<String, Tiles>,
}

impl Blueprint {
    pub(crate) fn is_essential(&self, tick: u32) -> bool {
        (1..=tick).contains(&self.essential_tick.get())
    }
}

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            units_per_building: 20.into(),
            population: Population::Units,
            from_units: 0.into(),
            essential_tick: 0.into(),
            stranded_per_building: 0.into(),
            from_water_tiles: 0.into(),
            spare_funds: 0.into(),
            spare_room: 0.into(),
            opening_most: 1000.into(),
            crop_tiles: 0.into(),
            stock_percent: 0.into(),
            most_from_level: 0.into(),
            food_tiles: 0.into(),
            march_tiles: 0.into(),
            most_workers: 0.into(),
            most: 1000.into(),
            sites_at_once: 1.into(),
            strict: 1.into(),
            weak: 4.into(),
            workers_after: 1.into(),
            room_for_level: 15.into(),
            near_percent: BTreeMap::from([("own_buildings".to_owned(), 100.into())]),
            away_tiles: BTreeMap::new(),
        }
    }
}

/// The settings of [`Construction`](crate::Construction).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ConstructionSettings {
    /// The kinds to build, by name.
    pub kinds: BTreeMap<String, Blueprint>,
    /// Further kinds to build, by what they are for.
    pub purposes: BTreeMap<Purpose, Blueprint>,
    /// The most sites at once.
    pub most_sites: Bounded<0, 64>,
    /// The available workers that it takes to start a site.
    pub least_workers: Bounded<1, 20>,
    /// The most workers on one site.
    pub most_workers: Staff,
    /// The idle workers who join short-handed sites in one round; with 0 a site keeps its first crew.
    pub joining_workers: Staff,
    /// The share of all workers that sites may count on even if they are busy.
    pub draft_percent: Percent,
    /// The gap that is left around every building.
    pub padding_tiles: Tiles,
    /// How distances are measured. On any but the straight route, a place must be in reach of the
    /// town and of its materials, and must not close a passage.
    pub route: Route,
    /// On those routes, whether a building may stand where there is no way close round it.
    pub squeeze: Squeeze,
    /// On those routes, how far a material may be.
    pub haul_tiles: Tiles,
    /// On those routes, a place must be within this many steps of a worker over tiles that are known; 0 trusts
    /// that what is undiscovered is open.
    pub known_tiles: Tiles,
    /// On those routes, the share of the workers that must swim before a site lies across water; with 0, one crew.
    pub swimmers_percent: Percent,
    /// What takes the place of `haul_tiles` and `known_tiles` for a kind that has found no place, and for one that goes to new
    /// ground or towards the enemy, if it is more.
    pub far_tiles: Tiles,
    /// How long a kind that has found no place waits before it looks again.
    pub retry_ticks: Ticks,
    /// Each kind may have one more site at once for so many of the team's workers; 0 is none.
    pub workers_per_site: Count,
    /// What takes the place of `padding_tiles` for a kind that has found no place.
    pub cramped_padding_tiles: Option<Tiles>,
    /// The most searches for a place in one turn, which bounds its time; 0 is any number.
    pub searches_per_turn: Count,
    /// The warriors that it takes to build on the way to the enemy.
    pub march_warriors: Count,
    /// On those routes, how near an enemy warrior may be.
    pub calm_tiles: Tiles,
    /// A site that gets no delivery for this long is given up; 0 never gives up.
    pub stall_ticks: Ticks,
    /// How many guests each hungry unit with nowhere to eat counts for.
    pub unfed_guests: Bounded<0, 100>,
    /// How much its demands for workers and money count.
    pub priority: Priority,
}

impl Default for ConstructionSettings {
    fn default() -> Self {
        Self {
            kinds: BTreeMap::new(),
            purposes: BTreeMap::new(),
            most_sites: 8.into(),
            least_workers: 4.into(),
            most_workers: 8.into(),
            joining_workers: 0.into(),
            draft_percent: 0.into(),
            padding_tiles: 1.into(),
            route: Route::Straight,
            squeeze: Squeeze::Never,
            haul_tiles: 30.into(),
            known_tiles: 0.into(),
            swimmers_percent: 0.into(),
            far_tiles: 0.into(),
            cramped_padding_tiles: None,
            workers_per_site: 0.into(),
            retry_ticks: 0.into(),
            searches_per_turn: 0.into(),
            march_warriors: 20.into(),
            calm_tiles: 6.into(),
            stall_ticks: 0.into(),
            unfed_guests: 1.into(),
            priority: Priority::Medium,
        }
    }
}

impl ConstructionSettings {
    /// The most workers on a site of `blueprint`.
    pub(crate) fn crew(&self, blueprint: &Blueprint) -> u32 {
        Some(blueprint.most_workers.get()).filter(|&own| own > 0).unwrap_or(self.most_workers.get())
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
