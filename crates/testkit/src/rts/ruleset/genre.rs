//! Catalogues in the proportions of the genre.
//!
//! Prices are in percent of a worker's, times in a worker's steps, and hit points and damage in
//! percent of a footman's. Each figure is varied by up to a fifth.

use context::world::{
    Blows, Builders, BuildingKind, BuildingKindId, BuildingRole, Catalogue, Growth, Kind, Level,
    Reach, Research, ResearchId, ResourceId, ResourceKind, ResourceRole, Stock, Targets, Travel,
    UnitKind, UnitKindId, UnitRole, Weapon,
};

use super::Lode;
use crate::rts::dice::Dice;

const ROOM: &str = "a catalogue has room for a dozen kinds";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Warcraft,
    StarCraft,
    Empires,
}

/// The percent of a price that is paid in the staple, the timber, the rare resource and stone.
type Mix = [u32; 4];
const STAPLE: Mix = [100, 0, 0, 0];
const TIMBERED: Mix = [70, 30, 0, 0];
const MASONRY: Mix = [45, 55, 0, 0];
const REFINED: Mix = [65, 0, 35, 0];
const FORTIFIED: Mix = [35, 25, 0, 40];

struct Inventor {
    dice: Dice,
    kinds: Catalogue,
    /// The resources of a [`Mix`].
    resources: [ResourceId; 4],
    /// The loads that a worker costs.
    worker_loads: u32,
    step: u32,
    /// A footman's damage, hit points and armour.
    damage: u32,
    hp: u32,
    armour: u32,
    /// An archer's reach.
    range: u8,
    reach: fn(u8) -> Reach,
}

pub(super) fn invent(mut dice: Dice) -> (Catalogue, Vec<Lode>) {
    let manner = dice.pick(&[Manner::Warcraft, Manner::StarCraft, Manner::Empires]);
    let damage = dice.pick(&[3, 5, 6, 9, 12, 20, 50]);
    let mut it = Inventor {
        kinds: Catalogue::default(),
        resources: [ResourceId(0); 4],
        worker_loads: dice.roll(5..=12),
        step: dice.pick(&[1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 12, 16, 22, 30]),
        damage,
        hp: damage * dice.roll(5..=11),
        armour: if dice.chance(60) { damage / 5 } else { 0 },
        range: dice.roll(3..=6) as u8,
        reach: dice.pick(&[Reach::Steps as fn(u8) -> Reach, Reach::Circle]),
        dice,
    };
    let lodes = it.add_resources(manner);
    let hall = it.add_town(manner);
    let barracks = it.add_troops();
    it.add_technology(hall, barracks);
    it.add_customs(manner);
    (it.kinds, lodes)
}

impl Inventor {
    /// About so many percent of `whole`, and at least 1.
    fn about(&mut self, percent: u32, whole: u32) -> u32 {
        let share = u64::from(whole) * u64::from(percent) * u64::from(self.dice.roll(80..=120));
        ((share + 5000) / 10_000).max(1) as u32
    }

    fn steps(&mut self, steps: u32) -> u32 {
        self.about(100 * steps, self.step)
    }

    fn price(&mut self, percent: u32, mix: Mix) -> Stock {
        let percent = self.about(100, percent);
        let parts = self.resources.into_iter().zip(mix).filter(|it| it.1 > 0);
        parts.fold(Stock::default(), |price, (resource, share)| {
            let worker = self.worker_loads * self.kinds.resources[usize::from(resource.0)].load;
            price.plus(&Stock::of(resource, (worker * percent * share / 10_000).max(1)))
        })
    }

    fn add_resources(&mut self, manner: Manner) -> Vec<Lode> {
        let mine = |side, room| Lode::Mine { side, room };
        let room = self.dice.roll(4..=6) as u8;
        let (count, all, roles): (_, &[_], _) = match manner {
            Manner::Warcraft => (
                self.dice.pick(&[1, 2, 2, 2, 3]),
                &[
                    ("gold", mine(3, Some(room)), 5),
                    ("wood", Lode::Forest, 12),
                    ("ore", mine(2, Some(2)), 6),
                ],
                [0, 1, 2, 1],
            ),
            Manner::StarCraft => (
                self.dice.pick(&[1, 2, 2]),
                &[
                    ("minerals", Lode::Line { room: Some(1) }, 6),
                    ("gas", mine(2, Some(room / 3)), 4),
                ],
                [0, 0, 1, 0],
            ),
            Manner::Empires => (
                self.dice.pick(&[3, 4, 4]),
                &[
                    ("food", Lode::Line { room: None }, 12),
                    ("wood", Lode::Forest, 12),
                    ("gold", mine(2, None), 12),
                    ("stone", mine(2, None), 14),
                ],
                [0, 1, 2, 3],
            ),
        };
        self.resources = roles.map(|at: u8| ResourceId(if at < count { at } else { 0 }));
        let load = self.dice.pick(&[1, 1, 2, 5, 8, 10, 25, 100, 100]);
        let lodes = all[..count.into()].iter().map(|&(name, lode, steps)| {
            let mut kind = ResourceKind::new(name, ResourceRole::Material, Growth::Finite);
            kind.load = (load * self.dice.pick(&[1, 2, 2, 2, 3]) / 2).max(1);
            kind.gather_ticks = self.steps(steps);
            self.kinds.add_resource(kind).expect(ROOM);
            lode
        });
        lodes.collect()
    }

