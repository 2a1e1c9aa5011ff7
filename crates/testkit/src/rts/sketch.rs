//! A game that is drawn as a picture, and whose truth is the world that a test holds.

use context::world::{
    Action, Building, BuildingId, BuildingKindId, Deposit, Footing, Kind, KnownTile, Layer, Pos,
    TeamId, Topology, Unit, UnitId, UnitKindId, World, Wrap,
};

use super::game::{Body, Game, Id};
use super::kinds;
use super::view::show_piece;
use crate::{ENEMY, Seat, Sites};

const CHARGE_TILES: u32 = 6;

pub(super) fn parse(picture: &str, topology: Topology) -> World {
    let symbols = Layer::parse(picture, topology, Wrap::None).expect("the picture is a map");
    let mut world = World::new(kinds::catalogue(), symbols.grid(), TeamId(0), Pos::new(0, 0));
    let footing = |&it: &char| if it == '#' { Footing::Impassable } else { Footing::Buildable };
    (world.map, world.enemies) =
        (symbols.map(|it| KnownTile::new(footing(it))).into(), vec![ENEMY]);
    let mut numbers = 1..;
    for (pos, &symbol) in symbols.grid().tiles().zip(symbols.as_slice()) {
        let among = |letters: &str| letters.find(symbol.to_ascii_uppercase()).map(|id| id as u8);
        let team = if symbol.is_ascii_uppercase() { world.team } else { ENEMY };
        let mut number = || numbers.next().unwrap_or_default();
        if let Some(kind) = among(kinds::UNITS).map(UnitKindId) {
            let unit = Unit::new(kind, pos, world.catalogue.units[usize::from(kind.0)].hp);
            world.add_unit(team, unit.numbered(UnitId(number())));
        } else if let Some(kind) = among(kinds::BUILDINGS).map(BuildingKindId) {
            world.add_building(team, Building::new(BuildingId(number()), kind, pos, 10));
        } else if symbol == '$' {
            world.deposits.push(Deposit::new(pos, kinds::GOLD, 20));
        }
    }
    world
}

/// The game that `world` shows, with its team in the first seat. New ids come after `last_number`.
pub(super) fn read(world: &World, mut last_number: u32) -> Game {
    let ground = Layer::from_fn(world.grid(), |pos| match world.map.tile(pos) {
        tile if tile.resource.is_some() => Footing::Impassable,
        tile => tile.terrain,
    });
    let mut game = Game::new(&world.catalogue, &ground, Sites::Grow);
    game.armoury.teams = [world.team, world.enemies.first().copied().unwrap_or(ENEMY)];
    game.armoury.learn(world.researched.iter().copied());
    game.tick = world.tick;
    let side = &mut game.sides[Seat::First];
    (side.treasury, side.limit) = (world.treasury, world.population_limit);
    world.deposits.iter().filter(|it| it.amount > 0).for_each(|&it| game.add_deposit(it));
    let mut busy = Vec::new();
    for (team, body) in pieces(world) {
        let (number, activity) = match body {
            Body::Unit(it) => (it.id.0, it.activity),
            Body::Building(it) => (it.id.0, it.activity),
        };
        last_number = last_number.max(number);
        let id = game.add(if team == world.team { Seat::First } else { Seat::Second }, team, body);
        busy.extend(activity.map(|activity| (id, activity)));
    }
    for (id, activity) in busy {
        game.engage(id, activity);
    }
    game.last_number = last_number;
    game
}

fn pieces(world: &World) -> impl Iterator<Item = (TeamId, Body)> {
    let hp = |team, kind: Kind, hp: Option<u32>| {
        hp.or(world.arms(team, kind).map(|it| it.hp)).unwrap_or(1)
    };
    let units = world.foreign_units.iter().map(move |it| {
        let mut unit = Unit::new(it.kind, it.pos, hp(it.team, it.kind.into(), it.hp));
        (unit.id, unit.activity) = (it.id, it.activity);
        (it.team, Body::Unit(unit))
    });
    let buildings = world.foreign_buildings.iter().map(move |it| {
        let mut building =
            Building::new(it.id, it.kind, it.pos, hp(it.team, it.kind.into(), it.hp));
        (building.level, building.phase, building.activity) = (it.level, it.phase, it.activity);
        (it.team, Body::Building(building))
    });
    let own = world.units.iter().copied().map(Body::Unit);
    let own = own.chain(world.buildings.iter().copied().map(Body::Building));
    own.map(|body| (world.team, body)).chain(units).chain(buildings)
}

pub(super) fn write(game: &Game, world: &mut World) {
    let own = &game.sides[Seat::First];
    world.begin_tick(game.tick, own.treasury);
    world.population_limit = own.limit;
    for side in &game.sides {
        side.units.iter().chain(&side.buildings).for_each(|&id| show_piece(game, id, world));
    }
    world.deposits = game.sources.iter().map(|it| it.deposit).filter(|it| it.amount > 0).collect();
    world.researched = game.armoury.researched().to_vec();
}

/// Sends each idle enemy straight at the nearest unit, if that is near.
pub(super) fn provoke(game: &mut Game) {
    for id in game.sides[Seat::Second].units.clone() {
        if let Some(action) = charge(game, id) {
            _ = game.begin(id, action);
        }
    }
}

fn charge(game: &Game, id: Id) -> Option<Action> {
    let (from, grid, stats) = (game[id].pos(), game.board.grid, game.stats(id));
    let prey = game.sides[Seat::First].units.iter().filter(|&&it| game.damage(id, it) > 0);
    let (gap, prey) =
        prey.map(|&it| (grid.distance(from, game[it].pos()), game[it].pos())).min()?;
    if stats.weapon?.reach.covers(grid, from, prey) {
        return Some(Action::Attack(prey));
    }
    let steps = game.board.steps(from, stats.travel);
    steps.filter(|&to| gap <= CHARGE_TILES && grid.distance(to, prey) < gap).min().map(Action::Move)
}
