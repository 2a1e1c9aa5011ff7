//! Shrinking by trying simpler versions of the value itself, not of the numbers that it was drawn from.

use std::fmt::Debug;

use context::world::{Grid, Pos};
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// The values of a strategy, which shrink to the first simpler version that still fails, until none does.
#[derive(Debug)]
pub(crate) struct Shrinking<S: Strategy>(pub(crate) S, pub(crate) Simpler<S::Value>);

type Simpler<T> = fn(&T) -> Vec<T>;

pub(crate) struct Tree<T> {
    failing: T,
    /// The versions of `failing` that are yet to be tried; `None` until one is asked for.
    untried: Option<std::vec::IntoIter<T>>,
    trial: Option<T>,
    simpler: Simpler<T>,
}

impl<S: Strategy<Value: Clone>> Strategy for Shrinking<S> {
    type Tree = Tree<S::Value>;
    type Value = S::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = self.0.new_tree(runner)?.current();
        Ok(Tree { failing, untried: None, trial: None, simpler: self.1 })
    }
}

impl<T: Clone + Debug> ValueTree for Tree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.trial.take() {
            (self.failing, self.untried) = (failing, None);
        }
        let untried = self.untried.get_or_insert_with(|| (self.simpler)(&self.failing).into_iter());
        self.trial = untried.next();
        self.trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        self.trial.take().is_some()
    }
}

/// A map without some of its columns or rows.
#[derive(Clone, Copy)]
pub(crate) struct Crop {
    /// What is left.
    pub(crate) grid: Grid,
    /// The first column and row that go.
    from: Pos,
    /// How many columns and rows go.
    count: Pos,
}

impl Crop {
    /// Where a tile of the smaller map was.
    pub(crate) fn before(self, pos: Pos) -> Pos {
        let shift = |at, from, count| if at < from { at } else { at + count };
        Pos::new(shift(pos.x, self.from.x, self.count.x), shift(pos.y, self.from.y, self.count.y))
    }

    /// Where a tile of the larger map is now, unless it is gone.
    pub(crate) fn after(self, pos: Pos) -> Option<Pos> {
        let moved = [pos, pos.offset(-self.count.x, -self.count.y)].into_iter();
        moved.filter(|&it| self.grid.normalize(it) == Some(it)).find(|&it| self.before(it) == pos)
    }
}

/// The ways to make `grid` smaller, large cuts first.
pub(crate) fn crops(grid: Grid) -> impl Iterator<Item = Crop> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    // Two rows at a time keep a staggered map's rows as they are.
    let counts = [(width / 2, 0), (0, height / 4 * 2), (1, 0), (0, 2), (0, 1)];
    counts.into_iter().filter(|&count| count != (0, 0)).flat_map(move |(across, down)| {
        let [columns, rows] = [width - across, height - down].map(|left| left.max(0) as u32);
        let smaller = Grid::new(columns, rows, grid.topology(), grid.wrap()).ok();
        let last = if across > 0 { width - across } else { height - down };
        (0..=last).step_by((across + down) as usize).filter_map(move |at| {
            Some(Crop { grid: smaller?, from: Pos::new(at, at), count: Pos::new(across, down) })
        })
    })
}

/// All of `items`, then each half, each quarter and so on down to each one: what to try doing without.
pub(crate) fn parts<T>(items: &[T]) -> impl Iterator<Item = &[T]> {
    let halved = |&size: &usize| (size > 1).then(|| size.div_ceil(2));
    std::iter::successors(Some(items.len().max(1)), halved).flat_map(|size| items.chunks(size))
}
