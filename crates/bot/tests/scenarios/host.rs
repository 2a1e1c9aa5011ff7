//! A game in which orders take effect a tick late and nothing else happens unless a test says so.

use bot::{
    Bot, Profile,
    orders::{Brush, Order, Player},
    world::*,
};

pub(crate) const ENEMY: TeamId = TeamId(1);
pub(crate) const WORKER: UnitKindId = UnitKindId(0);
pub(crate) const EXPLORER: UnitKindId = UnitKindId(1);
pub(crate) const WARRIOR: UnitKindId = UnitKindId(2);

/// Kinds with the names that the built-in profiles use.
pub(crate) fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    let wood =
        catalogue.add_resource(ResourceKind::new("wood", ResourceRole::Material, Growth::Spreads));
    let wheat =
        catalogue.add_resource(ResourceKind::new("wheat", ResourceRole::Food, Growth::Spreads));
    for name in ["stone", "algae", "cherry", "orange", "prune"] {
        catalogue.add_resource(ResourceKind::new(name, ResourceRole::Material, Growth::Permanent));
    }
    for role in UnitRole::ALL {
        catalogue.add_unit(UnitKind::new(format!("{role:?}"), role));
    }
    let kinds: [(_, _, &[u32]); 13] = [
        ("swarm", BuildingRole::Breeds, &[4]),
        ("inn", BuildingRole::Feeds, &[2, 2, 3]),
        ("hospital", BuildingRole::Heals, &[2]),
        ("racetrack", BuildingRole::Trains(Ability::Walk), &[4, 6]),
        ("pool", BuildingRole::Trains(Ability::Swim), &[4, 6]),
        ("barracks", BuildingRole::Trains(Ability::Fight), &[1, 1]),
        ("school", BuildingRole::Trains(Ability::Work), &[2]),
        ("tower", BuildingRole::Shoots, &[2]),
        ("wall", BuildingRole::Other, &[1]),
        ("market", BuildingRole::Other, &[3]),
        ("war", BuildingRole::Flag(FlagRole::War), &[]),
        ("exploration", BuildingRole::Flag(FlagRole::Exploration), &[]),
        ("clearing", BuildingRole::Flag(FlagRole::Clearing), &[]),
    ];
    for (name, role, sides) in kinds {
        let levels = sides.iter().map(|&side| {
            let mut level = Level::new(side, 1000);
            level.cost.set(wood, 3);
            level.capacity.set(wheat, 10);
            level
        });
        catalogue.add_building(BuildingKind::new(name, role, levels.collect()));
    }
    catalogue
}

/// Open land of this size.
pub(crate) fn plain(width: usize, height: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height)
}

#[derive(Clone)]
pub(crate) struct Host {
    pub(crate) world: World,
    pub(crate) bot: Bot,
    pub(crate) log: Vec<Order>,
    /// Orders for which this holds are dropped silently.
    pub(crate) refuses: fn(&Order) -> bool,
}

impl Host {
    /// In `picture`, `~` is water, `T` wood, `w` wheat and `?` undiscovered.
    pub(crate) fn new(profile: &str, picture: &str, wrap: Wrap) -> Self {
        let tiles = Layer::parse(picture, Topology::Square8, wrap).unwrap().map(|&symbol| {
            let mut tile = Tile::new(match symbol {
                '~' => Terrain::Water,
                '?' => Terrain::Unknown,
                _ => Terrain::Buildable,
            });
            tile.resource = "Tw".find(symbol).map(|kind| ResourceId(kind as u8));
            tile
        });
        let mut world = World::new(catalogue(), tiles.grid(), TeamId(0), Pos::new(0, 0));
        (world.map, world.enemies) = (tiles.into(), vec![ENEMY]);
        let bot = Bot::new(&Profile::parse(profile).unwrap(), &world.catalogue, 1).unwrap();
        Self { world, bot, log: Vec::new(), refuses: |_| false }
    }

    /// A host whose bot runs only `modules`, with the settings of `base` changed by `more`.
    pub(crate) fn running(base: &str, modules: &str, more: &str, picture: &str) -> Self {
        Self::new(
            &format!("based_on = '{base}'\nmodules = [{modules}]\n{more}"),
            picture,
            Wrap::None,
        )
    }

    pub(crate) fn kind(&self, name: &str) -> BuildingKindId {
        self.world.catalogue.building_named(name).unwrap()
    }

    pub(crate) fn add(&mut self, name: &str, x: i32, y: i32) -> &mut Building {
        self.place(self.kind(name), Pos::new(x, y))
    }

    fn place(&mut self, kind: BuildingKindId, pos: Pos) -> &mut Building {
        let buildings = &mut self.world.buildings;
        let id = (0..u32::MAX).map(BuildingId).find(|&id| buildings.iter().all(|b| b.id != id));
        buildings.push_mut(Building::new(id.unwrap(), kind, pos, 1000))
    }

    pub(crate) fn add_enemy(&mut self, name: &str, x: i32, y: i32) {
        let id = BuildingId(1000 + self.world.foreign_buildings.len() as u32);
        let building = ForeignBuilding::new(ENEMY, id, self.kind(name), Pos::new(x, y));
        self.world.foreign_buildings.push(building);
    }

    pub(crate) fn add_units(&mut self, count: usize, kind: UnitKindId, skills: &[(Ability, u8)]) {
        let mut unit = Unit::new(kind, Pos::new(1, 0), 100);
        for &(ability, level) in skills {
            unit.skills[ability] = level;
        }
        self.world.units.extend(vec![unit; count]);
    }

    pub(crate) fn show_enemies(&mut self, count: usize, x: i32, y: i32) {
        self.world.foreign_units = vec![ForeignUnit::new(ENEMY, WARRIOR, Pos::new(x, y)); count];
    }

    /// The column, row and units wanted of each building of a kind, sorted.
    pub(crate) fn all(&self, name: &str) -> Vec<(i32, i32, u8)> {
        let alike = self.world.buildings.iter().filter(|building| building.kind == self.kind(name));
        let mut found: Vec<_> = alike.map(|b| (b.pos.x, b.pos.y, b.staff_wanted)).collect();
        found.sort_unstable();
        found
    }

    #[track_caller]
    pub(crate) fn assert_status(&self, text: &str) {
        assert!(self.bot.status().contains(text), "no `{text}` in\n{}", self.bot.status());
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let order = self.bot.next_order(&self.world);
            assert_eq!(order.is_some(), self.bot.last_decision().is_some());
            if let Some(order) = order.as_ref().filter(|order| !(self.refuses)(order)) {
                self.obey(order);
            }
            self.log.extend(order);
            self.hire();
            self.world.tick += 1;
        }
    }

    fn with_id(&mut self, id: BuildingId) -> &mut Building {
        self.world.buildings.iter_mut().find(|building| building.id == id).unwrap()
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
