//! `microrts`, against a stand-in for the game.

mod common;
#[path = "../../microrts/tests/stand_in/mod.rs"]
mod stand_in;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use common::Folder;
use serde_json::{Value, json};
use stand_in::{piece, state, table};

struct Game(BufReader<TcpStream>);

impl Game {
    fn connect(address: &str) -> Self {
        let mut game = Self(BufReader::new(TcpStream::connect(address).unwrap()));
        assert_eq!(game.say(""), "Margrave\n");
        game
    }

    fn say(&mut self, lines: &str) -> String {
        self.0.get_mut().write_all(lines.as_bytes()).unwrap();
        let mut answer = String::new();
        self.0.read_line(&mut answer).unwrap();
        answer
    }

    /// Asks for a few ticks' actions, and gives the last.
    fn begin(&mut self) -> String {
        let town =
            [piece("Ore", 0, -1, (0, 0)), piece("Keep", 1, 0, (2, 1)), piece("Serf", 2, 0, (1, 0))];
        self.say(&format!("utt\n{}\n", table()));
        let answers =
            (0..4).map(|time| self.say(&format!("getAction 0\n{}\n", state(time, &town, &[]))));
        answers.collect::<Vec<_>>().remove(3)
    }
}

#[test]
fn it_serves_game_after_game_whatever_became_of_the_last() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_margrave"));
    command.args("microrts --port 0 --games 2 --json".split(' '));
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = notes.next().unwrap().replace("listening at ", "");
    assert!(address.starts_with("127.0.0.1:"), "{address}");

    let _left_open = Game::connect(&address);
    assert_eq!(Game::connect(&address).say("nonsense\n"), "");
    assert!(notes.next().unwrap().contains("\"nonsense\" is not a message"));
    Game::connect(&address).begin();
    assert!(notes.next().unwrap().contains("dropped"));

    let mut game = Game::connect(&address);
    for winner in [0, -1] {
        assert!(game.begin().contains(r#"{"unitID":2,"unitAction":{"type":2,"parameter":3}}"#));
        game.say(&format!("gameOver {winner}\n"));
    }
    let score: Value = serde_json::from_slice(&server.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(score, json!({"games": 2, "wins": 1, "draws": 1}));
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::new().fails(&format!("microrts --port {port}"), 1, &[&port.to_string(), "--port"]);
}

#[test]
fn the_general_profile_can_be_printed_but_not_played_in_the_arena() {
    let folder = Folder::new();
    folder.write("mine.toml", folder.run("profile general"));
    assert_eq!(folder.run("profile mine.toml"), folder.run("profile general"));
    folder.fails("play --ai general", 1, &["`gathering` needs"]);
}
