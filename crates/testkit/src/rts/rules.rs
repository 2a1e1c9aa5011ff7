//! What commands do in an [`Rts`].

use context::Route;
use context::world::{Action, Activity, Pos, Rect, Stock, UnitKind, UnitKindId};
use squads::Command;

use super::{Rts, kinds::GOLD};

const BUILD_TICKS: u32 = 20;
const CHARGE_TILES: u32 = 6;

impl Rts {
    pub(super) fn kind(&self, kind: UnitKindId) -> &UnitKind {
        self.world.catalogue.unit(kind).expect("the kind is in the catalogue")
    }

    pub(super) fn tick(&mut self, commands: Vec<Command>) {
        for command in &commands {
            self.begin(command);
        }
        self.log.extend(commands);
        (0..self.world.foreign_units.len()).for_each(|at| self.provoke(at));
        self.world.tick += 1;
        self.finish();
        let houses =
            self.world.buildings.iter().filter_map(|it| self.world.catalogue.building(it.kind));
        self.world.population_limit =
            self.world.population_limit.and(Some(houses.map(|kind| kind.houses).sum()));
    }

    fn is_free(&self, pos: Pos) -> bool {
        let (world, catalogue) = (&self.world, &self.world.catalogue);
        let fills = |activity: Option<Activity>| match activity.map(|it| it.action) {
            Some(Action::Move(tile) | Action::Train { exit: tile, .. }) => tile == pos,
            Some(Action::Build { kind, pos: at }) => {
                catalogue.footprint(kind, 0, at).contains(world.grid(), pos)
            }
            _ => false,
        };
        !Route::Walking.obstacles(world).contains(pos)
            && !world.units.iter().any(|it| it.pos == pos || fills(it.activity))
            && !world.foreign_units.iter().any(|it| it.pos == pos || fills(it.activity))
            && !world.buildings.iter().any(|it| fills(it.activity))
    }

    fn begin(&mut self, command: &Command) {
        match *command {
            Command::Unit(id, action) => {
                let at =
                    self.world.units.iter().position(|unit| unit.id == id).expect("the unit lives");
                let unit = self.world.units[at];
                let until = self.admit(Rect::square(unit.pos, 1), Some(unit.kind), action);
                assert_eq!(self.world.units[at].activity.replace(Activity { action, until }), None);
            }
            Command::Building(id, action) => {
                let at = self.world.buildings.iter().position(|it| it.id == id).expect("it stands");
                let until =
                    self.admit(self.world.footprint(&self.world.buildings[at]), None, action);
                assert_eq!(
                    self.world.buildings[at].activity.replace(Activity { action, until }),
                    None
                );
            }
            _ => {}
        }
    }

    /// Checks and charges an action of what stands on `area`, and says when it ends.
    fn admit(&mut self, area: Rect, doer: Option<UnitKindId>, action: Action) -> u32 {
        let (world, grid, free) = (&self.world, self.world.grid(), Stock::default());
        let is_near = |pos| area.with_neighbours(grid).any(|tile| tile == pos);
        let (is_legal, ticks, price) = match (action, doer.map(|kind| self.kind(kind))) {
            (Action::Move(to), Some(doer)) => {
                (is_near(to) && self.is_free(to), doer.step_ticks, free)
            }
            (Action::Gather(at) | Action::BringBack(at), Some(doer)) => {
                (is_near(at), doer.step_ticks, free)
            }
            (Action::Attack(at), Some(UnitKind { weapon: Some(weapon), .. })) => {
                (weapon.reach.covers(grid, area.origin, at), weapon.ticks, free)
            }
            (Action::Build { kind, pos }, Some(_)) => {
                let mut site = world.catalogue.footprint(kind, 0, pos).tiles(grid);
                let is_legal = site.clone().any(is_near) && site.all(|tile| self.is_free(tile));
                (is_legal, BUILD_TICKS, world.catalogue.buildings[usize::from(kind.0)].price)
            }
            (Action::Train { kind, exit }, None) => {
                let kind = self.kind(kind);
                let has_room =
                    world.population_limit.is_none_or(|limit| world.population() < limit);
                let is_legal = is_near(exit)
                    && self.is_free(exit)
                    && has_room
                    && world.has_each(&kind.requires);
                (is_legal, kind.train_ticks, kind.price)
            }
            _ => (false, 0, free),
        };
        assert!(
            is_legal && world.treasury.covers(&price),
            "{action:?} at {}, tick {}",
            area.origin,
            world.tick
        );
        self.world.treasury = self.world.treasury.less(&price);
        self.world.tick + ticks
    }

