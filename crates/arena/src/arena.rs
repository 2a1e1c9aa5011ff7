use glob2::Game;
use orders::{Order, Player};
use world::{Building, Grid, KnownTile, Layer, TeamId, Unit, World};

use crate::sim::Sim;
use crate::{Census, Outcome, SetupError};

/// One game. A team that is not in it owns nothing, and its orders are dropped.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(crate) sim: Sim,
    pub(crate) worlds: Vec<World>,
    last_orders: Vec<Option<Order>>,
}

impl Arena {
    /// Starts from a map or saved game, of which the first `teams` teams are kept. Units of a saved
    /// game resume idle and outdoors.
    ///
    /// # Errors
    /// If the map has fewer teams, or a side is not 64, 128, 256 or 512 tiles.
    pub fn new(game: &Game, teams: usize, seed: u64) -> Result<Self, SetupError> {
        Sim::new(game, 0..teams, seed).map(Self::begin)
    }

    /// As [`new`](Self::new), with one team for each entry of `sides`. Teams with the same entry are
    /// allies: they share their vision, never strike at each other, and win together.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_sides(game: &Game, sides: &[usize], seed: u64) -> Result<Self, SetupError> {
        Sim::new(game, sides.iter().copied(), seed).map(Self::begin)
    }

    fn begin(mut sim: Sim) -> Self {
        let worlds = sim.team_ids().map(|team| sim.first_world(team)).collect();
        Self::from_parts(sim, worlds)
    }

    pub(crate) fn from_parts(sim: Sim, worlds: Vec<World>) -> Self {
        Self { sim, last_orders: vec![None; worlds.len()], worlds }
    }

    /// Plays one tick. The players take teams 0, 1 and so on; teams past the last give no orders,
    /// and a dead team's player is not asked. All are asked before any order is carried out.
    pub fn step<'a, P>(&mut self, players: impl IntoIterator<Item = &'a mut P>)
    where
        P: Player + ?Sized + 'a,
    {
        self.last_orders.fill(None);
        for (team, player) in self.sim.team_ids().zip(players) {
            if self.sim.is_alive(team) {
                let world = &mut self.worlds[usize::from(team.0)];
                world.tick = self.sim.clock();
                self.sim.refresh(team, &player.needs(world), world);
                self.last_orders[usize::from(team.0)] = player.next_order(world);
            }
        }
        for (team, order) in self.sim.team_ids().zip(&self.last_orders) {
            if let Some(order) = order {
                self.sim.obey(team, order);
            }
        }
        self.sim.advance();
    }

    /// Carries out an order now, or drops it silently where the real game would. Amounts are
    /// capped at what the game's interface allows.
    pub fn order(&mut self, team: TeamId, order: &Order) {
        self.sim.obey(team, order);
    }

    /// Plays one tick without asking any player.
    pub fn advance(&mut self) {
        self.step::<dyn Player>([]);
    }

    /// The order that a team's player gave in the last step. It is not saved.
    pub fn last_order(&self, team: TeamId) -> Option<&Order> {
        self.last_orders.get(usize::from(team.0))?.as_ref()
    }

    /// Steps played so far, those of a loaded game included.
    pub fn tick(&self) -> u32 {
        self.sim.clock()
    }

    /// The teams, dead or alive.
    pub fn teams(&self) -> impl ExactSizeIterator<Item = TeamId> + Clone + use<> {
        self.sim.team_ids()
    }

    /// The shape of the map.
    pub fn grid(&self) -> Grid {
        self.sim.grid()
    }

    /// How the game ended, once it has. Play may go on afterwards, and does not change it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.sim.outcome()
    }

    /// Whether two teams are of one side. A team of the game is its own ally.
    pub fn are_allies(&self, team: TeamId, other: TeamId) -> bool {
        self.sim.are_allies(team, other)
    }

    /// Whether `host` shows its inns to `guest`, whose hungry units may then come over.
    pub fn shows_food(&self, host: TeamId, guest: TeamId) -> bool {
        self.sim.shows_inns(host, guest)
    }

    /// A digest of the game: its tick, generator, map, teams, sides, converts, pieces and outcome,
    /// without the teams' worlds. It does not depend on how the game was saved.
    pub fn checksum(&self) -> u32 {
        self.sim.checksum()
    }

    /// What a team owns now.
    pub fn census(&self, team: TeamId) -> Census {
        self.sim.census(team)
    }

    /// What a team knows, as it was last refreshed for its player.
    pub fn world(&self, team: TeamId) -> Option<&World> {
        self.worlds.get(usize::from(team.0))
    }

    /// The whole map without fog, with the areas of `team`.
    pub fn tiles(&self, team: TeamId) -> Layer<KnownTile> {
        self.sim.tiles(team)
    }

    /// A team's units as they are now.
    pub fn units(&self, team: TeamId) -> impl Iterator<Item = Unit> {
        self.sim.units_in_view(team)
    }

    /// A team's buildings, sites and flags as they are now.
    pub fn buildings(&self, team: TeamId) -> impl Iterator<Item = Building> {
        self.sim.buildings_in_view(team)
    }
}
