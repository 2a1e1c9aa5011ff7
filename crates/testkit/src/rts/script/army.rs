//! What a script's troops do, and its workers when they are set upon.

use std::collections::BTreeMap;

use context::world::{Action, Pos, Rect};

use super::{Captain, Task, troops};
use crate::rts::game::{Game, Id, nearest};

/// An enemy this near to a building is an intruder.
const TOWN_TILES: u32 = 9;
/// A troop turns on an enemy that is this far beyond its reach.
const NOTICE_TILES: u32 = 6;
/// A troop slows down when it is this far ahead of the middle of its wave.
const LEAD_STEPS: u32 = 3;
/// A script that has trained no troop for so many steps attacks with what it has.
const STALL_STEPS: u32 = 400;

#[derive(Clone, Debug)]
pub(super) struct Army {
    pub rally: Pos,
    /// The tick at which the last troop was ordered.
    pub grew_at: u32,
    /// The building that the waves march on.
    target: Option<Id>,
    /// The enemy that is nearest to home among the intruders, and how many of them there are.
    intrusion: Option<(Id, u32)>,
    /// For each wave, how far the middle of it has to go.
    middles: BTreeMap<u32, u32>,
    guards: u32,
    has_attacked: bool,
}

impl Army {
    pub(super) fn new(rally: Pos) -> Self {
        let (grew_at, target, intrusion, middles, guards, has_attacked) = Default::default();
        Self { rally, grew_at, target, intrusion, middles, guards, has_attacked }
    }

    pub(super) fn is_pressed(&self) -> bool {
        self.intrusion.is_some_and(|(_, intruders)| intruders > self.guards)
    }
}

impl Captain {
    pub(super) fn command_army(&mut self, game: &Game) {
        self.army.intrusion = self.intrusion(game);
        let (guards, marchers): (Vec<_>, Vec<_>) =
            troops(game, self.seat).partition(|&id| self.task(id) == Task::None);
        self.army.guards = guards.len() as u32;
        if self.army.target.is_none_or(|id| game[id].hp == 0) {
            let front = marchers.first().map_or(self.home, |&id| game[id].area);
            let buildings = game.sides[self.seat.other()].buildings.iter().copied();
            self.army.target = buildings.min_by_key(|&id| game.board.gap(front, game[id].area));
        }
        let Some(target) = self.army.target.map(|id| game[id].area) else { return };
        self.measure_waves(game, &marchers, target);
        if self.army.is_pressed() {
            self.recall(game, &marchers, target);
        } else if self.is_ready(game, marchers.len() as u32) {
            for &id in &guards {
                self.assign(id, Task::March(game.tick));
            }
            self.army.has_attacked |= !guards.is_empty();
        }
    }

    fn intrusion(&self, game: &Game) -> Option<(Id, u32)> {
        let mut intruders = Vec::new();
        for &building in &game.sides[self.seat].buildings {
            let area = game[building].area;
            let near = game
                .board
                .near(self.seat.other(), area, TOWN_TILES)
                .filter(|&id| game[id].is_unit());
            let strikes =
                |id: Id| matches!(game[id].activity.map(|it| it.action), Some(Action::Attack(_)));
            let hostile = near.filter(|&id| !game.is_worker(id) || strikes(id));
            intruders
                .extend(hostile.filter(|&id| game.board.gap(area, game[id].area) <= TOWN_TILES));
        }
        intruders.sort_unstable();
        intruders.dedup();
        let first = intruders.iter().min_by_key(|&&id| game.board.gap(self.home, game[id].area))?;
        Some((*first, intruders.len() as u32))
    }

    fn is_ready(&self, game: &Game, marchers: u32) -> bool {
        let is_under_way =
            marchers >= self.style.relief || (self.style.relief == 1 && self.army.has_attacked);
        let is_stalled =
            game.tick - self.army.grew_at > STALL_STEPS * game.pace && self.army.grew_at > 0;
        let is_full = game
            .catalogue()
            .most_population
            .is_some_and(|most| game.sides[self.seat].population + 3 > most);
        let needed = if is_under_way { self.style.relief } else { self.style.wave };
        self.army.intrusion.is_none() && (self.army.guards >= needed || is_stalled || is_full)
    }

