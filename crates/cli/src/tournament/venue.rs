//! The maps and AIs of a tournament, loaded, and the playing of its games.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, ensure};
use arena::tournament::Fixture;
use arena::{Arena, Outcome};
use glob2::Game;
use rayon::prelude::*;

use super::event::{self, Event};
use super::results::Played;
use crate::ai::Ai;
use crate::play::session::Session;
use crate::setup::{self, Setup};
use crate::usage::Usage;
use crate::{input, interrupt};

pub(super) struct Venue {
    pub(super) event: Event,
    maps: Vec<Game>,
    ais: Vec<Ai>,
}

impl Venue {
    pub(super) fn load(
        maps: &[impl AsRef<Path>],
        ais: &[String],
        games: u32,
        setup: Setup,
    ) -> Result<Self> {
        ensure!(
            ais.len() >= 2,
            Usage("a tournament needs two or more AIs, as in --ai margrave,nicowar".into())
        );
        let ais = ais.iter().map(|name| Ai::load(name)).collect::<Result<Vec<_>>>()?;
        let maps = maps.iter().map(AsRef::as_ref).map(|path| {
            input::load(path, |bytes| {
                let map = setup::parse_map(bytes)?;
                let (tick, limit) = (map.tick, setup.ticks);
                ensure!(tick <= limit, "the game is at tick {tick}, past --ticks {limit}");
                Arena::new(&map, 2 * setup.side_size(), 0)?;
                anyhow::Ok((map, (path.display().to_string(), event::digest(bytes))))
            })
        });
        let (maps, named): (Vec<_>, _) = maps.collect::<Result<_>>()?;
        if maps.is_empty() {
            setup.generate(setup.seed, 2 * setup.side_size())?;
        }
        Ok(Self { event: Event::new(named, &ais, games, setup), maps, ais })
    }

    /// The results of `fixtures`: after an interrupt, only of those that were played to their end.
    /// `record` gets each as it ends.
    pub(super) fn play_all(
        &self,
        fixtures: &[Fixture],
        threads: usize,
        record: impl Fn(&Played) + Sync,
    ) -> Result<Vec<Played>> {
        let bar = setup::progress_bar(fixtures.len() as u64, "games");
        bar.tick();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            // Games differ widely in length, so each is a job of its own.
            let jobs = fixtures.par_iter().with_max_len(1).filter(|_| !interrupt::is_asked());
            let games = jobs.filter_map(|fixture| self.play(fixture).transpose());
            games.inspect(|game| game.iter().for_each(&record)).inspect(|_| bar.inc(1)).collect()
        })
    }

    fn play(&self, fixture: &Fixture) -> Result<Option<Played>> {
        let setup = self.event.setup;
        let (ticks, side_size) = (setup.ticks, setup.side_size());
        let map = match self.maps.get(fixture.map) {
            Some(map) => Cow::Borrowed(map),
            None => Cow::Owned(setup.generate(fixture.seed, 2 * side_size)?),
        };
        let ais = fixture.seats.map(|entrant| vec![&self.ais[entrant]; side_size]).concat();
        let mut session = Session::new(&map, &ais, side_size, fixture.seed)?;
        while session.goes_on(ticks) {
            if interrupt::is_asked() {
                return Ok(None);
            }
            session.step();
        }
        let winner = session
            .arena
            .outcome()
            .and_then(Outcome::winner)
            .map(|team| usize::from(team.0) / side_size);
        Ok(Some(Played::new(&self.event, fixture, winner, session.arena.tick())))
    }
}
