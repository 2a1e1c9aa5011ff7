//! The bot against a host whose buildings vanish, whose ids repeat, whose numbers are absurd, and
//! which carries out an order only when it feels like it.
#![no_main]

use std::sync::LazyLock;

use arena::orders::{Order, Player};
use arena::world::{
    Ability, Building, BuildingId, BuildingKindId, Condition, ForeignBuilding, ForeignUnit, Job,
    Map, Phase, Pos, Rect, ResourceId, TeamId, Terrain, Tile, UnitKindId, World,
};
use bot::{Bot, Profile};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{built_in, duel, grid};

const MOST_RECORDS: usize = 2000;

static TOWN: LazyLock<World> = LazyLock::new(|| duel().0.world(TeamId(0)).unwrap().clone());

fn pos(input: &mut Unstructured) -> Result<Pos> {
    let (x, y) = match input.int_in_range(0..=9)? {
        0 => input.arbitrary()?,
        1 => (*input.choose(&[i32::MIN, i32::MAX])?, *input.choose(&[i32::MIN, i32::MAX])?),
        _ => (input.int_in_range(-2..=66)?, input.int_in_range(-2..=66)?),
    };
    Ok(Pos::new(x, y))
}

fn id(input: &mut Unstructured) -> Result<BuildingId> {
    Ok(BuildingId(input.int_in_range(0..=24_u32)?.wrapping_sub(1)))
}

fn kind(input: &mut Unstructured) -> Result<BuildingKindId> {
    Ok(BuildingKindId(input.int_in_range(0..=13)?))
}

fn lie_about_building(input: &mut Unstructured, building: &mut Building) -> Result<()> {
    use Phase::{Construction, Demolition, Emptying, Finished, Repair, Upgrade};
    match input.int_in_range(0..=8)? {
        0 => building.id = id(input)?,
        1 => building.kind = kind(input)?,
        2 => building.pos = pos(input)?,
        3 => building.level = *input.choose(&[0, 1, 2, 3, u8::MAX])?,
        4 => {
            building.phase =
                *input.choose(&[Construction, Finished, Emptying, Upgrade, Repair, Demolition])?
        }
        5 => building.hp = *input.choose(&[0, 1, building.hp / 2, u32::MAX])?,
        6 => building.stock.set(ResourceId(input.int_in_range(0..=4)?), input.arbitrary()?),
        7 => building.under_attack = true,
        _ => {
            [building.staff, building.staff_wanted, building.guests] = input.arbitrary()?;
            [building.radius, building.min_level, building.ratios.workers] = input.arbitrary()?;
        }
    }
    Ok(())
}

fn lie_about_units(input: &mut Unstructured, world: &mut World) -> Result<()> {
    let Ok(&(mut unit)) = input.choose(&world.units) else { return Ok(()) };
    unit.kind = UnitKindId(input.int_in_range(0..=3)?);
    (unit.pos, unit.hp, unit.under_attack) = (pos(input)?, input.arbitrary()?, input.arbitrary()?);
    unit.condition = *input.choose(&[Condition::Healthy, Condition::Hungry, Condition::Hurt])?;
    let place = id(input)?;
    unit.job = *input.choose(&[Job::Idle, Job::Working(place), Job::Visiting(place)])?;
    for ability in [Ability::Walk, Ability::Swim, Ability::Work, Ability::Fight] {
        unit.skills[ability] = *input.choose(&[0, 1, 3, u8::MAX])?;
    }
    world.units.truncate(400);
    world.units.extend(vec![unit; input.int_in_range(1..=300)?]);
    Ok(())
}

fn lie(input: &mut Unstructured, world: &mut World) -> Result<()> {
    use Terrain::{Buildable, Impassable, Unknown, Walkable, Water};
    let chosen = input.choose_index(world.buildings.len()).ok();
    let team = TeamId(*input.choose(&[1, 1, 0, 2, u8::MAX])?);
    match (input.int_in_range(0..=14)?, chosen) {
        (0, Some(index)) => _ = world.buildings.swap_remove(index),
        (1..=3, Some(index)) => lie_about_building(input, &mut world.buildings[index])?,
        (0..=4, _) => {
            world.buildings.push(Building::new(id(input)?, kind(input)?, pos(input)?, 200))
        }
        (5, _) => lie_about_units(input, world)?,
        (6, _) => world.units.truncate(input.int_in_range(0..=9)?),
        (7, _) => {
            let mut seen = ForeignBuilding::new(team, id(input)?, kind(input)?, pos(input)?);
            (seen.level, seen.hp) = (*input.choose(&[0, 2, u8::MAX])?, input.arbitrary()?);
            world.foreign_buildings.push(seen);
        }
        (8, _) => {
            let seen = ForeignUnit::new(team, UnitKindId(input.int_in_range(0..=3)?), pos(input)?);
            world.foreign_units = vec![seen; input.int_in_range(0..=300)?];
        }
        (9, _) => world.foreign_buildings.clear(),
        (10, _) => world.enemies = vec![team; input.int_in_range(0..=2)?],
        (11, _) => {
            let mut tile =
                Tile::new(*input.choose(&[Unknown, Buildable, Walkable, Water, Impassable])?);
            tile.resource = input.arbitrary::<Option<u8>>()?.map(|kind| ResourceId(kind % 20));
            let area = Rect::square(pos(input)?, input.int_in_range(1..=64)?);
            area.tiles(world.grid()).for_each(|pos| world.map.set(pos, tile));
        }
        (12, _) => {
            world.tick = *input.choose(&[0, world.tick.wrapping_add(5000), u32::MAX - 99])?
        }
        (13, _) => world.start = pos(input)?,
        _ => world.map = Map::new(grid(input, 40, 40)?),
    }
    Ok(())
}

fn obey(order: &Order, world: &mut World, new_id: BuildingId) {
    match *order {
        Order::Build { kind, pos, .. } | Order::RaiseFlag { kind, pos, .. } => {
            world.buildings.push(Building::new(new_id, kind, pos, 1));
        }
        Order::Remove { id } => world.buildings.retain(|building| building.id != id),
        _ => {}
    }
}

fn run(input: &mut Unstructured) -> Result<()> {
    let mut world = TOWN.clone();
    let mut bot = built_in(input.choose(Profile::BUILT_IN)?, input.arbitrary::<u8>()?.into());
    for _ in 0..40 {
        lie(input, &mut world)?;
        for _ in 0..*input.choose(&[0, 1, 4, 16, 160])? {
            world.tick = world.tick.wrapping_add(1);
            bot.needs(&world);
            if let Some(order) = bot.next_order(&world) {
                assert!(bot.last_decision().is_some(), "{order:?} has no reason");
                if input.arbitrary()? {
                    obey(&order, &mut world, id(input)?);
                }
            }
        }
        assert!(bot.records() <= MOST_RECORDS);
        if input.is_empty() {
            break;
        }
    }
    assert_eq!(Bot::restore(&bot.save()).unwrap().status(), bot.status());
    assert_eq!(bot.unusable_tiles(&world).grid(), world.grid());
    Ok(())
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TOWN), |bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
