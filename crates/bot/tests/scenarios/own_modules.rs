//! A module that `bot` knows nothing of, in profiles, games and saves.

use arena::tournament::Schedule;
use bot::context::scheduler::{Module, Progress, Status};
use bot::context::workforce::{Bucket, Demand, Priority, Task};
use bot::context::{Context, Count, Plugin, Reason, UnknownKind, orders::Handle};
use bot::world::{Catalogue, FlagRole};
use bot::{Bot, Profile, Registry, RestoreError};
use serde::{Deserialize, Serialize};

use crate::host::{Host, assert_status, catalogue, plain};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    warriors: Count,
}

/// Keeps warriors on a flag at the start. `VERSION` is that of its saved state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sentry<const VERSION: u32> {
    warriors: u32,
    flag: Option<Handle>,
}

impl<const VERSION: u32> Plugin for Sentry<VERSION> {
    const NAME: &'static str = "sentry";
    const VERSION: u32 = VERSION;
    type Settings = Settings;

    fn create(settings: Settings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self { warriors: settings.warriors.get(), flag: None })
    }
}

impl<const VERSION: u32> Module<Context<'_>> for Sentry<VERSION> {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let demand = Demand::new(Bucket::new(Task::Fight, 0), Priority::High, self.warriors);
        cx.request(demand);
        if self.flag.is_none() {
            let reason = Reason::own(format_args!("{} should watch", self.warriors));
            self.flag = cx.raise_flag(FlagRole::War, cx.world.start, 4, demand, reason);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("version {VERSION} watches with {}", self.warriors));
    }
}

impl From<Sentry<1>> for Sentry<2> {
    fn from(Sentry { warriors, flag }: Sentry<1>) -> Self {
        Self { warriors, flag }
    }
}

fn registry() -> Registry {
    Registry::default().with::<Sentry<1>>().unwrap()
}

/// A host whose bot may have a sentry among `modules`.
pub(crate) fn with_sentry(modules: &str, more: &str, picture: &str) -> Host {
    let text = format!("based_on = 'margrave'\nmodules = [{modules}]\n{more}");
    let profile = Profile::parse_with(&text, &registry()).unwrap();
    Host::new(Bot::new(&profile, &catalogue(), 1).unwrap(), testkit::world(picture))
}

fn on_watch() -> Host {
    let mut host = with_sentry("'sentry'", "sentry.warriors = 4", &plain(8, 8));
    while host.log.is_empty() {
        host.run(1);
    }
    host
}

#[test]
fn it_gives_its_own_reason_and_status() {
    let host = on_watch();
    let decision = host.player.last_decision().unwrap();
    assert_eq!((decision.module, decision.reason.to_string()), ("sentry", "4 should watch".into()));
    assert_status(&host, "version 1 watches with 4");
}

#[test]
fn its_section_has_the_messages_of_any_other() {
    for (line, message) in [
        ("sentry.warriors = -1", "-1 is out of range: use 0 to 10000"),
        ("sentry.wariors = 2", "unknown key `wariors`; did you mean `warriors`?"),
        ("[sentri]", "unknown key `sentri`; did you mean `sentry`?"),
        ("modules = ['sentri']", "unknown choice `sentri`; did you mean `sentry`?"),
        ("modules = ['sentry']", "missing key `warriors`"),
    ] {
        let error = Profile::parse_with(&format!("based_on = 'nicowar'\n{line}"), &registry());
        assert_eq!(error.unwrap_err().to_string(), format!("line 2: {message}"));
    }
}

#[test]
fn its_name_is_given_once() {
    let error = registry().with::<Sentry<2>>().unwrap_err();
    assert_eq!(error.to_string(), "the name `sentry` is taken, so the module needs another");
}

#[test]
fn its_state_is_saved_and_needs_its_registry() {
    let mut host = on_watch();
    let saved = host.player.save();
    assert_eq!(Bot::restore(&saved).unwrap_err(), RestoreError::UnknownModule("sentry".into()));
    host.player = Bot::restore_with(&saved, &registry()).unwrap();
    host.run(200);
    assert_eq!(host.all("war"), [(0, 0, 4)], "it remembers its flag");
}

#[test]
fn an_earlier_state_opens_through_a_migration() {
    let (saved, later) =
        (on_watch().player.save(), Registry::default().with::<Sentry<2>>().unwrap());
    let refusal = RestoreError::ModuleVersion { name: "sentry".into(), version: 1 };
    assert_eq!(Bot::restore_with(&saved, &later).unwrap_err(), refusal);
    let migrated = Bot::restore_with(&saved, &later.with_migration::<Sentry<1>, Sentry<2>>(1));
    assert!(migrated.unwrap().status().contains("version 2 watches with 4"));
}

#[test]
fn it_plays_in_a_tournament_on_another_thread() {
    let text = "based_on = 'margrave'\nmodules = ['sentry']\nsentry.warriors = 2";
    let entrants =
        [text, "based_on = 'idle'"].map(|text| Profile::parse_with(text, &registry()).unwrap());
    for fixture in Schedule::new(1, 2, 2, 1).fixtures() {
        let bot =
            |entrant: usize| Bot::new(&entrants[entrant], &arena::glob2::catalogue(), 1).unwrap();
        let (mut bots, seats) = (fixture.seats.map(bot), fixture.seats);
        let game = std::thread::spawn(move || {
            fixture.play(&arena::generate(1, 64, 2).unwrap(), &mut bots, 100).unwrap();
            bots.map(|bot| bot.status().contains("2 requested, 2 used"))
        });
        assert_eq!(game.join().unwrap(), seats.map(|entrant| entrant == 0));
    }
}
