//! Each check passes what is right and fails what is wrong, and failures shrink to the least.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use testkit::context::orders::{Handle, Order};
use testkit::context::scheduler::{Module, Progress};
use testkit::context::workforce::{Bucket, Demand, Priority, Task};
use testkit::context::world::{FlagRole, Grid, Pos, Topology, Wrap};
use testkit::context::{Context, Reason};
use testkit::proptest::prelude::*;
use testkit::proptest::test_runner::{TestError, TestRunner};
use testkit::*;

/// The least value that `fails`, as it prints.
fn least<S: Strategy<Value: Debug>>(
    strategy: S,
    fails: impl Fn(&S::Value) -> bool,
) -> Option<String> {
    let test = |value| if fails(&value) { Err(TestCaseError::fail("")) } else { Ok(()) };
    match TestRunner::new(seeded(40)).run(&strategy, test) {
        Err(TestError::Fail(_, value)) => Some(format!("{value:?}")),
        _ => None,
    }
}

fn panics(check: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(check)).is_err()
}

fn squares() -> Just<Grid> {
    Just(Grid::new(16, 16, Topology::Square8, Wrap::None).unwrap())
}

#[test]
fn a_ground_shrinks_to_the_walls_that_matter() {
    let has_pair =
        |ground: &Ground| ground.walls.iter().any(|pos| ground.walls.contains(pos.offset(2, 0)));
    let expected = "Square8, wrap None, steps (1, 1), corners Cut, unit size 1\n#.#\n";
    assert_eq!(least(grounds(squares()), has_pair).unwrap(), expected);
}

#[test]
fn a_town_shrinks_to_the_pieces_that_matter() {
    let has_inn = |town: &Town| town.world().enemy_buildings().count() > 0;
    assert_eq!(least(towns(squares()), has_inn).unwrap(), "Square8, wrap None\nE.\n..\n");
}

#[test]
fn towns_are_fair_and_lies_are_not() {
    assert_eq!(least(towns(grids(1..=12)), |town| panics(|| check_world(&town.world()))), None);
    let is_unfair = |lies: &Vec<Lie>| {
        let mut world = world(&plain(16, 16));
        for lie in lies {
            lie.tell(&mut world);
        }
        panics(|| check_world(&world))
    };
    assert!(least(lies(), is_unfair).is_some());
}

#[test]
fn the_oracles_walk_round_a_wall_and_up_to_one() {
    let mut ground = Ground::new(Grid::new(3, 2, Topology::Square4, Wrap::None).unwrap());
    ground.walls.insert(Pos::new(1, 0));
    let (grid, start) = (ground.grid(), Pos::new(0, 0));
    ground.with(|movement| {
        let reach = oracle::reach(grid, movement, start);
        assert_eq!((reach.len(), reach[&Pos::new(2, 0)]), (5, 4));
        assert_eq!(oracle::route_cost(grid, movement, start, &[Pos::new(1, 0)]), Some(1));
    });
    assert_eq!(oracle::origins(&ground.walls, 2, 1), [Pos::new(0, 1), Pos::new(1, 1)]);
}

/// Keeps a flag up while an enemy is in sight, unless it has one of two faults.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Sentry {
    flag: Option<Handle>,
    never_leaves: bool,
    #[serde(skip)]
    unsaved_radius: u32,
}

impl Module<Context<'_>> for Sentry {
    fn name(&self) -> &'static str {
        "sentry"
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.flag = self.flag.filter(|&flag| cx.ledger.contains(flag));
        match (self.flag, cx.world.foreign_units.first()) {
            (None, Some(enemy)) => {
                let demand = Demand::new(Bucket::new(Task::Fight, 0), Priority::High, 2);
                let radius = self.unsaved_radius;
                self.flag =
                    cx.raise_flag(FlagRole::War, enemy.pos, radius, demand, Reason::Routine);
            }
            (Some(flag), None) if !self.never_leaves => cx.remove(flag, Reason::NoEnemyNear),
            _ => {}
        }
        Progress::Done
    }
}

#[test]
fn a_leak_and_unsaved_state_are_found() {
    let fails = |check: fn(Sentry, &[Lie]), sentry: Sentry| {
        least(lies().no_shrink(), |lies| panics(|| check(sentry.clone(), lies))).is_some()
    };
    for check in [check_module, check_stands_down, check_saves] {
        assert!(!fails(check, Sentry::default()));
    }
    assert!(fails(check_stands_down, Sentry { never_leaves: true, ..Sentry::default() }));
    assert!(fails(check_saves, Sentry { unsaved_radius: 3, ..Sentry::default() }));
}

#[test]
fn an_adapter_must_show_orders_and_move_time_on() {
    let adapter = |refuses: fn(&Order) -> bool, ticks: u32| {
        let mut game = Some(world(&plain(8, 8)));
        check_adapter(|inspector| {
            let mut host = Host::new(Lent(inspector), game.take().unwrap());
            let tick = host.world.tick;
            host.refuses = refuses;
            host.run(1);
            host.world.tick = tick + ticks;
            game = Some(host.world);
        });
    };
    adapter(|_| false, 1);
    assert!(panics(|| adapter(|_| false, 0)));
    assert!(panics(|| adapter(|order| matches!(order, Order::MoveFlag { .. }), 1)));
    assert!(panics(|| adapter(|order| matches!(order, Order::Build { .. }), 1)));

    let mut game = Rts::new("D.W.S...\n........\n.......$", Topology::Square4);
    check_adapter(|inspector| game.play(inspector, 1));
}

struct Lent<'a>(&'a mut Inspector);

impl context::orders::Player for Lent<'_> {
    fn next_order(&mut self, world: &context::world::World) -> Option<Order> {
        self.0.next_order(world)
    }
}
