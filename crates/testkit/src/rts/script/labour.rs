//! What a script's workers do.

use context::world::{Action, Builders, BuildingKindId, Pos, Rect, ResourceId, Stock, Travel};

use super::walking::Field;
use super::{Captain, Task};
use crate::rts::game::{Fixture, Game, Id, nearest};

/// Deposits within so many steps of a depot count as its own.
const LOCAL_STEPS: u32 = 12;
const SURVEY_STEPS: u32 = 20;
/// A worker gives up a place after so many delays.
const PATIENCE: u32 = 8;

/// The gathering of one resource.
#[derive(Clone, Debug)]
pub(super) struct Trade {
    pub resource: ResourceId,
    seams: Vec<Seam>,
    /// The share of the workers that it should have.
    share: f64,
    crew: u32,
    /// The tick and the board's epoch of the last survey.
    surveyed: Option<(u32, u32)>,
}

/// A deposit that can be reached from a depot.
#[derive(Clone, Copy, Debug)]
struct Seam {
    source: Id,
    steps: u32,
    /// How many can work at it at once.
    places: u32,
    crew: u32,
}

impl Trade {
    pub(super) fn new(resource: ResourceId) -> Self {
        Self { resource, seams: Vec::new(), share: 0.0, crew: 0, surveyed: None }
    }

    pub(super) fn is_open(&self) -> bool {
        !self.seams.is_empty()
    }

    /// The loads that are left near the depots.
    pub(super) fn local_loads(&self, game: &Game) -> u32 {
        let local = self.seams.iter().filter(|seam| seam.steps <= LOCAL_STEPS);
        local
            .map(|it| game.sources[it.source as usize].deposit.amount / game.load(self.resource))
            .sum()
    }

    /// Whether the deposits near the depots will soon be gone.
    pub(super) fn is_running_out(&self, game: &Game) -> bool {
        self.crew > 0 && self.local_loads(game) < 12 * self.crew
    }

    /// The ticks of a round trip to `seam` for one worker more, without and with the wait for a place.
    fn trip(&self, game: &Game, seam: &Seam) -> (u32, u32) {
        let gathering = game.catalogue().resources[usize::from(self.resource.0)].gather_ticks;
        let free = gathering + (2 * seam.steps + 1) * game.pace;
        let crowded = (gathering + game.pace) * (seam.crew + 1) / seam.places;
        (free, free.max(crowded) + seam.crew * game.pace / seam.places)
    }

    fn survey(&mut self, game: &Game, depots: impl Iterator<Item = Rect>) {
        let (mut field, mut horizon) = (Field::new(game, depots), u32::MAX);
        self.seams.clear();
        self.surveyed = Some((game.tick, game.board.epoch));
        let is_left = |it: &crate::rts::game::Source| {
            it.deposit.resource == self.resource && it.deposit.amount > 0
        };
        if !game.sources.iter().any(is_left) {
            return;
        }
        while let Some((pos, steps)) = field.expand(game).filter(|it| it.1 <= horizon) {
            for tile in game.board.exits(pos, Travel::Flies) {
                let Some(Fixture::Deposit(source)) = game.board.fixture(tile) else { continue };
                let deposit = game.sources[source as usize].deposit;
                if deposit.resource == self.resource
                    && self.seams.iter().all(|it| it.source != source)
                {
                    let places =
                        deposit.room.map_or(2 * deposit.area().width - 1, u32::from).max(1);
                    self.seams.push(Seam { source, steps, places, crew: 0 });
                    horizon = horizon.min(LOCAL_STEPS.max(steps + 6));
                }
            }
        }
    }

    fn count(&mut self, source: Id, change: i32) {
        self.crew = self.crew.saturating_add_signed(change);
        for seam in self.seams.iter_mut().filter(|seam| seam.source == source) {
            seam.crew = seam.crew.saturating_add_signed(change);
        }
    }
}

