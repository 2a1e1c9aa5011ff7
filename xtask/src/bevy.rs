//! The example on `bevy_ecs`, which is a workspace of its own.

use anyhow::Result;

use crate::shell::{Run, cargo, root};
use crate::workspace::Workspace;

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    ["fmt --check", "run"].into_iter().try_for_each(|args| {
        cargo(args)
            // `cargo clippy` would go through all of Bevy a second time.
            .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
            .env("RUSTFLAGS", "-Dwarnings")
            .current_dir(root().join("crates/crowds/examples/bevy"))
            .env("CARGO_TARGET_DIR", workspace.target_directory.join("bevy"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()
    })
}
