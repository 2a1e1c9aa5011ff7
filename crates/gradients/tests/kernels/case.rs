//! The inputs of a field, and its values by the plain definition. The fuzz target `fields` uses this too.

use std::collections::BTreeMap;

use gradients::{
    Edit, Field, Grid, Layer, Link, Movement, Options, Pending, Pos, Sources, TileSet,
};
use testkit::{Ground, oracle};

/// Which constructor of [`Options`] a case uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// `Options::new`, which takes no edges and no links.
    Plain,
    Away,
    Towards,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) ground: Ground,
    /// In place of the ground's costs, which are too small to overflow a kernel's lanes.
    pub(super) terrain: Option<Layer<u16>>,
    pub(super) sources: BTreeMap<Pos, i32>,
    /// Whether sources that all start at 0 are given as a set.
    pub(super) as_set: bool,
    pub(super) limit: Option<u32>,
    pub(super) heading: Heading,
}

impl Case {
    /// Open ground without sources.
    pub(super) fn new(grid: Grid) -> Self {
        let (terrain, sources, as_set, limit) = Default::default();
        let (ground, heading) = (Ground::new(grid), Heading::Plain);
        Self { ground, terrain, sources, as_set, limit, heading }
    }

    pub(super) fn grid(&self) -> Grid {
        self.ground.grid()
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        let (grid, ground) = (self.grid(), &mut self.ground);
        match edit {
            Edit::Block(area) => ground.walls.insert_rect(area),
            Edit::Unblock(area) => ground.walls.remove_rect(area),
            Edit::AddSource(pos, start) => _ = self.sources.insert(pos, start),
            Edit::RemoveSource(pos) => _ = self.sources.remove(&pos),
            Edit::Terrain(area, cost) => {
                let terrain = self.terrain.get_or_insert_with(|| Layer::filled(grid, 1));
                area.tiles(grid).for_each(|pos| *terrain.get_mut(pos).unwrap() = cost);
            }
            Edit::Edge(from, to, toll) => _ = ground.tolls.insert((from, to), toll),
            Edit::AddLink(link) => ground.links.push(link),
            Edit::RemoveLink(link) => {
                let back = link.both_ways.then(|| Link::both_ways(link.to, link.from, link.cost));
                ground.links.retain(|&other| other != link && Some(other) != back);
            }
            _ => unreachable!("no other edit is made here"),
        }
    }

    fn with_movement<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        self.ground.with(|movement| match &self.terrain {
            Some(costs) => work(movement.tile_costs(costs)),
            None => work(movement),
        })
    }

    fn plain_options(&self) -> Options<'_> {
        let Ground { ref walls, step_costs, corners, unit_size, .. } = self.ground;
        let options = Options::new().obstacles(walls).step_costs(step_costs.0, step_costs.1);
        let options = options.corners(corners).unit_size(unit_size);
        self.terrain.as_ref().map_or(options, |costs| options.terrain(costs))
    }

    fn with_inputs<T>(&self, work: impl FnOnce(Sources, Options) -> T) -> T {
        self.with_movement(|movement| {
            let options = match self.heading {
                Heading::Plain => self.plain_options(),
                Heading::Away => Options::away(movement),
                Heading::Towards => Options::towards(movement),
            };
            let options = self.limit.map_or(options, |limit| options.limit(limit));
            self.with_sources(|sources| work(sources, options))
        })
    }

    pub(super) fn with_sources<T>(&self, work: impl FnOnce(Sources) -> T) -> T {
        if self.as_set && self.sources.values().all(|&start| start == 0) {
            work((&TileSet::from_tiles(self.grid(), self.sources.keys().copied())).into())
        } else {
            work(Sources::valued(&Vec::from_iter(self.sources.clone())))
        }
    }

    pub(super) fn load_into(&self, field: &mut Field) {
        self.with_inputs(|sources, options| field.update(sources, options).unwrap());
    }

    pub(super) fn field(&self) -> Field {
        let mut field = Field::new(self.grid());
        self.load_into(&mut field);
        field
    }

    /// Its field, computed in the memory of `field`, and how many slices that took.
    pub(super) fn in_slices(&self, field: Field, work: u32) -> (Field, usize) {
        let mut pending =
            self.with_inputs(|sources, options| Pending::reusing(field, sources, options)).unwrap();
        let slices = (1..usize::MAX).find(|_| pending.advance(work).unwrap().is_some()).unwrap();
        (pending.finish().unwrap(), slices)
    }

    /// The tiles from which `to` can take its value, in order, and the cost from each.
    pub(super) fn ways_in(&self, to: Pos) -> Vec<(Pos, i64)> {
        self.with_movement(|movement| {
            let moves = movement.on(self.grid()).unwrap();
            match self.heading {
                _ if !moves.fits(to) => Vec::new(),
                Heading::Plain | Heading::Away => {
                    moves.steps_into(to).map(|step| (step.from, step.cost.into())).collect()
                }
                Heading::Towards => {
                    moves.steps_from(to).map(|step| (step.to, step.cost.into())).collect()
                }
            }
        })
    }

    /// Where paths may end, and with what value.
    pub(super) fn ends(&self) -> Vec<(Pos, i64)> {
        let starts = self.sources.iter().map(|(&pos, &start)| (pos, i64::from(start)));
        if self.heading == Heading::Away {
            return starts.collect();
        }
        self.with_movement(|movement| {
            let moves = movement.on(self.grid()).unwrap();
            starts
                .flat_map(|(goal, start)| moves.arrivals(goal).map(move |pos| (pos, start)))
                .collect()
        })
    }

    pub(super) fn expected(&self) -> Layer<Option<i64>> {
        let mut ways_out = Layer::filled(self.grid(), Vec::new());
        for to in self.grid().tiles() {
            for (from, cost) in self.ways_in(to) {
                ways_out.get_mut(from).unwrap().push((to, cost));
            }
        }
        let values = oracle::relax(self.ends(), |pos| ways_out.get(pos).unwrap().iter().copied());
        let is_kept = |&value: &i64| self.limit.is_none_or(|limit| value <= limit.into());
        Layer::from_fn(self.grid(), |pos| values.get(&pos).copied().filter(is_kept))
    }
}

#[track_caller]
pub(super) fn assert_values(field: &Field, expected: &Layer<Option<i64>>, kernel: &str) {
    for (pos, &value) in field.grid().tiles().zip(expected.as_slice()) {
        assert_eq!(field.signed(pos), value, "at {pos} with {kernel} in {field:?}");
    }
}
