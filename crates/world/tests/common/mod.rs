use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use world::Footing::*;
use world::{Area, Footing, Grid, KnownTile, Pos, ResourceId, Topology, Wrap};

pub(crate) const TERRAINS: [Footing; 5] = [Unknown, Buildable, Walkable, Water, Impassable];
pub(crate) const AREAS: [Area; 3] = [Area::Forbidden, Area::Guard, Area::Clearing];

/// Small enough for edits to meet, and wrapped one way only.
pub(crate) fn grid() -> Grid {
    Grid::new(7, 5, Topology::Square8, Wrap::X).unwrap()
}

/// Tiles to set, some of them off the map or with a resource that no game has.
pub(crate) fn edits() -> impl Strategy<Value = Vec<(Pos, KnownTile)>> {
    let resource = prop::option::of(select(&[0, 1, 15, 16, 255][..]).prop_map(ResourceId));
    let parts = (select(&TERRAINS[..]), resource, subsequence(&AREAS[..], 0..=3));
    let tile = parts.prop_map(|(terrain, resource, areas)| {
        let mut tile = KnownTile::new(terrain);
        tile.resource = resource;
        for area in areas {
            tile.areas.insert(area);
        }
        tile
    });
    prop::collection::vec(((-3..10, -1..6).prop_map(Pos::from), tile), 0..80)
}
