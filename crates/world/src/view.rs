use std::collections::BTreeMap;

use crate::{
    Ability, Building, BuildingKindId, BuildingRole, Catalogue, Deposit, ForeignBuilding,
    ForeignUnit, Grid, Map, Phase, Pos, Rect, ResearchId, Stock, TeamId, TileSet, Unit, UnitKind,
    UnitRole,
};

/// All that one team knows. The host keeps one for each player and refreshes it in place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct World {
    /// The kinds of things in this game.
    pub catalogue: Catalogue,
    /// Whose knowledge this is.
    pub team: TeamId,
    /// Where the team began.
    pub start: Pos,
    /// Steps of the game so far.
    pub tick: u32,
    /// The ground, as far as it is discovered.
    pub map: Map,
    /// The team's buildings, sites and flags.
    pub buildings: Vec<Building>,
    /// The team's units.
    pub units: Vec<Unit>,
    /// The hostile teams that are still alive.
    pub enemies: Vec<TeamId>,
    /// Other teams' buildings that have been seen and still stand.
    pub foreign_buildings: Vec<ForeignBuilding>,
    /// Other teams' units in sight.
    pub foreign_units: Vec<ForeignUnit>,
    /// What the team can spend now: all that it has, less the price of whatever it has begun.
    #[cfg_attr(feature = "serde", serde(default))]
    pub treasury: Stock,
    /// The most [`population`](Self::population) that the team may have now, if there is a limit.
    pub population_limit: Option<u32>,
    /// The known deposits that have not run out.
    #[cfg_attr(feature = "serde", serde(default))]
    pub deposits: Vec<Deposit>,
    /// The other teams of its side that are still alive.
    #[cfg_attr(feature = "serde", serde(default))]
    pub allies: Vec<TeamId>,
    /// What the team has researched, and what others are known to have.
    #[cfg_attr(feature = "serde", serde(default))]
    pub researched: Vec<(TeamId, ResearchId)>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) tallies: BTreeMap<String, u32>,
}

impl World {
    /// A world at tick 0 in which `team` owns nothing and has seen nothing.
    pub fn new(catalogue: Catalogue, grid: Grid, team: TeamId, start: Pos) -> Self {
        Self {
            catalogue,
            team,
            start,
            tick: 0,
            map: Map::new(grid),
            buildings: Vec::new(),
            units: Vec::new(),
            enemies: Vec::new(),
            foreign_buildings: Vec::new(),
            foreign_units: Vec::new(),
            treasury: Stock::default(),
            population_limit: None,
            deposits: Vec::new(),
            allies: Vec::new(),
            researched: Vec::new(),
            tallies: BTreeMap::new(),
        }
    }

