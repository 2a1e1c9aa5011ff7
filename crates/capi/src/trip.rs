//! What is asked of a search for a route, and what it answers.

use std::ffi::c_void;

use routes::{Pos, Route, Stage, Trip, Turns};

use crate::raw::{self, POINTER, records};
use crate::shape::MargravePos;
use crate::status::{Result, invalid};

/// When a unit that moves by turns gets to a tile. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveStage {
    /// The turn, of which the present one is 1. Zero if the trip is not by turns.
    pub turn: u32,
    /// The points that it has left there.
    pub left: u32,
}

/// Where a unit stands, where it wants to go, and where the route is to be written.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveTrip {
    /// The route leads to whichever of these is cheapest to reach.
    pub goals: *const MargravePos,
    /// How many goals.
    pub goal_count: usize,
    /// Takes the route's tiles, from the start on, as far as it has room.
    pub tiles: *mut MargravePos,
    /// The room in `tiles`. 2 is enough for the next step, and 0 for the cost.
    pub tile_capacity: usize,
    /// Where the unit stands.
    pub start: MargravePos,
    /// Unless zero, dearer routes are ruled out, which also bounds the search. Zero by turns.
    pub budget: u32,
    /// Not zero to go as near as can be where no goal can be reached.
    pub or_nearest: u8,
    /// By turns: not zero if any point that is left buys a step, and zero if it is paid for in full.
    pub pay_what_is_left: u8,
    /// Unless zero, a promise that no open tile costs less, which speeds up `margrave_route_find`.
    pub cheapest_tile: u16,
    /// Tiles that are obstacles for this trip alone, such as those of other units.
    pub blocked: *const MargravePos,
    /// How many of them.
    pub blocked_count: usize,
    /// By turns: takes the stage of each of the route's tiles, as far as it has room.
    pub stages: *mut MargraveStage,
    /// The room in `stages`.
    pub stage_capacity: usize,
    /// By turns: null, or not zero for a step that takes all points that are left, as for embarking
    /// or a zone of control. It is bound as a movement's `toll` is.
    pub ends_turn: Option<
        unsafe extern "C" fn(context: *mut c_void, from: MargravePos, to: MargravePos) -> u8,
    >,
    /// By turns: null, or not zero for a tile that may be passed but not stopped on. It is bound alike.
    pub no_stopping: Option<unsafe extern "C" fn(context: *mut c_void, at: MargravePos) -> u8>,
    /// What those two are given.
    pub context: *mut c_void,
    /// What each change of direction adds to a step.
    pub bend_cost: u32,
    /// Unless zero, the unit moves by turns of so many points, and the route takes the fewest.
    pub turn_points: u32,
    /// By turns: the points that it has already spent in the present one.
    pub spent_points: u32,
    /// By turns: unless zero, routes that take more turns are ruled out.
    pub most_turns: u32,
}

/// What a search found. All zeroes if there is no way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveRoute {
    /// The tiles of the whole route, both ends included, even if the trip had room for fewer.
    pub tile_count: usize,
    /// The last of them.
    pub end: MargravePos,
    /// The sum of the steps.
    pub cost: u32,
    /// 1 if it reaches a goal, and 0 if it only comes near.
    pub arrives: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// The stage of the last tile.
    pub end_stage: MargraveStage,
}

records!(MargraveTrip = 4 * POINTER + 16, MargraveRoute: spare = POINTER + 16);

impl From<Stage> for MargraveStage {
    fn from(Stage { turn, left, .. }: Stage) -> Self {
        Self { turn, left }
    }
}

/// The context of a trip's functions.
struct Context(*mut c_void);

// SAFETY: a search calls them only on the caller's thread.
unsafe impl Sync for Context {}

impl Context {
    const fn get(&self) -> *mut c_void {
        self.0
    }
}

