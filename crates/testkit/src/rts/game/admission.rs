//! Which actions may begin, and what they cost.

use context::world::{
    Action, Activity, Builders, BuildingKindId, Kind, Phase, Pos, Rect, ResearchId, Stock, Travel,
    UnitKindId,
};
use squads::Command;

use super::armoury::Stats;
use super::{Fixture, Game, Id, Number, Tile};
use crate::{Seat, Sites};

/// Repairs are charged in so many parts of a coin.
const PARTS: u64 = 1 << 16;

/// How long an action takes, or why it is refused.
type Verdict = Result<u32, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}

impl Game {
    pub(crate) fn stats(&self, id: Id) -> &Stats {
        self.armoury.of(self[id].seat, self[id].kind)
    }

    pub(crate) fn obey(&mut self, seat: Seat, command: &Command) -> Result<(), &'static str> {
        let (number, action) = match *command {
            Command::Unit(id, action) => (Number::Unit(id.0), action),
            Command::Building(id, action) => (Number::Building(id.0), action),
            _ => return Ok(()),
        };
        let id = self.sides[seat].numbered.get(&number).ok_or("the side has no such piece")?;
        self.begin(*id, action)
    }

    /// Checks, charges and begins an action. One that is refused changes nothing.
    pub(crate) fn begin(&mut self, id: Id, action: Action) -> Result<(), &'static str> {
        require(self[id].is_idle(), "it is busy")?;
        let ticks = match (action, self[id].kind) {
            (Action::Wait, _) => Ok(1),
            (Action::Attack(at), _) => self.admit_blow(id, at),
            (Action::Move(to), Kind::Unit(_)) => self.admit_step(id, to),
            (Action::Train { kind, exit }, Kind::Building(trainer)) => {
                require(
                    self.building_kind(trainer).trains.contains(&kind),
                    "it trains no such unit",
                )?;
                self.admit_training(id, kind, exit)
            }
            (Action::Research(research), Kind::Building(lab)) => {
                let is_offered = self.building_kind(lab).researches.contains(&research);
                require(is_offered, "it offers no such research")?;
                self.admit_research(id, research)
            }
            _ if !self.is_worker(id) => Err("its kind cannot do that"),
            (Action::Gather(at), _) => self.admit_gathering(id, at),
            (Action::BringBack(at), _) => self.admit_delivery(id, at),
            (Action::Build { kind, pos }, _) => self.admit_building(id, kind, pos),
            (Action::Repair(at), _) => self.admit_repair(id, at),
            _ => Err("its kind cannot do that"),
        }?;
        self.engage(id, Activity { action, until: self.tick.saturating_add(ticks.max(1)) });
        Ok(())
    }

    fn pay(&mut self, seat: Seat, price: Stock) -> Result<(), &'static str> {
        let treasury = &mut self.sides[seat].treasury;
        require(treasury.covers(&price), "the treasury lacks its price")?;
        *treasury = treasury.less(&price);
        Ok(())
    }

    fn is_on_map(&self, pos: Pos) -> bool {
        self.board.grid.index(pos).is_some()
    }

    fn require_beside(&self, id: Id, area: Rect) -> Result<(), &'static str> {
        let grid = self.board.grid;
        let touches = |tile| self[id].area.tiles(grid).any(|own| grid.distance(own, tile) == 1);
        require(area.tiles(grid).any(touches), "it is not next to the place")
    }

    /// The side's finished building on the tile next to the piece.
    fn own_building(&self, id: Id, at: Pos) -> Result<(Id, BuildingKindId), &'static str> {
        self.require_beside(id, Rect::square(at, 1))?;
        let is_own = |&it: &Id| self[it].seat == self[id].seat && !self[it].is_site();
        let building = self.building_at(at).filter(is_own);
        building
            .and_then(|it| Some((it, self[it].building()?)))
            .ok_or("no building of its side is there")
    }

    fn admit_blow(&self, id: Id, at: Pos) -> Verdict {
        let (weapon, grid) = (self.stats(id).weapon.ok_or("it has no weapon")?, self.board.grid);
        let covers = |from| weapon.reach.covers(grid, from, at);
        require(self.is_on_map(at) && self[id].area.tiles(grid).any(covers), "it is out of reach")?;
        Ok(weapon.ticks)
    }

    fn admit_step(&self, id: Id, to: Pos) -> Verdict {
        let (stats, grid) = (self.stats(id), self.board.grid);
        let mut exits = self.board.exits(self[id].pos(), stats.travel);
        require(exits.any(|it| grid.normalize(it) == Some(to)), "no step leads there")?;
        require(self.board.is(to, Tile::is_vacant), "the tile is taken")?;
        Ok(stats.step_ticks)
    }

    fn admit_gathering(&self, id: Id, at: Pos) -> Verdict {
        self.require_beside(id, Rect::square(at, 1))?;
        let Some(Fixture::Deposit(source)) = self.board.fixture(at) else {
            return Err("no deposit is there");
        };
        let super::Source { deposit, gatherers } = self.sources[source as usize];
        require(deposit.room.is_none_or(|room| gatherers < room.into()), "the deposit is full")?;
        let resource = self.catalogue().resources.get(usize::from(deposit.resource.0));
        let ticks = resource.map(|it| it.gather_ticks).filter(|&ticks| ticks > 0);
        Ok(ticks.unwrap_or(self.stats(id).step_ticks))
    }

    fn admit_delivery(&self, id: Id, at: Pos) -> Verdict {
        let (resource, _) = self[id].load.ok_or("it has no load")?;
        let (_, depot) = self.own_building(id, at)?;
        require(self.building_kind(depot).accepts.contains(&resource), "the load is not accepted")?;
        Ok(self.stats(id).step_ticks)
    }

    /// The building or site of `seat` and `kind` whose top left tile is `pos`.
    pub(crate) fn begun(&self, seat: Seat, kind: BuildingKindId, pos: Pos) -> Option<Id> {
        let wanted = (seat, Kind::Building(kind), pos);
        self.building_at(pos).filter(|&it| (self[it].seat, self[it].kind, self[it].pos()) == wanted)
    }

    fn admit_building(&mut self, id: Id, kind: BuildingKindId, pos: Pos) -> Verdict {
        let (seat, area) = (self[id].seat, self.catalogue().footprint(kind, 0, pos));
        self.require_beside(id, area)?;
        if let Some(site) = self.begun(seat, kind, pos) {
            require(self[site].is_site(), "it is finished")?;
            return match self.catalogue().builders {
                Builders::ToBegin => Err("the site needs no builder"),
                Builders::One if self[site].builders > 0 => Err("the site has its builder"),
                _ => Ok(self.spell()),
            };
        }
        let plan = self.building_kind(kind);
        let grows = self.sites == Sites::Grow && plan.build_ticks > 0;
        require(self.catalogue().upgrade_to(kind).is_none(), "that kind comes only by an upgrade")?;
        require(self.has_each(seat, &plan.requires), "what it requires is missing")?;
        require(self.has_ground(area, None), "the ground is not clear")?;
        self.pay(seat, plan.price)?;
        if !grows {
            return Ok(self.build_ticks(kind));
        }
        self.create(seat, kind.into(), pos, Phase::Construction);
        Ok(self.spell())
    }

    /// Whether a building may cover `area`, in the place of the one called `former`.
    fn has_ground(&self, area: Rect, former: Option<Id>) -> bool {
        let is_former =
            |tile: &Tile| former.is_some() && tile.fixture == former.map(Fixture::Building);
        let tiles = area.tiles(self.board.grid);
        let clear =
            tiles.filter(|&pos| self.board.is(pos, |it| it.is_buildable() || is_former(it)));
        clear.count() as u64 == u64::from(area.width) * u64::from(area.height)
    }

    /// The hit points that one spell of repair gives to `building`.
    pub(super) fn mending(&self, building: Id) -> u32 {
        let Some(kind) = self[building].building() else { return 0 };
        let whole = self.stats(building).hp;
        let share = u64::from(whole) * u64::from(self.spell()) / u64::from(self.build_ticks(kind));
        share.max(1).min(whole.saturating_sub(self[building].hp).into()) as u32
    }

    fn admit_repair(&mut self, id: Id, at: Pos) -> Verdict {
        let percent = self.catalogue().repair_percent.ok_or("the game has no repair")?;
        let ((building, kind), seat) = (self.own_building(id, at)?, self[id].seat);
        require(self.mending(building) > 0, "the building is whole")?;
        let share = u128::from(PARTS) * u128::from(percent) * u128::from(self.mending(building));
        let (mut owed, mut price) = (self.sides[seat].owed, Stock::default());
        for (resource, amount) in self.building_kind(kind).price.iter() {
            let parts = share * u128::from(amount) / (100 * u128::from(self.stats(building).hp));
            let owed = &mut owed[usize::from(resource.0)];
            let parts = parts + u128::from(*owed);
            price.set(resource, parts / u128::from(PARTS));
            *owed = parts as u64 % PARTS;
        }
        self.pay(seat, price)?;
        self.sides[seat].owed = owed;
        Ok(self.spell())
    }

    fn admit_training(&mut self, id: Id, kind: UnitKindId, exit: Pos) -> Verdict {
        let (seat, kind) = (self[id].seat, self.unit_kind(kind));
        let (ticks, flies) = (kind.train_ticks, kind.travel == Travel::Flies);
        self.require_beside(id, Rect::square(exit, 1))?;
        let is_free = |tile: &Tile| tile.is_vacant() && (flies || tile.is_open());
        require(self.board.is(exit, is_free), "the exit is taken")?;
        require(self.may_train(seat, kind), "what it requires is missing")?;
        require(kind.population <= self.room(seat), "the population is at its limit")?;
        self.pay(seat, kind.price).and(Ok(ticks))
    }

    pub(crate) fn is_researching(&self, seat: Seat, research: ResearchId) -> bool {
        let mut activities = self.sides[seat].buildings.iter().filter_map(|&it| self[it].activity);
        activities.any(|it| it.action == Action::Research(research))
    }

    fn admit_research(&mut self, id: Id, wanted: ResearchId) -> Verdict {
        let research = self.catalogue().research(wanted).ok_or("there is no such research")?;
        let (seat, ticks) = (self[id].seat, research.ticks);
        let is_next = research.after.is_none_or(|first| self.has_researched(seat, first));
        require(is_next && self.has_each(seat, &research.requires), "what it requires is missing")?;
        if let Some(kind) = research.becomes {
            let area = self.catalogue().footprint(kind, 0, self[id].pos());
            require(self.has_ground(area, Some(id)), "the ground is not clear")?;
        } else {
            let is_known = self.has_researched(seat, wanted) || self.is_researching(seat, wanted);
            require(!is_known, "it is researched already, or under way")?;
        }
        self.pay(seat, research.price).and(Ok(ticks))
    }
}
