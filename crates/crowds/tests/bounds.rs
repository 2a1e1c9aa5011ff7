//! Memory and work stay bounded.

use crowds::{Crowd, Goal, Grid, Movement, Pos, Rect, Status, TileSet, Topology, Unit, Wrap};

#[test]
fn a_thousand_goals_take_a_fraction_of_a_field_each_and_wait_their_turn() {
    let grid = Grid::new(256, 256, Topology::Square8, Wrap::None).unwrap();
    let mut units: Vec<_> = (0..1000)
        .map(|at| {
            Unit::new(at as u64, Pos::new(at % 250, at / 250 * 4))
                .going(Pos::new(at * 7 % 250, 200 + at / 250 * 4))
        })
        .collect();
    let mut moving = Vec::new();
    let memory = allocation_counter::measure(|| {
        let mut crowd = Crowd::new(grid, Movement::new()).unwrap().with_work(8 * Crowd::WORK);
        for _ in 0..60 {
            let steps = crowd.tick(&units).unwrap();
            assert!(steps.iter().all(|step| step.status == Status::Moving));
            moving.push(steps.iter().filter(|step| step.to.is_some()).count());
            units
                .iter_mut()
                .zip(steps)
                .for_each(|(unit, step)| unit.pos = step.to.unwrap_or(unit.pos));
        }
    });
    assert!(moving[0] < 100 && moving[59] > 900, "{moving:?}");
    // A whole field for each would be over 128 MiB.
    assert!(memory.bytes_max < 32 << 20, "{} bytes", memory.bytes_max);
}

#[test]
fn a_unit_that_cannot_arrive_takes_no_work_from_the_others() {
    let grid = Grid::new(64, 64, Topology::Square4, Wrap::None).unwrap();
    let wall = |pos: Pos| pos.x == 32;
    let mut crowd = Crowd::new(grid, Movement::new().obstacles(&wall)).unwrap().with_work(10_000);
    let mut units: Vec<_> =
        (0..20).map(|y| Unit::new(y as u64, Pos::new(0, y)).going(Pos::new(60, y))).collect();
    (0..40).for_each(|_| _ = crowd.tick(&units));
    assert!(crowd.tick(&units).unwrap().iter().all(|step| step.status == Status::Unreachable));

    units.push(Unit::new(20, Pos::new(0, 40)).going(Pos::new(30, 40)));
    assert_eq!(crowd.tick(&units).unwrap()[20].to, Some(Pos::new(1, 40)));
}

#[test]
fn a_large_field_is_spread_over_ticks_through_edits_and_saves() {
    let grid = Grid::new(200, 200, Topology::Hex, Wrap::None).unwrap();
    let costs: Vec<_> = grid.tiles().map(|pos| 1 + (pos.x % 3) as u8).collect();
    let movement = Movement::new().tile_costs(&costs);
    let mut crowd = Crowd::new(grid, movement).unwrap().with_work(10_000);
    let mut loaded = crowd.clone();
    let sets_out = (0..60).position(|tick| {
        // The map changes and the target moves in every tick.
        let post = Pos::new(100, 100);
        let edited = if tick % 2 == 0 { movement.obstacles(post) } else { movement };
        let units = [Unit::new(1, Pos::new(0, 0)).going(Pos::new(190, 150 + tick.min(4)))];
        loaded = postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap();
        let [step, twin] = [&mut crowd, &mut loaded].map(|crowd| {
            crowd.update(Rect::square(post, 1), edited).unwrap();
            crowd.tick(&units).unwrap()[0]
        });
        assert_eq!(step, twin);
        step.to.is_some()
    });
    assert!(sets_out.is_some_and(|tick| tick > 4), "{sets_out:?}");
}

#[test]
fn a_field_that_ends_near_its_goal_is_extended_for_a_unit_from_afar() {
    let grid = Grid::new(256, 256, Topology::Square4, Wrap::None).unwrap();
    let mut crowd = Crowd::new(grid, Movement::new()).unwrap();
    let goal = Goal::any_of([Pos::new(0, 0)]);
    let mut units = vec![Unit::new(0, Pos::new(0, 20)).going(&goal)];
    assert_eq!(crowd.tick(&units).unwrap()[0].to, Some(Pos::new(0, 19)));
    let loaded: Crowd = postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap();
    units.push(Unit::new(1, Pos::new(200, 0)).going(&goal));
    for mut crowd in [crowd, loaded] {
        assert_eq!(crowd.tick(&units).unwrap()[1].to, Some(Pos::new(199, 0)));
    }
}

#[test]
fn while_trees_fall_in_every_tick_none_is_stranded_and_a_short_cut_is_soon_known() {
    let grid = Grid::new(128, 128, Topology::Square4, Wrap::None).unwrap();
    let mut trees = TileSet::new(grid);
    trees.insert_rect(Rect::new(Pos::new(10, 0), 3, 120));
    let mut crowd = Crowd::new(grid, Movement::new().obstacles(&trees)).unwrap();
    let mut tick = |felled: Rect, at: Pos| {
        trees.remove_rect(felled);
        crowd.update(felled, Movement::new().obstacles(&trees)).unwrap();
        crowd.tick(&[Unit::new(0, at).going(Pos::new(20, 0))]).unwrap()[0].to
    };
    let (tree, start) = (|x, y| Rect::square(Pos::new(x, y), 1), Pos::new(9, 0));
    assert_eq!(tick(tree(10, 50), start), Some(Pos::new(9, 1)));
    assert_eq!(tick(tree(10, 60), Pos::new(10, 60)), Some(Pos::new(9, 60)));
    assert_eq!(tick(Rect::new(Pos::new(10, 70), 2, 1), Pos::new(11, 70)), Some(Pos::new(10, 70)));
    tick(Rect::new(Pos::new(10, 0), 3, 1), start);
    assert!((80..88).any(|y| tick(tree(10, y), start) == Some(Pos::new(10, 0))));
}
