//! All that CI runs. A step that fails does not stop the others.

use std::time::{Instant, UNIX_EPOCH};
use std::{fs, thread};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::shell::{Run, cargo, require, root, tool};
use crate::suites::{self, tests};
use crate::workspace::{Package, Workspace};
use crate::{bevy, cpus, fuzz, interfaces, layers, lockstep, python, release, wasm};

/// The crates that need only `alloc` when their default features are off.
const NO_STD: [&str; 9] = [
    "margrave-crowds",
    "margrave-envelope",
    "margrave-gradients",
    "margrave-grid",
    "margrave-imap",
    "margrave-regions",
    "margrave-routes",
    "margrave-scheduler",
    "margrave-sight",
];

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Step {
    /// The code is formatted
    Format,
    /// Each crate keeps to its layer
    Layers,
    /// Layers 0 to 4 and `bot` use no I/O, clock, thread, global or hash order
    Lockstep,
    /// Clippy has no warning on any target
    Clippy,
    /// `cargo test --workspace`
    Test,
    /// The checks on real files, from the folder in `MARGRAVE_DATA` and from Debian's games
    Real,
    /// The release's C examples build and run unchanged, and the benchmark in C compiles
    Examples,
    /// The default profile has not become much weaker
    Strength,
    /// Results are the same on x86-64, aarch64 and WebAssembly
    Cpus,
    /// The report's HTML, CSS and script pass their linters, and work in Chromium
    Web,
    /// The npm package builds, installs and agrees with Rust, and its playground works in Chromium
    Wasm,
    /// The Python package installs from a git URL, and passes its tests, Ruff and mypy
    Python,
    /// The example on `bevy_ecs` passes Clippy, and runs
    Bevy,
    /// The documentation builds without a warning
    Docs,
    /// Each crate builds by itself, with no features and with all
    Alone,
    /// Each fuzz target passes Clippy, and runs for some seconds
    Fuzz,
    /// The packages build from their archives
    Package,
}

/// The stages run in turn, and the lanes of a stage side by side. The package build replaces the
/// command and the C libraries, so it waits until no test needs those.
const STAGES: [&[&[Step]]; 3] = [
    &[&[Step::Format, Step::Layers, Step::Test]],
    &[
        &[Step::Real, Step::Examples, Step::Strength, Step::Web, Step::Wasm],
        &[Step::Lockstep, Step::Alone, Step::Clippy, Step::Docs, Step::Cpus],
    ],
    &[&[Step::Fuzz, Step::Bevy], &[Step::Python, Step::Package]],
];

struct Outcome {
    name: String,
    seconds: u64,
    result: Result<()>,
}

pub(crate) fn run(chosen: &[Step]) -> Result<()> {
    let workspace = Workspace::load()?;
    let chosen = if chosen.is_empty() { Step::value_variants() } else { chosen };
    let (mut times, mut failures) = (Vec::new(), Vec::new());
    let outcomes = STAGES.iter().flat_map(|lanes| run_stage(lanes, chosen, &workspace));
    for Outcome { name, seconds, result } in outcomes {
        times.push(format!("{name} {seconds} s"));
        failures.extend(result.err().map(|error| format!("{name}: {error:#}")));
    }
    eprintln!("== {}", times.join(", "));
    if chosen.contains(&Step::Real) {
        for test in suites::left_out(&workspace)? {
            eprintln!("== left out, since MARGRAVE_DATA names no data folder: {test}");
        }
    }
    ensure!(failures.is_empty(), "these steps failed:\n  {}", failures.join("\n  "));
    Ok(())
}

fn run_stage(lanes: &[&[Step]], chosen: &[Step], workspace: &Workspace) -> Vec<Outcome> {
    let run_lane = |lane: &[Step]| -> Vec<_> {
        let steps = lane.iter().filter(|step| chosen.contains(step));
        steps.map(|step| step.timed(workspace)).collect()
    };
    thread::scope(|scope| {
        let lanes: Vec<_> = lanes.iter().map(|lane| scope.spawn(|| run_lane(lane))).collect();
        lanes.into_iter().flat_map(|lane| lane.join().expect("no step panics")).collect()
    })
}

