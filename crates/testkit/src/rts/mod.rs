mod dice;
mod game;
mod kinds;
mod outcome;
mod picture;
mod ruleset;
mod script;
mod sketch;
mod view;

use context::orders::Player;
use context::world::{Topology, World};
use squads::{Command, Squads};

use game::Game;
pub use outcome::{Figures, Outcome, Refusal, Seat};
pub use ruleset::{Facts, Lode, Ruleset, Sites};
use script::Captain;
pub use script::Script;
use view::View;

const REFUSALS_KEPT: usize = 100;

/// A game of two sides with treasuries, whose units are commanded one by one through [`Squads`].
///
/// It is a scene that a test [draws](Self::new), or a [match](Self::duel) by a [`Ruleset`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rts {
    /// In a scene, the game as it stands, which a test changes at will. In a match, what the player
    /// is shown of it.
    pub world: World,
    /// They take a test's orders too.
    pub squads: Squads,
    /// In a scene, every command so far. In a match, the player's commands of the last tick.
    pub log: Vec<Command>,
    /// In a match, the last 100 commands that could not be carried out.
    pub refusals: Vec<Refusal>,
    game: Game,
    seat: Seat,
    mode: Mode,
}

#[derive(Clone, Debug)]
enum Mode {
    /// With the world as the game last left it.
    Scene(Box<World>),
    Match(Box<Match>),
}

#[derive(Clone, Debug)]
struct Match {
    time_limit: u32,
    view: View,
    captains: [Option<Captain>; 2],
    guest: Option<Guest>,
}

/// What a second player needs.
#[derive(Clone, Debug)]
struct Guest {
    view: View,
    world: World,
    squads: Squads,
}

impl Rts {
    /// A scene. It panics at a command that cannot be carried out or paid for. Its enemies walk
    /// straight at the nearest unit within six steps, and strike.
    ///
    /// In `picture`, `#` is rock and `$` 20 gold. The team has workers `W`, soldiers `S`, archers `A`,
    /// depots `D`, barracks `K` of 3 by 2 tiles, houses `H` and forges `F`, which archers require.
    /// Small letters are the enemy's. A kind that is given `build_ticks` grows as a site.
    pub fn new(picture: &str, topology: Topology) -> Self {
        let world = sketch::parse(picture, topology);
        let (game, mode) = (sketch::read(&world, 0), Mode::Scene(Box::new(world.clone())));
        let (squads, log, refusals) = Default::default();
        Self { world, squads, log, refusals, game, seat: Seat::First, mode }
    }

    /// A match against `script`, with the player in `seat`. A command that cannot be carried out is
    /// refused and counted. A side that has no building has lost.
    pub fn duel(ruleset: &Ruleset, script: Script, seat: Seat) -> Self {
        let mut scripts = [Some(script); 2];
        scripts[seat] = None;
        Self::open(ruleset, seat, scripts)
    }

    /// A match between two scripts, to be [`run`](Self::run). `world` is what the first seat sees.
    pub fn between(ruleset: &Ruleset, first: Script, second: Script) -> Self {
        Self::open(ruleset, Seat::First, [Some(first), Some(second)])
    }

    /// A match between two players, for [`play_both`](Self::play_both).
    pub fn versus(ruleset: &Ruleset) -> Self {
        Self::open(ruleset, Seat::First, [None, None])
    }

    fn open(ruleset: &Ruleset, seat: Seat, scripts: [Option<Script>; 2]) -> Self {
        let (game, bases) = ruleset.set_up();
        let (view, world) = View::new(ruleset, &game, seat);
        let captain = |seat, script| Captain::new(script, seat, &game, &bases, ruleset.seed);
        let captains = Seat::BOTH.map(|seat| scripts[seat].map(|script| captain(seat, script)));
        let guest = scripts[seat.other()].is_none().then(|| {
            let (view, world) = View::new(ruleset, &game, seat.other());
            Guest { view, world, squads: Squads::default() }
        });
        let mode = Mode::Match(Box::new(Match {
            time_limit: ruleset.time_limit(),
            view,
            captains,
            guest,
        }));
        let (squads, log, refusals) = Default::default();
        Self { world, squads, log, refusals, game, seat, mode }
    }

    /// Plays so many ticks by the orders that the squads have, or until a match is over.
    pub fn run(&mut self, ticks: u32) {
        self.drive(
            ticks,
            |squads, world| squads.commands(world),
            |squads, world| squads.commands(world),
        );
    }

    /// Plays so many ticks with `player` giving the orders, or until a match is over.
    pub fn play(&mut self, player: &mut impl Player, ticks: u32) {
        self.drive(
            ticks,
            |squads, world| squads.play(player, world),
            |squads, world| squads.commands(world),
        );
    }

