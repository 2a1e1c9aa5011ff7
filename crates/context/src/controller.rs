use orders::{Handle, Ledger, Needs, Order, Player, Sharing};
use scheduler::{Module, Pace, Scheduler, Status};
use workforce::{Budget, Client, Workforce};
use world::{BuildingId, Pos, World};

use crate::turn::{Upkeep, in_words};
use crate::{
    Books, Bounded, Context, Count, Dice, Divisor, Fields, Intel, Optional, OrderTag, Outlook,
    Siting, Ticks, settings,
};

/// Between rounds it rests for a tick at least for so many of its units.
const UNITS_PER_TICK: usize = 12;

/// A module of any type, so that a controller can run a mixed list.
pub type AnyModule = Box<dyn for<'a> Module<Context<'a>>>;

settings! {
    /// How often a controller thinks and looks.
    pub struct ControllerSettings {
        /// How long it waits before the first turn.
        warm_up_ticks: Ticks = 1,
        /// How often one module gets one action.
        ticks_per_turn: Bounded<1, 1_000> = 5,
        /// It takes so many turns at once, and as much less often. Each time it looks at the game and refreshes
        /// one distance field, which costs more than the turns do.
        turns_at_once: Bounded<1, 100> = 1,
        /// How long an order may take to show before it counts as refused.
        patience_ticks: Bounded<10, 100_000> = 300,
        /// How much of the map it asks the host to refresh each turn, rounded up to whole rows.
        tiles_per_turn: Divisor = 640,
        /// How long it takes to forget one of the enemy warriors that were seen.
        forget_ticks: Divisor = 800,
        /// It goes through its modules at most so often while a worker takes a step, and refreshes one
        /// field each time; with 0 it never rests.
        rounds_per_step: Optional<Bounded<0, 100>> = 0,
        /// A team with more units than this takes its turns less often, in proportion, so that its cost
        /// stays level; 0 is never.
        full_pace_units: Optional<Count> = 0,
    }
    retired: allocation, opening
}

/// A player made of modules.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Controller<M> {
    modules: Vec<M>,
    scheduler: Scheduler,
    ledger: Ledger<OrderTag>,
    workforce: Workforce<Handle>,
    fields: Fields,
    dice: Dice,
    #[cfg_attr(feature = "serde", serde(rename = "sighting"))]
    outlook: Outlook,
    tiles_per_turn: u32,
    next_row: u32,
    last_decision: Option<OrderTag>,
    #[cfg_attr(feature = "serde", serde(default))]
    budget: Budget,
    /// Those of the last turn, if they are kept.
    #[cfg_attr(feature = "serde", serde(skip))]
    sitings: Option<Vec<Siting>>,
    /// What the budget is saving up, in the game's words.
    #[cfg_attr(feature = "serde", serde(default))]
    savings: Vec<(Client, String)>,
    #[cfg_attr(feature = "serde", serde(default))]
    books: Books,
    #[cfg_attr(feature = "serde", serde(default))]
    intel: Intel,
    #[cfg_attr(feature = "serde", serde(default))]
    rhythm: Option<Rhythm>,
    #[cfg_attr(feature = "serde", serde(default))]
    throttle: Option<Throttle>,
    /// The turns that follow each look at the game, after the first.
    #[cfg_attr(feature = "serde", serde(default))]
    further_turns: u8,
    #[cfg_attr(feature = "serde", serde(default))]
    looks: u32,
}

/// Rests a large team for a share of the ticks.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Throttle {
    full_pace_units: u32,
    units: u32,
}

impl Throttle {
    /// The ticks in which it thinks are spread evenly.
    fn rests_in(self, tick: u32) -> bool {
        let (pace, units) = (u64::from(self.full_pace_units), u64::from(self.units));
        (u64::from(tick) * pace).checked_rem(units).is_some_and(|phase| phase >= pace.max(1))
    }
}

/// The rounds of a controller that keeps to the game's own pace.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rhythm {
    rounds_per_step: u32,
    began: u32,
    /// For how long after that it rests, once the round is over.
    rest_ticks: u32,
}

impl Rhythm {
    fn end_round(&mut self, world: &World) {
        let by_size = (world.units.len() / UNITS_PER_TICK) as u32;
        let by_pace = world.step_ticks() / self.rounds_per_step.max(1);
        self.rest_ticks = by_pace.max(by_size).max(1);
    }
}

