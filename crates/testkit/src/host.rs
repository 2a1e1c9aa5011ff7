use context::orders::{Brush, Order, Player};
use context::scheduler::Module;
use context::world::{
    Ability, Areas, Building, BuildingId, BuildingKindId, ForeignBuilding, ForeignUnit, Job, Phase,
    Pos, Unit, UnitKindId, World,
};
use context::{Context, Controller, ControllerSettings};

use crate::stage::{ENEMY, WARRIOR};

/// A game in which orders take effect a tick late and nothing else happens unless a test says so,
/// except that warriors fill the war flags and are there at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Host<P> {
    /// What the player is shown. A test changes it at will.
    pub world: World,
    /// Who is tested.
    pub player: P,
    /// Every order so far.
    pub log: Vec<Order>,
    /// Orders for which this holds are dropped silently.
    pub refuses: fn(&Order) -> bool,
}

impl<M: for<'a> Module<Context<'a>>> Host<Controller<M>> {
    /// A host for one module, under a controller with the default settings.
    pub fn of_module(module: M, world: World) -> Self {
        Self::new(Controller::new(&ControllerSettings::default(), vec![module], [0], 1), world)
    }
}

impl<P: Player> Host<P> {
    /// A host that refuses nothing. The world needs the kinds of [`catalogue`](crate::catalogue).
    pub fn new(player: P, world: World) -> Self {
        Self { world, player, log: Vec::new(), refuses: |_| false }
    }

    /// The kind of building or flag called `name`.
    pub fn kind(&self, name: &str) -> BuildingKindId {
        self.world.catalogue.building_named(name).expect("the kind is in the catalogue")
    }

    /// Adds a finished building or a flag of the team's, with the lowest free id.
    pub fn add(&mut self, name: &str, x: i32, y: i32) -> &mut Building {
        self.place(self.kind(name), Pos::new(x, y))
    }

    fn place(&mut self, kind: BuildingKindId, pos: Pos) -> &mut Building {
        let buildings = &mut self.world.buildings;
        let id = (0..u32::MAX).map(BuildingId).find(|&id| buildings.iter().all(|b| b.id != id));
        buildings.push_mut(Building::new(id.expect("an id is free"), kind, pos, 1000))
    }

    /// Adds a known building of the enemy's.
    pub fn add_enemy(&mut self, name: &str, x: i32, y: i32) {
        let id = BuildingId(1000 + self.world.foreign_buildings.len() as u32);
        let building = ForeignBuilding::new(ENEMY, id, self.kind(name), Pos::new(x, y));
        self.world.foreign_buildings.push(building);
    }

    /// Adds idle, healthy units of the team's.
    pub fn add_units(&mut self, count: usize, kind: UnitKindId, skills: &[(Ability, u8)]) {
        let mut unit = Unit::new(kind, Pos::new(1, 0), 100);
        for &(ability, level) in skills {
            unit.skills[ability] = level;
        }
        self.world.units.extend(vec![unit; count]);
    }

    /// Shows so many enemy warriors on one tile, in place of those in sight.
    pub fn show_enemies(&mut self, count: usize, x: i32, y: i32) {
        self.world.foreign_units = vec![ForeignUnit::new(ENEMY, WARRIOR, Pos::new(x, y)); count];
    }

    /// The column, row and units wanted of each building of a kind, sorted.
    pub fn all(&self, name: &str) -> Vec<(i32, i32, u8)> {
        let alike = self.world.buildings.iter().filter(|building| building.kind == self.kind(name));
        let mut found: Vec<_> = alike.map(|b| (b.pos.x, b.pos.y, b.staff_wanted)).collect();
        found.sort_unstable();
        found
    }

    /// Plays so many ticks.
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let order = self.player.next_order(&self.world);
            if let Some(order) = order.as_ref().filter(|order| !(self.refuses)(order)) {
                self.obey(order);
            }
            self.log.extend(order);
            self.hire();
            self.world.tick = self.world.tick.wrapping_add(1);
        }
    }

    fn with_id(&mut self, id: BuildingId) -> &mut Building {
        let found = self.world.buildings.iter_mut().find(|building| building.id == id);
        found.expect("an order names a building that stands")
    }

    fn obey(&mut self, order: &Order) {
        match *order {
            Order::Build { kind, pos, staff, .. } => {
                let site = self.place(kind, pos);
                (site.phase, site.staff_wanted) = (Phase::Construction, staff);
            }
            Order::RaiseFlag { kind, pos, staff, radius } => {
                let flag = self.place(kind, pos);
                (flag.staff_wanted, flag.radius) = (staff, radius);
            }
            Order::Improve { id, staff, .. } => {
                let site = self.with_id(id);
                site.phase = if site.hp < 1000 { Phase::Repair } else { Phase::Upgrade };
                site.level += u8::from(site.phase == Phase::Upgrade);
                site.staff_wanted = staff;
            }
            Order::Remove { id } => self.world.buildings.retain(|building| building.id != id),
            Order::SetStaff { id, staff } => self.with_id(id).staff_wanted = staff,
            Order::SetRatios { id, ratios } => self.with_id(id).ratios = ratios,
            Order::SetPrecedence { id, precedence } => self.with_id(id).precedence = precedence,
            Order::SetRadius { id, radius } => self.with_id(id).radius = radius,
            Order::SetMinLevel { id, level } => self.with_id(id).min_level = level,
            Order::MoveFlag { id, pos } => self.with_id(id).pos = pos,
            Order::Paint { area, brush, ref tiles } => {
                for &pos in tiles {
                    let mut tile = self.world.map.tile(pos);
                    tile.areas = Areas::default();
                    if brush == Brush::Add {
                        tile.areas.insert(area);
                    }
                    self.world.map.set(pos, tile);
                }
            }
            _ => {}
        }
    }

    /// Warriors fill the war flags, oldest flag first, and are there at once.
    fn hire(&mut self) {
        let war = self.kind("war");
        let mut warriors = self.world.units.iter_mut().filter(|unit| unit.kind == WARRIOR);
        for flag in self.world.buildings.iter_mut().filter(|building| building.kind == war) {
            flag.staff = 0;
            for warrior in warriors.by_ref().take(flag.staff_wanted.into()) {
                (warrior.job, warrior.pos) = (Job::Working(flag.id), flag.pos);
                flag.staff += 1;
            }
        }
        warriors.for_each(|warrior| warrior.job = Job::Idle);
    }
}
