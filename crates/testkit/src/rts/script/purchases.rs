//! What a script spends on, the most pressing first. What it cannot pay for yet, it saves up for.

use context::world::{
    Action, BuildingKind, BuildingKindId, Kind, Rect, ResearchId, Stock, UnitKind, UnitKindId,
    UnitRole,
};

use super::walking::crow;
use super::{Captain, Task, troops};
use crate::rts::game::{Game, Id, Piece, Tile};
use crate::rts::ruleset::times;

/// One round of purchases.
struct Buyer<'a> {
    captain: &'a mut Captain,
    game: &'a mut Game,
    /// What is neither spent nor saved up for something.
    funds: Stock,
    /// The price of all that it could not pay for.
    wanted: Stock,
    /// The kinds of the buildings, sites and plans.
    owned: Vec<BuildingKindId>,
    /// Those of the sites and plans.
    coming: Vec<BuildingKindId>,
    /// With those in training.
    workers: u32,
    troops: u32,
}

fn is_troop(kind: &UnitKind) -> bool {
    kind.role != UnitRole::Worker && kind.weapon.is_some()
}

impl Captain {
    pub(super) fn make_purchases(&mut self, game: &mut Game) {
        let mut buyer = Buyer::new(self, game);
        let army = buyer.ranked_troops();
        buyer.keep_depots();
        buyer.build_houses();
        if buyer.is_outnumbered() && buyer.workers >= 6 {
            buyer.train_troops(&army);
        }
        buyer.train_workers();
        buyer.open_barracks(&army);
        // Beyond a small guard, troops come after what makes them better or more.
        if buyer.troops < buyer.workers / 3 {
            buyer.train_troops(&army);
        }
        buyer.build_towers();
        buyer.expand();
        buyer.study(&army);
        buyer.train_troops(&army);
        buyer.add_producer(&army);
        let wanted = buyer.outlook(&army);
        self.share_workers(game, wanted);
    }
}

impl<'a> Buyer<'a> {
    fn new(captain: &'a mut Captain, game: &'a mut Game) -> Self {
        let (seat, mut wanted) = (captain.seat, Stock::default());
        let buildings = game.sides[seat].buildings.iter().map(|&id| &game[id]);
        let sites = buildings.clone().filter(|it| it.is_site());
        let mut coming: Vec<_> = sites.filter_map(Piece::building).collect();
        for id in captain.workers(game) {
            let Task::Build { kind, pos, .. } = captain.task(id) else { continue };
            if game.begun(seat, kind, pos).is_none() {
                coming.push(kind);
                if game[id].activity.is_none_or(|it| it.action != Action::Build { kind, pos }) {
                    wanted = wanted.plus(&game.building_kind(kind).price);
                }
            }
        }
        let trainees = buildings.filter_map(|it| match it.activity?.action {
            Action::Train { kind, .. } => Some(game.unit_kind(kind).role),
            _ => None,
        });
        let workers =
            captain.workers(game).count() + trainees.filter(|&it| it == UnitRole::Worker).count();
        Self {
            funds: game.sides[seat].treasury.less(&wanted),
            wanted,
            owned: game.finished(seat).map(|it| it.1).chain(coming.iter().copied()).collect(),
            coming,
            workers: workers as u32,
            troops: troops(game, seat).count() as u32,
            captain,
            game,
        }
    }

    fn is_outnumbered(&self) -> bool {
        let theirs = troops(self.game, self.captain.seat.other()).count() as u32;
        self.captain.army.is_pressed() || theirs > self.troops + self.troops / 4
    }

    /// Sets `price` aside, and says whether it is all there. Nothing is saved for what cannot be had.
    fn afford(&mut self, price: Stock) -> bool {
        let is_there = self.funds.covers(&price);
        if self.is_obtainable(price) {
            self.funds = self.funds.less(&price);
            self.wanted = if is_there { self.wanted } else { self.wanted.plus(&price) };
        }
        is_there
    }

    fn is_obtainable(&self, price: Stock) -> bool {
        let lacking = price.less(&self.game.sides[self.captain.seat].treasury);
        lacking.iter().all(|(resource, _)| self.captain.trades[usize::from(resource.0)].is_open())
    }

    /// A price in loads.
    fn cost(&self, price: Stock) -> f64 {
        price
            .iter()
            .map(|(id, amount)| f64::from(amount) / f64::from(self.game.load(id)))
            .sum::<f64>()
            .max(0.1)
    }

    fn count(&self, kinds: &[BuildingKindId], test: impl Fn(&BuildingKind) -> bool) -> u32 {
        kinds.iter().filter(|&&kind| test(self.game.building_kind(kind))).count() as u32
    }

