use std::collections::BTreeMap;

use context::{
    Context, FieldKey, Percent, Plugin, Reason, Route, Source, Ticks, Tiles, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::{Area, BuildingRole, Catalogue, Pos, TileSet, World},
};

use crate::{inns::food, paintwork::Paintwork};

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Straight);
const WATER: FieldKey = FieldKey::new(Source::Water, Route::Straight);

/// Which tiles of a field are spared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Pattern {
    /// One in four: those whose column and row are both odd.
    Dots,
    /// The same, and each tile with no spared neighbour, so that no patch is harvested bare.
    Patches,
    /// Every other tile.
    Checkerboard,
    /// Every tile, wherever it is: the resource is not harvested at all.
    All,
}

impl Pattern {
    fn spares(self, Pos { x, y }: Pos) -> bool {
        match self {
            Self::Dots | Self::Patches => x & y & 1 == 1,
            Self::Checkerboard => (x ^ y) & 1 == 0,
            Self::All => true,
        }
    }
}

/// Where one resource is farmed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Crop {
    /// Which tiles are spared.
    pub pattern: Pattern,
    /// How near to water. Further away it would not regrow.
    pub water_tiles: Tiles,
    /// The same during the [opening](context::Opening), when a harvest counts for more than slow regrowth.
    pub opening_water_tiles: Option<Tiles>,
    /// How near to the team's buildings.
    pub town_tiles: Tiles,
}

impl Default for Crop {
    fn default() -> Self {
        Self {
            pattern: Pattern::Dots,
            water_tiles: 10.into(),
            opening_water_tiles: None,
            town_tiles: 25.into(),
        }
    }
}

/// The settings of [`Farms`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct FarmsSettings {
    /// The resources to farm, by name.
    pub crops: BTreeMap<String, Crop>,
    /// How often the fields are surveyed. Each change makes the game redo its paths.
    pub every_ticks: Ticks,
    /// While more than this share of the units starves for want of food, each survey gives up the tiles
    /// that are furthest from water.
    pub famine_percent: Percent,
}

impl Default for FarmsSettings {
    fn default() -> Self {
        Self { crops: BTreeMap::new(), every_ticks: 200.into(), famine_percent: 100.into() }
    }
}

/// Forbids a pattern of tiles in each field, so that they survive the harvest and seed the rest.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Farms {
    settings: FarmsSettings,
    spared: Paintwork,
    surveyed: Option<u32>,
    /// By how many tiles famine has narrowed the strip along the water.
    narrowed: u32,
}

impl Farms {
    /// The module, with nothing spared yet.
    ///
    /// # Errors
    /// If the settings name a resource that is not in `catalogue`.
    pub fn new(settings: FarmsSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        for name in settings.crops.keys() {
            UnknownKind::check_resource(catalogue, name)?;
        }
        Ok(Self { settings, spared: Paintwork::default(), surveyed: None, narrowed: 0 })
    }

    fn wanted(&self, cx: &mut Context) -> TileSet {
        let (world, is_opening) = (cx.world, cx.is_opening());
        let mut wanted = TileSet::new(world.grid());
        let Some([town, water]) = cx.fields.get_all(world, [TOWN, WATER]) else { return wanted };
        for (name, crop) in &self.settings.crops {
            let Some(tiles) =
                world.catalogue.resource_named(name).and_then(|id| world.map.resource(id))
            else {
                continue;
            };
            let shore = crop.opening_water_tiles.filter(|_| is_opening).unwrap_or(crop.water_tiles);
            let shore = shore.get().saturating_sub(self.narrowed);
            // A tile next to a building is a door, which must stay open. Without water nothing regrows.
            let is_farmed = |&pos: &Pos| {
                town.get(pos).is_some_and(|steps| (2..=crop.town_tiles.get()).contains(&steps))
                    && water.get(pos).is_some_and(|steps| steps <= shore)
            };
            let field: Vec<_> =
                tiles.iter().filter(|pos| crop.pattern == Pattern::All || is_farmed(pos)).collect();
            wanted.extend(field.iter().copied().filter(|&pos| crop.pattern.spares(pos)));
            if crop.pattern == Pattern::Patches {
                spare_patches(world, field, &mut wanted);
            }
        }
        wanted.difference_with(world.map.area(Area::Clearing));
        wanted
    }

    fn is_famine(&self, world: &World) -> bool {
        let unfed = world.units.iter().filter(|unit| unit.is_unfed()).count() as u64;
        let inns = world.finished(BuildingRole::Feeds);
        let meals: u64 = inns.map(|inn| u64::from(food(&world.catalogue, &inn.stock))).sum();
        meals < unfed
            && 100 * unfed
                > world.units.len() as u64 * u64::from(self.settings.famine_percent.get())
    }
}

/// Spares each tile of `field` that has no spared neighbour. Those spared before come first, so that
/// the choice is steady.
fn spare_patches(world: &World, mut field: Vec<Pos>, spared: &mut TileSet) {
    field.sort_by_key(|&pos| !world.map.area(Area::Forbidden).contains(pos));
    for pos in field {
        if !world.grid().neighbours(pos).any(|next| spared.contains(next)) {
            spared.insert(pos);
        }
    }
}

impl Plugin for Farms {
    const NAME: &'static str = "farms";
    type Settings = FarmsSettings;

    fn create(settings: FarmsSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        Self::new(settings, catalogue)
    }
}

impl Module<Context<'_>> for Farms {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if self.surveyed.is_none_or(|tick| cx.since(tick) >= self.settings.every_ticks.get()) {
            self.surveyed = Some(cx.world.tick);
            let widest =
                self.settings.crops.values().map(|crop| crop.water_tiles.get()).max().unwrap_or(0);
            self.narrowed = if self.is_famine(cx.world) {
                self.narrowed.saturating_add(1).min(widest)
            } else {
                self.narrowed.saturating_sub(1)
            };
            let wanted = self.wanted(cx);
            self.spared.trim(cx, Area::Forbidden, &wanted);
            self.spared.extend(cx, Area::Forbidden, wanted, Reason::Regrowth);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} tiles spared", self.spared.tiles()));
    }
}
