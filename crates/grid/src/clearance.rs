use alloc::vec::Vec;

use crate::{Pos, TileSet};

/// Where a rectangle fits between obstacles, found for 64 tiles at a time in a reusable buffer.
///
/// A rectangle fits at an origin if it covers no obstacle, stays on the map and does not meet
/// itself across a seam. An empty one fits nowhere.
#[derive(Clone, Debug, Default)]
pub struct Clearance {
    /// Rows of `stride` words, each continued past its seam, and then the rows past the last.
    words: Vec<u64>,
    /// Where the next `words` are made.
    spare: Vec<u64>,
    stride: usize,
    rows: usize,
}

impl Clearance {
    /// Finds the origins at which `width` by `height` tiles fit between `obstacles`.
    pub fn measure(&mut self, obstacles: &TileSet, width: u32, height: u32) {
        let grid = obstacles.grid();
        self.rows = 0;
        if !(1..=grid.width()).contains(&width) || !(1..=grid.height()).contains(&height) {
            return;
        }
        let (width, height) = (width as usize, height as usize);
        self.load_free_tiles(obstacles, width - 1, height - 1);
        for shift in doublings(width) {
            self.intersect_with_later(shift);
        }
        for shift in doublings(height) {
            self.intersect_with_later(shift * self.stride * 64);
        }
    }

    /// The fitting origins of row `y`: column `x` is bit `x % 64` of word `x / 64`. Missing words
    /// and bits past the last column are 0.
    #[inline]
    pub fn row(&self, y: usize) -> &[u64] {
        if y < self.rows { &self.words[y * self.stride..][..self.stride] } else { &[] }
    }

    /// The fitting origins, row by row.
    pub fn origins(&self) -> impl Iterator<Item = Pos> + '_ {
        (0..self.rows).flat_map(move |y| {
            self.row(y).iter().zip((0..).step_by(64)).flat_map(move |(&word, x)| {
                let rests = core::iter::successors(Some(word), |w| Some(w & w.wrapping_sub(1)));
                let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
                bits.map(move |bit| Pos::new(x + bit as i32, y as i32))
            })
        })
    }

    fn load_free_tiles(&mut self, obstacles: &TileSet, more_columns: usize, more_rows: usize) {
        let grid = obstacles.grid();
        let columns = grid.width() as usize;
        // A spare bit ends each row, so that no run of free tiles leads into the next.
        let stride = (columns + more_columns) / 64 + 1;
        (self.stride, self.rows) = (stride, grid.height() as usize);
        self.words.clear();
        self.words.resize((self.rows + more_rows) * stride, 0);
        let wrapped = if grid.wrap().x() { more_columns } else { 0 };
        for (y, row) in self.words.chunks_exact_mut(stride).take(self.rows).enumerate() {
            if usize::BITS == 64 && columns.is_multiple_of(64) {
                let words = &obstacles.words()[y * columns / 64..][..columns / 64];
                row.iter_mut().zip(words).for_each(|(free, &word)| *free = !word as u64);
            } else {
                for (x, free) in (0..columns).step_by(64).zip(&mut *row) {
                    *free = !obstacles.bits_from(y * columns + x) & low_bits(columns - x);
                }
            }
            for x in (0..wrapped).step_by(64) {
                let (free, to) = (row[x / 64] & low_bits(wrapped - x), columns + x);
                row[to / 64] |= free << (to % 64);
                if let Some(next) = row.get_mut(to / 64 + 1) {
                    *next |= free >> 1 >> (63 - to % 64);
                }
            }
        }
        if grid.wrap().y() {
            self.words.copy_within(..more_rows * stride, self.rows * stride);
        }
    }

    /// Keeps a bit only if the one `shift` places later is set too.
    fn intersect_with_later(&mut self, shift: usize) {
        let (skip, bits, length) = (shift / 64, shift % 64, self.words.len());
        self.words.resize(length + skip + 1, 0);
        let (own, later) = (&self.words[..length], &self.words[skip..]);
        self.spare.clear();
        if bits == 0 {
            self.spare.extend(own.iter().zip(later).map(|(own, later)| own & later));
        } else {
            let later =
                later.iter().zip(&later[1..]).map(|(low, high)| low >> bits | high << (64 - bits));
            self.spare.extend(own.iter().zip(later).map(|(own, later)| own & later));
        }
        core::mem::swap(&mut self.words, &mut self.spare);
    }
}

/// The shifts that grow a run of one tile to `length`, at most doubling it each time.
fn doublings(length: usize) -> impl Iterator<Item = usize> {
    let runs = core::iter::successors(Some(1), |run| Some(run * 2));
    runs.take_while(move |&run| run < length).map(move |run| run.min(length - run))
}

fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