    /// The kind of building with the most `worth` for its price, of those that have any.
    fn best(&self, worth: impl Fn(&BuildingKind) -> u32) -> Option<BuildingKindId> {
        let kinds = self.game.catalogue().building_kinds().filter(|it| worth(it.1) > 0);
        let rated = kinds.map(|(id, it)| {
            let is_upgrade = self.game.catalogue().upgrade_to(id).is_some();
            (id, f64::from(worth(it)) / self.cost(it.price) / if is_upgrade { 1000.0 } else { 1.0 })
        });
        rated.max_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
    }

    fn idle(&self, test: impl Fn(&BuildingKind) -> bool) -> Vec<Id> {
        let finished = self.game.finished(self.captain.seat);
        finished
            .filter(|it| self.game[it.0].is_idle() && test(self.game.building_kind(it.1)))
            .map(|it| it.0)
            .collect()
    }

    /// Whether each of `kinds` stands. If not, takes the next step towards that.
    fn secure(&mut self, kinds: &[BuildingKindId], depth: u32) -> bool {
        let seat = self.captain.seat;
        let Some(&missing) = kinds.iter().find(|&&kind| !self.game.has_each(seat, &[kind])) else {
            return true;
        };
        if !self.coming.contains(&missing) && depth < 8 {
            self.build(missing, self.captain.home, depth + 1);
        }
        false
    }

    fn build_best(&mut self, worth: impl Fn(&BuildingKind) -> u32, anchor: Rect) {
        if let Some(kind) = self.best(worth) {
            self.build(kind, anchor, 0);
        }
    }

    fn build(&mut self, kind: BuildingKindId, anchor: Rect, depth: u32) {
        if let Some((_, upgrade)) = self.game.catalogue().upgrade_to(kind) {
            return self.research(upgrade, depth);
        }
        let BuildingKind { price, requires, .. } = self.game.building_kind(kind);
        let (price, requires) = (*price, requires.clone());
        if self.game.tick < self.captain.next_survey
            || !self.secure(&requires, depth)
            || !self.afford(price)
        {
            return;
        }
        let Some(pos) = self.captain.find_site(self.game, kind, anchor) else {
            self.captain.next_survey = self.game.tick + 60 * self.game.pace;
            return;
        };
        let area = self.game.catalogue().footprint(kind, 0, pos);
        self.captain.hire(self.game, area, Task::Build { kind, pos, since: self.game.tick });
        self.owned.push(kind);
        self.coming.push(kind);
    }

    fn research(&mut self, id: ResearchId, depth: u32) {
        let (seat, offers) = (self.captain.seat, |it: &BuildingKind| it.researches.contains(&id));
        let Some(research) = self.game.catalogue().research(id).cloned() else { return };
        if let Some(first) = research.after.filter(|&first| !self.game.has_researched(seat, first))
        {
            return self.research(first, depth);
        }
        let Some(lab) = self.best(|it| offers(it).into()) else { return };
        if self.game.is_researching(seat, id)
            || !self.secure(&[lab], depth)
            || !self.secure(&research.requires, depth)
        {
            return;
        }
        if let Some(&lab) = self.idle(offers).first().filter(|_| self.afford(research.price)) {
            _ = self.game.begin(lab, Action::Research(id));
        }
    }

    fn train(&mut self, trainer: Id, kind: UnitKindId) -> bool {
        let UnitKind { price, population, .. } = *self.game.unit_kind(kind);
        if population > self.game.room(self.captain.seat) || !self.afford(price) {
            return false;
        }
        let (board, rally) = (&self.game.board, Rect::square(self.captain.army.rally, 1));
        let exits = self.game[trainer].area.with_neighbours(board.grid);
        let exit = exits
            .filter(|&pos| board.is(pos, Tile::is_buildable))
            .min_by_key(|&pos| crow(pos, rally));
        exit.is_some_and(|exit| self.game.begin(trainer, Action::Train { kind, exit }).is_ok())
    }

    /// A depot for each resource, and a new one before the deposits near them run out.
    fn keep_depots(&mut self) {
        for at in 0..self.captain.trades.len() {
            let resource = self.captain.trades[at].resource;
            let accepts = |it: &BuildingKind| it.accepts.contains(&resource);
            let place = if self.count(&self.owned, accepts) == 0 {
                Some(self.captain.home)
            } else if self.count(&self.coming, accepts) == 0
                && self.captain.trades[at].is_running_out(self.game)
            {
                self.captain.free_base(self.game, resource)
            } else {
                None
            };
            if let Some((place, kind)) =
                place.and_then(|it| Some((it, self.best(|it| accepts(it).into())?)))
            {
                return self.build(kind, place, 0);
            }
        }
    }

    fn expand(&mut self) {
        let Some(staple) = self.captain.trades.first().map(|it| it.resource) else { return };
        let is_hall = |it: &BuildingKind| it.accepts.contains(&staple);
        let halls = self.count(&self.owned, is_hall);
        if halls < self.captain.style.bases
            && self.workers > 12 * halls
            && !self.is_outnumbered()
            && let Some(base) = self.captain.free_base(self.game, staple)
        {
            self.build_best(|it| is_hall(it).into(), base);
        }
    }

