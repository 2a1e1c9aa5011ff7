//! Small maps with known answers.

use std::num::NonZeroU32;

use imap::{
    Distances, Falloff, Footprint, Grid, GridError, Imap, Influence, InfluenceError, Layer,
    Movement, MovementError, Pos, Rect, Sight, Stamp, Topology, Wrap,
};

const NONE: u16 = u16::MAX;

fn flat(width: u32, height: u32) -> Grid {
    Grid::new(width, height, Topology::Square4, Wrap::None).unwrap()
}

fn unit(x: i32, range: u32, strength: u32) -> Stamp<'static> {
    Stamp::new(Pos::new(x, 0), range, strength)
}

fn corridor(length: u32, stamps: &[Stamp]) -> Influence {
    let mut map = Influence::new(flat(length, 1));
    for &stamp in stamps {
        map.add(stamp).unwrap();
    }
    map
}

#[test]
fn there_is_room_beside_a_wall() {
    let mut imap = Imap::new(flat(6, 3));
    imap.reset(&|pos: Pos| pos.y == 2 || pos == Pos::new(0, 0)).unwrap();
    let walk =
        Layer::from_fn(flat(6, 3), |Pos { x, y }| if y == 2 { NONE } else { (x + y) as u16 });
    let layers = [(walk.as_slice().into(), 1)];
    let place = imap.place(Footprint::square(2), &layers).unwrap();
    assert_eq!(place.map(|place| place.origin), Some(Pos::new(1, 0)));
}

#[test]
fn there_is_room_in_a_valley_just_as_wide() {
    let mut imap = Imap::new(flat(4, 6));
    imap.reset(&|pos: Pos| pos.x % 3 == 0).unwrap();
    let walk =
        Layer::from_fn(flat(4, 6), |Pos { x, y }| if x % 3 == 0 { NONE } else { 5 - y as u16 });
    let place = imap.place(Footprint::square(2), &[(walk.as_slice().into(), 1)]).unwrap();
    assert_eq!(place.map(|place| place.origin), Some(Pos::new(1, 4)));
}

#[test]
fn a_wide_layer_with_a_hole_is_read_alike_on_every_cpu() {
    let mut values = [5; 32];
    values[10] = u32::MAX;
    let (mut imap, layers) = (Imap::new(flat(32, 1)), [(Distances::U32(&values), 1)]);
    let place = imap.place(Footprint::square(1), &layers).unwrap();
    assert_eq!(place.map(|place| place.origin), Some(Pos::new(0, 0)));
}

#[test]
fn threats_are_summed() {
    let threat = corridor(9, &[unit(2, 2, 10), unit(5, 1, 4), unit(5, 2, 3)]);
    assert_eq!(threat.values(), [10, 10, 10, 13, 17, 7, 7, 3, 0]);
}

#[test]
fn each_falloff_has_its_curve() {
    let curve = |falloff| corridor(5, &[unit(0, 3, 32).falloff(falloff)]).values().to_vec();
    assert_eq!(curve(Falloff::Constant), [32, 32, 32, 32, 0]);
    assert_eq!(curve(Falloff::Linear), [32, 24, 16, 8, 0]);
    assert_eq!(curve(Falloff::Quadratic), [32, 18, 8, 2, 0]);
}

#[test]
fn a_straight_stamp_is_a_disc() {
    let mut map = Influence::new(flat(4, 4));
    map.add(unit(0, 3, 1).straight()).unwrap();
    assert_eq!(map.to_string(), "1111\n1110\n1110\n1000\n");
}

#[test]
fn a_walking_stamp_goes_round_a_wall_and_is_lifted_whole_after_it_falls() {
    let mut map = Influence::new(flat(3, 3));
    let wall = [Pos::new(1, 0), Pos::new(1, 1)];
    let stamp = unit(0, 5, 6).falloff(Falloff::Linear);
    let id = map.add(stamp.walking(Movement::new().obstacles(&wall))).unwrap();
    assert_eq!(map.to_string(), "600\n501\n432\n");
    map.update(id, stamp.walking(Movement::new())).unwrap();
    assert_eq!(map.to_string(), "654\n543\n432\n");
}

#[test]
fn the_front_line_lies_where_the_lead_changes() {
    let side = |x, strength| corridor(9, &[unit(x, 5, strength).falloff(Falloff::Linear)]);
    let front = |ours: &Influence, theirs| ours.front_line(theirs).unwrap().to_string();
    let (west, east, strong) = (side(0, 6), side(8, 6), side(8, 18));
    assert_eq!(front(&west, &east), "....#....\n");
    assert_eq!(front(&west, &strong), "...#.....\n");
    assert_eq!(front(&west, &corridor(9, &[])), ".........\n");

    let unanswered = Influence::combine(flat(9, 1), &[(&east, 2), (&west, -1)]).unwrap();
    assert_eq!(unanswered.values(), [0, 0, 0, 0, 2, 5, 8, 10, 12]);
}

