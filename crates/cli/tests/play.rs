//! `play` and `profile`.

mod common;

use common::Folder;
use proptest::prelude::*;

const SHORT: &str = "--size 64 --ticks 300";

#[test]
fn a_seed_repeats_its_game_in_another_process() {
    let folder = Folder::new();
    let game = folder.json(&format!("play {SHORT} --seed 5"));
    assert_eq!(game, folder.json(&format!("play {SHORT} --seed 5")));
    assert_ne!(game["checksum"], folder.json(&format!("play {SHORT} --seed 6"))["checksum"]);
    assert_eq!((&game["ticks"], game["winner"].is_null()), (&300.into(), true));
    assert_eq!(game["teams"][1]["ai"], "margrave");
    for key in ["workers", "warriors", "explorers", "buildings"] {
        assert!(game["teams"][0][key].is_u64(), "{key}");
    }
}

#[test]
fn the_list_of_ais_sets_the_teams() {
    let folder = Folder::new();
    let game = folder.json(&format!("play {SHORT} --ai rush,idle,nicowar --status status.txt"));
    let ais: Vec<_> = game["teams"].as_array().unwrap().iter().map(|team| &team["ai"]).collect();
    assert_eq!(ais, ["rush", "idle", "nicowar"]);
    let status = String::from_utf8(folder.read("status.txt")).unwrap();
    assert!(status.contains("Team 2 (nicowar) at tick 300"), "{status}");
}

