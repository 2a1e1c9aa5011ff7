//! Angles, in whole numbers.

use grid::Topology;
use grid::span::Span;

/// Angles are in half degrees, since a cone's sides lie half its width from its facing.
const TURN: usize = 720;
const QUARTER: i64 = TURN as i64 / 4;
/// The sine of each angle, times 2^30.
static SINES: [i32; TURN] = sines();

#[derive(Clone, Copy)]
pub(crate) struct Cone {
    sides: [HalfPlane; 2],
    ahead: HalfPlane,
    is_reflex: bool,
}

impl Cone {
    pub(crate) fn new(topology: Topology, (facing, width): (i32, u32)) -> Self {
        let (facing, half) = (2 * i64::from(facing), i64::from(width));
        let around = |angle| HalfPlane::around(topology, angle);
        Self {
            sides: [around(facing - half + QUARTER), around(facing + half - QUARTER)],
            ahead: around(facing),
            is_reflex: half > QUARTER,
        }
    }

    #[inline]
    pub(crate) fn holds(&self, span: Span) -> bool {
        let [one, other] = self.sides.map(|side| side.holds(span));
        if self.is_reflex { one | other } else { one & other & self.ahead.holds(span) }
    }
}

/// The directions within a quarter turn of one.
#[derive(Clone, Copy)]
struct HalfPlane {
    across: i64,
    down: i64,
}

impl HalfPlane {
    /// More than rounding can take from a direction that lies just on the border.
    const SLACK: i64 = 4;

    fn around(topology: Topology, angle: i64) -> Self {
        let along = |unit: Span, angle: i64| {
            let length = (unit.quadruple_square(topology) << 56).isqrt() as i64;
            (i64::from(SINES[angle.rem_euclid(TURN as i64) as usize]) * length) >> 30
        };
        Self {
            across: along(Span::new(1, 0), angle + QUARTER),
            down: along(Span::new(0, 1), angle),
        }
    }

    #[inline]
    fn holds(self, span: Span) -> bool {
        let (across, down) = (i64::from(span.across), i64::from(span.down));
        across * self.across + down * self.down >= -Self::SLACK * (across.abs() + down.abs())
    }
}

/// By the Taylor series, with 48 bits after the point.
const fn sines() -> [i32; TURN] {
    const PI: i128 = 0x3_243F_6A88_85A3;
    let (mut sines, mut angle) = ([0; TURN], 0);
    while angle < TURN {
        let x = 2 * PI * angle as i128 / TURN as i128;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -((term * x) >> 48) * x / (((power + 1) * (power + 2)) << 48);
            power += 2;
        }
        sines[angle] = ((sum + (1 << 17)) >> 18) as i32;
        angle += 1;
    }
    sines
}
