//! Finding a save's ruleset, and packing the copy.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use freeciv::{Ruleset, Save};
use niffler::compression::Format;

use crate::input::{self, InFile};

const USUAL_DATA_DIRS: [&str; 4] = [
    "/usr/share/games/freeciv",
    "/usr/share/freeciv",
    "/usr/local/share/freeciv",
    "/opt/homebrew/share/freeciv",
];

const RELEASES: [(u32, u32); 4] = [(3, 0), (3, 1), (3, 2), (3, 3)];

pub(super) struct Files {
    /// What to call the save in messages.
    pub(super) name: PathBuf,
    pub(super) save: Save,
    pub(super) ruleset: Ruleset,
    pub(super) ruleset_paths: Vec<PathBuf>,
    /// Where Freeciv's data is looked for, in order.
    pub(super) data_dirs: Vec<PathBuf>,
}

/// The save at `path` and its ruleset, or the built-in example.
pub(super) fn open(
    path: Option<&Path>,
    data_dir: Option<&Path>,
    server: Option<&Path>,
) -> Result<Files> {
    let Some(path) = path else {
        let save = Save::parse(include_bytes!("example.sav"))?;
        let ruleset = Ruleset::parse(include_str!("example.ruleset"), "")?;
        return Ok(Files {
            name: "the built-in example".into(),
            save,
            ruleset,
            ruleset_paths: Vec::new(),
            data_dirs: Vec::new(),
        });
    };
    let save = input::load(path, Save::parse)?;
    let (name, data_dirs) = (save.ruleset(), data_dirs(&save, data_dir, server));
    // Only what a ruleset includes may lie outside the folder that was named.
    let homes = if data_dir.is_some() { &data_dirs[..1] } else { &data_dirs };
    let home = find_ruleset(name, homes).in_file(path)?;

    let mut ruleset_paths = Vec::new();
    let open = |file: &str| -> Result<String> {
        ensure!(stays_inside(file), "this name leads out of Freeciv's data folder");
        let found = data_dirs.iter().map(|folder| folder.join(file)).find(|path| path.is_file());
        let path = found.with_context(|| format!("it is not in {}", list(&data_dirs)))?;
        let text = input::load(&path, |bytes| input::text(bytes).map(String::from));
        ruleset_paths.push(path);
        text
    };
    let ruleset = Ruleset::load(name, open).in_file(&home)?;
    Ok(Files { name: path.into(), save, ruleset, ruleset_paths, data_dirs })
}

/// The folders in the order in which the game searches them, after the one that was `named`.
fn data_dirs(save: &Save, named: Option<&Path>, server: Option<&Path>) -> Vec<PathBuf> {
    // A server that is installed elsewhere cannot use the rulesets of another release.
    let prefix = server.and_then(|server| server.parent()?.parent());
    let installed = ["share/games/freeciv", "share/freeciv"].map(|data| Some(prefix?.join(data)));
    let listed = std::env::var_os("FREECIV_DATA_PATH");
    let own =
        |(major, minor)| Some(std::env::home_dir()?.join(format!(".freeciv/{major}.{minor}")));
    // A save may have been carried on to a later release, whose folder then has the ruleset.
    let later = RELEASES.into_iter().filter(|&release| release > save.release());
    (named.map(PathBuf::from).into_iter())
        .chain(listed.iter().flat_map(std::env::split_paths))
        .chain(own(save.release()))
        .chain(installed.into_iter().flatten().filter(|folder| folder.is_dir()))
        .chain(USUAL_DATA_DIRS.map(PathBuf::from))
        .chain(later.filter_map(own))
        .collect()
}

fn find_ruleset(name: &str, data_dirs: &[PathBuf]) -> Result<PathBuf> {
    ensure!(stays_inside(name), "the ruleset's name {name:?} leads out of Freeciv's data folder");
    let mut folders = data_dirs.iter().map(|place| place.join(name));
    folders.find(|folder| folder.join("terrain.ruleset").is_file()).with_context(|| {
        format!(
            "its ruleset {name:?} is not in {}; install Freeciv's data (Debian: freeciv-data) or give --data-dir",
            list(data_dirs)
        )
    })
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn list(folders: &[PathBuf]) -> String {
    folders.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// `save`, compressed if the name in `path` says so.
pub(super) fn pack(save: Vec<u8>, path: &Path) -> Result<Vec<u8>> {
    let format = match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => Format::Gzip,
        Some("bz2") => Format::Bzip,
        Some("xz") => Format::Lzma,
        Some("zst") => Format::Zstd,
        _ => return Ok(save),
    };
    let mut packed = Vec::new();
    niffler::get_writer(Box::new(&mut packed), format, niffler::Level::Three)?.write_all(&save)?;
    Ok(packed)
}