    /// Turns back those that are nearer to the intruders than to their target.
    fn recall(&mut self, game: &Game, marchers: &[Id], target: Rect) {
        let Some((intruder, _)) = self.army.intrusion else { return };
        for &id in marchers {
            let gap = |area| game.board.gap(game[id].area, area);
            if gap(game[intruder].area) < gap(target) {
                self.assign(id, Task::None);
            }
        }
    }

    fn measure_waves(&mut self, game: &Game, marchers: &[Id], target: Rect) {
        let mut waves = BTreeMap::<_, Vec<_>>::new();
        for &id in marchers {
            if let Task::March(wave) = self.task(id) {
                waves.entry(wave).or_default().push(self.left(game, id, target));
            }
        }
        let middle = |(wave, mut left): (u32, Vec<u32>)| {
            left.sort_unstable();
            (wave, left[left.len() / 2])
        };
        self.army.middles = waves.into_iter().map(middle).collect();
    }

    /// How far a troop has to go.
    fn left(&mut self, game: &Game, id: Id, target: Rect) -> u32 {
        let is_on_ground = game.board.is(game[id].pos(), crate::rts::game::Tile::is_open);
        let walk = is_on_ground.then(|| self.ways.distance(game, game[id].pos(), target)).flatten();
        walk.unwrap_or_else(|| game.board.gap(game[id].area, target))
    }

    pub(super) fn serve(&mut self, game: &Game, id: Id) -> Option<Action> {
        let reach = game.stats(id).weapon.map_or(0, |it| it.reach.tiles());
        if let Some(action) = self.fight(game, id, reach + NOTICE_TILES) {
            return Some(action);
        }
        if let (Task::March(wave), Some(target)) = (self.task(id), self.army.target) {
            let (target, middle) = (game[target].area, self.army.middles.get(&wave).copied());
            let left = self.left(game, id, target);
            let is_ahead = left > reach + NOTICE_TILES && Some(left + LEAD_STEPS) < middle;
            return if is_ahead && self.dice.chance(70) { None } else { self.go(game, id, target) };
        }
        let intruder = self.army.intrusion.map(|it| it.0).filter(|&it| game.damage(id, it) > 0);
        if let Some(pos) = intruder.map(|it| game[it].pos()) {
            // A coarse goal, so that its field serves for a while.
            return self.go(game, id, Rect::square(Pos::new(pos.x & !3, pos.y & !3), 4));
        }
        let rally = Rect::square(self.army.rally, 1);
        if game.board.gap(game[id].area, rally) > self.army.guards.isqrt() + 1 {
            return self.go(game, id, rally);
        }
        self.dice.chance(8).then(|| self.ways.stray(game, id))?.map(Action::Move)
    }

    /// Strikes or closes in on an enemy within `radius`, the armed first.
    fn fight(&mut self, game: &Game, id: Id, radius: u32) -> Option<Action> {
        let (reach, area) = (game.stats(id).weapon?.reach, game[id].area);
        let blow = game.best_blow(id);
        if let Some((_, blow)) = blow.filter(|it| game.is_armed(it.0)) {
            return Some(blow);
        }
        let near =
            game.board.near(self.seat.other(), area, radius).filter(|&it| game.damage(id, it) > 0);
        let near = near.map(|it| (!game.is_armed(it), game.board.gap(area, game[it].area), it));
        let mut near: Vec<_> =
            near.filter(|it| it.1 <= radius && (blow.is_none() || !it.0)).collect();
        near.sort_unstable();
        let is_unarmed = near.first().is_some_and(|it| it.0);
        near.retain(|it| it.0 == is_unarmed);
        near.truncate(4);
        let covers =
            |pos, victim: Id| reach.covers(game.board.grid, pos, nearest(game[victim].area, pos));
        let step = (!near.is_empty())
            .then(|| self.ways.close_in(game, id, |pos| near.iter().any(|it| covers(pos, it.2))));
        step.flatten().map(Action::Move).or(blow.map(|it| it.1))
    }

    /// A worker fights intruders that are upon it, if the guards are too few.
    pub(super) fn resist(&mut self, game: &Game, id: Id) -> Option<Action> {
        let (intruder, intruders) = self.army.intrusion.filter(|_| self.army.is_pressed())?;
        let is_few = self.gatherers() >= 3 * intruders;
        let radius = if is_few { 6 } else { 2 };
        (game.board.gap(game[id].area, game[intruder].area) <= radius)
            .then(|| self.fight(game, id, radius))?
    }
}