impl<M> Controller<M> {
    /// The same controller with each module converted, as from a stored form to a live one.
    ///
    /// # Errors
    /// The first that `convert` gives.
    pub fn try_map<N, E>(self, convert: impl FnMut(M) -> Result<N, E>) -> Result<Controller<N>, E> {
        Ok(Controller {
            modules: self.modules.into_iter().map(convert).collect::<Result<_, _>>()?,
            scheduler: self.scheduler,
            ledger: self.ledger,
            workforce: self.workforce,
            fields: self.fields,
            dice: self.dice,
            outlook: self.outlook,
            tiles_per_turn: self.tiles_per_turn,
            next_row: self.next_row,
            looks: self.looks,
            last_decision: self.last_decision,
            budget: self.budget,
            sitings: self.sitings,
            savings: self.savings,
            books: self.books,
            intel: self.intel,
            rhythm: self.rhythm,
            throttle: self.throttle,
            further_turns: self.further_turns,
        })
    }
}

impl<M: for<'a> Module<Context<'a>>> Controller<M> {
    /// A controller that gives turns to `modules` in the order of the indices in `rota`.
    pub fn new(
        settings: &ControllerSettings,
        modules: Vec<M>,
        rota: impl IntoIterator<Item = usize>,
        seed: u64,
    ) -> Self {
        let turns = settings.turns_at_once.get();
        let pace = Pace::new(settings.warm_up_ticks.get(), settings.ticks_per_turn.get() * turns);
        Self {
            modules,
            scheduler: Scheduler::new(pace, rota),
            ledger: Ledger::new(settings.patience_ticks.get()),
            workforce: Workforce::default(),
            fields: Fields::default(),
            dice: Dice::new(seed),
            outlook: Outlook::new(settings.forget_ticks.get()),
            tiles_per_turn: settings.tiles_per_turn.get().saturating_mul(turns),
            next_row: 0,
            looks: 0,
            last_decision: None,
            budget: Budget::default(),
            sitings: None,
            savings: Vec::new(),
            books: Books::default(),
            intel: Intel::default(),
            further_turns: turns as u8 - 1,
            throttle: settings
                .full_pace_units
                .get()
                .map(|full_pace_units| Throttle { full_pace_units, units: 0 }),
            rhythm: settings.rounds_per_step.get().map(|rounds_per_step| Rhythm {
                rounds_per_step,
                began: 0,
                rest_ticks: 0,
            }),
        }
    }

    /// The modules.
    pub fn modules(&self) -> &[M] {
        &self.modules
    }

    /// Its timer and iteration.
    pub fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    /// The team's buildings and flags, and the orders that are under way.
    pub fn ledger(&self) -> &Ledger<OrderTag> {
        &self.ledger
    }

    /// Says whether a partner commands the team too.
    pub fn set_sharing(&mut self, sharing: Sharing) {
        self.ledger.set_sharing(sharing);
    }

    /// Hands over a building that it did not order, on a shared team.
    pub fn give(&mut self, id: BuildingId) {
        self.ledger.give(id);
    }

    /// The modules' accounts of units.
    pub fn workforce(&self) -> &Workforce<Handle> {
        &self.workforce
    }

    /// The distance fields that modules have asked for.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// Who gave the order that [`Player::next_order`] last returned, and why; `None` if it returned none.
    pub fn last_decision(&self) -> Option<OrderTag> {
        self.last_decision
    }

    /// From now on, modules explain where they put their sites. That takes time but changes no
    /// order, and is not saved.
    pub fn keep_sitings(&mut self) {
        self.sitings.get_or_insert_default();
    }

    /// Why the site of `order`, which was just returned, is where it is.
    pub fn siting(&self, order: &Order) -> Option<&Siting> {
        let Order::Build { kind, pos, .. } = *order else { return None };
        let is_chosen = |siting: &Siting| siting.finalists.first().is_some_and(|it| it.0 == pos);
        self.sitings.iter().flatten().find(|siting| siting.kind == kind && is_chosen(siting))
    }

