//! The protocol, against a stand-in for the game.

mod stand_in;

use std::cell::RefCell;
use std::io::{BufRead, BufReader, repeat};

use microrts::squads::orders::{Order, Player};
use microrts::squads::world::{Action, BuildingId, Footing, Pos, UnitKindId, UnitRole, World};
use microrts::{Connection, Error, Outcome};
use serde_json::{Value, json};
use stand_in::{piece, state, table};

/// Gives its orders, and keeps the last world that it saw.
struct Script<'a>(Vec<Order>, &'a RefCell<Option<World>>);

impl Player for Script<'_> {
    fn next_order(&mut self, world: &World) -> Option<Order> {
        self.1.replace(Some(world.clone()));
        self.0.pop()
    }
}

struct Played {
    result: Result<Option<Outcome>, Error>,
    said: Vec<String>,
    world: Option<World>,
}

fn play(heard: impl BufRead, orders: &[Order]) -> Played {
    let (mut said, seen) = (Vec::new(), RefCell::default());
    let mut connection = Connection::open(heard, &mut said).unwrap();
    let result = connection.play(|_| Ok::<_, String>(Script(orders.to_vec(), &seen)));
    let said = String::from_utf8(said).unwrap().lines().map(String::from).collect();
    Played { result, said, world: seen.take() }
}

fn game(states: &[Value]) -> String {
    let asks: Vec<_> = states.iter().map(|state| format!("getAction 0\n{state}\n")).collect();
    format!("budget 100 -1\nutt\n{}\n{}gameOver 0\n", table(), asks.concat())
}

fn town() -> Vec<Value> {
    vec![piece("Ore", 0, -1, (0, 0)), piece("Keep", 1, 0, (2, 1)), piece("Serf", 2, 0, (1, 0))]
}

#[test]
fn orders_become_the_games_actions() {
    let id = BuildingId(1);
    let orders = [Order::SetStaff { id, staff: 1 }, Order::Train { id, kind: UnitKindId(0) }];
    let Played { result, said, .. } = play(game(&[state(0, &town(), &[])]).as_bytes(), &orders);
    assert!(result.unwrap().unwrap().is_won());
    assert_eq!([&said[..3], &said[4..]].concat(), ["Margrave", "ack", "ack", "ack"]);
    let answer: Value = serde_json::from_str(&said[3]).unwrap();
    assert_eq!(answer[0], json!({"unitID": 2, "unitAction": {"type": 2, "parameter": 3}}));
    assert_eq!(answer[1]["unitAction"]["unitType"], "Serf");
}

#[test]
fn windows_line_ends_change_nothing() {
    let lines = game(&[state(0, &town(), &[])]);
    assert_eq!(
        play(lines.replace('\n', "\r\n").as_bytes(), &[]).said,
        play(lines.as_bytes(), &[]).said
    );
}

#[test]
fn the_rules_come_from_the_table() {
    let world = play(game(&[state(0, &town(), &[])]).as_bytes(), &[]).world.unwrap();
    let units = world.catalogue.units.iter();
    let units: Vec<_> = units.map(|it| (it.role, it.price.total(), it.step_ticks)).collect();
    assert_eq!(units, [(UnitRole::Worker, 1, 6), (UnitRole::Warrior, 3, 6)]);
    assert_eq!(world.catalogue.units[1].weapon.unwrap().damage, 2);
    assert_eq!(world.catalogue.buildings[1].trains, [UnitKindId(1)]);
}

