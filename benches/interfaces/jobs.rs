//! The jobs of `cargo xtask interfaces`, through the crates themselves.

use std::ffi::c_long;
use std::fs;
use std::hint::black_box;

use gradients::{Field, Grid, Movement, Options, Pos, Topology, Wrap};
use routes::Trip;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn load(name: &str) -> Result<Vec<u16>> {
    Ok(fs::read(name)?.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect())
}

fn over(costs: &[u16]) -> Movement<'_> {
    Movement::new().tile_costs(costs).step_costs(10, 14)
}

fn route(costs: &[u16]) -> Result<u32> {
    let grid = Grid::new(32, 32, Topology::Square8, Wrap::None)?;
    let trip = Trip::new(Pos::new(0, 0), Pos::new(31, 31));
    Ok(routes::find(grid, over(costs), trip)?.ok_or("no route")?.cost())
}

fn field(costs: &[u16]) -> Result<u32> {
    let grid = Grid::new(1024, 1024, Topology::Square8, Wrap::None)?;
    let field = Field::compute(grid, Pos::new(0, 0), Options::away(over(costs)))?;
    Ok(field.get(Pos::new(1023, 1023)).ok_or("the far corner is not reached")?)
}

#[expect(unsafe_code, reason = "the standard library has no clock for CPU time")]
unsafe extern "C" {
    /// In microseconds, by POSIX.
    safe fn clock() -> c_long;
}

/// The answer, and the microseconds for a call in the best of some runs of `calls`.
fn best(job: impl Fn() -> Result<u32>, calls: u32) -> Result<String> {
    let mut least = c_long::MAX;
    for _ in 0..6 {
        let start = clock();
        (0..calls).try_for_each(|_| job().map(black_box).map(drop))?;
        least = least.min(clock() - start);
    }
    Ok(format!("[{}, {}]", job()?, least as f64 / f64::from(calls)))
}

fn main() -> Result<()> {
    let (small, large) = (load("small.map")?, load("large.map")?);
    println!("[{}, {}]", best(|| route(&small), 100)?, best(|| field(&large), 1)?);
    Ok(())
}
