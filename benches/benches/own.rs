//! Times Margrave on your own files. `MAP` names a Moving AI map or a Globulation 2 map, and
//! `PROFILE` a TOML file for the bots. Without them, the default profile plays a generated map.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use std::{env, fs};

use arena::{Arena, glob2};
use bot::{Bot, Profile};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use gradients::{Field, Movement, Options, TileSet};
use routes::{Finder, Trip};

/// Long enough for towns to stand.
const OPENING_TICKS: u32 = 5_000;
const TIMED_TICKS: u32 = 256;

/// The contents of the file that a variable names.
fn file(variable: &str) -> Option<Vec<u8>> {
    let path = env::var_os(variable)?;
    Some(fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

/// A field and a route across the map. For your own format, make `walls` from that.
fn paths(criterion: &mut Criterion, walls: &TileSet) {
    let (grid, movement) = (walls.grid(), Movement::new().obstacles(walls));
    let start = grid.tiles().find(|&pos| !walls.contains(pos)).expect("a tile is open");
    let field = || Field::compute(grid, start, Options::away(movement)).unwrap();
    criterion.bench_function("own/field", |b| b.iter(field));

    let (field, mut finder) = (field(), Finder::new(grid, movement).unwrap());
    let trip = Trip::new(start, grid.tiles().max_by_key(|&pos| field.get(pos)).unwrap());
    criterion.bench_function("own/route", |b| b.iter(|| finder.find(trip).unwrap().is_some()));
}

/// A stretch from the middle of a duel.
fn game(criterion: &mut Criterion, map: &glob2::Game) {
    let toml = file("PROFILE").unwrap_or_else(|| b"based_on = 'margrave'".into());
    let profile = Profile::parse(&String::from_utf8_lossy(&toml)).unwrap_or_else(|e| panic!("{e}"));
    let bots = [1, 2].map(|seed| Bot::new(&profile, &glob2::catalogue(), seed).unwrap());
    let mut game = (Arena::new(map, 2, 1).unwrap(), bots);
    let play = |(arena, bots): &mut (Arena, [Bot; 2]), ticks| {
        (0..ticks).for_each(|_| arena.step(&mut *bots));
    };
    play(&mut game, OPENING_TICKS);
    criterion.bench_function("own/game", |b| {
        b.iter_batched_ref(|| game.clone(), |game| play(game, TIMED_TICKS), BatchSize::LargeInput);
    });
}

fn own(criterion: &mut Criterion) {
    let Some(bytes) = file("MAP") else {
        return game(criterion, &arena::generate(1, 128, 2).unwrap());
    };
    match (TileSet::from_moving_ai(&String::from_utf8_lossy(&bytes)), glob2::Game::parse(&bytes)) {
        (Ok(walls), _) => paths(criterion, &walls),
        (_, Ok(map)) => game(criterion, &map),
        (Err(text), Err(binary)) => {
            panic!("MAP is no Moving AI map ({text}), nor Globulation 2's ({binary})")
        }
    }
}

criterion_group!(benches, own);
criterion_main!(benches);
