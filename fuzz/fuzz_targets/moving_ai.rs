//! The two text formats of `grid`: Moving AI maps and pictures.
#![no_main]

use gradients::{Layer, TileSet, Topology, Wrap};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(obstacles) = TileSet::from_moving_ai(text) {
        assert!(obstacles.grid().area() <= text.len());
        let picture = Layer::parse(&obstacles.to_string(), Topology::Square8, Wrap::None).unwrap();
        assert_eq!(picture.select(|&tile| tile == '#'), obstacles);
    }
    if let Ok(picture) = Layer::parse(text, Topology::Hex, Wrap::Both) {
        assert!(picture.grid().area() <= text.len());
    }
});
