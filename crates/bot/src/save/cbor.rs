use ciborium::de::Error;
use serde::{Serialize, de::DeserializeOwned};

use super::error::RestoreError;

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a module's `Serialize` must not fail");
    bytes
}

pub(super) fn decode<T: DeserializeOwned>(mut body: &[u8]) -> Result<T, RestoreError> {
    let cause = match ciborium::from_reader(&mut body) {
        Ok(value) if body.is_empty() => return Ok(value),
        Ok(_) => "there is more after its end".to_owned(),
        Err(Error::Io(_)) => "it is cut short".to_owned(),
        Err(Error::Semantic(_, cause)) => cause,
        Err(_) => "its structure is broken".to_owned(),
    };
    Err(RestoreError::Damaged(cause))
}
