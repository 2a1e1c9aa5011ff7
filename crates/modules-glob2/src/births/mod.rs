mod ratios;
mod settings;
mod staffing;
mod stage;

use context::prelude::*;
pub use settings::{BirthsSettings, Pace};
pub(crate) use staffing::is_far_from_food;
use stage::Stage;

/// Breeds what the other modules have requested and, beyond that, as fast as labour and food allow:
/// workers first, then an army beside them. It tells the others whether the game is in its opening.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Births {
    settings: BirthsSettings,
    ratios: PerRole<u8>,
}

plugin!("births", Births, BirthsSettings);

impl Module<Context<'_>> for Births {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let stage = Stage::now(cx, &self.settings);
        cx.outlook.is_opening = stage == Stage::Opening;
        let settings = stage.settings(&self.settings);
        let workers = |units| Demand::of(Task::Supply, settings.priority, units);
        // Its own crews are no reason to breed.
        cx.request(workers(0));
        self.ratios = ratios::choose(cx, &settings);
        let crews = staffing::crews(cx, &settings);
        cx.request(workers(crews.iter().map(|&(_, staff, _)| staff).sum()));
        for (swarm, staff, reason) in crews {
            cx.ledger.set_ratios(swarm, self.ratios, cx.because(Reason::Shortfall));
            cx.staff(swarm, workers(staff), reason);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        let PerRole { workers, explorers, warriors } = self.ratios;
        let shares = [(workers, "worker"), (explorers, "explorer"), (warriors, "warrior")];
        let shares = shares.map(|(share, role)| Counted(share.into(), role).to_string());
        status.line(format_args!("breeding {}", shares.join(" : ")));
    }
}
