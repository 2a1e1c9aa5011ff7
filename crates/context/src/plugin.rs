use orders::Ledger;
use scheduler::Module;
use world::{BuildingKindId, Catalogue, ResourceId, TileSet, World};

use crate::{Context, OrderTag, settings::Shape};

/// A module that a profile can list and a save can hold, once it is in `bot`'s registry.
pub trait Plugin: for<'a> Module<Context<'a>> + Sized {
    /// Its name in a profile's list of modules, as the title of its section, and in saves.
    const NAME: &'static str;

    /// The version of its saved state. A new field with a default needs no new version.
    const VERSION: u32 = 1;

    /// The keys of its section, so that a profile can explain and check them.
    const SHAPE: Shape = Shape::Plain;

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

/// Makes a [`Plugin`] of a module whose settings come from [`settings!`](crate::settings!).
///
/// `plugin!("name", Module, Settings)` also gives it a `new`, for which it has a field `settings` and is
/// `Default`. `plugin!("name", Module::new, Settings)` calls its own `new(settings, catalogue)?`. Further
/// items of the trait may follow.
#[macro_export]
macro_rules! plugin {
    ($name:literal, $module:ident, $settings:ty $(, $($items:tt)*)?) => {
        impl $module {
            /// The module, before its first turn.
            #[allow(clippy::needless_update, reason = "some modules have no other state")]
            pub fn new(settings: $settings) -> Self {
                Self { settings, ..Self::default() }
            }
        }
        $crate::plugin!(@ $name, $module, $settings, |it, _| Ok(Self::new(it)), $($($items)*)?);
    };
    ($name:literal, $module:ident::new, $settings:ty $(, $($items:tt)*)?) => {
        $crate::plugin!(@ $name, $module, $settings, Self::new, $($($items)*)?);
    };
    (@ $name:literal, $module:ident, $settings:ty, $create:expr, $($items:tt)*) => {
        impl $crate::Plugin for $module {
            const NAME: &'static str = $name;
            const SHAPE: $crate::settings::Shape = <$settings as $crate::settings::Setting>::SHAPE;
            type Settings = $settings;

            fn create(
                settings: $settings,
                catalogue: &$crate::world::Catalogue,
            ) -> Result<Self, $crate::UnknownKind> {
                ($create)(settings, catalogue)
            }

            $($items)*
        }
    };
}

/// Settings name a kind of building or resource that the game does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game has nothing called `{name}` that can be used here")]
#[non_exhaustive]
pub struct UnknownKind {
    /// The name that was given.
    pub name: String,
    /// The names that could stand in its place.
    pub known: Vec<String>,
}

impl UnknownKind {
    /// The error for `name`, which is not among `known`.
    pub fn new<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), known: known.into_iter().map(str::to_owned).collect() }
    }

    /// Looks up a kind of building, flags aside.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn check_building(catalogue: &Catalogue, name: &str) -> Result<BuildingKindId, Self> {
        let solid = || catalogue.building_kinds().filter(|(_, kind)| !kind.levels.is_empty());
        let found = solid().find(|(_, kind)| kind.name == name).map(|(id, _)| id);
        found.ok_or_else(|| Self::new(name, solid().map(|(_, kind)| kind.name.as_str())))
    }

    /// Looks up a kind of resource.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn check_resource(catalogue: &Catalogue, name: &str) -> Result<ResourceId, Self> {
        let known = catalogue.resources.iter().map(|kind| kind.name.as_str());
        catalogue.resource_named(name).ok_or_else(|| Self::new(name, known))
    }
}
