//! Fields and roads through the C functions, with good and bad input.
#![allow(unsafe_code)]

mod common;

use std::ptr::{null, null_mut};

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Size};
use margrave_c::*;

struct Field(*mut MargraveField);

impl Field {
    fn new(grid: MargraveGrid) -> Self {
        let mut field = null_mut();
        ok(unsafe { margrave_field_new(grid, &raw mut field) });
        Self(field)
    }

    fn update(&self, inputs: MargraveFieldInputs) -> MargraveStatus {
        unsafe { margrave_field_update(self.0, &raw const inputs, size_of_val(&inputs)) }
    }

    fn repair(&self, edits: &[MargraveEdit]) -> MargraveStatus {
        let size = size_of::<MargraveEdit>();
        unsafe { margrave_field_repair(self.0, edits.as_ptr(), edits.len(), size) }
    }

    fn at(&self, x: i32, y: i32) -> Option<u32> {
        let mut distance = 0;
        ok(unsafe { margrave_field_distance(self.0, pos(x, y), &raw mut distance) });
        Some(distance).filter(|&distance| distance != MARGRAVE_UNREACHABLE)
    }

    /// The signed values of the first `count` tiles.
    fn values(&self, count: i32) -> Vec<i64> {
        let value = |x| {
            let mut value = 0;
            ok(unsafe { margrave_field_value(self.0, pos(x, 0), &raw mut value) });
            value
        };
        (0..count).map(value).collect()
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        unsafe { margrave_field_free(self.0) }
    }
}

fn from_origin() -> MargraveFieldInputs {
    static ORIGIN: MargravePos = pos(0, 0);
    MargraveFieldInputs { sources: &raw const ORIGIN, source_count: 1, ..Default::default() }
}

fn edit(change: MargraveChange, x: i32, y: i32) -> MargraveEdit {
    MargraveEdit { change: change as u8, pos: pos(x, y), terrain: 5, ..Default::default() }
}

#[test]
fn each_input_of_a_field_has_its_effect() {
    let field =
        Field::new(MargraveGrid { topology: MargraveTopology::Square8 as u8, ..grid(3, 3) });
    let corner = |inputs| {
        ok(field.update(MargraveFieldInputs { tile_count: 9, ..inputs }));
        field.at(2, 2)
    };
    let (wall, marsh) = ([0, 255, 0, 0, 0, 0, 0, 0, 0], [3_u16; 9]);
    let walled = MargraveFieldInputs { obstacles: wall.as_ptr(), ..from_origin() };
    let plain = from_origin();
    assert_eq!(corner(walled), Some(2));
    assert_eq!(corner(MargraveFieldInputs { corners: 2, ..walled }), Some(3));
    assert_eq!(corner(MargraveFieldInputs { terrain: marsh.as_ptr(), ..plain }), Some(6));
    assert_eq!(corner(MargraveFieldInputs { straight_cost: 10, ..plain }), Some(20));
    let octile = MargraveFieldInputs { straight_cost: 10, diagonal_cost: 14, ..plain };
    assert_eq!(corner(octile), Some(28));
    assert_eq!(corner(MargraveFieldInputs { limit: 1, ..plain }), None);
    assert_eq!(corner(MargraveFieldInputs { unit_size: 2, ..plain }), None);
}

#[test]
fn each_edit_has_its_effect() {
    let field = Field::new(grid(4, 1));
    for (change, x, expected) in [
        (MargraveChange::AddSource, 0, Some(3)),
        (MargraveChange::Block, 1, None),
        (MargraveChange::Unblock, 1, Some(3)),
        (MargraveChange::Terrain, 2, Some(7)),
        (MargraveChange::RemoveSource, 0, None),
    ] {
        ok(field.repair(&[edit(change, x, 0)]));
        assert_eq!(field.at(3, 0), expected, "{change:?}");
    }
}

