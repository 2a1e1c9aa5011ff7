//! A game on a server of our own, turn by turn.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io};

use grid::Pos;

use super::connection::{Answers, Author, Connection};
use super::host::Host;
use super::inbox::{GLANCE, Inbox, News};
use super::launch::listen;
use super::orders::{Sent, orders};
use super::server::{START_FILE, Server, quote};
use super::settings::{Before, NEEDED};
use super::wire::Packet;
use super::{Error, Launch, proxy};
use crate::{Player, Save, Works};

/// The highest `endturn` that the server takes.
const LAST_TURN: u32 = 32_767;
/// How long [`Session::finish`] waits for a save with a person's latest moves.
const PARTING: Duration = Duration::from_secs(3);

/// A running game in which some players' tasks can be set. Dropping it ends the server.
#[derive(Debug)]
pub struct Session {
    host: Host,
    folder: PathBuf,
    port: u16,
    seats: BTreeMap<u16, Seat>,
    /// The player who is left to a person.
    person: Option<u16>,
    /// The turn that the server is waiting in, with those for whom it waits.
    waiting: Option<(u32, Vec<u16>)>,
    /// The turn to stop in.
    last_turn: u32,
    before: Before,
    /// The latest save, and whether the server wrote it.
    latest: Vec<u8>,
    is_played: bool,
    are_all_dead: bool,
}

#[derive(Debug)]
struct Seat {
    connection: Connection,
    sent: Sent,
}

impl Session {
    /// Starts the server on `save`, joins it for each of `players`, and starts the game. Human
    /// players give no orders meanwhile, except the one left to a [person](Launch::person).
    ///
    /// # Errors
    /// If the server cannot be run, is not of Freeciv 3.0 to 3.2, or does not load the game or let it be
    /// joined; or if all of `players` are dead.
    pub fn start(launch: Launch, save: &Save, players: &[u16]) -> Result<Self, Error> {
        let Launch { command, folder, port, turns, patience, is_stopped, person } = launch;
        let mut wanted = save.players().iter().filter(|own| players.contains(&own.number));
        if let Some(dead) = wanted.clone().next().filter(|_| !wanted.any(|own| own.is_alive)) {
            return Err(Error::Player(dead.number, "is dead"));
        }
        let port = listen(port)?.local_addr()?.port();
        fs::write(folder.join(START_FILE), &save.bytes)?;
        let inbox = Inbox::new(is_stopped);
        let server = Server::spawn(command, &folder, port, inbox.sender.clone())?;
        let mut session = Self {
            host: Host::new(server, inbox, patience, save.release()),
            folder,
            port,
            seats: BTreeMap::new(),
            person: person.as_ref().map(|person| person.0),
            waiting: None,
            last_turn: turns.map_or(u32::MAX, |turns| save.turn().saturating_add(turns)),
            before: Before::new(save),
            latest: save.bytes.clone(),
            is_played: false,
            are_all_dead: false,
        };
        session.prepare(save)?;
        for &player in players {
            if session.person != Some(player) && !session.seats.contains_key(&player) {
                session.seat_own_client(save, player)?;
            }
        }
        if let Some((player, listener)) = person {
            session.seat_person(save, player, &listener)?;
        }
        let answer = session.host.ask("start the game", "start")?;
        if answer.iter().any(|line| line.contains("Cannot start")) {
            return Err(refusal("start the game", &answer));
        }
        Ok(session)
    }

