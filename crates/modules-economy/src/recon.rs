use context::prelude::*;

/// Unknown ground is looked at on a lattice of this spacing.
const LATTICE_TILES: usize = 5;
/// After a spy has died, none is sent for as long as so many steps take.
const MOURNING_STEPS: u32 = 300;
/// The first scout leaves once the team has so many units.
const LEAST_UNITS: usize = 9;
/// A spy is often lost, which a young town cannot afford. Only an explorer goes before there are so many warriors.
const LEAST_WARRIORS: u32 = 8;
/// None is spared with a warrior of the enemy's this near to home.
const CALM_TILES: u32 = 15;
/// The search for the enemy goes on in strides of so many tiles.
const STRIDE_TILES: u32 = 20;
/// An errand may take so many steps more than twice the way.
const SPARE_STEPS: u32 = 30;

settings! {
    /// The settings of [`Recon`].
    pub struct ReconSettings {
        /// The enemy's base is looked at again after as long as so many steps take; 0 is never.
        spy_steps: Optional<Count> = 250,
    }
}

/// Under fog, sends a single unit to find the enemy and to look at his base from time to time, and
/// another to find deposits when those are wanted. A worker does it unless there is an explorer.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Recon {
    settings: ReconSettings,
    spy: Option<Errand>,
    prospector: Option<Errand>,
    /// When the last spy was called back.
    spied: u32,
    /// When the last spy died.
    mourned: Option<u32>,
    /// The places that nobody got to.
    given_up: Vec<Pos>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Errand {
    flag: Handle,
    goal: Pos,
    deadline: u32,
    /// Who went.
    unit: Option<UnitId>,
}

impl Recon {
    /// The undiscovered tile for which `remoteness` is least.
    fn darkness(&self, world: &World, remoteness: impl Fn(Pos) -> u32) -> Option<Pos> {
        let along = |side: u32| (LATTICE_TILES as i32 / 2..side as i32).step_by(LATTICE_TILES);
        let (grid, dark) = (world.grid(), world.map.terrain(Footing::Unknown));
        let lattice =
            along(grid.height()).flat_map(|y| along(grid.width()).map(move |x| Pos::new(x, y)));
        lattice
            .filter(|pos| dark.contains(*pos) && !self.given_up.contains(pos))
            .min_by_key(|&pos| remoteness(pos))
    }

    /// The goal of `errand`, while that is still unseen and there is time.
    fn pursue(&mut self, world: &World, errand: Option<Errand>) -> Option<Pos> {
        let errand = errand.filter(|it| world.map.terrain(Footing::Unknown).contains(it.goal))?;
        let is_overdue = world.tick > errand.deadline;
        self.given_up.extend(is_overdue.then_some(errand.goal));
        (!is_overdue).then_some(errand.goal)
    }

    /// The `likely` home of the enemy if that is unseen, or else a stride on and far from ours.
    fn next_guess(&self, cx: &Context, likely: Pos) -> Option<Pos> {
        let (world, grid, home) = (cx.world, cx.world.grid(), cx.home().centre());
        let is_unseen = world.map.terrain(Footing::Unknown).contains(likely)
            && !self.given_up.contains(&likely);
        let (from, far) =
            (self.spy.map_or(likely, |it| it.goal), 2 * (grid.width() + grid.height()));
        let remoteness = |pos| {
            grid.distance(pos, from).abs_diff(STRIDE_TILES)
                + far.saturating_sub(grid.distance(pos, home))
        };
        is_unseen.then_some(likely).or_else(|| self.darkness(world, remoteness))
    }

    /// Whether a spy has died of late.
    fn is_mourning(&mut self, cx: &Context) -> bool {
        if self
            .spy
            .and_then(|it| it.unit)
            .is_some_and(|id| cx.world.units.iter().all(|it| it.id != id))
        {
            self.mourned = Some(cx.world.tick);
        }
        self.mourned.is_some_and(|tick| cx.since(tick) <= MOURNING_STEPS * cx.world.step_ticks())
    }

