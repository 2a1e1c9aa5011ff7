use std::collections::BTreeMap;

use orders::{Order, Player};
use world::{Action, BuildingId, FlagRole, Pos, UnitId, World};

use crate::board::Board;
use crate::hiring::{self, Jobs};
use crate::posts::{self, Duty, Posts, flag_kind};
use crate::training::{self, Start};
use crate::{Command, Error, Work, combat, error, labour, skirmish, traffic};

/// How often a player is asked for an order in one tick.
const ORDERS_PER_TICK: usize = 8;
/// For how many of its steps a unit that has made way stays out of it.
const YIELD_STEPS: u32 = 3;

/// What is remembered of one unit.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Memory {
    /// Since when it has not done as its post would have it.
    held_back: Option<u32>,
    /// Until when it makes way for others.
    yields_until: u32,
    /// When it last had its say, so that all get one when the work runs out.
    heard: u32,
}

/// Carries out flags, staffing, sites and training, by commands to single units.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Squads {
    posts: Posts,
    jobs: Jobs,
    memories: BTreeMap<UnitId, Memory>,
    /// Orders that are the game's business.
    others: Vec<Order>,
    limit: Work,
    work: Work,
}

impl Default for Squads {
    fn default() -> Self {
        Self::with_limit(Work::USUAL)
    }
}

impl Squads {
    /// Flags and planned sites are numbered from here on. The game's buildings must stay below.
    pub const FIRST_PLAN_ID: BuildingId = BuildingId(0xff00_0000);
    /// The most flags and planned sites at a time.
    pub const MOST_PLANS: usize = 1 << 16;

    /// Squads that do at most so much in a tick.
    pub fn with_limit(limit: Work) -> Self {
        let (posts, jobs, memories, others) = Default::default();
        Self { posts, jobs, memories, others, limit, work: Work::new(0, 0) }
    }

    /// What the last tick took.
    pub fn work(&self) -> Work {
        self.work
    }

    /// Takes an order, as a game with flags would.
    ///
    /// # Errors
    /// For a flag or site past [`MOST_PLANS`](Self::MOST_PLANS).
    pub fn obey(&mut self, order: Order) -> Result<(), Error> {
        self.others.extend(self.posts.obey(order)?);
        Ok(())
    }

    /// One tick of `player`: asks it for a few orders, obeys them, and gives the [`commands`](Self::commands).
    /// It sees its flags and planned sites among the buildings, and only the money that is not yet promised.
    ///
    /// # Errors
    /// As for `obey` and `commands`, and if the catalogue has no room for kinds of flag.
    pub fn play(
        &mut self,
        player: &mut impl Player,
        world: &mut World,
    ) -> Result<Vec<Command>, Error> {
        error::check(world)?;
        for role in [FlagRole::War, FlagRole::Exploration] {
            flag_kind(&mut world.catalogue, role).map_err(|_| Error::NoRoomForFlags)?;
        }
        let (buildings, treasury) = (world.buildings.clone(), world.treasury);
        let mut is_stale = true;
        for _ in 0..ORDERS_PER_TICK {
            if is_stale {
                (world.buildings, world.treasury) = (buildings.clone(), treasury);
                self.muster(world);
                self.posts.anticipate(world);
            }
            let order = player.next_order(world);
            is_stale = order.is_some();
            if let Some(Err(error)) = order.map(|order| self.obey(order)) {
                (world.buildings, world.treasury) = (buildings, treasury);
                return Err(error);
            }
        }
        (world.buildings, world.treasury) = (buildings, treasury);
        self.commands(world)
    }

    /// What the units and buildings that are not busy should begin now. Call it once a tick. Of the
    /// world it changes only the units' jobs and the buildings' staff.
    ///
    /// # Errors
    /// If two units or two buildings share an id, or a building has one that is kept for plans.
    pub fn commands(&mut self, world: &mut World) -> Result<Vec<Command>, Error> {
        error::check(world)?;
        let standing = world.buildings.len();
        self.muster(world);
        let mut board = Board::new(world, self.limit);
        let wishes = self.direct(&mut board);
        let mut yielded = traffic::unjam(&mut board, &wishes);
        yielded.extend(self.train(&mut board));
        for at in yielded {
            let ticks = board.kind(at).map_or(1, |kind| kind.step_ticks.max(1));
            let until = world.tick.saturating_add(ticks.saturating_mul(YIELD_STEPS));
            self.memories.entry(board.unit(at).id).or_default().yields_until = until;
        }
        let Board { mut commands, allowance, .. } = board;
        self.work = Work::new(
            self.limit.searches - allowance.searches,
            self.limit.imagined_moves - allowance.imagined_moves,
        );
        world.buildings.truncate(standing);
        commands.extend(self.others.drain(..).map(Command::Other));
        Ok(commands)
    }

