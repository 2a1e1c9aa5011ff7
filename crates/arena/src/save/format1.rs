//! A game as format 1 wrote it. Postcard goes by position, so these types must never change. They
//! serialize as the first edition of format 2, which is how an old save is brought up to date.

use serde::{Deserialize, Serialize, Serializer};
use world::stored::Runs;

#[derive(Serialize, Deserialize)]
pub(super) struct Sim {
    tick: u64,
    dice: Dice,
    land: Land,
    teams: Vec<Team>,
    seats: u8,
    units: Vec<(u16, Unit)>,
    buildings: Vec<(u16, Building)>,
    projects: Vec<Project>,
    bullets: Vec<Bullet>,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct Dice {
    x: u64,
}

#[derive(Serialize, Deserialize)]
struct Land {
    torus: Torus,
    #[serde(serialize_with = "runs")]
    plots: Vec<Plot>,
    surveys: Vec<Survey>,
}

#[derive(Serialize, Deserialize)]
struct Torus {
    x_bits: u8,
    y_bits: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Plot {
    ground: Ground,
    resource: Option<Resource>,
    amount: u8,
    grows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Ground {
    Grass,
    Sand,
    Water,
    Shore,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Resource {
    Wood,
    Wheat,
    Papyrus,
    Stone,
    Algae,
    Cherry,
    Orange,
    Prune,
}

#[derive(Serialize, Deserialize)]
struct Survey {
    discovered: Board,
    explored: Board,
    visible: Board,
    sighted: Board,
    areas: [Board; 3],
}

#[derive(Serialize, Deserialize)]
struct Team {
    start: u32,
    alive: bool,
    banned_until: u64,
    hiring_due: bool,
    known_crops: u8,
    births: u32,
    deaths: u32,
}

#[derive(Serialize, Deserialize)]
struct Unit {
    wakes: u64,
    action_ends: u64,
    effort: u8,
    action: Action,
    team: u8,
    role: UnitRole,
    spot: u32,
    hp: i16,
    food: u32,
    fruit: u8,
    skills: [u8; 4],
    experience: u32,
    rank: u8,
    condition: Condition,
    job: Job,
    load: Option<Resource>,
    weed: Option<u32>,
    route: Vec<u32>,
    jams: u8,
    heading: u8,
    idle_since: u64,
    baffled_until: u64,
    cooldown: u8,
    alarm_until: u64,
}

#[derive(Serialize, Deserialize)]
enum Action {
    Step,
    Stand,
    Harvest(u32),
    Deliver,
    Clear(u32),
    Strike(u32),
    Recover,
    Enter,
    Inside,
    Linger,
    Leave,
}

#[derive(Serialize, Deserialize)]
enum UnitRole {
    Worker,
    Explorer,
    Warrior,
}

#[derive(Serialize, Deserialize)]
enum Condition {
    Healthy,
    Hungry,
    Hurt,
}

#[derive(Serialize, Deserialize)]
enum Job {
    Idle,
    Supply(u16, Resource),
    Flag(u16),
    Visit(u16),
}

#[derive(Serialize, Deserialize)]
struct Building {
    team: u8,
    model: u32,
    stage: Stage,
    spot: u32,
    hp: i16,
    stock: [u16; 8],
    staff_wanted: u8,
    staff_before: u8,
    staff_after: u8,
    precedence: Precedence,
    ratios: PerRole,
    bred: PerRole,
    countdown: u8,
    bullets: u8,
    radius: u8,
    min_level: u8,
    seen_by: u32,
    alarm_until: u64,
    rests_until: u64,
    vain_searches: u8,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Open,
    Emptying(Works),
    Site(Works),
    Demolition,
}

#[derive(Serialize, Deserialize)]
enum Works {
    Construction,
    Upgrade,
    Repair,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Precedence {
    Low,
    Normal,
    High,
}

#[derive(Serialize, Deserialize)]
struct PerRole {
    workers: u8,
    explorers: u8,
    warriors: u8,
}

#[derive(Serialize, Deserialize)]
struct Project {
    team: u8,
    kind: Kind,
    spot: u32,
    staff: u8,
    staff_after: u8,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Swarm,
    Inn,
    Hospital,
    Racetrack,
    Pool,
    Barracks,
    School,
    Tower,
    ExplorationFlag,
    WarFlag,
    ClearingFlag,
    Wall,
    Market,
}

#[derive(Serialize, Deserialize)]
struct Bullet {
    origin: u32,
    target: u32,
    lands: u64,
    damage: u8,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Conquest(u8),
    Prestige(u8),
    Draw,
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>")]
struct Board(Vec<u64>);

/// Empty boards take a byte each, and could fill memory.
impl TryFrom<Vec<u64>> for Board {
    type Error = &'static str;

    fn try_from(words: Vec<u64>) -> Result<Self, Self::Error> {
        (words.len() >= 64).then_some(Self(words)).ok_or("no map is that small")
    }
}

fn runs<S: Serializer>(plots: &[Plot], serializer: S) -> Result<S::Ok, S::Error> {
    Runs::of(plots).serialize(serializer)
}
