//! Tables for a terminal.

use std::fmt::{self, Display};

/// A column of names, then columns of figures.
#[derive(Debug)]
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn new(headings: impl IntoIterator<Item = impl Display>) -> Self {
        Self(vec![headings.into_iter().map(printable).collect()])
    }

    pub(crate) fn row(
        &mut self,
        name: impl Display,
        figures: impl IntoIterator<Item = impl Display>,
    ) {
        self.0.push(
            [printable(name)].into_iter().chain(figures.into_iter().map(printable)).collect(),
        );
    }
}

/// A name from a file, without the characters that would command a terminal.
pub(crate) fn printable(name: impl Display) -> String {
    name.to_string().replace(char::is_control, "\u{fffd}")
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell: &String| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(width).collect();
        for row in &self.0 {
            write!(f, "{:1$}", row[0], widths[0])?;
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                write!(f, "  {cell:>width$}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
