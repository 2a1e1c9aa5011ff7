//! A module of any registered type, live or stored.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use ciborium::{Value, value};
use context::{
    Context, OrderTag, Plugin,
    orders::Ledger,
    scheduler::{Module, Progress, Status},
    world::{TileSet, World},
};
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned, ser::Error};

/// What a bot needs of a module's state. Plain data has it with
/// `#[derive(Clone, Debug, Serialize, Deserialize)]`.
pub trait Storable:
    Clone + Debug + Serialize + DeserializeOwned + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
}

impl<T> Storable for T
where
    T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static,
    T: UnwindSafe + RefUnwindSafe,
{
}

/// A module as a save holds it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) name: String,
    pub(crate) version: u32,
    pub(crate) state: Value,
}

/// [`Plugin`] and [`Storable`], as far as a box can offer them.
pub(crate) trait Erased:
    for<'a> Module<Context<'a>> + Debug + Send + Sync + UnwindSafe + RefUnwindSafe
{
    fn registered_name(&self) -> &'static str;
    fn duplicate(&self) -> Plugged;
    fn store(&self) -> Result<Stored, value::Error>;
    fn unusable_tiles(&self, world: &World, ledger: &Ledger<OrderTag>) -> Option<TileSet>;
    fn reasons_not_to_build(&self) -> Vec<(String, String)>;
}

impl<M: Plugin + Storable> Erased for M {
    fn registered_name(&self) -> &'static str {
        M::NAME
    }

    fn duplicate(&self) -> Plugged {
        Plugged::new(self.clone())
    }

    fn store(&self) -> Result<Stored, value::Error> {
        Ok(Stored { name: M::NAME.into(), version: M::VERSION, state: Value::serialized(self)? })
    }

    fn unusable_tiles(&self, world: &World, ledger: &Ledger<OrderTag>) -> Option<TileSet> {
        Plugin::unusable_tiles(self, world, ledger)
    }

    fn reasons_not_to_build(&self) -> Vec<(String, String)> {
        Plugin::reasons_not_to_build(self)
    }
}

#[derive(Debug)]
pub(crate) struct Plugged(pub(crate) Box<dyn Erased>);

impl Plugged {
    pub(crate) fn new(module: impl Plugin + Storable) -> Self {
        Self(Box::new(module))
    }
}

impl Clone for Plugged {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl Serialize for Plugged {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.store().map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl Module<Context<'_>> for Plugged {
    fn name(&self) -> &str {
        self.0.registered_name()
    }

    fn actions(&self) -> usize {
        self.0.actions()
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        self.0.act(action, cx)
    }

    fn report(&self, status: &mut Status) {
        self.0.report(status);
    }
}
