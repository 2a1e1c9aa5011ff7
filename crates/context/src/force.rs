//! Who wins a fight.

use world::{Arms, Kind, Research, Travel};

/// Units are counted in so many parts, so that a sum of money can be spread over them.
const PARTS: u64 = 16;
/// The time that it takes to kill what cannot be hurt.
const NEVER: u64 = 1 << 40;
/// Fliers that cannot be struck count as so many times as tough, while there are others that can.
const OUT_OF_REACH: u64 = 3;
/// A side of n units has room for this share of the root of n in each rank that reaches the enemy.
const FRONT_PERCENT: u64 = 180;

/// Units and towers that fight together.
///
/// ```
/// use context::{Force, world::*};
///
/// let mut kinds = Catalogue::default();
/// let knight = UnitKind::new("knight", UnitRole::Warrior).armed(9, Weapon::new(3, Reach::Steps(1), 1));
/// let knight = kinds.add_unit(knight)?;
/// let world = World::open(kinds, Grid::new(9, 9, Topology::Hex, Wrap::None)?, |_| false);
/// let knights = |count| Force::default().with_worth(world.arms(TeamId(0), knight), count, 1);
/// assert_eq!(knights(4).odds(&knights(4)), 100);
/// // Less than 200, since not all eight can get at the enemy.
/// assert!((150..200).contains(&knights(8).odds(&knights(4))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Force<'a>(Vec<Group<'a>>);

/// [Odds](Force::odds) as a status gives them, such as `odds of 140%`.
#[derive(Clone, Copy, Debug)]
pub struct Odds(pub u32);

impl std::fmt::Display for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Force::CERTAIN.. => f.write_str("overwhelming odds"),
            odds => write!(f, "odds of {odds}%"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Group<'a> {
    arms: Arms<'a>,
    parts: u64,
    /// Summed over the parts.
    hp: u64,
}

impl<'a> Force<'a> {
    /// The odds against an enemy who cannot strike back.
    const CERTAIN: u32 = 100_000;

    /// Adds one with so many hit points, or else a whole one. Without a weapon it counts for nothing.
    pub fn add(&mut self, arms: Option<Arms<'a>>, hp: Option<u32>) {
        if let Some(arms) = arms {
            self.join(Group { arms, parts: PARTS, hp: PARTS * u64::from(hp.unwrap_or(arms.hp)) });
        }
    }

    /// The same, and `other` too.
    #[must_use]
    pub fn with(self, other: &Self) -> Self {
        self.with_share(other, 100)
    }

    /// The same, and as many more as `funds` buy at `price`, fractions included.
    #[must_use]
    pub fn with_worth(mut self, arms: Option<Arms<'a>>, funds: u64, price: u64) -> Self {
        let parts = (funds.saturating_mul(PARTS) / price.max(1)).min(1 << 18);
        if let Some(arms) = arms {
            self.join(Group { arms, parts, hp: parts * u64::from(arms.hp) });
        }
        self
    }

    /// The same, and so many percent of `other`.
    #[must_use]
    pub fn with_share(mut self, other: &Self, percent: u32) -> Self {
        for group in &other.0 {
            let parts = (group.parts * u64::from(percent) / 100).min(1 << 18);
            self.join(Group {
                arms: group.arms,
                parts,
                hp: (group.hp / group.parts).saturating_mul(parts),
            });
        }
        self
    }

    /// The same, once `research` is done.
    #[must_use]
    pub fn improved(mut self, research: &Research) -> Self {
        for group in &mut self.0 {
            let better = group.arms.with(research);
            group.hp = group.hp.saturating_add(group.parts * u64::from(better.hp - group.arms.hp));
            group.arms = better;
        }
        self
    }

    fn join(&mut self, new: Group<'a>) {
        if new.arms.weapon.is_none() || new.parts == 0 {
            return;
        }
        match self.0.iter_mut().find(|group| group.arms.kind == new.arms.kind) {
            Some(group) => {
                group.parts = (group.parts + new.parts).min(1 << 20);
                group.hp = group.hp.saturating_add(new.hp);
            }
            None => self.0.push(new),
        }
    }

    /// How many they are, rounded up.
    pub fn count(&self) -> u32 {
        self.parts().div_ceil(PARTS) as u32
    }

    /// The sum over all of them of what `each` gives for one of a kind.
    pub fn sum(&self, each: impl Fn(Kind) -> u64) -> u64 {
        let sums = self.0.iter().map(|it| each(it.arms.kind).saturating_mul(it.parts) / PARTS);
        sums.fold(0, u64::saturating_add)
    }

    fn parts(&self) -> u64 {
        self.0.iter().map(|group| group.parts).sum()
    }

    /// How many times as strong as `enemy` it is, in percent: 200 would be a match for about twice as many.
    ///
    /// This is Lanchester's square law over whole blows, with armour, bonuses and wounds, the walk
    /// under the fire of a longer reach, and the ranks that cannot get at the enemy.
    pub fn odds(&self, enemy: &Self) -> u32 {
        self.fine_odds(enemy).div_ceil(100)
    }

