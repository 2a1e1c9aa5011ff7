//! `margrave roads`, on the built-in example and on copies of it.

mod common;

use common::Folder;

const SAVE: &str = include_str!("../src/roads/example.sav");

/// A folder with `save` as `game.sav`, and its ruleset.
fn folder_with(save: &str) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("example")).unwrap();
    folder.write("example/terrain.ruleset", include_str!("../src/roads/example.ruleset"));
    folder.write("example/techs.ruleset", "; This game has no technology.\n");
    folder.write("game.sav", save);
    folder
}

#[test]
fn the_example_needs_no_files() {
    let folder = Folder::new();
    let result = folder.json("roads --bound");
    let [west, east] = result["players"].as_array().unwrap().as_slice() else { panic!("{result}") };
    assert_eq!(
        (&west["player"], &west["networks"], &east["networks"]),
        (&0.into(), &1.into(), &2.into())
    );
    assert_eq!(west["lower_bound"], west["new_tiles"].as_array().unwrap().len());
    assert!(
        folder.run("roads").contains("cut off, as water or impassable land is in the way: Jetty")
    );
}

#[test]
fn options_shape_the_plan() {
    let folder = Folder::new();
    let plan =
        |options: &str| folder.json(&format!("roads --player 0 {options}"))["players"][0].clone();
    let time = |options| plan(options)["build_time"].as_u64().unwrap();
    assert!(time("--objective time") <= time("--objective time --planner spanning"));
    assert!(time("--max-detour 1") > time("") && time("--rail") > time(""));
    let builds_on = |options, tile: [i32; 2]| {
        plan(options)["new_tiles"].as_array().unwrap().contains(&tile.into())
    };
    assert!(builds_on("--join 1,3", [1, 3]) && !builds_on("", [1, 3]));
    let walled_in = plan("--avoid 5,9 --avoid 4,9 --avoid 4,10 --avoid 6,10");
    assert_eq!(walled_in["cut_off"][0]["reason"], "tiles to avoid are in the way");
}

#[test]
fn what_is_left_out_is_reported_and_drawn_with_its_cause() {
    let folder = Folder::new();
    let plan =
        |options: &str| folder.json(&format!("roads --player 0 {options}"))["players"][0].clone();
    let count = |options, key| plan(options)[key].as_array().unwrap().len();
    assert!(count("--budget 4", "new_tiles") <= 4 && count("--budget 4", "cut_off") == 0);
    assert_eq!(plan("--budget-turns 0")["left_out"][0]["reason"], "the budget does not reach");
    assert_eq!([count("--worth 0", "new_tiles"), count("--worth 99", "left_out")], [0, 0]);
    assert_eq!(plan("--worth 5,10=0")["left_out"][0]["city"], "Fen");
    assert!(count("--worth 10,3=9", "new_tiles") > count("--worth 10,3=0", "new_tiles"));
    assert_ne!(plan("--bend-price 5")["new_tiles"], plan("")["new_tiles"]);
    let report = folder.run("roads --player 0 --worth 5,10=0 --svg map.svg");
    assert!(report.contains("left out, as the road would cost more than it brings: Fen"));
    assert!(String::from_utf8(folder.read("map.svg")).unwrap().contains(">not worth it</text>"));
    folder.fails("roads --worth 99,0=1", 1, &["--worth 99,0", "off the map"]);
    folder.fails("roads --bend-price x", 2, &["from 0 up"]);
}

#[test]
fn a_tile_off_the_map_is_refused_even_if_the_map_wraps() {
    let wrapping = SAVE.replace("HEX", "WRAPX|WRAPY|HEX");
    assert_ne!(wrapping, SAVE);
    for folder in [folder_with(SAVE), folder_with(&wrapping)] {
        for command in ["roads", "freeciv"] {
            for option in ["--avoid=999,999", "--avoid=-1,0", "--join=999,0"] {
                let line = format!("{command} game.sav --data-dir . --player 0 {option}");
                folder.fails(&line, 1, &[&option.replace('=', " "), "off the map"]);
            }
        }
    }
}