impl Step {
    fn timed(self, workspace: &Workspace) -> Outcome {
        let name = format!("{self:?}").to_lowercase();
        eprintln!("== {name}");
        let start = Instant::now();
        let result = self.run(workspace);
        Outcome { name, seconds: start.elapsed().as_secs(), result }
    }

    fn run(self, workspace: &Workspace) -> Result<()> {
        match self {
            Self::Format => cargo("fmt --all --check").run(),
            Self::Layers => layers::check(workspace),
            Self::Clippy => {
                cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings")
                    .run()
            }
            Self::Test => tests("").run(),
            Self::Real => suites::real_files(workspace),
            Self::Examples => release::c_examples(workspace).and(interfaces::lint_c()),
            Self::Strength => suites::strength(),
            Self::Cpus => cpus::check(workspace),
            Self::Lockstep => lockstep::check(workspace),
            Self::Web => web(workspace),
            Self::Wasm => wasm::check(workspace),
            Self::Python => python::check(workspace),
            Self::Bevy => bevy::check(workspace),
            Self::Docs => cargo("doc --workspace --all-features --no-deps")
                .env("RUSTDOCFLAGS", "-D warnings")
                .run(),
            Self::Alone => workspace.crates().try_for_each(alone),
            Self::Fuzz => fuzz::check(workspace),
            Self::Package => package(workspace),
        }
    }
}

fn web(workspace: &Workspace) -> Result<()> {
    require(tool("npm", ""), "apt-get install npm")?;
    // Fewer targets would change the dependencies, and build everything again.
    tests("--no-run").run()?;
    let margrave = workspace.target_directory.join("debug/margrave");
    ["ci --no-audit --no-fund", "run lint", "test"].into_iter().try_for_each(|args| {
        tool("npm", args)
            .current_dir(root().join("crates/cli/web"))
            .env("MARGRAVE", &margrave)
            .run()
    })
}

fn alone(package: &Package) -> Result<()> {
    let name = &package.name;
    // With no features to switch, the package step builds it alone already.
    if package.features.is_empty() {
        return Ok(());
    }
    for features in ["--no-default-features", "--all-features"] {
        cargo(&format!("clippy -p {name} {features} -- -D warnings")).run()?;
    }
    if NO_STD.contains(&name.as_str()) {
        let tree = format!("tree -p {name} --no-default-features -e normal,no-proc-macro -f");
        let tree = cargo(&tree).arg("{p} ,{f},").read()?;
        ensure!(!tree.contains(",std,"), "{name} turns on `std` in a dependency:\n{tree}");
    }
    Ok(())
}

/// Cargo keeps what it unpacks for each target folder, and would check against the crates of an
/// earlier run if their version is the same. So each run reaches that folder by a new name.
fn package(workspace: &Workspace) -> Result<()> {
    workspace.crates().try_for_each(licences)?;
    let name = format!("package-{}", UNIX_EPOCH.elapsed()?.as_secs());
    let alias = workspace.target_directory.join(name);
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", &alias)?;
    let published = workspace.crates().flat_map(|package| ["-p", &package.name]);
    let verified = cargo("package --allow-dirty --target-dir").arg(&alias).args(published).run();
    // Of a link, this removes only the link.
    verified.and(fs::remove_dir_all(alias).map_err(Into::into))
}

/// An archive holds only its crate's folder, so each links to the licences. A checkout without
/// symbolic links has the links' paths there, and must not publish them.
fn licences(package: &Package) -> Result<()> {
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        let path = package.manifest_path.with_file_name(name);
        let is_whole = fs::read(&path).ok() == Some(fs::read(root().join(name))?);
        ensure!(is_whole, "{} must be a link to ../../{name}", path.display());
    }
    Ok(())
}

#[test]
fn every_step_is_in_one_lane() {
    let staged = STAGES.concat().concat();
    for step in Step::value_variants() {
        assert_eq!(staged.iter().filter(|other| *other == step).count(), 1, "{step:?}");
    }
}
