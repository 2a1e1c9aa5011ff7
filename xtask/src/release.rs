//! The C programs that were written against a release keep working.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, root, tool};
use crate::suites::tests;
use crate::workspace::Workspace;

/// The latest release.
const COMMIT: &str = "0046034";

/// The release's C examples, each with a part of what it printed.
const EXAMPLES: [(&str, &str); 7] = [
    ("field", "01.44\n11.34\n22234\n(3, 1) (2, 2) (1, 1) (0, 0)\n01...\n11...\n22...\n"),
    ("route", "2 regions\na pass at (3, 1), 1 wide\na tower would cut the map\ncomes near for 12"),
    ("threat", "4 6 8 6 4 2 0 0 0 0 0 0\nsafest: (6, 0)\n-12 -7 -9 -14 -19 -24"),
    ("roads", "1 network, 2 new tiles, 4 turns\n"),
    ("road_network", "turn 4: road at x=9\nturn 5: road at x=10\n"),
    ("bot", "build kind"),
    ("squads", "the enemy's hall falls"),
];

/// Puts the release's C interface in a fresh folder under the target folder.
fn unpack(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.target_directory.join("released-examples");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let archive = folder.with_extension("tar");
    let archived =
        tool("git", "archive --output").arg(&archive).args([COMMIT, "crates/capi"]).run();
    archived.with_context(|| format!("this needs a clone whose history reaches {COMMIT}"))?;
    tool("tar", "-xf").arg(archive).current_dir(&folder).run()?;
    Ok(folder.join("crates/capi"))
}

/// Links the release's examples with today's library. With the release's header they stand for a
/// program that is only linked again, and with today's for one that is compiled again.
pub(crate) fn c_examples(workspace: &Workspace) -> Result<()> {
    tests("--no-run").run()?;
    let library = workspace.target_directory.join("debug/deps/libmargrave_c.so");
    let released = unpack(workspace)?;
    for headers in [released.join("include"), root().join("crates/capi/include")] {
        for (name, expected) in EXAMPLES {
            let program = released.join("examples").join(name);
            tool("cc", "-std=c99 -Wall -Wextra -Werror -Wno-deprecated-declarations -I")
                .args([&headers, &program.with_extension("c"), &library])
                .arg("-o")
                .arg(&program)
                .run()?;
            let output = tool(&program, "").read()?;
            ensure!(output.contains(expected), "the released {name}.c now prints:\n{output}");
        }
    }
    Ok(())
}
