//! What Cargo says about the workspace.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::shell::{Run, cargo, root};

#[derive(Debug, Deserialize)]
pub(crate) struct Workspace {
    packages: Vec<Package>,
    pub(crate) target_directory: PathBuf,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) features: BTreeMap<String, Vec<String>>,
    pub(crate) manifest_path: PathBuf,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    /// `dev` or `build`; none for an ordinary dependency.
    pub(crate) kind: Option<String>,
}

impl Workspace {
    pub(crate) fn load() -> Result<Self> {
        Ok(serde_json::from_str(&cargo("metadata --no-deps --format-version 1").read()?)?)
    }

    /// The published packages.
    pub(crate) fn crates(&self) -> impl Iterator<Item = &Package> {
        let folder = root().join("crates");
        self.packages.iter().filter(move |package| package.manifest_path.starts_with(&folder))
    }
}
