use std::collections::BTreeMap;

use context::{
    Context, FieldKey, Reason, Route, Source, Ticks, Tiles, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::{Area, Catalogue, Pos, TileSet},
};

use crate::paintwork::Paintwork;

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
    /// Every other tile.
    Checkerboard,
}

impl Pattern {
    fn spares(self, Pos { x, y }: Pos) -> bool {
        match self {
            Self::Dots => x & y & 1 == 1,
            Self::Checkerboard => (x ^ y) & 1 == 0,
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
    /// How near to the team's buildings.
    pub town_tiles: Tiles,
}

impl Default for Crop {
    fn default() -> Self {
        Self { pattern: Pattern::Dots, water_tiles: 10.into(), town_tiles: 25.into() }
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
}

impl Default for FarmsSettings {
    fn default() -> Self {
        Self { crops: BTreeMap::new(), every_ticks: 200.into() }
    }
}

/// Forbids a pattern of tiles in each field, so that they survive the harvest and seed the rest.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Farms {
    settings: FarmsSettings,
    spared: Paintwork,
    surveyed: Option<u32>,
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
        Ok(Self { settings, spared: Paintwork::default(), surveyed: None })
    }

    fn wanted(&self, cx: &mut Context) -> TileSet {
        let world = cx.world;
        let mut wanted = TileSet::new(world.grid());
        let Some([town, water]) = cx.fields.get_all(world, [TOWN, WATER]) else { return wanted };
        for (name, crop) in &self.settings.crops {
            let tiles = world.catalogue.resource_named(name).and_then(|id| world.map.resource(id));
            wanted.extend(tiles.into_iter().flat_map(TileSet::iter).filter(|&pos| {
                // A tile next to a building is a door, which must stay open.
                crop.pattern.spares(pos)
                    && town
                        .get(pos)
                        .is_some_and(|steps| (2..=crop.town_tiles.get()).contains(&steps))
                    && water.get(pos).is_none_or(|steps| steps <= crop.water_tiles.get())
            }));
        }
        wanted.difference_with(world.map.area(Area::Clearing));
        wanted
    }
}

impl Module<Context<'_>> for Farms {
    fn name(&self) -> &'static str {
        "farms"
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if self.surveyed.is_none_or(|tick| cx.since(tick) >= self.settings.every_ticks.get()) {
            self.surveyed = Some(cx.world.tick);
            let wanted = self.wanted(cx);
            self.spared.trim(cx, Area::Forbidden, &wanted, Reason::Regrowth);
            self.spared.extend(cx, Area::Forbidden, wanted, Reason::Regrowth);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} tiles spared", self.spared.tiles()));
    }
}
