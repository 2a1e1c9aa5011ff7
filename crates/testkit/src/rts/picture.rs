//! A game as text.

use std::fmt;

use context::world::{Footing, Kind, Travel};

use super::Rts;
use super::game::{Fixture, Game, Id, Tile};
use crate::Seat;

/// The signs of the resources, in the order of their ids.
const DEPOSITS: [char; 4] = ['$', '^', '%', '&'];

/// The whole game, without fog, and below it the [`Outcome`](crate::Outcome) so far.
///
/// `#` is rock, and `$^%&` are the resources. Units are workers `W`, fliers `V`, those that strike
/// from afar `A`, and others `S`. Buildings are sites `U`, depots `D`, towers `T`, those that train
/// `K`, houses `H`, and others `F`. Small letters are the enemy's.
impl fmt::Display for Rts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tiles = &self.game.board.tiles;
        for row in tiles.as_slice().chunks(tiles.grid().width() as usize) {
            let row: String = row.iter().map(|tile| symbol(&self.game, tile, self.seat)).collect();
            writeln!(f, "{row}")?;
        }
        self.outcome().fmt(f)
    }
}

fn symbol(game: &Game, tile: &Tile, own: Seat) -> char {
    match (tile.unit, tile.fixture) {
        (Some(id), _) | (_, Some(Fixture::Building(id))) if game[id].seat == own => {
            letter(game, id)
        }
        (Some(id), _) | (_, Some(Fixture::Building(id))) => letter(game, id).to_ascii_lowercase(),
        (_, Some(Fixture::Deposit(id))) => {
            DEPOSITS[usize::from(game.sources[id as usize].deposit.resource.0) % DEPOSITS.len()]
        }
        _ if tile.footing == Footing::Impassable => '#',
        _ => '.',
    }
}

fn letter(game: &Game, id: Id) -> char {
    let stats = game.stats(id);
    match game[id].kind {
        Kind::Unit(_) if game.is_worker(id) => 'W',
        Kind::Unit(_) if stats.travel == Travel::Flies => 'V',
        Kind::Unit(_) if stats.weapon.is_some_and(|it| it.reach.tiles() > 1) => 'A',
        Kind::Unit(_) => 'S',
        Kind::Building(kind) => match game.building_kind(kind) {
            _ if game[id].is_site() => 'U',
            kind if !kind.accepts.is_empty() => 'D',
            _ if stats.weapon.is_some() => 'T',
            kind if !kind.trains.is_empty() => 'K',
            kind if kind.houses > 0 => 'H',
            _ => 'F',
        },
    }
}
