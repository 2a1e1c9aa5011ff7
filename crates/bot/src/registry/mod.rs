//! The modules that profiles can list and saves can hold.

mod plugged;
mod recipe;

use std::collections::BTreeMap;
use std::sync::Arc;

use ciborium::{Value, value};
use context::Plugin;
pub use plugged::Storable;
pub(crate) use plugged::{Plugged, Stored};
pub(crate) use recipe::Recipe;
use serde::de::DeserializeOwned;
use toml::{Spanned, de::DeValue};

/// The keys of a profile that are not modules' sections.
pub(crate) const RESERVED: [&str; 4] = ["based_on", "without", "modules", "controller"];

type ReadSection = fn(Spanned<DeValue>) -> Result<Arc<dyn Recipe>, toml::de::Error>;
type ReadState = fn(&Value) -> Result<Plugged, value::Error>;

/// Modules by name, for [`Profile::parse_with`](crate::Profile::parse_with) and
/// [`Bot::restore_with`](crate::Bot::restore_with). The default holds the stock ones.
#[derive(Clone, Debug)]
pub struct Registry {
    sections: BTreeMap<&'static str, ReadSection>,
    /// By name and version.
    states: BTreeMap<(&'static str, u32), ReadState>,
}

/// A module's name is another's already, or a key of profiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the name `{0}` is taken, so the module needs another")]
pub struct NameTaken(&'static str);

impl Default for Registry {
    fn default() -> Self {
        Self { sections: BTreeMap::new(), states: BTreeMap::new() }
            .add::<modules_attack::Army>()
            .add::<modules_attack::Attack>()
            .add::<modules_attack::Campaign>()
            .add::<modules_construction::Construction>()
            .add::<modules_defense::Defense>()
            .add::<modules_defense::Guard>()
            .add::<modules_defense::Watch>()
            .add::<modules_economy::Gathering>()
            .add::<modules_economy::Planning>()
            .add::<modules_economy::Recon>()
            .add::<modules_economy::Scouting>()
            .add::<modules_economy::Towers>()
            .add::<modules_economy::Training>()
            .add::<modules_glob2::Births>()
            .add::<modules_glob2::Breakout>()
            .add::<modules_glob2::Clearing>()
            .add::<modules_glob2::Farms>()
            .add::<modules_glob2::Hospitality>()
            .add::<modules_glob2::Inns>()
            .add::<modules_glob2::Interception>()
            .add::<modules_glob2::Lanes>()
            .add::<modules_glob2::Orchards>()
            .add::<modules_glob2::Raids>()
            .add::<modules_glob2::Sapping>()
            .add::<modules_upgrade::Repair>()
            .add::<modules_upgrade::Studies>()
            .add::<modules_upgrade::Upgrade>()
    }
}

impl Registry {
    /// Adds the module `M`.
    ///
    /// # Errors
    /// If its name is taken.
    pub fn with<M: Plugin<Settings: Storable> + Storable>(self) -> Result<Self, NameTaken> {
        let is_taken = RESERVED.contains(&M::NAME) || self.sections.contains_key(M::NAME);
        if is_taken { Err(NameTaken(M::NAME)) } else { Ok(self.add::<M>()) }
    }

    /// Lets saves open that hold `M` at an earlier `version`, whose state is an `Earlier`.
    #[must_use]
    pub fn with_migration<Earlier, M>(mut self, version: u32) -> Self
    where
        Earlier: DeserializeOwned,
        M: Plugin + Storable + From<Earlier>,
    {
        let read = |state: &Value| Ok(Plugged::new(M::from(state.deserialized::<Earlier>()?)));
        self.states.insert((M::NAME, version), read);
        self
    }

    fn add<M: Plugin<Settings: Storable> + Storable>(mut self) -> Self {
        self.sections.insert(M::NAME, recipe::read::<M>);
        self.with_migration::<M, M>(M::VERSION)
    }

    /// What may stand at the top of a profile: [`RESERVED`], then the modules.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        RESERVED.iter().chain(self.sections.keys()).copied().collect()
    }

    pub(crate) fn section_reader(&self, name: &str) -> Option<ReadSection> {
        self.sections.get(name).copied()
    }

    pub(crate) fn state_reader(&self, stored: &Stored) -> Option<ReadState> {
        let is_for =
            |&(name, version): &(&str, u32)| name == stored.name && version == stored.version;
        self.states.iter().find_map(|(key, &read)| is_for(key).then_some(read))
    }
}
