//! What the player of one side of a match is shown.

use std::collections::BTreeMap;

use context::world::{Deposit, ForeignBuilding, KnownTile, Layer, Pos, Rect, World};

use super::game::{Body, Fixture, Game, Id};
use crate::{Lode, Ruleset, Seat};

/// A piece counts as under attack for so many of a worker's steps after a blow.
const ALARM_STEPS: u32 = 8;

/// Adds a piece that is in sight.
pub(super) fn show_piece(game: &Game, id: Id, world: &mut World) {
    match game[id].shown(game.tick.saturating_sub(ALARM_STEPS * game.pace)) {
        Body::Unit(unit) => world.add_unit(game[id].team, unit),
        Body::Building(building) => world.add_building(game[id].team, building),
    }
}

#[derive(Clone, Debug)]
pub(super) struct View {
    seat: Seat,
    fog: Option<Fog>,
    /// For each resource, whether it is shown once and not in each tick.
    is_forest: Vec<bool>,
    /// The deposits as they were last seen.
    trees: Vec<(Id, Deposit)>,
    mines: Vec<(Id, Deposit)>,
    /// The enemy's buildings as they were last seen.
    remembered: BTreeMap<Id, (Rect, ForeignBuilding)>,
    /// The game's `changes` and the board's `epoch` at the last showing.
    changes: u64,
    epoch: u32,
}

#[derive(Clone, Debug)]
struct Fog {
    radius: u32,
    /// How many pieces see each tile.
    watchers: Layer<u16>,
    is_found: Layer<bool>,
    /// From where each piece looks.
    eyes: Vec<(Id, Rect)>,
}

impl Fog {
    /// Counts a piece on `area` in (1) or out (-1), and lists the tiles that it is the first to see.
    fn watch(&mut self, area: Rect, sign: i16, found: &mut Vec<Pos>) {
        let (grid, radius) = (self.watchers.grid(), self.radius as i32);
        for y in -radius..area.height as i32 + radius {
            let dy = (-y).max(y + 1 - area.height as i32).max(0);
            let dx = (radius * (radius + 1) - dy * dy).isqrt();
            for span in
                Rect::new(area.origin.offset(-dx, y), area.width + 2 * dx as u32, 1).spans(grid)
            {
                for count in &mut self.watchers.as_mut_slice()[span.clone()] {
                    *count = count.wrapping_add_signed(sign);
                }
                let is_found = &mut self.is_found.as_mut_slice()[span.clone()];
                if sign > 0 && is_found.contains(&false) {
                    found.extend(span.zip(&*is_found).filter(|it| !it.1).map(|it| grid.pos(it.0)));
                    is_found.fill(true);
                }
            }
        }
    }

    /// Follows the side's pieces, and gives the tiles that they have found.
    fn lift(&mut self, game: &Game, seat: Seat) -> Vec<Pos> {
        let (mut eyes, mut found) = (std::mem::take(&mut self.eyes), Vec::new());
        let newest = eyes.iter().map(|&(id, _)| id).max();
        eyes.retain_mut(|(id, area)| {
            let piece = &game[*id];
            if piece.hp == 0 || piece.area != *area {
                self.watch(std::mem::replace(area, piece.area), -1, &mut found);
                if piece.hp > 0 {
                    self.watch(piece.area, 1, &mut found);
                }
            }
            piece.hp > 0
        });
        let side = &game.sides[seat];
        for &id in side.units.iter().chain(&side.buildings).filter(|&&id| Some(id) > newest) {
            self.watch(game[id].area, 1, &mut found);
            eyes.push((id, game[id].area));
        }
        self.eyes = eyes;
        found
    }
}

fn sees(fog: Option<&Fog>, area: Rect) -> bool {
    fog.is_none_or(|Fog { watchers, .. }| {
        let is_watched = |pos| watchers.get(pos).is_some_and(|&count| count > 0);
        is_watched(area.origin)
            || (area.width * area.height > 1 && area.tiles(watchers.grid()).any(is_watched))
    })
}