    /// Adds the plans to the world, and shares the units among all posts.
    fn muster(&mut self, world: &mut World) {
        self.posts.follow(world);
        self.posts.show(world);
        hiring::hire(&mut self.jobs, world);
        hiring::show(&self.jobs, world);
    }

    /// Commands each unit that can do as it wants, and says which tile each of the others waits for.
    fn direct(&mut self, board: &mut Board) -> Vec<Option<Pos>> {
        let units = &board.world.units;
        let recall = |id| self.memories.get(&id).copied().unwrap_or_default();
        let mut memories: Vec<_> = units.iter().map(|unit| recall(unit.id)).collect();
        let mut ready: Vec<_> =
            (0..units.len()).filter(|&at| units[at].activity.is_none()).collect();
        ready.sort_by_key(|&at| memories[at].heard);
        let mut wishes = vec![None; units.len()];
        for at in ready {
            if board.activities[at].is_none() {
                wishes[at] = act(board, at, &mut memories[at]);
            }
        }
        self.memories = units.iter().map(|unit| unit.id).zip(memories).collect();
        wishes
    }

    /// Begins the training that was ordered, and returns the units that had to make way for it.
    fn train(&mut self, board: &mut Board) -> Vec<usize> {
        let mut yielded = Vec::new();
        for trainer in &board.world.buildings {
            let Some(kind) = self.posts.trainee(trainer.id) else { continue };
            match training::begin(board, trainer, kind) {
                Start::Begun | Start::Impossible => self.posts.drop_trainee(trainer.id),
                Start::Blocked(exit) => {
                    let idler = board.idler_on(exit);
                    yielded.extend(
                        idler.into_iter().flat_map(|at| traffic::push(board, at, trainer.pos)),
                    );
                }
                Start::Waiting => {}
            }
        }
        yielded
    }
}

/// Commands one unit, or gives the tile that it waits for.
fn act(board: &mut Board, at: usize, memory: &mut Memory) -> Option<Pos> {
    let now = board.world.tick;
    if board.allowance.searches > 0 {
        memory.heard = now;
    }
    let post =
        board.post(at).and_then(|post| Some((post, Duty::of(&board.world.catalogue, post)?)));
    let intent = combat::strike(board, at).or_else(|| {
        match post.filter(|_| now >= memory.yields_until)? {
            (site, Duty::Build) => labour::build(board, at, site),
            (depot, Duty::Gather) => labour::gather(board, at, depot),
            (flag, Duty::Flag(role)) => combat::serve(board, at, flag, role),
        }
    });
    let obstacle = intent.and_then(|intent| obstacle(board, at, intent));
    let intent = intent.filter(|_| obstacle.is_none());

    let is_soldier = matches!(post, Some((_, Duty::Flag(FlagRole::War))));
    let held_back = memory.held_back.map_or(0, |since| now.abs_diff(since));
    let instead =
        skirmish::reconsider(board, at, intent.unwrap_or(Action::Wait), is_soldier, held_back);
    memory.held_back = instead.map(|_| memory.held_back.unwrap_or(now));
    match instead.or(intent) {
        Some(Action::Build { kind, .. }) if !pay_for_site(board, at, kind) => {}
        Some(action) => board.command(at, action),
        None => return obstacle,
    }
    None
}

/// The tile that must be free before the unit `at` can do as it intends.
fn obstacle(board: &Board, at: usize, intent: Action) -> Option<Pos> {
    match intent {
        Action::Move(tile) => Some(tile).filter(|&tile| !board.is_free(tile)),
        Action::Build { .. } => {
            let site = board.post(at).filter(|site| posts::is_plan(site))?;
            board.world.footprint(site).tiles(board.grid).find(|&tile| !board.is_free(tile))
        }
        _ => None,
    }
}

/// A site that the game shows is paid for.
fn pay_for_site(board: &mut Board, at: usize, kind: world::BuildingKindId) -> bool {
    let price = board.world.catalogue.building(kind).map(|kind| kind.price).unwrap_or_default();
    !board.post(at).is_some_and(posts::is_plan) || board.pay(&price)
}
