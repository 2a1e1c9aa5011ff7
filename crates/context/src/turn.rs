use gradients::Field;
use orders::{Handle, Ledger};
use scheduler::{Host, Turn};
use workforce::{Budget, Client, Demand, Priority, Workforce};
use world::{
    Building, BuildingRole, Catalogue, FlagRole, Phase, Pos, Precedence, Rect, ResourceId, Stock,
    TileSet, World,
};

use crate::{Books, Dice, FieldKey, Fields, Intel, OrderTag, Outlook, Reason, Route, Siting, Way};

/// All that a module may touch in its turn.
#[derive(Debug)]
pub struct Context<'a> {
    /// What the team knows.
    pub world: &'a World,
    /// Its buildings and flags, and the way to give orders.
    pub ledger: &'a mut Ledger<OrderTag>,
    /// Who has asked for and booked which units.
    pub workforce: &'a mut Workforce<Handle>,
    /// Distance fields, each a few turns old at most.
    pub fields: &'a mut Fields,
    /// Random numbers.
    pub dice: &'a mut Dice,
    /// What the modules tell each other.
    pub outlook: &'a mut Outlook,
    /// What they tell each other about money.
    pub books: &'a mut Books,
    pub(crate) intel: &'a mut Intel,
    pub(crate) upkeep: Upkeep,
    pub(crate) budget: &'a mut Budget,
    pub(crate) sitings: &'a mut Option<Vec<Siting>>,
    pub(crate) client: Client,
}

/// How much is brought up to date before a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Upkeep {
    /// The world is as the last action saw it.
    Nothing,
    /// The orders and the bookings.
    Accounts,
    /// Those, the outlook and one field.
    All,
}

impl Host for Context<'_> {
    fn begin_turn(&mut self, turn: Turn) {
        self.client = Client(turn.module);
        if self.upkeep != Upkeep::Nothing {
            self.update_accounts();
        }
        if self.upkeep == Upkeep::All {
            self.outlook.observe(self.world);
            self.fields.refresh_next(self.world);
        }
        self.ration_flags();
    }
}

/// Upkeep.
impl Context<'_> {
    fn update_accounts(&mut self) {
        self.ledger.observe(self.world);
        self.remove_stray_flags();
        let ledger = &*self.ledger;
        let staff = |post| ledger.get(post).map_or(0, |building| building.staff.into());
        self.workforce.update(|&post| ledger.contains(post).then(|| staff(post)));
    }

    fn remove_stray_flags(&mut self) {
        let strays = self.ledger.found().filter(|(_, building)| self.world.is_flag(building));
        for flag in strays.map(|(flag, _)| flag).collect::<Vec<_>>() {
            self.ledger.remove(flag, OrderTag { module: None, reason: Reason::Stray });
        }
    }

    /// A module may raise a flag and leave it be, so its share is kept up for it.
    fn ration_flags(&mut self) {
        for &post in self.workforce.posts(self.client) {
            if self.ledger.get(post).is_some_and(|building| self.world.is_flag(building)) {
                let units = self.workforce.ration(self.world, &post);
                let tag = self.because(Reason::Available { units });
                self.ledger.set_staff(post, saturate(units), tag);
            }
        }
    }
}

