//! Where towers do more than troops for their price.

use context::{Force, Odds, Wish, prelude::*};

/// Since they cannot move, they have to be worth this share of troops, in percent.
const MARGIN_PERCENT: u32 = 130;
/// A tower stands so far in front of its depot.
const FRONT_TILES: u32 = 2;

/// A tower for the depot nearest to the enemy, which is to have at most so many: if the town is pressed,
/// or that is a new depot with none.
pub(super) fn wish(cx: &mut Context, most: u32) -> Option<Wish> {
    let (world, enemy, is_pressed) = (cx.world, cx.enemy_home(), cx.outlook.is_pressed);
    let (odds, kind) = best(cx)?;
    let depot =
        world.footprint(world.depots().min_by_key(|it| steps_to(world.grid(), it.pos, enemy))?);
    let standing = cx.towers(depot.origin, FRONT_TILES).count();
    if standing >= most || !(is_pressed || (standing == 0 && depot != cx.home())) {
        return None;
    }
    let front = nearest_tile(world.grid(), enemy.centre(), depot.padded(FRONT_TILES));
    let project =
        cx.lack_for_building(kind, Rect::square(world.grid().normalize(front)?, 1))?.next(cx)?;
    let reason = Reason::own(format_args!("towers of his army's price would have {}", Odds(odds)));
    Some(Wish {
        project,
        priority: if is_pressed { Priority::High } else { Priority::Medium },
        reason,
    })
}

/// The kind that does best against the enemy's troops for their price, with its odds, if it beats our
/// own troops at that and none is being built.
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
    offers.max().filter(|it| 100 * it.0 >= MARGIN_PERCENT * troops)
}
