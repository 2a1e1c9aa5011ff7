//! What the army could strike, and at which odds.

use context::{Force, Sighting, prelude::*};

use super::Lessons;

/// So many of the nearest buildings are weighed, and the depots.
const NEAREST: usize = 5;
/// Towers and workers this near to a target defend it.
const YARD_TILES: u32 = 5;
/// Workers fight with this share of their strength, in percent: the second against a few.
const MILITIA_PERCENT: [u32; 2] = [45, 75];
const FEW: u32 = 6;
/// Until the army has set out, the defenders count for this share, in percent: their town is full of narrows.
const ENTRENCHED_PERCENT: u32 = 110;
/// Troops that are so many steps further from a target than the army come too late.
const HEAD_START: u32 = 20;
/// A place seems so much further off for each tower over it, and nearer if it is the present target or a depot.
const TOWER_TILES: u32 = 4;
const FAVOUR_TILES: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) odds: u32,
    /// Whether the odds leave out troops that are too far away.
    pub(super) is_raid: bool,
}

/// The army, as it weighs its targets.
pub(super) struct Survey<'a, 'b> {
    pub(super) force: &'b Force<'a>,
    pub(super) from: Pos,
    pub(super) present: Option<Rect>,
    pub(super) lessons: &'b Lessons,
    /// The odds that will do.
    pub(super) needed: u32,
}

impl<'a> Survey<'a, '_> {
    /// The nearest target at good odds, or else the one with the best.
    pub(super) fn choose(&self, cx: &mut Context<'a>) -> Option<Target> {
        let (mut best, places) = (None::<Target>, self.places(cx.world));
        for area in places {
            let target = self.weigh(cx, area);
            if target.odds >= self.needed {
                return Some(target);
            }
            best = best.filter(|it| it.odds * 10 >= target.odds * 9).or(Some(target));
        }
        best
    }

    /// The enemy's buildings, the most inviting first; with none, his nearest unit.
    fn places(&self, world: &World) -> Vec<Rect> {
        let open = world.enemy_buildings().filter(|it| !self.lessons.shuns(it.pos));
        let mut rated: Vec<_> = open
            .map(|it| {
                let (area, is_depot) =
                    (world.foreign_footprint(it), world.catalogue.is_depot(it.kind));
                let favours = u32::from(is_depot) + u32::from(self.present == Some(area));
                (
                    steps_to(world.grid(), self.from, area) + (2 - favours) * FAVOUR_TILES,
                    area,
                    is_depot,
                )
            })
            .collect();
        rated.sort_by_key(|it| it.0);
        let mut rank = 0..;
        rated.retain(|it| rank.next() < Some(NEAREST) || it.2);
        rated.truncate(2 * NEAREST);
        rated.sort_by_cached_key(|it| it.0 + TOWER_TILES * world.towers_over(it.1.centre()));
        let units = world.foreign_units.iter().filter(|it| world.enemies.contains(&it.team));
        let unit =
            || units.map(|it| it.pos).min_by_key(|&pos| world.grid().distance(self.from, pos));
        let straggler = rated.is_empty().then(unit).flatten().map(|pos| Rect::square(pos, 1));
        rated.into_iter().map(|it| it.1).chain(straggler).collect()
    }

    /// What defends a `place` so many `steps` away, besides the troops that are known.
    fn garrison(&self, cx: &mut Context<'a>, place: Pos, steps: u32) -> Force<'a> {
        let (world, towers) = (cx.world, cx.enemy_towers(place, YARD_TILES));
        if cx.books.are_duels {
            // His gatherers are caught at their work, and each recruit meets one of ours.
            return towers.with(&cx.unseen_force(0));
        }
        let is_near = |pos| world.grid().distance(pos, place) <= 2 * YARD_TILES;
        let hands = cx.enemy_force(|it| !it.is_troop && is_near(it.unit.pos));
        // Our own troops are trained meanwhile too, but come later.
        let recruits = cx.unseen_force((steps.min(1 << 12) * world.step_ticks() / 2).into());
        let share = MILITIA_PERCENT[usize::from(self.force.count() < FEW)];
        towers.with_share(&hands, share).with(&recruits)
    }

    fn weigh(&self, cx: &mut Context<'a>, area: Rect) -> Target {
        let (world, grid, place, home) =
            (cx.world, cx.world.grid(), area.centre(), cx.home().centre());
        let (steps, base) = (steps_to(grid, self.from, area), cx.enemy_home().centre());
        let garrison = self.garrison(cx, place, steps);
        let odds = self.force.odds(&cx.enemy_force(|it| it.is_troop).with(&garrison));
        let is_wary = self.present.is_none() && !cx.books.are_duels;
        let odds = if is_wary { 100 * odds / ENTRENCHED_PERCENT } else { odds };
        if odds >= self.needed {
            return Target { area, odds, is_raid: false };
        }
        let is_out_of_the_way = |it: &Sighting| {
            let gap = |pos| grid.distance(it.unit.pos, pos);
            it.tick == world.tick
                && gap(place) > steps + HEAD_START
                && gap(self.from) > HEAD_START
                && gap(base) < gap(home)
        };
        let in_time = cx.enemy_force(|it| it.is_troop && !is_out_of_the_way(it));
        let raid = self.force.odds(&in_time.with(&garrison));
        let is_raid = raid >= self.needed * 3 / 2;
        Target { area, odds: if is_raid { raid } else { odds }, is_raid }
    }
}
