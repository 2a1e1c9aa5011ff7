//! Who can fight, and how the two sides compare.

use crate::{
    Arms, BuildingRole, FlagRole, ForeignUnit, Job, Phase, Pos, Unit, UnitKind, UnitKindId,
    UnitRole, Weapon, World, steps_to,
};

/// An enemy worker this near to one of its own buildings is taken to be at work, and so is one that is
/// three times as far from ours.
const YARD_TILES: u32 = 3;

impl UnitKind {
    /// Its worth in a fight, such that armies of equal sums are about even: by Lanchester's square
    /// law, the root of its hit points times its damage in a given time. Reach counts as more
    /// damage. Without a weapon it is 1 for a warrior, and else 0.
    #[inline]
    pub fn might(&self) -> u32 {
        let Some(weapon) = self.weapon else { return (self.role == UnitRole::Warrior).into() };
        might(self.hp, weapon)
    }
}

impl Arms<'_> {
    /// As [`UnitKind::might`], and 0 without a weapon.
    pub fn might(&self) -> u32 {
        self.weapon.map_or(0, |weapon| might(self.hp, weapon))
    }
}

fn might(hp: u32, weapon: Weapon) -> u32 {
    let reach = weapon.reach.tiles().max(1) * 2 - 1;
    let factors = [hp.max(1), weapon.damage, reach, 1000].map(u64::from);
    let square = factors.into_iter().fold(1, u64::saturating_mul) / u64::from(weapon.ticks.max(1));
    square.isqrt().clamp(1, 1 << 22) as u32
}

impl World {
    /// The team's warriors, and those of its other armed units that are not at work.
    pub fn troops(&self) -> impl Iterator<Item = &Unit> + Clone {
        let is_flag = |id| {
            let post = self.buildings.iter().rfind(|post| post.id == id);
            let role = post.map(|post| self.catalogue.building_role(post.kind));
            matches!(
                role,
                Some(BuildingRole::Flag(FlagRole::War | FlagRole::Retreat | FlagRole::Militia))
            )
        };
        self.units.iter().filter(move |unit| {
            self.fights(unit.kind, || !matches!(unit.job, Job::Working(id) if !is_flag(id)))
        })
    }

    /// The enemies' warriors in sight, and those of their other armed units that are away from home.
    pub fn enemy_troops(&self) -> impl Iterator<Item = &ForeignUnit> + Clone {
        self.foreign_units
            .iter()
            .filter(|unit| self.enemies.contains(&unit.team) && self.is_on_the_warpath(unit))
    }

    /// Whether another team's unit is a warrior, or is armed and away from its home.
    pub fn is_on_the_warpath(&self, unit: &ForeignUnit) -> bool {
        self.fights(unit.kind, || !self.is_at_home(unit))
    }

    /// Where the enemies' workers and warriors in sight are.
    pub fn enemies_on_foot(&self) -> impl Iterator<Item = Pos> {
        let units = self.enemy_units(UnitRole::Worker).chain(self.enemy_units(UnitRole::Warrior));
        units.map(|unit| unit.pos)
    }

    /// How many of the team's average troops it takes to match `enemies`.
    pub fn match_for<'a>(&self, enemies: impl IntoIterator<Item = &'a ForeignUnit>) -> u32 {
        let (heads, theirs) = self.weigh(enemies.into_iter().map(|unit| unit.kind));
        if heads == 0 {
            return 0;
        }
        match self.weigh(self.troops().map(|unit| unit.kind)) {
            (0, _) | (_, 0) => heads,
            (troops, ours) => {
                (theirs * u64::from(troops)).div_ceil(ours).min(u32::MAX.into()) as u32
            }
        }
    }

    /// How many of the enemies' known buildings can shoot at `pos`.
    pub fn towers_over(&self, pos: Pos) -> u32 {
        let towers = self.enemy_buildings().filter(|building| building.phase == Phase::Finished);
        let covered = towers.filter_map(|tower| {
            let kind = self.catalogue.building(tower.kind)?;
            let range = match (kind.weapon, kind.role) {
                (Some(weapon), _) => weapon.reach.tiles(),
                (None, BuildingRole::Shoots) => {
                    kind.levels.get(usize::from(tower.level))?.range.into()
                }
                _ => return None,
            };
            Some(self.foreign_footprint(tower).padded_on(self.grid(), range))
        });
        covered.filter(|area| area.contains(self.grid(), pos)).count() as u32
    }

    /// The number of units and the sum of their might.
    /// Whether one of the team's units has more than half of its hit points. No other worker is called to arms.
    pub fn is_fit(&self, unit: &Unit) -> bool {
        self.catalogue.unit(unit.kind).is_some_and(|kind| unit.hp > kind.hp / 2)
    }

    fn weigh(&self, kinds: impl Iterator<Item = UnitKindId>) -> (u32, u64) {
        let mights = kinds.filter_map(|kind| self.catalogue.unit(kind)).map(UnitKind::might);
        mights.fold((0, 0), |(heads, sum), might| (heads + 1, sum + u64::from(might)))
    }

    #[inline]
    fn fights(&self, kind: UnitKindId, is_spare: impl FnOnce() -> bool) -> bool {
        let kind = self.catalogue.unit(kind);
        kind.is_some_and(|kind| {
            kind.role == UnitRole::Warrior || (kind.weapon.is_some() && is_spare())
        })
    }

    fn is_at_home(&self, unit: &ForeignUnit) -> bool {
        let gap = |pos| self.grid().distance(unit.pos, pos);
        let homes = self.foreign_buildings.iter().filter(|building| building.team == unit.team);
        let Some(home) = homes.min_by_key(|home| gap(home.pos)) else { return false };
        let steps = steps_to(self.grid(), unit.pos, self.foreign_footprint(home));
        steps <= YARD_TILES
            || self.buildings.iter().all(|it| gap(it.pos) / 3 >= steps || self.is_flag(it))
    }
}
