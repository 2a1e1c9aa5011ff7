//! What a unit that is not busy means to do.

use crowds::Goal;
use world::{Action, FlagRole, Pos, Rect};

use crate::board::Board;
use crate::memory::Memory;
use crate::posts::Duty;
use crate::prospects::Prospects;
use crate::{Errand, combat, labour};

pub(crate) enum Intent {
    /// It stays where it is, and makes way for others.
    Idle,
    Do(Action),
    Go(Way),
    /// It strikes, unless it has to move up within this goal so that others can strike too.
    Besiege(Goal),
}

pub(crate) struct Way {
    pub(crate) goal: Goal,
    /// What to get as near to as can be, if the goal is out of reach.
    pub(crate) target: Pos,
}

impl Way {
    /// To a group's place.
    pub(crate) const fn around(target: Pos) -> Self {
        Self { goal: Goal::around(target), target }
    }

    pub(crate) fn beside(area: Rect) -> Self {
        Self { goal: Goal::area(area).beside(), target: area.centre() }
    }
}

pub(crate) fn choose(
    board: &mut Board,
    at: usize,
    memory: &Memory,
    prospects: &Prospects,
) -> Intent {
    if !memory.is_hurrying()
        && let Some(blow) = combat::engage(board, at)
    {
        return blow;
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
    let margin = matches!(intent, Intent::Go(_)) && !is_builder;
    board
        .clearings
        .way_off(board.grid, board.unit(at).pos, margin.into())
        .map_or(intent, Intent::Go)
}

/// What its post asks of the unit `at`. Only a site and an enemy come before the load that it carries.
fn serve(board: &mut Board, at: usize, memory: &Memory, prospects: &Prospects) -> Option<Intent> {
    let Some(post) = board.roster.post(at) else { return labour::bring_back(board, at, prospects) };
    let place = post.building.pos;
    match post.duty? {
        Duty::Build => labour::build(board, at, post),
        Duty::Gather => labour::bring_back(board, at, prospects)
            .or_else(|| labour::gather(board, at, prospects.veins(post.building.id))),
        Duty::Flag(role) => {
            let is_feasible =
                |it: &Intent| !matches!(it, Intent::Go(way) if memory.is_cut_off(way));
            let chase = || combat::chase(board, at, place, post.building.radius.into());
            let fight = (role == FlagRole::War).then(chase).flatten().map(Intent::Go);
            let load = || labour::bring_back(board, at, prospects).filter(is_feasible);
            fight.or_else(load).or(Some(Intent::Go(Way::around(place))))
        }
    }
}
