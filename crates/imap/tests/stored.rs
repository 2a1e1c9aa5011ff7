//! Influence maps that are stored and loaded.
#![cfg(feature = "serde")]

use imap::{Falloff, Influence, Pos, Stamp};
use proptest::collection::vec;
use proptest::prelude::*;
use testkit::{Ground, grids, grounds, places, seeded};

/// A place, a range, and a choice of what to do there.
type Turn = (Pos, u32, usize);

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    vec((places(), 0..30_u32, 0..15_usize), 0..12)
}

fn play(map: &mut Influence, ids: &mut Vec<imap::StampId>, world: &Ground, turns: &[Turn]) {
    world.with(|movement| {
        for &(place, range, choice) in turns {
            let stamp = Stamp::new(world.place(place), range, 100).falloff(Falloff::Linear);
            let stamp = [stamp, stamp.straight(), stamp.walking(movement)][choice % 3];
            match (choice / 3, ids.len()) {
                (0, count @ 1..) => map.remove(ids.remove(range as usize % count)).unwrap(),
                (1, count @ 1..) => map.update(ids[range as usize % count], stamp).unwrap(),
                _ => ids.push(map.add(stamp).unwrap()),
            }
        }
    });
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_loaded_map_goes_on_as_the_stored_one_does(
        world in grounds(grids(1..=12)),
        [under, before, after] in [turns(), turns(), turns()],
        damage in vec(any::<(usize, u8)>(), 10),
    ) {
        let (mut base, mut ids) = (Influence::new(world.grid()), Vec::new());
        play(&mut base, &mut Vec::new(), &world, &under);
        let mut map = Influence::combine(world.grid(), &[(&base, 2)])?;
        play(&mut map, &mut ids, &world, &before);

        let bytes = postcard::to_allocvec(&map).unwrap();
        let (mut loaded, mut loaded_ids) = (postcard::from_bytes(&bytes).unwrap(), ids.clone());
        play(&mut map, &mut ids, &world, &after);
        play(&mut loaded, &mut loaded_ids, &world, &after);
        prop_assert_eq!((loaded.values(), loaded_ids), (map.values(), ids.clone()));

        for (at, byte) in damage {
            let mut damaged = bytes.clone();
            damaged[at % bytes.len()] = byte;
            if let Ok(mut map) = postcard::from_bytes::<Influence>(&damaged) {
                for &id in &ids {
                    _ = map.remove(id);
                }
            }
        }
    }
}
