//! A module of your own in the stock bot: in its profile, in the arena and in a save.

use bot::{Bot, Profile, Registry, context::prelude::*};

const PROFILE: &str = "based_on = 'margrave'
modules = ['sentry', 'births', 'construction', 'inns', 'farms', 'guard', 'campaign']
sentry.warriors = 4";

settings! {
    struct Settings {
        /// The warriors who keep watch.
        warriors: Staff = 2,
    }
}

/// Keeps a few warriors on a flag where the team began.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Sentry {
    settings: Settings,
    flag: Option<Handle>,
}

plugin!("sentry", Sentry, Settings);

impl Module<Context<'_>> for Sentry {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let demand = Demand::of(Task::Fight, Priority::High, self.settings.warriors.get());
        cx.request(demand);
        let reason = Reason::own(format_args!("{} should watch the home", demand.units));
        self.flag = cx.keep_flag(self.flag, cx.world.start, 4, demand, reason);
        Progress::Done
    }
    fn report(&self, status: &mut Status) {
        status.line(if self.flag.is_some() { "on watch" } else { "off duty" });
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
