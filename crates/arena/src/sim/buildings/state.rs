use glob2::{BuildingType, Gun, Kind, Resource};
use serde::{Deserialize, Serialize};
use world::{PerRole, Phase, Precedence, TeamId};

use crate::sim::measures::Tick;
use crate::sim::slots::Id;
use crate::space::{Spot, Torus, Zone};

pub(in crate::sim) type BuildingId = Id<Building>;

/// Ticks between the calls of a flag that is short of units.
pub(super) const CALL_TICKS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::sim) enum Works {
    Construction,
    Upgrade,
    Repair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::sim) enum Stage {
    Open,
    /// Closed, and waiting for guests to leave and for room.
    Emptying(Works),
    Site(Works),
    Demolition,
}

/// Counts of the units whose jobs name a building.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Books {
    pub(in crate::sim) staff: u16,
    pub(in crate::sim) guests: u16,
    pub(in crate::sim) fetching: [u16; 8],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Building {
    pub(in crate::sim) team: TeamId,
    pub(in crate::sim) model: BuildingType,
    pub(in crate::sim) stage: Stage,
    /// Its top left tile; for a flag, its centre.
    pub(in crate::sim) spot: Spot,
    pub(in crate::sim) hp: i16,
    pub(in crate::sim) stock: [u16; 8],
    pub(in crate::sim) staff_wanted: u8,
    /// What it wanted before its works, and what it will want after them.
    pub(in crate::sim) staff_before: u8,
    pub(in crate::sim) staff_after: u8,
    pub(in crate::sim) precedence: Precedence,
    pub(in crate::sim) ratios: PerRole<u8>,
    /// Births of the current round of its ratios.
    pub(in crate::sim) bred: PerRole<u8>,
    /// Ticks until a swarm breeds, a tower shoots or a flag calls.
    pub(in crate::sim) countdown: u8,
    pub(in crate::sim) bullets: u8,
    pub(in crate::sim) radius: u8,
    pub(in crate::sim) min_level: u8,
    pub(in crate::sim) seen_by: u32,
    pub(in crate::sim) alarm_until: Tick,
    /// After searching in vain for staff it rests, longer each time.
    pub(in crate::sim) rests_until: Tick,
    pub(in crate::sim) vain_searches: u8,
    /// From this tick on, an inn has had room for long enough to draw other teams' units.
    #[serde(default)]
    pub(in crate::sim) lures_from: Tick,
    #[serde(skip)]
    pub(in crate::sim) books: Books,
}

impl Building {
    /// A new site, or a flag.
    pub(in crate::sim) fn new(team: TeamId, kind: Kind, spot: Spot, staff: u8) -> Self {
        Self {
            team,
            model: BuildingType::first(kind),
            stage: if kind.is_flag() { Stage::Open } else { Stage::Site(Works::Construction) },
            spot,
            hp: (!kind.is_flag()).into(),
            stock: [0; 8],
            staff_wanted: staff,
            staff_before: staff,
            staff_after: staff,
            precedence: Precedence::Normal,
            ratios: PerRole { workers: 1, explorers: 0, warriors: 0 },
            bred: PerRole::default(),
            countdown: if kind.is_flag() { CALL_TICKS } else { 0 },
            bullets: 0,
            radius: 0,
            min_level: 0,
            seen_by: 0,
            alarm_until: 0,
            rests_until: 0,
            vain_searches: 0,
            lures_from: 0,
            books: Books::default(),
        }
    }

    #[inline]
    pub(in crate::sim) fn kind(&self) -> Kind {
        self.model.kind()
    }

    #[inline]
    pub(in crate::sim) fn is_open(&self, kind: Kind) -> bool {
        self.kind() == kind && self.stage == Stage::Open
    }

    pub(in crate::sim) fn phase(&self) -> Phase {
        match self.stage {
            Stage::Open => Phase::Finished,
            Stage::Emptying(_) => Phase::Emptying,
            Stage::Site(Works::Construction) => Phase::Construction,
            Stage::Site(Works::Upgrade) => Phase::Upgrade,
            Stage::Site(Works::Repair) => Phase::Repair,
            Stage::Demolition => Phase::Demolition,
        }
    }

    /// The tiles that it covers: none, for a flag.
    #[inline]
    pub(in crate::sim) fn footprint(&self) -> Zone {
        Zone::square(self.spot, self.model.rules().side)
    }

