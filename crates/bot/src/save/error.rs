/// Why saved state was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It does not begin as a saved bot does.
    #[error("this is not a saved bot")]
    Foreign,
    /// It is of a format that this release does not know.
    #[error("the bot was saved in format {0}, which needs a later release")]
    Version(u8),
    /// It is cut short or altered.
    #[error("the saved bot is damaged: {0}")]
    Damaged(String),
    /// It has a module that is not in the registry.
    #[error("the saved bot has the module `{0}`, which this program has not registered")]
    UnknownModule(String),
    /// It has a module at a version for which the registry has no migration.
    #[error(
        "the saved bot has version {version} of the module `{name}`, which this program cannot read"
    )]
    ModuleVersion {
        /// The module.
        name: String,
        /// The version in the save.
        version: u32,
    },
}

impl RestoreError {
    pub(super) fn from_frame(error: envelope::Error) -> Self {
        match error {
            envelope::Error::Foreign => Self::Foreign,
            envelope::Error::Newer(version) => Self::Version(version),
            damage => Self::Damaged(damage.to_string()),
        }
    }
}
