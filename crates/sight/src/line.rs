//! The rules of [`Sight`], followed along one line.

use grid::span::{Lean, Line, Span};
use grid::{Grid, GridError, Pos};

use crate::cone::Cone;
use crate::eye::Eye;
use crate::range::Range;
use crate::rules::{Sight, has_diagonals, lines_of};

/// Whether `eye` sees `target`: just when its [`View`](crate::View) holds that tile, but in time for
/// the one line. The eye may be a plain [`Pos`].
///
/// ```
/// use sight::{Grid, Pos, Sight, Topology, Wrap, sees};
///
/// let grid = Grid::new(9, 1, Topology::Square8, Wrap::None)?;
/// let smoke = |pos: Pos| u32::from(pos.x >= 3);
/// let sight = Sight::new().cover(&smoke, 2);
/// assert!(sees(grid, sight, Pos::new(0, 0), Pos::new(5, 0))?);
/// assert!(!sees(grid, sight, Pos::new(0, 0), Pos::new(6, 0))?);
/// # Ok::<(), sight::GridError>(())
/// ```
///
/// # Errors
/// If an end is off the map, or the opaque tiles are not of `grid`.
pub fn sees(grid: Grid, sight: Sight, eye: impl Into<Eye>, target: Pos) -> Result<bool, GridError> {
    let eye = eye.into();
    sight.opaque.check(grid)?;
    let range = Range::new(grid, eye)?;
    let target = grid.normalize(target).ok_or(GridError::OffMap(target))?;
    let cone = eye.cone.map(|cone| Cone::new(grid.topology(), cone));
    Ok(range.ways_to(target).any(|span| {
        range.holds(span)
            && cone.is_none_or(|cone| cone.holds(span))
            && Tracer { grid, sight: &sight }.sees(range.centre, span)
    }))
}

/// Positions here are not wrapped.
pub(crate) struct Tracer<'a> {
    pub(crate) grid: Grid,
    pub(crate) sight: &'a Sight<'a>,
}

impl Tracer<'_> {
    pub(crate) fn sees(&self, from: Pos, span: Span) -> bool {
        let (line, to) = (Line::new(lines_of(self.grid), span), self.after(from, span));
        let onward = |to| self.stand_ins(to, line, -1);
        self.stand_ins(from, line, 1).any(|(start, near)| {
            onward(to).any(|(end, far)| {
                let counts = [0, 1].map(|step| line.counts[step] - near[step] - far[step]);
                counts[0].min(counts[1]) >= 0 && self.is_clear(start, end, Line { counts, ..line })
            })
        })
    }

    /// An end of `line` and, if that is opaque, the open tiles one step along it; each with the steps
    /// that it saves.
    fn stand_ins(&self, end: Pos, line: Line, sign: i32) -> impl Iterator<Item = (Pos, [i32; 2])> {
        let steps = line.steps.into_iter().zip([[1, 0], [0, 1]]);
        let others = steps.filter_map(move |(step, saved)| {
            let next = self.is_opaque(end).then(|| self.after(end, step * sign))?;
            (!self.is_opaque(next) && self.passes(end, step * sign, false)).then_some((next, saved))
        });
        [(end, [0, 0])].into_iter().chain(others)
    }

    fn is_clear(&self, from: Pos, to: Pos, line: Line) -> bool {
        let follow = |lean| self.follow(from, to, line, lean).is_some();
        follow(Lean::First) || line.has_ties() && follow(Lean::Second)
    }

    /// `None` where the line is hidden.
    fn follow(&self, from: Pos, to: Pos, line: Line, lean: Lean) -> Option<()> {
        let Self { grid, sight } = *self;
        let (length, shuts_gaps) = (i64::from(line.length()), sight.shuts_gaps(grid));
        let level = |end| {
            let (ground, eye_level) = sight.heights?;
            Some(i64::from(ground(grid.normalize(end)?)) + i64::from(eye_level))
        };
        let (near, far) = level(from).zip(level(to)).unwrap_or_default();
        let (mut pos, mut density) = (from, 0);
        for (done, step) in (1..).zip(line.walk(lean)) {
            self.passes(pos, step, shuts_gaps).then_some(())?;
            if done == length {
                break;
            }
            pos = self.after(pos, step);
            let tile = grid.normalize(pos).filter(|&tile| !sight.opaque.holds(grid, tile))?;
            let rises = sight.heights.is_some_and(|(ground, _)| {
                i64::from(ground(tile)) * length > near * (length - done) + far * done
            });
            let is_dense = sight.cover.is_some_and(|(own, most)| {
                density += u64::from(own(tile));
                density > most.into()
            });
            (!rises && !is_dense).then_some(())?;
        }
        Some(())
    }

    /// Whether sight gets from `from` to its neighbour by `step`.
    #[inline]
    fn passes(&self, from: Pos, step: Span, shuts_gaps: bool) -> bool {
        if self.sight.edges.is_none() && !shuts_gaps {
            return true;
        }
        let to = self.after(from, step);
        let Some(sides) = self.sides_of(step) else { return !self.hides(from, to) };
        let sides = sides.map(|side| self.after(from, side));
        let is_free = |&side: &Pos| !self.hides(from, side) && !self.hides(side, to);
        sides.iter().any(|side| !self.is_opaque(*side) && is_free(side))
            || !shuts_gaps && sides.iter().all(is_free)
    }

    /// The two straight steps between which a diagonal one passes.
    #[inline]
    fn sides_of(&self, step @ Span { across, down }: Span) -> Option<[Span; 2]> {
        let is_diagonal = step.quadruple_square(self.grid.topology()) > 4;
        (has_diagonals(self.grid) && is_diagonal).then(|| {
            let one = Span::new(across.midpoint(down), down.midpoint(-across));
            [one, step - one]
        })
    }

    #[inline]
    fn hides(&self, one: Pos, other: Pos) -> bool {
        self.sight.edges.is_some_and(|hides| {
            let tiles = self.grid.normalize(one).zip(self.grid.normalize(other));
            tiles.is_some_and(|(one, other)| hides(one, other) || hides(other, one))
        })
    }

    #[inline]
    fn is_opaque(&self, pos: Pos) -> bool {
        self.sight.is_opaque(self.grid, pos)
    }

    #[inline]
    fn after(&self, pos: Pos, span: Span) -> Pos {
        span.end(self.grid.topology(), pos)
    }
}
