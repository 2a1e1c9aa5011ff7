//! What a module can count on in its turn.

use context::orders::{Order, Player};
use context::scheduler::{Module, Progress};
use context::workforce::{Bucket, Demand, Priority, Task};
use context::world::{Pos, Rect, TeamId, World};
use context::{
    Context, Controller, ControllerSettings, FieldKey, OwnReason, Reason, Route, Source, Tiles,
};
use testkit::proptest::prelude::*;
use testkit::{Host, catalogue, check_module, grids, lies, plain, seeded};

/// Keeps one flag on the team's first building, or else at `fallback`.
struct Escort {
    fallback: Pos,
    flag: Option<context::orders::Handle>,
}

fn escort(x: i32, y: i32) -> Escort {
    Escort { fallback: Pos::new(x, y), flag: None }
}

impl Module<Context<'_>> for Escort {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let pos = cx.world.buildings.first().map_or(self.fallback, |building| building.pos);
        let demand = Demand::new(Bucket::new(Task::Fight, 0), Priority::High, 300);
        self.flag = cx.keep_flag(self.flag, pos, 3, demand, Reason::Routine);
        Progress::Done
    }
}

/// Measures the way from the start to an area.
struct Surveyor(Rect, Option<(u32, Pos)>);

impl Module<Context<'_>> for Surveyor {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.1 = cx.approach(FieldKey::new(Source::Start, Route::Straight), self.0);
        Progress::Done
    }
}

#[test]
fn a_setting_refuses_a_number_that_it_cannot_hold() {
    assert_eq!(Tiles::try_from(200).map(Tiles::get), Ok(200));
    assert_eq!(Tiles::try_from(201).unwrap_err().to_string(), "201 is out of range: use 0 to 200");
}

#[test]
fn the_least_threat_fades_step_by_step() {
    let mut host = Host::of_module(escort(0, 0), testkit::world(&plain(9, 1)));
    host.show_enemies(1, 0, 0);
    assert_eq!(context::threat(&host.world).values(), [7, 6, 5, 4, 3, 2, 1, 0, 0]);
}

#[test]
fn a_flag_is_ordered_once_with_as_many_units_as_the_game_allows() {
    let mut host = Host::of_module(escort(2, 3), testkit::world(&plain(8, 8)));
    host.run(500);
    let (kind, pos) = (host.kind("war"), Pos::new(2, 3));
    assert_eq!(host.log, [Order::RaiseFlag { kind, pos, staff: 20, radius: 3 }]);
}

#[test]
fn nothing_is_ordered_off_the_map() {
    let mut host = Host::of_module(escort(8, 3), testkit::world(&plain(8, 8)));
    host.run(500);
    assert_eq!((host.log, host.player.workforce().records()), (vec![], 0));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_controller_survives_any_host(lies in lies()) {
        check_module(escort(1, 1), &lies);
    }

    #[test]
    fn an_area_is_approached_at_a_tile_of_it_or_at_a_neighbour_on_the_grid(
        grid in grids(4..=9),
        (x, y, side) in (0..4, 0..4, 1..4_u32),
    ) {
        let world = World::new(catalogue(), grid, TeamId(0), Pos::new(3, 3));
        let area = Rect::square(Pos::new(x, y), side);
        let doors = area.tiles(grid).flat_map(|pos| grid.neighbours(pos).chain([pos]));
        let nearest = doors.map(|pos| (grid.distance(pos, world.start), pos)).min();
        let mut player = Controller::new(&ControllerSettings::default(), vec![Surveyor(area, None)], [0], 1);
        (0..10).for_each(|_| _ = player.next_order(&world));
        prop_assert_eq!(player.modules()[0].1, nearest);
    }

    #[test]
    fn an_own_reason_keeps_all_that_fits_and_marks_the_rest(words in "[aé東🙂]{0,70}") {
        let kept = Reason::own(&words).to_string();
        if words.len() <= OwnReason::MAX_BYTES {
            prop_assert_eq!(kept, words);
        } else {
            prop_assert!(words.starts_with(kept.strip_suffix('…').unwrap()));
            prop_assert!((OwnReason::MAX_BYTES - 3..=OwnReason::MAX_BYTES).contains(&kept.len()));
        }
    }
}
