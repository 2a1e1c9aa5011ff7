//! Units that are moved tick by tick.

mod bearings;
mod courtesy;
mod detour;
mod drills;
mod jam;
mod look;
mod member;
mod obstacle;
mod precedence;
mod release;
mod rest;
mod roll;
mod scout;
mod stage;
#[cfg(feature = "serde")]
mod stored;

use alloc::vec::Vec;
use core::fmt;

use grid::{Grid, Movement, Rect};

use crate::dice::scatter;
use crate::floor::Floor;
use crate::map::{self, Movements, Walker};
use crate::{Error, Job, Kind, Step, Unit, assign};
use drills::Drill;
use member::Stance;
use precedence::Precedence;
use release::Release;
use roll::Roll;
use scout::Scout;
use stage::Stage;

/// Moves the units on one map, of which it keeps a copy.
///
/// Between ticks it remembers, by id, how each unit has fared. The same calls give the same steps on
/// every CPU, in whatever order the units are listed, and after it has been saved and loaded.
#[derive(Clone)]
pub struct Crowd {
    stage: Stage,
    drills: Vec<Drill>,
    work: u32,
    // The rest is working memory.
    roll: Roll,
    floor: Floor,
    spare_floor: Floor,
    scout: Scout,
    precedence: Precedence,
    release: Release,
}

/// Whether a unit may step onto a tile in the same tick in which another steps off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Following {
    /// It may, so a file moves without gaps. The game must begin all the steps of a tick together.
    #[default]
    Allowed,
    /// Every step leads to tiles that were shown empty. The game may take the steps in any order,
    /// and leave any of them out.
    Forbidden,
}

impl Crowd {
    /// The default for [`with_work`](Self::with_work): some 8 plain fields on a map of 256².
    pub const WORK: u32 = 1 << 19;

    /// Reads the whole map. Units are no part of it.
    ///
    /// # Errors
    /// If `movement` does not hold on `grid`.
    pub fn new(grid: Grid, movement: Movement) -> Result<Self, Error> {
        Walker::new(grid, movement).map(Self::of)
    }

    fn of(walker: Walker) -> Self {
        let tiles = walker.grid().area();
        Self {
            stage: Stage::new(walker),
            drills: Vec::new(),
            work: Self::WORK,
            roll: Roll::default(),
            floor: Floor::new(tiles),
            spare_floor: Floor::new(tiles),
            scout: Scout::new(tiles),
            precedence: Precedence::default(),
            release: Release::default(),
        }
    }

    /// Sets whether units may follow on each other's heels.
    #[must_use]
    pub const fn with_following(mut self, following: Following) -> Self {
        self.stage.following = following;
        self
    }

    /// Limits what a tick spends on fields, counted in the time for one tile of a field in which
    /// all steps cost 1: about a nanosecond. A field of over twice this is spread over ticks. A
    /// smaller one is finished, and the excess is taken from the next ticks. Units whose field has to
    /// wait do so too.
    #[must_use]
    pub fn with_work(mut self, work: u32) -> Self {
        self.work = work.max(1);
        self
    }

    /// Adds another way to move on the same map, for boats or for larger units. Units of all kinds
    /// keep out of each other's way.
    ///
    /// # Errors
    /// If `movement` does not hold on the grid.
    pub fn add_kind(&mut self, movement: Movement) -> Result<Kind, Error> {
        self.stage.walkers.push(Walker::new(self.grid(), movement)?);
        Ok(Kind(self.stage.walkers.len() as u32 - 1))
    }

    /// How many kinds it has, the first included.
    pub const fn kinds(&self) -> usize {
        self.stage.walkers.len()
    }

    /// The shape of the map.
    pub fn grid(&self) -> Grid {
        self.stage.grid()
    }

