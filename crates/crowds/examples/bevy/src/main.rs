//! Six units make for the far side of a wall. Its gate is shut on them, and another is opened.

use bevy_ecs::prelude::*;
use crowds::{
    Crowd, Goal, Grid, Layer, Movement, Pos, Rect, Status, TileSet, Topology, Unit, Wrap,
};
use glam::IVec2;

#[derive(Resource)]
struct Walls(TileSet);

#[derive(Resource)]
struct Traffic(Crowd);

#[derive(Component)]
struct Tile(IVec2);

#[derive(Component)]
struct Wall;

/// An entity with this is moved. Without a goal it only makes way for others.
#[derive(Component)]
struct Walker {
    goal: Option<Goal>,
    status: Status,
}

/// Keeps the crowd's map in step with the walls that are spawned.
fn raise_wall(added: On<Add<Wall>>, tiles: Query<&Tile>, map: Map) -> Result {
    edit(map, tiles.get(added.entity)?, TileSet::insert_rect)
}

/// And with those that are despawned.
fn raze_wall(removed: On<Remove<Wall>>, tiles: Query<&Tile>, map: Map) -> Result {
    edit(map, tiles.get(removed.entity)?, TileSet::remove_rect)
}

type Map<'w> = (ResMut<'w, Walls>, ResMut<'w, Traffic>);

fn edit((mut walls, mut traffic): Map, tile: &Tile, change: fn(&mut TileSet, Rect)) -> Result {
    let area = Rect::square(tile.0.into(), 1);
    change(&mut walls.0, area);
    Ok(traffic.0.update(area, Movement::new().obstacles(&walls.0))?)
}

/// Takes one step. In a game this belongs in `FixedUpdate`.
fn walk(
    mut traffic: ResMut<Traffic>,
    mut walkers: Query<(Entity, &mut Tile, &mut Walker)>,
) -> Result {
    let (mut units, mut parts) = (Vec::new(), Vec::new());
    for (entity, tile, walker) in &mut walkers {
        let mut unit = Unit::new(entity.to_bits(), tile.0.into());
        unit.goal.clone_from(&walker.goal);
        units.push(unit);
        parts.push((tile, walker));
    }
    for (step, (mut tile, mut walker)) in traffic.0.tick(&units)?.iter().zip(parts) {
        walker.status = step.status;
        if let Some(to) = step.to {
            tile.0 = to.into();
        }
    }
    Ok(())
}

fn main() -> Result {
    let grid = Grid::new(17, 7, Topology::Square4, Wrap::None)?;
    let mut world = World::new();
    world.insert_resource(Walls(TileSet::new(grid)));
    world.insert_resource(Traffic(Crowd::new(grid, Movement::new())?));
    world.add_observer(raise_wall);
    world.add_observer(raze_wall);
    let mut schedule = Schedule::default();
    schedule.add_systems(walk);

    let wall = |y| (Tile(IVec2::new(8, y)), Wall);
    let walls: Vec<_> = (1..7).map(|y| world.spawn(wall(y)).id()).collect();
    let camp = Goal::around(IVec2::new(14, 2).into());
    for y in 0..6 {
        let walker = Walker { goal: Some(camp.clone()), status: Status::Moving };
        world.spawn((Tile(IVec2::new(0, y)), walker));
    }

    let mut play = |world: &mut World, ticks, expected| {
        (0..ticks).for_each(|_| schedule.run(world));
        println!("{expected:?}:\n{}", picture(world));
        assert!(world.query::<&Walker>().iter(world).all(|walker| walker.status == expected));
    };
    play(&mut world, 5, Status::Moving);
    world.spawn(wall(0));
    play(&mut world, 5, Status::Unreachable);
    world.despawn(walls[5]);
    play(&mut world, 40, Status::Arrived);
    Ok(())
}

fn picture(world: &mut World) -> Layer<char> {
    let mut walkers = world.query_filtered::<&Tile, With<Walker>>();
    let places: Vec<Pos> = walkers.iter(world).map(|tile| tile.0.into()).collect();
    let Walls(walls) = world.resource();
    let letter = |pos| match (places.contains(&pos), walls.contains(pos)) {
        (true, _) => 'o',
        (false, true) => '#',
        (false, false) => '.',
    };
    Layer::from_fn(walls.grid(), letter)
}
