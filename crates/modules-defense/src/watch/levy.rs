//! Who is called to an attack on the town.

use context::{Force, prelude::*};

/// An enemy this near to a building or a gatherers' flag, beyond his reach, raises the alarm.
const ALARM_TILES: u32 = 9;
/// A fight is at hand within twice this.
pub(super) const BATTLE_TILES: u32 = 8;
/// Enemies this near to the first take part. Workers come from so far beyond his reach, and troops from so far.
const COMPANY_TILES: u32 = 12;
const HANDS_TILES: u32 = 20;
const CALL_TILES: u32 = 24;
/// Workers have to be called while he is still this far from the army, beyond his reach.
const WARNING_TILES: u32 = 10;
/// That holds for a fight this near to a depot, while he has come nearer within so many steps.
const GROUND_TILES: u32 = 13;
const CLOSING_STEPS: u32 = 3;
/// Workers take up arms when the enemy is this near to the yard, beyond his reach; sooner against a host.
const YARD_TILES: u32 = 3;
const HOST_TILES: u32 = 4;
/// The yard is the buildings this near to a depot.
const BESIDE_TILES: u32 = 4;
/// Troops are called until the odds are the first, unless they cannot reach the second.
const TROOP_ODDS: [u32; 2] = [250, 150];
/// Workers are called until the odds are the first, unless the troops have the second alone.
const MILITIA_ODDS: [u32; 2] = [200, 130];
/// Below these odds workers are of more use alive, if they have another depot to go to.
const HOPELESS_ODDS: u32 = 70;
/// Once called, they stay until the odds are so many points beyond either bound.
const RESOLVE_POINTS: u32 = 20;

/// What is remembered of an alarm from turn to turn.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Alert {
    /// From the army to the enemy's nearest troop, and when that last shrank.
    gap: Option<u32>,
    closed_at: u32,
    pub(super) are_workers_up: bool,
}

impl Alert {
    pub(super) fn follow(&mut self, cx: &Context) {
        let front = cx.outlook.front.unwrap_or_else(|| cx.home().centre());
        let gap = cx.world.enemy_troops().map(|it| cx.world.grid().distance(it.pos, front)).min();
        if gap.is_some_and(|gap| self.gap.is_none_or(|former| gap < former)) {
            self.closed_at = cx.world.tick;
        }
        self.gap = gap;
    }

    /// An army that only stands near is no reason to stop work.
    fn is_closing(self, cx: &Context) -> bool {
        cx.since(self.closed_at) <= CLOSING_STEPS * cx.world.step_ticks()
    }
}

#[derive(Default)]
pub(super) struct Levy {
    pub(super) troops: u32,
    pub(super) workers: u32,
    pub(super) odds: u32,
}

/// Of the enemy's troops that are about to strike a building or a gatherer, the nearest to `former`.
pub(super) fn alarm(world: &World, former: Pos) -> Option<&ForeignUnit> {
    let flags =
        world.finished(BuildingRole::Flag(FlagRole::Gathering)).map(|it| Rect::square(it.pos, 1));
    let areas: Vec<_> = world.town().chain(flags).collect();
    let is_inside = |it: &&ForeignUnit| {
        let reach = world.catalogue.reach(it.kind);
        reach > 0
            && areas.iter().any(|&area| steps_to(world.grid(), it.pos, area) <= reach + ALARM_TILES)
    };
    world.enemy_troops().filter(is_inside).min_by_key(|it| world.grid().distance(former, it.pos))
}

