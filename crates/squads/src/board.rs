//! One tick's picture: who stands where, what is spoken for, and the commands so far.

use routes::{Corners, Movement, Trip};
use world::{
    Action, Activity, Building, Footing, Grid, Job, Pos, Rect, Stock, TileSet, Unit, UnitKind,
    World,
};

use crate::posts::is_plan;
use crate::{Command, Work};

/// What it costs to enter a tile, in steps: a free one, one that will be free soon, and one that must be cleared.
const OPEN: u16 = 2;
const PASSING: u16 = 5;
const HELD: u16 = 12;

pub(crate) struct Board<'a> {
    pub(crate) world: &'a World,
    pub(crate) grid: Grid,
    /// Where no unit can go.
    pub(crate) walls: TileSet,
    /// Where a unit stands, or is about to.
    taken: TileSet,
    /// Those of them that will not be free soon, and the planned sites.
    held: TileSet,
    /// What each of the team's units is doing, commands of this tick included.
    pub(crate) activities: Vec<Option<Activity>>,
    pub(crate) treasury: Stock,
    pub(crate) commands: Vec<Command>,
    /// What may still be done in this tick.
    pub(crate) allowance: Work,
}

impl<'a> Board<'a> {
    pub(crate) fn new(world: &'a World, allowance: Work) -> Self {
        let grid = world.grid();
        let mut board = Self {
            world,
            grid,
            walls: walls(world),
            taken: TileSet::new(grid),
            held: TileSet::new(grid),
            activities: world.units.iter().map(|unit| unit.activity).collect(),
            treasury: world.treasury,
            commands: Vec::new(),
            allowance,
        };
        let own = world.units.iter().map(|unit| (unit.pos, unit.activity));
        for (pos, activity) in
            own.chain(world.foreign_units.iter().map(|unit| (unit.pos, unit.activity)))
        {
            board.taken.insert(pos);
            if !activity.is_some_and(|it| matches!(it.action, Action::Move(_))) {
                board.held.insert(pos);
            }
            board.claim(activity.map_or(Action::Wait, |it| it.action));
        }
        let own = world.buildings.iter().map(|building| building.activity);
        let busy = own.chain(world.foreign_buildings.iter().map(|building| building.activity));
        busy.flatten().for_each(|it| board.claim(it.action));
        for plan in world.buildings.iter().filter(|post| is_plan(post)) {
            board.held.insert_rect(world.footprint(plan));
        }
        board
    }

    /// Keeps others off the tiles that `action` will fill.
    pub(crate) fn claim(&mut self, action: Action) {
        let area = match action {
            Action::Move(pos) => return self.taken.extend([pos]),
            Action::Train { exit, .. } => Rect::square(exit, 1),
            Action::Build { kind, pos } => self.world.catalogue.footprint(kind, 0, pos),
            _ => return,
        };
        self.taken.insert_rect(area);
        self.held.insert_rect(area);
    }

    pub(crate) fn is_free(&self, pos: Pos) -> bool {
        !self.walls.contains(pos) && !self.taken.contains(pos)
    }

    pub(crate) fn unit(&self, at: usize) -> &'a Unit {
        &self.world.units[at]
    }

    pub(crate) fn kind(&self, at: usize) -> Option<&'a UnitKind> {
        self.world.catalogue.unit(self.unit(at).kind)
    }

    pub(crate) fn post(&self, at: usize) -> Option<&'a Building> {
        self.world.buildings.iter().find(|post| self.unit(at).job == Job::Working(post.id))
    }

    /// The team's unit on `pos`, if it is not busy.
    pub(crate) fn idler_on(&self, pos: Pos) -> Option<usize> {
        let mut units = self.world.units.iter().zip(&self.activities);
        units.position(|(unit, activity)| unit.pos == pos && activity.is_none())
    }

    /// The tiles next to `pos` that are no walls and lie past no wall's corner.
    pub(crate) fn exits(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let has_corners = self.grid.topology() == world::Topology::Square8;
        self.grid.neighbours(pos).filter(move |&next| {
            let corners = [Pos::new(pos.x, next.y), Pos::new(next.x, pos.y)];
            let is_cut = has_corners
                && corners.iter().any(|&corner| corner != pos && self.walls.contains(corner));
            !self.walls.contains(next) && !is_cut
        })
    }

    /// The tiles next to `area` on which a unit can stand.
    pub(crate) fn doors(&self, area: Rect) -> impl Iterator<Item = Pos> {
        let around = area.with_neighbours(self.grid);
        around.filter(move |&pos| !self.walls.contains(pos) && !area.contains(self.grid, pos))
    }

    /// The tile of `area` that is next to `pos`.
    pub(crate) fn touching(&self, pos: Pos, area: Rect) -> Option<Pos> {
        let is_outside = !area.contains(self.grid, pos);
        self.grid.neighbours(pos).find(|&next| is_outside && area.contains(self.grid, next))
    }

    /// The first step to the nearest of `goals`, or as near as can be. It goes round a crowd if
    /// that is not far.
    pub(crate) fn step(&mut self, from: Pos, goals: &[Pos]) -> Option<Pos> {
        self.allowance.searches = self.allowance.searches.checked_sub(1)?;
        let cost = |pos| match (self.held.contains(pos), self.taken.contains(pos)) {
            (true, _) => HELD,
            (_, true) => PASSING,
            _ => OPEN,
        };
        let movement =
            Movement::new().obstacles(&self.walls).tile_costs(&cost).corners(Corners::BothOpen);
        let route = routes::find(self.grid, movement, Trip::to_any(from, goals).or_nearest());
        route.ok()??.tiles().get(1).copied()
    }

    pub(crate) fn command(&mut self, at: usize, action: Action) {
        let (unit, kind) = (self.unit(at), self.kind(at));
        let ticks = match action {
            Action::Attack(_) => kind.and_then(|kind| kind.weapon).map(|weapon| weapon.ticks),
            Action::Wait => None,
            _ => kind.map(|kind| kind.step_ticks),
        };
        let until = self.world.tick.saturating_add(ticks.unwrap_or(1).max(1));
        self.activities[at] = Some(Activity { action, until });
        self.claim(action);
        if matches!(action, Action::Move(_)) {
            self.held.remove(unit.pos);
        }
        if action != Action::Wait {
            self.commands.push(Command::Unit(unit.id, action));
        }
    }

    /// Takes `price` from what is left in this tick, if that covers it.
    pub(crate) fn pay(&mut self, price: &Stock) -> bool {
        let is_covered = self.treasury.covers(price);
        if is_covered {
            self.treasury = self.treasury.less(price);
        }
        is_covered
    }
}

fn walls(world: &World) -> TileSet {
    let mut walls = world.map.terrain(Footing::Impassable).clone();
    walls.union_with(world.map.terrain(Footing::Water));
    walls.union_with(world.map.any_resource());
    walls.extend(world.deposits.iter().map(|deposit| deposit.pos));
    let own = world.buildings.iter().filter(|post| !is_plan(post)).map(|it| world.footprint(it));
    let foreign = world.foreign_buildings.iter().map(|it| world.foreign_footprint(it));
    own.chain(foreign).for_each(|area| walls.insert_rect(area));
    walls
}
