//! `margrave freeciv`: a game on the real server, whose workers are kept to the plans.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use freeciv::live::{self, Launch, Session, Steward};
use freeciv::roadnet::{Method, Planner};
use freeciv::{Game, Player, Ruleset, Save, Scope, Works};

use super::files::{self, Files};
use super::options::Planning;
use super::standings::{Standing, Standings};
use crate::input::InFile;
use crate::interrupt::{self, Interrupted};
use crate::output::{self, Format, Target};
use crate::precious::Precious;
use crate::usage::Usage;

const DEFAULT_TURNS: u32 = 30;
/// The least bonus of a plan's tile. A steward wants its other tiles less.
const LEAST_BONUS: u8 = 50;
const SERVER: &str = "freeciv-server";
/// Where Debian puts the server. It is not on every user's `PATH`.
const GAMES: &str = "/usr/games";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A save of Freeciv 3.0, 3.1 or 3.2
    save: PathBuf,
    /// How many turns to play [default: 30, or with --client-port until the person leaves]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=5000))]
    turns: Option<u32>,
    /// The server's port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Write the game as it stands at the end, also after Ctrl-C or the server's death
    #[arg(long, value_name = "FILE")]
    write_save: Option<PathBuf>,
    /// Let a person play the human player: connect Freeciv's client to this port of 127.0.0.1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    client_port: Option<u16>,
    /// The server's program [default: freeciv-server, on PATH or in /usr/games]
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Give up on a server that takes longer over a turn or a command
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    planning: Planning,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let end = self.write_save.as_ref().map(|path| Target(path, Some(Precious::FreecivSave)));
        output::check([&self.save], end)?;
        let (named, server) = (self.planning.data_dir.as_deref(), self.find_server().ok());
        let files = files::open(Some(&self.save), named, server.as_deref())?;
        output::check(&files.ruleset_paths, end)?;
        let person = self.client_port.map(|_| self.person(&files.save)).transpose()?;
        let players = self.players(&files, person).in_file(&self.save)?;

        let folder = tempfile::tempdir().context("cannot make a folder for the server")?;
        let launch = self.launch(&files, folder.path(), person)?;
        let (played, game) = match Session::start(launch, &files.save, &players) {
            Ok(mut session) => {
                (self.play(&mut session, &files, &players, person), session.finish())
            }
            Err(live::Error::Stopped) => bail!(Interrupted("before the game began".into())),
            Err(error) => return Err(error.into()),
        };

        let (kept, saved) = self.keep(&game, played.is_ok());
        let end = Save::parse(&game)?;
        let standings = self.standings(&files.save, &end, &files.ruleset, &players)?;
        let kept =
            kept.map_or(String::new(), |path| format!("; the game is in {}", path.display()));
        let when = format!("in turn {}{kept}", end.turn());
        match played {
            Ok(()) => format.print_after([saved], &standings),
            Err(error) if matches!(error.downcast_ref(), Some(live::Error::Stopped)) => {
                format.print_after([saved], &standings)?;
                bail!(Interrupted(when))
            }
            Err(error) => output::all([saved, Err(anyhow!("{error:#}\nstopped {when}"))]),
        }
    }

    /// The player whom the person at the client plays.
    fn person(&self, save: &Save) -> Result<u16> {
        let named = &self.planning.player;
        let humans = save.players().iter().filter(|player| !player.is_ai);
        let humans: Vec<_> = humans.map(|player| player.number).collect();
        let mut candidates = humans.clone();
        candidates.retain(|number| named.is_empty() || named.contains(number));
        let exists = |number| save.players().iter().any(|player| player.number == number);
        let fault = match (candidates.as_slice(), named.first()) {
            (&[player], _) => return Ok(player),
            ([], Some(&number)) if exists(number) => format!("player {number} is an AI"),
            ([], Some(number)) => format!("there is no player {number}"),
            ([], None) => "every player is an AI".into(),
            (several, _) => format!("there are {}", several.len()),
        };
        let remedy = if humans.is_empty() {
            "leave out --client-port, or load the game in Freeciv, make a player human with \
             `/aitoggle NAME` and save it"
                .into()
        } else {
            format!("name one of the human players {humans:?} with --player")
        };
        bail!(Usage(format!("--client-port needs one human player, but {fault}; {remedy}")))
    }

    /// The numbers of the players to plan for. Options that cannot work fail here, before a server runs.
    fn players(&self, files: &Files, person: Option<u16>) -> Result<Vec<u16>> {
        let game = Game::new(&files.save, &files.ruleset)?;
        let mut numbers = BTreeSet::from_iter(person);
        for player in self.planning.players(&files.save)? {
            let survey = self.works(&game, player, person)?.survey()?;
            let survey = self.planning.amend(player, survey).context("--join")?;
            // Every planner reaches the same tiles.
            let plan = Planner::new().method(Method::Greedy).plan(&survey)?;
            self.planning.warn_of_unjoined(&game, player, &plan);
            numbers.insert(player.number);
        }
        ensure!(!numbers.is_empty(), "no AI player has a city, so there is nobody to plan for");
        Ok(numbers.into_iter().collect())
    }

    /// A person's client shows the tasks, which must not give away land that is still dark.
    fn works<'a>(
        &self,
        game: &'a Game,
        player: &'a Player,
        person: Option<u16>,
    ) -> Result<Works<'a>> {
        let works = self.planning.works(game, player)?;
        // Only a scenario lacks the player's own map, and only until the server has saved it.
        let seen = (person == Some(player.number)).then(|| works.clone().explored_only().ok());
        Ok(seen.flatten().unwrap_or(works))
    }

    fn launch(&self, files: &Files, folder: &Path, person: Option<u16>) -> Result<Launch> {
        let mut command = Command::new(self.find_server()?);
        // The server runs in a folder of its own.
        let data_dirs = files.data_dirs.iter().filter_map(|folder| folder.canonicalize().ok());
        command.env("FREECIV_DATA_PATH", env::join_paths(data_dirs)?);
        let mut launch = Launch::new(command, folder)
            .port(self.port.unwrap_or(0))
            .patience(Duration::from_secs(self.timeout.into()))
            .stop_when(interrupt::is_asked);
        if let Some(turns) = self.turns() {
            launch = launch.turns(turns);
        }
        if let Some((player, port)) = person.zip(self.client_port) {
            launch = launch.person(player, port)?;
            output::note(format_args!(
                "To play player {player}, connect to 127.0.0.1, port {port}."
            ));
        }
        Ok(launch)
    }

    fn turns(&self) -> Option<u32> {
        self.turns.or(self.client_port.is_none().then_some(DEFAULT_TURNS))
    }

    fn find_server(&self) -> Result<PathBuf> {
        let name = self.server.as_deref().unwrap_or(Path::new(SERVER));
        let path = env::var_os("PATH").unwrap_or_default();
        let is_bare = name.components().count() == 1;
        let folders = env::split_paths(&path).chain([GAMES.into()]).filter(|_| is_bare);
        let mut places =
            (self.server.iter().cloned()).chain(folders.map(|folder| folder.join(name)));
        let found = places.find(|place| place.is_file()).with_context(|| {
            format!(
                "cannot find the Freeciv server, {}; install version 3.0, 3.1 or 3.2 (Debian: {SERVER}) or give --server",
                name.display()
            )
        })?;
        Ok(std::path::absolute(found)?)
    }

    fn play(
        &self,
        session: &mut Session,
        files: &Files,
        players: &[u16],
        person: Option<u16>,
    ) -> Result<()> {
        let steward = |&player| (player, Steward::new(self.planning.planner()));
        let mut stewards: BTreeMap<u16, Steward> = players.iter().map(steward).collect();
        let last = self
            .turns()
            .map_or(String::new(), |turns| format!(" of {}", files.save.turn() + turns));
        let (mut turn, mut counts) = (None, BTreeMap::new());
        while let Some(save) = session.next_phase()? {
            let game = Game::new(&save, &files.ruleset)?;
            let ours: Vec<_> =
                save.players().iter().filter(|it| players.contains(&it.number)).collect();
            // Where players take turns, all are planned for at first, and then each before its move.
            for (at, player) in
                ours.iter().enumerate().filter(|(_, it)| turn.is_none() || save.is_moving(it))
            {
                let mut works = self.works(&game, player, person)?;
                for earlier in ours[..at].iter().filter(|earlier| earlier.is_alive) {
                    works = works.counting_on(earlier, stewards[&earlier.number].planned());
                }
                let Some(steward) = stewards.get_mut(&player.number) else { continue };
                let wanted =
                    steward.update(&works, |survey| self.planning.amend(player, survey))?;
                session.assign(&works, &wanted)?;
                let in_plan = wanted.iter().filter(|(_, want)| *want >= LEAST_BONUS).count();
                counts.insert(player.number, [in_plan, wanted.len() - in_plan]);
            }
            counts.retain(|&number, _| ours.iter().any(|it| it.number == number && it.is_alive));
            if turn.replace(save.turn()) != Some(save.turn()) {
                let [planned, extra] =
                    [0, 1].map(|at| counts.values().map(|it| it[at]).sum::<usize>());
                let standings =
                    self.standings(&files.save, &save, &files.ruleset, players)?.players;
                let shares: Vec<_> = standings.iter().map(Standing::brief).collect();
                let (turn, shares) = (save.turn(), shares.join(", "));
                output::note(format_args!(
                    "turn {turn}{last}: {planned} tiles to build, and {extra} extra; pairs joined by player {shares}"
                ));
            }
        }
        if session.is_game_over() {
            output::note("The game is over, by a victory or its endturn.");
        } else if session.are_all_dead() {
            output::note("No player that is planned for is alive any more.");
        }
        Ok(())
    }

    /// Writes the `game` where it was asked for, and says where it is. If that fails, or nobody asked
    /// but it was cut short or played by a person, it goes to a spare file.
    fn keep(&self, game: &[u8], is_finished: bool) -> (Option<PathBuf>, Result<()>) {
        let write = |path: &Path| output::write(path, files::pack(game.into(), path)?);
        let asked = match self.write_save.as_ref().map(|path| write(path)) {
            Some(Ok(())) => return (self.write_save.clone(), Ok(())),
            None if is_finished && self.client_port.is_none() => return (None, Ok(())),
            failed => failed.unwrap_or(Ok(())),
        };
        match output::write_spare("margrave-freeciv-", game) {
            Ok(path) => {
                if is_finished || asked.is_err() {
                    output::note(format_args!("The game is in {}.", path.display()));
                }
                (Some(path), asked)
            }
            Err(error) => (None, asked.and(Err(error))),
        }
    }

    fn standings(
        &self,
        start: &Save,
        end: &Save,
        rules: &Ruleset,
        players: &[u16],
    ) -> Result<Standings> {
        let game = Game::new(end, rules)?;
        let standing = |player: &Player| {
            let then = start.players().iter().find(|then| then.number == player.number);
            Ok(Standing::new(&game.works(player, self.planning.way(), Scope::Today)?, then))
        };
        let planned = end.players().iter().filter(|player| players.contains(&player.number));
        Ok(Standings { turn: end.turn(), players: planned.map(standing).collect::<Result<_>>()? })
    }
}
