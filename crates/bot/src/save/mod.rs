//! Saved state: CBOR in an envelope. CBOR names its fields, so a new one needs only a default.

mod cbor;
mod earlier;
mod error;

use ciborium::value;
use envelope::{FirstFrame, Format};
pub use error::RestoreError;

use crate::player::{Bot, State};
use crate::registry::{Plugged, Registry, Stored};

const VERSION: u8 = 3;
const FORMAT: Format = Format::new(b"margrave bot\n", VERSION).with_first(FirstFrame::Bare);

impl Bot {
    /// All of its state, with its settings and the orders that it has not yet sent. Its
    /// [`World`](crate::world::World) is the host's to save.
    ///
    /// # Panics
    /// Only if a module of your own has a `Serialize` that fails.
    pub fn save(&self) -> Vec<u8> {
        FORMAT.seal(&cbor::encode(&self.0))
    }

    /// The bot that [`save`](Self::save) described. It goes on exactly as that one would have.
    ///
    /// # Errors
    /// If `bytes` are not a whole saved bot of a known format, made of stock modules.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        Self::restore_with(bytes, &Registry::default())
    }

    /// As [`restore`](Self::restore), for a bot that may have any module in `registry`.
    ///
    /// # Errors
    /// The same.
    pub fn restore_with(bytes: &[u8], registry: &Registry) -> Result<Self, RestoreError> {
        let opened = FORMAT.open(bytes).map_err(RestoreError::from_frame)?;
        let State { controller, resource_names } = match opened.version {
            VERSION => cbor::decode(opened.body)?,
            version => cbor::decode(&earlier::migrate(opened.body, version)?)?,
        };
        let controller = controller.try_map(|stored| revive(stored, registry))?;
        Ok(Self(State { controller, resource_names }))
    }
}

fn revive(stored: Stored, registry: &Registry) -> Result<Plugged, RestoreError> {
    let reader = registry.state_reader(&stored);
    let Stored { name, version, state } = stored;
    match reader.map(|read| read(&state)) {
        Some(Ok(module)) => Ok(module),
        Some(Err(value::Error::Custom(cause))) => {
            Err(RestoreError::Damaged(format!("in the module `{name}`: {cause}")))
        }
        None if registry.section_reader(&name).is_some() => {
            Err(RestoreError::ModuleVersion { name, version })
        }
        None => Err(RestoreError::UnknownModule(name)),
    }
}
