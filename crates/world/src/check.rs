//! What can be wrong with a catalogue.

use crate::{BuildingKindId, BuildingRole, Catalogue, Kind, ResearchId, ResourceId, Stock};

/// A catalogue that contradicts itself. Each variant begins with the name of the kind at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CatalogueError {
    /// This field of it holds an id that nothing has.
    #[error("`{0}` names a kind in its `{1}` that is not in the catalogue")]
    Dangling(String, &'static str),
    /// It is no flag, and has no level or one without tiles.
    #[error("the building `{0}` covers no tile: it needs a level with a side of 1 or more")]
    NoFootprint(String),
    /// It comes `after` itself, by way of others or not.
    #[error("the research `{0}` has to come after itself")]
    Circular(String),
}

impl Catalogue {
    /// Finds the first contradiction.
    ///
    /// # Errors
    /// If there is one.
    pub fn check(&self) -> Result<(), CatalogueError> {
        self.check_units()?;
        self.check_buildings()?;
        self.check_research()
    }

    fn check_units(&self) -> Result<(), CatalogueError> {
        self.units.iter().try_for_each(|it| {
            let fields = [
                ("price", self.can_hold(&it.price)),
                ("requires", self.has_buildings(&it.requires)),
                ("bonuses", it.bonuses.iter().all(|&(kind, _)| self.has_kind(kind))),
                ("after", self.has_research(it.after.as_slice())),
            ];
            first_fault(&it.name, fields)
        })
    }

    fn check_buildings(&self) -> Result<(), CatalogueError> {
        self.buildings.iter().try_for_each(|it| {
            let is_solid = it.levels.first().is_some_and(|it| it.side > 0 && it.height != Some(0));
            if !is_solid && !matches!(it.role, BuildingRole::Flag(_)) {
                return Err(CatalogueError::NoFootprint(it.name.clone()));
            }
            let fields = [
                ("price", self.can_hold(&it.price)),
                ("requires", self.has_buildings(&it.requires)),
                ("trains", it.trains.iter().all(|&id| self.has_kind(id.into()))),
                ("accepts", it.accepts.iter().all(|&id| self.has_resource(id))),
                ("researches", self.has_research(&it.researches)),
            ];
            first_fault(&it.name, fields)
        })
    }

    fn check_research(&self) -> Result<(), CatalogueError> {
        self.research.iter().try_for_each(|it| {
            let mut earlier = std::iter::successors(Some(it), |it| self.research(it.after?));
            if earlier.nth(self.research.len()).is_some() {
                return Err(CatalogueError::Circular(it.name.clone()));
            }
            let fields = [
                ("price", self.can_hold(&it.price)),
                ("requires", self.has_buildings(&it.requires)),
                ("after", self.has_research(it.after.as_slice())),
                ("improves", it.improves.iter().all(|&kind| self.has_kind(kind))),
                ("becomes", self.has_buildings(it.becomes.as_slice())),
            ];
            first_fault(&it.name, fields)
        })
    }

    fn has_kind(&self, kind: Kind) -> bool {
        match kind {
            Kind::Unit(id) => self.unit(id).is_some(),
            Kind::Building(id) => self.building(id).is_some(),
        }
    }

    fn has_buildings(&self, ids: &[BuildingKindId]) -> bool {
        ids.iter().all(|&id| self.has_kind(id.into()))
    }

    fn has_research(&self, ids: &[ResearchId]) -> bool {
        ids.iter().all(|&id| self.research(id).is_some())
    }

    fn has_resource(&self, id: ResourceId) -> bool {
        usize::from(id.0) < self.resources.len()
    }

    fn can_hold(&self, price: &Stock) -> bool {
        price.iter().all(|(id, _)| self.has_resource(id))
    }
}

/// The error for the first of `fields` that is not sound.
fn first_fault<const N: usize>(
    name: &str,
    fields: [(&'static str, bool); N],
) -> Result<(), CatalogueError> {
    let fault = fields.into_iter().find(|(_, is_sound)| !is_sound);
    fault.map_or(Ok(()), |(field, _)| Err(CatalogueError::Dangling(name.to_owned(), field)))
}
