//! Messages in the game's form, for a unit table of our own.

use serde_json::{Value, json};

fn row(name: &str, cost: u32, traits: &[&str], produces: &[&str]) -> Value {
    let mut row = json!({
        "name": name, "cost": cost, "hp": cost, "produces": produces,
        "minDamage": 1, "maxDamage": 3, "attackRange": 1, "sightRadius": 2,
        "produceTime": 30, "moveTime": 6, "attackTime": 3, "harvestTime": 9,
    });
    for key in ["isResource", "isStockpile", "canHarvest", "canMove", "canAttack"] {
        row[key] = traits.contains(&key).into();
    }
    row
}

pub(crate) fn table() -> Value {
    json!({"unitTypes": [
        row("Ore", 1, &["isResource"], &[]),
        row("Keep", 9, &["isStockpile"], &["Serf"]),
        row("Camp", 4, &[], &["Spear"]),
        row("Serf", 1, &["canHarvest", "canMove", "canAttack"], &["Keep", "Camp"]),
        row("Spear", 3, &["canMove", "canAttack"], &[]),
    ]})
}

/// A unit, a building or, with `player` -1, a deposit.
pub(crate) fn piece(kind: &str, id: u32, player: i8, (x, y): (u32, u32)) -> Value {
    let resources = if player < 0 { 20 } else { 0 };
    json!({"type": kind, "ID": id, "player": player, "x": x, "y": y, "resources": resources, "hitpoints": 1})
}

/// An open map of 8 by 4 tiles, on which each player has 2 to spend.
pub(crate) fn state(time: u32, pieces: &[Value], actions: &[Value]) -> Value {
    let players = [0, 1].map(|id| json!({"ID": id, "resources": 2}));
    let board = json!({"width": 8, "height": 4, "terrain": "0".repeat(32), "players": players, "units": pieces});
    json!({"time": time, "pgs": board, "actions": actions})
}
