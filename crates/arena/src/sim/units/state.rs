use glob2::{Resource, UnitRules};
use serde::{Deserialize, Serialize};
use world::{Ability, Condition, Skills, TeamId, UnitRole};

use crate::land::Gait;
use crate::sim::buildings::BuildingId;
use crate::sim::measures::Tick;
use crate::sim::slots::Id;
use crate::space::Spot;

pub(in crate::sim) type UnitId = Id<Unit>;

/// The effort of one action. A unit adds its speed to its effort each tick.
pub(super) const ACTION: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) enum Job {
    Idle,
    Supply(BuildingId, Resource),
    Flag(BuildingId),
    /// It has booked a place to eat, heal or train.
    Visit(BuildingId),
}

impl Job {
    pub(in crate::sim) fn building(self) -> Option<BuildingId> {
        match self {
            Self::Idle => None,
            Self::Supply(id, _) | Self::Flag(id) | Self::Visit(id) => Some(id),
        }
    }

    pub(in crate::sim) fn employer(self) -> Option<BuildingId> {
        self.building().filter(|_| !matches!(self, Self::Visit(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) enum Action {
    Step,
    /// It stays where it is, to no effect.
    Stand,
    Harvest(Spot),
    Deliver,
    Clear(Spot),
    /// The first half of a blow.
    Strike(Spot),
    /// The second half.
    Recover,
    /// It still holds its tile outside.
    Enter,
    Inside,
    /// Its visit is over, but no tile outside is free.
    Linger,
    Leave,
}

impl Action {
    pub(in crate::sim) fn is_busy(self) -> bool {
        !matches!(self, Self::Step | Self::Enter | Self::Leave)
    }

    pub(in crate::sim) fn target(self) -> Option<Spot> {
        match self {
            Self::Harvest(spot) | Self::Clear(spot) | Self::Strike(spot) => Some(spot),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Unit {
    /// When it must next be looked at: as its blow lands, or else as its action ends.
    pub(in crate::sim) wakes: Tick,
    pub(in crate::sim) action_ends: Tick,
    /// Effort left over from its last action.
    pub(in crate::sim) effort: u8,
    pub(in crate::sim) action: Action,
    pub(in crate::sim) team: TeamId,
    pub(in crate::sim) role: UnitRole,
    pub(in crate::sim) spot: Spot,
    pub(in crate::sim) hp: i16,
    pub(in crate::sim) food: u32,
    /// Kinds of fruit in its last meal.
    pub(in crate::sim) fruit: u8,
    pub(in crate::sim) skills: Skills,
    pub(in crate::sim) experience: u32,
    /// Its experience level.
    pub(in crate::sim) rank: u8,
    pub(in crate::sim) condition: Condition,
    pub(in crate::sim) job: Job,
    pub(in crate::sim) load: Option<Resource>,
    /// The tile of a clearing area that it has claimed while idle.
    pub(in crate::sim) weed: Option<Spot>,
    /// Tiles to walk over, the next one last.
    pub(in crate::sim) route: Vec<Spot>,
    /// Steps in a row that other units have blocked.
    pub(in crate::sim) jams: u8,
    /// Which way it patrols or explores.
    pub(in crate::sim) heading: u8,
    pub(in crate::sim) idle_since: Tick,
    /// After a vain search it makes no other of its own accord until this tick.
    pub(in crate::sim) baffled_until: Tick,
    /// Actions before an explorer may attack again.
    pub(in crate::sim) cooldown: u8,
    pub(in crate::sim) alarm_until: Tick,
}

impl Unit {
    /// A newborn unit, at the start of a step.
    pub(in crate::sim) fn new(team: TeamId, role: UnitRole, spot: Spot, now: Tick) -> Self {
        let rules = UnitRules::of(role);
        let mut unit = Self {
            wakes: now,
            action_ends: now,
            effort: 0,
            action: Action::Step,
            team,
            role,
            spot,
            hp: rules.hp as i16,
            food: UnitRules::FULL_FOOD,
            fruit: 0,
            skills: Skills::default(),
            experience: 0,
            rank: 0,
            condition: Condition::Healthy,
            job: Job::Idle,
            load: None,
            weed: None,
            route: Vec::new(),
            jams: 0,
            heading: 0,
            idle_since: now,
            baffled_until: 0,
            cooldown: 0,
            alarm_until: 0,
        };
        unit.begin(Action::Step, now, 1, rules.walk[0]);
        unit
    }

    /// Starts something that lasts `actions` actions at `speed`.
    #[inline]
    pub(super) fn begin(&mut self, action: Action, now: Tick, actions: u32, speed: u8) {
        let (speed, left) = (u32::from(speed.max(1)), actions * ACTION - u32::from(self.effort));
        let ticks = left.div_ceil(speed);
        self.effort = (ticks * speed - left) as u8;
        self.action = action;
        self.action_ends = now + Tick::from(ticks);
        let is_blow = matches!(action, Action::Strike(_));
        self.wakes = if is_blow { now + Tick::from(ticks.div_ceil(2)) } else { self.action_ends };
    }

    #[inline]
    pub(in crate::sim) fn rules(&self) -> &'static UnitRules {
        UnitRules::of(self.role)
    }

    /// The entry of a table for its level in `ability`.
    #[inline]
    pub(in crate::sim) fn rated(&self, table: [u8; 4], ability: Ability) -> u8 {
        table[usize::from(self.skills[ability])]
    }

    #[inline]
    pub(in crate::sim) fn gait(&self) -> Gait {
        Gait { team: self.team, swims: self.skills[Ability::Swim] > 0 }
    }

    #[inline]
    pub(in crate::sim) fn is_on_ground(&self) -> bool {
        self.role != UnitRole::Explorer && !self.is_indoors()
    }

    #[inline]
    pub(in crate::sim) fn is_indoors(&self) -> bool {
        matches!(self.action, Action::Inside | Action::Linger)
    }

    /// Whether it is too far into a visit to turn back.
    pub(in crate::sim) fn is_past_the_door(&self) -> bool {
        self.action == Action::Enter || self.is_indoors()
    }

    #[inline]
    pub(in crate::sim) fn is_free(&self) -> bool {
        self.job == Job::Idle && self.condition == Condition::Healthy
    }

    pub(in crate::sim) fn actions_until_hungry(&self) -> u32 {
        self.food.saturating_sub(self.rules().hungry_at) / UnitRules::FOOD_PER_ACTION
    }

    /// The damage of its blow, before armour.
    pub(in crate::sim) fn strength(&self) -> i16 {
        i16::from(self.rated(self.rules().strength, Ability::Fight)) + i16::from(self.rank)
    }

    /// How hard and how often it strikes.
    pub(in crate::sim) fn menace(&self) -> i32 {
        i32::from(self.strength())
            * i32::from(self.rated(self.rules().attack_speed, Ability::Fight))
    }

    pub(super) fn fruit_penalty(&self) -> i16 {
        i16::from(self.fruit) * i16::from(self.rules().armour_per_fruit)
    }

    /// Takes a blow or a bullet, and returns the damage that got through.
    pub(in crate::sim) fn suffer(&mut self, damage: i16) -> i16 {
        let damage = (damage - i16::from(self.rules().armour) + self.fruit_penalty()).max(1);
        self.wound(damage);
        damage
    }

    pub(super) fn wound(&mut self, damage: i16) {
        self.hp = self.hp.saturating_sub(damage);
    }

    pub(super) fn learn(&mut self, damage_dealt: i16) {
        self.experience = self.experience.saturating_add(damage_dealt.unsigned_abs().into());
        while self.rank < u8::MAX {
            let needed =
                u32::from(self.rules().experience_step) * (u32::from(self.rank) + 1).pow(2);
            if self.experience <= needed {
                break;
            }
            self.experience -= needed;
            self.rank += 1;
        }
    }
}
