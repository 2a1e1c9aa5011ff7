//! Sight, fog and stamps that walls stop.
#![allow(unsafe_code)]

mod common;

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use common::{fails, grid, ok, pos};
use margrave_c::*;

const SIGHT: usize = size_of::<MargraveSight>();
const EYE: usize = size_of::<MargraveEye>();
const PILLAR: [u8; 5] = [0, 0, 1, 0, 0];

fn eye(x: i32, radius: u32) -> MargraveEye {
    MargraveEye { pos: pos(x, 0), radius, ..Default::default() }
}

fn corridor() -> MargraveSight {
    MargraveSight { tile_count: 5, ..Default::default() }
}

/// How many tiles of the corridor are seen, by a view and by lines alike.
fn seen(sight: &MargraveSight, eye: &MargraveEye) -> usize {
    let (mut view, mut tiles, mut count) = (null_mut(), null(), 0);
    unsafe {
        ok(margrave_view_new(grid(5, 1), &raw mut view));
        ok(margrave_view_update(view, sight, SIGHT, eye, EYE, &raw mut tiles, &raw mut count));
        for target in (0..5).map(|x| pos(x, 0)) {
            let mut seen = 9;
            ok(margrave_sees(grid(5, 1), sight, SIGHT, eye, EYE, target, &raw mut seen));
            assert_eq!(seen == 1, std::slice::from_raw_parts(tiles, count).contains(&target));
        }
        margrave_view_free(view);
    }
    count
}

fn take_changes(fog: *mut MargraveFog) -> Vec<(i32, u8, u8)> {
    let (mut changes, mut count) = (null(), 0);
    ok(unsafe { margrave_fog_take_changes(fog, &raw mut changes, &raw mut count) });
    let changes = unsafe { std::slice::from_raw_parts(changes, count) };
    changes.iter().map(|change| (change.pos.x, change.seen, change.revealed)).collect()
}

#[test]
fn each_kind_of_hindrance_shortens_the_view() {
    extern "C" fn door(_: *mut c_void, one: MargravePos, other: MargravePos) -> u8 {
        (one.x + other.x == 1).into()
    }
    let (hill, smoke, far) = ([0, 2, 0, 0, 0], [1; 5], eye(0, 9));
    assert_eq!(seen(&corridor(), &far), 5);
    assert_eq!(seen(&MargraveSight { opaque: PILLAR.as_ptr(), ..corridor() }, &far), 3);
    assert_eq!(
        seen(&MargraveSight { heights: hill.as_ptr(), eye_level: 1, ..corridor() }, &far),
        2
    );
    assert_eq!(
        seen(&MargraveSight { cover: smoke.as_ptr(), most_cover: 2, ..corridor() }, &far),
        4
    );
    assert_eq!(seen(&MargraveSight { hides: Some(door), ..corridor() }, &far), 1);
    assert_eq!(seen(&corridor(), &MargraveEye { facing: 180, cone: 60, ..eye(1, 9) }), 2);
}

#[test]
fn a_stamp_stops_at_a_pillar() {
    let sight = MargraveSight { opaque: PILLAR.as_ptr(), ..corridor() };
    let stamp = MargraveStamp {
        range: 4,
        strength: 7,
        sight: &raw const sight,
        sight_size: SIGHT,
        ..Default::default()
    };
    let (mut map, mut id, mut values, mut count) = (null_mut(), 0, null(), 0);
    unsafe {
        ok(margrave_influence_new(grid(5, 1), &raw mut map));
        ok(margrave_influence_add(map, &raw const stamp, size_of_val(&stamp), &raw mut id));
        ok(margrave_influence_values(map, &raw mut values, &raw mut count));
        assert_eq!(std::slice::from_raw_parts(values, count), [7, 7, 7, 0, 0]);
        margrave_influence_free(map);
    }
}

/// Never remake the file.
#[test]
fn a_saved_fog_keeps_its_watchers_and_untaken_changes() {
    let (mut fog, mut bytes, mut count, sight) = (null_mut(), null(), 0, corridor());
    let saved = unsafe {
        ok(margrave_fog_new(grid(5, 1), &raw mut fog));
        ok(margrave_fog_watch(fog, 8, &eye(0, 1), EYE, &raw const sight, SIGHT));
        assert_eq!(take_changes(fog), [(0, 2, 1), (1, 2, 1)]);
        let turned = MargraveEye { in_steps: 1, cone: 90, ..eye(1, 1) };
        ok(margrave_fog_watch(fog, 8, &raw const turned, EYE, &raw const sight, SIGHT));
        ok(margrave_fog_reveal(fog, &pos(4, 0), 1));
        ok(margrave_fog_save(fog, &raw mut bytes, &raw mut count));
        std::slice::from_raw_parts(bytes, count).to_vec()
    };
    unsafe { margrave_fog_free(fog) };
    for save in [&saved[..], include_bytes!("fixtures/fog-1.bin")] {
        let (mut fog, mut seen) = (null_mut(), 9);
        unsafe {
            let cut = margrave_fog_restore(save.as_ptr(), save.len() - 1, &raw mut fog);
            fails(cut, MargraveStatus::Restore, "fog");
            ok(margrave_fog_restore(save.as_ptr(), save.len(), &raw mut fog));
            assert_eq!(take_changes(fog), [(0, 1, 0), (2, 2, 1), (4, 1, 1)]);
            ok(margrave_fog_remove(fog, 8));
            ok(margrave_fog_seen(fog, pos(1, 0), &raw mut seen));
            assert_eq!(seen, MargraveSeen::Before as u8);
            margrave_fog_free(fog);
        }
    }
}

#[test]
fn bad_input_is_refused() {
    let sees = |sight: MargraveSight, x| unsafe {
        margrave_sees(grid(5, 1), &raw const sight, SIGHT, &eye(x, 1), EYE, pos(0, 0), &mut 0)
    };
    fails(sees(corridor(), 5), MargraveStatus::Invalid, "off the map");
    fails(sees(MargraveSight { gaps: 3, ..corridor() }, 0), MargraveStatus::Invalid, "gaps");
    let short = MargraveSight { opaque: PILLAR.as_ptr(), tile_count: 4, ..corridor() };
    fails(sees(short, 0), MargraveStatus::Size, "tile_count");
}
