//! What a careless or buggy game shows its players.

use context::world::Grid;
use context::world::{
    Ability, Action, Activity, Building, BuildingId, BuildingKindId, Condition, Deposit, Footing,
    ForeignBuilding, ForeignUnit, Job, KnownTile, Map, Phase, Pos, Rect, ResearchId, ResourceId,
    TeamId, Unit, UnitKindId, World,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::strategies::grids;

/// One change to a world, of a kind that no fair game would make.
#[derive(Clone, Debug)]
pub struct Lie(Change);

#[derive(Clone, Debug)]
enum Change {
    Building(Building),
    Replace(Index, Building),
    Vanish(Index),
    Wound(Index),
    Stock(Index, ResourceId, u16),
    /// Its staff, staff wanted, guests, radius, least level and share of workers.
    Numbers(Index, [u8; 6]),
    Survivors(usize),
    AllForgotten,
    Start(Pos),
    Units(Unit, usize),
    ForeignBuilding(ForeignBuilding),
    ForeignUnits(ForeignUnit, usize),
    Enemies(Vec<TeamId>),
    Ground(Rect, KnownTile),
    Tick(u32),
    Map(Grid),
    Funds(ResourceId, u32),
    PopulationLimit(Option<u32>),

    Deposit(Deposit),
    SetDeposit(Deposit),
    Researched(TeamId, ResearchId),
    /// Of any unit or building.
    Busy(Index, Activity),
    Progress(Index, u32),
}

impl Lie {
    /// Makes the change.
    pub fn tell(&self, world: &mut World) {
        let buildings = &mut world.buildings;
        let count = buildings.len();
        match self.0.clone() {
            Change::Replace(..)
            | Change::Vanish(_)
            | Change::Wound(_)
            | Change::Stock(..)
            | Change::Numbers(..)
            | Change::Progress(..)
                if count == 0 => {}
            Change::Building(building) => buildings.push(building),
            Change::Replace(at, building) => buildings[at.index(count)] = building,
            Change::Vanish(at) => _ = buildings.remove(at.index(count)),
            Change::Wound(at) => {
                let it = &mut buildings[at.index(count)];
                (it.hp, it.under_attack) = (it.hp / 2, true);
            }
            Change::Stock(at, kind, amount) => buildings[at.index(count)].stock.set(kind, amount),
            Change::Numbers(at, numbers) => {
                let it = &mut buildings[at.index(count)];
                [
                    it.staff,
                    it.staff_wanted,
                    it.guests,
                    it.radius,
                    it.min_level,
                    it.ratios.workers,
                ] = numbers;
            }
            Change::Survivors(count) => world.units.truncate(count),
            Change::AllForgotten => world.foreign_buildings.clear(),
            Change::Start(pos) => world.start = pos,
            Change::Units(unit, count) => world.units.extend(vec![unit; count]),
            Change::ForeignBuilding(building) => world.foreign_buildings.push(building),
            Change::ForeignUnits(unit, count) => world.foreign_units = vec![unit; count],
            Change::Enemies(teams) => world.enemies = teams,
            Change::Ground(area, tile) => {
                area.tiles(world.grid()).for_each(|pos| world.map.set(pos, tile));
            }
            Change::Tick(tick) => world.tick = tick,
            Change::Map(grid) => world.map = Map::new(grid),
            Change::Funds(resource, amount) => world.treasury.set(resource, amount),
            Change::PopulationLimit(limit) => world.population_limit = limit,
            Change::Deposit(deposit) => world.deposits.push(deposit),
            Change::SetDeposit(deposit) => world.set_deposit(deposit),
            Change::Researched(team, research) => world.researched.push((team, research)),
            Change::Busy(at, activity) => {
                let own = world
                    .units
                    .iter_mut()
                    .map(|it| &mut it.activity)
                    .chain(buildings.iter_mut().map(|it| &mut it.activity));
                let foreign = world
                    .foreign_units
                    .iter_mut()
                    .map(|it| &mut it.activity)
                    .chain(world.foreign_buildings.iter_mut().map(|it| &mut it.activity));
                let mut all: Vec<_> = own.chain(foreign).collect();
                if !all.is_empty() {
                    **at.get_mut(&mut all) = Some(activity);
                }
            }
            Change::Progress(at, progress) => buildings[at.index(count)].progress = progress,
        }
    }
}

/// Up to 24 lies about a world with the kinds of [`catalogue`](crate::catalogue). They shrink to fewer
/// and milder ones.
pub fn lies() -> impl Strategy<Value = Vec<Lie>> {
    let foreign_building = (team(), id(), kind(), pos(), level(), option::of(hp())).prop_map(
        |(team, id, kind, pos, level, hp)| {
            let mut building = ForeignBuilding::new(team, id, kind, pos);
            (building.level, building.hp) = (level, hp);
            building
        },
    );
    let foreign_unit = (team(), (0..4_u8).prop_map(UnitKindId), pos())
        .prop_map(|(team, kind, pos)| ForeignUnit::new(team, kind, pos));
    let change = prop_oneof![
        6 => building().prop_map(Change::Building),
        1 => (any::<Index>(), building()).prop_map(|(at, it)| Change::Replace(at, it)),
        2 => any::<Index>().prop_map(Change::Vanish),
        3 => any::<Index>().prop_map(Change::Wound),
        1 => (any::<Index>(), 0..5_u8, any::<u16>()).prop_map(|(at, kind, amount)| Change::Stock(at, ResourceId(kind), amount)),
        1 => any::<(Index, [u8; 6])>().prop_map(|(at, numbers)| Change::Numbers(at, numbers)),
        1 => prop_oneof![(0..10_usize).prop_map(Change::Survivors), Just(Change::AllForgotten), pos().prop_map(Change::Start)],
        6 => (unit(), 1..40_usize).prop_map(|(it, count)| Change::Units(it, count)),
        3 => foreign_building.prop_map(Change::ForeignBuilding),
        3 => (foreign_unit, 0..40_usize).prop_map(|(it, count)| Change::ForeignUnits(it, count)),
        1 => vec(team(), 0..3).prop_map(Change::Enemies),
        3 => (pos(), 1..9_u32, tile()).prop_map(|(at, side, it)| Change::Ground(Rect::square(at, side), it)),
        1 => select(&[0, 5000, u32::MAX - 99][..]).prop_map(Change::Tick),
        1 => grids(1..=12).prop_map(Change::Map),
        6 => economy(),
    ];
    vec(change.prop_map(Lie), 0..=24)
}

/// Lies that concern a game with a treasury.
fn economy() -> impl Strategy<Value = Change> {
    prop_oneof![
        (resource(), amount()).prop_map(|(resource, amount)| Change::Funds(resource, amount)),
        option::of(amount()).prop_map(Change::PopulationLimit),
        deposit().prop_map(Change::Deposit),
        deposit().prop_map(Change::SetDeposit),
        (team(), research()).prop_map(|(team, research)| Change::Researched(team, research)),
        (any::<Index>(), activity()).prop_map(|(at, activity)| Change::Busy(at, activity)),
        (any::<Index>(), amount()).prop_map(|(at, progress)| Change::Progress(at, progress)),
    ]
}

fn amount() -> impl Strategy<Value = u32> {
    select(&[20, 1, 0, 5_000_000, u32::MAX][..])
}

fn resource() -> impl Strategy<Value = ResourceId> {
    select(&[0, 0, 1, 15, 200][..]).prop_map(ResourceId)
}

fn research() -> impl Strategy<Value = ResearchId> {
    select(&[0, 1, u8::MAX][..]).prop_map(ResearchId)
}

fn deposit() -> impl Strategy<Value = Deposit> {
    let few = || select(&[1, 1, 3, 0, u8::MAX][..]);
    (pos(), resource(), amount(), [few(), few()], option::of(few())).prop_map(
        |(pos, resource, amount, [width, height], room)| {
            let mut deposit = Deposit::new(pos, resource, amount).sized(width, height);
            deposit.room = room;
            deposit
        },
    )
}

fn activity() -> impl Strategy<Value = Activity> {
    let on_tile = select(
        &[
            Action::Move as fn(Pos) -> Action,
            Action::Attack,
            Action::Gather,
            Action::BringBack,
            Action::Repair,
        ][..],
    );
    let action = prop_oneof![
        3 => (on_tile, pos()).prop_map(|(action, pos)| action(pos)),
        1 => (kind(), pos()).prop_map(|(kind, pos)| Action::Build { kind, pos }),
        1 => (0..4_u8, pos()).prop_map(|(kind, exit)| Action::Train { kind: UnitKindId(kind), exit }),
        1 => research().prop_map(Action::Research),
    ];
    (action, amount()).prop_map(|(action, until)| Activity { action, until })
}

fn pos() -> impl Strategy<Value = Pos> {
    let axis = || prop_oneof![45 => 0..16, 1 => -2..67, 1 => Just(-1), 1 => select(&[i32::MIN, i32::MAX][..])];
    (axis(), axis()).prop_map(|(x, y)| Pos::new(x, y))
}

fn id() -> impl Strategy<Value = BuildingId> {
    (0..12_u32).prop_map(BuildingId)
}

fn kind() -> impl Strategy<Value = BuildingKindId> {
    (0..=13_u8).prop_map(BuildingKindId)
}

fn team() -> impl Strategy<Value = TeamId> {
    select(&[1, 1, 1, 0, u8::MAX][..]).prop_map(TeamId)
}

fn level() -> impl Strategy<Value = u8> {
    select(&[0, 0, 0, 1, 1, u8::MAX][..])
}

fn hp() -> impl Strategy<Value = u32> {
    select(&[1000, 1000, 1, 0, u32::MAX][..])
}

fn building() -> impl Strategy<Value = Building> {
    use Phase::{Construction, Demolition, Emptying, Finished, Repair, Upgrade};
    let phases = [Construction, Emptying, Upgrade, Repair, Demolition];
    let phase = prop_oneof![3 => Just(Finished), 1 => select(phases.to_vec())];
    (id(), kind(), pos(), hp(), level(), phase, any::<u8>()).prop_map(
        |(id, kind, pos, hp, level, phase, staff)| {
            let mut building = Building::new(id, kind, pos, hp);
            (building.level, building.phase, building.staff) = (level, phase, staff);
            building
        },
    )
}

fn unit() -> impl Strategy<Value = Unit> {
    let condition =
        select(&[Condition::Healthy, Condition::Healthy, Condition::Hungry, Condition::Hurt][..]);
    let job = prop_oneof![6 => Just(Job::Idle), 2 => id().prop_map(Job::Working), 1 => id().prop_map(Job::Visiting)];
    let parts = (0..4_u8, pos(), hp(), condition, job, [level(), level()], any::<bool>());
    parts.prop_map(|(kind, pos, hp, condition, job, [craft, gait], is_hit)| {
        let mut unit = Unit::new(UnitKindId(kind), pos, hp);
        (unit.condition, unit.job, unit.under_attack) = (condition, job, is_hit);
        (unit.skills[Ability::Work], unit.skills[Ability::Fight]) = (craft, craft);
        (unit.skills[Ability::Walk], unit.skills[Ability::Swim]) = (gait, gait);
        unit
    })
}

fn tile() -> impl Strategy<Value = KnownTile> {
    use Footing::{Buildable, Impassable, Unknown, Walkable, Water};
    let terrain = select(&[Buildable, Walkable, Water, Impassable, Unknown][..]);
    (terrain, select(&[None, Some(0), Some(1), Some(200)][..])).prop_map(|(terrain, resource)| {
        let mut tile = KnownTile::new(terrain);
        tile.resource = resource.map(ResourceId);
        tile
    })
}
