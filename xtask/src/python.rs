//! The Python package, installed as a user would install it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, root, tool};
use crate::workspace::Workspace;

const TOOLS: &str = "mypy==2.5.0 pytest==9.2.0 ruff==0.17.8";

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let home = outside.path();
    tool("python3", "-m venv").arg(home.join("venv")).run()?;
    let python = |args: &str| {
        let mut command = tool(home.join("venv/bin/python"), args);
        command.current_dir(home).env("PYTHONDONTWRITEBYTECODE", "1");
        command.env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        command
    };
    let package = root().join("crates/python");
    let sources = [package.clone(), root().join("benches")];

    python("-m pip install --quiet").args(TOOLS.split(' ')).run()?;
    for ruff in ["-m ruff check", "-m ruff format --check"] {
        let settings = package.join("pyproject.toml");
        python(ruff).args(["--no-cache", "--config"]).arg(settings).args(&sources).run()?;
    }

    let url = format!("git+file://{}#subdirectory=crates/python", snapshot(home)?.display());
    python("-m pip wheel --quiet --no-deps --wheel-dir wheels")
        .arg(url)
        .env("CARGO_TARGET_DIR", workspace.target_directory.join("python"))
        // This builds a little sooner, and an overflow fails its test.
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
        .env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true")
        .run()?;
    let wheel = fs::read_dir(home.join("wheels"))?.next().context("no wheel was built")??;
    let name = wheel.file_name();
    ensure!(name.to_string_lossy().contains("-abi3-"), "{} serves one Python", name.display());
    python("-m pip install --quiet").arg(wheel.path()).run()?;

    let tests = package.join("tests");
    python("-m pytest --quiet -p no:cacheprovider").arg(&tests).run()?;
    python("-m mypy.stubtest margrave").run()?;
    python("-m mypy --strict").args([&package.join("python"), &tests, &sources[1]]).run()
}

/// A repository in `home` with one commit, of the checkout as it is now.
fn snapshot(home: &Path) -> Result<PathBuf> {
    let repository = home.join("margrave.git");
    tool("git", "init --quiet --bare").arg(&repository).run()?;
    let author = "-c user.name=xtask -c user.email=xtask -c commit.gpgsign=false";
    for args in ["add --all", &format!("{author} commit --quiet --message snapshot")] {
        tool("git", args).env("GIT_DIR", &repository).env("GIT_WORK_TREE", root()).run()?;
    }
    Ok(repository)
}
