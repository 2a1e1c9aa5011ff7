//! How many watchers see each tile, counted for 64 tiles at a time.

use alloc::{vec, vec::Vec};

use grid::{Grid, Pos, Rect, TileSet};

use crate::window::{Window, low_bits};

#[derive(Clone)]
pub(super) struct Tally {
    /// For each 64 tiles, a word with the lowest bits of their counts, one with the next bits, and so on.
    counts: Vec<u64>,
    /// The bits of a count. There are more once one would overflow.
    digits: usize,
    pub(super) visible: TileSet,
    pub(super) explored: TileSet,
}

impl Tally {
    pub(super) fn new(grid: Grid) -> Self {
        let (none, counts) = (TileSet::new(grid), vec![0; grid.area().div_ceil(64)]);
        Self { counts, digits: 1, visible: none.clone(), explored: none }
    }

    /// Counts the view `new` in place of `old`.
    pub(super) fn exchange(&mut self, old: &Window, new: &Window) {
        if let Some(both) = around_both(old.bounds(), new.bounds()) {
            self.exchange_within(both, old, new);
        } else {
            self.exchange_within(old.bounds(), old, &Window::default());
            self.exchange_within(new.bounds(), &Window::default(), new);
        }
    }

    fn exchange_within(
        &mut self,
        Rect { origin, width, height }: Rect,
        old: &Window,
        new: &Window,
    ) {
        for x in (origin.x..origin.x + width as i32).step_by(64) {
            let (was, is) = (old.strip(x), new.strip(x));
            for y in origin.y..origin.y + height as i32 {
                let was = was(y);
                self.count_row(Pos::new(x, y), was ^ is(y), was);
            }
        }
    }

    /// Counts the `changed` tiles from `first` to the right: down if they are among `old`, or else up.
    #[inline]
    fn count_row(&mut self, first: Pos, mut changed: u64, old: u64) {
        let grid = self.visible.grid();
        while changed != 0 {
            let skipped = changed.trailing_zeros();
            let Some(tile) = grid.normalize(Pos::new(first.x + skipped as i32, first.y)) else {
                return;
            };
            let index = tile.y as usize * grid.width() as usize + tile.x as usize;
            let (group, bit) = (index / 64, index as u32 % 64);
            let piece = changed >> skipped & low_bits((64 - bit).min(grid.width() - tile.x as u32));
            self.count(group, piece << bit, old >> skipped << bit);
            changed ^= piece << skipped;
        }
    }

    #[inline]
    fn count(&mut self, group: usize, changed: u64, down: u64) {
        let (mut carry, mut seen) = (changed, 0);
        for digit in &mut self.counts[group * self.digits..][..self.digits] {
            (*digit, carry) = (*digit ^ carry, carry & (*digit ^ down));
            seen |= *digit;
        }
        if carry != 0 {
            self.add_digit();
            self.counts[(group + 1) * self.digits - 1] = carry;
        }
        self.visible.change_group(group, |_| seen | carry);
        self.explored.change_group(group, |explored| explored | changed);
    }

    #[cold]
    fn add_digit(&mut self) {
        let groups = self.counts.chunks_exact(self.digits);
        self.counts = groups.flat_map(|digits| digits.iter().copied().chain([0])).collect();
        self.digits += 1;
    }
}

/// The box round both, if the move from one to the other is short.
fn around_both(one: Rect, other: Rect) -> Option<Rect> {
    let axis = |starts: [i32; 2], lengths: [u32; 2]| {
        let first = starts[0].min(starts[1]);
        let end = (starts[0] + lengths[0] as i32).max(starts[1] + lengths[1] as i32);
        Some((first, (end - first) as u32)).filter(|&(_, length)| length < lengths[0] + lengths[1])
    };
    let (x, width) = axis([one.origin.x, other.origin.x], [one.width, other.width])?;
    let (y, height) = axis([one.origin.y, other.origin.y], [one.height, other.height])?;
    Some(Rect::new(Pos::new(x, y), width, height))
}