#[test]
fn what_is_busy_gets_no_action_and_its_price_is_not_spent_twice() {
    let training =
        json!({"ID": 1, "time": 2, "action": {"type": 4, "parameter": 1, "unitType": "Serf"}});
    let Played { said, world, .. } = play(game(&[state(5, &town(), &[training])]).as_bytes(), &[]);
    assert_eq!(said[3], r#"[{"unitID":2,"unitAction":{"type":0,"parameter":1}}]"#);
    let world = world.unwrap();
    let activity = world.buildings[0].activity.unwrap();
    assert_eq!(activity.action, Action::Train { kind: UnitKindId(0), exit: Pos::new(3, 1) });
    assert_eq!((activity.until, world.treasury.total()), (32, 1));
}

#[test]
fn under_fog_a_building_is_remembered_until_its_tile_is_seen_empty() {
    let scout = |time, x| state(time, &[piece("Serf", 2, 0, (x, 0))], &[]);
    let found = state(0, &[piece("Serf", 2, 0, (5, 0)), piece("Keep", 7, 1, (7, 0))], &[]);
    let after = |states: &[Value]| play(game(states).as_bytes(), &[]).world.unwrap();
    let away = after(&[found.clone(), scout(1, 0)]);
    assert_eq!(away.enemy_buildings().count(), 1);
    assert!(away.map.terrain(Footing::Unknown).contains(Pos::new(3, 3)));
    assert_eq!(after(&[found, scout(1, 0), scout(2, 6)]).enemy_buildings().count(), 0);
}

#[test]
fn compressed_terrain_is_the_same_map() {
    let map = |terrain: &str| {
        let mut state = state(0, &town(), &[]);
        state["pgs"]["terrain"] = terrain.into();
        play(game(&[state]).as_bytes(), &[]).world.unwrap().map
    };
    let digits = |walls: &[usize]| -> String {
        (0..32).map(|at| if walls.contains(&at) { '1' } else { '0' }).collect()
    };
    // The game leaves out a last run of one tile.
    for (runs, walls) in
        [("A32", &[][..]), ("A12B2ABA16", &[12, 13, 15]), ("A31", &[31]), ("A30B", &[30])]
    {
        assert_eq!(map(runs), map(&digits(walls)), "{runs}");
    }
}

#[test]
fn states_without_constants_are_played_on_the_map_of_the_analysis() {
    let whole = [0, 1].map(|time| state(time, &town(), &[]));
    let bare = whole.clone().map(|mut state| {
        state["pgs"].as_object_mut().unwrap().retain(|key, _| key == "players" || key == "units");
        state
    });
    let analysed = game(&bare).replacen(
        "getAction",
        &format!("preGameAnalysis 0\n{}\ngetAction", whole[0]),
        1,
    );
    let played = play(analysed.as_bytes(), &[]);
    assert_eq!(played.result.unwrap().unwrap().decisions, 2);
    assert_eq!(played.world, play(game(&whole).as_bytes(), &[]).world);
    let error = play(game(&bare).as_bytes(), &[]).result.unwrap_err();
    assert!(error.to_string().contains("constants_in_state"), "{error}");
}

#[test]
fn each_fault_is_named() {
    let spoilt = |path: &str, value: Value| {
        let mut state = state(0, &town(), &[]);
        *state.pointer_mut(path).unwrap() = value;
        game(&[state])
    };
    let whole = game(&[state(0, &town(), &[])]);
    for (lines, cause) in [
        ("hello\n".to_owned(), "\"hello\" is not a message"),
        ("getAction zero\n".to_owned(), "is not a message"),
        ("utt\n<table/>\n".to_owned(), "LANGUAGE_JSON"),
        ("utt\n{\n".to_owned(), "the unit table cannot be read"),
        ("utt\n".to_owned(), "dropped"),
        (whole.replace("gameOver 0\n", ""), "dropped"),
        (format!("getAction 0\n{}\n", state(0, &[], &[])), "before the unit table"),
        (spoilt("/pgs/units/2/type", "Dragon".into()), "no type \"Dragon\""),
        (spoilt("/pgs/units/2/x", 8.into()), "off the map"),
        (spoilt("/pgs/terrain", "00".into()), "one digit for each tile"),
        (spoilt("/pgs/terrain", "A99999999999".into()), "compress_terrain"),
        (spoilt("/pgs/terrain", "A5B".into()), "compress_terrain"),
        (spoilt("/pgs/width", 5000.into()), "at most 1024 tiles"),
        (spoilt("/pgs/players", json!([])), "no such player"),
    ] {
        let error = play(lines.as_bytes(), &[]).result.unwrap_err().to_string();
        assert!(error.contains(cause), "no `{cause}` in: {error}");
    }
    assert!(matches!(play(BufReader::new(repeat(b'x')), &[]).result, Err(Error::EndlessLine(_))));
}
