//! `cargo xtask interfaces`: a small and a large job through Rust, C, Python and JavaScript.
//!
//! Each program in `benches/interfaces` reads `small.map` and `large.map`, squares of 16-bit costs,
//! and prints as JSON each job's answer and its best CPU time in microseconds.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, root, tool};
use crate::wasm;
use crate::workspace::Workspace;

const C_JOBS: &str = "-I crates/capi/include -I crates/capi/examples benches/interfaces/jobs.c";
const ROUNDS: usize = 7;

pub(crate) fn run(is_built: bool) -> Result<()> {
    let workspace = Workspace::load()?;
    let folder = workspace.target_directory.join("interfaces");
    if !is_built {
        build_packages(&workspace, &folder)?;
        build_programs(&workspace, &folder)?;
    }
    fs::write(folder.join("small.map"), map(32))?;
    fs::write(folder.join("large.map"), map(1024))?;

    let mut programs = programs(&folder);
    let (mut answers, mut times) = (None, [[f64::INFINITY; 2]; 4]);
    for _ in 0..ROUNDS {
        for ((name, program), least) in programs.iter_mut().zip(&mut times) {
            let jobs: [(u32, f64); 2] =
                serde_json::from_str(&program.current_dir(&folder).read()?)?;
            let found = jobs.map(|(answer, _)| answer);
            ensure!(found == *answers.get_or_insert(found), "{name} and Rust answer differently");
            *least = [0, 1].map(|job| least[job].min(jobs[job].1));
        }
    }
    println!(
        "| Through | A route across 32², µs | A field of 1024², ms | The field, against Rust |"
    );
    println!("|---|--:|--:|--:|");
    for ((name, _), [small, large]) in programs.iter().zip(times) {
        println!("| {name} | {small:.1} | {:.1} | {:.2} |", large / 1000.0, large / times[0][1]);
    }
    Ok(())
}

/// The other programs are checked with the rest of their languages.
pub(crate) fn lint_c() -> Result<()> {
    let style = "--style=file:crates/capi/.clang-format";
    tool("clang-format", "--dry-run --Werror benches/interfaces/jobs.c").arg(style).run()?;
    tool("cc", &format!("-fsyntax-only -Wall -Wextra -Werror {C_JOBS}")).run()
}

fn build_packages(workspace: &Workspace, folder: &Path) -> Result<()> {
    wasm::package(workspace, wasm::Effort::Full)?;
    wasm::install_benches()?;
    tool("python3", "-m venv").arg(folder.join("venv")).run()?;
    tool(folder.join("venv/bin/python"), "-m pip install --quiet ./crates/python").run()
}

/// Cargo would build every peer of the benchmarks for the Rust program. This way it also runs the
/// very code that the C library does.
fn build_programs(workspace: &Workspace, folder: &Path) -> Result<()> {
    cargo("build --release -p margrave-capi -p margrave-gradients -p margrave-routes").run()?;
    let built = workspace.target_directory.join("release");
    tool("rustc", "-O --edition 2024 benches/interfaces/jobs.rs")
        .args(["gradients", "routes"].map(|name| {
            format!("--extern={name}={}", built.join(format!("lib{name}.rlib")).display())
        }))
        .arg("-L")
        .arg(built.join("deps"))
        .arg("-o")
        .arg(folder.join("rust"))
        .run()?;
    tool("cc", &format!("-O2 {C_JOBS}"))
        .arg(built.join("libmargrave_c.a"))
        .args(["-lm", "-o"])
        .arg(folder.join("c"))
        .run()
}

fn programs(folder: &Path) -> [(&'static str, Command); 4] {
    let script = |interpreter: &Path, name: &str| {
        let mut command = tool(interpreter, "");
        command.arg(root().join("benches/interfaces").join(name));
        command
    };
    [
        ("Rust", tool(folder.join("rust"), "")),
        ("C", tool(folder.join("c"), "")),
        ("Python", script(&folder.join("venv/bin/python"), "jobs.py")),
        ("JavaScript", script(Path::new("node"), "jobs.js")),
    ]
}

/// Patches of 4 by 4 tiles that cost 1 to 4, or are walls. The rim is open.
fn map(side: u32) -> Vec<u8> {
    let cost = |tile: u32| {
        let (x, y) = (tile % side, tile / side);
        let patch = (y / 4 * side + x / 4).wrapping_mul(0x9E37_79B1);
        let roll = ((patch ^ patch >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as u16 % 5;
        roll.max([x, y].iter().any(|at| at % (side - 1) == 0).into())
    };
    (0..side * side).map(cost).flat_map(u16::to_ne_bytes).collect()
}
