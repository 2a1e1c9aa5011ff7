//! What actions hold while they last, and what they do when they end.

use std::cmp::Reverse;

use context::world::{
    Action, Activity, Blows, Builders, Kind, Phase, Pos, Rect, ResearchId, Stock,
};

use super::piece::Object;
use super::{Event, Fixture, Game, Id, nearest};
use crate::Seat;

/// The hit points of a new site.
pub(super) fn site_hp(whole: u32) -> u32 {
    whole.div_ceil(10)
}

impl Game {
    /// Makes a piece busy, unchecked and unpaid.
    pub(crate) fn engage(&mut self, id: Id, activity: Activity) {
        (self[id].activity, self[id].object) = (Some(activity), self.object(id, activity.action));
        self.hold(id, 1);
        self.agenda.push(Reverse((activity.until, Event::Deed(id))));
        self.changes += 1;
    }

    pub(super) fn disengage(&mut self, id: Id) -> Option<(Action, Option<Object>)> {
        self.hold(id, -1);
        Some((self[id].activity.take()?.action, self[id].object.take()))
    }

    fn object(&self, id: Id, action: Action) -> Option<Object> {
        let room = |kind, pos| Object::Room(self.catalogue().footprint(kind, 0, pos));
        match action {
            Action::Move(to) | Action::Train { exit: to, .. } => {
                Some(Object::Room(Rect::square(to, 1)))
            }
            Action::Attack(at) if self.blows == Blows::Follow => {
                self.victim(id, at).map(Object::Victim)
            }
            Action::Gather(at) => match self.board.fixture(at)? {
                Fixture::Deposit(source) => Some(Object::Deposit(source)),
                Fixture::Building(_) => None,
            },
            Action::Build { kind, pos } => Some(
                self.begun(self[id].seat, kind, pos).map_or_else(|| room(kind, pos), Object::Site),
            ),
            Action::Repair(at) => self.building_at(at).map(Object::Patient),
            Action::Research(it) => {
                Some(room(self.catalogue().research(it)?.becomes?, self[id].pos()))
            }
            _ => None,
        }
    }

    /// Takes (1) or gives back (-1) what the piece's action needs for itself.
    fn hold(&mut self, id: Id, sign: i32) {
        let count =
            |count: &mut u32, by: u32| *count = count.saturating_add_signed(sign * by as i32);
        match self[id].object {
            Some(Object::Room(area)) => self.board.change(area, |tile| tile.is_booked = sign > 0),
            Some(Object::Site(site)) => count(&mut self[site].builders, 1),
            Some(Object::Deposit(source)) => count(&mut self.sources[source as usize].gatherers, 1),
            _ => {}
        }
        if let Some(Action::Train { kind, .. }) = self[id].activity.map(|it| it.action) {
            let (seat, size) = (self[id].seat, self.unit_kind(kind).population);
            count(&mut self.sides[seat].population, size);
        }
    }

    /// What a blow of one piece takes from another: nothing from a friend.
    #[inline]
    pub(crate) fn damage(&self, id: Id, victim: Id) -> u32 {
        let (piece, victim) = (&self[id], &self[victim]);
        if piece.seat == victim.seat {
            0
        } else {
            self.armoury.damage(piece.seat, piece.kind, victim.kind)
        }
    }

    fn victim(&self, id: Id, at: Pos) -> Option<Id> {
        let there = self.board.tiles.get(at)?.unit.into_iter().chain(self.building_at(at));
        there.into_iter().find(|&victim| self.damage(id, victim) > 0)
    }

    /// The tile at which a blow that the piece begins now will find `victim`, if it is in reach.
    pub(crate) fn aim(&self, id: Id, victim: Id) -> Option<Pos> {
        let weapon = self.stats(id).weapon?;
        let is_dodged =
            |until| self.blows != Blows::Follow && until <= self.tick + weapon.ticks.max(1);
        let at = match self[victim].activity {
            Some(Activity { action: Action::Move(to), until }) if is_dodged(until) => to,
            _ => nearest(self[victim].area, self[id].pos()),
        };
        weapon.reach.covers(self.board.grid, nearest(self[id].area, at), at).then_some(at)
    }

    /// The blow at what the piece can reach that kills soonest, the armed before the unarmed.
    pub(crate) fn best_blow(&self, id: Id) -> Option<(Id, Action)> {
        let reach = self.stats(id).weapon?.reach.tiles();
        let near = self.board.near(self[id].seat.other(), self[id].area, reach + 1);
        let blows = near.filter_map(|victim| {
            let damage = Some(self.damage(id, victim)).filter(|&damage| damage > 0)?;
            let at = self.aim(id, victim)?;
            let rank =
                (!self.is_armed(victim), self.is_worker(victim), self[victim].hp.div_ceil(damage));
            Some((rank, victim, at))
        });
        blows.min().map(|(_, victim, at)| (victim, Action::Attack(at)))
    }

    pub(crate) fn is_armed(&self, id: Id) -> bool {
        self.stats(id).weapon.is_some() && !self[id].is_site()
    }

