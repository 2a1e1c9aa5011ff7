use context::{
    Bounded, Context, Plugin, Reason, Staff, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::{BuildingRole, Catalogue, PerRole},
};

/// The settings of [`Swarms`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct SwarmsSettings {
    /// The workers who bring food to each.
    pub workers: Staff,
    /// The ratios are scaled down until none is above this.
    pub largest_ratio: Bounded<1, 16>,
}

impl Default for SwarmsSettings {
    fn default() -> Self {
        Self { workers: 5.into(), largest_ratio: 16.into() }
    }
}

/// Breeds whichever units the other modules have asked the workforce for.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Swarms {
    settings: SwarmsSettings,
    ratios: PerRole<u8>,
}

impl Swarms {
    /// The module.
    pub fn new(settings: SwarmsSettings) -> Self {
        Self { settings, ratios: PerRole::default() }
    }
}

impl Plugin for Swarms {
    const NAME: &'static str = "swarms";
    type Settings = SwarmsSettings;

    fn create(settings: SwarmsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Swarms {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.ratios = cx.workforce.ratios(cx.world, self.settings.largest_ratio.get() as u8);
        for (swarm, _) in cx.finished(BuildingRole::Breeds) {
            cx.ledger.set_ratios(swarm, self.ratios, cx.because(Reason::Shortfall));
            cx.ledger.set_staff(
                swarm,
                self.settings.workers.get() as u8,
                cx.because(Reason::Routine),
            );
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        report_ratios(self.ratios, status);
    }
}

pub(crate) fn report_ratios(ratios: PerRole<u8>, status: &mut Status) {
    let PerRole { workers, explorers, warriors } = ratios;
    status.line(format_args!(
        "breeding {workers} workers : {explorers} explorers : {warriors} warriors"
    ));
}