#[test]
fn a_tile_that_cannot_be_joined_gets_a_warning() {
    let warnings = |options: &str| {
        let folder = Folder::new();
        let output = folder.command(&format!("roads --player 0 {options}")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(warnings("--join 1,3 --join 3,2"), "");
    assert!(warnings("--worth 0,0=30").contains("--worth 0,0 (Ocean) is not joined"));
    for (options, words) in [
        ("--join 1,3 --join 0,0", "0,0 (Ocean)"),
        ("--join 13,7", "13,7 (Grassland, owned by player 1)"),
        ("--join 1,3 --avoid 1,3", "1,3 (Grassland, named with --avoid)"),
        ("--anywhere --join 18,1 --join 18,3", "18,3 (Grassland, owned by player 1)"),
    ] {
        assert!(
            warnings(options).contains(&format!("warning: --join {words} is not joined")),
            "{options}"
        );
    }
}

#[test]
fn a_missing_technology_is_named_first() {
    let folder = folder_with(SAVE);
    let rules = String::from_utf8(folder.read("example/terrain.ruleset")).unwrap();
    folder.write(
        "example/terrain.ruleset",
        rules.replace("\"Extra\",", "\"Tech\",\"Steam\"\n\"Extra\","),
    );
    let line = "roads game.sav --data-dir . --rail";
    let report = folder.run(&format!("{line} --svg map.svg"));
    assert_eq!(report.lines().nth(1), Some("  missing technology: Steam"));
    assert!(String::from_utf8(folder.read("map.svg")).unwrap().contains("needs Steam"));
    assert_eq!(folder.json(line)["players"][0]["missing_technologies"][0], "Steam");
    assert!(!folder.run(&format!("{line} --anywhere")).contains("Steam"));
}

#[test]
#[cfg(target_os = "linux")]
fn one_output_that_fails_does_not_cost_the_others() {
    let folder = folder_with(SAVE);
    let line = "roads game.sav --data-dir . --svg /dev/full --write-save out.sav";
    let output = folder.command(line).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("error: /dev/full"));
    assert!(output.stdout.starts_with(b"Player 0"));
    assert!(String::from_utf8(folder.read("out.sav")).unwrap().contains("task={"));
}

#[test]
fn humans_are_planned_for_only_when_named() {
    let folder = folder_with(&SAVE.replacen("flags=\"ai\"\n", "", 1));
    let first = |options| {
        folder.json(&format!("roads game.sav --data-dir . {options}"))["players"][0]["player"]
            .clone()
    };
    assert_eq!([first(""), first("--player 0")], [1, 0]);
}

#[test]
fn a_written_save_gives_the_same_plan_however_it_is_packed() {
    let folder = folder_with(&format!("\u{feff}{}", SAVE.replace('\n', "\r\n")));
    let expected = folder.json("roads");
    for name in ["mön%20jeu.sav", "out.sav.gz", "out.sav.xz", "out.sav.bz2", "out.sav.zst"] {
        assert_eq!(
            folder.json(&format!("roads game.sav --data-dir . --write-save {name}")),
            expected
        );
        let again = folder.json(&format!("roads {name} --data-dir ."));
        assert_eq!(again["players"][0]["new_tiles"], expected["players"][0]["new_tiles"]);
    }
    assert!(String::from_utf8(folder.read("mön jeu.sav")).unwrap().contains("task={"));
    assert!(folder.read("out.sav.xz").starts_with(b"\xfd7zXZ"));
}

#[test]
fn names_stay_text_on_every_topology() {
    for topology in ["", "ISO", "HEX|WRAPX", "ISO|HEX|WRAPX|WRAPY"] {
        let save = SAVE
            .replace("Jetty", "<script>&\u{1b}")
            .replace("Eastmark", "</svg>")
            .replace("HEX", topology);
        let folder = folder_with(&save);
        let report = folder.run("roads game.sav --data-dir . --svg map.svg");
        let svg = String::from_utf8(folder.read("map.svg")).unwrap();
        assert!(svg.contains("&lt;script&gt;&amp;\u{fffd}</text>") && !svg.contains("<script"));
        assert_eq!(svg.matches("</svg>").count(), 1);
        assert!(!report.contains('\u{1b}'));
    }
}

#[test]
fn faults_are_named_and_inputs_are_kept() {
    let folder = folder_with(SAVE);
    folder.write("short.sav", &SAVE[..SAVE.len() / 2]);
    folder.write("stray.sav", SAVE.replace("\"example\"", "\"../example\""));
    folder.fails("roads short.sav", 1, &["short.sav", "cut short"]);
    folder.fails("roads stray.sav", 1, &["stray.sav", "leads out"]);
    folder.fails("roads example/techs.ruleset", 1, &["not a Freeciv save"]);
    folder.fails(
        "roads game.sav --data-dir example",
        1,
        &["game.sav", "\"example\"", "--data-dir"],
    );
    folder.fails("roads game.sav --data-dir . --player 7", 1, &["no player 7", "0, 1"]);
    folder.fails("roads game.sav --data-dir . --write-save ./game.sav", 1, &["also an input"]);
    folder.fails(
        "roads game.sav --data-dir . --svg example/terrain.ruleset",
        1,
        &["also an input"],
    );
    folder.fails("roads --player 0 --join 99,0", 1, &["--join", "off the map"]);
    folder.fails("roads --max-detour 0.5", 2, &["at least 1"]);
    folder.fails("roads --write-save out.sav", 2, &["needs a save"]);
    assert_eq!(folder.read("game.sav"), SAVE.as_bytes());
}

#[test]
fn the_report_and_the_picture_say_what_comes_first_and_what_is_cut_off() {
    let folder = Folder::new();
    let west = &folder.json("roads --svg map.svg")["players"][0];
    let first = &west["first_steps"][0];
    assert_eq!(first["tiles"][0], west["new_tiles"][0]);
    let [from, to] = [0, 1].map(|end| first["cities"][end].as_str().unwrap());
    assert!(folder.run("roads").contains(&format!("step 1, {from} to {to}: ")));
    let svg = String::from_utf8(folder.read("map.svg")).unwrap();
    for text in [
        &format!("{from} to {to}"),
        "Jetty: water or impassable land is in the way",
        "no land route",
    ] {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
    let label = |name: &str| svg.find(&format!(">{name}</text>")).unwrap();
    assert!(label(from).max(label(to)) < label("Jetty"), "the steps' cities are placed first");
}

#[test]
#[cfg(unix)]
fn a_ruleset_may_be_in_the_users_folder_and_include_others() {
    let folder = folder_with(&SAVE.replace("\"example\"", "\"mine\""));
    std::fs::create_dir_all(folder.path(".freeciv/3.0/mine")).unwrap();
    let run = |included: &str| {
        folder.write(".freeciv/3.0/mine/terrain.ruleset", format!("*include \"{included}\"\n"));
        folder.write(".freeciv/3.0/mine/techs.ruleset", "; None.\n");
        let mut command = folder.command("roads game.sav");
        command.env("HOME", folder.path("")).env("FREECIV_DATA_PATH", ".");
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert_eq!(run("example/terrain.ruleset"), folder.run("roads"));
    assert!(run("gone.ruleset").contains("gone.ruleset: it is not in ., "));
    assert!(run("../game.sav").contains("../game.sav: this name leads out"));
}

/// `margrave freeciv`, with shell scripts for servers.
#[cfg(unix)]
mod live {
    use std::io::{Read, Write};
    use std::net::TcpListener;
    use std::process::Command;
    use std::time::Duration;

    use super::{Folder, SAVE, folder_with};

    const GAME: &str = "freeciv game.sav --data-dir .";

    /// A folder with the program `server`, which notes its process's id and goes on with `script`.
    fn with_server(script: &str) -> Folder {
        let folder = folder_with(SAVE);
        let home = folder.path("");
        folder
            .write("text", format!("#!/bin/sh\ncd '{}'\necho $$ >pid\n{script}\n", home.display()));
        // A file that this process writes may still be open in another test's child, and not run.
        let install = Command::new("install").args(["text", "server"]).current_dir(home).status();
        assert!(install.unwrap().success());
        folder
    }

    fn fails(folder: &Folder, options: &str, words: &[&str]) {
        folder.fails(&format!("{GAME} --server ./server {options}"), 1, words);
        let mut probe = Command::new("sh");
        probe.args(["-c", "kill -0 $(cat pid)"]).current_dir(folder.path(""));
        assert!(!probe.output().unwrap().status.success(), "the server lives on");
    }

    #[test]
    fn what_keeps_a_server_from_starting_is_named() {
        let folder =
            with_server("echo This is the server for Freeciv version 3.1.2; exec sleep 60");
        folder.fails(&format!("{GAME} --server ./gone"), 1, &["cannot find", "./gone"]);
        folder.fails(&format!("{GAME} --server ./text"), 1, &["cannot run", "text"]);
        let busy = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = busy.local_addr().unwrap().port().to_string();
        folder.fails(&format!("{GAME} --server ./server --port {port}"), 1, &[&port, "in use"]);
        folder.write("game.sav", SAVE.replace("version=40", "version=60"));
        folder.fails(&format!("{GAME} --server ./server"), 1, &["version 3.2", "a server of 3.1"]);
    }

    #[test]
    fn a_client_without_one_human_player_is_told_what_to_do() {
        for (humans, options, words) in [
            (0, "", ["every player is an AI", "/aitoggle"]),
            (0, "--player 0", ["player 0 is an AI", "/aitoggle"]),
            (1, "--player 1", ["player 1 is an AI", "[0] with --player"]),
            (1, "--player 7", ["no player 7", "[0] with --player"]),
            (2, "", ["there are 2", "[0, 1] with --player"]),
        ] {
            let folder = folder_with(&SAVE.replacen("flags=\"ai\"\n", "", humans));
            folder.fails(
                &format!("{GAME} --server ./gone --client-port 5556 {options}"),
                2,
                &words,
            );
        }
    }

    #[test]
    fn a_server_that_will_not_do_is_named_and_ended() {
        let cases = [
            (
                "echo This is the server for Freeciv version 3.3.0; exec sleep 60",
                "",
                "version 3.3.0",
            ),
            ("echo you are trying to run me as superuser >&2; exit 1", "", "as root"),
            (
                "echo Failure loading savegame; exit 3",
                "",
                "died (exit status: 3); its last words: Failure",
            ),
            (
                "echo 1: No such ruler; echo 1: Failure loading savegame; echo Now accepting new; exec sleep 60",
                "",
                "refused to load the game: No such ruler",
            ),
            ("exec sleep 60", "--timeout 1", "hangs: no answer for 1 s"),
        ];
        for (script, options, message) in cases {
            fails(&with_server(script), options, &[message]);
        }
    }

    #[test]
    fn a_refused_join_gives_the_servers_reason() {
        let folder = with_server(
            "until [ -e listening ]; do sleep 0.02; done; echo Now accepting new client connections
             while read -r verb name rest; do
                 if [ $verb = set ]; then echo $name has been set; else echo $name; fi
             done",
        );
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let (started, listening) = (folder.path("pid"), folder.path("listening"));
        let doorman = std::thread::spawn(move || {
            while !started.exists() {
                std::thread::sleep(Duration::from_millis(20));
            }
            let listener = TcpListener::bind(address).unwrap();
            std::fs::write(listening, "").unwrap();
            let mut client = listener.accept().unwrap().0;
            client.read_exact(&mut [0; 3]).unwrap();
            client.write_all(b"\0\x0c\x05\0No room\0").unwrap();
            client
        });
        fails(&folder, &format!("--port {}", address.port()), &["refused", "join: No room"]);
        doorman.join().unwrap();
    }
}
