//! A module's section of a profile, read and waiting for a game.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use context::{Plugin, UnknownKind, world::Catalogue};
use serde::Deserialize;
use toml::de::{Error, ValueDeserializer};

use super::plugged::{Plugged, Storable};

pub(crate) trait Recipe: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn create(&self, catalogue: &Catalogue) -> Result<Plugged, UnknownKind>;
    /// The module's name, and what it needs that the game lacks.
    fn missing_role(&self, catalogue: &Catalogue) -> Option<(&'static str, &'static str)>;
}

#[derive(Debug)]
struct Section<M: Plugin>(M::Settings, PhantomData<M>);

impl<M: Plugin<Settings: Storable> + Storable> Recipe for Section<M> {
    fn create(&self, catalogue: &Catalogue) -> Result<Plugged, UnknownKind> {
        M::create(self.0.clone(), catalogue).map(Plugged::new)
    }

    fn missing_role(&self, catalogue: &Catalogue) -> Option<(&'static str, &'static str)> {
        Some((M::NAME, M::missing_role(catalogue)?))
    }
}

pub(super) fn read<M>(section: ValueDeserializer) -> Result<Arc<dyn Recipe>, Error>
where
    M: Plugin<Settings: Storable> + Storable,
{
    Ok(Arc::new(Section::<M>(M::Settings::deserialize(section)?, PhantomData)))
}
