//! Timing that bears a noisy machine: contenders take turns, and each keeps its best run.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::report::Row;

const ROUNDS: usize = 7;
/// How long a contender repeats itself in a round, so that its caches are warm.
const TURN: Duration = Duration::from_millis(2);
/// A contender that has had this long, and two rounds, sits the rest out.
const ENOUGH: Duration = Duration::from_millis(100);
/// Shorter work often runs uninterrupted, and is not left to the thread's clock: in a virtual
/// machine that can stand still for microseconds, and the best run would be one in which it did.
const LONG: Duration = Duration::from_millis(2);

/// Work to time. It should pass its result to [`black_box`].
pub type Work<'a> = &'a mut dyn FnMut();

/// Times `ours` beside the named `peers`.
pub fn race(group: &str, case: &str, ours: Work, peers: &mut [(&str, Work)]) -> Row {
    let mut records = vec![Record::default(); 1 + peers.len()];
    for round in 0..ROUNDS {
        records[0].take_turn(round, ours);
        for (record, (_, peer)) in records[1..].iter_mut().zip(&mut *peers) {
            record.take_turn(round, *peer);
        }
    }
    let peers_us =
        peers.iter().zip(&records[1..]).map(|((name, _), peer)| ((*name).into(), peer.best));
    Row {
        group: group.into(),
        case: case.into(),
        ours_us: records[0].best,
        peers_us: peers_us.collect(),
    }
}

/// The microseconds that one call of `work` takes; if it is long, less those of other programs.
pub fn microseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let (thread, wall) = (ThreadTime::now(), Instant::now());
    black_box(work());
    let (wall, thread) = (wall.elapsed(), thread.elapsed());
    (if thread < LONG { wall } else { wall.min(thread) }).as_secs_f64() * 1e6
}

#[derive(Clone)]
struct Record {
    best: f64,
    spent: Duration,
}

impl Default for Record {
    fn default() -> Self {
        Self { best: f64::INFINITY, spent: Duration::ZERO }
    }
}

impl Record {
    fn take_turn(&mut self, round: usize, work: Work) {
        let start = Instant::now();
        while start.elapsed() < TURN && (round < 2 || self.spent < ENOUGH) {
            self.best = self.best.min(microseconds(&mut *work));
        }
        self.spent += start.elapsed();
    }
}