impl Levy {
    /// Against `enemy` and those around him, with at most this share of the workers.
    pub(super) fn against(
        cx: &mut Context,
        enemy: &ForeignUnit,
        share: Percent,
        alert: Alert,
    ) -> Self {
        let (world, towers) = (cx.world, cx.towers(enemy.pos, 0));
        let gap = |pos| world.grid().distance(enemy.pos, pos);
        let theirs = cx.enemy_force(|it| {
            it.tick == world.tick && it.is_troop && gap(it.unit.pos) <= COMPANY_TILES
        });
        let mut near: Vec<_> = world.units.iter().filter(|it| gap(it.pos) <= CALL_TILES).collect();
        near.sort_by_key(|it| gap(it.pos));
        let (mut hands, soldiers): (Vec<_>, Vec<_>) =
            near.into_iter().partition(|it| world.catalogue.is_worker(it.kind));

        // At home, or against more than they can beat, troops are the army's to lead.
        let (troops, odds) = call(world, towers.clone(), &soldiers, &theirs, TROOP_ODDS[0]);
        let troops = if cx.outlook.is_afield && odds >= TROOP_ODDS[1] { troops } else { 0 };

        let is_fight_near = theirs.count() > 1
            && (alert.is_closing(cx) || is_striking(world, enemy))
            && soldiers.first().is_some_and(|it| is_about_to_meet(cx, it, enemy));
        let at_hand = towers
            .with(&cx.force(soldiers.into_iter().filter(|it| gap(it.pos) < 2 * BATTLE_TILES - 1)));
        let resolve = if alert.are_workers_up { RESOLVE_POINTS } else { 0 };
        // In duels a gatherer gains nothing by joining others, and does his own fighting.
        let are_needed = !cx.books.are_duels
            && at_hand.odds(&theirs) < MILITIA_ODDS[1] + resolve
            && (is_fight_near || is_at_the_yard(cx, enemy, theirs.count()));
        let call_tiles = HANDS_TILES + world.catalogue.reach(enemy.kind);
        hands.retain(|it| are_needed && world.is_fit(it) && gap(it.pos) <= call_tiles);
        hands.truncate(share.share(hands.len() as u32) as usize);
        let (workers, odds) = call(world, at_hand, &hands, &theirs, MILITIA_ODDS[0]);
        let flee = odds + resolve < HOPELESS_ODDS
            && world.depots().any(|it| gap(it.pos) > 2 * BATTLE_TILES);
        Self { troops, workers: if flee { 0 } else { workers }, odds }
    }
}

fn is_striking(world: &World, enemy: &ForeignUnit) -> bool {
    let tiles = world.catalogue.reach(enemy.kind) + 2;
    world.units.iter().any(|it| world.grid().distance(enemy.pos, it.pos) <= tiles)
}

/// Whether `soldier` will soon have to fight `enemy`, by a depot and not on the enemy's ground.
fn is_about_to_meet(cx: &Context, soldier: &Unit, enemy: &ForeignUnit) -> bool {
    let (world, gap) = (cx.world, |pos| cx.world.grid().distance(enemy.pos, pos));
    let ground = steps_to(world.grid(), enemy.pos, cx.enemy_home()).min(GROUND_TILES);
    !cx.outlook.is_afield
        && gap(soldier.pos) <= world.catalogue.reach(enemy.kind) + WARNING_TILES
        && world.depots().any(|it| gap(it.pos) <= ground)
}

fn is_at_the_yard(cx: &Context, enemy: &ForeignUnit, enemies: u32) -> bool {
    let (world, grid) = (cx.world, cx.world.grid());
    let margin = if cx.outlook.front.is_some() && enemies > 2 { HOST_TILES } else { YARD_TILES };
    let mut yard = world
        .town()
        .filter(|area| world.depots().any(|it| grid.distance(it.pos, area.origin) <= BESIDE_TILES));
    yard.any(|area| steps_to(grid, enemy.pos, area) <= margin + world.catalogue.reach(enemy.kind))
}

/// How many of `units` it takes to give `force` the `odds` against `theirs`, and the odds that it gets.
fn call<'a>(
    world: &'a World,
    mut force: Force<'a>,
    units: &[&Unit],
    theirs: &Force,
    odds: u32,
) -> (u32, u32) {
    let armed = units.iter().filter(|it| world.catalogue.reach(it.kind) > 0);
    let (mut called, mut reached) = (0, force.odds(theirs));
    for unit in armed {
        if reached >= odds {
            break;
        }
        force.add(world.arms(world.team, unit.kind), Some(unit.hp));
        (called, reached) = (called + 1, force.odds(theirs));
    }
    (called, reached)
}
