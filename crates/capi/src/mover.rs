//! The units of a crowd, their goals and their steps.

use crowds::{Goal, Job, Kind, Range, Status, Step, Unit};

use crate::code::decodes;
use crate::raw::{self, POINTER, records};
use crate::shape::{MargravePos, MargraveRect};
use crate::status::{Result, invalid};

/// Where to stand, given a goal's tiles.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveStand {
    /// On any of them.
    On = 0,
    /// One step from them, and not on them. They may be barred, as a building is.
    Beside = 1,
    /// Within `range` steps of any, whatever is in between.
    WithinSteps = 2,
    /// Within `range` columns and rows of any, as the crow flies.
    WithinCircle = 3,
    /// As closely round the origin of `area` as the group can gather. All of it arrives.
    Around = 4,
}
decodes!(MargraveStand as "way to stand" => MargraveStand { On, Beside, WithinSteps, WithinCircle, Around });

/// Where units are to go. Those with equal goals share one field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveGoal {
    /// Null, or tiles of which the nearest will do, in place of `area`.
    pub tiles: *const MargravePos,
    /// How many tiles.
    pub tile_count: usize,
    /// The tiles. A width or height of zero means 1.
    pub area: MargraveRect,
    /// For `margrave_crowd_assign`, how many units it takes. Zero means 1.
    pub room: u32,
    /// For `margrave_crowd_assign`, how much further away it counts as.
    pub surcharge: u32,
    /// A `MargraveStand`.
    pub stand: u8,
    /// See `stand`.
    pub range: u8,
    /// Zero.
    pub spare: [u8; 6],
}

/// A unit of a crowd, as it is in this tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveMover {
    /// Any number that stays with it from tick to tick.
    pub id: u64,
    /// Its top left tile.
    pub pos: MargravePos,
    /// Where it is stepping to, if `is_stepping`.
    pub stepping_to: MargravePos,
    /// Its goal, counted from 1. With zero it is idle: it makes way for others, and comes back.
    pub goal: u32,
    /// Zero, or a number from `margrave_crowd_add_kind`.
    pub kind: u32,
    /// The ticks that its next step takes. Zero means 1.
    pub pace: u16,
    /// Of two that meet, the higher goes first.
    pub priority: u8,
    /// Not zero in the middle of a step. It then takes up both places, and gets no other step.
    pub is_stepping: u8,
    /// Not zero if it does not move in this tick, for anyone.
    pub holds: u8,
    /// Not zero if you do not command it. It then needs no `id`.
    pub is_foreign: u8,
    /// Zero.
    pub spare: [u8; 2],
}

/// How a unit of a crowd is doing.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveTravel {
    /// It has no goal.
    Idle = 0,
    /// It is on its way, though it may have to wait its turn.
    Moving = 1,
    /// It is at its goal.
    Arrived = 2,
    /// Its goal is full, or units that do not move bar the way.
    Blocked = 3,
    /// The map has no way to its goal.
    Unreachable = 4,
    /// Its goal is in a wall.
    GoalBarred = 5,
    /// It holds its ground, or is foreign.
    Holding = 6,
}

/// What a unit is to do in this tick. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveStep {
    /// Where it begins to step now, or else where it is.
    pub to: MargravePos,
    /// 1 if it begins a step, and else 0.
    pub moves: u8,
    /// A `MargraveTravel`.
    pub travel: u8,
    /// Zero.
    pub spare: [u8; 6],
}

records!(MargraveGoal: spare = 2 * POINTER + 32, MargraveMover: spare = 40);

impl MargraveGoal {
    pub(crate) unsafe fn decode(self) -> Result<Job> {
        let MargraveRect { origin, width, height } = self.area;
        let target = if self.tiles.is_null() && self.tile_count == 0 {
            Goal::area(MargraveRect { origin, width: width.max(1), height: height.max(1) }.into())
        } else {
            let tiles = unsafe { raw::slice(self.tiles, self.tile_count, "tiles") }?;
            Goal::any_of(tiles.iter().map(|&tile| tile.into()))
        };
        let goal = match MargraveStand::decode(self.stand)? {
            MargraveStand::On => target,
            MargraveStand::Beside => target.beside(),
            MargraveStand::WithinSteps => target.within(Range::Steps(self.range)),
            MargraveStand::WithinCircle => target.within(Range::Circle(self.range)),
            MargraveStand::Around if self.tiles.is_null() => Goal::around(origin.into()),
            MargraveStand::Around => {
                return Err(invalid("a group gathers round `area`, not `tiles`"));
            }
        };
        Ok(Job::new(goal).with_room(self.room.max(1) as usize).with_surcharge(self.surcharge))
    }
}

pub(crate) fn decode_units(
    movers: impl Iterator<Item = MargraveMover>,
    jobs: &[Job],
) -> Result<Vec<Unit>> {
    let goal = |number: u32| {
        let job = jobs.get(number as usize - 1).map(|job| job.goal().clone());
        job.ok_or_else(|| invalid(format_args!("a unit has goal {number}, of {}", jobs.len())))
    };
    let decode = |mover: MargraveMover| {
        let unit = Unit::new(mover.id, mover.pos.into()).of_kind(Kind::new(mover.kind));
        let mut unit = unit.with_pace(mover.pace.max(1)).with_priority(mover.priority);
        unit.id = unit.id.filter(|_| mover.is_foreign == 0);
        unit.goal = (mover.goal != 0).then(|| goal(mover.goal)).transpose()?;
        unit.stepping_to = (mover.is_stepping != 0).then(|| mover.stepping_to.into());
        unit.holds = mover.holds != 0;
        Ok(unit)
    };
    movers.map(decode).collect()
}

impl MargraveStep {
    pub(crate) fn encode(unit: &Unit, step: Step) -> Self {
        let travel = match step.status {
            Status::Idle => MargraveTravel::Idle,
            Status::Arrived => MargraveTravel::Arrived,
            Status::Blocked => MargraveTravel::Blocked,
            Status::Unreachable => MargraveTravel::Unreachable,
            Status::GoalBarred => MargraveTravel::GoalBarred,
            Status::Holding => MargraveTravel::Holding,
            _ => MargraveTravel::Moving,
        };
        let (to, moves) = (step.to.unwrap_or(unit.pos).into(), step.to.is_some().into());
        Self { to, moves, travel: travel as u8, spare: [0; 6] }
    }
}
