//! Saves that are one value, as CBOR in an envelope.

use std::fmt::Display;

use envelope::Format;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::status::{Failure, MargraveStatus, Result, invalid};

/// A kind of save.
pub(crate) struct Save {
    /// What messages call it.
    pub(crate) name: &'static str,
    pub(crate) format: Format,
}

impl Save {
    pub(crate) fn seal(&self, value: &impl Serialize) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        ciborium::into_writer(value, &mut body).map_err(invalid)?;
        Ok(self.format.seal(&body))
    }

    pub(crate) fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let body = self.format.open(bytes).map_err(|error| self.refusal(error))?.body;
        ciborium::from_reader(body).map_err(|error| self.refusal(error))
    }

    fn refusal(&self, cause: impl Display) -> Failure {
        let name = self.name;
        MargraveStatus::Restore.because(format_args!("the saved {name} cannot be opened: {cause}"))
    }
}
