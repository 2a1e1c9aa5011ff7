//! A saved game goes on exactly, and a damaged one is refused or harmless.

mod common;

use arena::{Arena, RestoreError};
use ciborium::value::{Integer, Value};
use common::{Monkey, crowded_map};
use envelope::Format;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMAT: Format = Format::new(b"Margrave arena\n", 2);

fn play(game: &mut Arena, players: &mut [Monkey; 2], ticks: u32) {
    (0..ticks).for_each(|_| game.step(&mut *players));
}

fn played(seed: u64, ticks: u32) -> (Arena, [Monkey; 2]) {
    let (mut game, mut players) =
        (Arena::new(&crowded_map(seed), 2, seed).unwrap(), Monkey::pair(seed));
    play(&mut game, &mut players, ticks);
    (game, players)
}

/// The game in a save, and then each team's knowledge.
fn values(saved: &[u8]) -> Vec<Value> {
    let mut body = FORMAT.open(saved).unwrap().body;
    std::iter::from_fn(|| ciborium::from_reader(&mut body).ok()).collect()
}

fn sealed(values: &[Value]) -> Vec<u8> {
    let mut body = Vec::new();
    for value in values {
        ciborium::into_writer(value, &mut body).unwrap();
    }
    FORMAT.seal(&body)
}

/// Gathers the numbers in `value`.
fn visit<'a>(value: &'a mut Value, numbers: &mut Vec<&'a mut Integer>) {
    match value {
        Value::Integer(number) => numbers.push(number),
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, numbers)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, item)| visit(item, numbers)),
        _ => {}
    }
}

/// Turns the fields of every struct round, and gives it one more.
fn rearrange(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(rearrange),
        // A map of one field may be a variant.
        Value::Map(fields) if fields.len() > 1 => {
            for (_, item) in &mut *fields {
                rearrange(item);
            }
            fields.push(("morale".into(), 7.into()));
            fields.reverse();
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(4, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_resumed_at_any_tick_equals_the_unbroken_one(seed: u64, tick in 0..2500_u32) {
        let (mut unbroken, mut players) = played(seed, tick);
        let mut resumed = Arena::restore(&unbroken.save()).unwrap();
        play(&mut resumed, &mut players.clone(), 500);
        play(&mut unbroken, &mut players, 500);
        prop_assert_eq!(resumed.checksum(), unbroken.checksum());
        prop_assert!(resumed.save() == unbroken.save());
    }

    #[test]
    fn a_save_that_lies_is_refused_or_plays_on(seed: u64) {
        let (game, mut players) = played(seed, 300);
        let (saved, mut refused) = (game.save(), 0);
        for _ in 0..20 {
            let mut values = values(&saved);
            let mut numbers = Vec::new();
            visit(&mut values[0], &mut numbers);
            for _ in 0..2 {
                let at = players[0].below(numbers.len());
                let number = u64::try_from(*numbers[at]).unwrap_or(0);
                *numbers[at] = (number ^ 1 << players[0].below(7)).into();
            }
            match Arena::restore(&sealed(&values)) {
                Ok(mut game) => play(&mut game, &mut players, 50),
                Err(_) => refused += 1,
            }
        }
        prop_assert!((1..20).contains(&refused), "{refused} of 20 were refused");
    }
}

#[test]
fn the_seed_decides_the_game() {
    let checksum = |seed| {
        let mut game = Arena::new(&crowded_map(1), 2, seed).unwrap();
        play(&mut game, &mut Monkey::pair(1), 200);
        game.checksum()
    };
    assert_eq!(checksum(1), checksum(1));
    assert_ne!(checksum(1), checksum(2));
}

#[test]
fn fields_go_by_name() {
    let saved = played(1, 300).0.save();
    let mut values = values(&saved);
    values.iter_mut().for_each(rearrange);
    assert!(sealed(&values) != saved);
    assert!(Arena::restore(&sealed(&values)).unwrap().save() == saved);
}

#[test]
fn a_new_field_needs_only_a_default() {
    #[derive(serde::Deserialize)]
    struct LaterGame {
        teams: Vec<LaterTeam>,
    }
    #[derive(serde::Deserialize)]
    struct LaterTeam {
        #[serde(default)]
        allies: u32,
        alive: bool,
    }
    let game: LaterGame = values(&played(1, 10).0.save())[0].deserialized().unwrap();
    let teams: Vec<_> = game.teams.iter().map(|team| (team.allies, team.alive)).collect();
    assert_eq!(teams, [(0, true); 2]);
}

#[test]
fn damage_is_named() {
    let saved = played(1, 10).0.save();
    let refusal = |bytes: &[u8]| Arena::restore(bytes).unwrap_err();
    assert_eq!(refusal(b"GIF89a"), RestoreError::Foreign);
    for length in [5, 15, 16, 17, saved.len() / 2, saved.len() - 1] {
        assert_eq!(refusal(&saved[..length]), RestoreError::Damaged("it is cut short"));
    }
    let mut altered = saved.clone();
    altered[100] ^= 1;
    assert_eq!(refusal(&altered), RestoreError::Damaged("it is altered"));
    altered.resize(81 << 20, 0);
    assert_eq!(refusal(&altered), RestoreError::TooLarge);
    altered[15] = 3;
    assert_eq!(refusal(&altered), RestoreError::Version(3));
}
