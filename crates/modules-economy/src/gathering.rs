use context::prelude::*;

const DEPOSITS: FieldKey = FieldKey::new(Source::Deposits, Route::Walking);

settings! {
    /// The settings of [`Gathering`].
    pub struct GatheringSettings {
        /// The workers of a depot next to its deposits.
        #[at_most(most_workers)]
        workers: Staff = 2,
        /// It has one more for so many steps to the nearest deposit.
        tiles_per_worker: Divisor = 5,
        /// The depots share so many more for each building that trains warriors, or its site.
        workers_per_trainer: Staff = 1,
        /// The most workers for each deposit that is nearer to it than to any other depot.
        workers_per_deposit: Staff = 2,
        /// The most workers of one depot.
        most_workers: Staff = 8,
    }
}

/// Staffs each depot with the workers who bring it the yield of the deposits around it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gathering {
    settings: GatheringSettings,
    workers: u32,
    /// The resources of which there are deposits, but no depot.
    neglected: Vec<String>,
}

impl Gathering {
    /// The workers for a depot with so many `deposits`, and its share of the `extra` ones.
    fn crew(&self, steps: u32, deposits: u32, extra: u32) -> u32 {
        let settings = &self.settings;
        let wanted = settings.workers.get() + steps / settings.tiles_per_worker.get() + extra;
        let room = deposits.saturating_mul(settings.workers_per_deposit.get());
        wanted.min(room).min(settings.most_workers.get())
    }
}

fn depots(cx: &Context) -> Vec<(Handle, Building)> {
    let is_depot = |building: &Building| {
        let kind = cx.world.catalogue.building(building.kind);
        building.phase == Phase::Finished && kind.is_some_and(|kind| !kind.accepts.is_empty())
    };
    let ours =
        cx.ledger.standing().filter(|&(handle, it)| is_depot(it) && cx.ledger.commands(handle));
    ours.map(|(handle, building)| (handle, *building)).collect()
}

/// For each depot, the deposits whose nearest one it is.
fn shares(world: &World, depots: &[(Handle, Building)]) -> Vec<u32> {
    let mut shares = vec![0; depots.len()];
    for deposit in &world.deposits {
        let takers = depots.iter().zip(&mut shares).filter(|((_, depot), _)| {
            let kind = world.catalogue.building(depot.kind);
            kind.is_some_and(|kind| kind.accepts.contains(&deposit.resource))
        });
        let nearest = takers.min_by_key(|((_, depot), share)| {
            (world.grid().distance(depot.pos, deposit.pos), **share)
        });
        if let Some((_, share)) = nearest {
            *share += 1;
        }
    }
    shares
}

fn neglected(world: &World, depots: &[(Handle, Building)]) -> Vec<String> {
    let kinds = depots.iter().filter_map(|(_, depot)| world.catalogue.building(depot.kind));
    let resources = world.catalogue.resource_kinds().filter(|(id, _)| {
        kinds.clone().all(|kind| !kind.accepts.contains(id))
            && world.deposits.iter().any(|deposit| deposit.resource == *id)
    });
    resources.map(|(_, resource)| resource.name.clone()).collect()
}

fn trainers(world: &World) -> u32 {
    let is_warrior = |&unit| world.catalogue.unit_role(unit) == Some(UnitRole::Warrior);
    let kinds = world.buildings.iter().filter_map(|it| world.catalogue.building(it.kind));
    kinds.filter(|kind| kind.trains.iter().any(is_warrior)).count() as u32
}

plugin! {
    "gathering", Gathering, GatheringSettings,

    fn missing_role(catalogue: &Catalogue) -> Option<&'static str> {
        if catalogue.units.iter().all(|kind| kind.role != UnitRole::Worker) {
            return Some("a kind of unit with the role of worker");
        }
        let has_depot = catalogue.buildings.iter().any(|kind| !kind.accepts.is_empty());
        (!has_depot).then_some("a kind of building that `accepts` a resource")
    }
}

impl Module<Context<'_>> for Gathering {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (world, depots) = (cx.world, depots(cx));
        let extra =
            trainers(world) * self.settings.workers_per_trainer.get() / depots.len().max(1) as u32;
        let demand = |units| Demand::of(Task::Supply, Priority::Medium, units);
        (self.workers, self.neglected) = (0, neglected(world, &depots));
        for (&(handle, depot), deposits) in depots.iter().zip(shares(world, &depots)) {
            let (workers, reason) = match cx.approach(DEPOSITS, world.footprint(&depot)) {
                Some((steps, _)) => (self.crew(steps, deposits, extra), Reason::Deposit { steps }),
                None => (0, Reason::CutOff),
            };
            cx.staff(handle, demand(workers), reason);
            self.workers += workers;
        }
        cx.request(demand(self.workers));
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} workers are to gather", self.workers));
        for name in &self.neglected {
            status
                .line(format_args!("no {name} is gathered: no building that stands `accepts` it"));
        }
    }
}
