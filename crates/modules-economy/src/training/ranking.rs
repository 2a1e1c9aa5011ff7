//! Which kinds of troop add most to the army, for their cost, against what the enemy has shown.

use context::{Force, prelude::*};

/// A kind is tried in such numbers that the army grows by this share, in percent, and with at least so many.
const TRIAL_PERCENT: u64 = 60;
const TRIAL_UNITS: u64 = 4;
/// A resource of which the treasury has so many times the highest price counts for a third, while
/// another is short.
const PLENTY: u32 = 4;
/// By the time that the team has so many warriors, the enemy may have some that fly.
const AERIAL_WARRIORS: u32 = 10;
/// A flier is worth at most this share of the best who walks, in percent.
const FLIER_PERCENT: u64 = 115;
/// Where blows cannot be dodged, one who strikes from afar is worth this share of his odds, in percent:
/// narrows and a crowd hold him up less than one who has to close in.
const SHOOTER_PERCENT: u32 = 110;

/// Each armed kind with its worth for its cost, in percent of the best, the best first.
pub(super) fn rank(cx: &mut Context, ranged_percent: Percent) -> Vec<(UnitKindId, u32)> {
    let (world, ours) = (cx.world, cx.force(cx.world.units_of(UnitRole::Warrior)));
    let kinds: Vec<_> =
        trainable(&world.catalogue).map(|(id, kind)| (id, kind, cost(cx, kind))).collect();
    let dearest = kinds.iter().map(|it| it.2).max().unwrap_or(1);
    let trial = (cx.cost_of(&ours) * TRIAL_PERCENT / 100).max(TRIAL_UNITS * dearest);
    let theirs = likely_enemy(cx, cx.cost_of(&ours) + trial);
    let before = ours.fine_odds(&theirs);
    let gain = |&(id, kind, cost): &(_, &UnitKind, u64)| {
        let after =
            ours.clone().with_worth(world.arms(world.team, id), trial, cost).fine_odds(&theirs);
        let is_ranged = kind.weapon.is_some_and(|it| it.reach.tiles() > 1);
        let can_keep_away = is_ranged && world.catalogue.blows == Some(Blows::CanBeDodged);
        let favour = if can_keep_away {
            ranged_percent.get()
        } else if is_ranged {
            SHOOTER_PERCENT
        } else {
            100
        };
        (id, u64::from(after.saturating_sub(before)) * u64::from(favour))
    };
    let mut gains: Vec<_> = kinds.iter().map(gain).collect();
    ground_fliers(&world.catalogue, &mut gains);
    gains.sort_by_key(|&(_, gain)| std::cmp::Reverse(gain));
    let best = gains.first().map_or(0, |it| it.1);
    gains
        .into_iter()
        .map(|(id, gain)| (id, (100 * gain).checked_div(best).unwrap_or(100) as u32))
        .collect()
}

/// Those who fly may be out of the enemy's reach, but they do not keep him from the town.
fn ground_fliers(catalogue: &Catalogue, gains: &mut [(UnitKindId, u64)]) {
    let walks = |id| catalogue.unit(id).is_some_and(|it| it.travel == Travel::Walks);
    if let Some(best) = gains.iter().filter(|it| walks(it.0)).map(|it| it.1).max() {
        for (_, gain) in gains {
            *gain = (best * FLIER_PERCENT / 100 + 1).min(*gain);
        }
    }
}

fn trainable(catalogue: &Catalogue) -> impl Iterator<Item = (UnitKindId, &UnitKind)> + Clone {
    let is_trained = |id| catalogue.buildings.iter().any(|it| it.trains.contains(&id));
    catalogue.unit_kinds().filter(move |&(id, kind)| kind.weapon.is_some() && is_trained(id))
}

/// What one more takes of what is scarce.
fn cost(cx: &Context, kind: &UnitKind) -> u64 {
    let funds = &cx.world.treasury;
    let dearest =
        |id| cx.world.catalogue.units.iter().map(|it| it.price.get(id)).max().unwrap_or(0);
    let is_plenty = |id| funds.get(id) / PLENTY >= dearest(id);
    let counted = |(id, amount): (_, u32)| {
        let is_idle = is_plenty(id) && !cx.books.trips.keys().all(|&other| is_plenty(other));
        (id, if is_idle { amount.div_ceil(3) } else { amount })
    };
    cx.books.cost(&kind.price.iter().map(counted).collect())
}

/// An enemy of this `size`: mostly as he was seen, and for the rest of all that he could field by now.
fn likely_enemy<'a>(cx: &mut Context<'a>, size: u64) -> Force<'a> {
    let (world, home) = (cx.world, cx.enemy_home().centre());
    let seen = cx.enemy_force(|it| it.is_troop).with_share(&cx.enemy_towers(home, u32::MAX), 50);
    let seen_worth = cx.cost_of(&seen);
    let seen_part = (2 * seen_worth).min(size * 4 / 5);
    let scale = (100 * seen_part / seen_worth.max(1)) as u32;
    let may_fly = world.count(UnitRole::Warrior) >= AERIAL_WARRIORS;
    let fielded =
        trainable(&world.catalogue).filter(move |(_, it)| it.travel == Travel::Walks || may_fly);
    let has_warriors = fielded.clone().any(|(_, it)| it.role == UnitRole::Warrior);
    let kinds = fielded.filter(|(_, it)| it.role == UnitRole::Warrior || !has_warriors);
    let (each, team) = (
        (size - seen_part) / kinds.clone().count().max(1) as u64,
        world.enemies.first().copied().unwrap_or(world.team),
    );
    kinds.fold(Force::default().with_share(&seen, scale), |force, (id, _)| {
        force.with_worth(world.arms(team, id), each, cx.books.cost_of(world, id))
    })
}
