//! Fields, repair, update and slices against the oracle of the kernels' tests.
#![no_main]

#[path = "../../crates/gradients/tests/kernels/case.rs"]
mod case;

use case::{Case, Heading, assert_values};
use gradients::{Corners, Edit, Field, Link, Pos, Rect};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};

const STEP_COSTS: [(u16, u16); 7] = [(1, 1), (1, 1), (1, 1), (3, 3), (10, 14), (5, 2), (1, 200)];
const CORNERS: [Corners; 4] = [Corners::Cut, Corners::Cut, Corners::OneOpen, Corners::BothOpen];

/// A change to an edge or a link.
fn crossing(input: &mut Unstructured, case: &Case, from: Pos) -> Result<Edit> {
    let grid = case.grid();
    let offsets = grid.topology().offsets(from.y);
    let &(dx, dy) = input.choose(if offsets.len() == 6 { offsets } else { &offsets[..4] })?;
    let (end, price) = (tile(input, grid)?, *input.choose(&[0, 0, 1, 12, 5000])?);
    let link = input.choose(&[Link::one_way, Link::both_ways])?(from, end, price);
    Ok(match (input.int_in_range(0..=3)?, grid.normalize(from.offset(dx, dy))) {
        (0, Some(to)) => Edit::Edge(from, to, None),
        (1, Some(to)) => Edit::Edge(from, to, Some(price)),
        (2, _) => Edit::RemoveLink(case.ground.links.first().copied().unwrap_or(link)),
        _ => Edit::AddLink(link),
    })
}

fn edit(input: &mut Unstructured, case: &Case, weighted: bool) -> Result<Edit> {
    let pos = tile(input, case.grid())?;
    if weighted && case.heading != Heading::Plain && input.ratio(1, 4)? {
        return crossing(input, case, pos);
    }
    let area = Rect::new(pos, input.int_in_range(0..=40)?, input.int_in_range(0..=6)?);
    Ok(match input.int_in_range(0..=if weighted { 7 } else { 5 })? {
        0 => Edit::AddSource(pos, 0),
        1 => Edit::RemoveSource(case.sources.range(pos..).next().map_or(pos, |found| *found.0)),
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
    let mut case = Case::new(grid);
    case.heading = *input.choose(&[Heading::Plain, Heading::Away, Heading::Towards])?;
    case.limit = input.ratio(1, 4)?.then_some(input.arbitrary::<u8>()?.into());
    case.as_set = input.arbitrary()?;
    case.ground.step_costs = *input.choose(&STEP_COSTS)?;
    case.ground.corners = *input.choose(&CORNERS)?;
    case.ground.unit_size = *input.choose(&[1, 1, 1, 2, 3])?;
    let (mut repaired, mut updated) = (case.field(), Field::new(grid));
    for _ in 0..input.int_in_range(1..=6)? {
        let edits = several(input, 12, |input| edit(input, &case, weighted))?;
        edits.iter().for_each(|&edit| case.apply(edit));
        let fresh = case.field();
        case.load_into(&mut updated);
        repaired.repair(&edits).unwrap();
        let (sliced, _) = case.in_slices(Field::new(grid), input.int_in_range(1..=200)?);
        assert_eq!(sliced, fresh, "in slices");

        let expected = case.expected();
        for (name, field) in [("fresh", &fresh), ("updated", &updated), ("repaired", &repaired)] {
            assert_values(field, &expected, name);
        }
        let from = tile(input, grid)?;
        let source =
            repaired.nearest(from).filter(|&end| case.ends().iter().any(|&(pos, _)| pos == end));
        assert_eq!(repaired.straight_path(from).last(), source.as_ref(), "straight from {from}");
        assert_eq!(source.is_some(), repaired.get(from).is_some(), "the path from {from}");
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
