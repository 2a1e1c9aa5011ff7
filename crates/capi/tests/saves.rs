//! Influence maps and road networks, saved and restored. Never remake the fixtures.
#![allow(unsafe_code)]

mod common;

use std::ptr::{null, null_mut};
use std::slice;

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Restore};
use margrave_c::*;

/// What [`threat`] and [`roads`] saved in format 1.
const THREAT: &[u8] = include_bytes!("fixtures/influence-1.bin");
const ROADS: &[u8] = include_bytes!("fixtures/road-network-1.bin");
/// The ids of the stamps in [`THREAT`].
const IDS: [u64; 2] = [0xB68B_419C_0000_0001, 0xE581_BB8D_0000_0002];

type Saver<T> = unsafe extern "C" fn(*mut T, *mut *const u8, *mut usize) -> MargraveStatus;
type Restorer<T> = unsafe extern "C" fn(*const u8, usize, *mut *mut T) -> MargraveStatus;

fn save<T>(saver: Saver<T>, handle: *mut T) -> Vec<u8> {
    let (mut bytes, mut count) = (null(), 0);
    ok(unsafe { saver(handle, &raw mut bytes, &raw mut count) });
    unsafe { slice::from_raw_parts(bytes, count) }.to_vec()
}

fn restore<T>(restorer: Restorer<T>, bytes: &[u8]) -> *mut T {
    let mut handle = null_mut();
    ok(unsafe { restorer(bytes.as_ptr(), bytes.len(), &raw mut handle) });
    handle
}

fn add(map: *mut MargraveInfluence, stamp: MargraveStamp) -> u64 {
    let mut id = 0;
    ok(unsafe { margrave_influence_add(map, &raw const stamp, size_of_val(&stamp), &raw mut id) });
    id
}

fn values(map: *mut MargraveInfluence) -> Vec<u32> {
    let (mut values, mut count) = (null(), 0);
    ok(unsafe { margrave_influence_values(map, &raw mut values, &raw mut count) });
    unsafe { slice::from_raw_parts(values, count) }.to_vec()
}

/// An archer who shoots over a wall, a raider whom it stops, and a third who has gone.
fn threat() -> (*mut MargraveInfluence, [u64; 2]) {
    let (mut map, walls) = (null_mut(), [0, 0, 1, 0, 0]);
    ok(unsafe { margrave_influence_new(grid(5, 1), &raw mut map) });
    let on_foot =
        MargraveMovement { obstacles: walls.as_ptr(), tile_count: 5, ..Default::default() };
    let falloff = MargraveFalloff::Linear as u8;
    let archer =
        MargraveStamp { pos: pos(1, 0), range: 2, strength: 9, falloff, ..Default::default() };
    let (walking, walking_size) = (&raw const on_foot, size_of_val(&on_foot));
    let raider = MargraveStamp { pos: pos(4, 0), strength: 30, walking, walking_size, ..archer };
    let [gone, archer, raider] = [archer, archer, raider].map(|stamp| add(map, stamp));
    ok(unsafe { margrave_influence_remove(map, gone) });
    (map, [archer, raider])
}

#[test]
fn a_restored_influence_map_keeps_its_stamps_and_their_ids() {
    let (map, ids) = threat();
    let saved = save(margrave_influence_save, map);
    unsafe { margrave_influence_free(map) };
    for (bytes, [archer, raider]) in [(&saved[..], ids), (THREAT, IDS)] {
        let map = restore(margrave_influence_restore, bytes);
        assert_eq!(values(map), [6, 9, 6, 23, 30]);
        ok(unsafe { margrave_influence_remove(map, raider) });
        assert_eq!(values(map), [6, 9, 6, 3, 0]);
        ok(unsafe { margrave_influence_remove(map, archer) });
        fails(unsafe { margrave_influence_remove(map, archer) }, Invalid, "no such stamp");
        assert_eq!(values(map), [0; 5]);
        unsafe { margrave_influence_free(map) };
    }
}

