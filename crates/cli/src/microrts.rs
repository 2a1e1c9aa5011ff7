//! `microrts`: plays the game of that name, whose `SocketAI` connects to us.

use std::fmt;
use std::io::{self, BufReader, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use ::microrts::{Connection, Outcome};
use anyhow::{Context, Result};
use serde::Serialize;

use crate::ai::Ai;
use crate::output::{self, Format};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The port to listen at, on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 9898)]
    port: u16,
    /// general, or a TOML file
    #[arg(long, value_name = "NAME", default_value = "general")]
    ai: String,
    /// Stop after so many finished games [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
}

#[derive(Default, Serialize)]
struct Score {
    games: u32,
    wins: u32,
    draws: u32,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let ai = Arc::new(Ai::read(&self.ai)?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).with_context(|| {
            format!("cannot listen at port {}; choose another with --port", self.port)
        })?;
        output::note(format_args!("listening at {}", listener.local_addr()?));
        let (finished, outcomes) = mpsc::channel();
        // The game's tournaments leave connections open and make more, so each gets a thread.
        thread::spawn(move || {
            for (stream, number) in listener.incoming().flatten().zip(1_u64..) {
                let (ai, finished) = (ai.clone(), finished.clone());
                thread::spawn(move || {
                    serve(&stream, &ai, &finished).unwrap_or_else(|error| {
                        output::note(format_args!("warning: connection {number}: {error}"));
                    });
                });
            }
        });
        let mut score = Score::default();
        for outcome in outcomes.iter().take(self.games.map_or(usize::MAX, |games| games as usize)) {
            score.add(&outcome);
        }
        format.print(&score)
    }
}

fn serve(stream: &TcpStream, ai: &Ai, finished: &Sender<Outcome>) -> Result<(), ::microrts::Error> {
    stream.set_nodelay(true)?;
    let mut connection = Connection::open(BufReader::new(Prompt(stream)), stream)?;
    while let Some(outcome) = connection.play(|catalogue| ai.bot_for(catalogue, 1))? {
        if finished.send(outcome).is_err() {
            break;
        }
    }
    Ok(())
}

/// Acknowledges at once what arrives. The game sends a large state in pieces and waits for that
/// between them, which would otherwise take 40 ms of each decision.
struct Prompt<'a>(&'a TcpStream);

impl Read for Prompt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        std::os::linux::net::TcpStreamExt::set_quickack(self.0, true)?;
        self.0.read(buffer)
    }
}

impl Score {
    fn add(&mut self, outcome: &Outcome) {
        let Outcome { winner, decisions, thinking, slowest, .. } = *outcome;
        self.games += 1;
        self.wins += u32::from(outcome.is_won());
        self.draws += u32::from(winner.is_none());
        let result = if outcome.is_won() { "won" } else { winner.map_or("drawn", |_| "lost") };
        let (game, mean) = (self.games, thinking / decisions.max(1));
        output::note(format_args!(
            "game {game}: {result} after {decisions} decisions of {mean:.2?} on average, and {slowest:.2?} at most"
        ));
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, wins, draws } = self;
        writeln!(f, "won {wins}, lost {} and drew {draws} of {games}", games - wins - draws)
    }
}
