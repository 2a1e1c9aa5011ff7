//! How well one kind of unit does against others.

use context::world::{UnitKind, World};

/// A duel that takes this many times as long for one side as for the other is as good as free.
const MOST_ODDS: u64 = 16;
const EVEN: u64 = 10_000;

/// How many of the enemy's units one of `kind` is worth, in hundredths. With none in sight, it is
/// measured against every kind that they could field.
pub(super) fn worth(world: &World, kind: &UnitKind) -> u64 {
    let seen = world.enemy_troops().filter_map(|unit| world.catalogue.unit(unit.kind));
    let foes = seen.chain(&world.catalogue.units).filter(|foe| foe.weapon.is_some());
    // By Lanchester's square law, numbers make up for the root of the odds.
    let worths = foes.map(|foe| odds(kind, foe).isqrt() * u64::from(foe.might()));
    let (count, sum) = worths.fold((0, 0), |(count, sum), worth| (count + 1, sum + worth));
    sum / count.max(1)
}

/// How much longer `foe` needs to kill `own` than the other way round, in ten-thousandths.
fn odds(own: &UnitKind, foe: &UnitKind) -> u64 {
    match (ticks_to_kill(own, foe), ticks_to_kill(foe, own)) {
        (Some(ours), Some(theirs)) => (theirs.saturating_mul(EVEN) / ours).min(MOST_ODDS * EVEN),
        (Some(_), None) => MOST_ODDS * EVEN,
        (None, _) => 0,
    }
}

/// The blows, and the walk under fire if the victim has the longer reach.
fn ticks_to_kill(killer: &UnitKind, victim: &UnitKind) -> Option<u64> {
    let weapon = killer.weapon.filter(|weapon| weapon.damage > 0)?;
    let blows = victim.hp.max(1).div_ceil(weapon.damage);
    let walk =
        victim.weapon.map_or(0, |theirs| theirs.reach.tiles().saturating_sub(weapon.reach.tiles()));
    let ticks = |count: u32, each: u32| u64::from(count) * u64::from(each.max(1));
    Some(ticks(blows, weapon.ticks).saturating_add(ticks(walk, killer.step_ticks)))
}
