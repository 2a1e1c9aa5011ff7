//! The part of the army that is together, and what it faces.

use context::{Force, prelude::*};

/// Troops are together within so many tiles, and the root of their number.
const CLOSE_TILES: u32 = 5;
/// So many of the troops are tried as the middle.
const SAMPLES: usize = 8;
/// Blows are about to be traded from this far beyond the longer reach.
const CONTACT_TILES: u32 = 3;
/// An enemy who was seen so many steps ago is taken to be there still.
const FRESH_STEPS: u32 = 10;

pub(super) struct Body<'a> {
    /// Where the one nearest to its middle stands.
    pub(super) centre: Pos,
    pub(super) radius: u32,
    pub(super) force: Force<'a>,
    /// All the troops, and how many they are.
    pub(super) army: Force<'a>,
    pub(super) troops: u32,
    /// The odds of all that is around it against all that is about to meet it.
    pub(super) odds: u32,
    /// The enemy who is nearest to its middle, if any is about to trade blows with it.
    pub(super) contact: Option<Pos>,
}

impl<'a> Body<'a> {
    pub(super) fn of(
        cx: &mut Context<'a>,
        troops: &[&'a Unit],
        former: Option<Pos>,
    ) -> Option<Self> {
        let (grid, radius) = (cx.world.grid(), CLOSE_TILES + (troops.len() as u32).isqrt());
        let centre = centre(grid, troops, radius, former)?;
        let units: Vec<_> =
            troops.iter().copied().filter(|it| grid.distance(it.pos, centre) <= radius).collect();
        Some(Self {
            centre,
            radius,
            force: cx.force(units.iter().copied()),
            army: cx.force(troops.iter().copied()),
            troops: troops.len() as u32,
            odds: odds(cx, centre, radius),
            contact: contact(cx.world, &units, centre, radius),
        })
    }

    pub(super) fn is_at(&self, world: &World, area: Rect) -> bool {
        steps_to(world.grid(), self.centre, area) <= 2 * self.radius
    }
}

/// The middle of the largest group of `troops`. The one around the `former` centre wins a close count.
fn centre(grid: Grid, troops: &[&Unit], radius: u32, former: Option<Pos>) -> Option<Pos> {
    let around =
        |pos| troops.iter().map(|it| it.pos).filter(move |&it| grid.distance(it, pos) <= radius);
    let samples =
        troops.iter().step_by(troops.len().div_ceil(SAMPLES).max(1)).map(|it| (it.pos, 2));
    let weigh = |&(pos, weight): &(Pos, usize)| around(pos).count() * weight;
    let (seed, _) = samples.chain(former.map(|pos| (pos, 3))).max_by_key(weigh)?;
    middle(grid, seed, around(seed))
}

fn odds(cx: &mut Context, centre: Pos, radius: u32) -> u32 {
    let (world, fresh) = (cx.world, FRESH_STEPS * cx.world.step_ticks());
    let gap = |pos| world.grid().distance(pos, centre);
    let theirs = cx.enemy_force(|it| {
        it.is_troop
            && world.tick.abs_diff(it.tick) <= fresh
            && gap(it.unit.pos) <= outskirts(radius)
    });
    let ours = cx.force(world.troops().filter(|it| gap(it.pos) <= radius * 3 / 2));
    ours.with(&cx.towers(centre, 0)).odds(&theirs.with(&cx.enemy_towers(centre, radius)))
}

const fn outskirts(radius: u32) -> u32 {
    2 * radius + super::RADIUS
}

fn contact(world: &World, units: &[&Unit], centre: Pos, radius: u32) -> Option<Pos> {
    let (grid, catalogue) = (world.grid(), &world.catalogue);
    let meets = |own: &Unit, enemy: &ForeignUnit| {
        let reach = catalogue.reach(own.kind).max(catalogue.reach(enemy.kind));
        grid.distance(own.pos, enemy.pos) <= reach + CONTACT_TILES
    };
    let can_hit = |own: &Unit, enemy: &ForeignUnit| {
        let weapon = catalogue.unit(own.kind).and_then(|it| it.weapon);
        weapon
            .zip(catalogue.unit(enemy.kind))
            .is_some_and(|(weapon, kind)| weapon.targets.include(kind.travel))
    };
    let near =
        world.foreign_units.iter().filter(|it| grid.distance(it.pos, centre) <= outskirts(radius));
    let mut near: Vec<_> =
        near.filter(|it| world.enemies.contains(&it.team) && world.is_on_the_warpath(it)).collect();
    near.sort_by_key(|it| grid.distance(it.pos, centre));
    let is_met = |it: &&ForeignUnit| {
        units.iter().any(|own| meets(own, it)) && units.iter().any(|own| can_hit(own, it))
    };
    near.into_iter().find(is_met).map(|it| it.pos)
}
