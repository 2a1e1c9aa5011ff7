//! Layouts and terrains, against their definitions tile by tile.

use std::collections::BTreeSet;

use grid::{GridError, Layout, Pos, Rect, Rules, Stagger, Terrain, Tiling, Topology, Wrap};
use proptest::prelude::*;

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

fn layouts(wrap: Wrap) -> [Layout; 4] {
    STAGGERS.map(|stagger| Layout::new(6, 8, Tiling::hex(stagger), wrap).unwrap())
}

#[test]
fn values_and_areas_come_back_as_they_went_in() {
    let values: Vec<_> = (0..48).collect();
    for layout in layouts(Wrap::Both) {
        let (grid, stored) = (layout.grid(), layout.to_grid(&values).unwrap().into_owned());
        assert_eq!(stored[grid.index(layout.locate(-2, 3).unwrap()).unwrap()], 3 * 6 + 4);
        assert_eq!(layout.from_grid(stored), values);

        let own = Rect::new(Pos::new(5, 1), 2, 3);
        let covered = layout.rect(own).tiles(grid).map(|pos| layout.column_row(pos));
        let expected = [(0, 1), (0, 2), (0, 3), (5, 1), (5, 2), (5, 3)];
        assert_eq!(covered.collect::<BTreeSet<_>>(), expected.into());
        assert_eq!(layout.own_rect(layout.rect(own)), own);
    }
}

#[test]
fn a_direction_is_turned_as_the_tiles_are() {
    let directions = [(0, (2, 0)), (90, (0, 2)), (180, (-2, 0)), (270, (0, -2))];
    for layout in layouts(Wrap::None) {
        for (degrees, (dx, dy)) in directions {
            let on_grid = layout.grid().delta(layout.pos(2, 2), layout.pos(2 + dx, 2 + dy));
            assert!(directions.contains(&(layout.facing(degrees - 720), on_grid)));
        }
    }
}

#[test]
fn refusals_are_in_the_callers_terms() {
    for layout in layouts(Wrap::None) {
        assert_eq!(layout.locate(6, 1), Err(GridError::OffMap(Pos::new(6, 1))));
        let large = Rules { unit_size: 2, ..Rules::default() };
        assert_eq!(large.check(layout).is_err(), layout.is_mirrored());
    }
    let error = "torus".parse::<Wrap>().unwrap_err();
    assert_eq!(error.to_string(), r#"wrap must be one of none, x, y, both, not "torus""#);
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn the_areas_of_an_edit_cover_it(costs in prop::collection::vec(0..12u16, 48)) {
        let costs: Vec<_> = costs.iter().map(|&cost| cost.min(1)).collect();
        let layout = Layout::new(4, 12, Topology::Square4, Wrap::None).unwrap();
        let (grid, rules) = (layout.grid(), Rules::default());
        let mut terrain = Terrain::new(layout, vec![1; 48], rules).unwrap();
        let areas = terrain.replace(&costs).unwrap();
        for (pos, &cost) in grid.tiles().zip(&costs) {
            prop_assert_eq!(terrain.is_barred(pos), cost == 0);
            prop_assert!(cost == 1 || areas.iter().any(|area| area.contains(grid, pos)));
        }
        prop_assert_eq!(terrain.replace(&costs).unwrap(), []);
    }
}