    /// Takes in an edit: `area` and the links are read again from `movements`, which describe the
    /// map as it is now. The fields are repaired in the next ticks.
    ///
    /// Give the crowd's one [`Movement`] or, once kinds have been added, a list with that of each
    /// kind in order, such as `[walk, walk.unit_size(2), sail]`.
    ///
    /// # Errors
    /// If there is not one movement for each kind, or one does not hold on the grid.
    #[expect(clippy::needless_pass_by_value, reason = "a movement is passed by value everywhere")]
    pub fn update<'a>(&mut self, area: Rect, movements: impl Movements<'a>) -> Result<(), Error> {
        let (grid, movements) = (self.grid(), movements.as_slice());
        let Stage { walkers, guides, .. } = &mut self.stage;
        if movements.len() != walkers.len() {
            return Err(Error::Movements { kinds: walkers.len(), given: movements.len() });
        }
        movements.iter().try_for_each(|&movement| map::checked(grid, movement).map(drop))?;
        for ((kind, walker), &movement) in (0..).zip(walkers).zip(movements) {
            guides.note_edit(Kind(kind), walker.update(area, movement)?);
        }
        Ok(())
    }

    /// Gives a step for each of `units`, in their order, such that no two collide or swap.
    ///
    /// Show it all the units on the map in every tick, the busy and the foreign too. One that is left
    /// out is forgotten.
    ///
    /// # Errors
    /// If two units share a tile or an id, a unit or the whole of its goal is off the map, its kind
    /// is unknown, its pace is 0, or one of yours is stepping further than a step leads.
    pub fn tick(&mut self, units: &[Unit]) -> Result<&[Step], Error> {
        self.roll.call(&mut self.stage, units)?;
        self.stage.take_bearings(self.work.into());
        self.set_floor();
        self.stage.sound_depths(&self.floor);
        self.stage.take_headings();
        self.stage.review(&self.floor, &mut self.scout);
        self.drill();
        self.precedence.take_turns(&mut self.stage, &mut self.floor);
        Ok(self.release.steps(&mut self.stage, &self.floor))
    }

    /// Who goes where: for each of `units`, the index of its job. As many get one as can, and their
    /// walks cost the least in all. Foreign units get none.
    ///
    /// A job that a unit is already [going](Unit::going) to counts as two steps nearer, so that it
    /// is not sent back and forth. This takes a field for each unit or for each job, whichever are
    /// fewer, so call it when jobs or workers come and go.
    ///
    /// # Errors
    /// If a unit or a goal is off the map, a kind is unknown, or the units times the room of all
    /// jobs pass 2<sup>26</sup>.
    pub fn assign(&self, units: &[Unit], jobs: &[Job]) -> Result<Vec<Option<usize>>, Error> {
        units.iter().try_for_each(|unit| self.stage.sight(unit, 0).map(drop))?;
        assign::assign(&self.stage.walkers, units, jobs)
    }

    fn set_floor(&mut self) {
        let Self { stage, floor, .. } = self;
        floor.forks = stage.forks();
        floor.begin(stage, stage.members.iter().map(|member| member.at), scatter(stage.now));
        for (unit, member) in stage.members.iter().enumerate() {
            match member.today.stance {
                Stance::Ready => {}
                Stance::Booked | Stance::Stepping => floor.detain(stage, unit),
                Stance::Fixed => floor.pin(stage, unit),
            }
        }
    }

    /// The units of jams move first.
    fn drill(&mut self) {
        let Self { stage, drills, floor, spare_floor, scout, .. } = self;
        drills.retain_mut(|drill| drill.bind(stage, floor));
        if let Some(mut drill) = Drill::devise(stage, floor, scout, spare_floor)
            && drill.bind(stage, floor)
        {
            drills.push(drill);
        }
        if !drills.is_empty() {
            let drilled = stage.members.iter().enumerate().filter(|(_, it)| it.today.is_drilled);
            drilled.for_each(|(unit, _)| floor.take_turn(stage, unit));
        }
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, units) = (self.grid(), self.stage.members.len());
        f.debug_struct("Crowd").field("grid", &grid).field("units", &units).finish_non_exhaustive()
    }
}
