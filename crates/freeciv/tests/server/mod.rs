//! Runs Debian's Freeciv server on a save.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use freeciv::Save;

use crate::common::files_in;

/// The server refuses to run as root.
const NOBODY: u32 = 65_534;

/// A command for the server, which is to work in `home`.
pub(crate) fn command(home: &Path) -> Command {
    let mut server = Command::new("/usr/games/freeciv-server");
    if home.metadata().unwrap().uid() == 0 {
        chown(home, Some(NOBODY), Some(NOBODY)).unwrap();
        server.uid(NOBODY).gid(NOBODY);
    }
    server
}

/// The saves that the server writes when it loads `save` and runs the commands of `script`.
pub(crate) fn run(save: &[u8], script: &str) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::write(home.join("go.serv"), format!("set compresstype PLAIN\n{script}\n")).unwrap();
    fs::write(home.join("in.sav"), save).unwrap();

    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut server = command(home);
    server.args(["--bind", "127.0.0.1", "--Announce", "none", "--port", &port.to_string()]);
    server.args(["--exit-on-end", "--file", "in.sav", "--read", "go.serv", "--saves", "out"]);
    server.current_dir(home).env("HOME", home).stdin(Stdio::null());
    let output = server.output().expect("freeciv-server is not installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    files_in(&home.join("out")).iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The save that the server writes after playing `turns` turns.
pub(crate) fn play(text: &str, turns: u32) -> String {
    let turn = |save: &[u8]| Save::parse(save).unwrap().turn();
    let end = turn(text.as_bytes()) + turns;
    let script = format!(
        "set timeout -1\nset minplayers 0\nset endturn {end}\nset autosaves TURN\nset saveturns 1\nstart"
    );
    let last = run(text.as_bytes(), &script).into_iter().rfind(|save| turn(save) == end);
    String::from_utf8(last.expect("the game ended early")).unwrap()
}
