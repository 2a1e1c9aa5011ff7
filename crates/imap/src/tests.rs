//! Placement, with every instruction set that the CPU has, against a scan of every tile.

use std::{string::ToString, vec, vec::Vec};

use fearless_simd::Level;
use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{Distances, Footprint, Grid, GridError, Imap, Pos, Rect, TileSet, Topology, Wrap};

struct Dice(TestRng);

impl Dice {
    fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn case(&mut self) -> (TileSet, Footprint) {
        let width = self.pick(&[1, 5, 31, 32, 33, 63, 64, 65, 100, 128]);
        let wrap = self.pick(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]);
        let topology = self.pick(&[Topology::Square8, Topology::Hex]);
        let grid = Grid::new(width, 2 + 2 * self.below(5), topology, wrap).unwrap();
        let permille = self.pick(&[0, 3, 50, 300]);
        let unusable =
            TileSet::from_tiles(grid, grid.tiles().filter(|_| self.below(1000) < permille));
        (
            unusable,
            Footprint::new(self.pick(&[0, 1, 1, 2, 3, 4, 4, 6, 70, width]), 1 + self.below(4)),
        )
    }
}

fn levels() -> Vec<Level> {
    let mut levels = vec![Some(Level::fallback()), Some(Level::baseline()), Level::try_detect()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(best) = Level::try_detect() {
        levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]);
    }
    levels.into_iter().flatten().collect()
}

fn fitting_origins(unusable: &TileSet, footprint: Footprint) -> Vec<Pos> {
    testkit::oracle::origins(unusable, footprint.width, footprint.height)
}

fn score(grid: Grid, area: Rect, layers: &[(Distances, i32)]) -> Option<i64> {
    let mut total = 0;
    for (dx, dy) in [(0, 0), (area.width, 0), (0, area.height), (area.width, area.height)] {
        let corner = area.origin.offset(dx as i32, dy as i32);
        for &(layer, weight) in layers {
            total += i64::from(layer.get(grid.index(corner)?)?) * i64::from(weight);
        }
    }
    Some(total)
}

#[test]
fn a_footprint_fits_where_all_its_tiles_are_free() {
    let dice = &mut Dice::new();
    for _ in 0..200 {
        let (unusable, footprint) = dice.case();
        let (expected, mut imap) = (fitting_origins(&unusable, footprint), Imap::from(unusable));
        assert_eq!(imap.origins(footprint).collect::<Vec<_>>(), expected);
        let tested =
            imap.unusable().grid().tiles().filter(|&origin| imap.fits(footprint.at(origin)));
        assert_eq!(tested.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_best_place_is_the_first_with_the_lowest_score() {
    let dice = &mut Dice::new();
    for _ in 0..400 {
        let (unusable, footprint) = dice.case();
        let grid = unusable.grid();
        let (spread, holes) = (dice.pick(&[2, 50, 50, 12_000, 65_000]), dice.pick(&[3, 30, 1000]));
        let mut value = |_| (dice.below(holes) > 0).then(|| dice.below(spread));
        let narrow: Vec<_> =
            grid.tiles().map(|pos| value(pos).map_or(u16::MAX, |v| v as u16)).collect();
        let wide: Vec<_> = grid.tiles().map(|pos| value(pos).map_or(u32::MAX, |v| v * 2)).collect();
        let choices = [Distances::U16(&narrow), Distances::U32(&wide)];
        let weights = [1, 1, 1, 2, 3, 100, 150, 40_000, 0, -1];
        let layers: Vec<_> =
            (0..dice.below(4)).map(|_| (dice.pick(&choices), dice.pick(&weights))).collect();

        let own = Footprint::new(footprint.width.saturating_sub(1), footprint.height - 1);
        let origins = fitting_origins(&unusable, footprint);
        let score = |origin| score(grid, own.at(origin), &layers);
        let mut places: Vec<_> =
            origins.iter().filter_map(|&at| Some((score(at)?, at.y, at.x))).collect();
        places.sort_unstable();
        let expected = places.first().copied();
        let key = |place: crate::Place| (place.score, place.origin.y, place.origin.x);
        let mut imap = Imap::from(unusable);
        assert_eq!(imap.best_by(footprint, score).map(key), expected);
        assert_eq!(imap.ranked(footprint, score).map(key).collect::<Vec<_>>(), places);
        for level in levels() {
            imap.rows.level = Some(level);
            let place = imap.place(footprint, &layers).unwrap();
            assert_eq!(place.map(key), expected, "{level:?}");
        }

        let (refusals, mut asked) = (dice.below(4) as usize, 0);
        let place = imap.place_where(footprint, &layers, |_| {
            asked += 1;
            asked > refusals
        });
        assert_eq!(place.unwrap().map(key), places.get(refusals).copied());
        assert_eq!(asked, places.len().min(refusals + 1));
    }
}

#[test]
fn a_reservation_leaves_room_to_grow_across_a_seam() {
    let mut imap = Imap::new(Grid::new(9, 7, Topology::Square8, Wrap::X).unwrap());
    imap.reserve(Rect::square(Pos::new(0, 2), 2), Footprint::square(4), 1);
    assert_eq!(imap.unusable().to_string(), "####...##\n".repeat(6) + ".........\n");
    imap.unblock(Rect::square(Pos::new(7, 0), 6));
    assert!(imap.unusable().is_empty());
}

#[test]
fn a_reservation_keeps_every_neighbour_free_on_every_topology() {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    for topology in [Square4, Square8, Iso, Hex, IsoHex] {
        let grid = Grid::new(9, 9, topology, Wrap::None).unwrap();
        let (mut imap, hut) = (Imap::new(grid), Rect::square(Pos::new(3, 3), 2));
        imap.reserve(hut, Footprint::square(2), 1);
        assert!(hut.with_neighbours(grid).all(|pos| imap.unusable().contains(pos)), "{topology:?}");
    }
}

#[test]
fn inputs_of_another_size_are_refused() {
    let mut imap = Imap::new(Grid::new(3, 2, Topology::Square4, Wrap::None).unwrap());
    let short = GridError::Length { expected: 6, found: 5 };
    assert_eq!(
        imap.place(Footprint::square(1), &[(Distances::U16(&[0; 5]), 1)]),
        Err(short.clone())
    );
    assert_eq!(imap.reset(&[true; 5]), Err(short));
    assert_eq!(imap.place(Footprint::square(u32::MAX), &[]), Ok(None));
    imap.reset(&|pos: Pos| pos.x == 1).unwrap();
    assert_eq!(imap.unusable().to_string(), ".#.\n.#.\n");
}
