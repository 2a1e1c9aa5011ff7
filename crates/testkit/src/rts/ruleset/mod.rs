//! All that makes one game differ from another.

mod genre;
mod land;

use std::fmt;

use context::world::{
    Blows, BuildingKind, BuildingKindId, Catalogue, Grid, Kind, Phase, Pos, Stock, Topology,
    UnitKind, UnitKindId, UnitRole, Wrap,
};

use super::dice::{Dice, Stream};
use super::game::{Game, Tile};
use crate::Seat;
use land::Land;

/// How a resource lies on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lode {
    /// One square deposit at each base.
    Mine {
        /// Its width and height.
        side: u8,
        /// How many can gather from it at once.
        room: Option<u8>,
    },
    /// A row of eight small deposits at each base.
    Line {
        /// How many can gather from each at once.
        room: Option<u8>,
    },
    /// Trees, at each base and all over the map. They are shown by `World::set_deposit`.
    Forest,
}

/// How buildings come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sites {
    /// As sites that grow with each short `Action::Build`.
    Grow,
    /// Whole, after one long `Action::Build`.
    Appear,
}

/// Whether players are told `load`, `gather_ticks`, `build_ticks` and `blows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facts {
    /// Their catalogue has them.
    Told,
    /// They have to find out.
    Withheld,
}

/// The rules and the map of a match. Any field may be changed before it begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruleset {
    /// The kinds as they are, of which players get what is [`shown`](Self::shown).
    pub catalogue: Catalogue,
    /// The map and the scripts' dice follow from it.
    pub seed: u64,
    /// The map's width and height: an even number, 32 or more.
    pub side: u32,
    /// `Square4`, `Square8` or `Hex`.
    pub topology: Topology,
    /// How each resource lies.
    pub lodes: Vec<Lode>,
    /// A base's deposits pay for a town and about so many troops.
    pub wealth: u32,
    /// What each side begins with, besides a depot and its workers.
    pub funds: Stock,
    /// How many workers that is.
    pub workers: u32,
    /// Under fog, how many tiles units and buildings see.
    pub sight: Option<u32>,
    /// How buildings come about.
    pub sites: Sites,
    /// Whether players get the optional facts.
    pub facts: Facts,
}

impl Ruleset {
    /// A game after the manner of Warcraft, StarCraft or Age of Empires.
    pub fn generate(seed: u64) -> Self {
        let (catalogue, lodes) = genre::invent(Dice::new(seed, Stream::Kinds));
        let (mut ruleset, mut dice) =
            (Self::new(catalogue, seed), Dice::new(seed, Stream::Setting));
        ruleset.lodes = lodes;
        ruleset.side = dice.pick(&[32, 40, 48, 48, 64, 64, 64, 80, 96, 96, 128, 192]);
        ruleset.topology = dice.pick(&[Topology::Square4, Topology::Square8, Topology::Hex]);
        (ruleset.wealth, ruleset.workers) = (dice.roll(30..=90), dice.roll(1..=5));
        ruleset.funds = times(ruleset.worker().1.price, dice.roll(1..=4) + 5 - ruleset.workers);
        let units = ruleset.catalogue.units.iter().map(|it| it.weapon);
        let weapons = units.chain(ruleset.catalogue.buildings.iter().map(|it| it.weapon)).flatten();
        let reach = weapons.map(|it| it.reach.tiles()).max().unwrap_or(0);
        ruleset.sight = dice.chance(50).then(|| reach.max(5) + dice.roll(1..=3));
        ruleset.sites = if dice.chance(75) { Sites::Grow } else { Sites::Appear };
        ruleset.facts = if dice.chance(70) { Facts::Told } else { Facts::Withheld };
        ruleset
    }

    /// A game of your own kinds, on 64 by 64 squares without fog, with a mine of each resource at each base.
    ///
    /// The population has a limit if some kind `houses`. What `catalogue` leaves open is filled in: a
    /// load is an eighth of a worker's price, gathering takes 6 of its steps and building 60, and
    /// blows follow. It needs a worker, a depot, and a troop that some building trains.
    pub fn new(mut catalogue: Catalogue, seed: u64) -> Self {
        catalogue.check().unwrap_or_else(|fault| panic!("{fault}"));
        let worker =
            catalogue.units.iter().find(|it| it.role == UnitRole::Worker).expect(NO_WORKER);
        let (price, step) = (worker.price, worker.step_ticks.max(1));
        let fill =
            |fact: &mut u32, guess: u32| *fact = if *fact == 0 { guess.max(1) } else { *fact };
        for resource in &mut catalogue.resources {
            fill(&mut resource.load, price.total() / 8);
            fill(&mut resource.gather_ticks, 6 * step);
        }
        catalogue.buildings.iter_mut().for_each(|it| fill(&mut it.build_ticks, 60 * step));
        catalogue.blows.get_or_insert(Blows::Follow);
        Self {
            lodes: vec![Lode::Mine { side: 2, room: None }; catalogue.resources.len()],
            catalogue,
            seed,
            side: 64,
            topology: Topology::Square8,
            wealth: 60,
            funds: times(price, 2),
            workers: 4,
            sight: None,
            sites: Sites::Grow,
            facts: Facts::Told,
        }
    }

    /// The same, with all prices, loads, deposits and funds multiplied by `factor`.
    #[must_use]
    pub fn scaled(mut self, factor: u32) -> Self {
        let Catalogue { units, buildings, research, resources, .. } = &mut self.catalogue;
        let prices = units.iter_mut().map(|it| &mut it.price);
        let prices = prices.chain(buildings.iter_mut().map(|it| &mut it.price));
        for price in
            prices.chain(research.iter_mut().map(|it| &mut it.price)).chain([&mut self.funds])
        {
            *price = times(*price, factor);
        }
        for resource in resources {
            resource.load = resource.load.saturating_mul(factor);
        }
        self
    }

