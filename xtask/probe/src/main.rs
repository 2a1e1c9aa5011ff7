//! Prints a digest of each of many seeded cases. `cargo xtask ci cpus` compares the lines that
//! different processors print.

mod cases;
mod dice;
mod digest;

use crate::cases::Outcome;
use crate::dice::Dice;
use crate::digest::Digest;

type Case = fn(&mut Dice, &mut Digest) -> Outcome;

const CASES: [(&str, Case, u64); 9] = [
    ("fields", cases::fields, 60),
    ("routes", cases::routes, 12),
    ("regions", cases::regions, 15),
    ("sight", cases::sight, 20),
    ("crowds", cases::crowds, 8),
    ("influence", cases::influence, 15),
    ("placement", cases::placement, 40),
    ("plans", cases::plans, 8),
    ("game", cases::game, 1),
];

fn main() -> Outcome {
    for (name, case, seeds) in CASES {
        for seed in 0..seeds {
            let mut digest = Digest::new();
            case(&mut Dice::new(seed), &mut digest)?;
            print(&format!("{name} {seed} {digest}\n"));
        }
    }
    Ok(())
}

#[cfg(not(target_family = "wasm"))]
fn print(text: &str) {
    print!("{text}");
}

/// Bare WebAssembly has no standard output, so its host lends a function.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an import has to be declared so")]
fn print(text: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u8);
    }
    text.bytes().for_each(|byte| put(byte));
}
