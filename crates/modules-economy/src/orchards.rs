use context::{
    Context, Count, FieldKey, Plugin, Reason, Route, Source, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{BuildingRole, Catalogue, FlagRole, Pos, ResourceId, ResourceRole},
};

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Straight);
/// An explorer circles its flag, and must keep the tree in sight.
const RADIUS: u32 = 2;

/// The settings of [`Orchards`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct OrchardsSettings {
    /// The units that the team has before it begins.
    pub from_units: Count,
    /// It also waits until so many units have gone over to the enemy, since fruit weakens armour.
    pub from_deserters: Count,
    /// How far from the town a tree may be.
    pub town_tiles: Tiles,
}

impl Default for OrchardsSettings {
    fn default() -> Self {
        Self { from_units: 40.into(), from_deserters: 0.into(), town_tiles: 50.into() }
    }
}

/// Keeps an explorer over the nearest tree of each luxury that meals may include, since workers pick
/// only what is in sight. Units stay with, and go over to, the team that serves most kinds.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orchards {
    settings: OrchardsSettings,
    watches: Vec<(Handle, Pos)>,
}

impl Orchards {
    /// The module, with no flags yet.
    pub fn new(settings: OrchardsSettings) -> Self {
        Self { settings, watches: Vec::new() }
    }

    /// The nearest tree of each kind, once it is time for them.
    fn trees(&self, cx: &mut Context) -> Vec<Pos> {
        let (world, settings) = (cx.world, &self.settings);
        let is_grown = world.units.len() as u32 >= settings.from_units.get();
        let is_due = (is_grown || !self.watches.is_empty())
            && world.deserters >= settings.from_deserters.get();
        let Some(town) = is_due.then(|| cx.fields.get(world, TOWN)).flatten() else {
            return Vec::new();
        };
        let nearest = |fruit| {
            let trees = world.map.resource(fruit)?.iter();
            let (steps, tree) = trees.filter_map(|tree| Some((town.get(tree)?, tree))).min()?;
            (steps <= settings.town_tiles.get()).then_some(tree)
        };
        fruits(&world.catalogue).filter_map(nearest).collect()
    }
}

fn fruits(catalogue: &Catalogue) -> impl Iterator<Item = ResourceId> {
    let inn = catalogue.building_for(BuildingRole::Feeds).and_then(|inn| catalogue.level(inn, 0));
    let luxuries = catalogue.resource_kinds().filter(|(_, it)| it.role == ResourceRole::Luxury);
    luxuries.map(|(id, _)| id).filter(move |&id| inn.is_some_and(|inn| inn.capacity.get(id) > 0))
}

fn explorers(units: u32) -> Demand {
    Demand::new(Bucket::new(Task::Explore, 0), Priority::MediumHigh, units)
}

impl Plugin for Orchards {
    const NAME: &'static str = "orchards";
    type Settings = OrchardsSettings;

    fn create(settings: OrchardsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Orchards {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.watches.retain(|&(flag, _)| cx.ledger.contains(flag));
        let trees = self.trees(cx);
        for (flag, _) in self.watches.extract_if(.., |(_, tree)| !trees.contains(tree)) {
            cx.remove(flag, Reason::own("this tree is no longer the nearest in reach"));
        }
        cx.request(explorers(trees.len() as u32));
        for tree in trees {
            if self.watches.iter().all(|&(_, watched)| watched != tree) {
                let reason = Reason::own("fruit is picked only while it is in sight");
                let flag = cx.raise_flag(FlagRole::Exploration, tree, RADIUS, explorers(1), reason);
                self.watches.extend(flag.map(|flag| (flag, tree)));
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (_, tree) in &self.watches {
            status.line(format_args!("watching the tree at {tree}"));
        }
    }
}
