use orders::Ledger;
use scheduler::Module;
use world::{Catalogue, TileSet, World};

use crate::{Context, OrderTag, UnknownKind};

/// A module that a profile can list and a save can hold, once it is in `bot`'s registry.
pub trait Plugin: for<'a> Module<Context<'a>> + Sized {
    /// Its name in a profile's list of modules, as the title of its section, and in saves.
    const NAME: &'static str;

    /// The version of its saved state. A new field with a default needs no new version.
    const VERSION: u32 = 1;

    /// Its section of a profile.
    type Settings;

    /// The module for a game with these kinds of things.
    ///
    /// # Errors
    /// If the settings name a kind that is not in `catalogue`.
    fn create(settings: Self::Settings, catalogue: &Catalogue) -> Result<Self, UnknownKind>;

    /// What it cannot do without and `catalogue` lacks, such as `a kind of worker`.
    fn missing_role(_catalogue: &Catalogue) -> Option<&'static str> {
        None
    }

    /// If it places buildings, the tiles on which it would not now.
    fn unusable_tiles(&self, _world: &World, _ledger: &Ledger<OrderTag>) -> Option<TileSet> {
        None
    }

    /// If it places buildings, each kind by name with why it started no further site.
    fn reasons_not_to_build(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}