    fn build_houses(&mut self) {
        let side = &self.game.sides[self.captain.seat];
        let Some(limit) = side.limit else { return };
        let limit =
            limit + self.coming.iter().map(|&it| self.game.building_kind(it).houses).sum::<u32>();
        let needed = side.population + 1 + 2 * self.count(&self.owned, |it| !it.trains.is_empty());
        if limit < needed.min(self.game.catalogue().most_population.unwrap_or(u32::MAX)) {
            self.build_best(|it| it.houses, self.captain.home);
        }
    }

    fn most_workers(&self) -> u32 {
        let halls = self.count(&self.owned, |it| !it.accepts.is_empty() && !it.trains.is_empty());
        let cap = self.game.catalogue().most_population.map_or(u32::MAX, |most| most * 2 / 5);
        let has_work = self.captain.trades.iter().any(super::Trade::is_open);
        if has_work { self.captain.style.workers.min(8 + 12 * halls.max(1)).min(cap) } else { 1 }
    }

    fn worker(&self) -> Option<UnitKindId> {
        self.game.catalogue().unit_kinds().find(|it| it.1.role == UnitRole::Worker).map(|it| it.0)
    }

    fn train_workers(&mut self) {
        let Some(worker) = self.worker().filter(|_| self.workers < self.most_workers()) else {
            return;
        };
        let trains = |it: &BuildingKind| it.trains.contains(&worker);
        if self.count(&self.owned, trains) == 0 {
            self.build_best(|it| trains(it).into(), self.captain.home);
        }
        for hall in self.idle(trains) {
            self.workers +=
                u32::from(self.workers < self.most_workers() && self.train(hall, worker));
        }
    }

    /// The kinds of troop, first those that do most for their price against the enemy's units and
    /// of which there are few.
    fn ranked_troops(&self) -> Vec<UnitKindId> {
        let (game, seat) = (&*self.game, self.captain.seat);
        let census = |seat| {
            let mut heads = vec![0.0; game.catalogue().units.len()];
            for id in troops(game, seat) {
                if let Kind::Unit(kind) = game[id].kind {
                    heads[usize::from(kind.0)] += 1.0;
                }
            }
            heads
        };
        let (own, theirs) = (census(seat), census(seat.other()));
        let rate = |seat, from: Kind, to: Kind| {
            let ticks = game.armoury.of(seat, from).weapon.map_or(1, |it| it.ticks.max(1));
            f64::from(game.armoury.damage(seat, from, to)) / f64::from(ticks)
        };
        let kinds = game.catalogue().unit_kinds().filter(|it| is_troop(it.1));
        let score = |(id, kind): (UnitKindId, &UnitKind)| {
            let (mut dealt, mut taken) = (0.0, f64::MIN_POSITIVE);
            for (enemy, _) in kinds.clone() {
                let weight = theirs[usize::from(enemy.0)] + 0.3;
                dealt += weight * rate(seat, id.into(), enemy.into());
                taken += weight * rate(seat.other(), enemy.into(), id.into());
            }
            let reach = 1.0 + 0.25 * f64::from(kind.weapon.map_or(0, |it| it.reach.tiles()));
            let worth = dealt * reach * f64::from(kind.hp.max(1)) / taken.max(dealt / 8.0);
            (worth / self.cost(kind.price).powi(2) / (own[usize::from(id.0)] + 6.0), id)
        };
        let mut ranked: Vec<_> =
            kinds.clone().filter(|it| self.is_obtainable(it.1.price)).map(score).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        ranked.into_iter().map(|it| it.1).collect()
    }

    fn may_train(&self, kind: UnitKindId) -> bool {
        self.game.may_train(self.captain.seat, self.game.unit_kind(kind))
    }

    fn has_trainer(&self, kind: UnitKindId) -> bool {
        self.count(&self.owned, |it| it.trains.contains(&kind)) > 0
    }

    fn train_troops(&mut self, army: &[UnitKindId]) {
        for trainer in self.idle(|it| it.trains.iter().any(|kind| army.contains(kind))) {
            let Some(building) = self.game[trainer].building() else { continue };
            let trains = &self.game.building_kind(building).trains;
            let mut offers =
                army.iter().copied().filter(|&it| trains.contains(&it) && self.may_train(it));
            let Some(best) = offers.next() else { continue };
            // A lesser kind will do if money for it lies idle, or there is no time to save up.
            let spare = if self.captain.army.is_pressed() { 1 } else { 3 };
            let covers =
                |kind, count| self.funds.covers(&times(self.game.unit_kind(kind).price, count));
            let lesser = offers.find(|&kind| !covers(best, 1) && covers(kind, spare));
            if self.train(trainer, lesser.unwrap_or(best)) {
                self.captain.army.grew_at = self.game.tick;
            }
        }
    }

