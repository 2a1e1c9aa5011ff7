//! What a module can count on in its turn.

use context::orders::Order;
use context::scheduler::{Module, Progress};
use context::workforce::{Bucket, Demand, Priority, Task};
use context::world::{FlagRole, Pos, Rect, TeamId, World};
use context::{Context, FieldKey, Fields, OwnReason, Reason, Route, Source};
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
    fn name(&self) -> &'static str {
        "escort"
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let pos = cx.world.buildings.first().map_or(self.fallback, |building| building.pos);
        let demand = Demand::new(Bucket::new(Task::Fight, 0), Priority::High, 300);
        match self.flag.filter(|&flag| cx.ledger.contains(flag)) {
            Some(flag) => cx.move_flag(flag, pos, Reason::Routine),
            None => self.flag = cx.raise_flag(FlagRole::War, pos, 3, demand, Reason::Routine),
        }
        Progress::Done
    }
}

#[test]
fn a_flag_is_ordered_once_with_as_many_units_as_an_order_holds() {
    let mut host = Host::of_module(escort(2, 3), testkit::world(&plain(8, 8)));
    host.run(500);
    let (kind, pos) = (host.kind("war"), Pos::new(2, 3));
    assert_eq!(host.log, [Order::RaiseFlag { kind, pos, staff: u8::MAX, radius: 3 }]);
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
        let (mut fields, area) = (Fields::default(), Rect::square(Pos::new(x, y), side));
        let key = FieldKey::new(Source::Start, Route::Straight);
        let field = fields.get(&world, key).unwrap();
        let doors = area.tiles(grid).flat_map(|pos| grid.neighbours(pos).chain([pos]));
        let nearest = doors.map(|pos| (field.get(pos).unwrap(), pos)).min();
        prop_assert_eq!(fields.approach(&world, key, area), nearest);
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
