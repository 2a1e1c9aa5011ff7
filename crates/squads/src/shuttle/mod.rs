//! Gatherers on a short haul keep a timetable. The crowd cannot know how long a door or a place at a
//! mine stays taken, so by its steps alone they would spend a sixth of their time waiting for each other.
//! Whatever a timetable cannot solve is left to the crowd, which never jams.

mod search;
mod timetable;
mod trip;
mod yard;

use std::collections::{BTreeMap, VecDeque};

use search::{Leg, Search};
use timetable::{EVER, Timetable};
use trip::Deed;
pub(crate) use trip::Trip;
use world::{Action, BuildingId, Rect, ResourceId, Travel, UnitKindId};
use yard::Yard;

use crate::board::Board;
use crate::memory::Memory;
use crate::prospects::Prospects;
use crate::{Work, labour};

/// When one of a post's gatherers finds no trip, all of them go with the crowd for so many steps.
const RESPITE_STEPS: u32 = 12;
/// The most stops that are looked out from for one trip.
const MOST_STOPS: u32 = 1500;
/// What a timetable is taken to cost for each step that a gatherer takes.
const STOPS_PER_STEP: u32 = 64;

/// How long things take, in ticks.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Pace {
    step: u32,
    gathering: u32,
    delivery: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shuttles {
    /// As they were last timed, by the kind of worker and what it gathers.
    paces: Vec<((UnitKindId, ResourceId), Pace)>,
    /// The posts that go with the crowd, and until when.
    respites: BTreeMap<BuildingId, u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    yards: BTreeMap<(BuildingId, ResourceId), Yard>,
    /// The stops that may still be looked out from in this tick.
    #[cfg_attr(feature = "serde", serde(skip))]
    work: u32,
}

/// Why a gatherer gets no new trip.
#[derive(PartialEq, Eq)]
enum Hitch {
    Outside,
    Jam,
}

impl Shuttles {
    pub(crate) fn begin_tick(&mut self, board: &Board, prospects: &Prospects, limit: Work) {
        self.yards.retain(|&(post, _), _| !prospects.veins(post).is_empty());
        self.respites.retain(|_, until| *until > board.world.tick);
        let crews = board.roster.posts.iter().filter(|post| post.gathers());
        let gatherers: u32 = crews.map(|post| u32::from(post.building.staff)).sum();
        let steps = gatherers.div_ceil(board.world.step_ticks().max(1));
        // Where only some keep a timetable, the others spoil it.
        self.work = Some(limit.stops()).filter(|&it| steps * STOPS_PER_STEP <= it).unwrap_or(0);
    }

    /// What the gatherer `at` does now, or `None` if it goes with the crowd.
    pub(crate) fn next(
        &mut self,
        board: &Board,
        at: usize,
        memories: &mut [&mut Memory],
        prospects: &Prospects,
    ) -> Option<Action> {
        let (now, post) = (board.world.tick, board.roster.post(at)?.building.id);
        let vein = labour::vein(board, at, prospects.veins(post))?;
        let resource =
            vein.deposits.first().filter(|_| !self.respites.contains_key(&post))?.resource;
        let trip = &mut memories[at].trip;
        let pace = trip.conclude(board, at, self.pace(board, at, resource));
        trip.review(board, at, post, vein);
        let mut is_jammed = trip.take_jam();
        if trip.is_running_out(now) && self.work >= MOST_STOPS {
            let depots = depots(board, at, resource, prospects)?;
            let fresh = || Yard::new(board, &vein.deposits, depots);
            let yard = self.yards.entry((post, resource)).or_insert_with(fresh);
            if !yard.is_current(board, &vein.deposits, depots) {
                *yard = fresh();
            }
            match plan(board, at, memories, (yard, pace), &mut self.work) {
                Ok(deeds) => memories[at].trip.adopt(deeds, post),
                Err(hitch) => {
                    is_jammed |= hitch == Hitch::Jam && memories[at].trip.deeds.is_empty();
                }
            }
        }
        if is_jammed {
            self.respites.insert(post, now.saturating_add(RESPITE_STEPS * pace.step));
        }
        memories[at].trip.go_on(board, at, vein).filter(|_| !is_jammed)
    }

    fn pace(&mut self, board: &Board, at: usize, resource: ResourceId) -> &mut Pace {
        let (key, step) = ((board.unit(at).kind, resource), short(board.ticks(at, 1)));
        let known = self.paces.iter().position(|it| it.0 == key).unwrap_or_else(|| {
            let kind = board.world.catalogue.resources.get(usize::from(resource.0));
            let gathering = short(kind.map_or(0, |it| it.gather_ticks)).max(step);
            self.paces.push((key, Pace { step, gathering, delivery: step }));
            self.paces.len() - 1
        });
        let pace = &mut self.paces[known].1;
        // A stored one may be anything.
        [pace.step, pace.gathering, pace.delivery] =
            [pace.step, pace.gathering, pace.delivery].map(short);
        pace
    }
}

/// Those that accept `resource`, if the unit `at` can keep a timetable to them.
fn depots<'a>(
    board: &Board,
    at: usize,
    resource: ResourceId,
    prospects: &'a Prospects,
) -> Option<&'a [Rect]> {
    let depots = |id| prospects.outlet(id).map(|it| &it.depots[..]);
    let is_fit = board.kind(at).travel == Travel::Walks && !board.terrain.has_costs();
    depots(resource)
        .filter(|&it| is_fit && board.unit(at).cargo.is_none_or(|id| depots(id) == Some(it)))
}

/// A new trip for the unit `at`. If the others leave it no time to get out of their way, they yield.
fn plan(
    board: &Board,
    at: usize,
    memories: &[&mut Memory],
    (yard, pace): (&Yard, Pace),
    work: &mut u32,
) -> Result<VecDeque<Deed>, Hitch> {
    let (unit, now) = (board.unit(at), board.world.tick);
    let spot = yard.haul.and(yard.spot(unit.pos)).ok_or(Hitch::Outside)?;
    let table = Timetable::new(board, yard, at, |other| &memories[other].trip);
    let legs = match unit.cargo {
        Some(_) => [Leg::ToDepot, Leg::ToDeposit],
        None => [Leg::ToDeposit, Leg::ToDepot],
    };
    let deadline = table.gaps(spot).next().map_or(EVER, |it| it.until.max(pace.step));
    let mut allowance = MOST_STOPS;
    let mut search =
        |deadline| Search::new(yard, &table, pace, legs).run(spot, deadline, &mut allowance);
    let deeds = search(deadline).or_else(|| (deadline < EVER).then(|| search(EVER))?);
    *work -= MOST_STOPS - allowance;
    let dated = |it: Deed| Deed {
        begin: now.saturating_add(it.begin),
        end: now.saturating_add(it.end),
        ..it
    };
    Ok(deeds.ok_or(Hitch::Jam)?.into_iter().map(dated).collect())
}

/// Keeps sums of times far from overflowing.
fn short(ticks: u32) -> u32 {
    ticks.clamp(1, 1 << 16)
}

impl Pace {
    const fn work(self, leg: Leg) -> u32 {
        match leg {
            Leg::ToDeposit => self.gathering,
            Leg::ToDepot => self.delivery,
        }
    }
}
