//! The `play` command.

pub(crate) mod session;
pub(crate) mod store;
pub(crate) mod summary;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressDrawTarget;

use self::session::Session;
use self::summary::Summary;
use self::watch::{IterationLog, LiveStatus};
use crate::ai::{self, Ai};
use crate::input::{self, InFile};
use crate::interrupt::{self, Interrupted};
use crate::output::{self, Format, Target};
use crate::precious::Precious;
use crate::report::Recorder;
use crate::setup::{self, Setup};
use crate::usage::Usage;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Globulation 2 map or saved game [default: a fair map made from the seed]
    map: Option<PathBuf>,
    /// Who plays teams 0, 1, ...: margrave, nicowar, rush, idle, easy, normal, hard or a TOML file; margrave@1
    /// and so on are as first released. Further teams are removed [default: margrave, for every team]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    ai: Vec<String>,
    #[command(flatten)]
    setup: Setup,
    /// Keep this file up to date with what each bot's modules are doing
    #[arg(long, value_name = "FILE")]
    status: Option<PathBuf>,
    /// Log each iteration of each bot to standard error
    #[arg(long)]
    verbose: bool,
    /// Write a page that replays the game and explains each order
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Save the game when it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a game from --save, which holds its own map, AIs and seed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "ai", "seed", "size", "landscape", "side_size"])]
    resume: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let ais =
            self.ai.iter().map(|name| Ai::load(unnumbered(name))).collect::<Result<Vec<_>>>()?;
        let inputs = || ais.iter().filter_map(|ai| ai.file.as_ref()).chain(&self.map);
        let reports = || self.status.iter().chain(&self.report);
        // Only a save may replace the save that it continues.
        output::check(&self.resume, reports())?;
        let save = self.save.iter().map(|path| Target(path, Some(Precious::Game)));
        output::check(inputs(), reports().map(Target::from).chain(save))?;

        let mut session = match &self.resume {
            Some(path) => input::load(path, Session::restore)?,
            None => self.start(&ais)?,
        };
        let recorder = self.play(&mut session);

        let report = self.report.as_ref().zip(recorder);
        let attempts = [
            self.save.as_ref().map(|path| save_or_spare(path, &session.save()?)),
            self.status.as_ref().map(|path| output::write(path, session.status())),
            report.map(|(path, recorder)| output::write(path, recorder.into_page(&session))),
        ];
        format.print_after(attempts.into_iter().flatten(), &Summary::of(&session))?;
        let tick = session.arena.tick();
        ensure!(!session.goes_on(self.setup.ticks), Interrupted(format!("at tick {tick}")));
        Ok(())
    }

    fn start(&self, named: &[Ai]) -> Result<Session> {
        let (seed, side_size) = (self.setup.seed, self.setup.side_size());
        let map = match &self.map {
            Some(path) => input::load(path, setup::parse_map)?,
            None => self
                .setup
                .generate(seed, if named.is_empty() { 2 * side_size } else { named.len() })?,
        };
        let default = Ai::load(ai::DEFAULT)?;
        let ais =
            if named.is_empty() { vec![&default; map.teams.len()] } else { named.iter().collect() };
        ensure!(
            side_size == 1 || side_size < ais.len(),
            Usage(format!("with --side-size {side_size}, the {} teams have no enemy", ais.len()))
        );
        let session = Session::new(&map, &ais, side_size, seed);
        match &self.map {
            Some(path) => session.in_file(path),
            None => session,
        }
    }

    fn play(&self, session: &mut Session) -> Option<Recorder> {
        let (start, limit) = (session.arena.tick(), self.setup.ticks);
        if start > limit {
            output::note(format_args!(
                "warning: the game is at tick {start}, past --ticks {limit}"
            ));
        }
        let mut recorder = self.report.as_ref().map(|_| Recorder::new(session));
        let mut status = self.status.as_deref().and_then(LiveStatus::new);
        let mut log = self.verbose.then(|| IterationLog::new(session));
        let bar = setup::progress_bar(limit.into(), "ticks").with_position(start.into());
        if self.verbose {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        while session.goes_on(limit) && !interrupt::is_asked() {
            session.step();
            if let Some(recorder) = &mut recorder {
                recorder.observe(session);
            }
            if let Some(log) = &mut log {
                log.observe(session);
            }
            // The game goes on, so that its other outputs are not lost.
            if let Some(Err(error)) = status.as_mut().map(|status| status.observe(session)) {
                output::note(format_args!("warning: the status is not kept up: {error:#}"));
                status = None;
            }
            if session.arena.tick().is_multiple_of(256) {
                bar.set_position(session.arena.tick().into());
            }
        }
        recorder
    }
}

/// A tournament calls an AI's second entry `name#2`, which plays as `name`.
fn unnumbered(name: &str) -> &str {
    match name.rsplit_once('#') {
        Some((ai, entry)) if entry.parse::<u16>().is_ok() && !Path::new(name).exists() => ai,
        _ => name,
    }
}

fn save_or_spare(path: &Path, game: &[u8]) -> Result<()> {
    output::write(path, game).or_else(|error| {
        let spare = output::write_spare("margrave-game-", game).map(|spare| {
            output::note(format_args!("The game is in {}.", spare.display()));
        });
        output::all([Err(error), spare])
    })
}
