//! What a unit that is not busy means to do.

use crowds::Goal;
use world::{Action, FlagRole, Pos, Rect};

use crate::beeline::Quarry;
use crate::board::Board;
use crate::front::{self, Stance};
use crate::memory::Memory;
use crate::posts::Duty;
use crate::prospects::Prospects;
use crate::{Errand, combat, evasion, labour};

/// A unit that falls back fights again once it is this near to the radius of its flag.
const REFUGE_TILES: u32 = 2;

pub(crate) enum Intent {
    /// It stays where it is, and makes way for others.
    Idle,
    Do(Action),
    Go(Way),
    /// It goes on with its round between deposits and depot.
    Haul,
    /// It goes this way, and strikes what is in reach if it cannot.
    Charge(Way),
    /// It strikes, unless it has to move up within this goal so that others can strike too.
    Besiege(Goal),
}

pub(crate) struct Way {
    pub(crate) goal: Goal,
    /// What to get as near to as can be, if the goal is out of reach.
    pub(crate) target: Pos,
    /// What it may make for directly, once it is near.
    pub(crate) quarry: Option<Quarry>,
}

impl Intent {
    pub(crate) const fn way(&self) -> Option<&Way> {
        match self {
            Self::Go(way) | Self::Charge(way) => Some(way),
            _ => None,
        }
    }
}

impl Way {
    pub(crate) const fn to(goal: Goal, target: Pos) -> Self {
        Self { goal, target, quarry: None }
    }

    /// To a group's place.
    pub(crate) fn around(target: Pos) -> Self {
        Self::to(Goal::around(target), target)
    }

    pub(crate) fn beside(area: Rect) -> Self {
        Self::to(Goal::area(area).beside(), area.centre())
    }
}

pub(crate) fn choose(
    board: &mut Board,
    at: usize,
    memory: &Memory,
    prospects: &Prospects,
    stance: Stance,
) -> Intent {
    if let Some(way) = falling_back(board, at) {
        return Intent::Charge(way);
    }
    if let Some(step) = memory.errand.is_none().then(|| evasion::step_back(board, at)).flatten() {
        return Intent::Do(step);
    }
    if !memory.is_hurrying()
        && board.flag(at) != Some(FlagRole::Exploration)
        && let Some(blow) = combat::engage(board, at)
    {
        return blow;
    }
    if let Some(intent) = front::follow(board, at, stance).filter(|it| memory.allows(it)) {
        return intent;
    }
    let intent = match memory.errand {
        Some((Errand::Move(place), _)) => Intent::Go(Way::around(place)),
        Some((Errand::AttackMove(place), _)) => {
            Intent::Go(combat::chase(board, at, place, 0).unwrap_or(Way::around(place)))
        }
        None => serve(board, at, memory, prospects).unwrap_or(Intent::Idle),
    };
    // Whoever might step onto a clearing waits beside it, unless it is there to build.
    let is_builder = board.roster.post(at).is_some_and(|post| post.is_unbegun);
    let margin = intent.way().is_some() && !is_builder;
    board
        .clearings
        .way_off(board.grid, board.unit(at).pos, margin.into())
        .map_or(intent, Intent::Go)
}

/// The way to its flag, for a unit that is to retreat and is not there yet.
fn falling_back(board: &Board, at: usize) -> Option<Way> {
    let flag = board.roster.post(at).filter(|it| it.duty == Some(Duty::Flag(FlagRole::Retreat)))?;
    let (place, radius) = (flag.building.pos, u32::from(flag.building.radius));
    (board.grid.distance(board.unit(at).pos, place) > radius + REFUGE_TILES)
        .then(|| Way::around(place))
}

/// What its post asks of the unit `at`. Only a site and an enemy come before the load that it carries.
fn serve(board: &mut Board, at: usize, memory: &Memory, prospects: &Prospects) -> Option<Intent> {
    let Some(post) = board.roster.post(at) else { return labour::bring_back(board, at, prospects) };
    let place = post.building.pos;
    match post.duty? {
        Duty::Build => labour::build(board, at, post),
        Duty::Flag(FlagRole::Repair) => labour::repair(board, at, place),
        Duty::Gather | Duty::Flag(FlagRole::Gathering) => {
            let is_in_the_way = board.clearings.is_beside(board.grid, board.unit(at).pos);
            if is_in_the_way { labour::haul(board, at, prospects) } else { Some(Intent::Haul) }
        }
        Duty::Flag(_) => {
            let chase = || combat::chase(board, at, place, post.building.radius.into());
            let fight = board.is_soldier(at).then(chase).flatten().map(Intent::Go);
            let load = || labour::bring_back(board, at, prospects).filter(|it| memory.allows(it));
            fight.or_else(load).or(Some(Intent::Go(Way::around(place))))
        }
    }
}
