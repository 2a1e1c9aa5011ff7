//! Each order in words, with the module that gave it and why.

use arena::orders::{Brush, Order};
use arena::world::{Building, BuildingId, BuildingKindId, PerRole, Pos, World};
use serde::Serialize;

use super::pack::Packed;
use super::scene::pair;
use crate::play::session::Session;

const MAX_KEPT: usize = 200_000;
const MAX_BYTES: usize = 1_200_000;

#[derive(Debug, Default)]
pub(super) struct Log {
    kept: Vec<Decision>,
    orders: usize,
}

#[derive(Debug, Serialize)]
struct Decision {
    tick: u32,
    team: u8,
    module: String,
    order: String,
    reason: String,
    /// Upkeep, which the page hides until asked and a long game drops first.
    routine: bool,
    at: Option<[i32; 2]>,
}

impl Log {
    pub(super) fn observe(&mut self, session: &Session) {
        let arena = &session.arena;
        for (team, seat) in session.teams() {
            let Some(order) = arena.last_order(team) else { continue };
            let Some((world, why)) = arena.world(team).zip(seat.bot.last_decision()) else {
                continue;
            };
            let (words, at) = describe(order, world);
            self.orders += 1;
            self.kept.push(Decision {
                tick: world.tick,
                team: team.0,
                module: why.module.to_string(),
                order: words,
                reason: why.reason.to_string(),
                routine: is_routine(order),
                at: at.map(pair),
            });
        }
        if self.kept.len() > MAX_KEPT {
            self.thin();
        }
    }

    pub(super) fn orders(&self) -> usize {
        self.orders
    }

    pub(super) fn pack(mut self) -> Packed {
        loop {
            let packed = Packed::json(&self.kept);
            if packed.len() <= MAX_BYTES {
                return packed;
            }
            self.thin();
        }
    }

    /// Drops every second routine order; once those are few, every second order.
    fn thin(&mut self) {
        let routine = self.kept.iter().filter(|decision| decision.routine).count();
        let spare_others = 4 * routine > self.kept.len();
        let mut keep = true;
        self.kept.retain(|decision| {
            (spare_others && !decision.routine) || {
                keep = !keep;
                keep
            }
        });
    }
}

fn is_routine(order: &Order) -> bool {
    use Order::{Build, CancelWorks, Improve, MoveFlag, RaiseFlag, Remove};
    !matches!(
        order,
        Build { .. }
            | RaiseFlag { .. }
            | Improve { .. }
            | CancelWorks { .. }
            | Remove { .. }
            | MoveFlag { .. }
    )
}

/// The order in words, and the tile that it is about.
fn describe(order: &Order, world: &World) -> (String, Option<Pos>) {
    let name = |kind: BuildingKindId| {
        world.catalogue.building(kind).map_or("building".into(), |kind| kind.name.replace('_', " "))
    };
    let find = |id| world.buildings.iter().find(|building| building.id == id);
    let is_damaged = |it: &Building| {
        world.catalogue.level(it.kind, it.level).is_some_and(|level| it.hp < level.hp)
    };
    let about = |before: &str, id: BuildingId, after: &str| {
        let found = find(id);
        let what =
            found.map_or("a lost building".into(), |it| format!("{} {}", name(it.kind), it.pos));
        (format!("{before} {what}{after}"), found.map(|building| building.pos))
    };
    match *order {
        Order::Build { kind, pos, .. } => (format!("Build {} {pos}", name(kind)), Some(pos)),
        Order::RaiseFlag { kind, pos, staff, .. } => {
            (format!("Raise {} {pos} for {staff}", name(kind)), Some(pos))
        }
        Order::Improve { id, .. } if find(id).is_some_and(is_damaged) => about("Repair", id, ""),
        Order::Improve { id, .. } => about("Upgrade", id, ""),
        Order::CancelWorks { id } => about("Stop the works on", id, ""),
        Order::Remove { id } => about("Remove", id, ""),
        Order::SetStaff { id, staff } => about("Staff", id, &format!(" with {staff}")),
        Order::SetPrecedence { id, precedence } => {
            about("Give", id, &format!(" {precedence:?} precedence").to_lowercase())
        }
        Order::SetRatios { id, ratios: PerRole { workers, explorers, warriors } } => about(
            "At",
            id,
            &format!(" breed {workers} workers : {explorers} explorers : {warriors} warriors"),
        ),
        Order::SetRadius { id, radius } => about("Resize", id, &format!(" to {radius}")),
        Order::SetMinLevel { id, level } => {
            about("Limit", id, &format!(" to level {level} and up"))
        }
        Order::MoveFlag { id, pos } => (about("Move", id, &format!(" to {pos}")).0, Some(pos)),
        Order::Paint { area, brush, ref tiles } => {
            let verb = if brush == Brush::Add { "Paint" } else { "Wipe" };
            let area = format!("{area:?}").to_lowercase();
            (format!("{verb} {} tiles of {area} area", tiles.len()), tiles.first().copied())
        }
        _ => (format!("{order:?}"), None),
    }
}
