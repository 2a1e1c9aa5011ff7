//! Straight lines on a flat map of squares with even costs. Most short trips are nothing but one.

use core::hint::select_unpredictable;

use grid::{Corners, Pos};

use crate::map::{Bits, Chart, Ground, Leg};

/// A word shows so many tiles of a run, and one before and after them.
const SHOWN: u32 = 62;

#[derive(Clone, Copy)]
pub(super) struct Line {
    from: Pos,
    legs: [Leg; 2],
    offsets: [(i32, i32); 2],
}

impl Line {
    #[inline]
    pub(super) fn new(chart: &Chart, from: Pos, to: Pos) -> Self {
        let legs = chart.lattice().legs((to.x - from.x, to.y - from.y));
        let offsets = legs.map(|leg| chart.lattice().offsets(from)[leg.direction % 8]);
        Self { from, legs, offsets }
    }

    /// About how many steps come before one that is barred, if any is.
    ///
    /// Steps of the second leg make runs along a row or a column, which are checked a word at a time.
    #[inline]
    pub(super) fn snag(&self, chart: &Chart) -> Option<usize> {
        let [turning, running] = self.offsets;
        let (bits, from, (drift, shift), along) = match &chart.columns {
            Some(columns) if running.0 == 0 => {
                (columns, Pos::new(self.from.y, self.from.x), (turning.1, turning.0), running.1)
            }
            _ => (&chart.rows, self.from, turning, running.0),
        };
        let corners = if drift == 0 { Corners::Cut } else { chart.lattice().corners };
        let turn = drift as isize + shift as isize * bits.stride() as isize;
        match along + drift {
            0.. => self.snag_towards::<true>(bits, bits.index(from), turn, corners),
            _ => self.snag_towards::<false>(bits, bits.index(from), turn, corners),
        }
    }

    /// The same from the bit `at`, with runs towards the `END` of a row or its beginning. A step of
    /// the first leg adds `turn`.
    #[inline]
    fn snag_towards<const END: bool>(
        &self,
        bits: &Bits,
        mut at: usize,
        turn: isize,
        corners: Corners,
    ) -> Option<usize> {
        let (turns, steps) = (self.legs[0].steps, self.legs[0].steps + self.legs[1].steps);
        let divided = |count: u32| {
            (count.checked_div(turns).unwrap_or(0), count.checked_rem(turns).unwrap_or(0))
        };
        // The step that ends this run, as `mix` has it, and the remainder of that division.
        let (mut next, mut rest) = divided((steps - steps / 2 + turns).saturating_sub(1));
        let (gap, extra) = divided(steps);
        let open_sides = match corners {
            Corners::BothOpen => 2,
            Corners::OneOpen => 1,
            _ => 0,
        };
        let (mut done, mut was_open) = (0, 2);
        for left in (0..=turns).rev() {
            let count = if left == 0 { steps + 1 } else { next } - done;
            let (is_open, before, after) = run::<END>(bits, at, count);
            if !is_open || was_open + before < open_sides {
                return Some(done as usize);
            }
            at = if END { at + (count - 1) as usize } else { at - (count - 1) as usize }
                .wrapping_add_signed(turn);
            (done, was_open, rest) = (next, after, rest + extra);
            next += gap + u32::from(rest >= turns);
            rest = select_unpredictable(rest >= turns, rest.wrapping_sub(turns), rest);
        }
        None
    }

    #[inline]
    pub(super) fn tiles(self) -> impl Iterator<Item = Pos> {
        // Both coordinates move with one addition.
        let packed = |(x, y): (i32, i32)| (i64::from(y) << 32) + i64::from(x);
        let (mut at, [one, other]) = (packed((self.from.x, self.from.y)), self.offsets.map(packed));
        mix(self.legs).map(move |is_first| {
            at += select_unpredictable(is_first, one, other);
            Pos::new(at as i32, (at >> 32) as i32)
        })
    }
}

/// Whether `count` bits from `at` on are all set, and the bits before and after them.
#[inline]
fn run<const END: bool>(bits: &Bits, at: usize, count: u32) -> (bool, u32, u32) {
    let lowest = if END { at } else { at + 1 - count as usize };
    let (is_open, below, above) = if count <= SHOWN {
        let word = bits.window(lowest - 1);
        ((!word >> 1).trailing_zeros() >= count, word & 1 == 1, word >> (count + 1) & 1 == 1)
    } else {
        let has_no_gap = |done: u32| {
            bits.window(lowest + done as usize).trailing_ones() >= (count - done).min(64)
        };
        (
            (0..count).step_by(64).all(has_no_gap),
            bits.at(lowest - 1),
            bits.at(lowest + count as usize),
        )
    };
    if END { (is_open, below.into(), above.into()) } else { (is_open, above.into(), below.into()) }
}

/// For each step of a line whose two legs are evenly mixed, whether it belongs to the first.
#[inline]
pub(super) fn mix([one, other]: [Leg; 2]) -> impl Iterator<Item = bool> {
    let steps = one.steps + other.steps;
    let mut owed = steps / 2;
    (0..steps).map(move |_| {
        owed += one.steps;
        let is_first = owed >= steps;
        owed = select_unpredictable(is_first, owed.wrapping_sub(steps), owed);
        is_first
    })
}
