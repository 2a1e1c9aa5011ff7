use context::{orders::Sharing, prelude::*};

use crate::food::Larder;

settings! {
    /// The settings of [`Hospitality`].
    pub struct HospitalitySettings {
        /// The units that the team has before it shows its food, and so gives away where its town is.
        from_units: Count = 12,
        /// It shows it once the buildings that feed are this full, and hides it below half of that.
        stock_percent: Percent = 16,
    }
}

/// Shows the enemies the buildings that feed while there is food to spare, so that their hungry units
/// come over.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hospitality {
    settings: HospitalitySettings,
    invited: Vec<TeamId>,
}

impl Hospitality {
    fn can_spare(&self, world: &World) -> (bool, Reason) {
        let Larder { amount, capacity } = Larder::of_inns(world);
        let slack = if self.invited.is_empty() { 1 } else { 2 };
        let is_stocked = slack * amount > self.settings.stock_percent.share(capacity);
        let is_grown = world.units.len() as u32 >= self.settings.from_units.get();
        let verdict = if is_stocked { "food to spare for deserters" } else { "no food to spare" };
        let reason = Reason::own(format_args!("{verdict}: {amount} of {capacity} in the inns"));
        (is_stocked && (is_grown || !self.invited.is_empty()), reason)
    }
}

plugin!("hospitality", Hospitality, HospitalitySettings);

impl Module<Context<'_>> for Hospitality {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if cx.ledger.sharing() != Sharing::Alone {
            return Progress::Done;
        }
        let (can_spare, reason) = self.can_spare(cx.world);
        let wanted = if can_spare { cx.world.enemies.clone() } else { Vec::new() };
        for &team in self.invited.iter().filter(|team| !wanted.contains(team)) {
            let is_enemy = cx.world.enemies.contains(&team);
            let reason = if is_enemy { reason } else { Reason::own("it is no longer an enemy") };
            cx.ledger.hide(BuildingRole::Feeds, team, cx.because(reason));
        }
        for &team in wanted.iter().filter(|team| !self.invited.contains(team)) {
            cx.ledger.show(BuildingRole::Feeds, team, cx.because(reason));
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
