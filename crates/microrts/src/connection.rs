//! The lines that the game and a player exchange.

use std::fmt::Display;
use std::io::{BufRead, Read, Write};
use std::time::{Duration, Instant};

use serde::{Serialize, de::DeserializeOwned};
use squads::orders::Player;
use squads::world::{Action, Catalogue, World};
use squads::{Command, Squads};

use crate::action::Deed;
use crate::error::{Error, malformed};
use crate::rules::Rules;
use crate::state::State;
use crate::terrain::Terrain;
use crate::view::View;

const MOST_LINE_BYTES: usize = 8 << 20;
const ACKNOWLEDGEMENT: &str = "ack";
const NO_MAP: &str =
    "the state has no map: set constants_in_state=true, or call preGameAnalysis first";

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The seat that we played, if we were ever asked to act.
    pub player: Option<u8>,
    /// The seat that won; `None` for a draw.
    pub winner: Option<u8>,
    /// How often we were asked to act.
    pub decisions: u32,
    /// The time from each state's arrival to its answer, in all.
    pub thinking: Duration,
    /// The longest of those times.
    pub slowest: Duration,
}

impl Outcome {
    /// Whether we won.
    pub fn is_won(&self) -> bool {
        self.winner.is_some() && self.winner == self.player
    }
}

/// One `SocketAI` of the game's, which may play game after game.
#[derive(Debug)]
pub struct Connection<R, W> {
    input: R,
    output: W,
    line: Vec<u8>,
    rules: Option<Rules>,
}

/// A game under way.
struct Game<P> {
    view: View,
    player: P,
    squads: Squads,
    outcome: Outcome,
}

impl<R: BufRead, W: Write> Connection<R, W> {
    /// Greets the game, which says nothing until then.
    ///
    /// # Errors
    /// If writing fails.
    pub fn open(input: R, output: W) -> Result<Self, Error> {
        let mut connection = Self { input, output, line: Vec::new(), rules: None };
        connection.send("Margrave")?;
        Ok(connection)
    }

    /// Plays the next game to its end, with a player that `new_player` makes for its rules. `None`
    /// if the game hangs up before one begins.
    ///
    /// # Errors
    /// For a malformed or endless line, a connection that fails or is dropped, or a player that
    /// cannot be made. The connection is then of no more use.
    pub fn play<P: Player, E: Display>(
        &mut self,
        mut new_player: impl FnMut(&Catalogue) -> Result<P, E>,
    ) -> Result<Option<Outcome>, Error> {
        let (mut game, mut foreseen) = (None, None);
        while self.read_line()? {
            let line = String::from_utf8_lossy(&self.line).into_owned();
            let mut words = line.split_whitespace();
            match (words.next(), words.next()) {
                (None, _) => continue,
                (Some("budget"), _) => {}
                (Some("utt"), _) => {
                    self.read_body()?;
                    (self.rules, game) = (Some(Rules::new(self.parse("the unit table")?)?), None);
                }
                (Some("preGameAnalysis"), _) => {
                    self.read_body()?;
                    foreseen = self.parse("the state").ok().and_then(|it: State| it.pgs.terrain());
                }
                (Some("getAction"), Some(seat)) => {
                    let seat = seat.parse().map_err(|_| unreadable(&line))?;
                    self.act(&mut game, foreseen.as_ref(), seat, &mut new_player)?;
                    continue;
                }
                (Some("gameOver"), Some(winner)) => {
                    let winner =
                        winner.parse::<i8>().map_err(|_| unreadable(&line))?.try_into().ok();
                    self.send(ACKNOWLEDGEMENT)?;
                    return Ok(Some(Outcome {
                        winner,
                        ..game.map(|game| game.outcome).unwrap_or_default()
                    }));
                }
                _ => return Err(unreadable(&line)),
            }
            self.send(ACKNOWLEDGEMENT)?;
        }
        if game.is_some() { Err(Error::Dropped) } else { Ok(None) }
    }

