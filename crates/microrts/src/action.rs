//! The game's form of an action, to and from ours.

use serde::{Deserialize, Serialize};
use squads::world::{Action, Activity, Pos};

use crate::error::{Error, malformed};
use crate::rules::{Rules, Sort, Type};

const WAIT: u8 = 0;
const MOVE: u8 = 1;
const HARVEST: u8 = 2;
const RETURN: u8 = 3;
const PRODUCE: u8 = 4;
const ATTACK: u8 = 5;
/// By their numbers.
const DIRECTIONS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Deed {
    #[serde(rename = "type")]
    code: u8,
    /// A direction, or the length of a wait.
    #[serde(skip_serializing_if = "Option::is_none")]
    parameter: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit_type: Option<String>,
}

impl Deed {
    /// `action` by the piece on `from`. A piece that is given nothing waits ten ticks, so waiting is
    /// said, one tick at a time.
    pub(crate) fn of(action: Action, from: Pos, rules: &Rules) -> Self {
        let towards = |code, to| {
            let direction = DIRECTIONS.iter().position(|&(dx, dy)| from.offset(dx, dy) == to)?;
            Some(Self { code, parameter: Some(direction as u32), ..Self::default() })
        };
        let produce = |sort, on| {
            Some(Self { unit_type: Some(rules.name_of(sort)?.into()), ..towards(PRODUCE, on)? })
        };
        let deed = match action {
            Action::Move(to) => towards(MOVE, to),
            Action::Gather(at) => towards(HARVEST, at),
            Action::BringBack(to) => towards(RETURN, to),
            Action::Build { kind, pos } => produce(Sort::Building(kind), pos),
            Action::Train { kind, exit } => produce(Sort::Unit(kind), exit),
            Action::Attack(Pos { x, y }) => {
                Some(Self { code: ATTACK, x: Some(x), y: Some(y), ..Self::default() })
            }
            _ => None,
        };
        deed.unwrap_or(Self { code: WAIT, parameter: Some(1), ..Self::default() })
    }

    /// What the piece of type `doer` on `from`, which began this at `start`, is in the middle of; and
    /// the price, which the game takes only at the end.
    pub(crate) fn activity(
        &self,
        doer: &Type,
        from: Pos,
        start: u32,
        rules: &Rules,
    ) -> Result<(Activity, u16), Error> {
        let beside = || {
            let step = self.parameter.and_then(|number| DIRECTIONS.get(number as usize));
            step.map(|&(dx, dy)| from.offset(dx, dy))
                .ok_or_else(|| malformed("an action has no direction"))
        };
        let (action, ticks, price) = match (self.code, self.x.zip(self.y), &self.unit_type) {
            (WAIT, ..) => (Action::Wait, self.parameter.unwrap_or(0), 0),
            (MOVE, ..) => (Action::Move(beside()?), doer.move_time, 0),
            (HARVEST, ..) => (Action::Gather(beside()?), doer.harvest_time, 0),
            // The table has a time for this, but the game takes that of a step.
            (RETURN, ..) => (Action::BringBack(beside()?), doer.move_time, 0),
            (ATTACK, Some(tile), _) => (Action::Attack(tile.into()), doer.attack_time, 0),
            (PRODUCE, _, Some(name)) => {
                let (product, sort) = rules.named(name)?;
                let action = match sort {
                    Sort::Building(kind) => Action::Build { kind, pos: beside()? },
                    Sort::Unit(kind) => Action::Train { kind, exit: beside()? },
                    Sort::Deposit => Action::Wait,
                };
                (action, product.produce_time, product.cost)
            }
            (code, ..) => {
                return Err(malformed(format_args!("an action of type {code} cannot be read")));
            }
        };
        Ok((Activity { action, until: start.saturating_add(ticks) }, price))
    }
}
