//! `margrave.h` is what the source says it is.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);

    let header = root.join("include/margrave.h");
    if env::var_os("MARGRAVE_BLESS").is_some() {
        fs::write(&header, &fresh).unwrap();
    }
    assert!(
        fs::read_to_string(header).unwrap().lines().eq(str::from_utf8(&fresh).unwrap().lines()),
        "margrave.h is stale: MARGRAVE_BLESS=1 cargo test -p margrave-capi --test header"
    );
}