#[test]
fn the_safest_tile_is_one_that_can_be_reached() {
    let mut threat = corridor(9, &[unit(3, 3, 8).falloff(Falloff::Linear)]);
    let mut flee =
        |budget, movement| threat.safest_near(Pos::new(3, 0), budget, movement).unwrap().x;
    assert_eq!(flee(0, Movement::new()), 3);
    assert_eq!(flee(9, Movement::new()), 7);
    assert_eq!(flee(9, Movement::new().obstacles(Pos::new(5, 0))), 0);
}

#[test]
fn influence_serves_as_costs_and_as_scores() {
    let threat = corridor(6, &[unit(0, 2, 30).falloff(Falloff::Linear), unit(5, 0, 1 << 30)]);
    let costs = threat.costs(NonZeroU32::new(10).unwrap());
    let moves = Movement::new().tile_costs(&costs).on(threat.grid()).unwrap();
    let paid: Vec<_> = threat.grid().tiles().map(|pos| moves.entry_cost(pos)).collect();
    assert_eq!(paid, [4, 3, 2, 1, 1, u16::MAX]);

    let (mut imap, hut) = (Imap::new(threat.grid()), Footprint::new(2, 1));
    let mut site =
        |weight| imap.place(hut, &[(threat.scores(), weight)]).unwrap().unwrap().origin.x;
    assert_eq!((site(1), site(-1)), (3, 4));
    let inland = |site: Rect| site.origin.x < 3;
    let place = imap.place_where(hut, &[(threat.scores(), 1)], inland).unwrap();
    assert_eq!(place.map(|place| place.origin.x), Some(2));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut map = corridor(3, &[unit(0, 0, u32::MAX - 2)]);
    let gone = map.add(unit(1, 1, 1)).unwrap();
    map.remove(gone).unwrap();
    let id = map.add(unit(2, 0, 1)).unwrap();

    let off_map = InfluenceError::Grid(GridError::OffMap(Pos::new(3, 0)));
    assert_eq!(map.update(id, unit(3, 1, 1)), Err(off_map.clone()));
    assert_eq!(map.safest_near(Pos::new(3, 0), 1, Movement::new()), Err(off_map));
    assert_eq!(map.add(unit(1, 1, 1)), Err(InfluenceError::Overflow));
    assert_eq!(map.update(id, unit(1, 1, 2)), Err(InfluenceError::Overflow));
    assert_eq!(map.remove(gone), Err(InfluenceError::NoSuchStamp));
    assert_eq!(map.update(gone, unit(1, 1, 0)), Err(InfluenceError::NoSuchStamp));
    let nobody = unit(1, 1, 0).walking(Movement::new().unit_size(0));
    assert_eq!(map.add(nobody), Err(MovementError::EmptyUnit.into()));
    assert_eq!(Influence::combine(map.grid(), &[(&map, 2)]).err(), Some(InfluenceError::Overflow));
    assert!(Influence::combine(flat(4, 1), &[(&map, 1)]).is_err());
    assert!(map.front_line(&corridor(4, &[])).is_err());
    assert_eq!(map.values(), [u32::MAX - 2, 0, 1]);
}

#[test]
fn a_map_refuses_the_ids_of_another_but_takes_those_of_its_original() {
    let stamp = unit(1, 1, 5);
    let others = [unit(2, 1, 5), unit(1, 2, 5), unit(1, 1, 6), stamp.straight()];
    for other in others {
        let [mut ours, mut theirs] = [(); 2].map(|()| Influence::new(flat(5, 1)));
        let first = [ours.add(stamp).unwrap(), theirs.add(other).unwrap()];
        // Equal stamps still differ in what came before them.
        let second = [ours.add(stamp).unwrap(), theirs.add(stamp).unwrap()];
        let before = theirs.to_string();
        for [own, _] in [first, second] {
            assert_eq!(theirs.remove(own), Err(InfluenceError::NoSuchStamp));
            assert_eq!(theirs.update(own, stamp), Err(InfluenceError::NoSuchStamp));
            assert_eq!(ours.clone().remove(own), Ok(()));
        }
        assert_eq!(theirs.to_string(), before);
    }
}

#[test]
fn a_threat_stops_at_what_blocks_sight() {
    let (mut threat, pillar) = (Influence::new(flat(7, 3)), Sight::new().opaque(Pos::new(2, 1)));
    let shooter = Stamp::new(Pos::new(0, 1), 5, 6).falloff(Falloff::Linear);
    let id = threat.add(shooter.in_sight(pillar)).unwrap();
    assert_eq!(threat.to_string(), "5432100\n6540000\n5432100\n");

    let misfit = shooter.in_sight(Sight::new().opaque(&[false; 3]));
    assert!(threat.update(id, misfit).is_err() && threat.get(Pos::new(0, 1)) == 6);

    // With nothing in the way it is the plain stamp, in either measure.
    let open = shooter.in_sight(Sight::new());
    for (seen, plain) in [(open, shooter), (open.straight(), shooter.straight())] {
        threat.update(id, seen).unwrap();
        let values = threat.values().to_vec();
        threat.update(id, plain).unwrap();
        assert_eq!(threat.values(), values);
    }
}
