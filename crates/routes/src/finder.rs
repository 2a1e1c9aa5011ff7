use alloc::vec::Vec;
use core::fmt;

use grid::{Grid, Movement, Pos, Rect};

use crate::aids::Aids;
use crate::chart::Chart;
use crate::error::Error;
use crate::ground::Ground;
use crate::reach::Reach;
use crate::route::Route;
use crate::search::{Dense, Search};
use crate::trip::Trip;

/// Finds many routes for one kind of unit on one map, of which it keeps a copy.
///
/// It knows which tiles are joined, so it says "no way" without a search. On flat maps of squares
/// where costs are even it searches by jump points. It takes up to 28 bytes a tile, and 32 more
/// with [`edges`](Movement::edges), and stops allocating once its buffers are warm.
///
/// Which of several equally cheap routes comes back depends on the map and the trip alone: not on
/// the CPU, on the edits that led to the map, or on landmarks. It may differ from [`find`](crate::find).
#[derive(Clone)]
pub struct Finder {
    chart: Chart,
    aids: Aids,
    search: Search<Dense>,
    reach: Reach,
    changed: Vec<Pos>,
}

/// How far a [`Finder`] has got with a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress<'a> {
    /// It needs more work.
    Searching,
    /// It has ended, with what [`Finder::find`] would have given.
    Done(Option<&'a Route>),
}

impl Finder {
    /// Reads the whole map.
    ///
    /// # Errors
    /// If `movement` does not hold on `grid`.
    pub fn new(grid: Grid, movement: Movement) -> Result<Self, Error> {
        let chart = Chart::new(&movement.on(grid)?);
        let (aids, search) = (Aids::new(&chart), Search::new(Dense::new(grid.area())));
        Ok(Self { chart, aids, search, reach: Reach::new(grid), changed: Vec::new() })
    }

    /// The shape of the map.
    pub fn grid(&self) -> Grid {
        self.chart.lattice().grid
    }

    /// Measures the way from every tile to a few far places, so that searches see dead ends and dear
    /// ground coming. Long trips get several times quicker, and every route stays the same.
    ///
    /// It takes nine floods of the map and 32 bytes a tile. From then on an edit that opens a short
    /// cut also takes time for the tiles that it brings nearer. Edits that close ways are free, but
    /// wear the gain away until this is called again.
    pub fn place_landmarks(&mut self) {
        self.aids.place_landmarks(&self.chart);
        self.restart();
    }

    /// A cheapest route for `trip`, or `None` if there is no way.
    ///
    /// # Errors
    /// If an end is off the map, or the route's cost overflows.
    pub fn find(&mut self, trip: Trip) -> Result<Option<&Route>, Error> {
        self.begin(trip)?;
        let found = self.search.advance(&self.chart, &mut self.aids, u64::MAX)? == Some(true);
        Ok(found.then_some(&self.search.route))
    }

    /// Sets out on `trip`, for [`advance`](Self::advance) to go on with. A finder has one search at
    /// a time: this, [`find`](Self::find) and [`reach`](Self::reach) each end the last.
    ///
    /// ```
    /// use routes::{Finder, Grid, Movement, Pos, Progress, Topology, Trip, Wrap};
    ///
    /// let grid = Grid::new(64, 64, Topology::Hex, Wrap::None)?;
    /// let wall = |pos: Pos| pos.y == 32 && pos.x < 60;
    /// let mut finder = Finder::new(grid, Movement::new().obstacles(&wall))?;
    /// finder.begin(Trip::new(Pos::new(0, 0), Pos::new(0, 63)))?;
    /// while finder.advance(100)? == Progress::Searching {
    ///     // Draw a frame.
    /// }
    /// assert!(matches!(finder.advance(0)?, Progress::Done(Some(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the map.
    pub fn begin(&mut self, trip: Trip) -> Result<(), Error> {
        self.search.begin(&self.chart, &mut self.aids, trip)
    }

    /// Goes on from at most `work` more tiles or jump points. However the work is sliced, the route
    /// is the one that [`find`](Self::find) gives, and it stays here until the next search.
    ///
    /// # Errors
    /// If no search has begun, or the route's cost overflows.
    pub fn advance(&mut self, work: u32) -> Result<Progress<'_>, Error> {
        Ok(match self.search.advance(&self.chart, &mut self.aids, work.into())? {
            Some(found) => Progress::Done(found.then_some(&self.search.route)),
            None => Progress::Searching,
        })
    }

    /// What [`reach`](crate::reach) gives.
    ///
    /// # Errors
    /// If `start` is off the map, or a cost overflows, which takes a budget of `u32::MAX`.
    pub fn reach(&mut self, start: Pos, budget: u32) -> Result<&Reach, Error> {
        self.search.reach(&self.chart, start, budget, &mut self.reach)?;
        Ok(&self.reach)
    }

    /// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that
    /// has changed and an end of every edge that has; after several edits, call this for each. Links
    /// are compared wherever they are.
    ///
    /// It takes time for the area, and for the smaller side where the edit cuts the map or joins two
    /// parts. Other step costs, another corner rule or unit size, or edges where there were none or
    /// none where there were, have the whole map read again. A search that is under way begins anew.
    ///
    /// # Errors
    /// If `movement` does not hold on the finder's grid. The finder is then as it was.
    pub fn update(&mut self, area: Rect, movement: Movement) -> Result<(), Error> {
        let moves = movement.on(self.grid())?;
        if self.chart.has_rules_of(&moves) {
            self.changed.clear();
            self.chart.update(&moves, area, &mut self.changed);
            self.aids.update(&self.chart, &mut self.changed);
        } else {
            self.chart = Chart::new(&moves);
            if core::mem::replace(&mut self.aids, Aids::new(&self.chart)).landmarks.is_some() {
                self.aids.place_landmarks(&self.chart);
            }
        }
        self.restart();
        Ok(())
    }

    fn restart(&mut self) {
        if self.search.phase.is_under_way() {
            self.search.restart(&self.chart, &mut self.aids);
        }
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
