use context::{
    FieldKey, Route, Source,
    world::{UnitRole, World},
};

/// The field of steps from the town, across water if at least `swimmers` warriors can swim.
pub(crate) fn from_town(world: &World, swimmers: u32) -> FieldKey {
    FieldKey::new(Source::OwnBuildings, Route::of(world, UnitRole::Warrior, swimmers))
}
