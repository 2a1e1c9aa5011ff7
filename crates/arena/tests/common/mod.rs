//! A player that gives plausible orders at random, and impossible ones now and then.

use arena::glob2::{Building, BuildingType, Game, Kind, Resource, Unit};
use arena::orders::{Brush, Needs, Order, Player};
use arena::world::{
    Ability, Area, BuildingId, BuildingKindId, PerRole, Precedence, UnitRole, World,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub(crate) struct Monkey(SplitMix64);

impl Monkey {
    pub(crate) fn pair(seed: u64) -> [Self; 2] {
        [seed, !seed].map(|seed| Self(SplitMix64::seed_from_u64(seed)))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

impl Player for Monkey {
    fn needs(&self, world: &World) -> Needs {
        let row = world.tick % 70;
        let mut needs = Needs::pieces_and_rows(row..row + 2);
        needs.pieces = world.tick.is_multiple_of(4);
        needs
    }

    fn next_order(&mut self, world: &World) -> Option<Order> {
        let own = world.buildings.get(self.below(world.buildings.len() + 1));
        let id = own.map_or(BuildingId(self.below(70_000) as u32), |building| building.id);
        let pos = world.start.offset(self.below(41) as i32 - 20, self.below(41) as i32 - 20);
        let (kind, number) = (BuildingKindId(self.below(14) as u8), self.below(24) as u8);
        let (staff, staff_after) = (number / 4, number / 8);
        Some(match self.below(300) {
            0..4 => Order::Build { kind, pos, staff, staff_after },
            4..10 => Order::RaiseFlag { kind, pos, staff: number, radius: number },
            10..12 => Order::Improve { id, staff, staff_after },
            12 => Order::CancelWorks { id },
            13 => Order::Remove { id },
            14..18 => Order::SetStaff { id, staff: number },
            18 => Order::SetPrecedence { id, precedence: Precedence::High },
            19..24 => Order::SetRatios { id, ratios: PerRole::from_fn(|_| self.below(20) as u8) },
            24 => Order::SetRadius { id, radius: number },
            25 => Order::SetMinLevel { id, level: staff },
            26..30 => Order::MoveFlag { id, pos },
            30..34 => Order::Paint {
                area: [Area::Forbidden, Area::Guard, Area::Clearing][self.below(3)],
                brush: if number < 16 { Brush::Add } else { Brush::Remove },
                tiles: (0..9).map(|tile| pos.offset(tile % 3, tile / 3)).collect(),
            },
            _ => return None,
        })
    }
}

/// Two grown towns side by side, so that every rule comes into play within a short game.
pub(crate) fn crowded_map(seed: u64) -> Game {
    let mut map = arena::generate(seed, 64, 2).unwrap();
    let [mut dice, _] = Monkey::pair(seed);
    let centre = map.teams[0].start;
    for (team, side) in map.teams.iter_mut().zip([-8, 8]) {
        team.start = centre.offset(side, 0);
        let near = |dice: &mut Monkey| {
            team.start.offset(dice.below(21) as i32 - 10, dice.below(31) as i32 - 15)
        };
        for kind in Kind::ALL.into_iter().filter(|kind| !kind.is_flag()) {
            let site = BuildingType::site(kind, dice.below(kind.levels().len()) as u8).unwrap();
            let mut building = Building::new(site.finished(), near(&mut dice));
            building.stock = site.rules().capacity;
            team.buildings.push(building);
        }
        for number in 0..40 {
            let mut unit = Unit::new(UnitRole::ALL[number % 5 % 3], near(&mut dice));
            unit.food = 30_000 + dice.below(100_000) as i32;
            for ability in [Ability::Walk, Ability::Swim, Ability::Work, Ability::Fight] {
                unit.skills[ability] = dice.below(4) as u8;
            }
            team.units.push(unit);
        }
    }
    let orchard = map.cells.get_mut(centre.offset(0, 5)).unwrap();
    (orchard.resource, orchard.amount) = (Some(Resource::Cherry), 3);
    map
}
