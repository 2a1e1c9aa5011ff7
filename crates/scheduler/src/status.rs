use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Display};

/// A tree of named branches with lines of text. It prints sorted by name and indented by four.
///
/// ```
/// let mut status = scheduler::Status::default();
/// status.branch("construction").branch("inn").line("2 sites");
/// status.branch("attack").line("no target");
/// assert_eq!(status.to_string(), "attack\n    no target\nconstruction\n    inn\n        2 sites\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    lines: Vec<String>,
    branches: BTreeMap<String, Status>,
}

impl Status {
    /// The branch called `name`, which is added if it is new.
    pub fn branch(&mut self, name: impl Display) -> &mut Self {
        self.branches.entry(name.to_string()).or_default()
    }

    /// Adds a line, which prints before the branches.
    pub fn line(&mut self, text: impl Display) {
        self.lines.push(text.to_string());
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{:indent$}{line}", "")?;
        }
        for (name, branch) in &self.branches {
            writeln!(f, "{:indent$}{name}", "")?;
            branch.write(f, indent + 4)?;
        }
        Ok(())
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
