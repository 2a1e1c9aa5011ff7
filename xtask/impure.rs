//! Never built. CI fails unless Clippy objects to each function here.
pub fn clock() -> impl Sized { std::time::Instant::now() }
pub fn date() -> impl Sized { std::time::UNIX_EPOCH.elapsed() }
pub fn file() -> impl Sized { use std::fs::read as load; load("map") }
pub fn variable() -> impl Sized { std::env::var("SEED") }
pub fn output() { println!("tick") }
pub fn thread() -> impl Sized { std::thread::spawn(|| ()) }
pub fn table() -> impl Sized { std::collections::HashSet::from([1, 2]) }
pub fn global() -> impl Sized { static SEED: std::sync::Mutex<u8> = std::sync::Mutex::new(0); &SEED }
#[allow(clippy::disallowed_types)]
pub fn order(table: &std::collections::HashMap<u8, u8>) -> impl Sized { table.keys().next() }
#[allow(clippy::disallowed_types)]
pub fn walk(table: &std::collections::HashMap<u8, u8>) { for _ in table {} }
