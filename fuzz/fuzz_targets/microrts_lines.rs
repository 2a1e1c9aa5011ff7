//! Whatever microRTS says, the general profile answers it or the connection ends with an error.
#![no_main]

#[path = "../../crates/microrts/tests/stand_in/mod.rs"]
mod stand_in;

use bot::{Bot, Profile};
use microrts::Connection;
use serde_json::{Value, json};
use stand_in::{piece, state, table};

/// A unit table and three states.
fn messages() -> Vec<Value> {
    let pieces = [
        piece("Ore", 0, -1, (0, 0)),
        piece("Keep", 1, 0, (2, 1)),
        piece("Serf", 2, 0, (1, 0)),
        piece("Spear", 3, 0, (4, 2)),
        piece("Spear", 4, 1, (6, 2)),
        piece("Keep", 5, 1, (7, 3)),
    ];
    let step = [json!({"ID": 4, "time": 0, "action": {"type": 1, "parameter": 3}})];
    [table()].into_iter().chain((0..3).map(|time| state(time, &pieces, &step))).collect()
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

libfuzzer_sys::fuzz_target!(|input: (Vec<(u16, u32, u8)>, &str)| {
    let (edits, last_words) = input;
    let mut messages = messages();
    let mut numbers: Vec<_> = messages.iter_mut().flat_map(numbers).collect();
    for (place, number, shift) in edits {
        let place = usize::from(place) % numbers.len();
        *numbers[place] = (number >> (shift % 32)).into();
    }
    let asks: Vec<_> = messages[1..].iter().map(|it| format!("getAction 0\n{it}\n")).collect();
    let lines = format!("utt\n{}\n{}{last_words}", messages[0], asks.concat());
    let mut connection = Connection::open(lines.as_bytes(), std::io::sink()).unwrap();
    let _ = connection.play(|catalogue| Bot::new(&Profile::general(), catalogue, 1));
});
