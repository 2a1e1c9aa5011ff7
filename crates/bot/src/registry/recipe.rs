//! A module's section of a profile, read and waiting for a game.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use context::{Plugin, UnknownKind, settings::Shape, world::Catalogue};
use serde::Deserialize;
use toml::de::{DeValue, Error, ValueDeserializer};
use toml::{Spanned, Value};

use super::plugged::{Plugged, Storable};

pub(crate) trait Recipe: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn create(&self, catalogue: &Catalogue) -> Result<Plugged, UnknownKind>;
    fn name(&self) -> &'static str;
    fn shape(&self) -> Shape;
    /// Every setting, unless TOML cannot hold them.
    fn played(&self) -> Option<Value>;
    fn missing_role(&self, catalogue: &Catalogue) -> Option<&'static str>;
}

#[derive(Debug)]
struct Section<M: Plugin>(M::Settings, PhantomData<M>);

impl<M: Plugin<Settings: Storable> + Storable> Recipe for Section<M> {
    fn create(&self, catalogue: &Catalogue) -> Result<Plugged, UnknownKind> {
        M::create(self.0.clone(), catalogue).map(Plugged::new)
    }

    fn name(&self) -> &'static str {
        M::NAME
    }

    fn shape(&self) -> Shape {
        M::SHAPE
    }

    fn played(&self) -> Option<Value> {
        Value::try_from(&self.0).ok()
    }

    fn missing_role(&self, catalogue: &Catalogue) -> Option<&'static str> {
        M::missing_role(catalogue)
    }
}

pub(super) fn read<M>(section: Spanned<DeValue>) -> Result<Arc<dyn Recipe>, Error>
where
    M: Plugin<Settings: Storable> + Storable,
{
    Ok(Arc::new(Section::<M>(
        M::Settings::deserialize(ValueDeserializer::from(section))?,
        PhantomData,
    )))
}
