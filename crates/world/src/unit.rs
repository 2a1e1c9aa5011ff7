use std::ops::{Index, IndexMut};

use crate::{
    Activity, BuildingId, BuildingKindId, Kind, Pos, ResearchId, ResourceId, Stock, TeamId, UnitId,
    UnitKindId, Weapon,
};

/// What a unit is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum UnitRole {
    /// Harvests and builds.
    Worker,
    /// Discovers the map.
    Explorer,
    /// Fights.
    Warrior,
}

impl UnitRole {
    /// Every role.
    pub const ALL: [Self; 3] = [Self::Worker, Self::Explorer, Self::Warrior];
}

/// One value for each [`UnitRole`], which also indexes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PerRole<T> {
    /// The value for workers.
    pub workers: T,
    /// The value for explorers.
    pub explorers: T,
    /// The value for warriors.
    pub warriors: T,
}

impl<T> PerRole<T> {
    /// `value(role)` for each role.
    pub fn from_fn(value: impl FnMut(UnitRole) -> T) -> Self {
        let [workers, explorers, warriors] = UnitRole::ALL.map(value);
        Self { workers, explorers, warriors }
    }
}

impl<T> Index<UnitRole> for PerRole<T> {
    type Output = T;

    fn index(&self, role: UnitRole) -> &T {
        match role {
            UnitRole::Worker => &self.workers,
            UnitRole::Explorer => &self.explorers,
            UnitRole::Warrior => &self.warriors,
        }
    }
}

impl<T> IndexMut<UnitRole> for PerRole<T> {
    fn index_mut(&mut self, role: UnitRole) -> &mut T {
        match role {
            UnitRole::Worker => &mut self.workers,
            UnitRole::Explorer => &mut self.explorers,
            UnitRole::Warrior => &mut self.warriors,
        }
    }
}

/// How a kind of unit gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Travel {
    /// Round whatever is in its way.
    #[default]
    Walks,
    /// Over walls, water, deposits and buildings, though onto no tile that another unit has.
    Flies,
}

/// A kind of unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct UnitKind {
    /// What reports call it.
    pub name: String,
    /// What it is for.
    pub role: UnitRole,
    /// What it takes from the treasury.
    #[cfg_attr(feature = "serde", serde(default))]
    pub price: Stock,
    /// The kinds of building of which one each must stand before it is trained.
    #[cfg_attr(feature = "serde", serde(default))]
    pub requires: Vec<BuildingKindId>,
    /// How much of the population limit it takes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub population: u32,
    /// Its hit points when whole; 0 if that is not known.
    #[cfg_attr(feature = "serde", serde(default))]
    pub hp: u32,
    /// How it fights.
    pub weapon: Option<Weapon>,
    /// How long a step takes; 0 counts as 1.
    #[cfg_attr(feature = "serde", serde(default))]
    pub step_ticks: u32,
    /// How long its training takes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub train_ticks: u32,
    /// What is taken off each blow at it, which still takes at least 1.
    #[cfg_attr(feature = "serde", serde(default))]
    pub armour: u32,
    /// What its blows take more from each of these kinds.
    #[cfg_attr(feature = "serde", serde(default))]
    pub bonuses: Vec<(Kind, u32)>,
    /// Whether it flies.
    #[cfg_attr(feature = "serde", serde(default))]
    pub travel: Travel,
    /// What must have been researched before it is trained.
    pub after: Option<ResearchId>,
}

impl UnitKind {
    /// A kind of unit that is free, takes no room and has no weapon.
    pub fn new(name: impl Into<String>, role: UnitRole) -> Self {
        let (price, requires, population, hp, weapon, step_ticks, train_ticks) = Default::default();
        let (armour, bonuses, travel, after) = Default::default();
        Self {
            name: name.into(),
            role,
            price,
            requires,
            population,
            hp,
            weapon,
            step_ticks,
            train_ticks,
            armour,
            bonuses,
            travel,
            after,
        }
    }
}

/// Something that a unit can be trained in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ability {
    /// Speed on land.
    Walk,
    /// Crossing water, which takes level 1.
    Swim,
    /// Harvesting and building. A building of level n takes workers of level n or more.
    Work,
    /// Fighting.
    Fight,
}

/// A unit's level in each [`Ability`], which indexes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Skills([u8; 4]);

impl Index<Ability> for Skills {
    type Output = u8;

    #[inline]
    fn index(&self, ability: Ability) -> &u8 {
        &self.0[ability as usize]
    }
}

impl IndexMut<Ability> for Skills {
    #[inline]
    fn index_mut(&mut self, ability: Ability) -> &mut u8 {
        &mut self.0[ability as usize]
    }
}

/// Whether a unit is fit for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Condition {
    /// It can be hired.
    Healthy,
    /// It wants a meal.
    Hungry,
    /// It wants healing.
    Hurt,
}

/// What a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Job {
    /// Nothing. If it is hungry or hurt, it has found no place to go.
    Idle,
    /// Supplying this building, or serving this flag.
    Working(BuildingId),
    /// On its way to this building, or inside it, to eat, heal or train.
    Visiting(BuildingId),
}

/// One of the team's own units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Unit {
    /// Its kind.
    pub kind: UnitKindId,
    /// Where it is.
    pub pos: Pos,
    /// Hit points left.
    pub hp: u32,
    /// Whether it is fit for a job.
    pub condition: Condition,
    /// What it is doing.
    pub job: Job,
    /// Its training.
    pub skills: Skills,
    /// Whether an enemy struck it in the last few seconds.
    pub under_attack: bool,
    /// The host's number for it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub id: UnitId,
    /// The load that it carries.
    pub cargo: Option<ResourceId>,
    /// What it is in the middle of.
    pub activity: Option<Activity>,
}

impl Unit {
    /// A healthy, idle, untrained unit.
    pub fn new(kind: UnitKindId, pos: Pos, hp: u32) -> Self {
        let (condition, job, skills) = (Condition::Healthy, Job::Idle, Skills::default());
        let (under_attack, id, cargo, activity) = Default::default();
        Self { kind, pos, hp, condition, job, skills, under_attack, id, cargo, activity }
    }

    /// Whether it can cross water.
    pub fn swims(&self) -> bool {
        self.skills[Ability::Swim] > 0
    }

    /// Whether it is healthy and idle, and so can be hired.
    pub fn is_free(&self) -> bool {
        self.condition == Condition::Healthy && self.job == Job::Idle
    }
}

/// Another team's unit that is in sight now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ForeignUnit {
    /// Its owner.
    pub team: TeamId,
    /// Its kind.
    pub kind: UnitKindId,
    /// Where it is.
    pub pos: Pos,
    /// The host's number for it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub id: UnitId,
    /// Its hit points, if the game shows them.
    pub hp: Option<u32>,
    /// What it is in the middle of, if the game shows that.
    pub activity: Option<Activity>,
}

impl ForeignUnit {
    /// A unit of `team`.
    pub fn new(team: TeamId, kind: UnitKindId, pos: Pos) -> Self {
        Self { team, kind, pos, id: UnitId::default(), hp: None, activity: None }
    }
}