impl View {
    /// A view of a game that is about to begin, and the world that it keeps up.
    pub(super) fn new(ruleset: &Ruleset, game: &Game, seat: Seat) -> (Self, World) {
        let grid = game.board.grid;
        let mut world = World::new(ruleset.shown(), grid, seat.team(), Pos::default());
        world.enemies = vec![seat.other().team()];
        let fog = ruleset.sight.map(|radius| Fog {
            radius,
            watchers: Layer::filled(grid, 0),
            is_found: Layer::filled(grid, false),
            eyes: Vec::new(),
        });
        let is_forest = ruleset.lodes.iter().map(|&lode| lode == Lode::Forest).collect();
        let (trees, mines, remembered, changes, epoch) = Default::default();
        let mut view = Self { seat, fog, is_forest, trees, mines, remembered, changes, epoch };
        if view.fog.is_none() {
            grid.tiles().for_each(|pos| view.find(game, pos, &mut world));
        }
        view.show(game, &mut world);
        (view, world)
    }

    pub(super) fn show(&mut self, game: &Game, world: &mut World) {
        world.tick = game.tick;
        if std::mem::replace(&mut self.changes, game.changes) == game.changes {
            return;
        }
        let side = &game.sides[self.seat];
        world.begin_tick(game.tick, side.treasury);
        world.population_limit = side.limit;
        for pos in self.fog.as_mut().map(|fog| fog.lift(game, self.seat)).unwrap_or_default() {
            self.find(game, pos, world);
        }
        side.units.iter().chain(&side.buildings).for_each(|&id| show_piece(game, id, world));
        self.show_enemy(game, world);
        self.show_deposits(game, world);
        let known = game.armoury.researched().iter();
        world.researched.clear();
        world.researched.extend(known.filter(|it| self.fog.is_none() || it.0 == self.seat.team()));
    }

    fn find(&mut self, game: &Game, pos: Pos, world: &mut World) {
        let Some(tile) = game.board.tiles.get(pos) else { return };
        world.map.set(pos, KnownTile::new(tile.footing));
        if let Some(Fixture::Deposit(id)) = tile.fixture {
            let deposit = game.sources[id as usize].deposit;
            if self.is_forest[usize::from(deposit.resource.0)] {
                world.set_deposit(deposit);
                self.trees.push((id, deposit));
            } else if self.mines.iter().all(|mine| mine.0 != id) {
                self.mines.push((id, deposit));
            }
        }
    }

    fn show_enemy(&mut self, game: &Game, world: &mut World) {
        let (enemy, fog) = (&game.sides[self.seat.other()], self.fog.as_ref());
        self.remembered.retain(|_, (area, _)| !sees(fog, *area));
        world.foreign_buildings.extend(self.remembered.values().map(|&(_, building)| building));
        for &id in enemy.units.iter().chain(&enemy.buildings) {
            if !sees(fog, game[id].area) {
                continue;
            }
            show_piece(game, id, world);
            if let (Some(_), false, Some(mut seen)) =
                (fog, game[id].is_unit(), world.foreign_buildings.last().copied())
            {
                (seen.hp, seen.activity) = (None, None);
                self.remembered.insert(id, (game[id].area, seen));
            }
        }
        world.foreign_buildings.sort_by_key(|it| (it.id, it.hp.is_none()));
        // One that an upgrade has widened can be in sight while its former tiles are not.
        world.foreign_buildings.dedup_by_key(|it| it.id);
    }

    fn show_deposits(&mut self, game: &Game, world: &mut World) {
        let fog = self.fog.as_ref();
        let refresh = |(id, known): &mut (Id, Deposit)| {
            let amount = game.sources[*id as usize].deposit.amount;
            let is_news = amount != known.amount && sees(fog, known.area());
            known.amount = if is_news { amount } else { known.amount };
            is_news
        };
        // Trees are many, so they are looked at when one falls, and else once in a while.
        let has_fallen = std::mem::replace(&mut self.epoch, game.board.epoch) != game.board.epoch;
        if has_fallen || (game.tick / game.pace).is_multiple_of(ALARM_STEPS) {
            for tree in &mut self.trees {
                if refresh(tree) {
                    world.set_deposit(tree.1);
                }
            }
            self.trees.retain(|tree| tree.1.amount > 0);
        }
        self.mines.retain_mut(|mine| !refresh(mine) || mine.1.amount > 0);
        world.deposits.extend(self.mines.iter().map(|mine| mine.1));
    }
}
