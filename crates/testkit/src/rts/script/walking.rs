//! Distance fields that see no units, and short searches round the units that are in the way.

use std::collections::BTreeMap;

use context::world::{Layer, Pos, Rect, Travel};

use crate::rts::dice::Dice;
use crate::rts::game::{Game, Id, nearest};

const FAR: u16 = u16::MAX;
/// How many tiles a search round units looks at.
const DETOUR_TILES: usize = 160;
/// A field is made anew or dropped after so many of a worker's steps.
const FIELD_STEPS: u32 = 60;
const RALLY_STEPS: u32 = 9;

/// Steps from some tiles, found only as far as they are asked for.
#[derive(Clone, Debug)]
pub(super) struct Field {
    steps: Layer<u16>,
    /// The tiles that have their steps, nearest first.
    reached: Vec<Pos>,
    expanded: usize,
    made_at: u32,
    used_at: u32,
    epoch: u32,
}

impl Field {
    pub(super) fn new(game: &Game, areas: impl IntoIterator<Item = Rect>) -> Self {
        let grid = game.board.grid;
        let reached: Vec<_> = areas.into_iter().flat_map(|area| area.tiles(grid)).collect();
        let mut steps = Layer::filled(grid, FAR);
        for &pos in &reached {
            steps.get_mut(pos).into_iter().for_each(|it| *it = 0);
        }
        Self {
            steps,
            reached,
            expanded: 0,
            made_at: game.tick,
            used_at: game.tick,
            epoch: game.board.epoch,
        }
    }

    fn known(&self, pos: Pos) -> u16 {
        self.steps.get(pos).copied().unwrap_or(FAR)
    }

    /// The next nearest tile, and its steps.
    pub(super) fn expand(&mut self, game: &Game) -> Option<(Pos, u32)> {
        let from = *self.reached.get(self.expanded)?;
        let (steps, width) = (self.known(from), game.board.grid.width() as i32);
        self.expanded += 1;
        for to in game.board.exits(from, Travel::Walks) {
            let known = &mut self.steps.as_mut_slice()[(to.y * width + to.x) as usize];
            if *known == FAR {
                *known = steps + 1;
                self.reached.push(to);
            }
        }
        Some((from, steps.into()))
    }

    fn reach(&mut self, game: &Game, pos: Pos) -> u16 {
        while self.known(pos) == FAR && self.expand(game).is_some() {}
        self.known(pos)
    }
}

/// What one unit remembers of its way.
#[derive(Clone, Debug, Default)]
pub(super) struct Wayfarer {
    /// How often in a row it has got no further.
    pub delays: u32,
    /// The rest of a way round other units, last step first, and the goal that it serves.
    detour: Vec<Pos>,
    goal: Option<Rect>,
}

#[derive(Clone, Debug)]
pub(super) struct Ways {
    fields: BTreeMap<(Pos, u32, u32), Field>,
    search: Search,
    dice: Dice,
}

impl Ways {
    pub(super) fn new(game: &Game, dice: Dice) -> Self {
        let search =
            Search { visits: Layer::filled(game.board.grid, 0), visit: 0, found: Vec::new() };
        Self { fields: BTreeMap::new(), search, dice }
    }

    pub(super) fn forget(&mut self, game: &Game) {
        self.fields.retain(|_, field| game.tick - field.used_at < FIELD_STEPS * game.pace);
    }

