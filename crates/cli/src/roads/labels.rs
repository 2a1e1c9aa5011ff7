//! Room for the names of cities, clear of each other, of the cities and of the plans.

use std::collections::BTreeMap;

use super::drawing::Point;

/// The most characters of a name that are shown.
const MAX_CHARS: usize = 24;
/// The viewer chooses the font, so widths are generous guesses for one of 11 pixels.
const NARROW: i32 = 7;
const WIDE: i32 = 11;
/// Half the height of a line.
const HALF: i32 = 7;
/// No box is larger, so boxes that overlap have their centres in adjoining cells of this size.
const CELL: Point = Point(MAX_CHARS as i32 * WIDE + 2, 4 * HALF);

#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    /// Half its width and height.
    half: Point,
}

pub(super) struct Labels {
    picture: Point,
    taken: BTreeMap<(i32, i32), Vec<Area>>,
}

impl Labels {
    pub(super) const fn new(picture: Point) -> Self {
        Self { picture, taken: BTreeMap::new() }
    }

    /// Keeps names off a box, of which `half` is half the width and height.
    pub(super) fn keep_clear(&mut self, centre: Point, half: Point) {
        self.take(Area { centre, half });
    }

    /// Takes such a box if it is free, and says whether it was.
    pub(super) fn claim(&mut self, centre: Point, half: Point) -> bool {
        let is_free = self.is_free(Area { centre, half });
        if is_free {
            self.keep_clear(centre, half);
        }
        is_free
    }

    /// The middles of the baselines for one or two [shortened](shorten) `lines`, on the nearest side
    /// of `city` that has room; none if no side has.
    pub(super) fn place(&mut self, lines: &[&str], Point(x, y): Point) -> Vec<Point> {
        let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0);
        let half = Point(width / 2 + 1, HALF * lines.len() as i32);
        let around = |gap: i32| {
            let (up, aside, askew) = (half.1 + gap, half.0 + gap, (half.0 - HALF).max(0));
            let sides = [(0, -up), (0, up), (aside, 0), (-aside, 0)];
            let corners = [askew, aside].map(|dx| [(dx, -up), (-dx, -up), (dx, up), (-dx, up)]);
            sides.into_iter().chain(corners.into_iter().flatten())
        };
        let offsets = [HALF, 12, 15].into_iter().flat_map(around);
        let mut areas = offsets.map(|(dx, dy)| Area { centre: Point(x + dx, y + dy), half });
        let Some(area) = areas.find(|&area| self.is_free(area)) else { return Vec::new() };
        self.take(area);
        let first = area.centre.1 - half.1 + HALF + 4;
        (0..lines.len() as i32)
            .map(|line| Point(area.centre.0, first + line * (2 * HALF - 1)))
            .collect()
    }

    fn is_free(&self, Area { centre, half }: Area) -> bool {
        let (column, row) = cell(centre);
        let cells = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (column + dx, row + dy)));
        let is_apart = |other: &Area| {
            (other.centre.0 - centre.0).abs() >= other.half.0 + half.0
                || (other.centre.1 - centre.1).abs() >= other.half.1 + half.1
        };
        (half.0..=self.picture.0 - half.0).contains(&centre.0)
            && cells.filter_map(|cell| self.taken.get(&cell)).flatten().all(is_apart)
    }

    fn take(&mut self, area: Area) {
        self.taken.entry(cell(area.centre)).or_default().push(area);
    }
}

fn cell(Point(x, y): Point) -> (i32, i32) {
    (x.div_euclid(CELL.0), y.div_euclid(CELL.1))
}

/// The pixels that `text` takes, at most.
pub(super) fn width_of(text: &str) -> i32 {
    let is_narrow =
        |letter: char| letter < '\u{2000}' && !letter.is_uppercase() && !"mw".contains(letter);
    text.chars().map(|letter| if is_narrow(letter) { NARROW } else { WIDE }).sum()
}

/// `name`, cut to the length that is shown.
pub(super) fn shorten(name: &str) -> String {
    if name.chars().count() > MAX_CHARS {
        format!("{name:.*}…", MAX_CHARS - 1)
    } else {
        name.into()
    }
}

#[cfg(test)]
mod tests {
    use super::{Labels, Point, shorten};

    fn among(picture: Point, cities: &[Point]) -> Labels {
        let mut labels = Labels::new(picture);
        for &city in cities {
            labels.keep_clear(city, Point(7, 7));
        }
        labels
    }

    #[test]
    fn crowded_names_take_other_sides_until_there_is_no_room() {
        let cities = [0, 1, 2, 3, 4].map(|column| Point(500 + 28 * column, 100));
        let mut labels = among(Point(1000, 200), &cities);
        let name = shorten("Llanfairpwllgwyngyllgogerychwyrndrobwll");
        assert_eq!(name, "Llanfairpwllgwyngyllgog…");
        let places = cities[..3].iter().map(|&city| labels.place(&[&name], city).pop());
        assert!(places.eq([Some(Point(500, 90)), Some(Point(528, 118)), None]));
    }

    #[test]
    fn a_name_stays_inside_the_picture() {
        let city = Point(20, 50);
        assert_eq!(
            among(Point(400, 100), &[city]).place(&["saintpetersburg"], city),
            [Point(80, 54)]
        );
    }

    #[test]
    fn a_name_keeps_off_a_planned_tile() {
        let city = Point(200, 50);
        let mut labels = among(Point(400, 100), &[city]);
        labels.keep_clear(Point(200, 22), Point(15, 12));
        assert_eq!(labels.place(&["Herat"], city), [Point(200, 68)]);
    }
}
