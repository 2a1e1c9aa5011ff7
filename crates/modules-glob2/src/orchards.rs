use context::prelude::*;

use crate::food::{deserters, fruits};
use crate::paintwork::Paintwork;

/// An explorer circles its flag, and must keep the tree in sight.
const RADIUS: u32 = 2;
/// The explorers who search on for a fruit that is not known, once units have deserted.
const SEARCHERS: u32 = 3;
/// With so many swimming workers, a tree overseas is in reach.
const PICKERS: u32 = 5;
/// A tree takes the place of the one that is watched only if it is so much nearer.
const LOYALTY_STEPS: u32 = 4;
/// A tree that is nearer than this to an enemy building is the last choice of its kind.
const GUARDED_TILES: u32 = 8;

settings! {
    /// The settings of [`Orchards`].
    pub struct OrchardsSettings {
        /// The units that the team has before it begins.
        from_units: Count = 8,
        /// It serves every kind only once so many units have gone over to the enemy, since fruit weakens armour.
        from_deserters: Count = 2,
        /// The kinds that it serves before that as a lure, the nearest first. Other trees are forbidden.
        first_kinds: Count = 3,
        /// The most of those during an opening, whose battles are lost with weakened armour.
        opening_kinds: Count = 1,
        /// How many steps from the town a tree may be.
        town_tiles: Tiles = 110,
    }
}

/// Chooses the luxuries that meals include, and keeps an explorer over the nearest tree of each, since workers pick
/// only what is in sight. Units stay with, and go over to, the team that serves most kinds.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orchards {
    settings: OrchardsSettings,
    watches: Vec<(Handle, Pos)>,
    #[cfg_attr(feature = "serde", serde(default))]
    served: Vec<ResourceId>,
    #[cfg_attr(feature = "serde", serde(default))]
    forbidden: Paintwork,
}

impl Orchards {
    /// How many kinds it is time to serve.
    fn kinds_due(&self, cx: &Context) -> usize {
        let (world, settings) = (cx.world, &self.settings);
        if self.served.is_empty() && (world.units.len() as u32) < settings.from_units.get() {
            0
        } else if deserters(world) >= settings.from_deserters.get() {
            usize::MAX
        } else if cx.is_opening() {
            settings.first_kinds.get().min(settings.opening_kinds.get()) as usize
        } else {
            settings.first_kinds.get() as usize
        }
    }

    /// The nearest tree of each kind that is served. The inns hold a kind for long, so it is kept to.
    fn choose_trees(&mut self, cx: &mut Context) -> Vec<Pos> {
        let (world, due) = (cx.world, self.kinds_due(cx));
        let town = FieldKey::town(Route::of(world, UnitRole::Worker, PICKERS));
        let Some(town) = (due > 0).then(|| cx.field(town)).flatten() else { return Vec::new() };
        let steps_to = |tree| world.grid().neighbours(tree).filter_map(|pos| town.get(pos)).min();
        let nearest = |fruit| {
            let trees = world.map.resource(fruit)?.iter();
            let is_watched = |tree| self.watches.iter().any(|&(_, watched)| watched == tree);
            let rated = trees.filter_map(|tree| Some((steps_to(tree)?, tree)));
            let (steps, tree) = rated.min_by_key(|&(steps, tree)| {
                let change = if is_watched(tree) { 0 } else { LOYALTY_STEPS };
                (is_guarded(world, tree), steps + change, tree)
            })?;
            (steps <= self.settings.town_tiles.get()).then_some((fruit, steps, tree))
        };
        let mut kinds: Vec<_> = fruits(world).filter_map(nearest).collect();
        if kinds.len() > due {
            kinds.sort_by_key(|&(fruit, steps, _)| (!self.served.contains(&fruit), steps));
            kinds.truncate(due);
        }
        self.served = kinds.iter().map(|&(fruit, ..)| fruit).collect();
        kinds.into_iter().map(|(.., tree)| tree).collect()
    }

    fn forbid_others(&mut self, cx: &mut Context) {
        let mut trees = TileSet::new(cx.world.grid());
        let others = fruits(cx.world).filter(|fruit| !self.served.contains(fruit));
        others.filter_map(|fruit| cx.world.map.resource(fruit)).for_each(|it| trees.union_with(it));
        self.forbidden.trim(cx, Area::Forbidden, &trees);
        let reason = Reason::own("each further kind of fruit weakens armour");
        self.forbidden.extend(cx, Area::Forbidden, trees, reason);
    }
}

fn is_guarded(world: &World, tree: Pos) -> bool {
    world.enemy_buildings().any(|it| world.grid().distance(it.pos, tree) < GUARDED_TILES)
}

/// Whether units have deserted, maybe for a fruit that is yet to be found.
fn is_outbid(world: &World) -> bool {
    let is_known = |fruit| world.map.resource(fruit).is_some_and(|trees| !trees.is_empty());
    deserters(world) > 0 && !fruits(world).all(is_known)
}

fn explorers(units: u32) -> Demand {
    Demand::of(Task::Explore, Priority::MediumHigh, units)
}

plugin!("orchards", Orchards, OrchardsSettings);

impl Module<Context<'_>> for Orchards {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.watches.retain(|&(flag, _)| cx.ledger.contains(flag));
        let trees = self.choose_trees(cx);
        self.forbid_others(cx);
        cx.outlook.searchers = if is_outbid(cx.world) { SEARCHERS } else { 0 };
        for (flag, _) in self.watches.extract_if(.., |(_, tree)| !trees.contains(tree)) {
            cx.remove(flag, Reason::own("this tree is no longer the nearest in reach"));
        }
        cx.request(explorers(trees.len() as u32));
        for tree in trees {
            if self.watches.iter().all(|&(_, watched)| watched != tree) {
                let reason = Reason::own("fruit is picked only while it is in sight");
                let flag = cx.raise_flag(FlagRole::Exploration, tree, RADIUS, explorers(1), reason);
                self.watches.extend(flag.map(|flag| (flag, tree)));
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (_, tree) in &self.watches {
            status.line(format_args!("watching the tree at {tree}"));
        }
    }
}
