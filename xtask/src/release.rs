//! What was written against a release keeps working.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::moved::Api;
use crate::shell::{Run, cargo, require, root, tool};
use crate::suites::tests;
use crate::workspace::{Package, Workspace};

/// The first release.
pub(crate) const COMMIT: &str = "c94f810";

/// The release's C examples, each with a part of what it printed.
const EXAMPLES: [(&str, &str); 3] = [
    ("field", "01.44\n11.34\n22234\n(3, 1) (2, 2) (1, 1) (0, 0)\n01...\n11...\n22...\n"),
    ("roads", "1 network, 2 new tiles, 4 turns\n"),
    ("bot", "build kind"),
];

/// What cargo-semver-checks asks of rustdoc.
const JSON: &str = "-Z unstable-options --output-format json --document-private-items \
    --document-hidden-items --cap-lints allow";

/// Puts the files of `rev` in a fresh folder of that `name` under the target folder.
fn unpack(workspace: &Workspace, rev: &str, name: &str) -> Result<PathBuf> {
    let folder = workspace.target_directory.join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let archive = folder.with_extension("tar");
    let archived = tool("git", "archive --output").arg(&archive).arg(rev).run();
    archived.with_context(|| format!("this needs a clone whose history reaches {rev}"))?;
    tool("tar", "-xf").arg(archive).current_dir(&folder).run()?;
    Ok(folder)
}

/// Links the release's examples with today's library. With the release's header they stand for a
/// program that is only linked again, and with today's for one that is compiled again.
pub(crate) fn c_examples(workspace: &Workspace) -> Result<()> {
    tests("--no-run").run()?;
    let library = workspace.target_directory.join("debug/deps/libmargrave_c.so");
    let released = unpack(workspace, COMMIT, "released-examples")?.join("crates/capi");
    for headers in [released.join("include"), root().join("crates/capi/include")] {
        for (name, expected) in EXAMPLES {
            let program = released.join("examples").join(name);
            tool("cc", "-std=c99 -Wall -Wextra -Werror -Wno-deprecated-declarations -I")
                .args([&headers, &program.with_extension("c"), &library])
                .arg("-o")
                .arg(&program)
                .run()?;
            let output = tool(&program, "").read()?;
            ensure!(output.contains(expected), "the released {name}.c now prints:\n{output}");
        }
    }
    Ok(())
}

/// Compares each library of `rev`, or only the `chosen` ones, with today's.
pub(crate) fn semver(workspace: &Workspace, rev: &str, chosen: &[String]) -> Result<()> {
    require(cargo("semver-checks"), "cargo install --locked cargo-semver-checks")?;
    let earlier = Workspace::at(&unpack(workspace, rev, "released-api")?)?;
    let is_chosen = |package: &&Package| chosen.is_empty() || chosen.contains(&package.name);
    let libraries = earlier.crates().filter(|package| package.library().is_some());
    let packages: Vec<_> = libraries.filter(is_chosen).collect();
    ensure!(packages.len() >= chosen.len().max(1), "{rev} lacks one of the libraries {chosen:?}");

    let target = workspace.target_directory.join("semver");
    let before = describe(&earlier, &packages, &target, "before")?;
    // A type may have moved to a library that was not chosen.
    let today: Vec<_> = workspace.crates().filter(|package| package.library().is_some()).collect();
    let after = describe(workspace, &today, &target, "after")?;
    let mut faults = Vec::new();
    for package in packages {
        faults.extend(lost_features(package, workspace));
        let compared = compare(package.library().unwrap_or_default(), &before, &after);
        faults.extend(compared.err().map(|error| format!("{error}")));
    }
    ensure!(faults.is_empty(), "against {rev}: {}", faults.join("; "));
    Ok(())
}

/// Compares a library by the JSON in two folders.
fn compare(library: &str, before: &Path, after: &Path) -> Result<()> {
    let file = |folder: &Path, library: &str| folder.join(library).with_extension("json");
    let read = |folder| -> Result<Api> {
        let text = fs::read(file(folder, library)).with_context(|| format!("{library} is gone"))?;
        Ok(Api(serde_json::from_slice(&text)?))
    };
    for (home, owed) in read(before)?.divide(library, &read(after)?)? {
        eprintln!("What {library} had, in {home}:");
        let baseline = before.with_extension("json");
        fs::write(&baseline, owed.0.to_string())?;
        cargo("semver-checks --release-type minor --baseline-rustdoc")
            .arg(baseline)
            .arg("--current-rustdoc")
            .arg(file(after, &home))
            .run()
            .with_context(|| format!("{library} breaks its API"))?;
    }
    Ok(())
}

/// Writes rustdoc's JSON of `packages` to a folder of that `name`. Left to itself,
/// cargo-semver-checks would build the dependencies anew for each side of each crate.
fn describe(side: &Workspace, packages: &[&Package], target: &Path, name: &str) -> Result<PathBuf> {
    let run = |args: &str, packages: &[&Package]| {
        cargo(args)
            .args(packages.iter().flat_map(|package| ["-p", &package.name]))
            .current_dir(&side.root)
            .env("CARGO_TARGET_DIR", target)
            .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", JSON)])
            .run()
    };
    // Cargo would take the other side's crates for these, as they have the same names and versions.
    run("clean --quiet", &side.crates().collect::<Vec<_>>())?;
    run("doc --quiet --lib --no-deps --all-features", packages)?;
    let folder = target.join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::rename(target.join("doc"), &folder)?;
    Ok(folder)
}

/// Rustdoc's JSON says nothing of features.
fn lost_features(earlier: &Package, workspace: &Workspace) -> Vec<String> {
    let today = workspace.crates().find(|package| package.name == earlier.name);
    let feature = |name: &str| today.and_then(|package| package.features.get(name));
    let gone = earlier.features.keys().filter(|name| feature(name).is_none());
    let defaults = earlier.features.get("default").into_iter().flatten();
    let off = defaults.filter(|name| !feature("default").is_some_and(|on| on.contains(name)));
    gone.chain(off).map(|name| format!("{} loses its feature {name}", earlier.name)).collect()
}