#[test]
fn sources_start_at_their_values_on_the_fields_own_map() {
    let (field, walls) = (Field::new(grid(5, 1)), [0, 0, 0, 0, 1]);
    ok(field.update(MargraveFieldInputs {
        obstacles: walls.as_ptr(),
        tile_count: 5,
        ..from_origin()
    }));
    let recompute = |sources: [MargravePos; 2], starts| unsafe {
        margrave_field_recompute(field.0, sources.as_ptr(), starts, 2)
    };
    ok(recompute([pos(0, 0), pos(3, 0)], null()));
    assert_eq!(field.values(5), [0, 1, 1, 0, MARGRAVE_NO_VALUE]);
    ok(recompute([pos(0, 0), pos(3, 0)], [0, -2].as_ptr()));
    fails(recompute([pos(0, 0), pos(5, 0)], null()), Invalid, "(5, 0) is off the map");
    assert_eq!((field.values(4), field.at(3, 0)), (vec![0, 0, -1, -2], Some(0)));
}

#[test]
fn a_walker_pays_for_the_tiles_that_it_enters() {
    let (field, terrain, home) = (Field::new(grid(4, 1)), [5_u16, 1, 1, 2], pos(0, 0));
    let walker =
        MargraveMovement { terrain: terrain.as_ptr(), tile_count: 4, ..Default::default() };
    let walk = |walk: MargraveWalk| unsafe {
        let sizes = (size_of_val(&walker), size_of_val(&walk));
        margrave_field_walk(field.0, &raw const walker, sizes.0, &raw const walk, sizes.1)
    };
    let towards = MargraveWalk { sources: &raw const home, source_count: 1, ..Default::default() };
    for (given, expected) in [
        (MargraveWalk { away: 1, ..towards }, [0, 1, 2, 4]),
        (MargraveWalk { limit: 6, ..towards }, [0, 5, 6, MARGRAVE_NO_VALUE]),
        (MargraveWalk { starts: &-5, ..towards }, [-5, 0, 1, 2]),
        (towards, [0, 5, 6, 7]),
    ] {
        ok(walk(given));
        fails(walk(MargraveWalk { sources: null(), ..given }), Null, "`sources`");
        assert_eq!(field.values(4), expected, "{given:?}");
    }
}

#[test]
fn a_flee_map_is_made_from_another_field_or_in_place() {
    let ([threat, flee], raider) = ([(); 2].map(|()| Field::new(grid(30, 1))), pos(2, 0));
    let inputs = MargraveFieldInputs { straight_cost: 5, ..from_origin() };
    ok(threat.update(MargraveFieldInputs { sources: &raw const raider, ..inputs }));
    ok(flee.update(inputs));
    for field in [&flee, &threat] {
        ok(unsafe { margrave_field_flee(field.0, threat.0, 120) });
        assert_eq!(field.values(4), [-17, -22, -27, -32]);
    }
    fails(unsafe { margrave_field_flee(flee.0, null(), 120) }, Null, "`threat`");
    fails(unsafe { margrave_field_flee(flee.0, Field::new(grid(4, 1)).0, 120) }, Invalid, "4x1");
    fails(unsafe { margrave_field_flee(flee.0, flee.0, u32::MAX) }, Invalid, "32 bits");
    assert_eq!(flee.values(1), [-17]);
}

#[test]
fn a_bad_grid_is_refused() {
    let new = |grid| unsafe { margrave_field_new(grid, &mut null_mut()) };
    fails(new(grid(0, 5)), Size, "not 0x5");
    fails(new(grid(u32::MAX, u32::MAX)), Size, "16777216 tiles");
    fails(new(MargraveGrid { topology: 9, ..grid(2, 2) }), Invalid, "topology 9");
    fails(new(MargraveGrid { wrap: 4, ..grid(2, 2) }), Invalid, "wrap 4");
    fails(new(MargraveGrid { spare: [1; 6], ..grid(2, 2) }), Invalid, "not zeroed");
    fails(unsafe { margrave_field_new(grid(2, 2), null_mut()) }, Null, "`field`");
}

