//! The rules of `docs/architecture.md` on what each crate may know.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::workspace::{Package, Workspace};

const LAYERS: [&[&str]; 8] = [
    &["envelope", "grid"],
    &["gradients", "roadnet", "imap", "scheduler", "world"],
    &["orders", "regions", "routes", "workforce"],
    &["context"],
    &[
        "modules-defense",
        "modules-attack",
        "modules-construction",
        "modules-upgrade",
        "modules-economy",
    ],
    &["bot", "glob2", "freeciv"],
    &["arena"],
    &["capi", "cli"],
];

/// Crates that host or describe a game, and so must not know any strategy.
const HOSTS: [&str; 3] = ["arena", "glob2", "freeciv"];

/// What code that runs in lockstep must not name.
const IMPURE: [&str; 10] = [
    "std::env",
    "std::fs",
    "std::io",
    "std::net",
    "std::process",
    "std::thread",
    "std::time",
    "println!",
    "static mut",
    "thread_local!",
];

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let mut faults = Vec::new();
    for package in workspace.crates() {
        faults.extend(dependency_faults(package));
        let name = short_name(&package.name).unwrap_or_default();
        if name == "bot" || layer(name).is_some_and(|layer| layer <= 4) {
            for path in sources(&package.manifest_path.with_file_name("src"))? {
                let code = fs::read_to_string(&path)?;
                faults.extend(impurities(&code).map(|word| format!("{}: {word}", path.display())));
            }
        }
    }
    ensure!(faults.is_empty(), "the layering is broken:\n  {}", faults.join("\n  "));
    Ok(())
}

fn dependency_faults(package: &Package) -> Vec<String> {
    let Some(name) = short_name(&package.name).filter(|name| layer(name).is_some()) else {
        return vec![format!("{} is in no layer", package.name)];
    };
    // Tests and examples may use any crate: users never build them.
    let shipped = package.dependencies.iter().filter(|used| used.kind.as_deref() != Some("dev"));
    let ours = shipped.filter_map(|used| short_name(&used.name));
    ours.filter(|used| !may_use(name, used)).map(|used| format!("{name} uses {used}")).collect()
}

fn may_use(name: &str, used: &str) -> bool {
    let is_strategy = ["bot", "context"].contains(&used) || used.starts_with("modules-");
    let is_lower = layer(used).is_some_and(|below| Some(below) < layer(name));
    is_lower && !(is_strategy && HOSTS.contains(&name))
}

fn short_name(package: &str) -> Option<&str> {
    if package == "margrave" { Some("cli") } else { package.strip_prefix("margrave-") }
}

fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&name))
}

fn impurities(code: &str) -> impl Iterator<Item = &'static str> {
    let statements = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    IMPURE.into_iter().filter(move |word| statements.clone().any(|line| line.contains(word)))
}

/// The Rust files under `folder`, test modules aside.
fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        if path.is_dir() {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::{impurities, may_use};

    #[test]
    fn a_crate_uses_only_lower_layers() {
        assert!(may_use("gradients", "grid"));
        assert!(!may_use("grid", "gradients"));
        assert!(!may_use("modules-attack", "modules-defense"));
        assert!(!may_use("bot", "benches"));
    }

    #[test]
    fn the_arena_knows_no_strategy() {
        assert!(may_use("arena", "orders"));
        assert!(!may_use("arena", "bot"));
        assert!(!may_use("arena", "modules-attack"));
    }

    #[test]
    fn a_clock_is_found_in_code_but_not_in_comments() {
        let code = "/// println!(\"{field}\");\nlet now = std::time::Instant::now();";
        assert_eq!(impurities(code).collect::<Vec<_>>(), ["std::time"]);
    }
}
