use crate::way::Way;

/// Why a save or ruleset was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no `[savefile]` section.
    #[error("this is not a Freeciv save: it has no [savefile] section")]
    NotASave,
    /// The save is of this format version, from before Freeciv 2.6.
    #[error(
        "this save (format {0}) is from Freeciv 2.5 or older; load it in a newer Freeciv and save it again"
    )]
    TooOld(u32),
    /// A line is not in the format of Freeciv's files.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// The section or entry named here is absent.
    #[error("{0} is missing; the file may be cut short")]
    Missing(String),
    /// An entry has a value that cannot be right.
    #[error("{entry}: {problem}")]
    Invalid {
        /// The section and key.
        entry: String,
        /// What is wrong with it.
        problem: String,
    },
    /// There is too much of something.
    #[error("the file has more than {limit} {what}, which is the limit")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// The fault lies in one file of a ruleset.
    #[error("{file}: {error}")]
    InRuleset {
        /// The file's usual name.
        file: &'static str,
        /// The fault.
        error: Box<Error>,
    },
    /// The save is a scenario whose map is yet to be generated.
    #[error("this scenario has no map")]
    NoMap,
    /// The save uses this terrain, but the ruleset does not have it.
    #[error("the ruleset has no {0:?}, so it is not the one that this game was played with")]
    WrongRuleset(String),
    /// The game has no such kind of road.
    #[error("this game's rules have no {0}")]
    NoSuchWay(Way),
    /// A file of a ruleset, or one that it includes, cannot be read.
    #[error("{name}: {problem}")]
    File {
        /// Its name within Freeciv's data folders.
        name: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The save does not say what the player of this number has explored.
    #[error("the save does not hold the map of player {0}")]
    NoOwnMap(u16),
}

/// Refuses a `count` above `limit`.
pub(crate) fn at_most(limit: usize, what: &'static str, count: usize) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::Limit { what, limit }) }
}