#[test]
fn bad_input_leaves_a_field_as_it_was() {
    let (field, good) = (Field::new(grid(4, 1)), from_origin());
    ok(field.update(good));
    let (outside, walls) = (pos(4, 0), [1; 3]);
    let short = MargraveFieldInputs { obstacles: walls.as_ptr(), tile_count: 3, ..good };
    fails(field.update(short), Size, "is 3, but the map has 4");
    fails(field.update(MargraveFieldInputs { sources: null(), ..good }), Null, "`sources`");
    fails(field.update(MargraveFieldInputs { source_count: usize::MAX, ..good }), Size, "sources");
    let off = MargraveFieldInputs { sources: &raw const outside, ..good };
    fails(field.update(off), Invalid, "(4, 0) is off the map");
    fails(unsafe { margrave_field_update(field.0, &raw const good, 8) }, Size, "size of 8");
    fails(unsafe { margrave_field_update(null_mut(), null(), 0) }, Null, "`field`");
    fails(field.update(MargraveFieldInputs { spare: [1; 6], ..good }), Invalid, "not zeroed");
    let block = edit(MargraveChange::Block, 1, 0);
    fails(field.repair(&[block, MargraveEdit { change: 5, ..block }]), Invalid, "change 5");
    fails(unsafe { margrave_field_distances(field.0, [0; 3].as_mut_ptr(), 3) }, Size, "has 4");
    fails(unsafe { margrave_field_distances(field.0, null_mut(), 4) }, Null, "`distances`");
    assert_eq!(field.at(3, 0), Some(3));
}

/// The build time, new tiles and networks of a plan, and the bonus of its first tile.
fn plan(grid: MargraveGrid, inputs: MargraveRoadInputs) -> (u64, usize, usize, u8) {
    let (mut plan, mut summary, mut bonus) = (null_mut(), MargraveRoadSummary::default(), 0);
    unsafe {
        ok(margrave_roads_plan(grid, &raw const inputs, size_of_val(&inputs), &raw mut plan));
        ok(margrave_roads_summary(plan, &raw mut summary, size_of_val(&summary)));
        ok(margrave_roads_bonus(plan, *summary.new_tiles, &raw mut bonus));
        margrave_roads_free(plan);
    }
    (summary.build_time, summary.new_tile_count, summary.network_count, bonus)
}

fn roads(times: &[u16], cities: &[MargravePos]) -> MargraveRoadInputs {
    MargraveRoadInputs {
        build_times: times.as_ptr(),
        tile_count: times.len(),
        cities: cities.as_ptr(),
        city_count: cities.len(),
        ..Default::default()
    }
}

#[test]
fn a_plan_follows_its_objective_marks_and_obstacles() {
    let times = [1, 9, 1, MARGRAVE_ROAD_BLOCKED, 1, 1, 1, 1, MARGRAVE_ROAD_BLOCKED, 1];
    let (cities, mark) = ([pos(0, 0), pos(2, 0), pos(4, 0)], pos(4, 1));
    let inputs = roads(&times, &cities);
    assert_eq!(plan(grid(5, 2), inputs), (9, 1, 2, 100));
    let quickest = MargraveRoadInputs { objective: MargraveObjective::Time as u8, ..inputs };
    assert_eq!(plan(grid(5, 2), quickest), (3, 3, 2, 100));
    let marked = MargraveRoadInputs { marks: &raw const mark, mark_count: 1, ..inputs };
    assert_eq!(plan(grid(5, 2), marked).0, 10);
}

#[test]
fn worths_a_budget_and_bends_shape_a_plan_and_a_network() {
    let (times, cities) = ([2; 30], [pos(0, 0), pos(4, 0), pos(29, 0)]);
    let worths = cities.map(|pos| MargraveRoadWorth { pos, worth: 10 });
    let (all, unit) = (roads(&times, &cities), MargraveBudgetUnit::Turns as u8);
    let count = |inputs| plan(grid(30, 1), inputs).1;
    assert_eq!(count(MargraveRoadInputs { bend_price: 100, ..all }), 27);
    assert_eq!(count(MargraveRoadInputs { worths: worths.as_ptr(), worth_count: 3, ..all }), 3);
    assert_eq!(count(MargraveRoadInputs { budget: 30, budget_unit: unit, ..all }), 3);

    let policy = MargraveRoadPolicy { budget: 20, budget_unit: unit, ..Default::default() };
    let (build_times, cities, mut network) = (times.as_ptr(), cities.as_ptr(), null_mut());
    let survey = MargraveRoadSurvey {
        build_times,
        tile_count: 30,
        cities,
        city_count: 3,
        ..Default::default()
    };
    let mut summary = MargraveRoadSummary::default();
    unsafe {
        ok(margrave_road_network_new(
            grid(30, 1),
            &raw const policy,
            size_of_val(&policy),
            &raw mut network,
        ));
        ok(margrave_road_network_update(network, 1, &raw const survey, size_of_val(&survey)));
        ok(margrave_road_network_summary(network, &raw mut summary, size_of_val(&summary)));
        assert_eq!((summary.new_tile_count, summary.left_out_count), (3, 1));
        let MargraveRoadLeftOut { pos, reason } = *summary.left_out;
        assert_eq!((pos.x, reason), (29, MargraveLeftOut::OverBudget as u32));
        fails(margrave_road_network_set_budget(network, 5, 0), Invalid, "budget_unit");
        ok(margrave_road_network_set_budget(network, 0, 0));
        ok(margrave_road_network_update(network, 1, &raw const survey, size_of_val(&survey)));
        ok(margrave_road_network_summary(network, &raw mut summary, size_of_val(&summary)));
        assert_eq!((summary.new_tile_count, summary.left_out_count), (27, 0));
        margrave_road_network_free(network);
    }
}

