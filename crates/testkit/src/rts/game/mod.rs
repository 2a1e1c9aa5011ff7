//! The game itself, of which players see only a part.

mod admission;
mod armoury;
mod board;
mod effects;
mod piece;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::{Index, IndexMut};

use context::world::{
    Blows, Builders, Building, BuildingId, BuildingKind, BuildingKindId, Catalogue, Deposit,
    Footing, Kind, Layer, Phase, Pos, ResearchId, ResourceId, Stock, TeamId, Unit, UnitId,
    UnitKind, UnitKindId, UnitRole,
};

use crate::{Figures, Seat, Sites};
use armoury::Armoury;
pub(crate) use board::{Board, Fixture, Tile, nearest};
use piece::Number;
pub(crate) use piece::{Body, Piece};

/// For a building that does not state its time.
const BUILD_TICKS: u32 = 20;

/// A place among the game's pieces, or among its deposits. None is used twice.
pub(crate) type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// The piece's action ends.
    Deed(Id),
    /// A site that needs no builder grows.
    Growth(Id),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Side {
    pub units: Vec<Id>,
    pub buildings: Vec<Id>,
    pub treasury: Stock,
    /// What its houses hold, if the game has houses.
    pub limit: Option<u32>,
    /// With those in training.
    pub population: u32,
    /// What has added up so far.
    pub record: Figures,
    numbered: BTreeMap<Number, Id>,
    /// Parts of a coin that repairs have cost.
    owed: [u64; Stock::KINDS],
}

/// A deposit, and how many are gathering from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub deposit: Deposit,
    pub gatherers: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub tick: u32,
    pub board: Board,
    pub sides: [Side; 2],
    pub sources: Vec<Source>,
    pub armoury: Armoury,
    pub blows: Blows,
    /// The pieces that have come or ended an action in this tick.
    pub freed: Vec<Id>,
    /// Rises with whatever happens.
    pub changes: u64,
    /// The highest id that players know.
    pub last_number: u32,
    /// The ticks of one spell of work on a building, and the measure of "a moment".
    pub pace: u32,
    sites: Sites,
    pieces: Vec<Piece>,
    agenda: BinaryHeap<Reverse<(u32, Event)>>,
    /// The `changes` at which towers last looked round.
    watched: u64,
}

impl Index<Id> for Game {
    type Output = Piece;

    fn index(&self, id: Id) -> &Piece {
        &self.pieces[id as usize]
    }
}

impl IndexMut<Id> for Game {
    fn index_mut(&mut self, id: Id) -> &mut Piece {
        &mut self.pieces[id as usize]
    }
}

fn load(catalogue: &Catalogue, resource: ResourceId) -> u32 {
    catalogue.resources.get(usize::from(resource.0)).map_or(1, |it| it.load.max(1))
}

impl Game {
    /// A game on bare ground.
    pub(crate) fn new(catalogue: &Catalogue, ground: &Layer<Footing>, sites: Sites) -> Self {
        let worker = catalogue.units.iter().find(|it| it.role == UnitRole::Worker);
        Self {
            tick: 0,
            board: Board::new(ground),
            sides: Default::default(),
            sources: Vec::new(),
            armoury: Armoury::new(catalogue),
            blows: catalogue.blows.unwrap_or(Blows::CanBeDodged),
            freed: Vec::new(),
            changes: 1,
            last_number: 0,
            pace: worker.map_or(1, |it| it.step_ticks.max(1)),
            sites,
            pieces: Vec::new(),
            agenda: BinaryHeap::new(),
            watched: 0,
        }
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        self.armoury.catalogue()
    }

    pub(crate) fn unit_kind(&self, kind: UnitKindId) -> &UnitKind {
        &self.catalogue().units[usize::from(kind.0)]
    }

    pub(crate) fn building_kind(&self, kind: BuildingKindId) -> &BuildingKind {
        &self.catalogue().buildings[usize::from(kind.0)]
    }

    pub(crate) fn load(&self, resource: ResourceId) -> u32 {
        load(self.catalogue(), resource)
    }

    fn build_ticks(&self, kind: BuildingKindId) -> u32 {
        Some(self.building_kind(kind).build_ticks).filter(|&it| it > 0).unwrap_or(BUILD_TICKS)
    }

    /// How long a worker or site works before it shows.
    fn spell(&self) -> u32 {
        self.pace * 2
    }