    /// The catalogue that players get.
    pub fn shown(&self) -> Catalogue {
        let mut catalogue = self.catalogue.clone();
        if self.facts == Facts::Withheld {
            catalogue.resources.iter_mut().for_each(|it| (it.load, it.gather_ticks) = (0, 0));
            catalogue.buildings.iter_mut().for_each(|it| it.build_ticks = 0);
            catalogue.blows = None;
        }
        catalogue
    }

    /// The tick at which a match ends undecided. It is time to build a town, to raise eighty troops
    /// one after another, and to cross the map twenty times.
    pub fn time_limit(&self) -> u32 {
        let step = u64::from(self.worker().1.step_ticks.max(1));
        let town: u64 = self.catalogue.buildings.iter().map(|it| u64::from(it.build_ticks)).sum();
        let raising = self.troops().map(|troop| {
            let trips = self.catalogue.resource_kinds().map(|(id, it)| {
                let trip = u64::from(it.gather_ticks) + 8 * step;
                u64::from(troop.price.get(id)) * trip / u64::from(it.load.max(1))
            });
            u64::from(troop.train_ticks).max(trips.sum::<u64>() / 10)
        });
        let raising = raising.sum::<u64>() / self.troops().count().max(1) as u64;
        (2 * town + 80 * raising + 20 * u64::from(self.side) * step).min(u64::from(u32::MAX / 2))
            as u32
    }

    fn worker(&self) -> (UnitKindId, &UnitKind) {
        self.catalogue.unit_kinds().find(|it| it.1.role == UnitRole::Worker).expect(NO_WORKER)
    }

    fn troops(&self) -> impl Iterator<Item = &UnitKind> {
        self.catalogue.units.iter().filter(|it| it.role != UnitRole::Worker && it.weapon.is_some())
    }

    /// The depot with which a side begins: one that trains workers, if there is one.
    fn hall(&self) -> (BuildingKindId, &BuildingKind) {
        let depots = self.catalogue.building_kinds().filter(|it| !it.1.accepts.is_empty());
        let rank = |(id, it): &(_, &BuildingKind)| {
            (self.catalogue.upgrade_to(*id).is_some(), !it.trains.contains(&self.worker().0))
        };
        depots.min_by_key(rank).expect("the catalogue has a building that `accepts` a resource")
    }

    /// The game at its first tick, and the places for depots.
    pub(super) fn set_up(&self) -> (Game, Vec<Pos>) {
        assert!(self.side >= 32 && self.side.is_multiple_of(2), "`side` is even, and 32 or more");
        assert!(
            !matches!(self.topology, Topology::Iso | Topology::IsoHex),
            "a match has no such map"
        );
        assert_eq!(self.lodes.len(), self.catalogue.resources.len(), "each resource has a lode");
        let grid =
            Grid::new(self.side, self.side, self.topology, Wrap::None).expect("a grid is so large");
        let land = Land::new(self, grid);
        let mut game = Game::new(&self.catalogue, &land.ground, self.sites);
        land.deposits.iter().for_each(|&deposit| game.add_deposit(deposit));
        let has_houses = self.catalogue.buildings.iter().any(|it| it.houses > 0);
        for seat in Seat::BOTH {
            (game.sides[seat].treasury, game.sides[seat].limit) =
                (self.funds, has_houses.then_some(0));
            game.create(
                seat,
                self.hall().0.into(),
                land.bases[seat as usize].origin,
                Phase::Finished,
            );
        }
        let (home, worker) = (land.bases[0], Kind::Unit(self.worker().0));
        for _ in 0..self.workers {
            let yard = (1..self.side).flat_map(|ring| home.padded(ring).tiles(grid));
            let pos = yard.into_iter().find(|&pos| game.board.is(pos, Tile::is_buildable));
            let pos = pos.expect("the map has room for the workers");
            game.create(Seat::First, worker, pos, Phase::Finished);
            game.create(Seat::Second, worker, land.opposite(pos), Phase::Finished);
        }
        (game, land.bases.iter().map(|base| base.origin).collect())
    }
}

const NO_WORKER: &str = "the catalogue has a worker";

pub(super) fn times(stock: Stock, factor: u32) -> Stock {
    stock.iter().map(|(resource, amount)| (resource, amount.saturating_mul(factor))).collect()
}

/// One line that says what sort of game it is.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (kinds, worker) = (&self.catalogue, self.worker().1);
        let resources: Vec<_> = kinds.resources.iter().map(|it| it.name.as_str()).collect();
        write!(
            f,
            "seed {}: {}² {:?}, {}",
            self.seed,
            self.side,
            self.topology,
            resources.join("+")
        )?;
        write!(f, ", worker {}, step {}", worker.price.total(), worker.step_ticks)?;
        match self.sites {
            Sites::Grow => write!(f, ", builders {:?}", kinds.builders)?,
            Sites::Appear => write!(f, ", no sites")?,
        }
        let features = [
            ("supply", kinds.buildings.iter().any(|it| it.houses > 0)),
            ("towers", kinds.buildings.iter().any(|it| it.weapon.is_some())),
            ("research", !kinds.research.is_empty()),
            ("fliers", kinds.units.iter().any(|it| it.travel == context::world::Travel::Flies)),
            ("repair", kinds.repair_percent.is_some()),
            ("dodging", kinds.blows == Some(Blows::CanBeDodged)),
            ("fog", self.sight.is_some()),
            ("facts withheld", self.facts == Facts::Withheld),
        ];
        features.iter().filter(|it| it.1).try_for_each(|it| write!(f, ", {}", it.0))
    }
}