    /// The field of `goal`, as far as `from`. It may be so many steps out of date.
    fn field<'a>(
        fields: &'a mut BTreeMap<(Pos, u32, u32), Field>,
        game: &Game,
        goal: Rect,
        from: Pos,
        age: u32,
    ) -> &'a Field {
        let fresh = || Field::new(game, [goal]);
        let field = fields.entry((goal.origin, goal.width, goal.height)).or_insert_with(fresh);
        let age = if field.known(from) == FAR { age.min(4) } else { age };
        if field.epoch != game.board.epoch && game.tick - field.made_at >= age * game.pace {
            *field = fresh();
        }
        field.used_at = game.tick;
        field.reach(game, from);
        field
    }

    /// The walk from `from` to `goal`, if there is one.
    pub(super) fn distance(&mut self, game: &Game, from: Pos, goal: Rect) -> Option<u32> {
        let steps = Self::field(&mut self.fields, game, goal, from, FIELD_STEPS).known(from);
        (steps != FAR).then_some(steps.into())
    }

    /// A tile a little way out from `home` towards `goal`.
    pub(super) fn on_the_way(&mut self, game: &Game, home: Rect, goal: Rect) -> Pos {
        let mut pos = nearest(home.padded(1), goal.centre());
        let field = Self::field(&mut self.fields, game, goal, pos, 0);
        for _ in 0..RALLY_STEPS.min(u32::from(field.known(pos)) / 6) {
            let exits = game.board.exits(pos, Travel::Walks);
            pos = exits.min_by_key(|&to| (field.known(to), crow(to, goal))).unwrap_or(pos);
        }
        pos
    }

    /// The next step to a tile beside `goal`, if the unit should take one now.
    pub(super) fn step(
        &mut self,
        game: &Game,
        id: Id,
        way: &mut Wayfarer,
        goal: Rect,
    ) -> Option<Pos> {
        let (from, travel) = (game[id].pos(), game.stats(id).travel);
        let is_step = |next: &Pos| game.board.steps(from, travel).any(|to| to == *next);
        if let Some(next) = way.detour.pop().filter(|next| way.goal == Some(goal) && is_step(next))
        {
            return Some(next);
        }
        let age = if way.delays > 1 { 4 } else { FIELD_STEPS };
        let field =
            (travel == Travel::Walks).then(|| Self::field(&mut self.fields, game, goal, from, age));
        let field = field.filter(|field| field.known(from) != FAR);
        let left = |pos| match field {
            Some(field) => field.known(pos).into(),
            None => game.board.grid.distance(pos, nearest(goal, pos)),
        };
        let here = left(from);
        let is_better = |pos| {
            if here == 0 {
                !goal.contains(game.board.grid, pos)
            } else {
                (1..here).contains(&left(pos))
            }
        };
        way.detour.clear();
        let better = game.board.steps(from, travel).filter(|&to| is_better(to));
        let next = better.min_by_key(|&to| crow(to, goal)).or_else(|| {
            (way.detour, way.goal) = (self.search.run(game, id, is_better)?, Some(goal));
            way.detour.pop()
        });
        way.delays = if next.is_some() { 0 } else { way.delays + 1 };
        next.or_else(|| (way.delays > 1 && self.dice.chance(40)).then(|| self.stray(game, id))?)
    }

    /// A step in any direction, which loosens a jam.
    pub(super) fn stray(&mut self, game: &Game, id: Id) -> Option<Pos> {
        let steps: Vec<_> = game.board.steps(game[id].pos(), game.stats(id).travel).collect();
        (!steps.is_empty()).then(|| self.dice.pick(&steps))
    }

    /// The first step of a short way to a tile that is `wanted`.
    pub(super) fn close_in(
        &mut self,
        game: &Game,
        id: Id,
        wanted: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        self.search.run(game, id, wanted)?.pop()
    }
}

/// The square of the straight line to the middle of `goal`.
pub(super) fn crow(pos: Pos, goal: Rect) -> i32 {
    (pos.x - goal.centre().x).pow(2) + (pos.y - goal.centre().y).pow(2)
}

#[derive(Clone, Debug)]
struct Search {
    visits: Layer<u32>,
    visit: u32,
    /// Each tile, with the place of the one before it.
    found: Vec<(Pos, usize)>,
}

impl Search {
    /// The way over free tiles to the nearest other one that is `wanted`, last step first.
    fn run(&mut self, game: &Game, id: Id, wanted: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let travel = game.stats(id).travel;
        self.visit += 1;
        self.found.clear();
        self.found.push((game[id].pos(), 0));
        for at in 0..DETOUR_TILES {
            for to in game.board.steps(self.found.get(at)?.0, travel) {
                if std::mem::replace(self.visits.get_mut(to)?, self.visit) == self.visit {
                    continue;
                }
                if wanted(to) {
                    let before = std::iter::successors(Some(at), |&at| Some(self.found[at].1));
                    let before = before.take_while(|&at| at > 0).map(|at| self.found[at].0);
                    return Some([to].into_iter().chain(before).collect());
                }
                self.found.push((to, at));
            }
        }
        None
    }
}