    /// The same for a game that [`versus`](Self::versus) has made.
    pub fn play_both(&mut self, first: &mut impl Player, second: &mut impl Player, ticks: u32) {
        assert!(
            matches!(&self.mode, Mode::Match(it) if it.guest.is_some()),
            "the game has one player"
        );
        self.drive(
            ticks,
            |squads, world| squads.play(first, world),
            |squads, world| squads.play(second, world),
        );
    }

    /// Plays a match to its end with `player` giving the orders.
    pub fn finish(&mut self, player: &mut impl Player) -> Outcome {
        assert!(matches!(self.mode, Mode::Match(_)), "a scene has no end");
        self.play(player, u32::MAX);
        self.outcome()
    }

    /// Plays one tick with these commands in the place of the squads'.
    pub fn step(&mut self, commands: &[Command]) {
        self.drive(1, |_, _| Ok(commands.to_vec()), |squads, world| squads.commands(world));
    }

    /// Whether it is a match in which a side has no building, or whose time is up.
    pub fn is_over(&self) -> bool {
        let Mode::Match(it) = &self.mode else { return false };
        self.game.tick >= it.time_limit || self.game.sides.iter().any(|it| it.buildings.is_empty())
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        let sides = Seat::BOTH.map(|seat| self.game.figures(seat));
        let has_won =
            |&seat: &Seat| sides[seat].buildings > 0 && sides[seat.other()].buildings == 0;
        Outcome { winner: Seat::BOTH.into_iter().find(has_won), ticks: self.game.tick, sides }
    }

    fn drive(&mut self, ticks: u32, mut own: impl Commander, mut guest: impl Commander) {
        for _ in 0..ticks {
            match self.mode {
                Mode::Scene(_) => self.tick_scene(&mut own),
                Mode::Match(_) if self.is_over() => break,
                Mode::Match(_) => self.tick_match(&mut own, &mut guest),
            }
        }
        if let Mode::Match(it) = &mut self.mode {
            it.view.show(&self.game, &mut self.world);
        }
    }

    fn tick_scene(&mut self, own: &mut impl Commander) {
        let Mode::Scene(left) = &mut self.mode else { return };
        let commands = own(&mut self.squads, &mut self.world).expect(SQUADS_PLAY);
        if **left != self.world {
            self.game = sketch::read(&self.world, self.game.last_number);
        }
        for command in &commands {
            if let Err(why) = self.game.obey(self.seat, command) {
                panic!("{command:?} at tick {}: {why}", self.game.tick);
            }
        }
        self.log.extend(commands);
        sketch::provoke(&mut self.game);
        self.game.advance();
        self.game.count_houses(self.seat);
        sketch::write(&self.game, &mut self.world);
        (**left).clone_from(&self.world);
    }

    fn tick_match(&mut self, own: &mut impl Commander, other: &mut impl Commander) {
        let Mode::Match(it) = &mut self.mode else { return };
        let (game, mut commands) = (&mut self.game, [Vec::new(), Vec::new()]);
        if it.captains[self.seat].is_none() {
            it.view.show(game, &mut self.world);
            commands[self.seat] = own(&mut self.squads, &mut self.world).expect(SQUADS_PLAY);
        }
        if let Some(Guest { view, world, squads }) = &mut it.guest {
            view.show(game, world);
            commands[self.seat.other()] = other(squads, world).expect(SQUADS_PLAY);
        }
        // Where both want one tile, they take turns at having it.
        let first = Seat::BOTH[(game.tick.count_ones() % 2) as usize];
        for seat in [first, first.other()] {
            for command in &commands[seat] {
                let Err(why) = game.obey(seat, command) else { continue };
                game.sides[seat].record.refused += 1;
                self.refusals.push(Refusal {
                    tick: game.tick,
                    seat,
                    command: command.clone(),
                    why,
                });
            }
        }
        self.refusals.drain(..self.refusals.len().saturating_sub(REFUSALS_KEPT));
        for seat in [first, first.other()] {
            it.captains[seat].iter_mut().for_each(|captain| captain.act(game));
        }
        game.advance();
        self.log = std::mem::take(&mut commands[self.seat]);
    }
}

const SQUADS_PLAY: &str = "the squads take the game";

/// What gives one side's commands.
trait Commander: FnMut(&mut Squads, &mut World) -> Result<Vec<Command>, squads::Error> {}

impl<F: FnMut(&mut Squads, &mut World) -> Result<Vec<Command>, squads::Error>> Commander for F {}
