//! What Cargo says about the workspace.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::shell::{Run, cargo, root};

#[derive(Debug, Deserialize)]
pub(crate) struct Workspace {
    packages: Vec<Package>,
    #[serde(rename = "workspace_root")]
    root: PathBuf,
    pub(crate) target_directory: PathBuf,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) features: BTreeMap<String, Vec<String>>,
    pub(crate) manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Debug, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    /// `dev` or `build`; none for an ordinary dependency.
    pub(crate) kind: Option<String>,
}

impl Package {
    /// The source of each of its integration tests whose name begins with `prefix`.
    pub(crate) fn tests(&self, prefix: &str) -> impl Iterator<Item = &Path> {
        let tests = self.targets.iter().filter(|target| target.is("test"));
        tests.filter(move |test| test.name.starts_with(prefix)).map(|test| &*test.src_path)
    }
}

impl Target {
    fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}

impl Workspace {
    pub(crate) fn load() -> Result<Self> {
        Self::at(root())
    }

    pub(crate) fn at(folder: &Path) -> Result<Self> {
        let metadata = cargo("metadata --no-deps --format-version 1").current_dir(folder).read()?;
        Ok(serde_json::from_str(&metadata)?)
    }

    /// The names of all its programs.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &str> {
        let targets = self.packages.iter().flat_map(|package| &package.targets);
        targets.filter(|target| target.is("bin")).map(|target| &*target.name)
    }

    /// The published packages.
    pub(crate) fn crates(&self) -> impl Iterator<Item = &Package> {
        let folder = self.root.join("crates");
        self.packages.iter().filter(move |package| package.manifest_path.starts_with(&folder))
    }
}