    /// Ends the phase in play, if any, and gives the game as it stands when the next begins. Unless
    /// players take turns to move, a turn is one phase. `None` once the turns are played, the game is
    /// over, all who were joined are dead or the person has left.
    ///
    /// # Errors
    /// If the server dies or hangs, or the session is [stopped](Launch::stop_when).
    /// [`Self::finish`] still gives the game so far.
    pub fn next_phase(&mut self) -> Result<Option<Save>, Error> {
        if let Some((turn, players)) = self.waiting.take() {
            for player in players {
                self.send(player, &[Packet::phase_done(turn)])?;
            }
        }
        // A person may think for as long as they like.
        let patience = if self.person.is_some() { Duration::MAX } else { self.host.patience };
        let since = Instant::now();
        while !self.host.is_over && !self.host.is_new_phase {
            self.host
                .hear(since, patience)?
                .ok_or(Error::Hung { what: "play a turn", patience })?;
        }
        let was_over = self.host.is_over;
        self.host.is_new_phase = false;
        let save = self.save()?;
        let is_seated =
            |player: &&Player| player.is_alive && self.seats.contains_key(&player.number);
        let living: Vec<_> = save.players().iter().filter(is_seated).collect();
        self.are_all_dead = living.is_empty();
        if was_over || self.are_all_dead || save.turn() >= self.last_turn {
            self.host.is_over = true;
            return Ok(None);
        }
        self.waiting = Some((save.turn(), self.awaited(&save, &living)));
        Ok(Some(save))
    }

    /// Those of our `living` players whose word ends the phase. One word more could end the next.
    fn awaited(&self, save: &Save, living: &[&Player]) -> Vec<u16> {
        let moving = living.iter().filter(|player| save.is_moving(player));
        let mut awaited: Vec<_> = moving.map(|player| player.number).collect();
        // The server ends nobody's phase until some client's player is human, or has ended it.
        if awaited.is_empty() && living.iter().all(|player| player.is_ai) {
            awaited.extend(living.first().map(|player| player.number));
        }
        awaited.retain(|&player| self.person != Some(player));
        awaited
    }

    /// Makes `wanted` the tasks of the player of `works`, which are of the latest phase's save. The
    /// tiles are in build order, each with its want. A human keeps the tasks that are not ours.
    ///
    /// # Errors
    /// If the player was not joined, or the server has gone.
    pub fn assign(&mut self, works: &Works, wanted: &[(Pos, u8)]) -> Result<(), Error> {
        let player = works.player().number;
        let seat = self.seats.get_mut(&player).ok_or(Error::Player(player, "was not joined"))?;
        let (tasks, width) =
            (orders(works, wanted, &mut seat.sent)?, seat.connection.terms.city_width());
        self.send(player, &tasks.iter().map(|task| task.packet(width)).collect::<Vec<_>>())
    }

    /// Whether the game has come to its own end, by a victory or its `endturn`.
    pub const fn is_game_over(&self) -> bool {
        self.host.is_game_over
    }

    /// Whether the last of the players who were joined has died. The server plays no turn without one.
    pub const fn are_all_dead(&self) -> bool {
        self.are_all_dead
    }

    /// Ends the server, and gives the latest save, with the settings and users that the game had
    /// before.
    pub fn finish(mut self) -> Vec<u8> {
        if self.person.is_some() {
            (self.host.patience, self.host.inbox.is_stopped) = (PARTING, || false);
            // If this fails, the start of the turn is the game so far.
            _ = self.save();
        }
        if self.is_played { self.before.restore(&self.latest) } else { self.latest }
    }

    fn prepare(&mut self, save: &Save) -> Result<(), Error> {
        let mut errors = Vec::new();
        self.host.wait("load the game", |news| {
            let News::Line(line) = news else { return None };
            errors.extend(line.strip_prefix("1: ").map(String::from));
            line.contains("Now accepting new").then_some(())
        })?;
        // It would go on with a new game instead.
        if errors.iter().any(|error| error.contains("Failure loading savegame")) {
            return Err(refusal("load the game", &errors[errors.len().saturating_sub(3)..]));
        }
        let end = save.settings.get("endturn").and_then(|turn| turn.parse().ok()).unwrap_or(5000);
        let last = self.last_turn.min(LAST_TURN).to_string();
        let is_too_soon = self.last_turn > end && self.last_turn != u32::MAX;
        for (name, value) in NEEDED.into_iter().chain(is_too_soon.then_some(("endturn", &*last))) {
            let answer = self.host.ask("change a setting", &format!("set {name} {value}"))?;
            // `minplayers` concerns only a scenario that has yet to start, and is fixed afterwards.
            if name != "minplayers" && !answer.iter().any(|line| line.contains("has been set")) {
                return Err(refusal(&format!("set {name} to {value}"), &answer));
            }
        }
        Ok(())
    }

