//! The reason that comes with an order is true of the world in which it was given.

use std::collections::BTreeSet;

use bot::orders::{Needs, Order, Player};
use bot::world::{BuildingRole, World};
use bot::{Bot, Profile, Reason};

/// Holds a bot's reasons against the world that it last thought about.
struct Audited {
    bot: Bot,
    seen: Option<World>,
    modules: BTreeSet<String>,
}

impl Player for Audited {
    fn needs(&self, world: &World) -> Needs {
        self.bot.needs(world)
    }

    fn next_order(&mut self, world: &World) -> Option<Order> {
        let has_thought = self.bot.needs(world).pieces;
        let order = self.bot.next_order(world)?;
        let seen =
            if has_thought { self.seen.insert(world.clone()) } else { self.seen.as_ref()? };
        let decision = self.bot.last_decision().unwrap();
        assert!(holds(&order, decision.reason, seen), "at {}, {order:?}: {decision:?}", world.tick);
        self.modules.insert(decision.module.to_owned());
        Some(order)
    }
}

fn holds(order: &Order, reason: Reason, world: &World) -> bool {
    let building = |id| world.buildings.iter().find(|it| it.id == id).unwrap();
    let is_inn = |id| world.catalogue.building_role(building(id).kind) == BuildingRole::Feeds;
    match (order, reason) {
        // The bot raised every flag in this game, and a site or a flag is never mere routine.
        (_, Reason::Stray) | (Order::Build { .. } | Order::RaiseFlag { .. }, Reason::Routine) => {
            false
        }
        (&Order::Build { kind, .. }, Reason::Wanted { have, wanted }) => {
            let standing = world.buildings.iter().filter(|it| it.kind == kind).count() as u32;
            (standing..wanted).contains(&have)
        }
        (&Order::SetStaff { id, .. }, Reason::Stock { amount, capacity }) if is_inn(id) => {
            let level = world.catalogue.level(building(id).kind, building(id).level).unwrap();
            let wheat = world.catalogue.resource_named("wheat").unwrap();
            capacity == level.capacity.get(wheat) && amount <= capacity
        }
        (&Order::Improve { id, .. }, Reason::Damaged { hp }) => building(id).hp == hp,
        (&Order::Improve { id, .. }, Reason::Upgrade { level }) => building(id).level + 1 == level,
        (&Order::SetMinLevel { level, .. }, reason) => reason == Reason::ArmyLevel { level },
        (
            Order::RaiseFlag { .. },
            Reason::EnemiesNear { warriors } | Reason::BuildingHit { warriors },
        ) => (1..=world.enemy_troops().count() as u32).contains(&warriors),
        (_, Reason::TooFew { have, needed }) => have < needed,
        (_, Reason::Outnumbered { ours, theirs }) => ours < theirs,
        _ => true,
    }
}

#[test]
fn in_a_game_between_the_built_in_profiles() {
    let mut players = ["margrave", "nicowar"].map(|name| {
        let profile = Profile::parse(&format!("based_on = '{name}'")).unwrap();
        let bot = Bot::new(&profile, &arena::glob2::catalogue(), 1).unwrap();
        Audited { bot, seen: None, modules: BTreeSet::new() }
    });
    let mut game = arena::Arena::new(&arena::generate(1, 64, 2).unwrap(), 2, 1).unwrap();
    (0..9000).for_each(|_| game.step(&mut players));
    for (player, module) in [(0, "campaign"), (0, "construction"), (0, "inns"), (1, "defense")] {
        assert!(players[player].modules.contains(module), "`{module}` gave no order");
    }
}
