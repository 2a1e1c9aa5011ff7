//! `margrave freeciv` with Debian's server, on loopback and unannounced.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use common::Folder;
use flate2::read::GzDecoder;
use serde_json::Value;

/// The server refuses to run as root.
const NOBODY: u32 = 65_534;

/// `margrave freeciv` on a real game in turn 125, as a user who may run the server.
fn freeciv(folder: &Folder, options: &str) -> Command {
    let data = PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA"));
    folder.write(
        "in.sav.gz",
        std::fs::read(data.join("freeciv/saves/classic-flat-t125.sav.gz")).unwrap(),
    );
    let save = if options.contains("--write-save") { "" } else { "--write-save out.sav" };
    let line = format!("freeciv in.sav.gz {save} --json {options}");
    if folder.path("").metadata().unwrap().uid() != 0 {
        return folder.command(&line);
    }
    folder.fails(&line, 1, &["refuses to run as root"]);
    // Where it was built, that user may not get at it. Copied by another process, it is never open
    // for writing in this one, which would keep it from being run.
    let copy = folder.path("margrave");
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_margrave"))
            .arg(&copy)
            .status()
            .unwrap()
            .success()
    );
    chown(folder.path(""), Some(NOBODY), Some(NOBODY)).unwrap();
    let mut command = Command::new(copy);
    command.args(line.split_whitespace()).current_dir(folder.path("")).uid(NOBODY).gid(NOBODY);
    command
}

fn tiles_left(folder: &Folder, save: &str) -> usize {
    folder.json(&format!("roads {save} --player 1"))["players"][0]["new_tiles"]
        .as_array()
        .unwrap()
        .len()
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn workers_follow_the_plan_in_a_running_game() {
    let folder = Folder::new();
    let output = freeciv(&folder, "--turns 10").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    println!("{result}");
    assert_eq!((&result["turn"], &result["players"][1]["player"]), (&135.into(), &1.into()));
    // Left alone, this player goes from 5% to 8% in 30 turns.
    assert!(result["players"][1]["pairs_joined"].as_f64().unwrap() > 0.3);
    assert!(2 * tiles_left(&folder, "out.sav") < tiles_left(&folder, "in.sav.gz"));

    let plans = folder.json("roads in.sav.gz");
    let tiles = |player: &Value| player["new_tiles"].as_array().unwrap().len();
    let planned: usize = plans["players"].as_array().unwrap().iter().map(tiles).sum();
    let progress = String::from_utf8_lossy(&output.stderr);
    assert!(progress.contains(&format!("turn 125 of 135: {planned} tiles to build")), "{progress}");

    let save = String::from_utf8(folder.read("out.sav")).unwrap();
    assert!(save.contains("\n\"timeout\",-1,") && !save.contains("\n\"turnblock\","));
    assert!(!save.contains("username=\"margrave"));
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn an_interrupted_game_is_kept_and_its_server_ended() {
    let folder = Folder::new();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = freeciv(&folder, &format!("--turns 500 --port {}", address.port()));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    assert!(progress.by_ref().lines().any(|line| line.unwrap().starts_with("turn 126 of 625")));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());

    let farewell = std::io::read_to_string(progress).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130), "{farewell}");
    assert!(farewell.contains("the game is in out.sav"), "{farewell}");
    assert!(freeciv::Save::parse(&folder.read("out.sav")).unwrap().turn() >= 126);
    assert!(TcpStream::connect(address).is_err());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn a_save_that_cannot_be_written_costs_neither_the_standings_nor_the_game() {
    let folder = Folder::new();
    let mut command = freeciv(&folder, "--turns 1 --player 1 --write-save /dev/full");
    folder.fails("freeciv in.sav.gz --write-save /proc/x", 1, &["/proc/x", "folder"]);
    let output = command.env("TMPDIR", folder.path("")).output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && notes.contains("error: /dev/full"), "{notes}");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["turn"], 126);
    let spare = notes.lines().find_map(|line| line.strip_prefix("The game is in ")).unwrap();
    assert_eq!(
        freeciv::Save::parse(&folder.read(spare.trim_end_matches('.'))).unwrap().turn(),
        126
    );
}