    fn act<P: Player, E: Display>(
        &mut self,
        game: &mut Option<Game<P>>,
        foreseen: Option<&Terrain>,
        seat: u8,
        new_player: impl FnOnce(&Catalogue) -> Result<P, E>,
    ) -> Result<(), Error> {
        self.read_body()?;
        let asked = Instant::now();
        let state: State = self.parse("the state")?;
        let rules =
            self.rules.as_ref().ok_or_else(|| malformed("a state came before the unit table"))?;
        let current = match game.take().filter(|game| game.view.continues_as(&state, seat)) {
            Some(current) => current,
            None => Game {
                view: View::new(
                    &state,
                    state.pgs.terrain().as_ref().or(foreseen).ok_or_else(|| malformed(NO_MAP))?,
                    seat,
                    rules,
                )?,
                player: new_player(&rules.catalogue)
                    .map_err(|cause| Error::Player(format!("{cause:#}")))?,
                squads: Squads::default(),
                outcome: Outcome { player: Some(seat), ..Outcome::default() },
            },
        };
        let Game { view, player, squads, outcome } = game.insert(current);
        view.update(&state, rules)?;
        let commands = squads.play(player, &mut view.world).map_err(malformed)?;
        let answer =
            serde_json::to_string(&answer(&view.world, &commands, rules)).map_err(malformed)?;
        let took = asked.elapsed();
        outcome.decisions = outcome.decisions.saturating_add(1);
        (outcome.thinking, outcome.slowest) = (outcome.thinking + took, outcome.slowest.max(took));
        self.send(&answer)
    }

    /// Whether there was a line.
    fn read_line(&mut self) -> Result<bool, Error> {
        self.line.clear();
        (&mut self.input).take(MOST_LINE_BYTES as u64).read_until(b'\n', &mut self.line)?;
        match self.line.last() {
            None => Ok(false),
            Some(b'\n') => Ok(true),
            Some(_) if self.line.len() == MOST_LINE_BYTES => {
                Err(Error::EndlessLine(MOST_LINE_BYTES))
            }
            Some(_) => Err(Error::Dropped),
        }
    }

    fn read_body(&mut self) -> Result<(), Error> {
        if self.read_line()? { Ok(()) } else { Err(Error::Dropped) }
    }

    fn parse<T: DeserializeOwned>(&self, what: &str) -> Result<T, Error> {
        serde_json::from_slice(&self.line).map_err(|cause| match self.line.trim_ascii_start() {
            [b'<', ..] => malformed("the game speaks XML; make its SocketAI with LANGUAGE_JSON"),
            _ => malformed(format_args!("{what} cannot be read: {cause}")),
        })
    }

    /// In one write, since the game discards whatever follows a line that it has read.
    fn send(&mut self, line: &str) -> Result<(), Error> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        Ok(self.output.flush()?)
    }
}

fn unreadable(line: &str) -> Error {
    let start: String = line.trim().chars().take(40).collect();
    malformed(format_args!("{start:?} is not a message of microRTS"))
}

#[derive(Serialize)]
struct Answer {
    #[serde(rename = "unitID")]
    id: u32,
    #[serde(rename = "unitAction")]
    deed: Deed,
}

/// A deed for each of the team's pieces that is not busy.
fn answer(world: &World, commands: &[Command], rules: &Rules) -> Vec<Answer> {
    let actions = commands.iter().filter_map(Command::action);
    let action = |id| actions.clone().find_map(|(doer, action)| (doer == id).then_some(action));
    let units = world.units.iter().map(|unit| (unit.id.0, unit.pos, unit.activity));
    let pieces = units.chain(world.buildings.iter().map(|it| (it.id.0, it.pos, it.activity)));
    let idle = pieces.filter(|(.., activity)| activity.is_none());
    idle.map(|(id, pos, _)| Answer {
        id,
        deed: Deed::of(action(id).unwrap_or(Action::Wait), pos, rules),
    })
    .collect()
}