    /// The [`odds`](Self::odds) in hundredths of a percent, for comparing forces that differ little.
    pub fn fine_odds(&self, enemy: &Self) -> u32 {
        let (ours, theirs) = (self.time_to_beat(enemy), enemy.time_to_beat(self));
        match (self.0.is_empty(), enemy.0.is_empty()) {
            (_, true) => 100 * Self::CERTAIN,
            (true, _) => 0,
            _ => {
                let square = u128::from(theirs.max(1)) * 100_000_000 / u128::from(ours.max(1));
                square.isqrt().min((100 * Self::CERTAIN).into()) as u32
            }
        }
    }

    /// How long it is under the fire of `enemy`, if it loses none, in 256ths of a tick.
    fn time_to_beat(&self, enemy: &Self) -> u64 {
        let is_harmful = |foe: &&Group| self.0.iter().any(|own| foe.damage_to(own) > 0);
        let (foes, all) = (enemy.0.iter().filter(is_harmful), self.parts().max(1));
        let heads = foes.clone().map(|foe| foe.parts).sum::<u64>().max(1);
        if foes.clone().next().is_some()
            && foes.clone().all(|foe| self.0.iter().all(|own| own.damage_to(foe) == 0))
        {
            return NEVER;
        }
        let killing = foes.clone().map(|foe| self.time_to_kill(foe)).fold(0, u64::saturating_add);
        let walks = foes.flat_map(|foe| {
            self.0.iter().map(move |own| own.walk_to(foe) * own.parts / all * foe.parts / heads)
        });
        // The last of few strikes until the end, where many are halved on average.
        killing.saturating_mul(heads + PARTS) / heads + 2 * walks.sum::<u64>()
    }

    fn time_to_kill(&self, foe: &Group) -> u64 {
        if foe.arms.travel == Travel::Flies && self.0.iter().all(|own| own.damage_to(foe) == 0) {
            // Safe as they are, a few fliers do not save those beside them.
            let mut grounded = *foe;
            grounded.arms.travel = Travel::Walks;
            return self.time_to_kill(&grounded) * OUT_OF_REACH;
        }
        let (all, hp) = (self.parts().max(1), (foe.hp / foe.parts).max(1));
        let rank = FRONT_PERCENT * (all * PARTS).isqrt() / 100;
        let rates = self.0.iter().filter(|own| own.damage_to(foe) > 0).map(|own| {
            let blow_ticks = own.arms.weapon.map_or(1, |weapon| weapon.ticks.max(1));
            let ticks = hp.div_ceil(own.damage_to(foe).into()).saturating_mul(blow_ticks.into());
            (self.fighting(own, rank).max(1) << 32) / ticks
        });
        (foe.parts << 40).checked_div(rates.sum()).map_or(NEVER, |time| time.min(NEVER))
    }

    /// The parts of `own` that get at the enemy, with so many in a `rank`. Those of a longer reach stand
    /// behind, and take no room from them.
    fn fighting(&self, own: &Group, rank: u64) -> u64 {
        let ranks = |group: &Group| u64::from(group.arms.reach().max(1));
        let rivals = self.0.iter().filter(|it| ranks(it) <= ranks(own));
        let crowd: u64 = rivals.map(|it| it.parts).sum();
        own.parts * crowd.min(rank * ranks(own)) / crowd.max(1)
    }
}

impl Group<'_> {
    /// A tower does nothing to what outranges it.
    fn damage_to(&self, other: &Self) -> u32 {
        let is_outranged = self.arms.step_ticks.is_none() && self.arms.reach() < other.arms.reach();
        if is_outranged { 0 } else { self.arms.damage_to(&other.arms) }
    }

    /// How long it walks under the fire of `foe`, in 256ths of a tick.
    fn walk_to(&self, foe: &Self) -> u64 {
        let steps = foe.arms.reach().saturating_sub(self.arms.reach());
        256 * u64::from(steps) * u64::from(self.arms.step_ticks.unwrap_or(0).min(1 << 16))
    }
}

#[cfg(test)]
mod tests {
    use world::{
        Catalogue, Grid, Reach, TeamId, Topology, UnitKind, UnitRole, Weapon, World, Wrap,
    };

    use super::*;

    #[test]
    fn shooters_take_no_room_from_a_full_front() {
        let mut kinds = Catalogue::default();
        let [knight, slinger] =
            [("knight", 90, 1, 1), ("slinger", 1, 3, 500)].map(|(name, hp, reach, ticks)| {
                let weapon = Weapon::new(9, Reach::Steps(reach), ticks);
                kinds.add_unit(UnitKind::new(name, UnitRole::Warrior).armed(hp, weapon)).unwrap()
            });
        let grid = Grid::new(9, 9, Topology::Square8, Wrap::None).unwrap();
        let world = World::open(kinds, grid, |_| false);
        let thirty = |kind| Force::default().with_worth(world.arms(TeamId(0), kind), 30, 1);
        assert!(thirty(knight).with(&thirty(slinger)).odds(&thirty(knight)) >= 100);
    }
}
