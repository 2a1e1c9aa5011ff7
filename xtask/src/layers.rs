//! The rules of `docs/architecture.md` on what each crate may know.

use anyhow::{Result, ensure};

use crate::workspace::{Package, Workspace};

const LAYERS: [&[&str]; 8] = [
    &["envelope", "grid"],
    &["gradients", "roadnet", "scheduler", "sight", "world"],
    &["crowds", "imap", "orders", "regions", "routes", "workforce"],
    &["context", "squads"],
    &[
        "modules-defense",
        "modules-attack",
        "modules-construction",
        "modules-upgrade",
        "modules-economy",
        "modules-glob2",
    ],
    &["bot", "glob2", "freeciv", "microrts"],
    &["arena", "testkit"],
    &["capi", "cli", "python", "wasm"],
];

/// Crates that host or describe a game, and so must not know any strategy.
const HOSTS: [&str; 4] = ["arena", "glob2", "freeciv", "microrts"];

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let faults: Vec<_> = workspace.crates().flat_map(dependency_faults).collect();
    ensure!(faults.is_empty(), "the layering is broken:\n  {}", faults.join("\n  "));
    Ok(())
}

/// Whether a package must do no I/O, read no clock and keep no globals.
pub(crate) fn runs_in_lockstep(package: &str) -> bool {
    short_name(package).is_some_and(|name| name == "bot" || layer(name).is_some_and(|at| at <= 4))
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

#[cfg(test)]
mod tests {
    use super::{may_use, runs_in_lockstep};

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
    fn the_bot_and_all_below_it_run_in_lockstep() {
        let pure = ["margrave-grid", "margrave-modules-attack", "margrave-bot"];
        assert!(pure.into_iter().all(runs_in_lockstep));
        assert!(!["margrave-capi", "margrave", "xtask"].into_iter().any(runs_in_lockstep));
    }
}
