use std::collections::BTreeSet;

use orders::{Order, Player};
use world::{BuildingId, Layer, UnitId, World};

use crate::board::Board;
use crate::briefing::Briefing;
use crate::clearing::Clearings;
use crate::conduct::Conduct;
use crate::dodging::Dodging;
use crate::ground::{Ground, Surveyor};
use crate::hearing::Hearing;
use crate::memory::Memories;
use crate::posts::{Posts, Receipt};
use crate::prospects::Prospects;
use crate::recruiter::Recruiter;
use crate::roster::{Jobs, Roster};
use crate::shuttle::Shuttles;
use crate::{Command, Errand, Error, Progress, Work, combat, error, training};

/// Carries out flags, staffing, sites, training and errands, by commands to single units.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Squads {
    posts: Posts,
    jobs: Jobs,
    memories: Memories,
    /// Orders that are the game's business.
    others: Vec<Order>,
    limit: Work,
    #[cfg_attr(feature = "serde", serde(default))]
    ground: Option<Ground>,
    #[cfg_attr(feature = "serde", serde(default))]
    prospects: Prospects,
    #[cfg_attr(feature = "serde", serde(default))]
    clearings: Clearings,
    #[cfg_attr(feature = "serde", serde(default))]
    dodging: Dodging,
    #[cfg_attr(feature = "serde", serde(default))]
    shuttles: Shuttles,
    /// The moves that were imagined of late.
    #[cfg_attr(feature = "serde", serde(default))]
    fatigue: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    surveyor: Surveyor,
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
        let (posts, jobs, memories, others, ground, prospects, clearings, surveyor) =
            Default::default();
        Self {
            posts,
            jobs,
            memories,
            others,
            limit,
            ground,
            prospects,
            clearings,
            dodging: Dodging::default(),
            shuttles: Shuttles::default(),
            fatigue: 0,
            surveyor,
        }
    }

    /// Reads the whole map, as the first tick does otherwise. With `costs` for entering each tile,
    /// units take the cheapest ways from now on: plain ground costs 1, and 0 bars a tile. Call it
    /// again when they change, but not in every tick.
    ///
    /// # Errors
    /// If `costs` have another grid than `world`.
    pub fn read_map(&mut self, world: &World, costs: Option<&Layer<u16>>) -> Result<(), Error> {
        self.ground = Some(Ground::new(world, costs, self.limit)?);
        self.memories.forget_ways();
        Ok(())
    }

    /// Takes an order as a game with flags would, and gives the id of a new flag or site. An order
    /// for what is gone lapses.
    ///
    /// # Errors
    /// For a flag or site past [`MOST_PLANS`](Self::MOST_PLANS).
    pub fn obey(&mut self, order: Order) -> Result<Option<BuildingId>, Error> {
        match self.posts.obey(order)? {
            Receipt::Planned(id) => return Ok(Some(id)),
            Receipt::Passed(order) => self.others.push(order),
            Receipt::Taken => {}
        }
        Ok(None)
    }

    /// Sends `units` on an errand. No post hires them until they are [released](Self::release).
    ///
    /// # Errors
    /// If `world` lacks one of them, or the place is off its map. None is sent then.
    pub fn send(&mut self, world: &World, units: &[UnitId], errand: Errand) -> Result<(), Error> {
        world.grid().index(errand.place()).ok_or(Error::OrderOffMap(errand.place()))?;
        let known: BTreeSet<_> = world.units.iter().map(|unit| unit.id).collect();
        if let Some(&id) = units.iter().find(|id| !known.contains(id)) {
            return Err(Error::NoSuchUnit(id));
        }
        self.memories.send(units, errand);
        Ok(())
    }

    /// Ends the errands of `units`.
    pub fn release(&mut self, units: &[UnitId]) {
        self.memories.release(units);
    }

    /// How far `unit` has come, if it is on an errand.
    pub fn progress(&self, unit: UnitId) -> Option<Progress> {
        self.memories.progress(unit)
    }

    /// The depot, site or flag that `unit` served in the last tick.
    pub fn post_of(&self, unit: UnitId) -> Option<BuildingId> {
        self.jobs.get(&unit).copied()
    }

    /// What the units and buildings that are not busy should begin now. Call it once a tick.
    ///
    /// # Errors
    /// If two units or two buildings share an id, a building has one that is kept for plans, or a
    /// unit is off the map or of no known kind. Also, once, for a flag or site that was ordered off
    /// the map or of the wrong kind, which is withdrawn.
    pub fn commands(&mut self, world: &World) -> Result<Vec<Command>, Error> {
        self.begin_tick(world)?;
        let roster = self.muster(world)?;
        self.direct(world, &roster)
    }

    /// One tick of `player`: asks it for a few orders, obeys them, and gives the
    /// [`commands`](Self::commands). An order that cannot be obeyed is among them.
    ///
    /// The player sees its flags, planned sites and jobs, and only the money that is not yet
    /// promised. For that it is lent `world`, which comes back exactly as it was.
    ///
    /// # Errors
    /// As for `commands`, and if the catalogue has no room for the kinds of flag.
    pub fn play(
        &mut self,
        player: &mut impl Player,
        world: &mut World,
    ) -> Result<Vec<Command>, Error> {
        self.begin_tick(world)?;
        let mut hearing = Hearing::default();
        loop {
            let roster = self.muster(world)?;
            if hearing.is_over(player, world) {
                return self.direct(world, &roster);
            }
            let orders = hearing.listen(player, Briefing::new(world, &roster)?.world());
            if orders.is_empty() {
                return self.direct(world, &roster);
            }
            for order in orders {
                if self.obey(order.clone()).and_then(|_| self.posts.check(world)).is_err() {
                    self.others.push(order);
                }
            }
        }
    }

    fn begin_tick(&mut self, world: &World) -> Result<(), Error> {
        error::check(world)?;
        self.ground.iter().try_for_each(|ground| ground.terrain.check(world))?;
        self.posts.check(world)?;
        if self.ground.as_ref().is_some_and(|it| it.crowd.grid() != world.grid()) {
            self.memories.forget_ways();
        }
        self.surveyor.begin_tick(world.grid(), self.limit);
        Ground::of(&mut self.ground, world, self.limit)?.follow(world)
    }

    fn muster(&mut self, world: &World) -> Result<Roster, Error> {
        let terrain = &Ground::of(&mut self.ground, world, self.limit)?.terrain;
        let mut recruiter = Recruiter { world, terrain, surveyor: &mut self.surveyor };
        let posts = self.posts.follow(world);
        Ok(Roster::hire(&mut recruiter, posts, &mut self.jobs, self.memories.sent()))
    }

    fn direct(&mut self, world: &World, roster: &Roster) -> Result<Vec<Command>, Error> {
        let Ground { terrain, crowd, .. } = Ground::of(&mut self.ground, world, self.limit)?;
        let imagination = self.limit.imagined_moves - self.limit.rested(self.fatigue);
        self.clearings.begin_tick();
        let blows = self.dodging.judge(world);
        let mut board = Board::new(world, roster, terrain, &mut self.clearings, blows);
        board.imagination.set(imagination);
        combat::aim_towers(&mut board);
        self.prospects.update(&board, &mut self.surveyor);
        self.shuttles.begin_tick(&board, &self.prospects, self.limit);
        Conduct::new(&mut board, &mut self.memories, &mut self.shuttles).run(
            &self.prospects,
            crowd,
            &mut self.surveyor,
        )?;
        self.fatigue = self.limit.imagined_moves - board.imagination.get();
        self.dodging.watch(&board);
        training::research(&mut board, &mut self.posts);
        training::train(&mut board, &mut self.posts);
        board.commands.extend(self.others.drain(..).map(Command::Other));
        Ok(board.commands)
    }
}
