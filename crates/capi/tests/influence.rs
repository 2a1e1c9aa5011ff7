//! Influence maps through the C functions, with good and bad input.
#![allow(unsafe_code)]

mod common;

use std::ptr::{null, null_mut};

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Size};
use margrave_c::*;

const STAMP: usize = size_of::<MargraveStamp>();

struct Map(*mut MargraveInfluence);

impl Map {
    fn with(grid: MargraveGrid, stamp: MargraveStamp) -> (Self, u64) {
        let (mut map, mut id) = (null_mut(), 0);
        ok(unsafe { margrave_influence_new(grid, &raw mut map) });
        ok(unsafe { margrave_influence_add(map, &raw const stamp, STAMP, &raw mut id) });
        (Self(map), id)
    }

    fn update(&self, id: u64, stamp: MargraveStamp) -> MargraveStatus {
        unsafe { margrave_influence_update(self.0, id, &raw const stamp, STAMP) }
    }

    fn values(&self) -> Vec<u32> {
        let (mut values, mut count) = (null(), 0);
        ok(unsafe { margrave_influence_values(self.0, &raw mut values, &raw mut count) });
        unsafe { std::slice::from_raw_parts(values, count) }.to_vec()
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        unsafe { margrave_influence_free(self.0) }
    }
}

fn archer(x: i32) -> MargraveStamp {
    let falloff = MargraveFalloff::Linear as u8;
    MargraveStamp { pos: pos(x, 0), range: 2, strength: 9, falloff, ..Default::default() }
}

#[test]
fn each_part_of_a_stamp_has_its_effect() {
    let (map, id) = Map::with(grid(3, 2), archer(0));
    assert_eq!(map.values(), [9, 6, 3, 6, 3, 0]);
    let walls = [0, 1, 0, 0, 0, 0];
    let on_foot =
        MargraveMovement { obstacles: walls.as_ptr(), tile_count: 6, ..Default::default() };
    let (walking, walking_size) = (&raw const on_foot, size_of_val(&on_foot));
    for (stamp, expected) in [
        (archer(2), [3, 6, 9, 0, 3, 6]),
        (MargraveStamp { falloff: 0, ..archer(0) }, [9, 9, 9, 9, 9, 0]),
        (MargraveStamp { falloff: 2, ..archer(0) }, [9, 4, 1, 4, 1, 0]),
        (MargraveStamp { straight: 1, ..archer(0) }, [9, 6, 3, 6, 4, 0]),
        (MargraveStamp { walking, walking_size, ..archer(0) }, [9, 0, 0, 6, 3, 0]),
    ] {
        ok(map.update(id, stamp));
        assert_eq!(map.values(), expected, "{stamp:?}");
    }
    ok(unsafe { margrave_influence_remove(map.0, id) });
    assert_eq!(map.values(), [0; 6]);
}

#[test]
fn maps_give_net_threat_a_front_line_costs_and_a_refuge() {
    let [ours, theirs] = [0, 4].map(|x| Map::with(grid(5, 1), archer(x)).0);
    let (maps, mut net) = ([theirs.0.cast_const(), ours.0], Map(null_mut()));
    let (mut front, mut costs, mut safest) = ([9; 5], [9; 5], pos(9, 9));
    let (on_foot, size) = (&MargraveMovement::default(), size_of::<MargraveMovement>());
    unsafe {
        ok(margrave_influence_combine(
            grid(5, 1),
            maps.as_ptr(),
            [2, -1].as_ptr(),
            2,
            &raw mut net.0,
        ));
        ok(margrave_influence_front_line(ours.0, theirs.0, front.as_mut_ptr(), 5));
        ok(margrave_influence_costs(theirs.0, 3, costs.as_mut_ptr(), 5));
        ok(margrave_influence_safest_near(theirs.0, pos(4, 0), 2, on_foot, size, &raw mut safest));
    }
    assert_eq!(net.values(), [0, 0, 3, 12, 18]);
    assert_eq!((front, costs, safest), ([0, 0, 1, 0, 0], [1, 1, 2, 3, 4], pos(2, 0)));
}

