//! Memory and work stay bounded.

use crowds::{Crowd, Grid, Movement, Pos, Status, Topology, Unit, Wrap};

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