impl Captain {
    fn depots<'a>(
        &self,
        game: &'a Game,
        resource: ResourceId,
    ) -> impl Iterator<Item = Rect> + use<'a> {
        let accepts = move |it: &(Id, _)| game.building_kind(it.1).accepts.contains(&resource);
        game.finished(self.seat).filter(accepts).map(|(id, _)| game[id].area)
    }

    pub(super) fn survey_trades(&mut self, game: &Game) {
        for at in 0..self.trades.len() {
            let depots = self.depots(game, self.trades[at].resource);
            let trade = &mut self.trades[at];
            let is_stale = |(tick, epoch)| {
                epoch != game.board.epoch && game.tick >= tick + SURVEY_STEPS * game.pace
            };
            if trade.surveyed.is_none_or(is_stale) {
                trade.survey(game, depots);
            }
            trade.crew = 0;
            trade.seams.iter_mut().for_each(|seam| seam.crew = 0);
        }
        for id in self.workers(game) {
            self.count(game, id, 1);
        }
    }

    pub(super) fn gatherers(&self) -> u32 {
        self.trades.iter().map(|trade| trade.crew).sum()
    }

    fn count(&mut self, game: &Game, id: Id, change: i32) {
        if let Task::Gather(source) = self.task(id) {
            let resource = game.sources[source as usize].deposit.resource;
            self.trades[usize::from(resource.0)].count(source, change);
        }
    }

    /// Shares the workers by the time that it takes to gather what the treasury lacks of `wanted`.
    pub(super) fn share_workers(&mut self, game: &Game, wanted: Stock) {
        let lacking = wanted.less(&game.sides[self.seat].treasury);
        let needs = if lacking.total() > 0 { lacking } else { wanted };
        for trade in &mut self.trades {
            let loads = f64::from(needs.get(trade.resource)) / f64::from(game.load(trade.resource));
            trade.share =
                trade.seams.first().map_or(0.0, |it| loads * f64::from(trade.trip(game, it).0));
        }
        let sum: f64 = self.trades.iter().map(|trade| trade.share).sum();
        self.trades.iter_mut().for_each(|trade| trade.share /= sum.max(f64::MIN_POSITIVE));
    }

    /// Gives a worker the deposit at which it is needed most. It leans to the one that it has.
    fn find_work(&mut self, game: &Game, id: Id, shunned: Option<Id>) {
        let former = self.task(id);
        self.count(game, id, -1);
        let hands = f64::from(self.gatherers() + 1);
        let offers = self.trades.iter().filter_map(|trade| {
            let is_left = |it: &&Seam| {
                game.sources[it.source as usize].deposit.amount > 0
                    && (Some(it.source) != shunned || trade.seams.len() == 1)
            };
            let cost = |seam: &&Seam| {
                let walk = game
                    .board
                    .gap(game[id].area, game.sources[seam.source as usize].deposit.area());
                let change = if former == Task::Gather(seam.source) { 0 } else { 2 + walk / 8 };
                trade.trip(game, seam).1 + change * game.pace
            };
            let seam = trade.seams.iter().filter(is_left).min_by_key(cost)?;
            let (free, crowded) = trade.trip(game, seam);
            let is_own = trade.seams.iter().any(|it| former == Task::Gather(it.source));
            let lack = trade.share * hands - f64::from(trade.crew) + if is_own { 0.5 } else { 0.0 };
            Some((lack - if crowded > 2 * free { hands } else { 0.0 }, seam.source))
        });
        let best = offers.max_by(|one, other| one.0.total_cmp(&other.0));
        self.assign(id, best.map_or(Task::None, |(_, source)| Task::Gather(source)));
        self.count(game, id, 1);
    }

    pub(super) fn work(&mut self, game: &Game, id: Id) -> Option<Action> {
        if let Some(action) = self.resist(game, id) {
            return Some(action);
        }
        match self.task(id) {
            Task::Build { kind, pos, since } => self.build(game, id, kind, pos, since),
            Task::Repair(building) => self.repair(game, id, building),
            _ => self.gather(game, id),
        }
    }

    /// Does `action` to the nearest tile of `area`, or walks there.
    fn attend(
        &mut self,
        game: &Game,
        id: Id,
        area: Rect,
        action: impl Fn(Pos) -> Action,
    ) -> Option<Action> {
        if game.board.gap(game[id].area, area) == 1 {
            return Some(action(nearest(area, game[id].pos())));
        }
        self.go(game, id, area)
    }

    fn gather(&mut self, game: &Game, id: Id) -> Option<Action> {
        let depot = |(resource, _)| {
            self.depots(game, resource).min_by_key(|&it| game.board.gap(game[id].area, it))
        };
        if let Some(depot) = game[id].load.and_then(depot) {
            let action = self.attend(game, id, depot, Action::BringBack);
            if matches!(action, Some(Action::BringBack(_))) {
                self.find_work(game, id, None);
            }
            return action;
        }
        let is_stuck = self.minds[id as usize].way.delays > PATIENCE;
        match self.task(id) {
            Task::Gather(source) if is_stuck => self.find_work(game, id, Some(source)),
            Task::Gather(source) if game.sources[source as usize].deposit.amount > 0 => {}
            _ => self.find_work(game, id, None),
        }
        let Task::Gather(source) = self.task(id) else {
            return self.dice.chance(20).then(|| self.ways.stray(game, id))?.map(Action::Move);
        };
        self.attend(game, id, game.sources[source as usize].deposit.area(), Action::Gather)
    }

    fn build(
        &mut self,
        game: &Game,
        id: Id,
        kind: BuildingKindId,
        pos: Pos,
        since: u32,
    ) -> Option<Action> {
        let area = game.catalogue().footprint(kind, 0, pos);
        let is_there = game.board.gap(game[id].area, area) == 1;
        let way = &mut self.minds[id as usize].way;
        let is_done = if let Some(site) = game.begun(self.seat, kind, pos) {
            way.delays *= u32::from(!is_there);
            !game[site].is_site() || game.catalogue().builders == Builders::ToBegin
        } else {
            way.delays += u32::from(is_there);
            game.tick - since > 3 * game.board.grid.width() * game.pace
        };
        if is_done || way.delays > PATIENCE {
            self.assign(id, Task::None);
            return self.gather(game, id);
        }
        self.attend(game, id, area, |_| Action::Build { kind, pos })
    }

    fn repair(&mut self, game: &Game, id: Id, building: Id) -> Option<Action> {
        let is_hurt = (1..game.stats(building).hp).contains(&game[building].hp);
        if !is_hurt
            || !self.can_repair(game, building)
            || self.minds[id as usize].way.delays > PATIENCE
        {
            self.assign(id, Task::None);
            return self.gather(game, id);
        }
        self.attend(game, id, game[building].area, Action::Repair)
    }

    fn can_repair(&self, game: &Game, building: Id) -> bool {
        let (Some(percent), Some(kind)) =
            (game.catalogue().repair_percent, game[building].building())
        else {
            return false;
        };
        let (price, treasury) = (game.building_kind(kind).price, game.sides[self.seat].treasury);
        percent == 0
            || price.iter().all(|(id, amount)| treasury.get(id).saturating_mul(10) >= amount)
    }

    /// Gives `task` to the nearest worker that gathers or is idle.
    pub(super) fn hire(&mut self, game: &Game, area: Rect, task: Task) {
        let free =
            self.workers(game).filter(|&id| matches!(self.task(id), Task::None | Task::Gather(_)));
        let cost =
            |&id: &Id| game.board.gap(game[id].area, area) + 4 * u32::from(game[id].load.is_some());
        if let Some(id) = free.min_by_key(cost) {
            self.assign(id, task);
        }
    }

    /// Sends workers to the sites that lack them, and to damaged towers and depots.
    pub(super) fn tend_buildings(&mut self, game: &Game) {
        let is_large = self.workers(game).count() >= 12;
        for &id in &game.sides[self.seat].buildings {
            let (Some(kind), pos) = (game[id].building(), game[id].pos()) else { continue };
            let is_vital = game.is_armed(id) || !game.building_kind(kind).accepts.is_empty();
            let is_hurt = game[id].hp < game.stats(id).hp / 4 * 3;
            let (wanted, task) = match (game[id].is_site(), game.catalogue().builders) {
                (true, Builders::ToBegin) => continue,
                (true, builders) => {
                    let wanted = 1 + usize::from(is_large && builders == Builders::Many);
                    (wanted, Task::Build { kind, pos, since: game.tick })
                }
                _ if is_vital && is_hurt && self.can_repair(game, id) => {
                    (1 + usize::from(is_large), Task::Repair(id))
                }
                _ => continue,
            };
            let crew = self.workers(game).map(|it| self.task(it));
            let crew = crew
                .filter(|&it| it == task || matches!(it, Task::Build { pos: at, .. } if at == pos));
            if crew.count() < wanted {
                self.hire(game, game[id].area, task);
            }
        }
    }
}
