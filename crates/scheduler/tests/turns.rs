//! The order and timing of turns.

use proptest::{collection::vec, prelude::*};
use scheduler::{Host, Module, Pace, Progress, Scheduler, Turn};

#[derive(Default)]
struct Log(Vec<Turn>);

impl Host for Log {
    fn begin_turn(&mut self, turn: Turn) {
        self.0.push(turn);
    }
}

#[derive(Clone, Debug)]
struct Chore(usize, Progress);

impl Module<Log> for Chore {
    fn name(&self) -> &'static str {
        "chore"
    }

    fn actions(&self) -> usize {
        self.0
    }

    fn act(&mut self, action: usize, log: &mut Log) -> Progress {
        assert_eq!(log.0.last().map(|turn| turn.action), Some(action));
        self.1
    }
}

#[test]
fn iteration_2400_of_26_turns_begins_with_the_turn_after_timer_249_544() {
    let mut modules = [Chore(26, Progress::Done)];
    let mut scheduler = Scheduler::new(Pace::new(50, 4), [0]);
    let mut begins = |iteration| {
        while scheduler.iteration() < iteration {
            let due = scheduler.turn_is_due();
            assert_eq!(scheduler.tick(&mut modules, &mut Log::default()).is_some(), due);
        }
        scheduler.timer()
    };
    assert_eq!([begins(1), begins(2400)], [51, 249_547]);
}

fn chores() -> impl Strategy<Value = Vec<Chore>> {
    let progress = prop_oneof![Just(Progress::Done), Just(Progress::Again)];
    vec((0..4usize, progress).prop_map(|(actions, progress)| Chore(actions, progress)), 0..5)
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn every_iteration_runs_every_action_however_greedy_the_others(
        mut modules in chores(), rota in vec(0..6usize, 0..7), period in 0..4u32,
    ) {
        let mut expected = Vec::new();
        for iteration in 1..=3 {
            for &module in &rota {
                let Some(&Chore(actions, progress)) = modules.get(module) else { continue };
                let runs = if progress == Progress::Again { 1 + Scheduler::MAX_REPEATS } else { 1 };
                for action in 0..actions {
                    expected.extend(vec![(iteration, module, action); runs.into()]);
                }
            }
        }
        let (mut scheduler, mut log) = (Scheduler::new(Pace::new(3, period), rota), Log::default());
        for _ in 0..10 + 3 * expected.len() {
            scheduler.tick(&mut modules, &mut log);
        }
        let turns = log.0.iter().map(|turn| (turn.iteration, turn.module, turn.action));
        prop_assert_eq!(turns.take_while(|turn| turn.0 <= 3).collect::<Vec<_>>(), expected);
    }
}