    fn weapon(&mut self, damage: u32, reach: u8, steps: u32) -> Weapon {
        let (damage, ticks) = (self.about(damage, self.damage), self.steps(steps));
        match reach {
            1 => Weapon::new(damage, Reach::Steps(1), ticks),
            _ => Weapon::new(damage, (self.reach)(reach), ticks).against(Targets::Both),
        }
    }

    fn troop(
        &mut self,
        name: &str,
        (price, mix): (u32, Mix),
        hp: u32,
        weapon: (u32, u8),
        slowness: u32,
    ) -> UnitKind {
        let (hp, weapon) = (self.about(hp, self.hp), self.weapon(weapon.0, weapon.1, 2));
        let kind = UnitKind::new(name, UnitRole::Warrior).priced(self.price(price, mix));
        let mut kind = kind.armed(hp, weapon);
        kind.step_ticks = self.about(slowness, self.step).min(30);
        (kind.train_ticks, kind.population) = (self.steps(20 + price / 10), (price + 50) / 120);
        kind
    }

    fn building(
        &mut self,
        name: &str,
        (price, mix): (u32, Mix),
        side: u32,
        hp: u32,
        steps: u32,
    ) -> BuildingKind {
        let mut level = Level::new(side, self.about(hp, self.hp));
        level.height = (side > 2 && self.dice.chance(25)).then_some(side - 1);
        let kind = BuildingKind::new(name, BuildingRole::Other, vec![level]);
        let mut kind = kind.priced(self.price(price, mix));
        (kind.build_ticks, kind.armour) = (self.steps(steps), self.armour);
        kind
    }

    fn research(
        &mut self,
        name: &str,
        price: u32,
        lab: BuildingKindId,
        effect: impl FnOnce(&mut Research),
    ) -> ResearchId {
        let mut research =
            Research::new(name, self.price(price, REFINED), self.steps(40 + price / 8));
        effect(&mut research);
        let id = self.kinds.add_research(research).expect(ROOM);
        self.kinds.buildings[usize::from(lab.0)].researches.push(id);
        id
    }

    fn add_unit(&mut self, kind: UnitKind) -> UnitKindId {
        self.kinds.add_unit(kind).expect(ROOM)
    }

    fn add_building(&mut self, kind: BuildingKind) -> BuildingKindId {
        self.kinds.add_building(kind).expect(ROOM)
    }

    /// The worker, depots and houses. Gives the hall.
    fn add_town(&mut self, manner: Manner) -> BuildingKindId {
        let mut worker = self.troop("worker", (100, STAPLE), 55, (35, 1), 100);
        (worker.role, worker.step_ticks) = (UnitRole::Worker, self.step);
        worker.price = Stock::of(ResourceId(0), self.worker_loads * self.kinds.resources[0].load);
        let (worker, side) = (self.add_unit(worker), self.dice.roll(2..=4));
        let mut hall = self.building("hall", (700, MASONRY), side, 1800, 130).training([worker]);
        hall.accepts = self.kinds.resource_kinds().map(|(id, _)| id).collect();
        if self.dice.chance(75) {
            let (side, houses) = (self.dice.roll(1..=2), self.dice.roll(4..=10));
            let mut house = self.building("house", (30 + 14 * houses, MASONRY), side, 500, 40);
            (house.houses, hall.houses) = (houses, self.dice.roll(6..=12));
            self.add_building(house);
        }
        if manner == Manner::Empires {
            let mut camp = self.building("camp", (200, [0, 100, 0, 0]), 2, 600, 45);
            camp.accepts = hall.accepts[1..].to_vec();
            self.add_building(camp);
        }
        self.add_building(hall)
    }

    /// Footmen beat riders, who beat archers, who beat footmen. Gives the barracks.
    fn add_troops(&mut self) -> BuildingKindId {
        let mut footman = self.troop("footman", (130, STAPLE), 100, (100, 1), 100);
        let mut archer = self.troop("archer", (140, TIMBERED), 60, (75, self.range), 100);
        let mut rider = self.troop("rider", (210, REFINED), 170, (140, 1), 65);
        (footman.armour, rider.armour) = (self.armour, self.armour);
        let ids = [0, 1, 2].map(|at| UnitKindId(self.kinds.units.len() as u8 + at));
        let has_riders = self.dice.chance(70);
        if self.dice.chance(70) {
            archer.bonuses.push((ids[0].into(), self.about(30, self.damage)));
            rider.bonuses.push((ids[1].into(), self.about(70, self.damage)));
            footman
                .bonuses
                .extend(has_riders.then(|| (ids[2].into(), self.about(70, self.damage))));
        }
        let trains = [footman, archer].map(|kind| self.add_unit(kind));
        let barracks = self.building("barracks", (320, MASONRY), 3, 1200, 80).training(trains);
        let barracks = self.add_building(barracks);
        if has_riders {
            let rider = self.add_unit(rider);
            self.house_troop(rider, "stable", barracks, barracks);
        }
        barracks
    }