    fn spy_goal(&mut self, cx: &mut Context) -> Option<Pos> {
        let (world, base, seen) = (cx.world, cx.enemy_home().centre(), cx.intel().spied_at());
        if world.enemy_buildings().next().is_none() {
            return self
                .pursue(world, self.spy)
                .or_else(|| self.next_guess(cx, base))
                .or(Some(base));
        }
        let period = self.settings.spy_steps.get()?.saturating_mul(world.step_ticks());
        let is_due = cx.since(seen.max(self.spied)) > period;
        let is_over = self.spy.is_some_and(|it| world.tick > it.deadline);
        if self.spy.is_some() && (is_over || !is_due) {
            self.spied = world.tick;
        }
        (is_due && !is_over).then_some(base)
    }

    fn prospector_goal(&mut self, cx: &Context) -> Option<Pos> {
        let (grid, home, enemy) = (cx.world.grid(), cx.home().centre(), cx.enemy_home().centre());
        let from = self.prospector.map_or(home, |it| it.goal);
        let remoteness = |pos| 2 * grid.distance(home, pos) + grid.distance(from, pos);
        let is_ours = |&pos: &Pos| grid.distance(home, pos) < grid.distance(enemy, pos);
        let next = |it: &Self| {
            it.darkness(cx.world, |pos| if is_ours(&pos) { remoteness(pos) } else { u32::MAX })
        };
        self.pursue(cx.world, self.prospector).or_else(|| next(self).filter(is_ours))
    }
}

fn send(cx: &mut Context, errand: Option<Errand>, goal: Option<Pos>, why: &str) -> Option<Errand> {
    let (world, home) = (cx.world, cx.home().centre());
    let demand = Demand::of(Task::Serve, Priority::High, goal.is_some().into());
    let place = (goal.unwrap_or(home), 1);
    let flag = cx.post_flag(
        errand.map(|it| it.flag),
        FlagRole::Exploration,
        place,
        demand,
        Reason::own(why),
    )?;
    let walk = (2 * world.grid().distance(errand.map_or(home, |it| it.goal), place.0).min(1 << 12)
        + SPARE_STEPS)
        * world.step_ticks();
    let kept = errand.filter(|it| Some(it.goal) == goal).map(|it| it.deadline);
    let job = cx.ledger.get(flag).map(|it| Job::Working(it.id));
    let unit = world.units.iter().find(|it| Some(it.job) == job).map(|it| it.id);
    Some(Errand {
        unit,
        flag,
        goal: goal?,
        deadline: kept.unwrap_or(world.tick.saturating_add(walk)),
    })
}

plugin!("recon", Recon, ReconSettings);

impl Module<Context<'_>> for Recon {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (world, home, units) = (cx.world, cx.home(), cx.world.units.len());
        let is_calm = world
            .enemy_units(UnitRole::Warrior)
            .all(|it| steps_to(world.grid(), it.pos, home) > CALM_TILES);
        let can_spare = cx.intel().has_fog() && units >= LEAST_UNITS && is_calm;
        let may_spy = self.spy.is_some()
            || cx.books.workers_fight
            || world.count(UnitRole::Explorer) > 0
            || world.count(UnitRole::Warrior) >= LEAST_WARRIORS;
        let can_wait = world.enemy_buildings().next().is_some() && self.prospector.is_some();
        let goal = (!self.is_mourning(cx) && can_spare && may_spy && !can_wait)
            .then(|| self.spy_goal(cx))
            .flatten();
        self.spy = send(cx, self.spy, goal, "to see what the enemy has");

        let can_spare = can_spare && (self.spy.is_none() || units >= 2 * LEAST_UNITS);
        let is_blind = world.deposits.is_empty() && cx.intel().has_fog();
        let goal = (is_blind || (can_spare && cx.books.seeks_deposits))
            .then(|| self.prospector_goal(cx))
            .flatten();
        self.prospector = send(cx, self.prospector, goal, "to find deposits");
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (errand, what) in [(self.spy, "the enemy"), (self.prospector, "deposits")] {
            errand.inspect(|it| status.line(format_args!("looking for {what} at {}", it.goal)));
        }
    }
}