#[test]
fn bad_input_leaves_a_map_as_it_was() {
    let ((map, id), (other, _)) =
        (Map::with(grid(3, 1), archer(0)), Map::with(grid(4, 1), archer(0)));
    let on_foot = MargraveMovement::default();
    let walker = MargraveStamp { walking: &raw const on_foot, ..archer(1) };
    let both = MargraveStamp { walking_size: size_of_val(&on_foot), straight: 1, ..walker };
    fails(map.update(id, archer(3)), Invalid, "(3, 0) is off the map");
    fails(map.update(id + 1, archer(1)), Invalid, "no such stamp");
    fails(map.update(id, MargraveStamp { falloff: 3, ..archer(1) }), Invalid, "falloff 3");
    fails(map.update(id, MargraveStamp { strength: u32::MAX, ..archer(1) }), Invalid, "32 bits");
    fails(map.update(id, walker), Size, "`walking` has a record size of 0");
    fails(map.update(id, both), Invalid, "both");
    let combine = |map: *const MargraveInfluence| unsafe {
        margrave_influence_combine(grid(3, 1), &raw const map, &1, 1, &mut null_mut())
    };
    fails(combine(null()), Null, "`maps`");
    fails(combine(other.0), Invalid, "4x1");
    unsafe {
        fails(margrave_influence_add(map.0, &archer(1), STAMP, null_mut()), Null, "`id`");
        fails(margrave_influence_costs(map.0, 0, [0; 3].as_mut_ptr(), 3), Invalid, "`per`");
        fails(margrave_influence_costs(map.0, 1, [0; 2].as_mut_ptr(), 2), Size, "has 3");
        fails(
            margrave_influence_front_line(map.0, other.0, [0; 3].as_mut_ptr(), 3),
            Invalid,
            "4x1",
        );
    }
    assert_eq!(map.values(), [9, 6, 3]);
}

fn site(grid: MargraveGrid, placement: MargravePlacement) -> Result<MargraveSite, MargraveStatus> {
    let (mut best, size) = (MargraveSite::default(), size_of_val(&placement));
    let placement = &raw const placement;
    match unsafe { margrave_site_find(grid, placement, size, &raw mut best, size_of_val(&best)) } {
        MargraveStatus::Ok => Ok(best),
        status => Err(status),
    }
}

#[test]
fn a_building_stands_where_it_fits_scores_best_and_leaves_the_way_open() {
    let (row, unusable, far) = (grid(7, 1), [1, 0, 0, 0, 0, 0, 0], [0, 1, 2, 3, 4, 5, 6]);
    let hut = MargravePlacement {
        unusable: unusable.as_ptr(),
        tile_count: 7,
        width: 2,
        height: 1,
        ..Default::default()
    };
    let best = |placement, values: &[u32], weight| {
        let layer = MargraveScores { values: values.as_ptr(), weight, ..Default::default() };
        let placement = MargravePlacement { layers: &raw const layer, layer_count: 1, ..placement };
        site(row, placement).map(|it| (it.is_found == 1).then_some((it.origin.x, it.score)))
    };
    assert_eq!(best(hut, &far, 1), Ok(Some((1, 6))));
    assert_eq!(best(hut, &far, -2), Ok(Some((5, -44))));
    assert_eq!(best(hut, &[MARGRAVE_UNREACHABLE; 7], 1), Ok(None));
    assert_eq!(best(MargravePlacement { height: 0, ..hut }, &far, 1), Ok(None));
    let on_foot = MargraveMovement::default();
    let (keep_open, keep_open_size) = (&raw const on_foot, size_of_val(&on_foot));
    assert_eq!(
        best(MargravePlacement { keep_open, keep_open_size, ..hut }, &far, 1),
        Ok(Some((5, 22)))
    );

    let (mut origins, size) = ([9; 7], size_of_val(&hut));
    ok(unsafe { margrave_site_origins(row, &raw const hut, size, origins.as_mut_ptr(), 7) });
    assert_eq!(origins, [0, 1, 1, 1, 1, 1, 0]);

    let refusal = |placement| site(row, placement).unwrap_err();
    fails(refusal(MargravePlacement { width: 0, ..hut }), Invalid, "`width`");
    fails(refusal(MargravePlacement { tile_count: 6, ..hut }), Size, "tile_count");
    fails(refusal(MargravePlacement { layer_count: 1, ..hut }), Null, "`layers`");
    assert_eq!(
        site(row, MargravePlacement { width: u32::MAX, ..hut }),
        Ok(MargraveSite::default())
    );
}