#[test]
fn bad_road_input_is_refused() {
    let cities = [pos(0, 0), pos(3, 0)];
    let good = roads(&[1; 4], &cities);
    let plan = |width, inputs: MargraveRoadInputs| unsafe {
        let size = size_of_val(&inputs);
        margrave_roads_plan(grid(width, 1), &raw const inputs, size, &mut null_mut())
    };
    fails(plan(5, good), Size, "is 4, but the map has 5");
    fails(plan(3, MargraveRoadInputs { tile_count: 3, ..good }), Invalid, "(3, 0) is off the map");
    fails(plan(4, MargraveRoadInputs { build_times: null(), ..good }), Null, "`build_times`");
    fails(plan(4, MargraveRoadInputs { method: 3, ..good }), Invalid, "method 3");
    fails(plan(4, MargraveRoadInputs { max_detour: 99, ..good }), Invalid, "99");
    fails(plan(4, roads(&[1; 4], &vec![pos(0, 0); 70_000])), Size, "70000");
}

#[test]
fn a_road_network_replans_only_when_it_is_due() {
    let (times, cities, promised) = ([2; 9], [pos(0, 0), pos(8, 0), pos(5, 0)], pos(7, 0));
    let harbours = [0, 1].map(|city| MargraveRoadLinkEnd { pos: cities[city], link: 7 });
    let mut survey = MargraveRoadSurvey {
        build_times: times.as_ptr(),
        tile_count: 9,
        cities: cities.as_ptr(),
        city_count: 3,
        link_ends: harbours.as_ptr(),
        link_end_count: 2,
        ..Default::default()
    };
    let policy = MargraveRoadPolicy { replan_every: 3, ..Default::default() };
    let mut roads = null_mut();
    unsafe {
        ok(margrave_road_network_new(grid(9, 1), &raw const policy, 12, &raw mut roads));
        let update = |turn, survey: MargraveRoadSurvey| {
            margrave_road_network_update(roads, turn, &raw const survey, size_of_val(&survey))
        };
        let state = |turn| {
            let (mut is_due, mut bonus) = (9, 9);
            ok(margrave_road_network_is_due(roads, turn, &raw mut is_due));
            ok(margrave_road_network_bonus(roads, promised, &raw mut bonus));
            (is_due, bonus)
        };
        let mut summary = MargraveRoadSummary::default();
        let size = size_of_val(&summary);
        fails(margrave_road_network_summary(roads, &raw mut summary, size), Invalid, "no plan");
        ok(update(1, survey));
        assert_eq!(state(9), (0, 100));

        (survey.promised, survey.promised_count) = (&raw const promised, 1);
        ok(margrave_road_network_notify(roads, MargraveRoadEvent::MapChanged as u8, pos(0, 0)));
        fails(margrave_road_network_notify(roads, 5, pos(0, 0)), Invalid, "road event 5");
        fails(update(4, MargraveRoadSurvey { link_ends: null(), ..survey }), Null, "`link_ends`");
        assert_eq!([state(3), state(4)], [(0, 100), (1, 100)]);
        ok(update(4, survey));
        ok(margrave_road_network_summary(roads, &raw mut summary, size));
        assert_eq!((summary.new_tile_count, (*summary.new_tiles).x, state(4)), (1, 6, (0, 0)));

        ok(margrave_road_network_set_enabled(roads, 0));
        fails(margrave_road_network_summary(roads, &raw mut summary, size), Invalid, "is off");
        margrave_road_network_free(roads);
    }
}
