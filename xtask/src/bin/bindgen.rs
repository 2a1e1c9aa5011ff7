//! `bindgen FOLDER MODULE.wasm…` writes the JavaScript glue of each module into the folder.
//!
//! This is `wasm-bindgen`'s own generator. Its command takes minutes to install, and must be of the
//! very version that the modules were built with; this one is, since both are in one lock file.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1);
    let folder = args.next().context("usage: bindgen FOLDER MODULE.wasm…")?;
    args.try_for_each(|module| {
        let mut bindgen = Bindgen::new();
        bindgen
            .remove_name_section(true)
            .remove_producers_section(true)
            .omit_default_module_path(true);
        bindgen.input_path(module).web(true)?.typescript(true).generate(&folder)
    })
}
