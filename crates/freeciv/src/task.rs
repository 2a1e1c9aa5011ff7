//! The worker tasks in a save.

use grid::Pos;

use crate::Error;
use crate::syntax::{Cell, Section};

/// The columns of the table `task`.
pub(crate) const COLUMNS: [&str; 6] = ["city", "y", "x", "activity", "target", "want"];

/// A city's request for work on a tile.
#[derive(Clone, Debug)]
pub(crate) struct Task<Text = String> {
    pub(crate) city: u32,
    pub(crate) pos: Pos,
    pub(crate) activity: Text,
    pub(crate) target: Text,
    pub(crate) want: i32,
}

impl Task {
    pub(crate) fn borrowed(&self) -> Task<&str> {
        let Self { city, pos, ref activity, ref target, want } = *self;
        Task { city, pos, activity, target, want }
    }

    pub(crate) fn read_all(player: &Section) -> Result<Vec<Self>, Error> {
        let read = |[city, y, x, activity, target, want]: &[Cell; 6]| {
            Ok(Self {
                city: city.number()?,
                pos: read_pos(x, y)?,
                activity: activity.text()?.into(),
                target: target.optional().unwrap_or("-").into(),
                want: want.number_or(1)?,
            })
        };
        player.rows("task", COLUMNS)?.iter().map(read).collect()
    }
}

pub(crate) fn read_pos(x: &Cell, y: &Cell) -> Result<Pos, Error> {
    Ok(Pos::new(x.number()?, y.number()?))
}
