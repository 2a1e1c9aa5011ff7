/// A tower's weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gun {
    /// Its square reach from the tower's edge, in tiles.
    pub range: u8,
    /// Damage of a bullet, before armour.
    pub damage: u8,
    /// Ticks from one shot to the next.
    pub reload: u8,
    /// Bullets made from one stone.
    pub shots_per_stone: u8,
    /// The most bullets that it holds.
    pub magazine: u8,
    /// A bullet's speed, in 8,192ths of a tile per tick.
    pub speed: u16,
}

/// One level of a kind of building, finished and as a site. Amounts go by
/// [`Resource`](crate::Resource).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildingRules {
    /// The side of its footprint; 0 for a flag.
    pub side: u8,
    /// The loads that its site needs.
    pub cost: [u16; 8],
    /// The most that it stores when finished.
    pub capacity: [u16; 8],
    /// Hit points when whole.
    pub hp: u16,
    /// Hit points that its site gains with each load.
    pub hp_per_load: u16,
    /// Armour when finished.
    pub armour: u8,
    /// Armour as a site.
    pub site_armour: u8,
    /// How many guests it takes.
    pub places: u8,
    /// The length of a visit, in actions after the first.
    pub visit: u8,
    /// How far it sees from its edge when finished.
    pub sight: u8,
    /// How far it sees as a site.
    pub site_sight: u8,
    /// What it adds to its team's prestige when finished.
    pub prestige: u8,
    /// Its weapon.
    pub gun: Option<Gun>,
}

/// `cost` is wood, wheat, stone and algae; `armour` is finished and as a site.
const fn level(side: u8, cost: [u16; 4], hp: u16, per_load: u16, armour: [u8; 2]) -> BuildingRules {
    BuildingRules {
        side,
        cost: [cost[0], cost[1], 0, cost[2], cost[3], 0, 0, 0],
        capacity: [0; 8],
        hp,
        hp_per_load: per_load,
        armour: armour[0],
        site_armour: armour[1],
        places: 0,
        visit: 0,
        sight: 1,
        site_sight: 1,
        prestige: 0,
        gun: None,
    }
}

impl BuildingRules {
    const fn hosts(self, places: u8, visit: u8) -> Self {
        Self { places, visit, ..self }
    }

    const fn stores(self, wheat: u16, fruit: u16) -> Self {
        Self { capacity: [0, wheat, 0, 0, 0, fruit, fruit, fruit], ..self }
    }

    const fn sees(self, sight: u8, site_sight: u8) -> Self {
        Self { sight, site_sight, ..self }
    }

    const fn shoots(self, gun: [u8; 5], speed: u16) -> Self {
        let [range, damage, reload, shots_per_stone, magazine] = gun;
        let gun = Some(Gun { range, damage, reload, shots_per_stone, magazine, speed });
        Self { capacity: [0, 0, 0, 4, 0, 0, 0, 0], gun, ..self }
    }
}

pub(super) const SWARM: &[BuildingRules] =
    &[level(4, [0, 35, 0, 0], 700, 20, [0, 0]).stores(20, 0).sees(4, 1)];
pub(super) const INN: &[BuildingRules] = &[
    level(2, [3, 0, 0, 0], 200, 67, [0, 0]).hosts(4, 24).stores(10, 40),
    level(2, [8, 0, 0, 0], 500, 38, [5, 0]).hosts(7, 15).stores(30, 80),
    level(3, [7, 0, 5, 0], 700, 17, [10, 5]).hosts(17, 9).stores(50, 200),
];
pub(super) const HOSPITAL: &[BuildingRules] = &[
    level(2, [3, 0, 0, 0], 260, 87, [5, 0]).hosts(2, 30),
    level(2, [8, 0, 0, 0], 500, 30, [5, 0]).hosts(5, 18),
    level(2, [3, 0, 5, 0], 700, 25, [10, 5]).hosts(7, 6),
];
pub(super) const RACETRACK: &[BuildingRules] = &[
    level(4, [6, 0, 1, 0], 675, 97, [5, 0]).hosts(2, 21),
    level(6, [10, 0, 5, 0], 1000, 22, [10, 5]).hosts(4, 21),
    level(6, [15, 0, 5, 0], 1500, 25, [12, 10]).hosts(6, 24),
];
pub(super) const POOL: &[BuildingRules] = &[
    level(4, [8, 0, 0, 0], 675, 97, [5, 0]).hosts(2, 21),
    level(6, [12, 6, 0, 0], 1000, 19, [8, 5]).hosts(4, 21),
    level(6, [8, 4, 6, 8], 1500, 20, [12, 8]).hosts(6, 24),
];
pub(super) const BARRACKS: &[BuildingRules] = &[
    level(4, [7, 0, 0, 0], 440, 63, [5, 0]).hosts(2, 21),
    level(4, [3, 0, 10, 0], 800, 28, [10, 5]).hosts(4, 30),
    level(4, [10, 0, 10, 0], 1300, 25, [12, 10]).hosts(5, 42),
];
pub(super) const SCHOOL: &[BuildingRules] = &[
    level(2, [7, 0, 0, 2], 360, 40, [3, 0]).hosts(4, 21),
    level(2, [5, 0, 5, 12], 520, 8, [8, 3]).hosts(7, 33),
    BuildingRules { prestige: 50, ..level(2, [7, 4, 12, 10], 700, 6, [12, 8]).hosts(9, 42) },
];
pub(super) const TOWER: &[BuildingRules] = &[
    level(2, [6, 0, 0, 0], 480, 80, [8, 0]).sees(6, 1).shoots([5, 30, 40, 3, 12], 5000),
    level(2, [10, 0, 14, 0], 1440, 40, [12, 8]).sees(7, 5).shoots([7, 40, 38, 4, 16], 5700),
    level(2, [8, 0, 14, 2], 2000, 24, [15, 12]).sees(8, 6).shoots([9, 50, 36, 7, 20], 7000),
];
pub(super) const WALL: &[BuildingRules] = &[level(1, [0, 0, 1, 0], 180, 180, [10, 0])];
pub(super) const MARKET: &[BuildingRules] =
    &[level(3, [4, 0, 4, 0], 400, 50, [6, 0]).stores(0, 200)];
pub(super) const FLAG: &BuildingRules = &level(0, [0; 4], 0, 0, [0, 0]).sees(0, 0);
