//! Plain opponents. They see the whole game, and move by their own code.

mod army;
mod labour;
mod purchases;
mod siting;
mod walking;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use context::world::{Action, BuildingKindId, Pos, Rect};

use super::dice::{Dice, Stream};
use super::game::{Game, Id};
use crate::Seat;
use army::Army;
use labour::Trade;
use walking::{Wayfarer, Ways};

/// A script takes stock once in so many of a worker's steps.
const PLANNING_STEPS: u32 = 3;

/// A fixed way to play any [`Ruleset`](crate::Ruleset). Each keeps its workers and producers busy,
/// builds houses in time, defends its buildings, moves on when its deposits run out, and hunts down
/// the last enemy building. Each sees through fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Script {
    /// 8 workers. It attacks with 6 troops, and sends each new one after them.
    Rush,
    /// 18 workers. It attacks with 20 troops.
    Boom,
    /// 20 workers, towers and research. It attacks with 32 troops.
    Turtle,
    /// Three bases, 36 workers and many producers. It attacks with 26 troops.
    Expand,
}

impl Script {
    /// Every script.
    pub const ALL: [Self; 4] = [Self::Rush, Self::Boom, Self::Turtle, Self::Expand];

    fn style(self) -> Style {
        let (workers, opening, producers, towers, bases, scholarship, wave, relief) = match self {
            Self::Rush => (8, 6, 3, 0, 1, u32::MAX, 6, 1),
            Self::Boom => (18, 11, 5, 0, 1, 14, 20, 6),
            Self::Turtle => (20, 9, 5, 4, 1, 5, 32, 10),
            Self::Expand => (36, 11, 9, 0, 3, 12, 26, 8),
        };
        Style { workers, opening, producers, towers, bases, scholarship, wave, relief }
    }
}

#[derive(Clone, Copy, Debug)]
struct Style {
    workers: u32,
    /// The workers that it has before its first producer of troops.
    opening: u32,
    /// The most producers.
    producers: u32,
    towers: u32,
    bases: u32,
    /// The troops that it has before it turns to research and better kinds.
    scholarship: u32,
    /// The troops with which it attacks.
    wave: u32,
    /// The troops that follow an attack together.
    relief: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Task {
    /// A worker looks for work, and a troop guards the town.
    #[default]
    None,
    Gather(Id),
    Build {
        kind: BuildingKindId,
        pos: Pos,
        since: u32,
    },
    Repair(Id),
    /// With the wave that left at this tick.
    March(u32),
}

#[derive(Clone, Debug, Default)]
struct Mind {
    task: Task,
    way: Wayfarer,
}

/// A script at play.
#[derive(Clone, Debug)]
pub(super) struct Captain {
    style: Style,
    seat: Seat,
    home: Rect,
    /// The places for depots.
    bases: Vec<Pos>,
    dice: Dice,
    ways: Ways,
    army: Army,
    /// One for each resource.
    trades: Vec<Trade>,
    /// By the pieces' ids.
    minds: Vec<Mind>,
    /// When each unit that found nothing to do thinks again.
    naps: BinaryHeap<Reverse<(u32, Id)>>,
    next_plan: u32,
    /// No site is looked for until this tick, since none was found.
    next_survey: u32,
}

impl Captain {
    pub(super) fn new(script: Script, seat: Seat, game: &Game, bases: &[Pos], seed: u64) -> Self {
        let [home, enemy] = [seat, seat.other()].map(|it| game[game.sides[it].buildings[0]].area);
        let mut ways =
            Ways::new(game, Dice::new(seed.wrapping_add(1 + seat as u64), Stream::Script));
        Self {
            style: script.style(),
            seat,
            home,
            bases: bases.to_vec(),
            dice: Dice::new(seed, Stream::Script),
            army: Army::new(ways.on_the_way(game, home, enemy)),
            ways,
            trades: game.catalogue().resource_kinds().map(|(id, _)| Trade::new(id)).collect(),
            minds: Vec::new(),
            naps: BinaryHeap::new(),
            next_plan: 0,
            next_survey: 0,
        }
    }

    /// One tick.
    pub(super) fn act(&mut self, game: &mut Game) {
        let mut due: Vec<_> =
            game.freed.iter().copied().filter(|&id| game[id].seat == self.seat).collect();
        if let Some(&last) = due.iter().max().filter(|&&last| last as usize >= self.minds.len()) {
            self.minds.resize_with(last as usize + 1, Mind::default);
        }
        if game.tick >= self.next_plan
            || due.iter().any(|&id| !game[id].is_unit() && !game.is_armed(id))
        {
            self.next_plan = game.tick + PLANNING_STEPS * game.pace;
            self.ways.forget(game);
            self.survey_trades(game);
            self.command_army(game);
            self.tend_buildings(game);
            self.make_purchases(game);
        }
        while let Some(&Reverse((_, id))) = self.naps.peek().filter(|it| it.0.0 <= game.tick) {
            self.naps.pop();
            due.push(id);
        }
        for id in due {
            if game[id].is_unit() && game[id].is_idle() {
                self.think(game, id);
            }
        }
    }

    fn think(&mut self, game: &mut Game, id: Id) {
        let action = if game.is_worker(id) { self.work(game, id) } else { self.serve(game, id) };
        if action.is_none_or(|action| game.begin(id, action).is_err()) {
            self.naps.push(Reverse((game.tick + game.stats(id).step_ticks, id)));
        }
    }

    fn task(&self, id: Id) -> Task {
        self.minds[id as usize].task
    }

    fn assign(&mut self, id: Id, task: Task) {
        self.minds[id as usize] = Mind { task, way: Wayfarer::default() };
    }

    /// A step towards the tiles next to `area`.
    fn go(&mut self, game: &Game, id: Id, area: Rect) -> Option<Action> {
        self.ways.step(game, id, &mut self.minds[id as usize].way, area).map(Action::Move)
    }

    fn workers<'a>(&self, game: &'a Game) -> impl Iterator<Item = Id> + use<'a> {
        game.sides[self.seat].units.iter().copied().filter(|&id| game.is_worker(id))
    }
}

fn troops(game: &Game, seat: Seat) -> impl Iterator<Item = Id> {
    game.sides[seat].units.iter().copied().filter(|&id| !game.is_worker(id))
}
