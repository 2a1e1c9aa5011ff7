//! The example on `bevy_ecs`, which is a workspace of its own.

use anyhow::Result;

use crate::shell::{Run, cargo, root};
use crate::workspace::Workspace;

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    ["fmt --check", "clippy -- -D warnings", "run"].into_iter().try_for_each(|args| {
        cargo(args)
            .current_dir(root().join("crates/crowds/examples/bevy"))
            .env("CARGO_TARGET_DIR", workspace.target_directory.join("bevy"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()
    })
}
