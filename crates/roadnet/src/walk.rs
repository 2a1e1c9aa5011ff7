//! A reusable breadth-first search.
#![expect(clippy::needless_bitwise_bool, reason = "a lazy operator would be a branch")]

use crate::Survey;
use crate::steiner::Node;

pub(crate) const NO_WAY: u32 = u32::MAX;

pub(crate) struct Walk<'a> {
    survey: &'a Survey,
    steps: Vec<u32>,
    reached: Vec<Node>,
    /// Where the farthest tiles begin in `reached`, and their steps.
    rim: usize,
    pub(crate) radius: u32,
    /// The tiles that all searches have visited.
    pub(crate) work: u64,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(survey: &'a Survey) -> Self {
        let steps = vec![NO_WAY; survey.tiles.len()];
        Self { survey, steps, reached: Vec::new(), rim: 0, radius: 0, work: 0 }
    }

    pub(crate) fn start(&mut self, from: &[Node]) {
        self.reached.drain(..).for_each(|tile| self.steps[tile as usize] = NO_WAY);
        self.reached.extend(from);
        for &tile in from {
            self.steps[tile as usize] = 0;
        }
        (self.rim, self.radius) = (0, 0);
    }

    /// Goes one step further over the `passable` tiles, and returns those reached, if any.
    pub(crate) fn advance(&mut self, passable: &[bool]) -> Option<&[Node]> {
        let end = self.reached.len();
        let (steps, radius) = (&mut self.steps[..passable.len()], self.radius + 1);
        for at in self.rim..end {
            self.survey.adjacency.visit(
                self.reached[at],
                steps,
                |steps, next| passable[next as usize] & (steps[next as usize] == NO_WAY),
                |steps, next| {
                    steps[next as usize] = radius;
                    self.reached.push(next);
                },
            );
        }
        self.work += (end - self.rim) as u64;
        (self.rim, self.radius) = (end, radius);
        Some(&self.reached[end..]).filter(|rim| !rim.is_empty())
    }

    /// Counts the steps from `from`, up to `radius` of them.
    pub(crate) fn explore(&mut self, from: &[Node], passable: &[bool], radius: u32) {
        self.start(from);
        while self.radius < radius && self.advance(passable).is_some() {}
    }

    /// The steps from one tile to another, by a search that heads for it (A*). Afterwards
    /// [`Self::steps`] means nothing.
    pub(crate) fn head_for(&mut self, from: Node, to: Node, passable: &[bool]) -> u32 {
        let Self { survey, .. } = *self;
        let goal = survey.grid.pos(to as usize);
        let least = |tile: Node| survey.least_steps(survey.grid.pos(tile as usize), goal);
        self.start(&[from]);
        // A step adds 0, 1 or 2 to the estimate of the whole way. Stacks keep to one line among equals.
        let (mut stacks, mut estimate) = ([vec![from], Vec::new(), Vec::new()], least(from));
        while stacks.iter().any(|stack| !stack.is_empty()) {
            while let Some(tile) = stacks[0].pop() {
                let steps = self.steps[tile as usize];
                if tile == to {
                    return steps;
                }
                self.work += 1;
                survey.adjacency.visit(
                    tile,
                    &mut self.steps,
                    |known, next| passable[next as usize] & (steps + 1 < known[next as usize]),
                    |known, next| {
                        known[next as usize] = steps + 1;
                        self.reached.push(next);
                        stacks[(steps + 1 + least(next)).saturating_sub(estimate).min(2) as usize]
                            .push(next);
                    },
                );
            }
            stacks.rotate_left(1);
            estimate += 1;
        }
        NO_WAY
    }

    pub(crate) fn steps(&self, to: Node) -> u32 {
        self.steps[to as usize]
    }

    pub(crate) fn reached(&self) -> &[Node] {
        &self.reached
    }
}
