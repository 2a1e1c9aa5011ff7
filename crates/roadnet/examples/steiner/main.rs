//! Solves a Steiner tree instance in the format of the PACE 2018 challenge:
//!
//! ```text
//! cargo run --release -p margrave-roadnet --example steiner < FILE.gr
//! ```
//!
//! It prints `VALUE w`, then one `u v` edge a line.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

mod pace;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("steiner: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let instance = pace::Instance::parse(&io::read_to_string(io::stdin())?)?;
    let forest = instance.solve()?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "VALUE {}", forest.cost)?;
    for (u, v) in forest.edges.iter().filter_map(|&edge| instance.graph.edge_endpoints(edge)) {
        writeln!(out, "{} {}", instance.graph[u], instance.graph[v])?;
    }
    Ok(out.flush()?)
}