/// Plays the game after `edit`, and gives the result and the notes.
fn play_edited(options: &str, edit: impl Fn(&str) -> String) -> (Value, String) {
    let folder = Folder::new();
    let mut command = freeciv(&folder, options);
    let game = std::io::read_to_string(GzDecoder::new(folder.read("in.sav.gz").as_slice()));
    folder.write("in.sav.gz", edit(&game.unwrap()));
    let output = command.output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notes}");
    (serde_json::from_slice(&output.stdout).unwrap(), notes)
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn players_who_move_in_turn_build_their_plans() {
    let in_turn = |game: &str| game.replace("\"Concurrent\"", "\"Players Alternate\"");
    let (result, notes) = play_edited("--turns 10 --player 1 --player 3 --timeout 30", in_turn);
    assert_eq!((&result["turn"], notes.matches("turn 130 of").count()), (&135.into(), 1));
    assert!(result["players"][0]["pairs_joined"].as_f64().unwrap() > 0.3, "{notes}");
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn the_game_ends_when_the_last_player_that_is_planned_for_dies() {
    let (result, notes) = play_edited("--turns 10 --player 0 --timeout 30", |game| {
        let mut game = game.to_owned();
        for key in ["\nncities=", "\nnunits="] {
            let start = game.find(key).unwrap() + key.len();
            game.replace_range(start..start + game[start..].find('\n').unwrap(), "0");
        }
        game
    });
    assert!(notes.contains("alive any more") && result["turn"].as_u64() < Some(135), "{notes}");
    let player = &result["players"][0];
    assert_eq!((&player["alive"], &player["pairs_joined"]), (&false.into(), &Value::Null));
}

/// The kind of the next packet, which takes `width` bytes. The proxy passes packets on unpacked.
fn next_kind(client: &mut TcpStream, width: usize) -> u16 {
    let mut length = [0; 2];
    client.read_exact(&mut length).unwrap();
    let mut packet = vec![0; usize::from(u16::from_be_bytes(length)) - 2];
    client.read_exact(&mut packet).unwrap();
    packet[..width].iter().fold(0, |kind, &byte| kind << 8 | u16::from(byte))
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn a_persons_client_gets_the_tasks_but_no_answers_to_what_it_never_asked() {
    const REQUEST_STARTED: u16 = 0;
    const JOIN_ANSWER: u16 = 5;
    const WORKER_TASK: u16 = 241;
    let folder = Folder::new();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    // A road could reach this tile, but the player has never seen it.
    let mut command = freeciv(&folder, "--player 0 --join 38,38");
    command.args(["--client-port", &address.port().to_string()]);
    let game =
        std::io::read_to_string(GzDecoder::new(folder.read("in.sav.gz").as_slice())).unwrap();
    folder.write("in.sav.gz", game.replacen("flags=\"ai\"\n", "", 1));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    assert!(progress.by_ref().lines().any(|line| line.unwrap().starts_with("To play player 0")));

    let mut client = TcpStream::connect(address).unwrap();
    client.set_read_timeout(Some(Duration::from_mins(2))).unwrap();
    let join = b"\x04ada\0+Freeciv-3.0-network\0\0\0\0\0\x03\0\0\0\0\0\0\0\0";
    client.write_all(&[&[0, 2 + join.len() as u8], &join[..]].concat()).unwrap();
    while next_kind(&mut client, 1) != JOIN_ANSWER {}
    let mut tasks = 0;
    while tasks < 10 {
        let kind = next_kind(&mut client, 2);
        assert_ne!(kind, REQUEST_STARTED);
        tasks += u32::from(kind == WORKER_TASK);
    }
    drop(client);

    let farewell = std::io::read_to_string(progress).unwrap();
    assert!(child.wait().unwrap().success(), "{farewell}");
    let save = String::from_utf8(folder.read("out.sav")).unwrap();
    let player = save.split("\n[").find(|section| section.starts_with("player0]")).unwrap();
    let known: Vec<_> =
        player.lines().filter_map(|line| line.strip_prefix("map_t0")?.split('"').nth(1)).collect();
    let tasks: Vec<_> =
        player.lines().filter(|line| line.contains(",\"Road\",\"Road\",")).collect();
    assert!(tasks.len() >= 10);
    for task in tasks {
        let [y, x] = [1, 2].map(|at| task.split(',').nth(at).unwrap().parse::<usize>().unwrap());
        assert_ne!(known[y].as_bytes()[x], b'u', "{task} gives away unseen land");
    }
}
