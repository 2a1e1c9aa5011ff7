use world::{UnitKindId, UnitRole};

/// The id in the [`catalogue`](crate::catalogue) of the one kind of unit with `role`. It is also
/// the game's number for that kind.
pub const fn unit_kind(role: UnitRole) -> UnitKindId {
    UnitKindId(role as u8)
}

/// The role of a kind of unit in the [`catalogue`](crate::catalogue).
pub fn unit_role(kind: UnitKindId) -> Option<UnitRole> {
    UnitRole::ALL.get(usize::from(kind.0)).copied()
}

/// A kind of unit in the standard table. Arrays go by level; an action lasts 256 / speed ticks, and
/// speed 0 means that the unit cannot do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitRules {
    /// Hit points when whole.
    pub hp: u16,
    /// It is hurt at this many hit points or fewer.
    pub hurt_at: u16,
    /// It is hungry at this much food or less, unless it carries a load.
    pub hungry_at: u32,
    /// Subtracted from every blow and bullet.
    pub armour: u8,
    /// Armour lost for each kind of fruit in its last meal.
    pub armour_per_fruit: u8,
    /// Speed on land; for an explorer, in the air.
    pub walk: [u8; 4],
    /// Speed in water.
    pub swim: [u8; 4],
    /// Speed of delivering a load.
    pub build: [u8; 4],
    /// Speed of harvesting.
    pub harvest: [u8; 4],
    /// Speed of striking.
    pub attack_speed: [u8; 4],
    /// Damage of a blow; for an explorer, of its attack on ground units.
    pub strength: [u8; 4],
    /// Damage of its attack on explorers.
    pub air_attack: u8,
    /// Experience level n + 1 takes (n + 1) squared times this much damage dealt.
    pub experience_step: u8,
}

impl UnitRules {
    /// The highest level of any ability.
    pub const TOP_LEVEL: u8 = 3;
    /// Food after a meal.
    pub const FULL_FOOD: u32 = 150_000;
    /// Food spent on each action outdoors.
    pub const FOOD_PER_ACTION: u32 = 425;
    /// A worker with a load is hungry at this much food or less.
    pub const LADEN_HUNGRY_AT: u32 = 15_000;

    /// The rules for the kind of unit with `role`.
    pub const fn of(role: UnitRole) -> &'static Self {
        match role {
            UnitRole::Worker => &WORKER,
            UnitRole::Explorer => &EXPLORER,
            UnitRole::Warrior => &WARRIOR,
        }
    }
}

const WORKER: UnitRules = UnitRules {
    hp: 200,
    hurt_at: 60,
    hungry_at: 37_500,
    armour: 0,
    armour_per_fruit: 0,
    walk: [16, 21, 26, 30],
    swim: [0, 10, 20, 30],
    build: [8, 12, 16, 20],
    harvest: [8, 9, 10, 11],
    attack_speed: [0; 4],
    strength: [0; 4],
    air_attack: 0,
    experience_step: 0,
};

const EXPLORER: UnitRules = UnitRules {
    hp: 38,
    hurt_at: 11,
    armour_per_fruit: 1,
    walk: [28; 4],
    swim: [0; 4],
    build: [0; 4],
    harvest: [0; 4],
    strength: [0, 0, 0, 8],
    air_attack: 6,
    experience_step: 50,
    ..WORKER
};

const WARRIOR: UnitRules = UnitRules {
    hp: 250,
    hurt_at: 75,
    hungry_at: 30_000,
    armour: 10,
    armour_per_fruit: 10,
    swim: [0, 8, 16, 24],
    build: [0; 4],
    harvest: [0; 4],
    attack_speed: [12, 16, 22, 28],
    strength: [13, 14, 15, 16],
    experience_step: 20,
    ..WORKER
};
