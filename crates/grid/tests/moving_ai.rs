//! Reading Moving AI maps.

use grid::TileSet;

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
        ("width 4", "width four", "a Moving AI map's header needs the line `width <columns>`"),
        (
            "height 2",
            "height 9999999",
            "the map has 2 rows, but the header gives a height of 9999999",
        ),
        ("height 2", "height 0", "a 4x0 map must have between 1 and 268435456 tiles"),
        ("OTW.", "OTW", "line 6 has 3 tiles, but the header gives a width of 4"),
        (".GS@", ".é.@", "line 5 has the tile 'é', which is none of . G S @ O T W"),
    ] {
        assert_eq!(
            TileSet::from_moving_ai(&MAP.replace(right, wrong)).unwrap_err().to_string(),
            message
        );
    }
}
