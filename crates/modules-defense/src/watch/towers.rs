//! Where a tower could stand, and what it would be worth.

use context::{Benefit, Force, Venture, prelude::*};

/// Since they cannot move, they count for this share of their strength, in percent.
const STANDING_PERCENT: u64 = 70;
/// A tower stands so far in front of its depot.
const FRONT_TILES: u32 = 2;

/// A tower for the depot nearest to the enemy, which is to have at most so many.
pub(super) fn venture(cx: &mut Context, most: u32) -> Option<Venture> {
    let (world, enemy) = (cx.world, cx.enemy_home());
    let (percent, kind) = best(cx)?;
    let depot =
        world.footprint(world.depots().min_by_key(|it| steps_to(world.grid(), it.pos, enemy))?);
    let standing = cx.towers(depot.origin, FRONT_TILES).count();
    if standing >= most {
        return None;
    }
    let front = nearest_tile(world.grid(), enemy.centre(), depot.padded(FRONT_TILES));
    let lack = cx.lack_for_building(kind, Rect::square(world.grid().normalize(front)?, 1))?;
    let reason =
        Reason::own(format_args!("a tower does {percent}% as well as troops of its price"));
    let strength = cx.books.cost_of(world, kind) * u64::from(percent) * STANDING_PERCENT / 10_000;
    Venture::new(cx, &lack, Benefit::Defence(strength), reason)
}

/// The kind that does best against the enemy's troops for their price, with how it does beside our own
/// troops, in percent. `None` while one is being built.
fn best(cx: &mut Context) -> Option<(u32, BuildingKindId)> {
    let world = cx.world;
    let is_tower = |&id: &_| world.arms(world.team, id).is_some_and(|it| it.weapon.is_some());
    let kinds: Vec<_> = world.catalogue.building_kinds().map(|it| it.0).filter(is_tower).collect();
    let sites = world.buildings.iter().filter(|it| it.phase.is_site()).map(|it| it.kind);
    let is_building = sites.chain(cx.ledger.awaited().map(|it| it.0)).any(|it| kinds.contains(&it));
    if kinds.is_empty() || is_building || world.count(UnitRole::Warrior) == 0 {
        return None;
    }
    let theirs = Some(cx.enemy_force(|it| it.is_troop)).filter(|it| it.count() > 1)?;
    let (stake, cost) = (cx.cost_of(&theirs), |kind: Kind| cx.books.cost_of(world, kind));
    let odds = |kind, funds| {
        Force::default().with_worth(world.arms(world.team, kind), funds, cost(kind)).odds(&theirs)
    };
    let offers = kinds.into_iter().filter_map(|id| {
        let prerequisites =
            cx.lack_for_building(id, cx.home())?.cost.saturating_sub(cost(id.into()));
        Some((odds(id.into(), stake.saturating_sub(prerequisites)), id))
    });
    let troops = odds(cx.books.troops.first()?.0.into(), stake);
    offers.max().map(|(odds, kind)| ((100 * odds / troops.max(1)).min(400), kind))
}
