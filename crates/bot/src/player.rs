use context::{
    Controller, FieldKey, Reason, Route, Siting, Source,
    gradients::Field,
    orders::{Needs, Order, Player, Sharing},
    scheduler::Module,
    world::{BuildingId, Catalogue, ResourceId, TileSet, World},
};
use serde::{Deserialize, Serialize};

use crate::{Profile, ProfileError, registry::Plugged};

/// Which module gave an order, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The module's name in the profile, or `controller`.
    pub module: &'a str,
    /// What it saw.
    pub reason: Reason,
}

/// A computer player. The game drives it through [`Player`].
#[derive(Clone, Debug)]
pub struct Bot(pub(crate) State<Plugged>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State<M> {
    pub(crate) controller: Controller<M>,
    pub(crate) resource_names: Vec<String>,
}

impl Bot {
    /// A bot that plays by `profile` in a game with these kinds of things.
    ///
    /// # Errors
    /// If `catalogue` [contradicts itself](Catalogue::check), or the profile names a kind that is not in
    /// it, needs a role that none has, or gives one building more units than the game allows.
    pub fn new(profile: &Profile, catalogue: &Catalogue, seed: u64) -> Result<Self, ProfileError> {
        let controller = profile.controller(catalogue, seed)?;
        let resource_names = catalogue.resources.iter().map(|kind| kind.name.clone()).collect();
        Ok(Self(State { controller, resource_names }))
    }

    /// Says whether a partner, such as a person, commands the team too. It may change at any time.
    pub fn set_sharing(&mut self, sharing: Sharing) {
        self.0.controller.set_sharing(sharing);
    }

    /// Whether a partner commands the team too.
    pub fn sharing(&self) -> Sharing {
        self.0.controller.ledger().sharing()
    }

    /// Hands over a building that it did not order, so that it looks after it on a shared team.
    pub fn give(&mut self, id: BuildingId) {
        self.0.controller.give(id);
    }

    /// The round of all its modules that is under way, counted from 1; 0 before the first turn.
    pub fn iteration(&self) -> u64 {
        self.0.controller.scheduler().iteration()
    }

    /// The ticks in which it has thought, and not sent an order that was waiting.
    pub fn timer(&self) -> u64 {
        self.0.controller.scheduler().timer()
    }

    /// What each module is doing, and why it builds no more, as an indented tree under a banner.
    pub fn status(&self) -> String {
        format!("{:=^60}\n{}", " status ", self.0.controller.status())
    }

    /// The decision behind the order that was just returned.
    pub fn last_decision(&self) -> Option<Explanation<'_>> {
        let decision = self.0.controller.last_decision()?;
        let module = decision.module.and_then(|index| self.0.controller.modules().get(index));
        Some(Explanation {
            module: module.map_or("controller", Module::name),
            reason: decision.reason,
        })
    }

    /// From now on it explains where it puts its sites. That takes time but changes no order, and
    /// is not saved.
    pub fn keep_sitings(&mut self) {
        self.0.controller.keep_sitings();
    }

    /// Why the site of `order`, which was just returned, is where it is. It needs
    /// [`keep_sitings`](Self::keep_sitings).
    pub fn siting(&self, order: &Order) -> Option<&Siting> {
        self.0.controller.siting(order)
    }

    /// The distance fields that it keeps, each with a name for people to read.
    pub fn fields(&self) -> impl Iterator<Item = (String, &Field)> {
        self.0.controller.fields().iter().map(|(key, field)| (self.field_name(key), field))
    }

    fn field_name(&self, key: FieldKey) -> String {
        let name = |id: ResourceId| {
            self.0.resource_names.get(usize::from(id.0)).map_or("?", String::as_str)
        };
        let source = match key.source {
            Source::Resource(id) => name(id),
            Source::Plenty(id) => &format!("plenty of {}", name(id)),
            Source::Water => "water",
            Source::Deposits => "deposits",
            Source::OwnBuildings => "own buildings",
            Source::EnemyBuildings => "enemy buildings",
            Source::Area(area) => &area.origin.to_string(),
            _ => "start",
        };
        let route = match key.route {
            Route::Walking => ", walking",
            Route::Swimming => ", swimming",
            Route::Clearing => ", cutting through",
            Route::Dredging => ", swimming and cutting through",
            _ => "",
        };
        format!("{source}{route}")
    }

    /// The imap: the tiles on which it would not build now. Empty if it never builds.
    pub fn unusable_tiles(&self, world: &World) -> TileSet {
        let (modules, ledger) = (self.0.controller.modules(), self.0.controller.ledger());
        let imaps = modules.iter().filter_map(|module| module.0.unusable_tiles(world, ledger));
        let for_all = imaps.reduce(|mut shared, tiles| {
            shared.intersect_with(&tiles);
            shared
        });
        for_all.unwrap_or_else(|| TileSet::new(world.grid()))
    }

    /// For each kind of building by name, why no further site was started in the last round, with
    /// the numbers of that round.
    pub fn reasons_not_to_build(&self) -> Vec<(String, String)> {
        let modules = self.0.controller.modules().iter();
        modules.flat_map(|module| module.0.reasons_not_to_build()).collect()
    }

    /// How many records its ledger and workforce hold. It stays in step with the size of the town.
    pub fn records(&self) -> usize {
        self.0.controller.ledger().records() + self.0.controller.workforce().records()
    }
}

impl Player for Bot {
    fn needs(&self, world: &World) -> Needs {
        self.0.controller.needs(world)
    }

    fn is_resting(&self, tick: u32) -> bool {
        self.0.controller.is_resting(tick)
    }

    fn next_order(&mut self, world: &World) -> Option<Order> {
        self.0.controller.next_order(world)
    }
}
