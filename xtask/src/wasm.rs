//! Builds the npm package and its playground, and checks them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::cpus::{WASM, cross_cargo, has_library};
use crate::shell::{Run, cargo, require, root, tool};
use crate::suites::tests;
use crate::workspace::Workspace;

/// What a game that is built for WebAssembly must not get by way of our crates.
const UNWANTED: [&str; 2] = ["getrandom", "wasm-bindgen"];
/// The crates that no such game uses, or that are for JavaScript.
const EXEMPT: [&str; 4] = ["margrave", "margrave-python", "margrave-testkit", "margrave-wasm"];
const INSTALL: &str = "ci --prefer-offline --no-audit --no-fund --ignore-scripts --loglevel error";

/// How far the modules are optimised.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Full,
    /// Enough for the tests, in a fraction of the time.
    Light,
}

impl Effort {
    const fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Full => &[],
            Self::Light => &["opt-level=1", "lto='off'", "codegen-units=16"],
        }
    }
}

/// `cargo xtask wasm`
pub(crate) fn build() -> Result<()> {
    let workspace = Workspace::load()?;
    let archive = package(&workspace, Effort::Full)?;
    println!("The package:    {}", archive.display());
    println!("The playground: {}", archive.with_file_name("playground.html").display());
    Ok(())
}

/// The CI step.
pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    plain_builds_are_lean(workspace)?;
    let archive = package(workspace, Effort::Light)?;
    install_benches()?;
    npm("run lint").run()?;
    // Fewer targets would change the dependencies, and build everything again.
    tests("--no-run").run()?;
    npm("test")
        .env("ANSWERS", workspace.target_directory.join("debug/examples/answers"))
        .env("BUILT", archive.with_file_name(""))
        .run()
}

/// Builds both into one folder, and gives the package's path.
pub(crate) fn package(workspace: &Workspace, effort: Effort) -> Result<PathBuf> {
    require(tool("npm", ""), "apt-get install npm, or from nodejs.org")?;
    ensure!(has_library(WASM)?, "Rust lacks a target. Install it with: rustup target add {WASM}");
    let folder = workspace.target_directory.join("npm");
    bind(&compile(&folder, effort)?)?;
    npm(INSTALL).run()?;
    npm("run --silent build --").arg(&folder).run()?;
    let name = npm("pack --silent --pack-destination").arg(&folder).read()?;
    Ok(folder.join(name.lines().last().context("npm packed nothing")?))
}

/// Lets the scripts in `benches/` import the package and its peers.
pub(crate) fn install_benches() -> Result<()> {
    npm(INSTALL).current_dir(root().join("benches")).run()
}

/// Gives the package's module, and that of the playground's readers.
fn compile(folder: &Path, effort: Effort) -> Result<[PathBuf; 2]> {
    let flags = env::var("RUSTFLAGS").unwrap_or_default() + " -Ctarget-feature=+simd128";
    cross_cargo("build --locked -p margrave-wasm --lib --example readers --profile wasm --target")
        .args([WASM, "--target-dir"])
        .arg(folder)
        .args(effort.settings().iter().map(|it| format!("--config=profile.wasm.{it}")))
        .env("RUSTFLAGS", flags)
        .run()?;
    Ok(["wasm.wasm", "examples/readers.wasm"].map(|name| folder.join(WASM).join("wasm").join(name)))
}

fn bind(modules: &[PathBuf]) -> Result<()> {
    let generated = root().join("crates/wasm/generated");
    if generated.exists() {
        fs::remove_dir_all(&generated)?;
    }
    cargo("run --locked -p xtask --features bindgen --bin bindgen --")
        .arg(generated)
        .args(modules)
        .run()
}

fn npm(args: &str) -> Command {
    let mut npm = tool(if cfg!(windows) { "npm.cmd" } else { "npm" }, args);
    npm.current_dir(root().join("crates/wasm"));
    npm
}

fn plain_builds_are_lean(workspace: &Workspace) -> Result<()> {
    let names = workspace.crates().map(|package| &*package.name);
    let packages = names.filter(|name| !EXEMPT.contains(name)).flat_map(|name| ["-p", name]);
    let tree = format!("tree --locked --all-features -e normal --target {WASM} --prefix none");
    let tree = cargo(&tree).args(packages).read()?;
    for name in UNWANTED {
        let is_used = tree.lines().any(|line| line.split(' ').next() == Some(name));
        ensure!(!is_used, "a build for {WASM} needs {name}; `cargo tree -i {name}` tells why");
    }
    Ok(())
}
