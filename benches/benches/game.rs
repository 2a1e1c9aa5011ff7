//! A stretch from the middle of a duel: the arena's ticks, a bot's turns, and a ledger's books.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use std::hint::black_box;

use arena::Arena;
use arena::orders::{Ledger, Player};
use arena::world::{TeamId, World};
use bot::{Bot, Profile};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};

/// Long enough for towns to stand.
const OPENING_TICKS: u32 = 10_000;
/// Most work comes round only now and then, so a single tick would say little.
const TICKS: u64 = 256;
const PATIENCE_TICKS: u32 = 200;

/// The game and its first bot as the stretch begins, and what that bot sees in each tick of it.
struct Stretch {
    arena: Arena,
    bot: Bot,
    worlds: Vec<World>,
}

impl Stretch {
    fn record() -> Self {
        let profile = Profile::parse(Profile::built_in_toml("margrave").unwrap()).unwrap();
        let catalogue = arena::glob2::catalogue();
        let mut bots = [1, 2].map(|seed| Bot::new(&profile, &catalogue, seed).unwrap());
        let mut game = Arena::new(&arena::generate(1, 128, 2).unwrap(), 2, 1).unwrap();
        for _ in 0..OPENING_TICKS {
            game.step(&mut bots);
        }
        let mut stretch = Self { arena: game.clone(), bot: bots[0].clone(), worlds: Vec::new() };
        for _ in 0..TICKS {
            game.step(&mut bots);
            stretch.worlds.push(game.world(TeamId(0)).unwrap().clone());
        }
        stretch
    }
}

fn advance(arena: &mut Arena) {
    for _ in 0..TICKS {
        arena.advance();
    }
}

fn take_turns(bot: &mut Bot, worlds: &[World]) {
    for world in worlds {
        black_box((bot.needs(world), bot.next_order(world)));
    }
}

/// Matches the books to each world, restaffs one building, and takes the next order.
fn keep_books(worlds: &[World]) -> Ledger<()> {
    let mut ledger = Ledger::new(PATIENCE_TICKS);
    for (turn, world) in worlds.iter().enumerate() {
        ledger.observe(world);
        let (handle, building) = ledger.standing().nth(turn % world.buildings.len()).unwrap();
        ledger.set_staff(handle, building.staff_wanted + 1, ());
        black_box(ledger.next_order());
    }
    ledger
}

fn game(criterion: &mut Criterion) {
    let Stretch { arena, bot, worlds } = Stretch::record();
    let mut group = criterion.benchmark_group("game");
    group.throughput(Throughput::Elements(TICKS));
    group.bench_function("arena-tick", |b| {
        b.iter_batched_ref(|| arena.clone(), advance, BatchSize::LargeInput);
    });
    group.bench_function("bot-turn", |b| {
        b.iter_batched_ref(|| bot.clone(), |bot| take_turns(bot, &worlds), BatchSize::LargeInput);
    });
    group.bench_function("ledger", |b| b.iter(|| keep_books(&worlds)));
}

criterion_group!(benches, game);
criterion_main!(benches);
