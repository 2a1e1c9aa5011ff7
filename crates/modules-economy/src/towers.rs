use context::prelude::*;

settings! {
    /// The settings of [`Towers`].
    pub struct TowersSettings {
        /// The workers who bring ammunition to each.
        workers: Staff = 2,
        /// How much its demand for workers counts.
        priority: Priority = Priority::Medium,
    }
}

/// Keeps the buildings that shoot supplied.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Towers {
    settings: TowersSettings,
}

plugin!("towers", Towers, TowersSettings);

impl Module<Context<'_>> for Towers {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (towers, each) = (cx.finished(BuildingRole::Shoots), self.settings.workers.get());
        let workers = |units| Demand::of(Task::Supply, self.settings.priority, units);
        cx.request(workers(each * towers.len() as u32));
        for (tower, _) in towers {
            cx.staff(tower, workers(each), Reason::Routine);
        }
        Progress::Done
    }
}
