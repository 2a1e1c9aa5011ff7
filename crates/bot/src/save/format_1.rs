//! Format 1, frozen. It names its fields as format 2 does, but holds each module as a variant of a
//! closed list. Nothing else may use these types, and they never change.

use ciborium::Value;
use serde::{Deserialize, Serialize};

use super::{cbor, error::RestoreError};

#[derive(Serialize, Deserialize)]
struct Bot {
    controller: Controller,
    resource_names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Controller {
    modules: Vec<Module>,
    scheduler: Value,
    ledger: Value,
    workforce: Value,
    fields: Value,
    dice: Value,
    sighting: Value,
    tiles_per_turn: u32,
    next_row: u32,
    last_decision: Value,
}

/// Read as format 1 has it, and written as format 2 does.
#[derive(Serialize, Deserialize)]
#[serde(from = "Listed")]
struct Module {
    name: String,
    version: u32,
    state: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Listed {
    Attack(Value),
    Births(Value),
    Campaign(Value),
    Clearing(Value),
    Construction(Value),
    Defense(Value),
    Exploration(Value),
    Farms(Value),
    Guard(Value),
    Inns(Value),
    Sapping(Value),
    Scouting(Value),
    Swarms(Value),
    Towers(Value),
    Upgrade(Value),
}

impl From<Listed> for Module {
    fn from(listed: Listed) -> Self {
        let (name, state) = match listed {
            Listed::Attack(state) => ("attack", state),
            Listed::Births(state) => ("births", state),
            Listed::Campaign(state) => ("campaign", state),
            Listed::Clearing(state) => ("clearing", state),
            Listed::Construction(state) => ("construction", state),
            Listed::Defense(state) => ("defense", state),
            Listed::Exploration(state) => ("exploration", state),
            Listed::Farms(state) => ("farms", state),
            Listed::Guard(state) => ("guard", state),
            Listed::Inns(state) => ("inns", state),
            Listed::Sapping(state) => ("sapping", state),
            Listed::Scouting(state) => ("scouting", state),
            Listed::Swarms(state) => ("swarms", state),
            Listed::Towers(state) => ("towers", state),
            Listed::Upgrade(state) => ("upgrade", state),
        };
        Self { name: name.into(), version: 1, state }
    }
}

/// The body of format 2 for a `body` of format 1.
pub(super) fn migrate(body: &[u8]) -> Result<Vec<u8>, RestoreError> {
    cbor::decode::<Bot>(body).map(|bot| cbor::encode(&bot))
}
