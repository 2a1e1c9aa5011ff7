//! The kinds of flag. A game that commands single units has none, so a player is shown some more
//! kinds than the catalogue has.

use world::{BuildingKind, BuildingKindId, BuildingRole, Catalogue, FlagRole, TooManyKinds};

/// The kind of flag with `role`, which is added to `catalogue` if it has none.
///
/// # Errors
/// If the catalogue has no room for it.
pub fn flag_kind(
    catalogue: &mut Catalogue,
    role: FlagRole,
) -> Result<BuildingKindId, TooManyKinds> {
    let known = catalogue.building_for(BuildingRole::Flag(role));
    known.map_or_else(
        || {
            let mut name = format!("{role:?} flag");
            name.make_ascii_lowercase();
            catalogue.add_building(BuildingKind::new(name, BuildingRole::Flag(role), Vec::new()))
        },
        Ok,
    )
}

/// The flags that players use and `catalogue` lacks. Their kinds follow its last, in this order.
pub(crate) fn missing(catalogue: &Catalogue) -> impl Iterator<Item = FlagRole> + use<> {
    use FlagRole::{Exploration, Gathering, Militia, Repair, Retreat, War};
    let is_missing = |&role: &FlagRole| catalogue.building_for(BuildingRole::Flag(role)).is_none();
    let roles = [War, Exploration, Gathering, Repair, Retreat, Militia];
    roles.map(|role| Some(role).filter(is_missing)).into_iter().flatten()
}

/// What `kind` is for, be it in `catalogue` or one of the [`missing`] flags.
pub(crate) fn role_of(catalogue: &Catalogue, kind: BuildingKindId) -> Option<BuildingRole> {
    match usize::from(kind.0).checked_sub(catalogue.buildings.len()) {
        None => Some(catalogue.building_role(kind)),
        Some(beyond) => missing(catalogue).nth(beyond).map(BuildingRole::Flag),
    }
}
