//! Pictures of maps, with a pixel for each tile.

use std::path::Path;

use anyhow::Result;
use routes::{Grid, Pos, Rect};

use crate::map::Frame;
use crate::output;

pub(crate) type Colour = [u8; 3];

pub(crate) const START: Colour = [0, 170, 255];
pub(crate) const OBSTACLE: Colour = [14, 16, 22];
pub(crate) const CUT_OFF: Colour = [96, 102, 112];

/// The pixels that mark `pos`. A single one would be lost on a large map.
pub(crate) fn spot(grid: Grid, pos: Pos) -> Rect {
    Rect::square(pos, 1).padded((grid.width().min(grid.height()) / 200).min(4))
}

pub(crate) fn write(path: &Path, frame: Frame, colour: impl FnMut(Pos) -> Colour) -> Result<()> {
    let mut file = Vec::new();
    let (width, height) = frame.size();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&frame.tiles().flat_map(colour).collect::<Vec<_>>())?;
    writer.finish()?;
    output::write(path, file)
}
