//! Finds real saves under `MARGRAVE_DATA`, and rulesets where Debian puts them.

use std::io::Read;
use std::path::{Path, PathBuf};

use freeciv::{Ruleset, Save};

pub(crate) const FREECIV: &str = "/usr/share/games/freeciv";

pub(crate) fn data() -> PathBuf {
    PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA")).join("freeciv")
}

pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty(), "{} is empty", folder.display());
    files.sort();
    files
}

pub(crate) fn unpack(path: &Path) -> String {
    let mut text = String::new();
    niffler::from_path(path).unwrap().0.read_to_string(&mut text).unwrap();
    text
}

pub(crate) fn ruleset(name: &str) -> Ruleset {
    let read = |file| unpack(&Path::new(FREECIV).join(name).join(file));
    Ruleset::parse(&read("terrain.ruleset"), &read("techs.ruleset")).unwrap()
}

pub(crate) fn open(text: &str) -> (Save, Ruleset) {
    let save = Save::parse(text.as_bytes()).unwrap();
    let ruleset = ruleset(save.ruleset());
    (save, ruleset)
}
