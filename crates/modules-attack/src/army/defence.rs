//! When the army falls back, and how it meets an attack on the town.

use context::{Force, Odds, prelude::*};

use super::{Army, Body, Orders, Stage};

/// An enemy this near to a building is met, and those within three times that of him count.
const ALARM_TILES: u32 = 7;
/// Workers join a fight this near to a depot, beyond the enemy's reach.
const YARD_TILES: u32 = 3;
/// So near to a depot the army fights at any odds: the second once it has begun to.
const LAST_DITCH_TILES: [u32; 2] = [6, 12];
/// An enemy who is about to strike one of ours is met this near to a building.
const RESCUE_TILES: u32 = 13;
/// With an enemy this near to a depot, the army waits beside that, below these odds.
const STAND_TILES: u32 = 24;
const STAND_ODDS: u32 = 150;
/// Those who turn their backs are struck all the same, so a fight is left only at this share of the odds
/// at which a march is, in percent.
const FLIGHT_PERCENT: u32 = 80;
/// The odds at which it goes out to meet the enemy, relieves another depot, and stays in such a fight.
const SALLY_ODDS: u32 = 95;
const RELIEF_ODDS: u32 = 85;
const HOLDING_ODDS: u32 = 70;
/// A march is broken off if the odds against the intruders are below these, the second once it is nearly there.
const RECALL_ODDS: [u32; 2] = [300, 120];

impl Army {
    /// Falls back from a fight at bad odds, and goes on doing so until it is clear or at home.
    pub(super) fn retreat(&mut self, cx: &mut Context, body: &Body) -> Option<Orders> {
        let bearable = match self.stage {
            Stage::Retreating => self.settings.odds_percent.get(),
            _ => self.needed(cx).min(self.settings.flight_percent.get()) * FLIGHT_PERCENT / 100,
        };
        let (world, gap) = (cx.world, |pos| cx.world.grid().distance(pos, body.centre));
        let is_in_town =
            || intruder(world, body.centre).is_some_and(|it| gap(it.pos) <= body.radius);
        let is_losing = body.contact.is_some() && body.odds < bearable && !is_in_town();
        let refuge = is_losing.then(|| self.road.muster(cx));
        let refuge =
            refuge.filter(|&it| world.grid().distance(it, body.centre) > body.radius + ALARM_TILES);
        self.stage = match (refuge, self.stage) {
            (Some(_), _) => Stage::Retreating,
            (None, Stage::Retreating) => Stage::Holding,
            (None, stage) => stage,
        };
        Some(Orders::fall_back(refuge?, format_args!("retreating from {}", Odds(body.odds))))
    }