/// What the team knows.
impl Context<'_> {
    /// The ticks since `tick`.
    pub fn since(&self, tick: u32) -> u32 {
        self.world.tick.abs_diff(tick)
    }

    /// The team's buildings and sites with `role`, oldest first, less a partner's.
    pub fn standing(&self, role: BuildingRole) -> Vec<(Handle, Building)> {
        let standing = self.ledger.standing().filter(|&(handle, _)| self.ledger.commands(handle));
        let fitting = standing.filter(|(_, b)| self.world.catalogue.building_role(b.kind) == role);
        fitting.map(|(handle, building)| (handle, *building)).collect()
    }

    /// Those of [`standing`](Self::standing) that are in use and are to stay so.
    pub fn finished(&self, role: BuildingRole) -> Vec<(Handle, Building)> {
        let mut buildings = self.standing(role);
        buildings
            .retain(|(handle, b)| b.phase == Phase::Finished && !self.ledger.is_improving(*handle));
        buildings
    }

    /// How many warriors the enemies are believed to have: the most seen at once, less some as time passes.
    /// Where units differ, it counts how many of the team's own troops would match them.
    pub fn enemy_warriors(&self) -> u32 {
        self.outlook.warriors_at(self.world.tick)
    }

    /// Whether a module has declared an [opening](Outlook::is_opening).
    pub fn is_opening(&self) -> bool {
        self.outlook.is_opening
    }

    /// The distance field for `key`. `None` only if it cannot be computed.
    pub fn field(&mut self, key: FieldKey) -> Option<&Field> {
        self.fields.get(self.world, key)
    }

    /// The tile in or next to `area` that is nearest to `key`'s source, with its distance.
    pub fn approach(&mut self, key: FieldKey, area: Rect) -> Option<(u32, Pos)> {
        let (grid, field) = (self.world.grid(), self.field(key)?);
        area.with_neighbours(grid).filter_map(|pos| Some((field.get(pos)?, pos))).min()
    }

    /// Whether `key`'s source is within so many `steps` of `area`.
    pub fn is_within(&mut self, steps: u32, key: FieldKey, area: Rect) -> bool {
        self.approach(key, area).is_some_and(|(nearest, _)| nearest <= steps)
    }

    /// The [approach](Self::approach) from the town to the nearest enemy building that `route` reaches.
    pub fn nearest_enemy(&mut self, route: Route) -> Option<(u32, Pos)> {
        let world = self.world;
        let areas = world.enemy_buildings().map(|building| world.foreign_footprint(building));
        areas.filter_map(|area| self.approach(FieldKey::town(route), area)).min()
    }

    /// How an army gets to the enemy: on foot, unless only swimmers can.
    pub fn route_to_enemy(&mut self) -> Route {
        let is_closed =
            self.nearest_enemy(Route::Walking).is_none() || self.outlook.way == Way::ClosedOnFoot;
        let must_swim = is_closed && self.nearest_enemy(Route::Swimming).is_some();
        if must_swim { Route::Swimming } else { Route::Walking }
    }

    /// The known tiles of `resource` up to `reach` tiles from the town.
    pub fn around_town(&mut self, resource: ResourceId, reach: u32) -> impl Iterator<Item = Pos> {
        let tiles = self.world.map.resource(resource).into_iter().flat_map(TileSet::iter);
        let town = self.field(FieldKey::town(Route::Straight));
        tiles.filter(move |&pos| {
            town.is_some_and(|town| town.get(pos).is_some_and(|it| it <= reach))
        })
    }
}

