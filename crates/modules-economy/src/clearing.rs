use context::{
    Context, Count, FieldKey, Plugin, Reason, Route, Source, Tiles, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::{
        Area, BuildingRole, Catalogue, Footing, Growth, Phase, Pos, Rect, ResourceRole, TileSet,
        World,
    },
};

use crate::paintwork::Paintwork;

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Walking);
/// The steps from a building at which a free tile is room for another.
const ROOM_STEPS: std::ops::RangeInclusive<u32> = 2..=20;

/// What is cut away around buildings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cut {
    /// Whatever grows there.
    Everything,
    /// What spreads and is not food.
    Weeds,
}

/// The settings of [`Clearing`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ClearingSettings {
    /// The width of the ring around each building.
    pub padding_tiles: Tiles,
    /// What is cut away there.
    pub cut: Cut,
    /// The width of the ring around each spared tile of food, which is kept free of weeds.
    pub field_tiles: Tiles,
    /// The town is cramped while fewer free tiles to build on lie near it than this.
    pub room_tiles: Count,
    /// The width of the ring around each building then.
    pub cramped_tiles: Tiles,
}

impl Default for ClearingSettings {
    fn default() -> Self {
        Self {
            padding_tiles: 1.into(),
            cut: Cut::Everything,
            field_tiles: 0.into(),
            room_tiles: 0.into(),
            cramped_tiles: 4.into(),
        }
    }
}

/// Keeps a ring around each finished building from growing over.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clearing {
    settings: ClearingSettings,
    rings: Paintwork,
}

impl Clearing {
    /// The module, with nothing painted yet.
    pub fn new(settings: ClearingSettings) -> Self {
        Self { settings, rings: Paintwork::default() }
    }

    fn is_cramped(&self, cx: &mut Context) -> bool {
        let (world, needed) = (cx.world, self.settings.room_tiles.get() as usize);
        // Each cut costs a worker hit points.
        let may_cut = needed > 0 && world.finished(BuildingRole::Heals).next().is_some();
        let Some(town) = may_cut.then(|| cx.fields.get(world, TOWN)).flatten() else {
            return false;
        };
        let is_room = |&pos: &Pos| town.get(pos).is_some_and(|steps| ROOM_STEPS.contains(&steps));
        world.map.terrain(Footing::Buildable).iter().filter(is_room).take(needed).count() < needed
    }

    fn wanted(&self, cx: &mut Context) -> TileSet {
        let (world, settings) = (cx.world, &self.settings);
        let width =
            if self.is_cramped(cx) { settings.cramped_tiles } else { settings.padding_tiles };
        let mut rings = TileSet::new(world.grid());
        let finished = world.buildings.iter().filter(|building| building.phase == Phase::Finished);
        for footprint in finished.map(|building| world.footprint(building)).filter(|f| f.width > 0)
        {
            rings.insert_rect(footprint.padded_on(world.grid(), width.get()));
        }
        if self.settings.cut == Cut::Weeds {
            rings.intersect_with(&weeds(world));
        }
        if self.settings.field_tiles.get() > 0 {
            rings.union_with(&weeds_in_fields(world, self.settings.field_tiles.get()));
        }
        rings
    }
}

fn weeds_in_fields(world: &World, reach: u32) -> TileSet {
    let mut fields = TileSet::new(world.grid());
    let is_food = |&pos: &Pos| {
        world
            .map
            .tile(pos)
            .resource
            .and_then(|id| world.catalogue.resources.get(usize::from(id.0)))
            .is_some_and(|kind| kind.role == ResourceRole::Food)
    };
    for pos in world.map.area(Area::Forbidden).iter().filter(is_food) {
        fields.insert_rect(Rect::square(pos, 1).padded_on(world.grid(), reach));
    }
    fields.intersect_with(&weeds(world));
    fields
}

fn weeds(world: &World) -> TileSet {
    let mut weeds = TileSet::new(world.grid());
    for (resource, kind) in world.catalogue.resource_kinds() {
        let is_weed = kind.growth == Growth::Spreads && kind.role != ResourceRole::Food;
        if let Some(tiles) = world.map.resource(resource).filter(|_| is_weed) {
            weeds.union_with(tiles);
        }
    }
    weeds
}

impl Plugin for Clearing {
    const NAME: &'static str = "clearing";
    type Settings = ClearingSettings;

    fn create(settings: ClearingSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Clearing {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn actions(&self) -> usize {
        2
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        let wanted = self.wanted(cx);
        match action {
            0 => self.rings.trim(cx, Area::Clearing, &wanted),
            _ => self.rings.extend(cx, Area::Clearing, wanted, Reason::Overgrowth),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} tiles kept clear", self.rings.tiles()));
    }
}
