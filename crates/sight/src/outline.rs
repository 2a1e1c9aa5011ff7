//! The positions of a window that are within an eye's range. From eye to eye they are mostly the same.

use grid::Rect;
use grid::span::Span;

use crate::range::Range;
use crate::window::Window;

#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// What it was drawn for, moved up and to the left as far as leaves it the same.
    shape: Option<(Range, Rect)>,
    window: Window,
}

impl Outline {
    /// Takes out of `window` what is beyond the radius, or is nearer the other way round.
    #[inline]
    pub(crate) fn trim(&mut self, window: &mut Window, mut range: Range) {
        let mut bounds = window.bounds();
        let odd = range.centre.y & i32::from(range.grid.topology().is_staggered());
        let (dx, dy) = (-range.centre.x, odd - range.centre.y);
        (range.centre, bounds.origin) = (range.centre.offset(dx, dy), bounds.origin.offset(dx, dy));
        if self.shape != Some((range, bounds)) {
            self.draw(range, bounds);
        }
        window.keep_like(&self.window);
    }

    fn draw(&mut self, range: Range, bounds: Rect) {
        self.shape = Some((range, bounds));
        self.window.reset(bounds);
        let (own, Span { mut across, down }) = (range.centre.y, range.extent());
        for down in 0..=down {
            while across >= 0 && !range.holds(Span::new(across, down)) {
                across -= 1;
            }
            let columns = range.columns(own + down, across);
            self.window.fill(own - down, &columns);
            self.window.fill(own + down, &columns);
        }
    }
}