    /// The shape of the map.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.map.grid()
    }

    /// How long a step of the first kind of worker takes: the measure of this game's time.
    pub fn step_ticks(&self) -> u32 {
        let worker = self.catalogue.units.iter().find(|kind| kind.role == UnitRole::Worker);
        worker.map_or(1, |kind| kind.step_ticks.clamp(1, 1 << 16))
    }

    /// A count that only this game keeps, such as `deserters`; 0 until it is set.
    pub fn tally(&self, name: &str) -> u32 {
        self.tallies.get(name).copied().unwrap_or(0)
    }

    /// Shows such a count to the modules that are written for this game.
    pub fn set_tally(&mut self, name: &str, count: u32) {
        if self.tally(name) != count {
            self.tallies.insert(name.to_owned(), count);
        }
    }

    /// The tiles that one of the team's buildings covers: none, for a flag.
    pub fn footprint(&self, building: &Building) -> Rect {
        self.catalogue.footprint(building.kind, building.level, building.pos)
    }

    /// Whether one of the team's buildings is a flag.
    pub fn is_flag(&self, building: &Building) -> bool {
        matches!(self.catalogue.building_role(building.kind), BuildingRole::Flag(_))
    }

    /// The tiles that another team's building covers.
    pub fn foreign_footprint(&self, building: &ForeignBuilding) -> Rect {
        self.catalogue.footprint(building.kind, building.level, building.pos)
    }

    /// The tiles that the buildings of all teams cover.
    pub fn building_tiles(&self) -> TileSet {
        let mut tiles = TileSet::new(self.grid());
        let own = self.buildings.iter().map(|building| self.footprint(building));
        let foreign = self.foreign_buildings.iter().map(|it| self.foreign_footprint(it));
        own.chain(foreign).for_each(|area| tiles.insert_rect(area));
        tiles
    }

    /// How much of the population limit the team's units take, those in training too.
    pub fn population(&self) -> u32 {
        let trainees = self.buildings.iter().filter_map(Building::trainee);
        let kinds = self.units.iter().map(|unit| unit.kind).chain(trainees);
        let sizes = kinds.filter_map(|kind| Some(self.catalogue.unit(kind)?.population));
        sizes.fold(0, u32::saturating_add)
    }

    /// Whether the team has a building, past being a new site, of each of `kinds`.
    pub fn has_each(&self, kinds: &[BuildingKindId]) -> bool {
        let built = self.buildings.iter().filter(|building| building.phase != Phase::Construction);
        kinds.iter().all(|&kind| built.clone().any(|it| self.catalogue.counts_as(it.kind, kind)))
    }

    /// Whether the team has the buildings and the research that `kind` needs.
    pub fn may_train(&self, kind: &UnitKind) -> bool {
        self.has_each(&kind.requires) && kind.after.is_none_or(|id| self.has_researched(id))
    }

    /// How much more [`population`](Self::population) the team may have now, if there is a limit.
    pub fn room(&self) -> Option<u32> {
        let limit =
            self.population_limit.into_iter().chain(self.catalogue.most_population).min()?;
        Some(limit.saturating_sub(self.population()))
    }

    /// The team's finished buildings that accept any resource.
    pub fn depots(&self) -> impl Iterator<Item = &Building> + Clone {
        self.buildings
            .iter()
            .filter(|it| it.phase == Phase::Finished && self.catalogue.is_depot(it.kind))
    }

    /// The footprints of the team's buildings, and of its sites that have been begun.
    pub fn town(&self) -> impl Iterator<Item = Rect> + Clone {
        self.buildings
            .iter()
            .filter(|it| it.hp > 0 && !self.is_flag(it))
            .map(|it| self.footprint(it))
    }

    /// The team's finished buildings with `role`.
    pub fn finished(&self, role: BuildingRole) -> impl Iterator<Item = &Building> + Clone {
        self.buildings.iter().filter(move |building| {
            building.phase == Phase::Finished && self.catalogue.building_role(building.kind) == role
        })
    }

    /// The level to which the team can train `ability`, or will again once its works are done; 0 if it cannot.
    pub fn training(&self, ability: Ability) -> u8 {
        let trains =
            |b: &&Building| self.catalogue.building_role(b.kind) == BuildingRole::Trains(ability);
        let taught = |building: &Building| match building.phase {
            Phase::Construction | Phase::Upgrade => building.level,
            _ => building.level.saturating_add(1),
        };
        self.buildings.iter().filter(trains).map(taught).max().unwrap_or(0)
    }

    /// The team's units with `role`.
    pub fn units_of(&self, role: UnitRole) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| self.catalogue.unit_role(unit.kind) == Some(role))
    }

    /// How many units with `role` the team has.
    pub fn count(&self, role: UnitRole) -> u32 {
        self.units_of(role).count() as u32
    }

    /// The living enemies' units with `role` that are in sight.
    pub fn enemy_units(&self, role: UnitRole) -> impl Iterator<Item = &ForeignUnit> + Clone {
        self.foreign_units.iter().filter(move |unit| {
            self.catalogue.unit_role(unit.kind) == Some(role) && self.enemies.contains(&unit.team)
        })
    }

    /// The living enemies' known buildings.
    pub fn enemy_buildings(&self) -> impl Iterator<Item = &ForeignBuilding> + Clone {
        self.foreign_buildings.iter().filter(|building| self.enemies.contains(&building.team))
    }
}
