//! Where the army stands, marches and searches.

use context::prelude::*;

/// The army waits so many steps in front of the foremost building, and more the larger it is, so as to
/// keep out of the gatherers' way. It stays so far from the enemy's buildings, whose guards it would draw.
const FORECOURT_STEPS: usize = 3;
const ALOOF_TILES: u32 = 13;
/// Where fights are duels, it stands nearer to him and further along the way.
const DUELLING_TILES: u32 = 3;
/// That place is chosen anew after so many steps.
const MUSTER_STEPS: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Road {
    /// Where its field leads. There is one at a time.
    goal: Option<Rect>,
    /// Where the army waits, and when that was chosen.
    muster: Option<(Pos, u32)>,
}

impl Road {
    fn to(&mut self, cx: &mut Context, goal: Rect) -> FieldKey {
        let key = |area| FieldKey::new(Source::Area(area), Route::Walking);
        if let Some(former) = self.goal.replace(goal).filter(|&it| it != goal) {
            cx.fields.forget(key(former));
        }
        key(goal)
    }

    /// The tile so many `steps` from `from` on the way to `goal`, or the goal if that is nearer or has no way.
    pub(super) fn ahead(&mut self, cx: &mut Context, from: Pos, goal: Rect, steps: u32) -> Pos {
        if steps_to(cx.world.grid(), from, goal) <= steps {
            return goal.centre();
        }
        let key = self.to(cx, goal);
        let start = cx.approach(key, Rect::square(from, 1)).map(|(_, tile)| tile);
        start
            .and_then(|start| cx.field(key)?.path(start).nth(steps as usize))
            .unwrap_or(goal.centre())
    }

    /// Where the army waits: in front of the depot or tower that the enemy would come to first.
    pub(super) fn muster(&mut self, cx: &mut Context) -> Pos {
        let kept = self.muster.filter(|it| cx.since(it.1) <= MUSTER_STEPS * cx.world.step_ticks());
        let muster = kept.unwrap_or_else(|| (self.forecourt(cx), cx.world.tick));
        self.muster.insert(muster).0
    }

    fn forecourt(&mut self, cx: &mut Context) -> Pos {
        let (world, home, enemy) = (cx.world, cx.home(), threat(cx));
        let key = self.to(cx, enemy);
        let (aloof, parts) =
            if cx.books.are_duels { (DUELLING_TILES, 3) } else { (ALOOF_TILES, 4) };
        let matters = |it: &&Building| {
            let kind = world.catalogue.building(it.kind).filter(|_| it.phase == Phase::Finished);
            kind.is_some_and(|kind| !kind.accepts.is_empty() || kind.weapon.is_some())
        };
        let areas =
            world.buildings.iter().filter(matters).map(|it| world.footprint(it)).chain([home]);
        let Some((steps, door)) = areas.filter_map(|area| cx.approach(key, area)).min() else {
            return home.centre();
        };
        let way = cx.field(key).into_iter().flat_map(|field| field.path(door));
        let depth = FORECOURT_STEPS + world.count(UnitRole::Warrior).isqrt() as usize;
        let is_aloof = |&pos: &Pos| {
            let gap = |it| steps_to(world.grid(), pos, world.foreign_footprint(it));
            world.towers_over(pos) == 0 && world.enemy_buildings().all(|it| gap(it) > aloof)
        };
        let way = way.take(depth.min(steps as usize / parts) + 1);
        way.take_while(is_aloof).last().unwrap_or(home.centre())
    }
}

/// Where an attack would come from: the middle one of the enemy's troops if they have set out, or else his home.
fn threat(cx: &Context) -> Rect {
    let (world, home, base) = (cx.world, cx.home(), cx.enemy_home());
    let mut places: Vec<_> = world.enemy_units(UnitRole::Warrior).map(|it| it.pos).collect();
    places.sort_by_key(|&pos| steps_to(world.grid(), pos, home));
    let has_set_out =
        |&&pos: &&Pos| 2 * steps_to(world.grid(), pos, base) > steps_to(world.grid(), pos, home);
    places.get(places.len() / 3).filter(has_set_out).map_or(base, |&pos| Rect::square(pos, 1))
}

/// Where an enemy of whom nothing is known may be: at his likely home, at a deposit, in the dark, or anywhere.
pub(super) fn hiding_place(cx: &mut Context, from: Pos) -> Option<Pos> {
    let (world, grid, likely) = (cx.world, cx.world.grid(), cx.enemy_home().centre());
    let dark = world.map.terrain(Footing::Unknown);
    if dark.contains(likely) && cx.dice.below(2) == 0 {
        return Some(likely);
    }
    let key = FieldKey::new(Source::Area(Rect::square(from, 1)), Route::Walking);
    let mut draw = |count: usize| cx.dice.below(count as u32) as usize;
    let tiles: Vec<_> = (0..64).map(|_| grid.pos(draw(grid.area()))).collect();
    let deposit = (!world.deposits.is_empty() && draw(2) == 0)
        .then(|| world.deposits[draw(world.deposits.len())].pos);
    let field = cx.field(key)?;
    let open = tiles.into_iter().filter(|&pos| field.get(pos).is_some());
    let unseen = open
        .clone()
        .filter(|&pos| dark.contains(pos))
        .min_by_key(|&pos| grid.distance(pos, likely) + grid.distance(pos, from));
    let place = unseen.or(deposit).or_else(|| open.clone().next());
    cx.fields.forget(key);
    place
}
