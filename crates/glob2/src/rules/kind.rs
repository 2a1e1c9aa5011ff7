use world::{Ability, BuildingKindId, BuildingRole, FlagRole, Skills};

use super::building::{self, BuildingRules};

/// A kind of building or flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// Breeds units.
    Swarm,
    /// Feeds them.
    Inn,
    /// Heals them.
    Hospital,
    /// Trains walking.
    Racetrack,
    /// Trains swimming.
    Pool,
    /// Trains fighting.
    Barracks,
    /// Trains harvesting and building.
    School,
    /// Shoots.
    Tower,
    /// Calls explorers.
    ExplorationFlag,
    /// Calls warriors.
    WarFlag,
    /// Calls workers to cut resources away.
    ClearingFlag,
    /// Blocks one tile.
    Wall,
    /// Stores fruit for the whole team.
    Market,
}

impl Kind {
    /// Every kind, in the game's order.
    pub const ALL: [Self; 13] = [
        Self::Swarm,
        Self::Inn,
        Self::Hospital,
        Self::Racetrack,
        Self::Pool,
        Self::Barracks,
        Self::School,
        Self::Tower,
        Self::ExplorationFlag,
        Self::WarFlag,
        Self::ClearingFlag,
        Self::Wall,
        Self::Market,
    ];

    /// Its id in the [`catalogue`](crate::catalogue).
    pub const fn id(self) -> BuildingKindId {
        BuildingKindId(self as u8)
    }

    /// The kind with an id of the [`catalogue`](crate::catalogue).
    pub fn from_id(id: BuildingKindId) -> Option<Self> {
        Self::ALL.get(usize::from(id.0)).copied()
    }

    /// Its name in the [`catalogue`](crate::catalogue).
    pub const fn name(self) -> &'static str {
        self.row().0
    }

    /// What it is for.
    pub const fn role(self) -> BuildingRole {
        self.row().1
    }

    /// Its levels, from 0. A flag has none.
    pub const fn levels(self) -> &'static [BuildingRules] {
        self.row().2
    }

    /// Whether it is a flag.
    pub const fn is_flag(self) -> bool {
        matches!(self, Self::ExplorationFlag | Self::WarFlag | Self::ClearingFlag)
    }

    /// The largest radius that the game's interface gives this kind of flag; 0 for a building.
    pub const fn max_radius(self) -> u8 {
        match self {
            Self::ExplorationFlag => 20,
            Self::WarFlag => 8,
            Self::ClearingFlag => 14,
            _ => 0,
        }
    }

    const fn row(self) -> (&'static str, BuildingRole, &'static [BuildingRules]) {
        use BuildingRole::{Breeds, Feeds, Flag, Heals, Other, Shoots, Trains};
        match self {
            Self::Swarm => ("swarm", Breeds, building::SWARM),
            Self::Inn => ("inn", Feeds, building::INN),
            Self::Hospital => ("hospital", Heals, building::HOSPITAL),
            Self::Racetrack => ("racetrack", Trains(Ability::Walk), building::RACETRACK),
            Self::Pool => ("pool", Trains(Ability::Swim), building::POOL),
            Self::Barracks => ("barracks", Trains(Ability::Fight), building::BARRACKS),
            Self::School => ("school", Trains(Ability::Work), building::SCHOOL),
            Self::Tower => ("tower", Shoots, building::TOWER),
            Self::ExplorationFlag => ("exploration_flag", Flag(FlagRole::Exploration), &[]),
            Self::WarFlag => ("war_flag", Flag(FlagRole::War), &[]),
            Self::ClearingFlag => ("clearing_flag", Flag(FlagRole::Clearing), &[]),
            Self::Wall => ("wall", Other, building::WALL),
            Self::Market => ("market", Other, building::MARKET),
        }
    }

    /// The type number of its level-0 site, or of the flag.
    const fn first_number(self) -> u8 {
        [0, 2, 8, 14, 20, 26, 32, 38, 44, 45, 46, 47, 49][self as usize]
    }
}

/// A kind at one of its levels, as a site or finished: what the game's type numbers name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u32", into = "u32"))]
pub struct BuildingType {
    kind: Kind,
    level: u8,
    site: bool,
}

impl BuildingType {
    /// What an order to create `kind` names: its site of level 0, or the flag.
    pub const fn first(kind: Kind) -> Self {
        Self { kind, level: 0, site: !kind.is_flag() }
    }

    /// The site of `kind` at `level`, if it has that level.
    pub fn site(kind: Kind, level: u8) -> Option<Self> {
        (usize::from(level) < kind.levels().len()).then_some(Self { kind, level, site: true })
    }

    /// The type that the game calls `number`, from 0 to 50.
    pub fn from_number(number: u32) -> Option<Self> {
        let number = u8::try_from(number).ok()?;
        let kind = Kind::ALL.into_iter().rfind(|kind| kind.first_number() <= number)?;
        if kind.is_flag() {
            return Some(Self::first(kind));
        }
        let rank = number - kind.first_number();
        Some(Self { site: rank.is_multiple_of(2), ..Self::site(kind, rank / 2)? })
    }

    /// The game's number for this type.
    pub const fn number(self) -> u32 {
        let finished = !self.site && !self.kind.is_flag();
        (self.kind.first_number() + 2 * self.level) as u32 + finished as u32
    }

    /// The same kind and level, finished.
    #[must_use]
    pub const fn finished(self) -> Self {
        Self { site: false, ..self }
    }

    /// The site that an order to improve it makes when it has `hp`: of its own level if it is
    /// damaged, and else of the next, if there is one.
    pub fn improved(self, hp: u32) -> Option<Self> {
        let is_whole = hp >= self.rules().hp.into();
        Self::site(self.kind, self.level + u8::from(is_whole))
    }

    /// Whether a worker with `skills` may supply it.
    pub fn employs(self, skills: Skills) -> bool {
        skills[Ability::Work] >= self.level
    }

    /// Its kind.
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// Its level; for a site, the level that it becomes.
    pub const fn level(self) -> u8 {
        self.level
    }

    /// Whether it is a site.
    pub const fn is_site(self) -> bool {
        self.site
    }

    /// The numbers of its level. All of a flag's are 0.
    #[inline]
    pub fn rules(self) -> &'static BuildingRules {
        self.kind.levels().get(usize::from(self.level)).unwrap_or(building::FLAG)
    }
}

impl From<BuildingType> for u32 {
    fn from(building: BuildingType) -> Self {
        building.number()
    }
}

impl TryFrom<u32> for BuildingType {
    type Error = crate::ReadError;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        Self::from_number(number)
            .ok_or(crate::ReadError::Value { field: "building type", value: number.into() })
    }
}
