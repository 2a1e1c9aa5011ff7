//! A module of your own in the stock bot: in its profile, in the arena and in a save.

use bot::context::scheduler::{Module, Progress, Status};
use bot::context::workforce::{Bucket, Demand, Priority, Task};
use bot::context::{Context, Plugin, Reason, Staff, UnknownKind, orders::Handle};
use bot::{Bot, Profile, Registry, world::Catalogue, world::FlagRole};

const PROFILE: &str = "based_on = 'margrave'
modules = ['sentry', 'births', 'construction', 'inns', 'farms', 'guard', 'campaign']
sentry.warriors = 4";

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    warriors: Staff,
}

/// Keeps a few warriors on a flag where the team began.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Sentry(Settings, Option<Handle>);

impl Plugin for Sentry {
    const NAME: &'static str = "sentry";
    type Settings = Settings;
    fn create(settings: Settings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self(settings, None))
    }
}

impl Module<Context<'_>> for Sentry {
    fn name(&self) -> &'static str {
        Self::NAME
    }
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let Self(Settings { warriors }, flag) = self;
        let demand = Demand::new(Bucket::new(Task::Fight, 0), Priority::High, warriors.get());
        cx.request(demand);
        if flag.is_none_or(|flag| !cx.ledger.contains(flag)) {
            let reason = Reason::own(format_args!("{} should watch the home", demand.units));
            *flag = cx.raise_flag(FlagRole::War, cx.world.start, 4, demand, reason);
        }
        Progress::Done
    }
    fn report(&self, status: &mut Status) {
        status.line(if self.1.is_some() { "on watch" } else { "off duty" });
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::default().with::<Sentry>()?;
    let profile = Profile::parse_with(PROFILE, &registry)?;
    let mut bot = Bot::new(&profile, &arena::glob2::catalogue(), 7)?;
    let mut game = arena::Arena::new(&arena::generate(7, 64, 2)?, 2, 7)?;
    (0..1000).for_each(|_| game.step([&mut bot]));
    println!("{}", Bot::restore_with(&bot.save(), &registry)?.status());
    Ok(())
}