    /// Lets the armed buildings that have no command shoot, and goes on to the next tick.
    pub(crate) fn advance(&mut self) {
        if self.watched != self.changes {
            self.man_towers(Seat::First);
            self.man_towers(Seat::Second);
            self.watched = self.changes;
        }
        self.tick += 1;
        self.freed.clear();
        // Blows land last and all at once, so that neither side has the first.
        let mut blows = Vec::new();
        while let Some(&Reverse((_, event))) = self.agenda.peek().filter(|it| it.0.0 <= self.tick) {
            self.agenda.pop();
            self.changes += 1;
            match event {
                Event::Growth(site) => self.grow_alone(site),
                Event::Deed(id) => match self.disengage(id) {
                    Some((Action::Attack(at), object)) => blows.push((id, at, object)),
                    Some((action, object)) => self.complete(id, action, object),
                    None => {}
                },
            }
        }
        for (id, at, object) in blows {
            self.freed.push(id);
            let followed = if let Some(Object::Victim(it)) = object { Some(it) } else { None };
            if let Some(victim) = followed.or_else(|| self.victim(id, at)) {
                self.wound(victim, self.damage(id, victim));
            }
        }
    }

    fn man_towers(&mut self, seat: Seat) {
        for at in 0..self.sides[seat].buildings.len() {
            let id = self.sides[seat].buildings[at];
            if let Some((_, blow)) = self[id].is_idle().then(|| self.best_blow(id)).flatten() {
                _ = self.begin(id, blow);
            }
        }
    }

    fn wound(&mut self, id: Id, damage: u32) {
        let hp = self[id].hp;
        (self[id].hp, self[id].struck_at) = (hp.saturating_sub(damage), Some(self.tick));
        if (1..=damage).contains(&hp) {
            self.remove(id);
        }
    }

    fn complete(&mut self, id: Id, action: Action, object: Option<Object>) {
        let seat = self[id].seat;
        self.freed.push(id);
        match (action, object) {
            (Action::Move(to), _) => self.reshape(id, self[id].kind, Rect::square(to, 1)),
            (_, Some(Object::Deposit(source))) => self.take_load(id, source),
            (Action::BringBack(_), _) => {
                let (load, side) = (Stock::from_iter(self[id].load.take()), &mut self.sides[seat]);
                side.treasury = side.treasury.plus(&load);
                side.record.gathered = side.record.gathered.plus(&load);
            }
            (_, Some(Object::Site(site))) if self.catalogue().builders != Builders::ToBegin => {
                self.grow(site);
            }
            (Action::Build { kind, pos }, Some(Object::Room(_))) => {
                self.create(seat, kind.into(), pos, Phase::Finished);
            }
            (_, Some(Object::Patient(it))) if self[it].hp > 0 => self[it].hp += self.mending(it),
            (Action::Train { kind, exit }, _) => {
                self.create(seat, kind.into(), exit, Phase::Finished);
            }
            (Action::Research(research), _) => self.discover(id, research),
            _ => {}
        }
    }

    fn reshape(&mut self, id: Id, kind: Kind, area: Rect) {
        self.lift(id);
        (self[id].kind, self[id].area) = (kind, area);
        self.put_down(id);
    }

    fn take_load(&mut self, id: Id, source: Id) {
        let deposit = self.sources[source as usize].deposit;
        let amount = self.load(deposit.resource).min(deposit.amount);
        self.sources[source as usize].deposit.amount -= amount;
        if amount > 0 {
            self[id].load = Some((deposit.resource, amount));
            if amount == deposit.amount {
                self.board.fix(deposit.area(), None);
            }
        }
    }

    fn grow_alone(&mut self, site: Id) {
        self.grow(site);
        if self[site].hp > 0 && self[site].is_site() {
            self.agenda.push(Reverse((self.tick + self.spell(), Event::Growth(site))));
        }
    }

    /// Gives a site one spell of work, and the hit points that go with it.
    fn grow(&mut self, site: Id) {
        let (Some(before), Some(kind), 1..) =
            (self[site].progress, self[site].building(), self[site].hp)
        else {
            return;
        };
        let (needed, whole) = (self.build_ticks(kind), self.stats(site).hp);
        let after = before.saturating_add(self.spell());
        let grown = |work: u32| {
            (u64::from(whole - site_hp(whole)) * u64::from(work.min(needed)) / u64::from(needed))
                as u32
        };
        self[site].hp = self[site].hp.saturating_add(grown(after) - grown(before)).min(whole);
        self[site].progress = (after < needed).then_some(after);
        if after >= needed {
            self.count_houses(self[site].seat);
            self.freed.push(site);
        }
    }

    /// Whoever gains in greatest hit points gains as many now.
    fn discover(&mut self, lab: Id, research: ResearchId) {
        let (seat, team) = (self[lab].seat, self.armoury.teams[self[lab].seat]);
        let side = &self.sides[seat];
        let pieces = side.units.iter().chain(&side.buildings);
        let before: Vec<_> = pieces.map(|&id| (id, self.stats(id).hp)).collect();
        if let Some(kind) = self.catalogue().research(research).and_then(|it| it.becomes) {
            self.reshape(lab, kind.into(), self.catalogue().footprint(kind, 0, self[lab].pos()));
            self.count_houses(seat);
        }
        if !self.armoury.researched().contains(&(team, research)) {
            self.armoury.learn([(team, research)]);
            self.sides[seat].record.researched += 1;
        }
        for (id, former) in
            before.into_iter().filter(|&(id, hp)| self.stats(id).hp != hp).collect::<Vec<_>>()
        {
            self[id].hp =
                self[id].hp.saturating_add(self.stats(id).hp).saturating_sub(former).max(1);
        }
    }
}
