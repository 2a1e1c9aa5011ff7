//! Results of several parts, as plain objects that nobody has to free.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Object)]
    type Record;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> Record;

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Record, key: &str, value: JsValue);
}

pub fn record<const N: usize>(parts: [(&str, JsValue); N]) -> JsValue {
    let record = Record::new();
    for (key, value) in parts {
        record.set(key, value);
    }
    record.into()
}
