//! The cheapest way to give each row a column of its own, by shortest augmenting paths.

use alloc::{vec, vec::Vec};

/// The column of each row. There are at least as many `columns` as `rows`.
pub(super) fn solve(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<usize> {
    let mut matching = Matching {
        column_of: vec![0; rows],
        row_of: vec![None; columns],
        prices: vec![0; columns],
        reach: vec![(0, 0); columns],
        unseen: Vec::new(),
    };
    (0..rows).for_each(|row| matching.add(row, &cost));
    matching.column_of
}

struct Matching {
    column_of: Vec<usize>,
    row_of: Vec<Option<usize>>,
    /// With these added, every row has a column that is cheapest for it.
    prices: Vec<i64>,
    /// For each column, what it costs to free it for the new row, and the row that would take it.
    reach: Vec<(i64, usize)>,
    /// All columns; those that the search has settled are moved to the end.
    unseen: Vec<usize>,
}

impl Matching {
    fn add(&mut self, new: usize, cost: &impl Fn(usize, usize) -> i64) {
        self.reach.fill((i64::MAX, new));
        self.unseen.clear();
        self.unseen.extend(0..self.prices.len());
        let (mut row, mut offset, mut left) = (new, 0, self.unseen.len());
        let free = loop {
            let nearest = self.relax(row, offset, left, cost);
            left -= 1;
            self.unseen.swap(nearest, left);
            let column = self.unseen[left];
            let Some(owner) = self.row_of[column] else { break column };
            (row, offset) =
                (owner, self.reach[column].0 - cost(owner, column) - self.prices[column]);
        };
        for &column in &self.unseen[left..] {
            self.prices[column] += self.reach[free].0 - self.reach[column].0;
        }
        self.shift(free, new);
    }

    /// Offers the first `left` unseen columns to `row`, and returns where the nearest of them is.
    fn relax(
        &mut self,
        row: usize,
        offset: i64,
        left: usize,
        cost: &impl Fn(usize, usize) -> i64,
    ) -> usize {
        let mut nearest = (i64::MAX, 0);
        for (at, &column) in self.unseen[..left].iter().enumerate() {
            let (offer, reach) =
                (offset + cost(row, column) + self.prices[column], &mut self.reach[column]);
            if offer < reach.0 {
                *reach = (offer, row);
            }
            if reach.0 < nearest.0 || (reach.0 == nearest.0 && self.row_of[column].is_none()) {
                nearest = (reach.0, at);
            }
        }
        nearest.1
    }

    /// Moves each row on the path one column on, from the `free` one back to the `new` row.
    fn shift(&mut self, mut free: usize, new: usize) {
        loop {
            let row = self.reach[free].1;
            self.row_of[free] = Some(row);
            free = core::mem::replace(&mut self.column_of[row], free);
            if row == new {
                return;
            }
        }
    }
}
