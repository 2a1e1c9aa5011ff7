use std::collections::BTreeMap;

use context::{prelude::*, settings::Setting};

use crate::food::{self, Larder};
use crate::{paintwork::Paintwork, soil::Soil};

const TOWN: FieldKey = FieldKey::town(Route::Straight);
const WATER: FieldKey = FieldKey::new(Source::Water, Route::Straight);
/// While more than this share of the units starves, each survey gives up the tiles furthest from water.
const FAMINE: Percent = Percent::of::<35>();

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

impl Setting for Pattern {}

impl Pattern {
    fn spares(self, Pos { x, y }: Pos) -> bool {
        match self {
            Self::Dots | Self::Patches => x & y & 1 == 1,
            Self::Checkerboard => (x ^ y) & 1 == 0,
            Self::All => true,
        }
    }
}

settings! {
    /// Where one resource is farmed.
    pub struct Crop {
        /// Which tiles are spared: `dots`, `patches`, `checkerboard` or `all`.
        pattern: Pattern = Pattern::Patches,
        /// How near to water. Further away it would not regrow.
        water_tiles: Tiles = 12,
        /// The same during the opening, when a harvest counts for more than slow regrowth.
        #[at_most(water_tiles)]
        opening_water_tiles: Tiles = 1,
        /// How near to the team's buildings.
        town_tiles: Tiles = 35,
    }
}

settings! {
    /// The settings of [`Farms`].
    pub struct FarmsSettings {
        /// The resources to farm, by name. With none, every kind of food is.
        crops: BTreeMap<String, Crop> = BTreeMap::new(),
        /// How often the fields are surveyed. Each change makes the game redo its paths.
        every_ticks: Ticks = 400,
    }
    retired: famine_percent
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
    pub fn new(mut settings: FarmsSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        if settings.crops.is_empty() {
            let foods = catalogue.resources.iter().filter(|kind| kind.role == ResourceRole::Food);
            settings.crops = foods.map(|kind| (kind.name.clone(), Crop::default())).collect();
        }
        for name in settings.crops.keys() {
            UnknownKind::check_resource(catalogue, name)?;
        }
        Ok(Self { settings, spared: Paintwork::default(), surveyed: None, narrowed: 0 })
    }

    fn wanted(&self, cx: &mut Context) -> TileSet {
        let (world, is_opening) = (cx.world, cx.is_opening());
        let mut wanted = TileSet::new(world.grid());
        let Some([town, water]) = cx.fields.get_all(world, [TOWN, WATER]) else { return wanted };
        let mut soil = Soil::new(world);
        for (name, crop) in &self.settings.crops {
            let tiles = world.catalogue.resource_named(name).and_then(|id| world.map.resource(id));
            let Some(tiles) = tiles else { continue };
            let shore = if is_opening { crop.opening_water_tiles } else { crop.water_tiles };
            let shore = shore.get().saturating_sub(self.narrowed);
            // A tile next to a building is a door, which must stay open. Without water nothing regrows.
            let is_farmed = |&pos: &Pos| {
                town.get(pos).is_some_and(|steps| (2..=crop.town_tiles.get()).contains(&steps))
                    && water.get(pos).is_some_and(|steps| steps <= shore)
            };
            let is_spared =
                |pos: &Pos| crop.pattern == Pattern::All || is_farmed(pos) && soil.regrows(*pos);
            let field: Vec<_> = tiles.iter().filter(is_spared).collect();
            wanted.extend(field.iter().copied().filter(|&pos| crop.pattern.spares(pos)));
            if crop.pattern == Pattern::Patches {
                spare_patches(world, field, &mut wanted);
            }
        }
        wanted.difference_with(world.map.area(Area::Clearing));
        wanted
    }
}

fn is_famine(world: &World) -> bool {
    food::unfed(world) > FAMINE.share(world.units.len() as u32).max(Larder::of_inns(world).amount)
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

plugin!("farms", Farms::new, FarmsSettings);

impl Module<Context<'_>> for Farms {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if self.surveyed.is_none_or(|tick| cx.since(tick) >= self.settings.every_ticks.get()) {
            self.surveyed = Some(cx.world.tick);
            let widest = self.settings.crops.values().map(|crop| crop.water_tiles.get()).max();
            self.narrowed = if is_famine(cx.world) {
                self.narrowed.saturating_add(1).min(widest.unwrap_or(0))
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
        status.line(format_args!("{} spared", Counted(self.spared.tiles() as u32, "tile")));
    }
}
