use orders::{Handle, Ledger};
use scheduler::{Host, Turn};
use workforce::{Bucket, Budget, Client, Demand, Workforce};
use world::{Building, BuildingRole, FlagRole, Phase, Pos, World};

use crate::{Allocation, Dice, Fields, Opening, OrderTag, Reason, Siting, sighting::Sighting};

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
    pub(crate) budget: &'a mut Budget,
    pub(crate) sighting: &'a mut Sighting,
    pub(crate) sitings: &'a mut Option<Vec<Siting>>,
    pub(crate) client: Client,
    pub(crate) allocation: Allocation,
    pub(crate) opening: Opening,
}

impl Host for Context<'_> {
    fn begin_turn(&mut self, turn: Turn) {
        self.client = Client(turn.module);
        self.ledger.observe(self.world);
        self.sighting.observe(self.world);
        self.remove_stray_flags();
        let ledger = &*self.ledger;
        let staff = |post| ledger.get(post).map_or(0, |building| building.staff.into());
        self.workforce.update(|&post| ledger.contains(post).then(|| staff(post)));
        self.fields.refresh_next(self.world);
        if self.allocation == Allocation::ByPriority {
            self.ration_flags();
        }
    }
}

impl Context<'_> {
    fn is_flag(&self, building: &Building) -> bool {
        matches!(self.world.catalogue.building_role(building.kind), BuildingRole::Flag(_))
    }

    fn remove_stray_flags(&mut self) {
        let strays = self.ledger.found().filter(|(_, building)| self.is_flag(building));
        for flag in strays.map(|(flag, _)| flag).collect::<Vec<_>>() {
            self.ledger.remove(flag, OrderTag { module: None, reason: Reason::Stray });
        }
    }

    /// A module may raise a flag and leave it be, so its share is kept up for it.
    fn ration_flags(&mut self) {
        for &post in self.workforce.posts(self.client) {
            if self.ledger.get(post).is_some_and(|building| self.is_flag(building)) {
                let units = self.workforce.ration(self.world, &post);
                let tag = self.because(Reason::Available { units });
                self.ledger.set_staff(post, saturate(units), tag);
            }
        }
    }

    /// How modules come by units.
    pub fn allocation(&self) -> Allocation {
        self.allocation
    }

    /// The acting module's name in the workforce.
    pub fn client(&self) -> Client {
        self.client
    }

    /// The tag for an order that the acting module gives for `reason`.
    pub fn because(&self, reason: Reason) -> OrderTag {
        OrderTag { module: Some(self.client.0), reason }
    }

    /// How many warriors the enemies are believed to have: the most seen at once, less some as time passes.
    /// Where units differ, it counts how many of the team's own troops would match them.
    pub fn enemy_warriors(&self) -> u32 {
        self.sighting.warriors_at(self.world.tick)
    }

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

    /// The team's buildings with `role` that are in use and are to stay so, oldest first, less a
    /// partner's.
    pub fn finished(&self, role: BuildingRole) -> Vec<(Handle, Building)> {
        let mut buildings = self.standing(role);
        buildings
            .retain(|(handle, b)| b.phase == Phase::Finished && !self.ledger.is_improving(*handle));
        buildings
    }

    /// Sets the total that the acting module would like from a bucket.
    pub fn request(&mut self, demand: Demand) {
        self.workforce.request(self.client, demand);
    }

    /// Drops all of the acting module's requests.
    pub fn withdraw(&mut self) {
        self.workforce.withdraw(self.client);
    }

    /// Under [`Allocation::ByPriority`], makes `demand` the acting module's only request, and says how
    /// many units it may hold in all. Under the other it files nothing, and there is no limit.
    pub fn claim(&mut self, demand: Demand) -> u32 {
        if self.allocation != Allocation::ByPriority {
            return u32::MAX;
        }
        self.withdraw();
        self.request(demand);
        self.workforce.allotment(self.world, self.client, demand.bucket)
    }

    /// How many more units of the bucket's level or above the acting module may commit.
    pub fn grant(&self, bucket: Bucket) -> u32 {
        match self.allocation {
            Allocation::Neediest => self.workforce.grant(self.world, self.client, bucket),
            Allocation::ByPriority => {
                self.workforce.grant_by_priority(self.world, self.client, bucket)
            }
        }
    }

    /// Books these units for a building, site or flag, and has it ask for those that it may have.
    pub fn staff(&mut self, post: Handle, demand: Demand, reason: Reason) {
        self.workforce.book(self.client, post, demand);
        let units = match self.allocation {
            Allocation::Neediest => demand.units,
            Allocation::ByPriority => self.workforce.ration(self.world, &post),
        };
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

    /// Moves a flag, unless `pos` is off the map.
    pub fn move_flag(&mut self, flag: Handle, pos: Pos, reason: Reason) {
        if let Some(pos) = self.world.grid().normalize(pos) {
            self.ledger.set_pos(flag, pos, self.because(reason));
        }
    }

    /// Removes a building or flag, and frees its units.
    pub fn remove(&mut self, post: Handle, reason: Reason) {
        self.ledger.remove(post, self.because(reason));
        self.workforce.release(&post);
    }
}

fn saturate(number: u32) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}
