//! `tournament`.

mod common;

use common::Folder;
use serde_json::{Value, json};

const EVENT: &str = "tournament --ai nicowar,idle,rush --games 2 --size 64 --ticks 60";

#[test]
fn threads_and_shards_change_nothing() {
    let folder = Folder::new();
    let whole = folder.json(&format!("{EVENT} --threads 1"));
    assert_eq!((&whole["games"], &whole["undecided"]), (&json!(6), &json!(6)));
    assert_eq!(whole["wins"], json!({"nicowar": 0, "idle": 0, "rush": 0}));
    assert_eq!(folder.json(&format!("{EVENT} --threads 3")), whole);

    let [a, b, c] = [3, 1, 2].map(|part| folder.run(&format!("{EVENT} --shard {part}/3 --json")));
    folder.write("one.json", a);
    folder.write("two.json", b + &c);
    assert_eq!(folder.json("tournament --merge one.json two.json"), whole);
    assert_eq!(folder.json("tournament --merge one.json")["games"], 2);
}

#[test]
fn a_resumed_tournament_prints_what_an_unbroken_one_does() {
    let folder = Folder::new();
    let twins = "tournament --ai idle,rush,idle --games 2 --size 64 --ticks 60";
    for event in [twins.to_owned(), format!("{EVENT} --shard 1/2")] {
        let mut part = folder.json(&event);
        part["results"].as_array_mut().unwrap().remove(1);
        folder.write("part.json", format!("\u{feff}{part:#}").replace('\n', "\r\n"));
        for format in ["", "--json"] {
            let whole = folder.run(&format!("{event} {format}"));
            assert_eq!(folder.run(&format!("{event} --resume part.json {format}")), whole);
            assert_eq!(folder.run(&format!("tournament --resume part.json {format}")), whole);
        }
        part["results"][0]["ticks"] = json!(7);
        folder.write("part.json", part.to_string());
        let resumed = folder.json("tournament --resume part.json");
        assert_eq!(resumed["results"][0]["ticks"], 7, "a finished game was played again");
    }
    folder.fails(&format!("{EVENT} --seed 2 --resume part.json"), 1, &["part.json", "options"]);
    folder.fails("tournament --seed 2 --resume part.json", 2, &["--ai"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_tournament_prints_its_games_and_keeps_them() {
    let folder = Folder::new();
    let event = "tournament --ai rush,idle --games 6 --size 64 --ticks 400 --threads 1";
    let output = folder.signalled(event, &[nix::sys::signal::Signal::SIGINT]);
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stdout).unwrap().contains("undecided"));
    let notes = String::from_utf8(output.stderr).unwrap();
    let hint = notes.lines().find_map(|line| line.strip_prefix("go on with: margrave "));
    assert_eq!(folder.json(hint.unwrap()), folder.json(event));
}

#[test]
fn a_killed_tournament_goes_on_from_its_last_game() {
    use std::io::{BufRead, BufReader};

    let folder = Folder::new();
    let event =
        "tournament --ai rush,idle --games 40 --size 64 --ticks 300 --shard 1/2 --threads 1";
    let mut run = folder.command(event).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let hint = BufReader::new(run.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let [name] = folder.list().try_into().unwrap();
    assert!(hint.ends_with(&name), "{hint}");
    let journal = || String::from_utf8(folder.read(&name)).unwrap();
    while journal().lines().count() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    run.kill().unwrap();
    assert!(!run.wait().unwrap().success());

    let (resume, mut whole) = (hint.split_once("margrave ").unwrap().1, folder.json(event));
    assert_eq!(folder.json(resume), whole);
    assert_eq!(folder.list(), [name.as_str()], "a finished run has left its journal");
    // A kept game is not played again, and one that a full disk has cut short is.
    let edited = journal().replacen("null,\"ticks\":300", "null,\"ticks\":7", 1);
    folder.write(&name, &edited[..edited.len() - 9]);
    whole["results"][0]["ticks"] = json!(7);
    assert_eq!(folder.json(resume), whole);
}

#[test]
fn each_result_says_how_to_play_it_again() {
    let folder = Folder::new();
    folder.write("my $rush.toml", "based_on = 'rush'");
    let event = "--games 1 --size 64 --landscape rivers --ticks 9";
    let totals =
        folder.json(&format!("tournament --ai my%20$rush.toml,rush,rush {event} --side-size 2"));
    for (game, [home, away]) in [(0, ["my $rush.toml", "rush"]), (2, ["rush", "rush"])] {
        let game = &totals["results"][game];
        assert_eq!((&game["size"], &game["landscape"]), (&json!(64), &json!("rivers")));
        let words = shlex::split(game["replay"].as_str().unwrap()).unwrap();
        let replayed = folder
            .json(&words[1..].iter().map(|it| it.replace(' ', "%20") + " ").collect::<String>());
        let ais = [home, home, away, away].join(",").replace(' ', "%20");
        let options =
            format!("--size 64 --landscape rivers --ticks 9 --side-size 2 --seed {}", game["seed"]);
        assert_eq!(replayed, folder.json(&format!("play --ai {ais} {options}")));
    }
}

#[test]
fn a_replay_ends_as_its_game_did() {
    let folder = Folder::new();
    let totals = folder.json("tournament --ai idle,idle --games 1 --size 64 --landscape lakes");
    let game = &totals["results"][0];
    let words = shlex::split(game["replay"].as_str().unwrap()).unwrap();
    let replayed = folder.json(&words[1..].join(" "));
    assert!(game["ticks"].as_u64() < Some(90_000), "{game}");
    assert_eq!((&replayed["ticks"], &replayed["winner"]), (&game["ticks"], &game["winner"]));
}

#[test]
fn profiles_that_differ_only_in_their_line_ends_are_told_apart() {
    let folder = Folder::new();
    let shard = |profile: &str, part: u8| {
        folder.write("mine.toml", profile);
        let event = "tournament --ai mine.toml,idle --games 3 --size 64 --ticks 0 --json";
        folder.write(&format!("{part}.json"), folder.run(&format!("{event} --shard {part}/3")));
    };
    shard("based_on = 'rush' # none:\nmodules = []\n", 1);
    shard("based_on = 'rush' # none:modules = []\n", 2);
    shard("based_on = 'rush' # none:\r\nmodules = []", 3);
    folder.fails("tournament --merge 1.json 2.json", 1, &["2.json", "AIs differ"]);
    assert_eq!(folder.json("tournament --merge 1.json 3.json")["games"], 2);

    let mut released: Value = serde_json::from_slice(&folder.read("3.json")).unwrap();
    released["tournament"].as_object_mut().unwrap().remove("profile_lines");
    folder.write("3.json", released.to_string());
    folder.fails("tournament --merge 3.json 1.json 2.json", 1, &["2.json", "AIs differ"]);
}

#[test]
fn the_shards_of_a_release_merge_and_resume() {
    let folder = Folder::new();
    folder.write("mine.toml", include_str!("fixtures/v2/mine.toml"));
    folder.write("1.json", include_str!("fixtures/v2/shard-1.json"));
    folder.write("2.json", include_str!("fixtures/v2/shard-2.json"));
    assert_eq!(folder.json("tournament --merge 1.json 2.json")["games"], 6);
    folder.write("new.json", folder.run("tournament --resume 1.json --shard 1/1 --json"));
    assert_eq!(folder.json("tournament --merge new.json")["games"], 6);
    let event = "--ai mine.toml,rush,rush --games 2 --size 64 --landscape lakes --ticks 60";
    folder.write("new.json", folder.run(&format!("tournament {event} --shard 2/2 --json")));
    assert_eq!(folder.json("tournament --merge 1.json new.json")["games"], 6);
    folder.write("mine.toml", "based_on = 'rush'");
    folder.fails("tournament --resume 1.json", 1, &["AIs differ"]);
}

#[test]
fn a_profile_counts_by_its_content() {
    let folder = Folder::new();
    let shard = |ai, part| {
        let event = format!("tournament --ai {ai},idle --games 2 --size 64 --ticks 0");
        folder.run(&format!("{event} {part} --json"))
    };
    folder.write("mine.toml", folder.run("profile rush"));
    folder.write("a.json", shard("mine.toml", "--shard 1/2"));
    folder.write("b.json", shard("./mine.toml", "--shard 2/2"));
    assert_eq!(folder.run("tournament --merge a.json b.json --json"), shard("mine.toml", ""));
    folder.write("mine.toml", folder.run("profile nicowar"));
    folder.write("b.json", shard("mine.toml", "--shard 2/2"));
    folder.fails("tournament --merge a.json b.json", 1, &["b.json", "AIs differ"]);
    folder.fails("tournament --resume a.json", 1, &["a.json", "AIs differ"]);
}

#[test]
fn a_win_goes_to_the_ai_in_the_winning_seat() {
    let folder = Folder::new();
    let mut results = folder.json("tournament --ai rush,idle --games 4 --size 64 --ticks 0");
    for (game, winner) in [json!(0), json!(1), json!(1), Value::Null].into_iter().enumerate() {
        results["results"][game]["winner"] = winner;
    }
    folder.write("results.json", results.to_string());
    let totals = folder.json("tournament --merge results.json");
    assert_eq!(
        (&totals["wins"], &totals["undecided"]),
        (&json!({"rush": 2, "idle": 1}), &json!(1))
    );
    let table = folder.run("tournament --merge results.json");
    let best: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(best, ["rush", "2", "1", "1", "50.0%", "15-85%", "+35"]);
}

#[test]
fn an_ai_may_play_itself() {
    let totals = Folder::new().json("tournament --ai idle,idle --games 1 --size 64 --ticks 0");
    assert_eq!(totals["wins"], json!({"idle": 0, "idle#2": 0}));
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let folder = Folder::new();
    folder.write("a.json", folder.run(&format!("{EVENT} --shard 1/6 --json")));
    folder.write("b.json", folder.run(&format!("{EVENT} --shard 2/6 --seed 9 --json")));
    folder.write("c.json", r#"{"games": 3}"#);
    folder.fails("tournament --merge a.json a.json", 1, &["a.json", "two shards"]);
    folder.fails("tournament --merge a.json b.json", 1, &["b.json", "differ"]);
    folder.fails("tournament --merge c.json", 1, &["c.json", "not the output"]);
}

#[test]
fn wrong_usage_exits_2() {
    let folder = Folder::new();
    folder.fails("tournament --ai idle --games 2", 2, &["two or more"]);
    folder.fails("tournament --ai idle,rush", 2, &["--games"]);
    folder.fails("tournament --ai idle,rush --games 4000000000", 2, &["at most"]);
    folder.fails(&format!("{EVENT} --shard 4/3"), 2, &["1 to N"]);
}
