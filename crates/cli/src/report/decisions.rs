//! Orders gathered into decisions, each with the module that made it, why, and what came of it.

use std::collections::BTreeMap;

use arena::Arena;
use arena::orders::Order;
use arena::world::{Building, Rect, TeamId, World};
use bot::Bot;
use serde::{Serialize, Serializer};

use super::fate::{self, Fate};
use super::overlay::{self, Overlay};
use super::pile::Pile;
use super::scene::{self, CloseUp};
use super::siting::{self, Siting};
use super::words::Phrase;
use crate::play::session::Session;
use crate::web::Packed;

#[derive(Debug)]
pub(super) struct Log {
    decisions: Pile<Decision>,
    close_ups: Pile<CloseUp>,
    sitings: Pile<Siting>,
    /// A site's scores on the whole map, which are too large to keep for as many sites.
    scores: Pile<Overlay>,
    /// The gradients and regions around a site, as they were when it was chosen.
    fields: Pile<Vec<Overlay>>,
    decided: u32,
    teams: BTreeMap<TeamId, Trail>,
}

/// The numbers of a team's decisions that are not over.
#[derive(Debug, Default)]
struct Trail {
    /// The bot's timer, which stands still while it sends the orders of one turn.
    turn: u64,
    /// Those of that turn, which more orders may join.
    growing: Vec<u32>,
    /// Those of which an order's fate is still open.
    open: Vec<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PackedLog {
    decisions: Packed,
    close_ups: Packed,
    sitings: Packed,
    scores: Packed,
    fields: Packed,
    decided: u32,
}

#[derive(Debug)]
struct Decision {
    tick: u32,
    team: u8,
    topic: Topic,
    orders: Vec<Given>,
}

/// What the orders of one decision have in common.
#[derive(Debug, PartialEq)]
struct Topic {
    module: String,
    reason: String,
    area: Option<Rect>,
}

#[derive(Debug)]
struct Given {
    phrase: Phrase,
    fate: Fate,
    /// Upkeep, which the page hides until asked and a long game drops first.
    is_routine: bool,
}

impl Default for Log {
    fn default() -> Self {
        Self {
            decisions: Pile::new(200_000, 1_000_000, Decision::is_routine),
            close_ups: Pile::new(10_000, 1_100_000, |_| false),
            sitings: Pile::new(4_000, 900_000, |_| false),
            scores: Pile::new(1_000, 500_000, |_| false),
            fields: Pile::new(2_000, 1_100_000, |_| false),
            decided: 0,
            teams: BTreeMap::new(),
        }
    }
}

impl Log {
    /// Takes in the orders of the last step.
    pub(super) fn observe(&mut self, session: &Session) {
        let arena = &session.arena;
        for (team, seat) in session.teams() {
            if let Some((order, world)) = arena.last_order(team).zip(arena.world(team)) {
                self.heed(order, world);
                self.add(order, world, &seat.bot, arena);
                self.follow_up(arena, team);
            }
        }
    }

    fn heed(&mut self, order: &Order, world: &World) {
        for number in self.teams.get(&world.team).iter().flat_map(|trail| &trail.open) {
            let earlier = self.decisions.kept.get_mut(number).into_iter();
            earlier.flat_map(|it| &mut it.orders).for_each(|it| it.fate.heed(order, world.tick));
        }
    }

    fn add(&mut self, order: &Order, world: &World, bot: &Bot, arena: &Arena) {
        let Some(why) = bot.last_decision() else { return };
        let own: Vec<_> = arena.buildings(world.team).collect();
        let named = |it: &&Building| Some(it.id) == fate::addressee(order);
        let seen = world.buildings.iter().find(named);
        let tiles = area_of(order, own.iter().find(named).or(seen), world);
        let given = Given {
            phrase: Phrase::of(order, seen, &world.catalogue),
            fate: Fate::of(order, world, &own, arena),
            is_routine: is_routine(order),
        };
        let window = tiles.filter(|_| !given.is_routine).map(CloseUp::window);
        let topic =
            Topic { module: why.module.into(), reason: why.reason.to_string(), area: tiles };
        let number = self.file(given, topic, world, bot.timer());
        let Some(window) = window else { return };
        self.close_ups.insert(number, CloseUp::of(window, arena, &world.catalogue));
        if let Some(seen) = bot.siting(order) {
            self.sitings.insert(number, Siting::of(seen, window));
            self.scores.insert(number, siting::scores(seen, None));
            self.fields.insert(number, overlay::fields(bot, world, Some(window)));
        }
    }

