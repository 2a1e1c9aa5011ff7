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
