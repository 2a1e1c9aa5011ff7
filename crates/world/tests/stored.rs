//! A stored world comes back whole, and damage is refused.

mod common;
mod released;

use proptest::prelude::*;
use world::stored::{Error, Reader, Runs, Writer};
use world::*;

const TILES: usize = 7 * 5;

fn written(world: &World) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.world(world);
    writer.into_bytes()
}

fn any_world() -> impl Strategy<Value = World> {
    let sighting = (0..3_u8, any::<u32>(), any::<(i32, i32)>(), prop::option::of(0..3_u32));
    (common::edits(), prop::collection::vec(sighting, 0..20)).prop_map(|(edits, sightings)| {
        let mut world = World::new(Catalogue::default(), common::grid(), TeamId(1), Pos::new(2, 3));
        for (pos, tile) in edits {
            world.map.set(pos, tile);
        }
        for (team, id, pos, hp) in sightings {
            let mut seen =
                ForeignBuilding::new(TeamId(team), BuildingId(id), BuildingKindId(0), pos.into());
            seen.hp = hp;
            world.foreign_buildings.push(seen);
        }
        world
    })
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn a_world_comes_back_from_both_formats(world in any_world()) {
        prop_assert_eq!(&Reader::new(&written(&world)).world(TILES).unwrap(), &world);
        let positional = released::bytes(&world);
        prop_assert_eq!(&Reader::format_1(&positional).world(TILES).unwrap(), &world);
    }

    #[test]
    fn a_body_that_is_cut_short_is_refused(world in any_world(), at: prop::sample::Index) {
        let body = written(&world);
        let front = &body[..at.index(body.len())];
        prop_assert_eq!(Reader::new(front).world(TILES), Err(Error::Undecodable));
    }

    #[test]
    fn runs_unpack_to_their_list(runs in prop::collection::vec((0..4_u8, 1..600_usize), 1..9)) {
        let list: Vec<_> = runs.into_iter().flat_map(|(value, count)| vec![value; count]).collect();
        prop_assert_eq!(Runs::of(&list).unpack(list.len() - 1), None);
        prop_assert_eq!(Runs::of(&list).unpack(list.len()), Some(list));
    }
}

#[test]
fn a_map_past_the_hosts_limit_is_refused() {
    let world = World::new(Catalogue::default(), common::grid(), TeamId(0), Pos::default());
    assert_eq!(Reader::new(&written(&world)).world(TILES - 1), Err(Error::TooLarge));
}

#[test]
fn knowledge_of_another_map_is_refused() {
    let on = |grid| World::new(Catalogue::default(), grid, TeamId(0), Pos::default());
    let mut writer = Writer::default();
    writer.knowledge(&on(common::grid()));
    let (body, other) = (writer.into_bytes(), Grid::new(3, 3, Topology::Hex, Wrap::None).unwrap());
    assert_eq!(Reader::new(&body).knowledge(&on(other)), Err(Error::OtherMap));
}
