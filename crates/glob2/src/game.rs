//! What a file holds.

use world::{Footing, Layer, PerRole, Phase, Pos, Precedence, Rect, Skills, TileSet, UnitRole};

use crate::{BuildingType, Resource, limits};

/// A map or a saved game. Positions are wrapped onto the map, and masks have bit `t` for team `t`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The name stored in the file.
    pub name: String,
    /// The minor version of the file's layout.
    pub version: u32,
    /// Whether it is a saved game.
    pub saved: bool,
    /// Steps played; 0 in a map.
    pub tick: u32,
    /// The ground: a torus with 8 neighbours, whose sides are powers of two.
    pub cells: Layer<Cell>,
    /// The teams, by number.
    pub teams: Vec<Team>,
}

impl Game {
    /// The most teams in a game.
    pub const MAX_TEAMS: usize = 32;
    /// The most units of a team, and the most buildings and flags.
    pub const SLOTS: usize = 1024;
    /// The longest side that the game's editor offers, and that one order can paint.
    pub const MAX_PLAYED_SIDE: u32 = 512;

    /// A map of `cells` for `teams`.
    pub fn new(name: impl Into<String>, cells: Layer<Cell>, teams: Vec<Team>) -> Self {
        let version = *limits::VERSIONS.end();
        Self { name: name.into(), version, saved: false, tick: 0, cells, teams }
    }

    /// What stops a ground unit, other units aside.
    pub fn obstacles(&self, swims: bool) -> TileSet {
        let too_deep = |ground| ground == Ground::Water && !swims;
        let mut obstacles =
            self.cells.select(|cell| cell.resource.is_some() || too_deep(cell.ground));
        let buildings = self.teams.iter().flat_map(|team| &team.buildings);
        for building in buildings.filter(|building| !building.model.kind().is_flag()) {
            obstacles.insert_rect(Rect::square(building.pos, building.model.rules().side.into()));
        }
        obstacles
    }
}

/// The terrain of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Ground {
    /// Takes buildings, and every resource but algae.
    Grass,
    /// Can be walked on, and keeps crops from growing.
    Sand,
    /// Takes swimmers and algae, and lets crops grow.
    Water,
    /// A mix of sand with grass or water, which can be walked on.
    Shore,
}

impl Ground {
    /// The terrain of the game's tile picture number `tile`.
    pub(crate) const fn from_tile(tile: u16) -> Self {
        match tile {
            0..16 => Self::Grass,
            128..144 => Self::Sand,
            256..272 => Self::Water,
            _ => Self::Shore,
        }
    }

    /// What it allows.
    pub const fn terrain(self) -> Footing {
        match self {
            Self::Grass => Footing::Buildable,
            Self::Sand | Self::Shore => Footing::Walkable,
            Self::Water => Footing::Water,
        }
    }
}

/// One tile of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its terrain.
    pub ground: Ground,
    /// What lies on it.
    pub resource: Option<Resource>,
    /// How much of that.
    pub amount: u8,
    /// Whether the map lets resources grow here.
    pub grows: bool,
    /// The teams that have discovered it.
    pub discovered: u32,
    /// The teams that have forbidden it.
    pub forbidden: u32,
    /// The teams that guard it.
    pub guard: u32,
    /// The teams that clear it.
    pub clearing: u32,
}

impl Cell {
    /// Bare, undiscovered ground.
    pub const fn new(ground: Ground) -> Self {
        let (resource, grows) = (None, true);
        Self {
            ground,
            resource,
            amount: 0,
            grows,
            discovered: 0,
            forbidden: 0,
            guard: 0,
            clearing: 0,
        }
    }
}

/// A team and its pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Team {
    /// Where it began.
    pub start: Pos,
    /// Its colour: red, green and blue.
    pub colour: [u8; 3],
    /// Its units, in slot order.
    pub units: Vec<Unit>,
    /// Its buildings, sites and flags, in slot order.
    pub buildings: Vec<Building>,
}

/// A unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its kind.
    pub role: UnitRole,
    /// Where it is; under a building if it is indoors.
    pub pos: Pos,
    /// Hit points left. It dies below 0.
    pub hp: i32,
    /// Food left.
    pub food: i32,
    /// Its levels, from 0 to 3. An explorer's fighting is its attack on ground units.
    pub skills: Skills,
    /// Its experience level.
    pub rank: u8,
    /// What it carries.
    pub load: Option<Resource>,
}

impl Unit {
    /// A newborn unit.
    pub fn new(role: UnitRole, pos: Pos) -> Self {
        let (hp, food) = (crate::UnitRules::of(role).hp.into(), crate::UnitRules::FULL_FOOD as i32);
        Self { role, pos, hp, food, skills: Skills::default(), rank: 0, load: None }
    }
}

/// A building, site or flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// Its kind and level.
    pub model: BuildingType,
    /// Its top left tile; for a flag, its centre.
    pub pos: Pos,
    /// Where it is in its life.
    pub phase: Phase,
    /// Hit points left.
    pub hp: i32,
    /// What it holds, by [`Resource`].
    pub stock: [u16; 8],
    /// How many units it asks for.
    pub staff_wanted: u8,
    /// How soon it gets them.
    pub precedence: Precedence,
    /// If it is a swarm: in which proportions it breeds.
    pub ratios: PerRole<u8>,
    /// If it is a swarm: ticks of breeding left before the next birth.
    pub countdown: u8,
    /// If it is a tower: bullets left.
    pub bullets: u8,
    /// If it is a flag: its reach in tiles.
    pub radius: u8,
    /// If it is a flag: the least level of its units.
    pub min_level: u8,
    /// The teams that have seen it.
    pub seen_by: u32,
}

impl Building {
    /// An empty building as the game's editor places it. It asks for one unit, and a swarm breeds
    /// workers.
    pub fn new(model: BuildingType, pos: Pos) -> Self {
        let site = if model.level() == 0 { Phase::Construction } else { Phase::Upgrade };
        Self {
            model,
            pos,
            phase: if model.is_site() { site } else { Phase::Finished },
            hp: if model.is_site() { 1 } else { model.rules().hp.into() },
            stock: [0; 8],
            staff_wanted: 1,
            precedence: Precedence::Normal,
            ratios: PerRole { workers: 1, explorers: 0, warriors: 0 },
            countdown: 150,
            bullets: 0,
            radius: 0,
            min_level: 0,
            seen_by: 0,
        }
    }
}