    /// Adds an order to the decision of this turn on the same topic, or to a new one.
    fn file(&mut self, given: Given, topic: Topic, world: &World, turn: u64) -> u32 {
        let trail = self.teams.entry(world.team).or_default();
        if std::mem::replace(&mut trail.turn, turn) != turn {
            trail.growing.clear();
        }
        let is_alike =
            |number: &u32| self.decisions.kept.get(number).is_some_and(|it| it.topic == topic);
        let number = trail.growing.iter().copied().find(is_alike).unwrap_or(self.decided);
        if given.fate.is_open() {
            trail.open.push(number);
        }
        if let Some(decision) = self.decisions.kept.get_mut(&number) {
            decision.orders.push(given);
        } else {
            let (tick, team) = (world.tick, world.team.0);
            self.decisions.insert(number, Decision { tick, team, topic, orders: vec![given] });
            trail.growing.push(number);
            self.decided += 1;
        }
        number
    }

    /// Looks at what has become of a team's orders.
    pub(super) fn follow_up(&mut self, arena: &Arena, team: TeamId) {
        let Some((trail, world)) = self.teams.get_mut(&team).zip(arena.world(team)) else { return };
        let own: Vec<_> = arena.buildings(team).collect();
        trail.open.retain(|number| {
            let Some(decision) = self.decisions.kept.get_mut(number) else { return false };
            decision.orders.iter_mut().for_each(|given| given.fate.follow(world, &own, arena));
            decision.orders.iter().any(|given| given.fate.is_open())
        });
    }

    pub(super) fn pack(self) -> PackedLog {
        PackedLog {
            decisions: self.decisions.pack(),
            close_ups: self.close_ups.pack(),
            sitings: self.sitings.pack(),
            scores: self.scores.pack(),
            fields: self.fields.pack(),
            decided: self.decided,
        }
    }
}

impl Decision {
    fn is_routine(&self) -> bool {
        self.orders.iter().all(|given| given.is_routine)
    }
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Shown<'a> {
            tick: u32,
            team: u8,
            module: &'a str,
            title: String,
            reason: &'a str,
            routine: bool,
            area: Option<[i32; 4]>,
            orders: Vec<ShownOrder>,
        }
        #[derive(Serialize)]
        struct ShownOrder {
            words: String,
            fate: String,
            failed: bool,
        }
        let (Self { tick, team, topic: Topic { module, reason, area }, orders }, routine) =
            (self, self.is_routine());
        let chief = orders.iter().filter(|given| given.is_routine == routine);
        let orders = orders.iter().map(|Given { phrase, fate, .. }| ShownOrder {
            words: phrase.to_string(),
            fate: fate.to_string(),
            failed: fate.has_failed(),
        });
        Shown {
            tick: *tick,
            team: *team,
            module,
            title: Phrase::sum_up(chief.map(|given| &given.phrase)),
            reason,
            routine,
            area: area.map(scene::area),
            orders: orders.collect(),
        }
        .serialize(serializer)
    }
}

fn is_routine(order: &Order) -> bool {
    use Order::{Build, CancelWorks, Hide, Improve, MoveFlag, RaiseFlag, Remove, Show};
    !matches!(
        order,
        Build { .. }
            | RaiseFlag { .. }
            | Improve { .. }
            | CancelWorks { .. }
            | Remove { .. }
            | MoveFlag { .. }
            | Show { .. }
            | Hide { .. }
    )
}

/// The tiles that `order` is about. `subject` is what it names.
fn area_of(order: &Order, subject: Option<&Building>, world: &World) -> Option<Rect> {
    let area = match *order {
        Order::Build { kind, pos, .. } => world.catalogue.footprint(kind, 0, pos),
        Order::RaiseFlag { pos, .. } | Order::MoveFlag { pos, .. } => Rect::square(pos, 1),
        Order::Paint { ref tiles, .. } => Rect::square(*tiles.first()?, 1),
        _ => world.footprint(subject?),
    };
    // A flag covers no tile.
    Some(Rect::new(area.origin, area.width.max(1), area.height.max(1)))
}