    fn connect(&self) -> io::Result<(Connection, Answers)> {
        let (connection, mut answers) = Connection::open(self.port, self.host.patience)?;
        answers.tells_phases = self.seats.is_empty();
        Ok((connection, answers))
    }

    fn seat_own_client(&mut self, save: &Save, player: u16) -> Result<(), Error> {
        let user = format!("margrave-{player}-roads");
        let opened = self.connect().and_then(|(connection, answers)| {
            connection
                .join(&user, self.host.release, answers, self.host.inbox.sender.clone())
                .map(|()| connection)
        });
        let connection = opened.map_err(|error| self.host.blame(error.to_string()))?;
        self.seat(save, player, &user, connection)
    }

    fn seat_person(
        &mut self,
        save: &Save,
        player: u16,
        listener: &TcpListener,
    ) -> Result<(), Error> {
        let client = loop {
            if let Some(client) = proxy::accept(listener)? {
                break client;
            }
            self.host.hear(Instant::now(), GLANCE)?;
        };
        let (connection, answers) = self.connect()?;
        proxy::start(client, connection.clone(), answers, self.host.inbox.sender.clone())?;
        let user = self.host.wait("hear from the client", |news| match news {
            News::PersonCame(user) => Some(Ok(user)),
            News::PersonLeft => {
                Some(Err(Error::Player(player, "has a client that left without joining")))
            }
            _ => None,
        })??;
        self.seat(save, player, &user, connection)
    }

    /// Waits for the join of `user` to be answered, and hands them `player`.
    fn seat(
        &mut self,
        save: &Save,
        player: u16,
        user: &str,
        connection: Connection,
    ) -> Result<(), Error> {
        let verdict = |news| if let News::Verdict(verdict) = news { Some(verdict) } else { None };
        let refused = |reason: String| Error::JoinRefused(reason.replace(char::is_control, " "));
        self.host.wait("answer a join", verdict)?.map_err(refused)?;

        let found = save.players().iter().find(|own| own.number == player);
        let leader = &found.ok_or(Error::Player(player, "is not in the game"))?.name;
        let names = quote(user).zip(quote(leader));
        let (user, leader) = names
            .ok_or(Error::Player(player, "has a name that the server's console cannot take"))?;
        let answer = self.host.ask("hand over a player", &format!("take {user} {leader}"))?;
        if !answer
            .iter()
            .any(|line| line.contains(" now controls ") || line.contains(" already controls "))
        {
            return Err(refusal(&format!("hand over player {player}"), &answer));
        }
        self.seats.insert(player, Seat { connection, sent: Sent::new() });
        Ok(())
    }

    fn send(&mut self, player: u16, packets: &[Packet]) -> Result<(), Error> {
        let patience = self.host.patience;
        let sent = self.seats[&player].connection.send(Author::Session, packets);
        sent.map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => {
                Error::Hung { what: "take the tasks", patience }
            }
            _ => self.host.blame(error.to_string()),
        })
    }

    fn save(&mut self) -> Result<Save, Error> {
        let answer = self.host.ask("save the game", "save now")?;
        if !answer.iter().any(|line| line.contains("Game saved as")) {
            return Err(refusal("save the game", &answer));
        }
        let bytes = fs::read(self.folder.join("now.sav"))?;
        let save = Save::parse(&bytes)?;
        (self.latest, self.is_played) = (bytes, true);
        Ok(save)
    }
}

fn refusal(what: &str, answer: &[String]) -> Error {
    Error::Refused { what: what.into(), answer: answer.join(" / ") }
}
