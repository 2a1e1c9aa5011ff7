//! Runs Debian's Freeciv server on a save.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use freeciv::roadnet::Planner;
use freeciv::{Game, Pos, Scope, Way};

use crate::common::{files_in, open, unpack};

/// The server refuses to run as root.
const NOBODY: u32 = 65_534;

/// The save with every AI player's plan in it, as `margrave roads --write-save` makes it, and the
/// planned tiles.
pub(crate) fn with_plans(text: &str) -> (String, Vec<Pos>) {
    let (save, ruleset) = open(text);
    let game = Game::new(&save, &ruleset).unwrap();
    let plan = |player| {
        let works = game.works(player, Way::Road, Scope::Today).unwrap();
        let plan = Planner::new().replan(&works.survey().unwrap(), &works.under_way()).unwrap();
        (works, plan)
    };
    let plans: Vec<_> = save.players().iter().filter(|player| player.is_ai).map(plan).collect();
    (
        game.save_with_tasks(&plans),
        plans.iter().flat_map(|(_, plan)| plan.new_tiles()).copied().collect(),
    )
}

/// The save that the server writes after playing `turns` turns.
pub(crate) fn play(text: &str, turns: u32) -> String {
    let turn = |text: &str| {
        text.lines().find_map(|line| line.strip_prefix("turn=")?.parse::<u32>().ok()).unwrap()
    };
    let end = turn(text) + turns;
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let settings = format!(
        "timeout -1,minplayers 0,endturn {end},compresstype PLAIN,autosaves TURN,saveturns 1"
    );
    let script =
        settings.split(',').map(|setting| ["set ", setting, "\n"].concat()).collect::<String>()
            + "start\n";
    fs::write(home.join("go.serv"), script).unwrap();
    fs::write(home.join("in.sav"), text).unwrap();

    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut server = Command::new("/usr/games/freeciv-server");
    server.args([
        "--bind",
        "127.0.0.1",
        "--Announce",
        "none",
        "--port",
        &port.to_string(),
        "--exit-on-end",
    ]);
    server.args(["--file", "in.sav", "--read", "go.serv", "--saves", "out"]);
    server.current_dir(home).env("HOME", home).stdin(Stdio::null());
    if home.metadata().unwrap().uid() == 0 {
        for path in files_in(home).iter().map(AsRef::as_ref).chain([home]) {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        server.uid(NOBODY).gid(NOBODY);
    }
    let output = server.output().expect("freeciv-server is not installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut saves = files_in(&home.join("out")).into_iter().rev().map(|path| unpack(&path));
    saves.find(|text| turn(text) == end).expect("the game ended early")
}