fn update(network: *mut MargraveRoadNetwork, turn: u32, times: &[u16; 6]) {
    let cities = [pos(0, 0), pos(5, 0)];
    let survey = MargraveRoadSurvey {
        build_times: times.as_ptr(),
        tile_count: 6,
        cities: cities.as_ptr(),
        city_count: 2,
        ..Default::default()
    };
    ok(unsafe {
        margrave_road_network_update(network, turn, &raw const survey, size_of_val(&survey))
    });
}

/// A plan of turn 1 that serves until turn 4, with one of its four tiles built and the map changed.
fn roads() -> *mut MargraveRoadNetwork {
    let policy = MargraveRoadPolicy { replan_every: 3, ..Default::default() };
    let mut network = null_mut();
    ok(unsafe { margrave_road_network_new(grid(6, 1), &raw const policy, 12, &raw mut network) });
    update(network, 1, &[2; 6]);
    for event in [MargraveRoadEvent::RoadBuilt, MargraveRoadEvent::MapChanged] {
        ok(unsafe { margrave_road_network_notify(network, event as u8, pos(1, 0)) });
    }
    network
}

/// The columns of the plan's new tiles, and the bonus of the first two.
fn plan(network: *mut MargraveRoadNetwork) -> (Vec<i32>, [u8; 2]) {
    let mut summary = MargraveRoadSummary::default();
    ok(unsafe { margrave_road_network_summary(network, &raw mut summary, size_of_val(&summary)) });
    let tiles = unsafe { slice::from_raw_parts(summary.new_tiles, summary.new_tile_count) };
    let mut columns: Vec<_> = tiles.iter().map(|tile| tile.x).collect();
    columns.sort_unstable();
    let bonus = |x| {
        let mut bonus = 9;
        ok(unsafe { margrave_road_network_bonus(network, pos(x, 0), &raw mut bonus) });
        bonus
    };
    (columns, [1, 2].map(bonus))
}

#[test]
fn a_restored_road_network_keeps_its_plan_and_its_timing() {
    let original = roads();
    let saved = save(margrave_road_network_save, original);
    let restored = [&saved, ROADS].map(|bytes| restore(margrave_road_network_restore, bytes));
    for network in [original, restored[0], restored[1]] {
        let times = [2, MARGRAVE_ROAD_BUILT, 2, 2, MARGRAVE_ROAD_BUILT, 2];
        update(network, 3, &times);
        assert_eq!(plan(network), (vec![1, 2, 3, 4], [0, 100]));
        update(network, 4, &times);
        assert_eq!(plan(network), (vec![2, 3], [0, 100]));
        unsafe { margrave_road_network_free(network) };
    }
}

#[test]
fn a_network_that_was_saved_while_off_has_its_plan_when_it_is_on() {
    let original = roads();
    ok(unsafe { margrave_road_network_set_enabled(original, 0) });
    let restored =
        restore(margrave_road_network_restore, &save(margrave_road_network_save, original));
    for network in [original, restored] {
        ok(unsafe { margrave_road_network_set_enabled(network, 1) });
        assert_eq!(plan(network), (vec![1, 2, 3, 4], [0, 100]));
        unsafe { margrave_road_network_free(network) };
    }
}

fn refuses_damage<T>(restorer: Restorer<T>, own: &[u8], other: &[u8]) {
    let mut handle = null_mut();
    let mut altered = own.to_vec();
    altered[own.len() / 2] ^= 1;
    for (bytes, cause) in
        [(other, "something else"), (&own[..50], "cut short"), (&altered, "altered")]
    {
        fails(unsafe { restorer(bytes.as_ptr(), bytes.len(), &raw mut handle) }, Restore, cause);
    }
    fails(unsafe { restorer(null(), 1, &raw mut handle) }, Null, "`bytes`");
    assert!(handle.is_null());
}

#[test]
fn foreign_and_damaged_bytes_are_refused_with_their_cause() {
    refuses_damage(margrave_influence_restore, THREAT, ROADS);
    refuses_damage(margrave_road_network_restore, ROADS, THREAT);
}
