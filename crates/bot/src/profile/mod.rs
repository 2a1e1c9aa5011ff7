mod base;
mod built_in;
mod error;
mod sections;

use context::{Controller, world::Catalogue};
pub use error::ProfileError;
use sections::Sections;

use crate::registry::{Plugged, Registry};

/// Which modules a bot runs, and their settings.
#[derive(Clone, Debug)]
pub struct Profile {
    sections: Sections,
    /// Kept so that a name that the game does not know can be traced to its line.
    text: String,
}

impl Profile {
    /// The names of the built-in profiles, the default first. Each means the latest of its kind.
    pub const BUILT_IN: &[&str] = built_in::LATEST;

    /// The names that keep a released profile's settings for good, such as `margrave@1`.
    pub const PINNED: &[&str] = built_in::PINNED;

    /// The built-in profile for a game with a treasury and direct commands. It names no kind, and
    /// plays any catalogue by its roles.
    pub fn general() -> Self {
        Self::parse(built_in::GENERAL).unwrap_or_else(|error| unreachable!("{error}"))
    }

    /// The longest text that [`parse`](Self::parse) reads, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A built-in or pinned profile as commented TOML.
    pub fn built_in_toml(name: &str) -> Option<&'static str> {
        built_in::toml(name)
    }

    /// Reads a profile from TOML. With `based_on = "NAME"` it need only state where it differs from
    /// that built-in profile.
    ///
    /// # Errors
    /// For bad TOML, an unknown key or module, a number out of range, or a listed module that has no
    /// section.
    pub fn parse(text: &str) -> Result<Self, ProfileError> {
        Self::parse_with(text, &Registry::default())
    }

    /// As [`parse`](Self::parse), for a profile that may list any module in `registry`.
    ///
    /// # Errors
    /// The same.
    pub fn parse_with(text: &str, registry: &Registry) -> Result<Self, ProfileError> {
        if text.len() > Self::MAX_BYTES {
            let message = format!("a profile may have at most {} bytes", Self::MAX_BYTES);
            return Err(ProfileError::new(text, None, message));
        }
        let sections = Sections::read(text, base::with_base(text)?, registry)?;
        Ok(Self { sections, text: text.to_owned() })
    }

    /// The first role that one of its modules needs and that no kind in `catalogue` has.
    pub fn missing_role(&self, catalogue: &Catalogue) -> Option<ProfileError> {
        let mut recipes = self.sections.recipes.iter();
        let (module, role) = recipes.find_map(|recipe| recipe.missing_role(catalogue))?;
        let message = format!("the module `{module}` needs {role}, and this game has none");
        Some(ProfileError::new(&self.text, None, message))
    }

    pub(crate) fn controller(
        &self,
        catalogue: &Catalogue,
        seed: u64,
    ) -> Result<Controller<Plugged>, ProfileError> {
        let Sections { controller, recipes, rota } = &self.sections;
        self.missing_role(catalogue).map_or(Ok(()), Err)?;
        let modules = recipes.iter().map(|recipe| recipe.create(catalogue));
        let modules = modules
            .collect::<Result<_, _>>()
            .map_err(|error| ProfileError::from_unknown_kind(&self.text, &error))?;
        Ok(Controller::new(controller, modules, rota.iter().copied(), seed))
    }
}
