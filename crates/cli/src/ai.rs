//! The players named by `--ai`, and the `profile` command that prints one.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bot::{Bot, Profile, world::Catalogue};
use serde::Serialize;

use crate::input::{self, InFile};
use crate::output::Format;
use crate::usage::Usage;

/// The profile that plays when none is named.
pub(crate) const DEFAULT: &str = "margrave";

/// A built-in profile, or one from a file.
#[derive(Debug)]
pub(crate) struct Ai {
    /// As the user typed it.
    pub(crate) name: String,
    pub(crate) file: Option<PathBuf>,
    pub(crate) toml: String,
    profile: Profile,
}

impl Ai {
    /// An AI that can play in the arena.
    pub(crate) fn load(name: &str) -> Result<Self> {
        let ai = Self::read(name)?;
        // A kind that the game lacks shows only here, and should before any game starts.
        ai.bot(0, 0)?;
        Ok(ai)
    }

    /// An AI for any game.
    pub(crate) fn read(name: &str) -> Result<Self> {
        let name = name.trim();
        let path = Path::new(name);
        let (toml, file) = match Profile::built_in_toml(name) {
            Some(toml) => (toml.to_owned(), None),
            None if path.is_file() || name.contains(['.', '/', '\\']) => (
                input::load(path, |bytes| input::text(bytes).map(String::from))?,
                Some(path.into()),
            ),
            None => bail!(unknown(name)),
        };
        let profile = Profile::parse(&toml).in_file(path)?;
        Ok(Self { name: name.into(), file, toml, profile })
    }

    /// The player of `team` in the game with `seed`.
    pub(crate) fn bot(&self, seed: u64, team: usize) -> Result<Bot> {
        self.bot_for(&glob2::catalogue(), seed.rotate_left(8) ^ team as u64)
    }

    pub(crate) fn bot_for(&self, catalogue: &Catalogue, seed: u64) -> Result<Bot> {
        Bot::new(&self.profile, catalogue, seed).in_file(Path::new(&self.name))
    }
}

fn unknown(name: &str) -> Usage {
    let distance = |known: &&&str| strsim::damerau_levenshtein(known, &name.to_lowercase());
    let names = Profile::BUILT_IN.iter().chain(Profile::PINNED);
    let nearest = names.min_by_key(distance).filter(|known| distance(known) <= 3);
    let with_extension = format!("{name}.toml");
    let guess = Some(with_extension.as_str()).filter(|file| Path::new(file).is_file());
    let hint = guess.or(nearest.copied()).map(|guess| format!(" Did you mean `{guess}`?"));
    Usage(format!(
        "there is no AI or file called `{name}`.{} An AI is {} or the path of a TOML file",
        hint.unwrap_or_default(),
        Profile::BUILT_IN.join(", "),
    ))
}

#[derive(Debug, clap::Args)]
pub(crate) struct ProfileArgs {
    /// margrave, nicowar, rush, idle, easy, normal or hard, with @1 for the first release's numbers; general, or with -easy, -normal or -hard; or a TOML file
    name: String,
}

#[derive(Serialize)]
struct Printed {
    name: String,
    toml: String,
}

impl ProfileArgs {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let ai = Ai::read(&self.name)?;
        // One that needs a role which the arena's game lacks is meant for another game.
        if ai.profile.missing_role(&glob2::catalogue()).is_none() {
            ai.bot(0, 0)?;
        }
        format.print(&Printed { name: ai.name, toml: ai.profile.to_string() })
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.toml)
    }
}
