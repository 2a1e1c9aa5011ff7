//! Positions as a map's file has them, and as its grid does.

use anyhow::{Result, ensure};
use grid::{Grid, Layer, Layout, Pos, Topology, Wrap};

/// The longest side of a map that is printed for a person.
const PRINTED_SIDE: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) layout: Layout,
    /// The file's position for the top left tile.
    pub(crate) origin: Pos,
}

impl From<Grid> for Frame {
    fn from(grid: Grid) -> Self {
        Self { layout: grid.into(), origin: Pos::new(0, 0) }
    }
}

impl Frame {
    pub(crate) const fn size(self) -> (u32, u32) {
        (self.layout.columns(), self.layout.rows())
    }

    /// The grid's tile for a position of the file. One that is off the map is refused, even where
    /// it would wrap onto it.
    pub(crate) fn locate(self, own: Pos) -> Result<Pos> {
        let (Self { layout, origin }, (width, height)) = (self, self.size());
        let pos = layout.pos(own.x.saturating_sub(origin.x), own.y.saturating_sub(origin.y));
        let from =
            || if origin == Pos::new(0, 0) { String::new() } else { format!(" from {origin}") };
        ensure!(
            layout.grid().normalize(pos) == Some(pos),
            "{own} is off this {width}x{height} map{}",
            from()
        );
        Ok(pos)
    }

    /// The file's position for a tile of the grid.
    pub(crate) fn own(self, pos: Pos) -> Pos {
        let (column, row) = self.layout.column_row(pos);
        self.origin.offset(column, row)
    }

    /// The same, for JSON.
    pub(crate) fn pair(self, pos: Pos) -> [i32; 2] {
        let Pos { x, y } = self.own(pos);
        [x, y]
    }

    /// The grid's tiles, by the file's rows.
    pub(crate) fn tiles(self) -> impl Iterator<Item = Pos> + Clone {
        self.sheet().tiles().map(move |Pos { x, y }| self.layout.pos(x, y))
    }

    /// A value for each of the grid's tiles, laid out as in the file.
    pub(crate) fn arrange<T>(self, mut value: impl FnMut(Pos) -> T) -> Layer<T> {
        Layer::from_fn(self.sheet(), |Pos { x, y }| value(self.layout.pos(x, y)))
    }

    pub(crate) fn fits_a_terminal(self) -> bool {
        self.layout.columns().max(self.layout.rows()) <= PRINTED_SIDE
    }

    fn sheet(self) -> Grid {
        let (width, height) = self.size();
        Grid::new(width, height, Topology::Square4, Wrap::None).expect("the grid is as large")
    }
}

pub(crate) fn position(text: &str) -> Result<Pos, &'static str> {
    let number = |part: &str| part.trim().parse().ok();
    let pos = text.split_once(',').and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)));
    pos.ok_or("a position is two whole numbers, such as 12,40")
}
