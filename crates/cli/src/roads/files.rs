//! Finding a save's ruleset, and packing the copy.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use freeciv::{Ruleset, Save};
use niffler::compression::Format;

use crate::input::{self, InFile};

const USUAL_DATA_DIRS: [&str; 4] = [
    "/usr/share/games/freeciv",
    "/usr/share/freeciv",
    "/usr/local/share/freeciv",
    "/opt/homebrew/share/freeciv",
];

pub(super) struct Files {
    /// What to call the save in messages.
    pub(super) name: PathBuf,
    pub(super) save: Save,
    pub(super) ruleset: Ruleset,
    pub(super) ruleset_paths: Vec<PathBuf>,
}

/// The save at `path` and its ruleset, or the built-in example.
pub(super) fn open(path: Option<&Path>, data_dir: Option<&Path>) -> Result<Files> {
    let Some(path) = path else {
        let save = Save::parse(include_bytes!("example.sav"))?;
        let ruleset = Ruleset::parse(include_str!("example.ruleset"), "")?;
        return Ok(Files {
            name: "the built-in example".into(),
            save,
            ruleset,
            ruleset_paths: Vec::new(),
        });
    };
    let save = input::load(path, Save::parse)?;
    let folder = find_ruleset(save.ruleset(), data_dir).in_file(path)?;
    let paths = ["terrain.ruleset", "techs.ruleset"].map(|file| folder.join(file));
    let text = |path| input::load(path, |bytes| input::text(bytes).map(String::from));
    let ruleset = Ruleset::parse(&text(&paths[0])?, &text(&paths[1])?).in_file(&folder)?;
    Ok(Files { name: path.into(), save, ruleset, ruleset_paths: paths.into() })
}

fn find_ruleset(name: &str, data_dir: Option<&Path>) -> Result<PathBuf> {
    let stays_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(stays_inside, "the ruleset's name {name:?} leads out of Freeciv's data folder");
    let places: Vec<PathBuf> = if let Some(folder) = data_dir {
        vec![folder.into()]
    } else {
        let listed = std::env::var_os("FREECIV_DATA_PATH");
        listed
            .iter()
            .flat_map(std::env::split_paths)
            .chain(USUAL_DATA_DIRS.map(PathBuf::from))
            .collect()
    };
    let mut folders = places.iter().map(|place| place.join(name));
    folders.find(|folder| folder.join("terrain.ruleset").is_file()).ok_or_else(|| {
        let places: Vec<_> = places.iter().map(|place| place.display().to_string()).collect();
        anyhow!(
            "its ruleset {name:?} is not in {}; install Freeciv's data (Debian: freeciv-data) or give --data-dir",
            places.join(", ")
        )
    })
}

/// `text`, compressed if the name in `path` says so.
pub(super) fn pack(text: String, path: &Path) -> Result<Vec<u8>> {
    let format = match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => Format::Gzip,
        Some("bz2") => Format::Bzip,
        Some("xz") => Format::Lzma,
        Some("zst") => Format::Zstd,
        _ => return Ok(text.into_bytes()),
    };
    let mut packed = Vec::new();
    niffler::get_writer(Box::new(&mut packed), format, niffler::Level::Three)?
        .write_all(text.as_bytes())?;
    Ok(packed)
}