    /// The iteration and the timer, and for each module its report and its units.
    pub fn status(&self) -> Status {
        let mut status = Status::default();
        let (iteration, timer) = (self.scheduler.iteration(), self.scheduler.timer());
        status.line(format_args!("iteration {iteration}, timer {timer}"));
        for module in &self.modules {
            module.report(status.branch(module.name()));
        }
        for ((client, bucket), account) in self.workforce.accounts() {
            let Some(module) = self.modules.get(client.0) else { continue };
            status.branch(module.name()).branch("units").line(format_args!(
                "{bucket}: {} requested, {} used, {} reserved",
                account.requested, account.booked, account.reserved
            ));
        }
        for (client, price) in &self.savings {
            let Some(module) = self.modules.get(client.0) else { continue };
            status.branch(module.name()).branch("money").line(format_args!("saving up {price}"));
        }
        status
    }

    /// The map changes most where the team's units are, so a controller that looks seldom gives them every
    /// other look, each in its turn.
    fn unit_to_look_at(&self, world: &World) -> Option<Pos> {
        let index = (self.looks as usize / 2).checked_rem(world.units.len())?;
        (self.further_turns > 0 && self.looks % 2 == 1).then(|| world.units[index].pos)
    }

    fn think(&mut self, world: &World) {
        let band = self.needs(world).rows;
        if !band.is_empty() {
            if self.unit_to_look_at(world).is_none() {
                self.next_row = band.end;
            }
            self.looks = self.looks.wrapping_add(1);
        }
        if let Some(throttle) = &mut self.throttle {
            throttle.units = world.units.len() as u32;
        }
        let is_new_round = self.scheduler.is_between_iterations(&self.modules);
        if let Some(rhythm) = self.rhythm.as_mut().filter(|_| is_new_round) {
            (rhythm.began, rhythm.rest_ticks) = (world.tick, 0);
        }
        let upkeep =
            if is_new_round || self.rhythm.is_none() { Upkeep::All } else { Upkeep::Accounts };
        let Self {
            ledger, workforce, fields, dice, budget, outlook, sitings, books, intel, ..
        } = self;
        sitings.iter_mut().for_each(Vec::clear);
        let client = Client(0);
        let mut context = Context {
            world,
            ledger,
            workforce,
            fields,
            dice,
            outlook,
            books,
            intel,
            upkeep,
            budget,
            sitings,
            client,
        };
        let turn = self.scheduler.tick(&mut self.modules, &mut context);
        context.upkeep = Upkeep::Nothing;
        for _ in (0..self.further_turns).filter(|_| turn.is_some()) {
            self.scheduler.act(&mut self.modules, &mut context);
        }
        if let Some(rhythm) = &mut self.rhythm
            && turn.is_some()
            && self.scheduler.is_between_iterations(&self.modules)
        {
            rhythm.end_round(world);
        }
        let savers = self.budget.savers().filter(|(_, price)| price.total() > 0);
        self.savings =
            savers.map(|(client, price)| (client, in_words(price, &world.catalogue))).collect();
    }
}

impl<M: for<'a> Module<Context<'a>>> Player for Controller<M> {
    fn needs(&self, world: &World) -> Needs {
        if self.ledger.has_orders() || !self.scheduler.turn_is_due() || self.is_resting(world.tick)
        {
            return Needs::default();
        }
        let (width, height) = (world.grid().width(), world.grid().height());
        if self.scheduler.iteration() == 0 {
            return Needs::pieces_and_rows(0..height);
        }
        let rows = self.tiles_per_turn.div_ceil(width).min(height);
        let around = |pos: Pos| (pos.y.max(0) as u32).saturating_sub(rows / 2).min(height - rows);
        let first = self.unit_to_look_at(world).map_or(self.next_row % height, around);
        Needs::pieces_and_rows(first..(first + rows).min(height))
    }

    fn is_resting(&self, tick: u32) -> bool {
        !self.ledger.has_orders()
            && (self.rhythm.is_some_and(|it| tick.abs_diff(it.began) < it.rest_ticks)
                || self.throttle.is_some_and(|it| it.rests_in(tick)))
    }

    fn next_order(&mut self, world: &World) -> Option<Order> {
        if !self.ledger.has_orders() && !self.is_resting(world.tick) {
            self.think(world);
        }
        let order;
        (order, self.last_decision) = self.ledger.next_order().unzip();
        order
    }
}
