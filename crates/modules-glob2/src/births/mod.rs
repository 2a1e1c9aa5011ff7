mod harvest;
mod ratios;
mod settings;
mod staffing;
mod stage;

use context::{Breeding, prelude::*};
use harvest::Harvest;
pub use settings::{BirthsSettings, Pace};
pub(crate) use staffing::is_far_from_food;
use stage::Stage;

/// So few workers can do nothing else while they move to food.
const SETTLERS: u32 = 7;
/// The further units that the land must bear for another swarm to be worth its food.
const NEXT_BROOD: u32 = 25;

/// Breeds what the other modules have requested and, beyond that, as fast as labour and food allow:
/// workers first, then an army beside them. It tells the others how breeding stands, and whether the game is in its opening.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Births {
    settings: BirthsSettings,
    ratios: PerRole<u8>,
    #[cfg_attr(feature = "serde", serde(default))]
    harvest: Harvest,
}

impl Births {
    fn breeding(&mut self, cx: &mut Context, settings: &BirthsSettings) -> Breeding {
        let PerRole { workers, explorers, warriors } = self.ratios;
        let is_near_limit = self.harvest.is_short(cx, settings, NEXT_BROOD);
        match () {
            () if cx.world.count(UnitRole::Worker) <= SETTLERS && staffing::is_stranded(cx) => {
                Breeding::Moving
            }
            () if is_near_limit => Breeding::Ending,
            () if workers > 0 || explorers > 0 => Breeding::Brisk,
            () if warriors > 0 => Breeding::Steady,
            () => Breeding::Ending,
        }
    }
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
        let lacks_crops = self.harvest.is_short(cx, &settings, 0);
        self.ratios = ratios::choose(cx, &settings, lacks_crops);
        cx.outlook.breeding = self.breeding(cx, &settings);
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
        self.harvest.report(status);
    }
}
