//! What a team sees and remembers.

mod exploring;
#[cfg(feature = "serde")]
mod stored;
mod tally;

use alloc::collections::BTreeMap;
use core::{fmt, iter, mem};

use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Tiles, Walker};

use self::tally::Tally;
use crate::eye::Eye;
use crate::rules::Sight;
use crate::view::View;
use crate::window::{Window, ones};

/// A team's fog of war: what its watchers see, and what they have seen. It borrows nothing.
///
/// A move takes time for one view, whatever else is on the map. It prints as a picture, with `#` for
/// what is seen now, `+` for what was seen before, and `.` for the rest. With the `serde` feature it
/// is stored whole.
#[derive(Clone)]
pub struct Fog {
    tally: Tally,
    /// What was visible and what was explored when the changes were last cleared.
    earlier: [TileSet; 2],
    watchers: BTreeMap<u64, Watcher>,
    /// Where the next view is made.
    spare: View,
    walker: Walker,
}

#[derive(Clone)]
struct Watcher {
    eye: Eye,
    window: Window,
}

/// What a team knows of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seen {
    /// Nothing.
    Never,
    /// What it was like.
    Before,
    /// What it is like.
    Now,
}

impl Fog {
    /// A map of which nothing has been seen.
    pub fn new(grid: Grid) -> Self {
        Self {
            tally: Tally::new(grid),
            earlier: [TileSet::new(grid), TileSet::new(grid)],
            watchers: BTreeMap::new(),
            spare: View::empty(grid),
            walker: Walker::default(),
        }
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.spare.grid()
    }

    /// Has the watcher `id`, a number of your choice, look with `eye`. If it was watching already, it
    /// stops seeing what it saw, so this is also how it moves or turns.
    ///
    /// # Errors
    /// If the eye is off the map, or the opaque tiles are not of the grid. Nothing has then changed.
    pub fn watch(&mut self, id: u64, eye: Eye, sight: Sight) -> Result<(), GridError> {
        self.spare.look(&sight, eye)?;
        let new = || Watcher { eye, window: Window::default() };
        let watcher = self.watchers.entry(id).or_insert_with(new);
        watcher.eye = eye;
        watcher.take_view(&mut self.spare, &mut self.tally);
        Ok(())
    }

    /// Takes the watcher `id` away, and says whether there was one.
    pub fn remove(&mut self, id: u64) -> bool {
        let gone = self.watchers.remove(&id);
        gone.inspect(|gone| self.tally.exchange(&gone.window, &Window::default())).is_some()
    }

    /// Follows an edit. `sight` describes the map as it is now, and `area` covers every tile that has
    /// changed and an end of every edge that has. Each watcher within its radius of that looks anew.
    ///
    /// # Errors
    /// If the opaque tiles are not of the grid. Nothing has then changed.
    pub fn update(&mut self, area: Rect, sight: Sight) -> Result<(), GridError> {
        let grid = self.grid();
        sight.opaque.check(grid)?;
        for watcher in self.watchers.values_mut() {
            if overlap(grid, watcher.window.bounds().padded(1), area) {
                self.spare.look(&sight, watcher.eye)?;
                watcher.take_view(&mut self.spare, &mut self.tally);
            }
        }
        Ok(())
    }

    /// Makes `tiles` explored without anyone seeing them, as when maps are traded.
    ///
    /// # Errors
    /// If they are not of the grid.
    pub fn reveal<'a>(&mut self, tiles: impl Into<Tiles<'a>>) -> Result<(), GridError> {
        let mut given = TileSet::new(self.grid());
        given.assign(tiles)?;
        self.tally.explored.union_with(&given);
        Ok(())
    }

    /// What is known of the tile at `pos`, wrapped; nothing off the map.
    #[inline]
    pub fn seen(&self, pos: Pos) -> Seen {
        match (self.visible().contains(pos), self.explored().contains(pos)) {
            (true, _) => Seen::Now,
            (_, true) => Seen::Before,
            _ => Seen::Never,
        }
    }

    /// The tiles that are seen now.
    #[inline]
    pub const fn visible(&self) -> &TileSet {
        &self.tally.visible
    }

    /// The tiles that are seen now or were seen before.
    #[inline]
    pub const fn explored(&self) -> &TileSet {
        &self.tally.explored
    }

    /// The tiles that were first explored since the changes were [cleared](Self::clear_changes), row
    /// by row.
    pub fn revealed(&self) -> impl Iterator<Item = Pos> {
        self.tiles_of(differences(self.explored(), &self.earlier[1]))
    }

    /// The tiles whose state is other than when the changes were [cleared](Self::clear_changes), row by
    /// row, each with its state now. These are the ones to draw again.
    pub fn changes(&self) -> impl Iterator<Item = (Pos, Seen)> {
        let visible = differences(self.visible(), &self.earlier[0]);
        let explored = differences(self.explored(), &self.earlier[1]);
        let either = visible.zip(explored).map(|(visible, explored)| visible | explored);
        self.tiles_of(either).map(|tile| (tile, self.seen(tile)))
    }

    /// Makes the present the state that [`revealed`](Self::revealed) and [`changes`](Self::changes)
    /// count from. It copies two bits for each tile of the map.
    pub fn clear_changes(&mut self) {
        self.earlier[0].clone_from(&self.tally.visible);
        self.earlier[1].clone_from(&self.tally.explored);
    }

    fn tiles_of(&self, words: impl Iterator<Item = usize>) -> impl Iterator<Item = Pos> {
        let (grid, starts) = (self.grid(), (0..).step_by(usize::BITS as usize));
        words.zip(starts).flat_map(move |(word, start)| {
            ones(word as u64).map(move |bit| grid.pos(start + bit as usize))
        })
    }
}

impl Watcher {
    /// Leaves the old view in `new`, for its buffer.
    #[inline]
    fn take_view(&mut self, new: &mut View, tally: &mut Tally) {
        tally.exchange(&self.window, &new.window);
        mem::swap(&mut self.window, &mut new.window);
    }
}

fn differences(one: &TileSet, other: &TileSet) -> impl Iterator<Item = usize> {
    iter::zip(one.words(), other.words()).map(|(one, other)| one ^ other)
}

/// Whether two rectangles meet, also across a seam.
fn overlap(grid: Grid, one: Rect, other: Rect) -> bool {
    let meet = |starts: [i32; 2], lengths: [u32; 2], side: u32, wraps: bool| {
        let ahead = i64::from(starts[1]) - i64::from(starts[0]);
        let lapped = |offset: i64| if wraps { offset.rem_euclid(side.into()) } else { offset };
        (0..lengths[0].into()).contains(&lapped(ahead))
            || (0..lengths[1].into()).contains(&lapped(-ahead))
    };
    let (origins, wrap) = ([one.origin, other.origin], grid.wrap());
    meet(origins.map(|pos| pos.x), [one.width, other.width], grid.width(), wrap.x())
        && meet(origins.map(|pos| pos.y), [one.height, other.height], grid.height(), wrap.y())
}

impl fmt::Debug for Fog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fog = f.debug_struct("Fog");
        fog.field("grid", &self.grid()).field("watchers", &self.watchers.len());
        fog.finish_non_exhaustive()
    }
}

impl fmt::Display for Fog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layer::from_fn(self.grid(), |pos| ['.', '+', '#'][self.seen(pos) as usize]).fmt(f)
    }
}
