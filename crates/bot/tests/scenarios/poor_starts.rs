//! What the default profile does with a start that leaves it no way out, or no room.

use bot::world::{Area, Footing, KnownTile, Pos};

use crate::host::{Host, WORKER, running};

/// A row of tiles with three workers on its second.
fn walled_in(row: &str) -> Host {
    let mut host = running("margrave", "'breakout'", "", row);
    host.add_units(3, WORKER, &[]);
    host.run(100);
    host
}

#[test]
fn workers_cut_their_way_to_food_tile_by_tile() {
    let mut host = walled_in("...TT..w");
    for x in [3, 4] {
        assert_eq!(host.all("clearing"), [(x, 0, 3)]);
        host.world.map.set(Pos::new(x, 0), KnownTile::new(Footing::Buildable));
        host.world.map.set(Pos::new(0, 0), host.world.map.tile(Pos::new(4, 0)));
        host.run(100);
    }
    assert_eq!(host.all("clearing"), []);
}

#[test]
fn nothing_is_cut_while_workers_have_what_they_need_or_somewhere_to_look() {
    assert_eq!(walled_in("w..TT..").all("clearing"), []);
    let mut host = walled_in("...TT..");
    assert_eq!(host.all("clearing").len(), 1);
    host.world.map.set(Pos::new(0, 0), KnownTile::new(Footing::Unknown));
    host.run(100);
    assert_eq!(host.all("clearing"), []);
}

#[test]
fn a_cramped_town_cuts_room_once_it_can_heal_its_workers() {
    let mut host = running("margrave", "'clearing'", "", &"....TTTTTTTT\n".repeat(6));
    host.add("wall", 3, 0);
    let reach = |host: &mut Host| {
        host.run(410);
        host.world.map.area(Area::Clearing).iter().map(|pos| pos.x).max()
    };
    assert_eq!(reach(&mut host), Some(4));
    host.add("hospital", 0, 3);
    assert_eq!(reach(&mut host), Some(8));
}

#[test]
fn a_kind_that_fits_nowhere_gives_up_its_padding() {
    let picture = format!("{}wwwwTTTTT\n", ".........\n".repeat(4));
    let mut host =
        running("margrave", "'construction'", "construction.kinds.hospital.most = 0", &picture);
    for pos in host.world.grid().tiles().filter(|pos| pos.y < 4 && (pos.x > 2 || pos.y > 1)) {
        host.world.map.set(pos, KnownTile::new(Footing::Walkable));
    }
    host.add("wall", 0, 0);
    host.add_units(9, WORKER, &[]);
    host.world.units[0].pos = Pos::new(4, 2);
    for inns in [0, 1] {
        host.run(60);
        assert_eq!(host.all("inn").len(), inns);
    }
}
