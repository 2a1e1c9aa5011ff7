//! `xtask/probe` prints the same on x86-64, aarch64 and WebAssembly, with and without vectors.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};

use crate::shell::{Run, require, tool};
use crate::suites::tests;
use crate::workspace::Workspace;

/// Names the folder of another Rust to build with, such as one that has more targets.
const TOOLCHAIN: &str = "MARGRAVE_CROSS_RUST";
/// Cargo's variable for how far to optimise all crates.
const LEVEL: &str = "CARGO_PROFILE_PROBE_OPT_LEVEL";
const ARM: &str = "aarch64-unknown-linux-gnu";
pub(crate) const WASM: &str = "wasm32-unknown-unknown";
/// The crates with vector code. Unoptimised, their kernels take longer to compile and to run.
const VECTORISED: [&str; 3] = ["gradients", "grid", "imap"];
/// Models with SSE2, SSE4.2 and AVX2, less what the emulator would warn about.
const X86_MODELS: [&str; 3] =
    ["qemu64", "Nehalem", "Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid"];
const WASM_HOST: &str = "const bytes = [], host = { put: (byte) => bytes.push(byte) };
    const code = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
    process.exitCode = new WebAssembly.Instance(code, { host }).exports.main();
    process.stdout.write(Buffer.from(bytes));";

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    require(tool("qemu-aarch64", ""), "apt-get install qemu-user")?;
    require(tool("aarch64-linux-gnu-gcc", ""), "apt-get install gcc-aarch64-linux-gnu")?;
    require(tool("node", ""), "apt-get install nodejs")?;
    // Fewer targets would change the dependencies, and build everything again.
    tests("--no-run").run()?;
    let native = workspace.target_directory.join("debug/probe");
    let expected = tool(&native, "").read()?;
    let compare = |name: &str, run: &mut Command| same(name, &expected, &run.read()?);

    if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        for model in X86_MODELS {
            compare(model, tool("qemu-x86_64", "-cpu").arg(model).arg(&native))?;
        }
    }
    let folder = workspace.target_directory.join("cpus");
    let run_wasm = |name: &str, program: PathBuf| {
        compare(name, tool("node", "-e").arg(WASM_HOST).arg(program.with_extension("wasm")))
    };
    thread::scope(|scope| {
        // Cargo locks a folder while it builds, but the emulator need not wait for that.
        let program = build(&folder, ARM, "-Clinker=aarch64-linux-gnu-gcc", 1)?;
        let arm = scope.spawn(|| {
            compare("aarch64", tool("qemu-aarch64", "-L /usr/aarch64-linux-gnu").arg(program))
        });
        run_wasm("wasm", build(&folder, WASM, "", 1)?)?;
        run_wasm("wasm-simd128", build(&folder, WASM, "-Ctarget-feature=+simd128", 3)?)?;
        arm.join().expect("no comparison panics")
    })
}

/// Builds the probe, and with it the standard library if the toolchain has only its source.
/// `level` is how far the vector code is optimised.
fn build(folder: &Path, target: &str, flags: &str, level: u8) -> Result<PathBuf> {
    let mut build = cross_cargo("build --locked -p probe --profile probe --target");
    build.arg(target).arg("--target-dir").arg(folder);
    if !has_library(target)? {
        build.arg("-Zbuild-std=std,panic_abort");
    }
    for name in VECTORISED.iter().filter(|_| env::var_os(LEVEL).is_none()) {
        build.arg(format!("--config=profile.probe.package.margrave-{name}.opt-level={level}"));
    }
    build.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", flags).run()?;
    Ok(folder.join(target).join("probe/probe"))
}

/// Cargo with `args`, from the Rust that builds for other targets.
pub(crate) fn cross_cargo(args: &str) -> Command {
    let mut cargo = tool(cross_tool("cargo"), args);
    cargo.env("RUSTC", cross_tool("rustc"));
    cargo
}

/// Whether that Rust has a built standard library for `target`.
pub(crate) fn has_library(target: &str) -> Result<bool> {
    let folder = tool(cross_tool("rustc"), "--print target-libdir --target").arg(target).read()?;
    Ok(fs::read_dir(folder.trim()).is_ok())
}

fn cross_tool(name: &str) -> PathBuf {
    env::var_os(TOOLCHAIN).map_or(name.into(), |home| Path::new(&home).join("bin").join(name))
}

fn same(name: &str, expected: &str, found: &str) -> Result<()> {
    let count = expected.lines().count();
    ensure!(count > 0 && found.lines().count() == count, "{name} printed:\n{found}");
    let unlike = expected.lines().zip(found.lines()).filter(|(expected, found)| expected != found);
    let cases: Vec<_> = unlike.filter_map(|(line, _)| Some(line.rsplit_once(' ')?.0)).collect();
    if !cases.is_empty() {
        bail!("{name} differs from this machine in {}", cases.join(", "));
    }
    eprintln!("{name} agrees in all {count} cases");
    Ok(())
}

#[test]
fn a_different_or_missing_line_fails() {
    let expected = "fields 0 aa\ngame 0 bb\n";
    assert!(same("arm", expected, expected).is_ok());
    assert!(same("arm", expected, "fields 0 aa\n").is_err());
    let error = same("arm", expected, "fields 0 aa\ngame 0 bc\n").unwrap_err();
    assert_eq!(error.to_string(), "arm differs from this machine in game 0");
}
