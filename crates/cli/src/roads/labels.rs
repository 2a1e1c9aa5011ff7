//! Room for the names of cities, clear of each other and of the cities.

use std::collections::BTreeMap;

use super::drawing::Point;

/// The most characters of a name that are shown.
const MAX_CHARS: usize = 24;
/// The viewer chooses the font, so widths are generous guesses for one of 11 pixels.
const NARROW: i32 = 7;
const WIDE: i32 = 11;
/// Half the height of a name, and half the side of a city's mark.
const HALF: i32 = 7;
/// No box is larger, so boxes that overlap have their centres in adjoining cells of this size.
const CELL: Point = Point(MAX_CHARS as i32 * WIDE + 2, 2 * HALF);

#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    half_width: i32,
}

pub(super) struct Labels {
    picture: Point,
    taken: BTreeMap<(i32, i32), Vec<Area>>,
}

impl Labels {
    pub(super) fn new(picture: Point, cities: impl Iterator<Item = Point>) -> Self {
        let mut labels = Self { picture, taken: BTreeMap::new() };
        cities.for_each(|centre| labels.take(Area { centre, half_width: HALF }));
        labels
    }

    /// The middle of the baseline for a [shortened](shorten) `name`, on the first side of `city`
    /// that has room.
    pub(super) fn place(&mut self, name: &str, Point(x, y): Point) -> Option<Point> {
        let is_narrow =
            |letter: char| letter < '\u{2000}' && !letter.is_uppercase() && !"mw".contains(letter);
        let width: i32 = name.chars().map(|c| if is_narrow(c) { NARROW } else { WIDE }).sum();
        let half_width = width / 2 + 1;
        let (up, aside, askew) = (2 * HALF, half_width + HALF, (half_width - HALF).max(0));
        let sides = [(0, -up), (0, up), (aside, 0), (-aside, 0)];
        let corners = [(askew, -up), (-askew, -up), (askew, up), (-askew, up)];
        let mut areas = (sides.into_iter().chain(corners))
            .map(|(dx, dy)| Area { centre: Point(x + dx, y + dy), half_width });
        let area = areas.find(|&area| self.is_free(area))?;
        self.take(area);
        Some(Point(area.centre.0, area.centre.1 + 4))
    }

    fn is_free(&self, Area { centre, half_width }: Area) -> bool {
        let (column, row) = cell(centre);
        let cells = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (column + dx, row + dy)));
        let is_apart = |other: &Area| {
            (other.centre.0 - centre.0).abs() >= other.half_width + half_width
                || (other.centre.1 - centre.1).abs() >= 2 * HALF
        };
        (half_width..=self.picture.0 - half_width).contains(&centre.0)
            && cells.filter_map(|cell| self.taken.get(&cell)).flatten().all(is_apart)
    }

    fn take(&mut self, area: Area) {
        self.taken.entry(cell(area.centre)).or_default().push(area);
    }
}

fn cell(Point(x, y): Point) -> (i32, i32) {
    (x.div_euclid(CELL.0), y.div_euclid(CELL.1))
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

    #[test]
    fn crowded_names_take_other_sides_until_there_is_no_room() {
        let cities = [0, 1, 2, 3, 4].map(|column| Point(500 + 28 * column, 100));
        let mut labels = Labels::new(Point(1000, 200), cities.into_iter());
        let name = shorten("Llanfairpwllgwyngyllgogerychwyrndrobwll");
        assert_eq!(name, "Llanfairpwllgwyngyllgog…");
        let places = cities[..3].iter().map(|&city| labels.place(&name, city));
        assert!(places.eq([Some(Point(500, 90)), Some(Point(528, 118)), None]));
    }

    #[test]
    fn a_name_stays_inside_the_picture() {
        let city = Point(20, 50);
        let mut labels = Labels::new(Point(400, 100), [city].into_iter());
        assert_eq!(labels.place("saintpetersburg", city), Some(Point(80, 54)));
    }
}