/// Units, money and orders.
impl Context<'_> {
    /// The acting module's name in the workforce.
    pub fn client(&self) -> Client {
        self.client
    }

    /// The tag for an order that the acting module gives for `reason`.
    pub fn because(&self, reason: Reason) -> OrderTag {
        OrderTag { module: Some(self.client.0), reason }
    }

    /// Asks for units, in place of the acting module's last request for that task. They are kept from
    /// modules of a lower priority, and are bred or trained if the team lacks them.
    pub fn request(&mut self, demand: Demand) {
        self.workforce.request(self.client, demand);
    }

    /// How many units of the sort in `demand` the acting module may hold in all.
    pub fn grant(&self, demand: Demand) -> u32 {
        self.workforce.grant(self.world, self.client, demand.bucket)
    }

    /// Books these units for a building, site or flag, and has it ask for those that it may have.
    pub fn staff(&mut self, post: Handle, demand: Demand, reason: Reason) {
        self.workforce.book(self.client, post, demand);
        let units = self.workforce.ration(self.world, &post);
        self.ledger.set_staff(post, saturate(units), self.because(reason));
    }

    /// Raises a flag for these units, and books them. `None` if the game has no such flag or `pos`
    /// is off the map.
    pub fn raise_flag(
        &mut self,
        role: FlagRole,
        pos: Pos,
        radius: u32,
        demand: Demand,
        reason: Reason,
    ) -> Option<Handle> {
        let kind = self.world.catalogue.building_for(BuildingRole::Flag(role))?;
        let (pos, tag) = (self.world.grid().normalize(pos)?, self.because(reason));
        let flag = self.ledger.raise_flag(kind, pos, saturate(demand.units), saturate(radius), tag);
        self.workforce.book(self.client, flag, demand);
        Some(flag)
    }

    /// Moves `flag` to `pos` and staffs it. With none, or one that is gone, it
    /// [raises](Self::raise_flag) the sort of flag that calls these units.
    pub fn keep_flag(
        &mut self,
        flag: Option<Handle>,
        pos: Pos,
        radius: u32,
        demand: Demand,
        reason: Reason,
    ) -> Option<Handle> {
        let Some(flag) = flag.filter(|&flag| self.ledger.contains(flag)) else {
            return self.raise_flag(demand.bucket.task.flag(), pos, radius, demand, reason);
        };
        if let Some(pos) = self.world.grid().normalize(pos) {
            self.ledger.set_pos(flag, pos, self.because(reason));
        }
        self.staff(flag, demand, reason);
        Some(flag)
    }

    /// As [`keep_flag`](Self::keep_flag), for a flag of this `role`. One of another role is replaced,
    /// and one that calls for nobody is removed.
    pub fn post_flag(
        &mut self,
        flag: Option<Handle>,
        role: FlagRole,
        (pos, radius): (Pos, u32),
        demand: Demand,
        reason: Reason,
    ) -> Option<Handle> {
        let catalogue = &self.world.catalogue;
        let is_other = |it: &Building| catalogue.building_role(it.kind) != BuildingRole::Flag(role);
        let mut flag = flag.filter(|&flag| self.ledger.contains(flag));
        if let Some(old) =
            flag.take_if(|it| demand.units == 0 || self.ledger.get(*it).is_some_and(is_other))
        {
            self.remove(old, reason);
        }
        let flag = match flag {
            Some(_) => self.keep_flag(flag, pos, radius, demand, reason),
            None if demand.units > 0 => self.raise_flag(role, pos, radius, demand, reason),
            None => None,
        }?;
        self.ledger.set_radius(flag, saturate(radius), self.because(reason));
        if demand.priority == Priority::High {
            self.ledger.set_precedence(flag, Precedence::High, self.because(reason));
        }
        Some(flag)
    }

    /// Lets only units of `level` or above join `flag`.
    pub fn require_level(&mut self, flag: Handle, level: u8) {
        self.ledger.set_min_level(flag, level, self.because(Reason::ArmyLevel { level }));
    }

    /// Removes a building or flag, and frees its units.
    pub fn remove(&mut self, post: Handle, reason: Reason) {
        self.ledger.remove(post, self.because(reason));
        self.workforce.release(&post);
    }

    /// The treasury, less the price of what is ordered and has not begun.
    pub fn funds(&self) -> Stock {
        self.world.treasury.less(&self.ledger.promised(&self.world.catalogue))
    }

    /// Asks for `price`, to spend on an order in this turn. If it is refused, the money is saved up
    /// for the acting module until that asks again or [stops](Self::stop_saving).
    ///
    /// # Errors
    /// What is lacking, in words such as `3 gold, 1 wood`.
    pub fn spend(&mut self, priority: Priority, price: &Stock) -> Result<(), String> {
        let granted = self.budget.spend(&self.funds(), self.client, priority, price);
        granted.map_err(|lack| in_words(&lack, &self.world.catalogue))
    }

    /// Keeps `price` from all other modules that ask with no higher priority, until the acting one
    /// asks again or [stops](Self::stop_saving).
    pub fn set_aside(&mut self, priority: Priority, price: &Stock) {
        self.budget.set_aside(self.client, priority, price);
    }

    /// Frees the money that is being saved up for the acting module.
    pub fn stop_saving(&mut self) {
        self.budget.withdraw(self.client);
    }
}

pub(crate) fn in_words(amounts: &Stock, catalogue: &Catalogue) -> String {
    let held = catalogue.resource_kinds().filter(|&(id, _)| amounts.get(id) > 0);
    let parts: Vec<_> =
        held.map(|(id, kind)| format!("{} {}", amounts.get(id), kind.name)).collect();
    parts.join(", ")
}

fn saturate(number: u32) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}
