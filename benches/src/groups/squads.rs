//! A tick of the squads with 500 units on 256², among 3,000 trees. No other library does their work.

use anyhow::{Result, ensure};
use squads::orders::Order;
#[allow(clippy::wildcard_imports, reason = "a game uses most of them")]
use squads::world::*;
use squads::{Command, Errand, Squads};

use crate::maps::Map;
use crate::report::Row;
use crate::timing::microseconds;

const SIDE: i32 = 256;
const TICKS: u32 = 600;
/// Each tick keeps the best of so many identical games.
const GAMES: usize = 3;
const GROUP: usize = 25;
const WOOD: ResourceId = ResourceId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scene {
    /// 20 groups cross the map, and turn back.
    March,
    /// 10 groups do, and 250 workers fell trees for 10 depots.
    Town,
    /// Those 10 groups attack 250 soldiers who hold the middle.
    Battle,
}

/// The mean and the worst tick of each scene, with quick and with slow deeds.
pub(super) fn rows(_: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for scene in [Scene::March, Scene::Town, Scene::Battle] {
        for pace in [1, 8] {
            let mut best = vec![f64::INFINITY; TICKS as usize];
            for _ in 0..GAMES {
                let times = Game::new(scene, pace)?.play()?;
                best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
            }
            let row = |what, ours_us| Row {
                group: "squads".into(),
                case: format!("{scene:?}, {pace} ticks a step, {what}").to_lowercase(),
                ours_us,
                peers_us: [].into(),
            };

            rows.push(row("mean", best.iter().sum::<f64>() / best.len() as f64));
            rows.push(row("worst", best.iter().copied().fold(0.0, f64::max)));
        }
    }
    Ok(rows)
}

/// Every deed takes `pace` ticks. Blows hurt nobody, so that a battle lasts.
struct Game {
    scene: Scene,
    pace: u32,
    world: World,
    squads: Squads,
}

impl Game {
    fn new(scene: Scene, pace: u32) -> Result<Self> {
        let mut kinds = Catalogue::default();
        kinds.add_resource(ResourceKind::new("wood", ResourceRole::Material, Growth::Finite))?;
        let mut add_unit = |role, reach| {
            let weapon = Weapon::new(1, Reach::Steps(reach), pace);
            let mut kind = UnitKind::new("unit", role).armed(5, weapon);
            kind.step_ticks = pace;
            kinds.add_unit(kind)
        };
        let worker = add_unit(UnitRole::Worker, 1)?;
        let troops = [add_unit(UnitRole::Warrior, 1)?, add_unit(UnitRole::Warrior, 4)?];
        let mut depot = BuildingKind::new("depot", BuildingRole::Other, vec![Level::new(3, 100)]);
        depot.accepts.push(WOOD);
        let depot = kinds.add_building(depot)?;

        let grid = Grid::new(SIDE as u32, SIDE as u32, Topology::Square8, Wrap::None)?;
        let is_rock = |pos: Pos| pos.y % 64 == 40 && pos.x % 32 > 3;
        let (mut world, mut squads) = (World::open(kinds, grid, is_rock), Squads::default());
        let block = |x, y, side| Rect::square(Pos::new(x, y), side).tiles(grid);
        for grove in 0..30 {
            let trees = block(4 + 25 * (grove % 10), [24, 84, 184][grove as usize / 10], 10);
            world.deposits.extend(trees.map(|pos| Deposit::new(pos, WOOD, 5)));
        }
        for (x, id) in (0..10).map(|town| 4 + 25 * town).zip((0..).map(BuildingId)) {
            let kinds = |at: usize| troops[at % 2];
            let soldiers = block(x, 110, 5).enumerate().map(|(at, pos)| (kinds(at), pos));
            let others = block(x, 8, 5).map(|pos| (worker, pos));
            for (kind, pos) in soldiers.chain(others) {
                world
                    .units
                    .push(Unit::new(kind, pos, 5).numbered(UnitId(world.units.len() as u32)));
            }
            world.buildings.push(Building::new(id, depot, Pos::new(x + 3, 16), 100));
            squads.obey(Order::SetStaff { id, staff: GROUP as u8 })?;
            let foes = block(x, 126, 5).enumerate().filter(|_| scene == Scene::Battle);
            world
                .foreign_units
                .extend(foes.map(|(at, pos)| ForeignUnit::new(TeamId(1), kinds(at), pos)));
        }
        squads.read_map(&world, None)?;
        Ok(Self { scene, pace, world, squads })
    }

    /// The microseconds of each tick.
    fn play(mut self) -> Result<Vec<f64>> {
        let (mut times, mut deeds) = (Vec::new(), 0);
        for tick in 0..TICKS {
            if tick.is_multiple_of(TICKS / 2) {
                self.send_groups(if tick == 0 { 246 } else { 60 })?;
            }
            let mut commands = Ok(Vec::new());
            times.push(microseconds(|| commands = self.squads.commands(&self.world)));
            for (id, action) in commands?.iter().filter_map(Command::action) {
                self.world.units[id as usize].activity =
                    Some(Activity { action, until: tick + self.pace });
                deeds += 1;
            }
            self.end_tick();
        }
        ensure!(deeds > 100 * TICKS / self.pace, "the units of {:?} stand idle", self.scene);
        ensure!(self.scene == Scene::March || self.world.treasury.total() > 0, "no wood came home");
        Ok(times)
    }

    fn send_groups(&mut self, row: i32) -> Result<()> {
        for (group, number) in self.world.units.chunks(GROUP).zip(0..) {
            let ids: Vec<_> = group.iter().map(|unit| unit.id).collect();
            let errand = match self.scene {
                Scene::Town | Scene::Battle if number % 2 == 1 => continue,
                Scene::March | Scene::Town => Errand::Move(Pos::new(SIDE - 10 - 12 * number, row)),
                Scene::Battle => Errand::AttackMove(Pos::new(6 + 25 * (number / 2), 128)),
            };
            self.squads.send(&self.world, &ids, errand)?;
        }
        Ok(())
    }

    fn end_tick(&mut self) {
        let World { tick, units, deposits, treasury, .. } = &mut self.world;
        *tick += 1;
        for unit in units {
            match unit.activity.take_if(|it| it.until <= *tick).map(|it| it.action) {
                Some(Action::Move(to)) => unit.pos = to,
                Some(Action::Gather(at)) => {
                    let tree = deposits.iter_mut().find(|it| it.pos == at && it.amount > 0);
                    unit.cargo = tree.map(|tree| tree.amount -= 1).and(Some(WOOD));
                }
                Some(Action::BringBack(_)) => {
                    (unit.cargo, *treasury) = (None, treasury.plus(&Stock::of(WOOD, 1)));
                }
                _ => {}
            }
        }
        deposits.retain(|tree| tree.amount > 0);
    }
}