    /// Its footprint, or a flag's circle.
    pub(in crate::sim) fn zone(&self, torus: Torus) -> Zone {
        if self.kind().is_flag() {
            Zone::circle(torus, self.spot, self.radius)
        } else {
            self.footprint()
        }
    }

    /// Where its top left tile would be as `model`. Levels share their centre.
    pub(in crate::sim) fn corner_as(&self, torus: Torus, model: BuildingType) -> Spot {
        let shift = i32::from(self.model.rules().side / 2) - i32::from(model.rules().side / 2);
        torus.offset(self.spot, (shift, shift))
    }

    pub(in crate::sim) fn full_hp(&self) -> i16 {
        self.model.rules().hp as i16
    }

    pub(in crate::sim) fn gun(&self) -> Option<Gun> {
        self.model.rules().gun.filter(|_| !self.model.is_site())
    }

    /// Takes a blow or a bullet, and returns the damage that got through.
    pub(in crate::sim) fn suffer(&mut self, damage: i16) -> i16 {
        let rules = self.model.rules();
        let armour = if self.model.is_site() { rules.site_armour } else { rules.armour };
        let damage = (damage - i16::from(armour)).max(1);
        self.hp = self.hp.saturating_sub(damage);
        damage
    }

    /// Places that can still be booked. An inn also needs a meal for each guest.
    #[inline]
    pub(in crate::sim) fn vacancies(&self) -> u16 {
        let places = if self.stage == Stage::Open { self.model.rules().places.into() } else { 0 };
        let meals =
            if self.kind() == Kind::Inn { self.stock[Resource::Wheat as usize] } else { places };
        places.min(meals).saturating_sub(self.books.guests)
    }

    /// How much more of a resource it can take.
    #[inline]
    fn room(&self, resource: Resource) -> u16 {
        let rules = self.model.rules();
        let most = if self.model.is_site() { &rules.cost } else { &rules.capacity };
        most[resource as usize].saturating_sub(self.stock[resource as usize])
    }

    /// Its room for a resource, less all but one of a load: 0 unless a whole load fits.
    #[inline]
    pub(in crate::sim) fn need(&self, resource: Resource) -> u16 {
        (self.room(resource) + 1).saturating_sub(load_size(resource))
    }

    pub(in crate::sim) fn missing_loads(&self) -> u16 {
        Resource::ALL.iter().map(|&resource| self.room(resource) / load_size(resource)).sum()
    }

    /// How many more workers it could use for a resource.
    pub(in crate::sim) fn unmet(&self, resource: Resource) -> u16 {
        let useful = 4 * self.room(resource) / (3 * load_size(resource));
        useful.saturating_sub(self.books.fetching[resource as usize])
    }

    /// How many units it will hold on to: what it wants, as far as it has work for them.
    pub(in crate::sim) fn posts(&self) -> u16 {
        match self.stage {
            Stage::Emptying(_) | Stage::Demolition => 0,
            _ if self.kind().is_flag() => self.staff_wanted.into(),
            _ => u16::from(self.staff_wanted).min(4 * self.missing_loads() / 3),
        }
    }

    /// Takes in a load, if there is room.
    pub(in crate::sim) fn receive(&mut self, resource: Resource) -> bool {
        let (rules, amount) = (self.model.rules(), self.room(resource).min(load_size(resource)));
        self.stock[resource as usize] += amount;
        self.mend(match self.stage {
            Stage::Site(Works::Repair) => amount * (rules.hp / rules.cost.iter().sum::<u16>()),
            Stage::Site(_) => amount * rules.hp_per_load,
            _ => 0,
        });
        amount > 0
    }

    pub(in crate::sim) fn mend(&mut self, hp: u16) {
        self.hp = self.hp.saturating_add_unsigned(hp).min(self.full_hp());
    }

    /// Uses up `amount` of a resource, if it has that much.
    pub(in crate::sim) fn take(&mut self, resource: Resource, amount: u16) -> bool {
        let stock = &mut self.stock[resource as usize];
        let Some(left) = stock.checked_sub(amount) else { return false };
        *stock = left;
        true
    }

    /// Notes whether a search for staff bore fruit.
    pub(in crate::sim) fn note_search(&mut self, hired: bool, now: Tick) {
        self.vain_searches = if hired { 0 } else { self.vain_searches.min(4) + 1 };
        self.rests_until = if hired { 0 } else { now + (4 << self.vain_searches) };
    }
}

#[inline]
fn load_size(resource: Resource) -> u16 {
    if resource.is_fruit() { 10 } else { 1 }
}
