//! The world as a player sees it: that of a game with flags, staffing and sites.

use std::mem;

use world::{Action, Activity, Building, Stock, Unit, World};

use crate::roster::Roster;
use crate::{Error, flag_kind, flags};

/// The squads' roster, laid over the game's world so that its map need not be copied. Dropping it
/// uncovers the world as it was.
pub(crate) struct Briefing<'a> {
    world: &'a mut World,
    // The game's own.
    kinds: usize,
    units: Vec<Unit>,
    buildings: Vec<Building>,
    treasury: Stock,
}

impl<'a> Briefing<'a> {
    pub(crate) fn new(world: &'a mut World, roster: &Roster) -> Result<Self, Error> {
        let (buildings, unpromised) = anticipate(world, roster);
        let briefing = Self {
            kinds: world.catalogue.buildings.len(),
            units: mem::replace(&mut world.units, roster.units.clone()),
            buildings: mem::replace(&mut world.buildings, buildings),
            treasury: mem::replace(&mut world.treasury, unpromised),
            world,
        };
        let catalogue = &mut briefing.world.catalogue;
        for role in flags::missing(catalogue) {
            flag_kind(catalogue, role).map_err(|_| Error::NoRoomForFlags)?;
        }
        Ok(briefing)
    }

    pub(crate) fn world(&self) -> &World {
        self.world
    }
}

impl Drop for Briefing<'_> {
    fn drop(&mut self) {
        self.world.catalogue.buildings.truncate(self.kinds);
        self.world.units = mem::take(&mut self.units);
        self.world.buildings = mem::take(&mut self.buildings);
        self.world.treasury = self.treasury;
    }
}

/// The posts and the treasury as if all that is ordered had begun: in training, and paid for.
fn anticipate(world: &World, roster: &Roster) -> (Vec<Building>, Stock) {
    let (catalogue, mut treasury) = (&world.catalogue, world.treasury);
    let buildings = roster.posts.iter().map(|post| {
        let mut building = post.building;
        if let Some(kind) = catalogue.building(building.kind).filter(|_| post.is_unbegun) {
            treasury = treasury.less(&kind.price);
        }
        if let Some(kind) = post.trainee {
            treasury = treasury.less(&catalogue.unit(kind).map(|it| it.price).unwrap_or_default());
            let action = Action::Train { kind, exit: building.pos };
            building.activity.get_or_insert(Activity { action, until: u32::MAX });
        }
        if let Some(id) = post.study {
            treasury =
                treasury.less(&catalogue.research(id).map(|it| it.price).unwrap_or_default());
            building
                .activity
                .get_or_insert(Activity { action: Action::Research(id), until: u32::MAX });
        }
        building
    });
    (buildings.collect(), treasury)
}