    /// Has `troop` trained at the barracks, or at a building of its own that requires `required`.
    fn house_troop(
        &mut self,
        troop: UnitKindId,
        name: &str,
        barracks: BuildingKindId,
        required: BuildingKindId,
    ) {
        if self.dice.chance(50) {
            let mut home = self.building(name, (360, TIMBERED), 3, 1100, 80).training([troop]);
            home.requires.push(required);
            self.add_building(home);
        } else {
            self.kinds.buildings[usize::from(barracks.0)].trains.push(troop);
            self.kinds.units[usize::from(troop.0)].requires.push(required);
        }
    }

    /// A forge, the troops that it opens the way to, towers and research.
    fn add_technology(&mut self, hall: BuildingKindId, barracks: BuildingKindId) {
        let mut forge = self.building("forge", (300, TIMBERED), 2, 900, 70);
        forge.requires.push(barracks);
        let (forge, has_research) = (self.add_building(forge), self.dice.chance(65));
        let mut champion = self.troop("champion", (340, REFINED), 340, (270, 1), 110);
        champion.armour = 2 * self.armour;
        let mut gate = forge;
        match self.dice.roll(0..=2) {
            0 if has_research => {
                champion.after = Some(self.research("chivalry", 300, forge, |_| ()));
            }
            1 if has_research => gate = self.add_keep(hall, barracks),
            _ => {}
        }
        let champion = self.add_unit(champion);
        self.house_troop(champion, "temple", barracks, gate);
        if self.dice.chance(35) {
            let mut flier = self.troop("flier", (270, REFINED), 130, (120, 3), 70);
            flier.travel = Travel::Flies;
            let flier = self.add_unit(flier);
            self.house_troop(flier, "roost", barracks, forge);
        }
        if self.dice.chance(65) {
            let side = self.dice.roll(1..=2);
            let mut tower = self.building("tower", (260, FORTIFIED), side, 420, 60);
            tower.weapon = Some(self.weapon(150, self.range + 1, 2));
            tower.requires.extend(self.dice.pick(&[None, Some(barracks), Some(forge)]));
            self.add_building(tower);
        }
        if has_research {
            self.add_smithing(forge);
        }
    }

    fn add_keep(&mut self, hall: BuildingKindId, barracks: BuildingKindId) -> BuildingKindId {
        let mut keep = self.kinds.buildings[usize::from(hall.0)].clone();
        keep.name = "keep".into();
        keep.levels[0].hp += keep.levels[0].hp / 3;
        let keep = self.add_building(keep);
        self.research("fortification", 450, hall, |it| {
            (it.becomes, it.requires) = (Some(keep), vec![barracks]);
        });
        keep
    }

    fn add_smithing(&mut self, forge: BuildingKindId) {
        let troops = self.kinds.unit_kinds().filter(|it| it.1.role == UnitRole::Warrior);
        let troops: Vec<_> = troops.map(|it| Kind::Unit(it.0)).collect();
        let mut after = [None; 2];
        for level in 1..=self.dice.roll(1..=2) {
            let (damage, armour) = (self.about(18, self.damage), self.about(12, self.damage));
            let (hp, is_plate) = (self.about(15, self.hp), self.armour > 0);
            after[0] =
                Some(self.research(&format!("blades {level}"), 100 + 150 * level, forge, |it| {
                    (it.damage, it.after, it.improves) = (damage, after[0], troops.clone());
                }));
            after[1] =
                Some(self.research(&format!("shields {level}"), 100 + 150 * level, forge, |it| {
                    (it.armour, it.hp) = if is_plate { (armour, 0) } else { (0, hp) };
                    (it.after, it.improves) = (after[1], troops.clone());
                }));
        }
    }

    fn add_customs(&mut self, manner: Manner) {
        self.kinds.builders = match manner {
            Manner::Warcraft => self.dice.pick(&[Builders::One, Builders::One, Builders::Many]),
            Manner::StarCraft => self.dice.pick(&[Builders::One, Builders::ToBegin]),
            Manner::Empires => Builders::Many,
        };
        self.kinds.blows =
            Some(if self.dice.chance(25) { Blows::CanBeDodged } else { Blows::Follow });
        self.kinds.repair_percent = self.dice.pick(&[None, None, Some(0), Some(30), Some(50)]);
        self.kinds.most_population =
            self.dice.pick(&[None, Some(75), Some(100), Some(150), Some(200)]);
    }
}
