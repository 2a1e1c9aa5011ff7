//! Errors, which JavaScript catches as `RangeError`s.

use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Fault>;

/// Why an input was refused.
pub struct Fault(pub String);

#[wasm_bindgen]
extern "C" {
    type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(message): Fault) -> Self {
        RangeError::new(&message).into()
    }
}
