use context::{
    Context, Count, Percent, Plugin, Reason, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::{BuildingRole, Catalogue, TeamId, World},
};

use crate::inns::{food, food_capacity};

/// The settings of [`Hospitality`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct HospitalitySettings {
    /// The units that the team has before it shows its food, and so gives away where its town is.
    pub from_units: Count,
    /// It shows it once the buildings that feed are this full, and hides it below half of that.
    pub stock_percent: Percent,
}

impl Default for HospitalitySettings {
    fn default() -> Self {
        Self { from_units: 40.into(), stock_percent: 40.into() }
    }
}

/// Shows the enemies the buildings that feed while there is food to spare, so that their hungry units
/// come over.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hospitality {
    settings: HospitalitySettings,
    invited: Vec<TeamId>,
}

impl Hospitality {
    /// The module, which has shown nothing yet.
    pub fn new(settings: HospitalitySettings) -> Self {
        Self { settings, invited: Vec::new() }
    }

    fn can_spare(&self, world: &World) -> (bool, Reason) {
        let inns = world.finished(BuildingRole::Feeds);
        let amount: u32 = inns.clone().map(|inn| food(&world.catalogue, &inn.stock)).sum();
        let capacity: u32 = inns.map(|inn| food_capacity(&world.catalogue, inn)).sum();
        let slack = if self.invited.is_empty() { 1 } else { 2 };
        let is_stocked = 100 * slack * u64::from(amount)
            > u64::from(capacity) * u64::from(self.settings.stock_percent.get());
        let is_grown = world.units.len() as u32 >= self.settings.from_units.get();
        let verdict = if is_stocked { "food to spare for deserters" } else { "no food to spare" };
        let reason = Reason::own(format_args!("{verdict}: {amount} of {capacity}"));
        (is_stocked && (is_grown || !self.invited.is_empty()), reason)
    }
}

impl Plugin for Hospitality {
    const NAME: &'static str = "hospitality";
    type Settings = HospitalitySettings;

    fn create(settings: HospitalitySettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Hospitality {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (can_spare, reason) = self.can_spare(cx.world);
        let wanted = if can_spare { cx.world.enemies.clone() } else { Vec::new() };
        for &team in self.invited.iter().filter(|team| !wanted.contains(team)) {
            let is_enemy = cx.world.enemies.contains(&team);
            let reason = if is_enemy { reason } else { Reason::own("it is no longer an enemy") };
            cx.ledger.hide_food(team, cx.because(reason));
        }
        for &team in wanted.iter().filter(|team| !self.invited.contains(team)) {
            cx.ledger.show_food(team, cx.because(reason));
        }
        self.invited = wanted;
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for TeamId(team) in &self.invited {
            status.line(format_args!("team {team} is shown our food"));
        }
    }
}