    fn provoke(&mut self, at: usize) {
        let (enemy, grid) = (self.world.foreign_units[at], self.world.grid());
        let kind = self.kind(enemy.kind);
        let prey = self
            .world
            .units
            .iter()
            .map(|unit| (grid.distance(enemy.pos, unit.pos), unit.pos))
            .min();
        let (None, Some((gap, prey)), Some(weapon)) = (enemy.activity, prey, kind.weapon) else {
            return;
        };
        let steps = grid.neighbours(enemy.pos).filter(|&tile| grid.distance(tile, prey) < gap);
        let step = steps.filter(|&tile| gap <= CHARGE_TILES && self.is_free(tile)).min();
        let blow = weapon
            .reach
            .covers(grid, enemy.pos, prey)
            .then_some((Action::Attack(prey), weapon.ticks));
        let deed = blow.or(step.map(|tile| (Action::Move(tile), kind.step_ticks)));
        let now = self.world.tick;
        self.world.foreign_units[at].activity =
            deed.map(|(action, ticks)| Activity { action, until: now + ticks });
    }

    fn finish(&mut self) {
        let now = self.world.tick;
        let due = |activity: &mut Option<Activity>| {
            activity.take_if(|it| it.until <= now).map(|it| it.action)
        };
        let mut deeds = Vec::new();
        for unit in &mut self.world.units {
            match due(&mut unit.activity) {
                Some(Action::Move(to)) => unit.pos = to,
                Some(Action::Gather(at)) => {
                    let deposit =
                        self.world.deposits.iter_mut().find(|it| it.pos == at && it.amount > 0);
                    unit.cargo = deposit.map(|deposit| deposit.amount -= 1).and(Some(GOLD));
                }
                Some(Action::BringBack(_)) => {
                    let load = Stock::of(unit.cargo.take().expect("it has a load"), 1);
                    self.world.treasury = self.world.treasury.plus(&load);
                }
                other => deeds.extend(other.map(|action| (action, unit.kind))),
            }
        }
        for enemy in &mut self.world.foreign_units {
            match due(&mut enemy.activity) {
                Some(Action::Move(to)) => enemy.pos = to,
                other => deeds.extend(other.map(|action| (action, enemy.kind))),
            }
        }
        let trained = self.world.buildings.iter_mut().filter_map(|it| due(&mut it.activity));
        deeds.extend(trained.map(|action| (action, UnitKindId(0))));
        for (action, doer) in deeds {
            match action {
                Action::Attack(at) => {
                    self.wound(at, self.kind(doer).weapon.map_or(0, |it| it.damage));
                }
                Action::Build { kind, pos } => self.add_building(kind, pos),
                Action::Train { kind, exit } => self.add_unit(kind, exit),
                _ => {}
            }
        }
        self.world.deposits.retain(|deposit| deposit.amount > 0);
    }

    fn wound(&mut self, at: Pos, damage: u32) {
        let (grid, world) = (self.world.grid(), &mut self.world);
        let survives = |is_hit: bool, hp: &mut u32| {
            *hp = hp.saturating_sub(if is_hit { damage } else { 0 });
            *hp > 0
        };
        world.units.retain_mut(|it| survives(it.pos == at, &mut it.hp));
        world.foreign_units.retain_mut(|it| survives(it.pos == at, it.hp.get_or_insert(1)));
        world.foreign_buildings.retain_mut(|it| {
            survives(
                world.catalogue.footprint(it.kind, 0, it.pos).contains(grid, at),
                it.hp.get_or_insert(1),
            )
        });
    }
}
