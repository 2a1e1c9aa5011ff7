//! What a careless or buggy game shows its players.

use context::world::Grid;
use context::world::{
    Ability, Building, BuildingId, BuildingKindId, Condition, ForeignBuilding, ForeignUnit, Job,
    Map, Phase, Pos, Rect, ResourceId, TeamId, Terrain, Tile, Unit, UnitKindId, World,
};
use proptest::collection::vec;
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
    Units(Unit, usize),
    ForeignBuilding(ForeignBuilding),
    ForeignUnits(ForeignUnit, usize),
    Enemies(Vec<TeamId>),
    Ground(Rect, Tile),
    Tick(u32),
    Map(Grid),
}

impl Lie {
    /// Makes the change.
    pub fn tell(&self, world: &mut World) {
        let buildings = &mut world.buildings;
        let count = buildings.len();
        match self.0.clone() {
            Change::Replace(..) | Change::Vanish(_) | Change::Wound(_) if count == 0 => {}
            Change::Building(building) => buildings.push(building),
            Change::Replace(at, building) => buildings[at.index(count)] = building,
            Change::Vanish(at) => _ = buildings.remove(at.index(count)),
            Change::Wound(at) => buildings[at.index(count)].hp /= 2,
            Change::Units(unit, count) => world.units.extend(vec![unit; count]),
            Change::ForeignBuilding(building) => world.foreign_buildings.push(building),
            Change::ForeignUnits(unit, count) => world.foreign_units = vec![unit; count],
            Change::Enemies(teams) => world.enemies = teams,
            Change::Ground(area, tile) => {
                area.tiles(world.grid()).for_each(|pos| world.map.set(pos, tile));
            }
            Change::Tick(tick) => world.tick = tick,
            Change::Map(grid) => world.map = Map::new(grid),
        }
    }
}

/// Up to 24 lies about a world with the kinds of [`catalogue`](crate::catalogue). They shrink to fewer
/// and milder ones.
pub fn lies() -> impl Strategy<Value = Vec<Lie>> {
    let foreign_building = (team(), id(), kind(), pos())
        .prop_map(|(team, id, kind, pos)| ForeignBuilding::new(team, id, kind, pos));
    let foreign_unit = (team(), (0..4_u8).prop_map(UnitKindId), pos())
        .prop_map(|(team, kind, pos)| ForeignUnit::new(team, kind, pos));
    let change = prop_oneof![
        6 => building().prop_map(Change::Building),
        1 => (any::<Index>(), building()).prop_map(|(at, it)| Change::Replace(at, it)),
        2 => any::<Index>().prop_map(Change::Vanish),
        3 => any::<Index>().prop_map(Change::Wound),
        6 => (unit(), 1..40_usize).prop_map(|(it, count)| Change::Units(it, count)),
        3 => foreign_building.prop_map(Change::ForeignBuilding),
        3 => (foreign_unit, 0..40_usize).prop_map(|(it, count)| Change::ForeignUnits(it, count)),
        1 => vec(team(), 0..3).prop_map(Change::Enemies),
        3 => (pos(), 1..9_u32, tile()).prop_map(|(at, side, it)| Change::Ground(Rect::square(at, side), it)),
        1 => select(&[0, 5000, u32::MAX - 99][..]).prop_map(Change::Tick),
        1 => grids(1..=12).prop_map(Change::Map),
    ];
    vec(change.prop_map(Lie), 0..=24)
}

fn pos() -> impl Strategy<Value = Pos> {
    let axis = || prop_oneof![30 => 0..16, 1 => Just(-1), 1 => select(&[i32::MIN, i32::MAX][..])];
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

fn building() -> impl Strategy<Value = Building> {
    use Phase::{Construction, Demolition, Emptying, Finished, Repair, Upgrade};
    let phases = [Construction, Emptying, Upgrade, Repair, Demolition];
    let phase = prop_oneof![3 => Just(Finished), 1 => select(phases.to_vec())];
    let hp = select(&[1000, 1000, 1, 0, u32::MAX][..]);
    (id(), kind(), pos(), hp, level(), phase, any::<u8>()).prop_map(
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
    let job = prop_oneof![3 => Just(Job::Idle), 1 => id().prop_map(Job::Working)];
    (0..4_u8, pos(), condition, job, level()).prop_map(|(kind, pos, condition, job, level)| {
        let mut unit = Unit::new(UnitKindId(kind), pos, 100);
        (unit.condition, unit.job) = (condition, job);
        (unit.skills[Ability::Work], unit.skills[Ability::Fight]) = (level, level);
        unit
    })
}

fn tile() -> impl Strategy<Value = Tile> {
    use Terrain::{Buildable, Impassable, Unknown, Walkable, Water};
    let terrain = select(&[Buildable, Walkable, Water, Impassable, Unknown][..]);
    (terrain, select(&[None, Some(0), Some(1), Some(200)][..])).prop_map(|(terrain, resource)| {
        let mut tile = Tile::new(terrain);
        tile.resource = resource.map(ResourceId);
        tile
    })
}