#[test]
fn the_status_is_whole_and_moves_on_while_the_game_runs() {
    let folder = Folder::new();
    let long = "play --size 256 --ai nicowar,nicowar,idle --status status.txt";
    let mut game = folder.command(long).spawn().unwrap();
    let mut seen = std::collections::BTreeSet::new();
    while seen.len() < 3 && game.try_wait().unwrap().is_none() {
        seen.extend(std::fs::read_to_string(folder.path("status.txt")));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!(seen.len(), 3);
    assert!(seen.iter().all(|status| status.contains("Team 2 (idle)")), "{seen:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_status_on_standard_output_adds_to_a_log_under_any_name() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/stdout", folder.path("link")).unwrap();
    for name in ["/dev/stdout", "/proc/self/fd/1", "link", "log"] {
        folder.write("log", "earlier\n");
        let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
        let mut game = folder.command(&format!("play --size 64 --ticks 1 --status {name}"));
        assert!(game.stdout(log).status().unwrap().success());
        let log = String::from_utf8(folder.read("log")).unwrap();
        assert!(log.starts_with("earlier\nTeam 0") && log.contains("Undecided"), "{name}: {log}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_game_is_written_as_it_stands() {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGTERM};

    let start = "play --size 64 --ai margrave,nicowar";
    for signals in [&[SIGINT][..], &[SIGTERM, SIGTERM]] {
        let folder = Folder::new();
        let line = format!("{start} --save game --status status --report page --json");
        let output = folder.signalled(&line, signals);
        assert_eq!(output.status.code(), Some(130));
        let game: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let tick = game["ticks"].as_u64().unwrap();
        for name in ["status", "page"] {
            let text = String::from_utf8(folder.read(name)).unwrap();
            assert!(text.contains(&format!("at tick {tick}")), "{name}");
        }
        let later = format!("--ticks {}", tick + 100);
        let resumed = folder.json(&format!("play --resume game {later}"));
        assert_eq!(resumed, folder.json(&format!("{start} {later}")));
    }
    let hung_up = Folder::new().signalled(&format!("{start} --ticks 1500"), &[SIGHUP]);
    assert!(hung_up.status.success(), "a run without a terminal outlasts a hang-up");
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_cannot_be_written_is_found_first_or_costs_no_other() {
    let folder = Folder::new();
    for option in ["save", "status", "report"] {
        folder.fails(&format!("play --{option} /proc/x"), 1, &["/proc/x", "folder"]);
    }
    folder.fails(&format!("play --save {}", "long".repeat(99)), 1, &["too long"]);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);

    let line = format!("play {SHORT} --save /dev/full --status /dev/full --report page");
    let output = folder.command(&line).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("error: /dev/full").count(), 2);
    assert!(String::from_utf8(output.stdout).unwrap().contains("Undecided at tick 300"));
    assert!(folder.read("page").starts_with(b"<!DOCTYPE html>"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_does_not_fit_on_its_disk_goes_to_a_spare_file() {
    let folder = Folder::new();
    let output = folder.command(&format!("play {SHORT} --save /dev/full")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let notes = String::from_utf8(output.stderr).unwrap();
    let spare = notes.lines().find_map(|line| line.strip_prefix("The game is in ")).unwrap();
    let spare = folder.json(&format!("inspect {}", spare.trim_end_matches('.')));
    assert_eq!(spare, folder.json(&format!("play {SHORT}")));
}

#[test]
fn verbose_logs_each_iteration_and_leaves_the_game_alone() {
    let (folder, line) = (Folder::new(), format!("play {SHORT} --ai nicowar@1,idle"));
    let verbose = folder.command(&format!("{line} --verbose")).output().unwrap();
    let log = String::from_utf8(verbose.stderr).unwrap();
    let starts: Vec<_> =
        log.lines().filter_map(|line| line.split_once("team 0 (nicowar@1) begins ")).collect();
    let starts: Vec<_> = starts.into_iter().map(|(_, start)| start).collect();
    assert!(starts.len() >= 2, "{log}");
    for (iteration, start) in (1..).zip(starts) {
        assert!(start.starts_with(&format!("iteration {iteration}, timer ")), "{log}");
    }
    assert_eq!(verbose.stdout, folder.run(&line).into_bytes());
}

#[test]
fn recording_a_report_leaves_the_game_alone() {
    let folder = Folder::new();
    let recorded = folder.json(&format!("play {SHORT} --report game.html"));
    assert_eq!(recorded, folder.json(&format!("play {SHORT}")));
    let page = String::from_utf8(folder.read("game.html")).unwrap();
    assert!(!page.contains("src=") && !page.contains("href="), "the page needs another file");
}

#[test]
fn a_printed_profile_plays_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let toml = folder.run("profile nicowar");
    let checksum = |ai| folder.json(&format!("play {SHORT} --ai {ai},idle"))["checksum"].take();
    let windows = format!("\u{feff}{}", toml.replace('\n', "\r\n"));
    folder.write("clean.toml", &toml);
    folder.write("mon général.txt", &windows);
    folder.write("wide", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let built_in = checksum("nicowar");
    for file in ["clean.toml", "mon%20général.txt", "wide"] {
        assert_eq!(checksum(file), built_in, "{file}");
    }
}

#[test]
fn a_wrong_ai_is_explained() {
    let folder = Folder::new();
    folder.fails("play --ai nicowra,idle", 2, &["`nicowra`", "Did you mean `nicowar`?"]);
    folder.fails("profile Rush", 2, &["Did you mean `rush`?"]);
    folder.fails("play --ai gone.toml", 1, &["gone.toml"]);
    folder.write("mine.toml", "# Mine\n= 3\n");
    folder.fails("play --ai mine", 2, &["Did you mean `mine.toml`?"]);
    folder.fails("play --ai mine.toml", 1, &["mine.toml", "line 2"]);
    folder.write("pasted.toml", "based_on =\u{a0}\"rush\"\n");
    folder.fails("play --ai pasted.toml", 1, &["line 1", "no-break space"]);
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let folder = Folder::new();
    folder.run("play --size 64 --ticks 10 --save game");
    let mut save = folder.read("game");
    folder.write("cut", &save[..save.len() / 2]);
    let middle = save.len() / 2;
    save[middle] ^= 1;
    folder.write("flipped", save);
    folder.write("future", "Margrave game\n\x7f");
    folder.write("text", "Dear diary");
    folder.fails("play --resume cut", 1, &["cut: cannot unpack the file, which is cut short"]);
    folder.fails("play --resume flipped", 1, &["flipped: cannot unpack"]);
    folder.fails("play --resume future", 1, &["future", "newer"]);
    folder.fails("play --resume text", 1, &["text: not a game saved by"]);
    folder.fails("play game", 1, &["game", "--resume"]);
    folder.fails("play --resume game --seed 3", 2, &["--seed"]);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..testkit::seeded(4) })]

    #[test]
    fn a_resumed_game_equals_the_unbroken_one(seed: u64, first in 0..900_u32, gap in 0..600_u32) {
        let folder = Folder::new();
        let start = format!("play --size 64 --ai margrave,nicowar --seed {seed}");
        let unbroken = folder.json(&format!("{start} --ticks 2000 --save unbroken"));
        folder.run(&format!("{start} --ticks {first} --save game"));
        folder.run(&format!("play --resume game --ticks {} --save game", first + gap));
        prop_assert_eq!(folder.json("play --resume game --ticks 2000 --save game"), unbroken);
        prop_assert!(folder.read("game") == folder.read("unbroken"), "the saved states differ");
    }
}