    pub(crate) fn is_worker(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Unit(kind) if self.unit_kind(kind).role == UnitRole::Worker)
    }

    pub(crate) fn building_at(&self, pos: Pos) -> Option<Id> {
        match self.board.fixture(pos)? {
            Fixture::Building(id) => Some(id),
            Fixture::Deposit(_) => None,
        }
    }

    /// The finished buildings of `seat`, with their kinds.
    pub(crate) fn finished(&self, seat: Seat) -> impl Iterator<Item = (Id, BuildingKindId)> {
        let finished = self.sides[seat].buildings.iter().filter(|&&id| !self[id].is_site());
        finished.filter_map(|&id| Some((id, self[id].building()?)))
    }

    pub(crate) fn has_each(&self, seat: Seat, kinds: &[BuildingKindId]) -> bool {
        let has = |&kind| self.finished(seat).any(|it| self.catalogue().counts_as(it.1, kind));
        kinds.iter().all(has)
    }

    pub(crate) fn has_researched(&self, seat: Seat, id: ResearchId) -> bool {
        match self.catalogue().research(id).and_then(|it| it.becomes) {
            Some(kind) => self.has_each(seat, &[kind]),
            None => self.armoury.researched().contains(&(self.armoury.teams[seat], id)),
        }
    }

    pub(crate) fn may_train(&self, seat: Seat, kind: &UnitKind) -> bool {
        self.has_each(seat, &kind.requires)
            && kind.after.is_none_or(|id| self.has_researched(seat, id))
    }

    /// How much more population `seat` may have now.
    pub(crate) fn room(&self, seat: Seat) -> u32 {
        let side = &self.sides[seat];
        let limit = side.limit.into_iter().chain(self.catalogue().most_population).min();
        limit.map_or(u32::MAX, |limit| limit.saturating_sub(side.population))
    }

    pub(crate) fn count_houses(&mut self, seat: Seat) {
        let houses = self.finished(seat).map(|(_, kind)| self.building_kind(kind).houses);
        let houses = houses.fold(0, u32::saturating_add);
        self.sides[seat].limit = self.sides[seat].limit.and(Some(houses));
    }

    pub(crate) fn add_deposit(&mut self, deposit: Deposit) {
        self.board.fix(deposit.area(), Some(Fixture::Deposit(self.sources.len() as Id)));
        self.sources.push(Source { deposit, gatherers: 0 });
    }

    /// Adds a new piece, whole or as a site.
    pub(crate) fn create(&mut self, seat: Seat, kind: Kind, pos: Pos, phase: Phase) -> Id {
        self.last_number += 1;
        let (number, hp) = (self.last_number, self.armoury.of(seat, kind).hp);
        let body = match kind {
            Kind::Unit(kind) => Body::Unit(Unit::new(kind, pos, hp).numbered(UnitId(number))),
            Kind::Building(kind) => {
                let hp = if phase == Phase::Construction { effects::site_hp(hp) } else { hp };
                let mut building = Building::new(BuildingId(number), kind, pos, hp);
                building.phase = phase;
                Body::Building(building)
            }
        };
        let id = self.add(seat, self.armoury.teams[seat], body);
        if !self[id].is_unit() {
            self.count_houses(seat);
        }
        id
    }

    /// Adds a piece as it is given, but for its activity.
    pub(crate) fn add(&mut self, seat: Seat, team: TeamId, body: Body) -> Id {
        let (id, piece) = (self.pieces.len() as Id, Piece::new(seat, team, body, self.catalogue()));
        self.sides[seat].numbered.insert(piece.number(), id);
        if let Kind::Unit(kind) = piece.kind {
            self.sides[seat].population += self.unit_kind(kind).population;
            self.sides[seat].units.push(id);
        } else {
            self.sides[seat].buildings.push(id);
        }
        if piece.is_site() && self.catalogue().builders == Builders::ToBegin {
            self.agenda.push(Reverse((self.tick + self.spell(), Event::Growth(id))));
        }
        self.pieces.push(piece);
        self.put_down(id);
        self.freed.push(id);
        id
    }

    fn remove(&mut self, id: Id) {
        self.disengage(id);
        self.lift(id);
        let (seat, number) = (self[id].seat, self[id].number());
        self.sides[seat].numbered.remove(&number);
        if let Kind::Unit(kind) = self[id].kind {
            self.sides[seat].population -= self.unit_kind(kind).population;
            self.sides[seat].units.retain(|&it| it != id);
            self.sides[seat].record.units_lost += 1;
        } else {
            self.sides[seat].buildings.retain(|&it| it != id);
            self.sides[seat].record.buildings_lost += 1;
            self.count_houses(seat);
        }
    }

    fn put_down(&mut self, id: Id) {
        self.mark(id, Some(id));
        self.board.list(self[id].seat, id, self[id].area);
    }

    fn lift(&mut self, id: Id) {
        self.mark(id, None);
        self.board.unlist(self[id].seat, id, self[id].area);
    }

    fn mark(&mut self, id: Id, mark: Option<Id>) {
        if self[id].is_unit() {
            self.board.change(self[id].area, |tile| tile.unit = mark);
        } else {
            self.board.fix(self[id].area, mark.map(Fixture::Building));
        }
    }

    pub(crate) fn figures(&self, seat: Seat) -> Figures {
        let side = &self.sides[seat];
        let workers = side.units.iter().filter(|&&id| self.is_worker(id)).count() as u32;
        let (troops, buildings) = (side.units.len() as u32 - workers, side.buildings.len() as u32);
        Figures { workers, troops, buildings, funds: side.treasury, ..side.record }
    }
}
