//! The enemy's units and buildings in one tick.

use world::{Action, Activity, Arms, Grid, Kind, Phase, Pos, Rect, TeamId, UnitId, World};

use crate::census::Census;

/// An enemy unit or building.
pub(crate) struct Foe<'a> {
    pub(crate) area: Rect,
    /// `None` for a building.
    pub(crate) id: Option<UnitId>,
    pub(crate) arms: Arms<'a>,
    pub(crate) might: u32,
    pub(crate) hp: u32,
    pub(crate) activity: Option<Activity>,
    /// What the team's blows under way will take.
    pub(crate) doomed_hp: u32,
}

pub(crate) struct Foes<'a> {
    grid: Grid,
    all: Vec<Foe<'a>>,
    census: Census,
    /// The most steps from a foe's middle to its edge.
    bulk: u32,
    pub(crate) longest_reach: u32,
}

/// The arms and might of each team's kinds, as far as they have been asked for.
struct Armoury<'a> {
    world: &'a World,
    known: Vec<(TeamId, Arms<'a>, u32)>,
}

impl<'a> Armoury<'a> {
    fn foe(&mut self, team: TeamId, kind: Kind, area: Rect) -> Option<Foe<'a>> {
        let known = self.known.iter().find(|it| (it.0, it.1.kind) == (team, kind)).copied();
        let (_, arms, might) = known.or_else(|| {
            let arms = self.world.arms(team, kind)?;
            Some(*self.known.push_mut((team, arms, arms.might())))
        })?;
        Some(Foe { area, id: None, arms, might, hp: arms.hp, activity: None, doomed_hp: 0 })
    }
}

impl<'a> Foes<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let mut armoury = Armoury { world, known: Vec::new() };
        let mut all = Vec::with_capacity(world.foreign_units.len() + world.foreign_buildings.len());
        let units = world.foreign_units.iter().filter(|unit| world.enemies.contains(&unit.team));
        all.extend(units.filter_map(|unit| {
            let foe = armoury.foe(unit.team, unit.kind.into(), Rect::square(unit.pos, 1))?;
            let (id, hp) = (Some(unit.id), unit.hp.unwrap_or(foe.hp));
            Some(Foe { id, hp, activity: unit.activity, ..foe })
        }));
        all.extend(world.enemy_buildings().filter_map(|it| {
            let mut foe = armoury.foe(it.team, it.kind.into(), world.foreign_footprint(it))?;
            if it.phase != Phase::Finished {
                (foe.arms.weapon, foe.might) = (None, 0);
            }
            Some(Foe { hp: it.hp.unwrap_or(u32::MAX), ..foe })
        }));
        let grid = world.grid();
        let census = Census::new(grid, all.iter().map(|foe| foe.area.centre()));
        let bulk =
            all.iter().map(|foe| foe.area.width.max(foe.area.height) & !1).max().unwrap_or(0);
        let longest_reach = armoury.known.iter().map(|it| it.1.reach()).max().unwrap_or(0);
        Self { grid, all, census, bulk, longest_reach }
    }

    /// All that have a tile within `steps` of `pos`, and some more.
    #[inline]
    pub(crate) fn near(&self, pos: Pos, steps: u32) -> impl Iterator<Item = &Foe<'a>> + Clone {
        self.census.near(pos, steps.saturating_add(self.bulk)).map(|at| &self.all[at])
    }

    pub(crate) fn is_armed_on(&self, tile: Pos) -> bool {
        self.near(tile, 0).any(|foe| foe.is_armed() && foe.area.contains(self.grid, tile))
    }

    /// Notes a blow of `striker` at `tile`, which misses whoever has left by the tick `lands`.
    pub(crate) fn expect_blow(&mut self, striker: &Arms, tile: Pos, lands: Option<u32>) {
        for at in self.census.near(tile, self.bulk) {
            let foe = &mut self.all[at];
            if foe.area.contains(self.grid, tile) && lands.is_none_or(|it| foe.stays_past(it)) {
                foe.doomed_hp = foe.doomed_hp.saturating_add(striker.damage_to(&foe.arms));
            }
        }
    }
}

impl Foe<'_> {
    pub(crate) fn stays_past(&self, tick: u32) -> bool {
        !matches!(self.activity, Some(Activity { action: Action::Move(_), until }) if until <= tick)
    }

    pub(crate) const fn is_armed(&self) -> bool {
        self.arms.weapon.is_some()
    }

    pub(crate) const fn is_building(&self) -> bool {
        self.id.is_none()
    }

    #[inline]
    pub(crate) fn gap(&self, grid: Grid, from: Pos) -> u32 {
        world::steps_to(grid, from, self.area)
    }
}
