use context::{
    Context, Plugin, Reason, Staff, UnknownKind,
    scheduler::{Module, Progress},
    workforce::{Bucket, Demand, Priority, Task},
    world::{BuildingRole, Catalogue},
};

/// The settings of [`Towers`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct TowersSettings {
    /// The workers who bring ammunition to each.
    pub workers: Staff,
    /// How much its demand for workers counts.
    pub priority: Priority,
}

impl Default for TowersSettings {
    fn default() -> Self {
        Self { workers: 2.into(), priority: Priority::Low }
    }
}

/// Keeps the buildings that shoot supplied.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Towers {
    settings: TowersSettings,
}

impl Towers {
    /// The module.
    pub fn new(settings: TowersSettings) -> Self {
        Self { settings }
    }
}

impl Plugin for Towers {
    const NAME: &'static str = "towers";
    type Settings = TowersSettings;

    fn create(settings: TowersSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Towers {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (towers, each) = (cx.finished(BuildingRole::Shoots), self.settings.workers.get());
        let workers =
            |units| Demand::new(Bucket::new(Task::Supply, 0), self.settings.priority, units);
        cx.request(workers(each * towers.len() as u32));
        for (tower, _) in towers {
            cx.staff(tower, workers(each), Reason::Routine);
        }
        Progress::Done
    }
}
