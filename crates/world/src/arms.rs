//! What units and buildings do to each other, with armour, bonuses and research counted in.

use crate::{BuildingKindId, BuildingRole, Reach, TeamId, Travel, UnitKindId, Weapon, World};

/// A tower whose weapon is not stated is taken to strike as hard as so many of the hardest units.
const TOWER_UNITS: u32 = 2;

/// A kind of unit or building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// A kind of unit.
    Unit(UnitKindId),
    /// A kind of building.
    Building(BuildingKindId),
}

impl From<UnitKindId> for Kind {
    fn from(id: UnitKindId) -> Self {
        Self::Unit(id)
    }
}

impl From<BuildingKindId> for Kind {
    fn from(id: BuildingKindId) -> Self {
        Self::Building(id)
    }
}

/// How one team's units or buildings of a kind fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arms<'a> {
    /// Whose they are.
    pub kind: Kind,
    /// Its hit points when whole, at least 1.
    pub hp: u32,
    /// What is taken off each blow at it.
    pub armour: u32,
    /// How it strikes.
    pub weapon: Option<Weapon>,
    /// Whether it flies.
    pub travel: Travel,
    /// How long a step takes; `None` for a building.
    pub step_ticks: Option<u32>,
    bonuses: &'a [(Kind, u32)],
}

impl Arms<'_> {
    /// The hit points that one blow takes from `victim`: at least 1, unless it cannot be struck.
    #[inline]
    pub fn damage_to(&self, victim: &Arms) -> u32 {
        let can_hurt = |weapon: &Weapon| weapon.damage > 0 && weapon.targets.include(victim.travel);
        let Some(weapon) = self.weapon.filter(can_hurt) else { return 0 };
        let bonus = self.bonuses.iter().find(|(kind, _)| *kind == victim.kind).map_or(0, |it| it.1);
        weapon.damage.saturating_add(bonus).saturating_sub(victim.armour).max(1)
    }

    /// How far its weapon carries along a row; 0 if it has none.
    #[inline]
    pub fn reach(&self) -> u32 {
        self.weapon.map_or(0, |weapon| weapon.reach.tiles())
    }

    /// The same, with what `research` adds.
    #[must_use]
    pub fn with(mut self, research: &crate::Research) -> Self {
        if research.improves.contains(&self.kind) {
            self.hp = self.hp.saturating_add(research.hp);
            self.armour = self.armour.saturating_add(research.armour);
            self.weapon
                .iter_mut()
                .for_each(|it| it.damage = it.damage.saturating_add(research.damage));
        }
        self
    }
}

impl World {
    /// How `team`'s units or buildings of `kind` fight. `None` for a flag, or a kind that is not known.
    pub fn arms(&self, team: TeamId, kind: impl Into<Kind>) -> Option<Arms<'_>> {
        let kind = kind.into();
        let (hp, armour, weapon, travel, step_ticks, bonuses) = match kind {
            Kind::Unit(id) => {
                let it = self.catalogue.unit(id)?;
                (
                    it.hp,
                    it.armour,
                    it.weapon,
                    it.travel,
                    Some(it.step_ticks.max(1)),
                    &it.bonuses[..],
                )
            }
            Kind::Building(id) => {
                let (it, level) = (self.catalogue.building(id)?, self.catalogue.level(id, 0)?);
                let shoots = it.role == BuildingRole::Shoots;
                let weapon =
                    it.weapon.or_else(|| shoots.then(|| self.likely_weapon(level.range))?);
                (level.hp, it.armour, weapon, Travel::Walks, None, &[][..])
            }
        };
        let arms = Arms { kind, hp: hp.max(1), armour, weapon, travel, step_ticks, bonuses };
        Some(self.research_of(team).fold(arms, Arms::with))
    }

    fn likely_weapon(&self, range: u8) -> Option<Weapon> {
        let weapons = self.catalogue.units.iter().filter_map(|kind| kind.weapon);
        let hardest =
            weapons.max_by_key(|it| 1000 * u64::from(it.damage) / u64::from(it.ticks.max(1)))?;
        let damage = hardest.damage.saturating_mul(TOWER_UNITS);
        Some(Weapon::new(damage, Reach::Steps(range.max(1)), hardest.ticks))
    }
}
