use grid::{Distances, Grid, Pos, Tiles};

/// Where a field starts. Whatever converts to [`Tiles`] gives sources that start at 0.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a>(pub(crate) Form<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form<'a> {
    Tiles(Tiles<'a>),
    Valued(&'a [(Pos, i32)]),
    Fleeing { grid: Grid, distances: Distances<'a>, percent: u32 },
}

impl<'a> Sources<'a> {
    /// Sources with starting values; the lower the value, the stronger the pull. Of several on one
    /// tile the lowest counts.
    pub const fn valued(sources: &'a [(Pos, i32)]) -> Self {
        Self(Form::Valued(sources))
    }
}

impl<'a, T: Into<Tiles<'a>>> From<T> for Sources<'a> {
    fn from(tiles: T) -> Self {
        Self(Form::Tiles(tiles.into()))
    }
}
