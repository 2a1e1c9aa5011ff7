//! The roads alone, as a graph that is small enough to search over and over.

use grid::Pos;
use smallvec::SmallVec;

use crate::Survey;
use crate::steiner::Node;
use crate::walk::NO_WAY;

const NO_STOP: u32 = u32::MAX;
const NO_CITY: u16 = u16::MAX;

/// A tile that has, or had, a road.
struct Stop {
    /// Its first two neighbours, or itself in their place. Most have just these.
    next: [u32; 2],
    /// In the running search. Where the road is lifted it is 0, so that no search enters.
    steps: u32,
    pos: Pos,
    city: u16,
    is_junction: bool,
}

pub(super) struct Roadmap<'a> {
    survey: &'a Survey,
    /// By tile: whether it has a road now, and its index in `stops`.
    pub(super) is_laid: Vec<bool>,
    indices: Vec<u32>,
    stops: Vec<Stop>,
    /// By stop: the further neighbours of a junction.
    branches: Vec<SmallVec<[u32; 4]>>,
    /// The running search: the stops reached, where the farthest begin, and their steps.
    reached: Vec<u32>,
    rim: usize,
    stacks: [Vec<u32>; 3],
    pub(super) radius: u32,
    /// The tiles that all searches have visited.
    pub(super) work: u64,
}

impl<'a> Roadmap<'a> {
    pub(super) fn new(survey: &'a Survey, roads: &[bool]) -> Self {
        let mut map = Self {
            survey,
            is_laid: vec![false; roads.len()],
            indices: vec![NO_STOP; roads.len()],
            stops: Vec::new(),
            branches: Vec::new(),
            reached: Vec::new(),
            rim: 0,
            stacks: Default::default(),
            radius: 0,
            work: 0,
        };
        (0..).zip(roads).filter(|(_, is_laid)| **is_laid).for_each(|(tile, _)| map.set(tile, true));
        map
    }

    /// Gives the city on `tile` the `number` by which searches report it.
    pub(super) fn name(&mut self, tile: Node, number: usize) {
        if let Some(stop) = self.stops.get_mut(self.indices[tile as usize] as usize) {
            stop.city = number as u16;
        }
    }

    /// Lays roads on `tiles`, and returns those that had none.
    pub(super) fn lay(&mut self, tiles: &[Node]) -> Vec<Node> {
        let mut laid = tiles.to_vec();
        laid.retain(|&tile| {
            let is_new = !self.is_laid[tile as usize];
            self.set(tile, true);
            is_new
        });
        laid
    }

    /// Lays or lifts the road on `tile`. This ends the running search.
    pub(super) fn set(&mut self, tile: Node, is_laid: bool) {
        self.clear();
        if self.indices[tile as usize] == NO_STOP {
            let index = self.stops.len() as u32;
            let pos = self.survey.grid.pos(tile as usize);
            self.stops.push(Stop {
                next: [index; 2],
                steps: 0,
                pos,
                city: NO_CITY,
                is_junction: false,
            });
            self.branches.push(SmallVec::new());
            for next in self.survey.adjacency.of(tile) {
                let other = self.indices[next as usize];
                if other != NO_STOP {
                    self.connect(index, other);
                    self.connect(other, index);
                }
            }
            self.indices[tile as usize] = index;
        }
        self.is_laid[tile as usize] = is_laid;
        self.stops[self.indices[tile as usize] as usize].steps = if is_laid { NO_WAY } else { 0 };
    }

    fn connect(&mut self, from: u32, to: u32) {
        let stop = &mut self.stops[from as usize];
        if let Some(unused) = stop.next.iter_mut().find(|next| **next == from) {
            *unused = to;
        } else {
            stop.is_junction = true;
            self.branches[from as usize].push(to);
        }
    }

    /// Starts a search at `tile`, which has a road.
    pub(super) fn start(&mut self, tile: Node) {
        self.clear();
        self.reached.push(self.indices[tile as usize]);
        self.stops[self.reached[0] as usize].steps = 0;
    }

    /// Goes one step further, and tells of each city that it `met`. Says whether it got anywhere.
    #[inline]
    pub(super) fn advance(&mut self, mut met: impl FnMut(usize)) -> bool {
        let end = self.reached.len();
        self.radius += 1;
        for at in self.rim..end {
            let from = self.reached[at] as usize;
            let Stop { next, is_junction, .. } = self.stops[from];
            // Which side leads on is unpredictable, but picking it needs no branch.
            let side = usize::from(self.stops[next[0] as usize].steps != NO_WAY);
            let mut enter = |index: u32| {
                let stop = &mut self.stops[index as usize];
                if stop.steps == NO_WAY {
                    stop.steps = self.radius;
                    self.reached.push(index);
                    if stop.city != NO_CITY {
                        met(stop.city.into());
                    }
                }
            };
            enter(next[side]);
            if is_junction || at == 0 {
                enter(next[1]);
                self.branches[from].iter().copied().for_each(enter);
            }
        }
        self.work += (end - self.rim) as u64;
        self.rim = end;
        self.reached.len() > end
    }

    /// The steps from one road to another if they are at most `allowed`, by a search that heads for
    /// it (A*). This ends the running search.
    pub(super) fn head_for(&mut self, from: Node, to: Node, allowed: u32) -> Option<u32> {
        self.start(from);
        let Self { survey, stops, branches, reached, stacks, work, .. } = self;
        let (goal, place) = (self.indices[to as usize], survey.grid.pos(to as usize));
        stacks.iter_mut().for_each(Vec::clear);
        stacks[0].push(reached[0]);
        // A step adds 0, 1 or 2 to the estimate of the whole way.
        for estimate in survey.least_steps(stops[reached[0] as usize].pos, place)..=allowed {
            while let Some(index) = stacks[0].pop() {
                let Stop { next, steps, .. } = stops[index as usize];
                if index == goal {
                    return Some(steps);
                }
                *work += 1;
                for &next in next.iter().chain(&branches[index as usize]) {
                    let stop = &mut stops[next as usize];
                    if steps + 1 < stop.steps {
                        stop.steps = steps + 1;
                        reached.push(next);
                        let whole = stop.steps + survey.least_steps(stop.pos, place);
                        stacks[whole.saturating_sub(estimate).min(2) as usize].push(next);
                    }
                }
            }
            stacks.rotate_left(1);
            if stacks.iter().all(Vec::is_empty) {
                break;
            }
        }
        None
    }

    /// The steps to `tile`, which has a road, if the search has got there.
    pub(super) fn steps(&self, tile: Node) -> u32 {
        self.stops[self.indices[tile as usize] as usize].steps
    }

    fn clear(&mut self) {
        self.reached.drain(..).for_each(|index| self.stops[index as usize].steps = NO_WAY);
        (self.rim, self.radius) = (0, 0);
    }
}