impl MargraveTrip {
    /// Lends `work` the trip.
    pub(crate) unsafe fn with<T>(self, work: impl FnOnce(Trip) -> Result<T>) -> Result<T> {
        let goals = unsafe { positions(self.goals, self.goal_count, "goals") }?;
        let blocked = unsafe { positions(self.blocked, self.blocked_count, "blocked") }?;
        let mut trip = Trip::to_any(self.start.into(), &goals).avoiding(&blocked);
        trip = trip.bend_cost(self.bend_cost).cheapest_tile(self.cheapest_tile);
        if self.budget != 0 {
            trip = trip.budget(self.budget);
        }
        if self.or_nearest != 0 {
            trip = trip.or_nearest();
        }
        self.with_turns(|turns| work(turns.map_or(trip, |turns| trip.by_turns(turns))))
    }

    /// The same for a reach, in which a unit without a budget or turns stays where it is.
    pub(crate) unsafe fn with_bounds<T>(self, work: impl FnOnce(Trip) -> Result<T>) -> Result<T> {
        let is_spent = (self.budget, self.turn_points) == (0, 0);
        unsafe { self.with(|trip| work(if is_spent { trip.budget(0) } else { trip })) }
    }

    /// Lends `work` its turns, if it has any.
    pub(crate) fn with_turns<T>(self, work: impl FnOnce(Option<Turns>) -> Result<T>) -> Result<T> {
        let Some(left) = self.turn_points.checked_sub(self.spent_points) else {
            return Err(invalid("`spent_points` is more than `turn_points`"));
        };
        let has_turn_rules =
            self.most_turns != 0 || self.ends_turn.is_some() || self.no_stopping.is_some();
        if self.turn_points == 0 && has_turn_rules {
            return Err(invalid("`most_turns`, `ends_turn` and `no_stopping` need `turn_points`"));
        }
        let context = &Context(self.context);
        let ends_turn = self.ends_turn.map(|ends| {
            move |from: Pos, to: Pos| unsafe { ends(context.get(), from.into(), to.into()) != 0 }
        });
        let no_stopping =
            self.no_stopping.map(|it| move |at: Pos| unsafe { it(context.get(), at.into()) != 0 });
        let pay =
            if self.pay_what_is_left == 0 { Turns::pay_in_full } else { Turns::pay_what_is_left };
        let mut turns = pay(self.turn_points).left(left);
        if self.most_turns != 0 {
            turns = turns.within(self.most_turns);
        }
        if let Some(ends_turn) = &ends_turn {
            turns = turns.ended_by(ends_turn);
        }
        if let Some(no_stopping) = &no_stopping {
            turns = turns.no_stopping(no_stopping);
        }
        work((self.turn_points != 0).then_some(turns))
    }

    /// Checks the room for a route, and gives what writes one there.
    pub(crate) unsafe fn writer(self) -> Result<impl FnOnce(Option<&Route>) -> MargraveRoute> {
        let tiles = unsafe { raw::slice_out(self.tiles, self.tile_capacity, "tiles") }?;
        let stages = unsafe { raw::slice_out(self.stages, self.stage_capacity, "stages") }?;
        Ok(move |route: Option<&Route>| {
            let Some(route) = route else { return MargraveRoute::default() };
            for (place, &tile) in tiles.iter_mut().zip(route.tiles()) {
                place.write(tile.into());
            }
            for (place, &stage) in stages.iter_mut().zip(route.stages()) {
                place.write(stage.into());
            }
            MargraveRoute {
                tile_count: route.tiles().len(),
                end: route.end().into(),
                cost: route.cost(),
                arrives: route.arrives().into(),
                spare: [0; 3],
                end_stage: route.stages().last().map(|&stage| stage.into()).unwrap_or_default(),
            }
        })
    }
}

pub(crate) unsafe fn positions(
    items: *const MargravePos,
    count: usize,
    name: &str,
) -> Result<Vec<Pos>> {
    Ok(unsafe { raw::slice(items, count, name) }?.iter().map(|&pos| pos.into()).collect())
}
