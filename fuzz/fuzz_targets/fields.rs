//! Fields, repair and update against Dijkstra's algorithm as the textbook has it.
#![no_main]

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gradients::{Corners, Edit, Field, Layer, Options, Pos, Rect, Sources, TileSet};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};

struct Inputs {
    obstacles: TileSet,
    terrain: Option<Layer<u16>>,
    sources: BTreeMap<Pos, i32>,
    costs: [u16; 2],
    corners: Corners,
    limit: Option<u32>,
}

impl Inputs {
    fn apply(&mut self, edit: Edit) {
        let grid = self.obstacles.grid();
        match edit {
            Edit::Block(area) => self.obstacles.insert_rect(area),
            Edit::Unblock(area) => self.obstacles.remove_rect(area),
            Edit::Terrain(area, cost) => {
                let terrain = self.terrain.get_or_insert_with(|| Layer::filled(grid, 1));
                area.tiles(grid).for_each(|pos| *terrain.get_mut(pos).unwrap() = cost);
            }
            Edit::AddSource(pos, start) => _ = self.sources.insert(pos, start),
            Edit::RemoveSource(pos) => _ = self.sources.remove(&pos),
            _ => unreachable!(),
        }
    }

    fn update(&self, field: &mut Field) {
        let [straight, diagonal] = self.costs;
        let mut options = Options::new().obstacles(&self.obstacles).corners(self.corners);
        options = options.step_costs(straight, diagonal);
        options = self.terrain.as_ref().map_or(options, |terrain| options.terrain(terrain));
        options = self.limit.map_or(options, |limit| options.limit(limit));
        let valued: Vec<_> = self.sources.clone().into_iter().collect();
        let plain: Vec<_> = self.sources.keys().copied().collect();
        let is_plain = self.sources.values().all(|&start| start == 0);
        let sources = if is_plain { plain[..].into() } else { Sources::valued(&valued) };
        field.update(sources, options).unwrap();
    }

    /// The factor on a step into `pos`; 0 if it is barred.
    fn factor(&self, pos: Pos) -> i64 {
        let on_map = self.obstacles.grid().normalize(pos).is_some();
        let open = on_map && !self.obstacles.contains(pos);
        let terrain = self.terrain.as_ref().and_then(|terrain| terrain.get(pos));
        if open { terrain.map_or(1, |&cost| cost.into()) } else { 0 }
    }

    fn oracle(&self) -> Layer<Option<i64>> {
        let grid = self.obstacles.grid();
        let mut values = Layer::filled(grid, None);
        let starts = self.sources.iter().map(|(&pos, &start)| Reverse((i64::from(start), pos)));
        let mut queue: BinaryHeap<_> = starts.collect();
        while let Some(Reverse((value, pos))) = queue.pop() {
            let known = values.get_mut(pos).unwrap();
            if known.is_some() || self.limit.is_some_and(|limit| value > limit.into()) {
                continue;
            }
            *known = Some(value);
            let offsets = grid.topology().offsets(pos.y);
            let towards = |step: usize| pos.offset(offsets[step].0, offsets[step].1);
            for step in (0..offsets.len()).filter(|&step| self.factor(towards(step)) > 0) {
                let is_diagonal = offsets.len() == 8 && step >= 4;
                let sides = [step % 4, (step + 1) % 4].map(towards);
                let sides = sides.map(|side| grid.index(side).is_none() || self.factor(side) > 0);
                let passes = match self.corners {
                    Corners::OneOpen => sides[0] || sides[1],
                    Corners::BothOpen => sides[0] && sides[1],
                    _ => true,
                };
                if passes || !is_diagonal {
                    let cost = i64::from(self.costs[usize::from(is_diagonal)]);
                    let next = grid.normalize(towards(step)).unwrap();
                    queue.push(Reverse((value + cost * self.factor(next), next)));
                }
            }
        }
        values
    }
}

fn edit(input: &mut Unstructured, inputs: &Inputs, weighted: bool) -> Result<Edit> {
    let pos = tile(input, inputs.obstacles.grid())?;
    let area = Rect::new(pos, input.int_in_range(0..=40)?, input.int_in_range(0..=6)?);
    Ok(match input.int_in_range(0..=if weighted { 7 } else { 5 })? {
        0 => Edit::AddSource(pos, 0),
        1 => Edit::RemoveSource(inputs.sources.range(pos..).next().map_or(pos, |found| *found.0)),
        2 => Edit::Block(area),
        3 => Edit::Block(Rect::new(pos, area.height, area.width)),
        4 => Edit::Block(Rect::square(pos, 1)),
        5 => Edit::Unblock(area),
        6 => Edit::Terrain(area, *input.choose(&[0, 1, 2, 9, 255, 3000])?),
        _ => Edit::AddSource(pos, input.arbitrary::<i16>()?.into()),
    })
}

fn run(input: &mut Unstructured) -> Result<()> {
    // Wide maps span several vectors, but the oracle is slow on them.
    let widest = *input.choose(&[12, 12, 36, 140])?;
    let grid = grid(input, widest, 20)?;
    let weighted = input.ratio(1, 3)?;
    let mut inputs = Inputs {
        obstacles: TileSet::new(grid),
        terrain: None,
        sources: BTreeMap::new(),
        costs: *input.choose(&[[1, 1], [1, 1], [1, 1], [3, 3], [10, 14], [5, 2], [1, 200]])?,
        corners: *input.choose(&[
            Corners::Cut,
            Corners::Cut,
            Corners::OneOpen,
            Corners::BothOpen,
        ])?,
        limit: input.ratio(1, 4)?.then_some(input.arbitrary::<u8>()?.into()),
    };
    let (mut repaired, mut updated) = (Field::new(grid), Field::new(grid));
    inputs.update(&mut repaired);
    for _ in 0..input.int_in_range(1..=6)? {
        let edits = several(input, 12, |input| edit(input, &inputs, weighted))?;
        edits.iter().for_each(|&edit| inputs.apply(edit));
        let mut fresh = Field::new(grid);
        inputs.update(&mut fresh);
        inputs.update(&mut updated);
        repaired.repair(&edits).unwrap();

        let expected = inputs.oracle();
        for (name, field) in [("fresh", &fresh), ("updated", &updated), ("repaired", &repaired)] {
            for pos in grid.tiles() {
                assert_eq!(field.signed(pos), *expected.get(pos).unwrap(), "{name} at {pos}");
            }
        }
        let from = tile(input, grid)?;
        let source = repaired.nearest(from).filter(|source| inputs.sources.contains_key(source));
        assert_eq!(source.is_some(), repaired.get(from).is_some(), "the path from {from}");
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
