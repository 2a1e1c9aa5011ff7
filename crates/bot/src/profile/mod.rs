mod base;
mod built_in;
mod check;
mod earlier;
mod error;
mod print;

use std::ops::Range;
use std::sync::Arc;

use check::Check;
use context::{Controller, ControllerSettings, world::Catalogue};
pub(crate) use earlier::OPENING_KEYS;
pub use error::ProfileError;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::registry::{Plugged, RESERVED, Recipe, Registry};

/// Which modules a bot runs, and their settings. It prints as TOML, with every setting as it is played.
#[derive(Clone, Debug)]
pub struct Profile {
    controller: ControllerSettings,
    /// One for each module that is listed, however often.
    recipes: Vec<Arc<dyn Recipe>>,
    /// The order of turns, as indices into `recipes`.
    rota: Vec<usize>,
    /// Kept, with the largest staff in it, so that what a game does not allow can be traced to its line.
    text: String,
    most_staff: Option<(i64, Range<usize>)>,
}

/// The keys in [`RESERVED`]. Two are applied already, but their types are checked here.
#[derive(Deserialize)]
struct Head {
    #[serde(rename = "based_on")]
    _based_on: Option<String>,
    #[serde(rename = "without")]
    _without: Option<Vec<String>>,
    modules: Vec<Spanned<String>>,
    #[serde(default)]
    controller: ControllerSettings,
}

impl Profile {
    /// The names of the built-in profiles, the default first. Each means the latest of its kind.
    pub const BUILT_IN: &[&str] = built_in::LATEST;

    /// The names that keep a released profile's numbers for good, such as `margrave@1`.
    pub const PINNED: &[&str] = built_in::PINNED;

    /// The names of the built-in profiles for a game with a treasury: [`general`](Self::general), and its levels.
    pub const GENERAL: &[&str] = built_in::FOR_TREASURIES;

    /// The longest text that [`parse`](Self::parse) reads, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// The built-in profile for a game with a treasury and direct commands. It names no kind, and
    /// plays any catalogue by its roles.
    pub fn general() -> Self {
        Self::parse(built_in::GENERAL).unwrap_or_else(|error| unreachable!("{error}"))
    }

    /// A built-in or pinned profile as it is written, which leaves out what is so by default.
    pub fn built_in_toml(name: &str) -> Option<&'static str> {
        built_in::toml(name)
    }

    /// Reads a profile from TOML. With `based_on = "NAME"` it need only state where it differs from
    /// that built-in profile, and `without = ["MODULE"]` leaves modules out.
    ///
    /// # Errors
    /// For bad TOML, an unknown key or module, a number out of range, or two that contradict each other.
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
        let from_toml = |error| ProfileError::from_toml(text, &error);
        let mut own = DeTable::parse(text).map_err(from_toml)?;
        earlier::migrate(own.get_mut());
        let mut root = own.clone();
        base::inherit(text, root.get_mut())?;

        let (mut check, mut sections) = (Check { text, most_staff: None }, Vec::new());
        for (key, section) in
            root.get_ref().iter().filter(|(key, _)| !RESERVED.contains(&&**key.get_ref()))
        {
            let unknown =
                || ProfileError::unknown(text, key.span(), "key", key.get_ref(), &registry.keys());
            let read = registry.section_reader(key.get_ref()).ok_or_else(unknown)?;
            let (mut section, first) = (section.clone(), read(section.clone()).map_err(from_toml)?);
            if let Some((own, played)) = own.get_ref().get(key).zip(first.played()) {
                check.table(first.shape(), own, &played, &mut section)?;
            }
            sections.push(read(section).map_err(from_toml)?);
        }
        let Head { modules, controller, .. } =
            Head::deserialize(Deserializer::from(root)).map_err(from_toml)?;
        let (recipes, rota, most_staff) = (Vec::new(), Vec::new(), check.most_staff);
        let mut profile = Self { controller, recipes, rota, text: text.to_owned(), most_staff };
        modules.iter().try_for_each(|name| profile.list(name, &sections, registry))?;
        Ok(profile)
    }

    /// Gives a module the next turn. Without a section it has its defaults.
    fn list(
        &mut self,
        name: &Spanned<String>,
        sections: &[Arc<dyn Recipe>],
        registry: &Registry,
    ) -> Result<(), ProfileError> {
        let (span, name) = (name.span(), name.get_ref());
        let is_it = |recipe: &Arc<dyn Recipe>| recipe.name() == name;
        if !self.recipes.iter().any(is_it) {
            let unknown = || {
                ProfileError::unknown(
                    &self.text,
                    span.clone(),
                    "choice",
                    name,
                    &registry.keys()[RESERVED.len()..],
                )
            };
            let read = registry.section_reader(name).ok_or_else(unknown)?;
            let by_default = || read(Spanned::new(span.clone(), DeValue::Table(DeTable::new())));
            let recipe = sections.iter().find(|it| is_it(it)).cloned().map_or_else(by_default, Ok);
            self.recipes.push(recipe.map_err(|error| ProfileError::from_toml(&self.text, &error))?);
        }
        self.rota.extend(self.recipes.iter().position(is_it));
        Ok(())
    }

    /// The first role that one of its modules needs and that no kind in `catalogue` has.
    pub fn missing_role(&self, catalogue: &Catalogue) -> Option<ProfileError> {
        let (module, role) =
            self.recipes.iter().find_map(|it| Some((it.name(), it.missing_role(catalogue)?)))?;
        let message = format!("the module `{module}` needs {role}, and this game has none");
        Some(ProfileError::new(&self.text, None, message))
    }

    pub(crate) fn controller(
        &self,
        catalogue: &Catalogue,
        seed: u64,
    ) -> Result<Controller<Plugged>, ProfileError> {
        self.missing_role(catalogue).map_or(Ok(()), Err)?;
        catalogue
            .check()
            .map_err(|fault| ProfileError::new(&self.text, None, fault.to_string()))?;
        if let Some(((staff, span), most)) = self.most_staff.clone().zip(catalogue.most_staff)
            && staff > most.into()
        {
            let message =
                format!("{staff} is out of range: this game allows {most} on one building or flag");
            return Err(ProfileError::new(&self.text, Some(span), message));
        }
        let modules: Result<_, _> = self.recipes.iter().map(|it| it.create(catalogue)).collect();
        let modules =
            modules.map_err(|error| ProfileError::from_unknown_kind(&self.text, &error))?;
        Ok(Controller::new(&self.controller, modules, self.rota.iter().copied(), seed))
    }
}
