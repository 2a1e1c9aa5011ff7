use context::{
    Context, Count, FieldKey, Plugin, Reason, Route, Source, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{
        Area, BuildingRole, Catalogue, FlagRole, Pos, ResourceId, ResourceRole, TileSet, World,
    },
};

use crate::paintwork::Paintwork;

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
    /// It serves every kind only once so many units have gone over to the enemy, since fruit weakens armour.
    pub from_deserters: Count,
    /// The kinds that it serves before that, the nearest first. If this is given, the trees of the others are
    /// forbidden.
    pub first_kinds: Option<Count>,
    /// How far from the town a tree may be.
    pub town_tiles: Tiles,
}

impl Default for OrchardsSettings {
    fn default() -> Self {
        Self {
            from_units: 40.into(),
            from_deserters: 0.into(),
            first_kinds: None,
            town_tiles: 50.into(),
        }
    }
}

/// Chooses the luxuries that meals include, and keeps an explorer over the nearest tree of each, since workers pick
/// only what is in sight. Units stay with, and go over to, the team that serves most kinds.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orchards {
    settings: OrchardsSettings,
    watches: Vec<(Handle, Pos)>,
    #[cfg_attr(feature = "serde", serde(default))]
    served: Vec<ResourceId>,
    #[cfg_attr(feature = "serde", serde(default))]
    forbidden: Paintwork,
}

impl Orchards {
    /// The module, with no flags yet.
    pub fn new(settings: OrchardsSettings) -> Self {
        Self { settings, watches: Vec::new(), served: Vec::new(), forbidden: Paintwork::default() }
    }

    /// How many kinds it is time to serve.
    fn kinds_due(&self, world: &World) -> usize {
        let settings = &self.settings;
        if self.served.is_empty() && (world.units.len() as u32) < settings.from_units.get() {
            0
        } else if world.deserters >= settings.from_deserters.get() {
            usize::MAX
        } else {
            settings.first_kinds.map_or(0, |kinds| kinds.get() as usize)
        }
    }

    /// The nearest tree of each kind that is served. The inns hold a kind for long, so it is kept to.
    fn choose_trees(&mut self, cx: &mut Context) -> Vec<Pos> {
        let (world, due) = (cx.world, self.kinds_due(cx.world));
        let Some(town) = (due > 0).then(|| cx.fields.get(world, TOWN)).flatten() else {
            return Vec::new();
        };
        let nearest = |fruit| {
            let trees = world.map.resource(fruit)?.iter();
            let (steps, tree) = trees.filter_map(|tree| Some((town.get(tree)?, tree))).min()?;
            (steps <= self.settings.town_tiles.get()).then_some((fruit, steps, tree))
        };
        let mut kinds: Vec<_> = fruits(&world.catalogue).filter_map(nearest).collect();
        if kinds.len() > due {
            kinds.sort_by_key(|&(fruit, steps, _)| (!self.served.contains(&fruit), steps));
            kinds.truncate(due);
        }
        self.served = kinds.iter().map(|&(fruit, ..)| fruit).collect();
        kinds.into_iter().map(|(.., tree)| tree).collect()
    }

    fn forbid_others(&mut self, cx: &mut Context) {
        let mut trees = TileSet::new(cx.world.grid());
        let others = fruits(&cx.world.catalogue).filter(|fruit| !self.served.contains(fruit));
        others.filter_map(|fruit| cx.world.map.resource(fruit)).for_each(|it| trees.union_with(it));
        self.forbidden.trim(cx, Area::Forbidden, &trees);
        let reason = Reason::own("each further kind of fruit weakens armour");
        self.forbidden.extend(cx, Area::Forbidden, trees, reason);
    }
}

pub(crate) fn fruits(catalogue: &Catalogue) -> impl Iterator<Item = ResourceId> {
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
        let trees = self.choose_trees(cx);
        if self.settings.first_kinds.is_some() {
            self.forbid_others(cx);
        }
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