    /// Meets the enemy in the town, or waits for him among the workers.
    pub(super) fn defend<'a>(&mut self, cx: &mut Context<'a>, body: &Body<'a>) -> Option<Orders> {
        let (world, grid) = (cx.world, cx.world.grid());
        let &ForeignUnit { pos, kind, .. } = intruder(world, body.centre)?;
        let theirs = cx.enemy_force(|it| {
            it.tick == world.tick
                && it.is_troop
                && grid.distance(it.unit.pos, pos) <= 3 * ALARM_TILES
        });
        if self.marches_on(world, body, pos, &theirs) {
            return None;
        }
        let odds =
            body.army.clone().with(&cx.towers(pos, 0)).odds(&theirs.with(&cx.enemy_towers(pos, 2)));
        let odds = if body.is_at(world, Rect::square(pos, 1)) {
            body.odds.min(odds * 3 / 2)
        } else {
            odds
        };
        let depot = nearest_depot(cx, pos);
        let is_in_yard = steps_to(grid, pos, depot) <= YARD_TILES + world.catalogue.reach(kind);
        let last_ditch = LAST_DITCH_TILES[usize::from(self.stage == Stage::Defending)];
        let is_cornered =
            body.contact.is_some() && steps_to(grid, body.centre, depot) <= last_ditch;
        let needed = match (is_in_yard, body.contact) {
            // Duels are best fought away from the gatherers, at any odds.
            _ if cx.books.are_duels => 0,
            _ if is_cornered || (is_in_yard && body.is_at(world, depot)) => 0,
            (_, Some(_)) if self.stage == Stage::Defending => HOLDING_ODDS,
            (true, _) => RELIEF_ODDS,
            _ => SALLY_ODDS,
        };
        if odds >= needed {
            self.stage = Stage::Defending;
            return Some(Orders::fight(
                body.contact.unwrap_or(pos),
                format_args!("defending the town at {}", Odds(odds)),
            ));
        }
        self.stage = Stage::Holding;
        let orders = if body.is_at(world, depot) || body.contact.is_some() {
            Orders::fall_back
        } else {
            Orders::fight
        };
        // A depot that is lost is not worth the army too.
        let depot = if is_in_yard { nearest_depot(cx, body.centre) } else { depot };
        Some(orders(
            nearest_tile(grid, pos, depot),
            format!("waiting among the workers, at {}", Odds(odds)),
        ))
    }

    /// Whether an army afield leaves the intruders at `pos` to others.
    fn marches_on(&self, world: &World, body: &Body, pos: Pos, theirs: &Force) -> bool {
        self.stage.target().is_some_and(|target| {
            let is_nearly_there = 2 * steps_to(world.grid(), body.centre, target)
                < world.grid().distance(body.centre, pos);
            let is_slight = body.army.odds(theirs) >= RECALL_ODDS[usize::from(is_nearly_there)];
            !body.is_at(world, Rect::square(pos, 1)) && (is_slight || body.contact.is_some())
        })
    }
}

/// Where an army at home makes its stand, if one that may beat it draws near: by a depot, where the workers are at hand.
pub(super) fn stand<'a>(cx: &mut Context<'a>, body: &Body<'a>) -> Option<Orders> {
    let (grid, depot) = (cx.world.grid(), nearest_depot(cx, body.centre));
    let places = cx.world.enemy_troops().map(|it| it.pos);
    let foremost = places.min_by_key(|&pos| grid.distance(pos, body.centre))?;
    if cx.books.are_duels || steps_to(grid, foremost, depot) > STAND_TILES {
        return None;
    }
    let theirs =
        cx.enemy_force(|it| it.is_troop && grid.distance(it.unit.pos, foremost) <= 2 * ALARM_TILES);
    let odds = body.army.clone().with(&cx.towers(body.centre, 0)).odds(&theirs);
    let place =
        grid.normalize(nearest_tile(grid, foremost, depot.padded(1))).unwrap_or(depot.origin);
    let why = format_args!("waiting among the workers, at {}", Odds(odds));
    (odds < STAND_ODDS).then(|| Orders::fall_back(place, why))
}

fn nearest_depot(cx: &Context, pos: Pos) -> Rect {
    let depots = cx.world.depots().map(|it| cx.world.footprint(it));
    depots.min_by_key(|&it| steps_to(cx.world.grid(), pos, it)).unwrap_or_else(|| cx.home())
}

/// Of the enemy's troops that are at the town and not at their own, the nearest to `from`.
fn intruder(world: &World, from: Pos) -> Option<&ForeignUnit> {
    let (grid, town): (_, Vec<_>) = (world.grid(), world.town().collect());
    let is_inside = |it: &&ForeignUnit| {
        let gap = town.iter().map(|&area| steps_to(grid, it.pos, area)).min();
        let reach = world.catalogue.reach(it.kind) + 1;
        let is_striking = || world.units.iter().any(|own| grid.distance(own.pos, it.pos) <= reach);
        gap.is_some_and(|gap| {
            (gap <= ALARM_TILES || (gap <= RESCUE_TILES && is_striking()))
                && world.enemy_buildings().all(|own| gap < grid.distance(own.pos, it.pos))
        })
    };
    world.enemy_troops().filter(is_inside).min_by_key(|it| grid.distance(from, it.pos))
}
