//! Reading Moving AI maps.

use grid::{MovingAiError, MovingAiMap, TileSet};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}\r\n", MAP.replace('\n', " \r\n"));
    for text in [MAP, MAP.trim_end(), &MAP.replace(' ', "\t"), &windows, &MAP.replace('\n', "\r")] {
        assert_eq!(TileSet::from_moving_ai(text).unwrap().to_string(), "...#\n###.\n");
    }
}

#[test]
fn a_bad_map_gets_a_message_that_names_the_cause() {
    for (right, wrong, message) in [
        ("type octile\n", "", "a Moving AI map's header needs the line `type octile`"),
        (
            "octile",
            "hex",
            "the map's type is \"hex\", and only `octile` and `octile-corner` are read",
        ),
        ("width 4", "width four", "a Moving AI map's header needs the line `width <columns>`"),
        (
            "height 2",
            "height 9999999",
            "the map has 2 rows, but the header gives a height of 9999999",
        ),
        ("height 2", "height 0", "a 4x0 map must have between 1 and 268435456 tiles"),
        ("OTW.", "OTW", "line 6 has 3 tiles, but the header gives a width of 4"),
        (".GS@", ".é.@", "line 5 has the tile 'é', which is none of . G S E @ O T W"),
    ] {
        assert_eq!(
            TileSet::from_moving_ai(&MAP.replace(right, wrong)).unwrap_err().to_string(),
            message
        );
    }
}

#[test]
fn small_letters_and_stations_are_read_and_water_is_told_from_walls() {
    let map = MovingAiMap::parse(&MAP.replace(".GS@", "Egst").replace("OTW", "oTw")).unwrap();
    assert_eq!(map.walls().to_string(), "...#\n##..\n");
    assert_eq!(map.water().to_string(), "....\n..#.\n");
}

/// Low ground on the left and high ground on the right, with a ramp in the middle row.
const HILL: &str =
    "type octile-corner\nheight 4\nwidth 4\nmap\n2233\n2233\n2233\n2233\nGGGO\nGgGO\nGGTO\nOOOO\n";

#[test]
fn only_a_ramp_leads_up_a_cliff() {
    let map = MovingAiMap::parse(HILL).unwrap();
    assert_eq!(map.walls().to_string(), "...\n...\n..#\n");
    let grid = map.walls().grid();
    let edges = grid.tiles().flat_map(|pos| [(pos, pos.offset(1, 0)), (pos.offset(0, 1), pos)]);
    let cliffs = edges.filter(|&(one, other)| map.is_cliff(one, other));
    let cliffs: Vec<_> = cliffs.map(|(one, other)| [one.x, one.y, other.x, other.y]).collect();
    assert_eq!(cliffs, [[1, 0, 2, 0], [1, 1, 1, 0], [1, 2, 1, 1], [1, 2, 2, 2]]);
    assert_eq!(TileSet::from_moving_ai(HILL), Err(MovingAiError::Cliffs));
}

#[test]
fn a_fault_in_the_heights_names_the_type() {
    for text in [MAP.replace("octile", "octile-corner"), HILL.replacen("22", "2G", 1)] {
        assert!(MovingAiMap::parse(&text).unwrap_err().to_string().contains("`octile-corner`"));
    }
}
