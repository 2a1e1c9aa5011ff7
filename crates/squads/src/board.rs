//! One tick's picture: who stands where, what is spoken for, and the commands so far.

use std::cell::Cell;

use world::{
    Action, Activity, Arms, Blows, FlagRole, Grid, Pos, Rect, Stock, TileSet, Topology, Travel,
    Unit, UnitKind, UnitKindId, World,
};

use crate::Command;
use crate::census::Census;
use crate::clearing::Clearings;
use crate::foes::Foes;
use crate::ground::Terrain;
use crate::posts::Duty;
use crate::roster::Roster;

pub(crate) struct Board<'a> {
    pub(crate) world: &'a World,
    pub(crate) grid: Grid,
    pub(crate) roster: &'a Roster,
    pub(crate) terrain: &'a Terrain,
    /// With their might, by kind of unit.
    arms: Vec<(Arms<'a>, u32)>,
    blows: Blows,
    pub(crate) friends: Census,
    pub(crate) foes: Foes<'a>,
    /// Where a unit stands, or is about to.
    taken: TileSet,
    /// Where a unit stands that works, fights or waits.
    still: TileSet,
    /// Where a unit or a building is being made.
    pub(crate) works: Vec<Rect>,
    pub(crate) clearings: &'a mut Clearings,
    /// What each of the team's units is doing, commands of this tick included.
    pub(crate) activities: Vec<Option<Activity>>,
    pub(crate) treasury: Stock,
    pub(crate) commands: Vec<Command>,
    /// The moves that may still be imagined in this tick.
    pub(crate) imagination: Cell<u32>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(
        world: &'a World,
        roster: &'a Roster,
        terrain: &'a Terrain,
        clearings: &'a mut Clearings,
        blows: Blows,
    ) -> Self {
        let (grid, places) = (world.grid(), roster.units.iter().map(|unit| unit.pos));
        let strangers = world.foreign_units.iter();
        let arms = world.catalogue.unit_kinds().filter_map(|(id, _)| world.arms(world.team, id));
        let all = roster
            .units
            .iter()
            .map(|it| (it.pos, it.activity))
            .chain(strangers.clone().map(|it| (it.pos, it.activity)));
        let is_at_work = |it: &(_, Option<Activity>)| {
            it.1.is_some_and(|it| !matches!(it.action, Action::Move(_) | Action::BringBack(_)))
        };
        let standing = all.filter(is_at_work).map(|it| it.0);
        let mut board = Self {
            world,
            grid,
            roster,
            terrain,
            arms: arms.map(|arms| (arms, arms.might())).collect(),
            blows,
            friends: Census::new(grid, places.clone()),
            foes: Foes::new(world),
            taken: TileSet::from_tiles(grid, places.chain(strangers.clone().map(|it| it.pos))),
            still: TileSet::from_tiles(grid, standing),
            works: Vec::new(),
            clearings,
            activities: vec![None; roster.units.len()],
            treasury: world.treasury,
            commands: Vec::new(),
            imagination: Cell::new(0),
        };
        for (at, unit) in roster.units.iter().enumerate() {
            unit.activity.into_iter().for_each(|activity| board.note(at, activity));
        }
        let others = strangers.map(|it| it.activity);
        let others = others.chain(world.buildings.iter().map(|it| it.activity));
        let others = others.chain(world.foreign_buildings.iter().map(|it| it.activity));
        others.flatten().for_each(|it| board.claim(it.action));
        board
    }

    pub(crate) fn unit(&self, at: usize) -> &'a Unit {
        &self.roster.units[at]
    }

    /// The world has been checked, so the catalogue has it.
    pub(crate) fn kind(&self, at: usize) -> &'a UnitKind {
        &self.world.catalogue.units[usize::from(self.unit(at).kind.0)]
    }

    pub(crate) fn might(&self, kind: UnitKindId) -> u32 {
        self.arms[usize::from(kind.0)].1
    }

    pub(crate) fn arms(&self, at: usize) -> &Arms<'a> {
        &self.arms[usize::from(self.unit(at).kind.0)].0
    }

    pub(crate) fn can_dodge(&self) -> bool {
        self.blows == Blows::CanBeDodged
    }

    /// The tick until which a blow that `lands` then can be dodged, if it can.
    pub(crate) fn dodging_ends(&self, lands: u32) -> Option<u32> {
        self.can_dodge().then_some(lands)
    }

    /// The sort of flag that the unit `at` serves.
    pub(crate) fn flag(&self, at: usize) -> Option<FlagRole> {
        let Duty::Flag(role) = self.roster.post(at)?.duty? else { return None };
        Some(role)
    }

    pub(crate) fn is_soldier(&self, at: usize) -> bool {
        matches!(self.flag(at), Some(FlagRole::War | FlagRole::Retreat | FlagRole::Militia))
    }

    /// Whether the unit `at` can step to `pos`.
    pub(crate) fn is_free_for(&self, at: usize, pos: Pos) -> bool {
        !self.taken.contains(pos) && (self.kind(at).travel == Travel::Flies || !self.is_wall(pos))
    }

    /// The ticks that so many steps take the unit `at`.
    pub(crate) fn ticks(&self, at: usize, steps: u32) -> u32 {
        self.kind(at).step_ticks.max(1).saturating_mul(steps)
    }

    pub(crate) fn is_wall(&self, pos: Pos) -> bool {
        self.terrain.walls.contains(pos)
    }

    pub(crate) fn is_free(&self, pos: Pos) -> bool {
        !self.is_wall(pos) && !self.taken.contains(pos)
    }

    pub(crate) fn stand(&mut self, at: usize) {
        self.still.insert(self.unit(at).pos);
    }

    pub(crate) fn stands_on(&self, pos: Pos) -> bool {
        self.still.contains(pos)
    }

    /// The team's unit on `pos`.
    pub(crate) fn friend_on(&self, pos: Pos) -> Option<usize> {
        self.friends.near(pos, 0).find(|&at| self.grid.distance(self.unit(at).pos, pos) == 0)
    }

    /// The tiles one step from `pos`, whoever stands there.
    pub(crate) fn exits(&self, pos: Pos) -> impl ExactSizeIterator<Item = Pos> + use<> {
        let (offsets, mut open) = (self.grid.topology().offsets(pos.y), 0_u8);
        let mut tiles = [pos; 8];
        for (side, &(dx, dy)) in offsets.iter().enumerate() {
            if let Some(next) = self.grid.normalize(pos.offset(dx, dy)) {
                tiles[side] = next;
                open |= u8::from(!self.is_wall(next)) << side;
            }
        }
        if self.grid.topology() == Topology::Square8 {
            // A diagonal step passes between two straight ones, which both have to be open.
            let straight = open & 0x0f;
            open &= 0x0f | (straight & (straight >> 1 | straight << 3)) << 4;
        }
        (0..open.count_ones()).map(move |_| {
            let side = open.trailing_zeros() as usize;
            open &= open - 1;
            tiles[side % 8]
        })
    }

    /// The tiles next to `area` on which a unit can stand.
    pub(crate) fn doors(&self, area: Rect) -> impl Iterator<Item = Pos> {
        let around = area.with_neighbours(self.grid);
        around.filter(move |&pos| !self.is_wall(pos) && !area.contains(self.grid, pos))
    }

    /// The tile of `area` that is next to `pos`.
    pub(crate) fn touching(&self, pos: Pos, area: Rect) -> Option<Pos> {
        let is_outside = !area.contains(self.grid, pos);
        self.grid.neighbours(pos).find(|&next| is_outside && area.contains(self.grid, next))
    }

    pub(crate) fn command(&mut self, at: usize, action: Action) {
        let ticks = match (action, self.kind(at).weapon) {
            (Action::Attack(_), Some(weapon)) => weapon.ticks.max(1),
            (Action::Wait, _) => 1,
            _ => self.ticks(at, 1),
        };
        self.note(at, Activity { action, until: self.world.tick.saturating_add(ticks) });
        if matches!(action, Action::Attack(_) | Action::Gather(_)) {
            self.stand(at);
        }
        if action != Action::Wait {
            self.commands.push(Command::Unit(self.unit(at).id, action));
        }
    }

    fn note(&mut self, at: usize, activity: Activity) {
        self.activities[at] = Some(activity);
        self.claim(activity.action);
        if let Action::Attack(tile) = activity.action {
            let (arms, lands) = (*self.arms(at), self.dodging_ends(activity.until));
            self.foes.expect_blow(&arms, tile, lands);
        }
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
        self.works.push(area);
    }
}