    /// Takes the next step towards being able to train `kind`.
    fn unlock(&mut self, kind: UnitKindId) {
        let UnitKind { requires, after, .. } = self.game.unit_kind(kind).clone();
        if !self.has_trainer(kind) {
            self.build_best(|it| it.trains.contains(&kind).into(), self.captain.home);
        } else if self.secure(&requires, 0)
            && let Some(missing) =
                after.filter(|&it| !self.game.has_researched(self.captain.seat, it))
        {
            self.research(missing, 0);
        }
    }

    /// Opens the shortest way to a first troop.
    fn open_barracks(&mut self, army: &[UnitKindId]) {
        let theirs = self.game.sides[self.captain.seat.other()].buildings.iter();
        let theirs: Vec<_> = theirs.filter_map(|&id| self.game[id].building()).collect();
        let is_due = self.workers >= self.captain.style.opening.min(self.most_workers())
            || self.count(&theirs, |it| it.trains.iter().any(|kind| army.contains(kind))) > 0;
        if !is_due || army.iter().any(|&kind| self.has_trainer(kind) && self.may_train(kind)) {
            return;
        }
        let hurdles = |&kind: &UnitKindId| {
            let trainer =
                self.game.building_kind(self.best(|it| it.trains.contains(&kind).into())?);
            let unit = self.game.unit_kind(kind);
            Some((
                trainer.requires.len() + unit.requires.len() + usize::from(unit.after.is_some()),
                kind,
            ))
        };
        if let Some((_, kind)) = army.iter().filter_map(hurdles).min() {
            self.unlock(kind);
        }
    }

    fn build_towers(&mut self) {
        let shoots = |it: &BuildingKind| it.weapon.is_some() && it.trains.is_empty();
        let wanted = self.captain.style.towers.min(self.workers.saturating_sub(8) / 2);
        if self.count(&self.owned, shoots) < wanted {
            let (home, rally) = (self.captain.home.centre(), self.captain.army.rally);
            let between =
                context::world::Pos::new(home.x.midpoint(rally.x), home.y.midpoint(rally.y));
            self.build_best(|it| shoots(it).into(), Rect::square(between, 1));
        }
    }

    /// One step towards the best kind of troop, and one piece of research.
    fn study(&mut self, army: &[UnitKindId]) {
        if self.troops < self.captain.style.scholarship || self.is_outnumbered() {
            return;
        }
        if let Some(&best) = army.first() {
            self.unlock(best);
        }
        let known = (0..=u8::MAX).map(ResearchId).zip(&self.game.catalogue().research);
        let mut useful = known.filter(|(id, it)| {
            !self.game.has_researched(self.captain.seat, *id)
                && army.iter().any(|&kind| it.improves.contains(&kind.into()))
        });
        if let Some((id, _)) =
            useful.next().filter(|_| self.troops >= self.captain.style.scholarship + 3)
        {
            self.research(id, 0);
        }
    }

    /// Another producer, if money is left when all are at work.
    fn add_producer(&mut self, army: &[UnitKindId]) {
        let produces = |it: &BuildingKind| it.trains.iter().any(|kind| army.contains(kind));
        let Some(&kind) = army.iter().find(|&&it| self.has_trainer(it) && self.may_train(it))
        else {
            return;
        };
        let Some(trainer) = self.best(|it| it.trains.contains(&kind).into()) else { return };
        let is_rich = self.funds.covers(&self.game.building_kind(trainer).price);
        let are_busy = self.idle(|it| it.trains.contains(&kind)).is_empty()
            && self.count(&self.coming, produces) < 2;
        if is_rich && are_busy && self.count(&self.owned, produces) < self.captain.style.producers {
            self.build(trainer, self.captain.home, 0);
        }
    }

    /// What it will want to pay for soon.
    fn outlook(&self, army: &[UnitKindId]) -> Stock {
        let unit = |kind| self.game.unit_kind(kind).price;
        let building = |kind| self.game.building_kind(kind).price;
        let ready = army.iter().copied().filter(|&it| self.has_trainer(it) && self.may_train(it));
        let troops = ready.take(2).map(|kind| times(unit(kind), 2));
        let workers = self
            .worker()
            .filter(|_| self.workers < self.most_workers())
            .map(|it| times(unit(it), 2));
        let is_growing = self.workers + 2 >= self.captain.style.opening;
        let producer =
            self.best(|it| (is_growing && it.trains.iter().any(|kind| army.contains(kind))).into());
        let buildings = self.best(|it| it.houses).into_iter().chain(producer).map(building);
        troops.chain(workers).chain(buildings).fold(self.wanted, |sum, price| sum.plus(&price))
    }
}
