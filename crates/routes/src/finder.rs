use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use grid::{Grid, Movement, Pos, Rect};

use crate::aids::{Aids, Islands, Landmarks};
use crate::cells::Cells;
use crate::error::Error;
use crate::jumps::Jumps;
use crate::map::{Changes, Chart, Ground, Lattice};
use crate::reach::Reach;
use crate::route::Route;
use crate::search::{Phase, Search, copy_on_map};
use crate::trip::Trip;
use crate::turns::{Halts, Turns};
use crate::vigil::Vigil;

/// An edit goes on from so many tiles to bring landmarks up to date, and leaves the rest for later.
const WORK_PER_EDIT: u64 = 4096;

/// Finds many routes for one kind of unit on one map, of which it keeps a copy.
///
/// It knows which tiles are joined, so it says "no way" without a search. On flat maps of squares
/// where costs are even it searches by jump points, and keeps the jumps that it has made. It stops
/// allocating once its buffers are warm.
///
/// Which of several equally good routes comes back depends on the map and the trip alone: not on
/// the CPU, on the edits that led to the map, or on landmarks. It may differ from [`find`](crate::find).
#[derive(Clone)]
pub struct Finder {
    chart: Chart,
    aids: Aids,
    search: Search,
    /// The tiles that are blocked for the trip in hand.
    blocked: Vec<Pos>,
    /// Whether its turns have closures.
    has_halts: bool,
    vigil: Vigil,
    reach: Reach,
    changes: Changes,
}

/// How far a [`Finder`] has got with a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress<'a> {
    /// It needs more work.
    Searching,
    /// It has ended, with a route if there is a way.
    Done(Option<&'a Route>),
}

impl Finder {
    /// Reads the whole map.
    ///
    /// # Errors
    /// If `movement` does not hold on `grid`.
    pub fn new(grid: Grid, movement: Movement) -> Result<Self, Error> {
        let chart = Chart::new(&movement.on(grid)?);
        let aids = Aids { islands: Some(Islands::new(&chart)), landmarks: None };
        let (search, blocked, has_halts, vigil, changes) = Default::default();
        Ok(Self {
            chart,
            aids,
            search,
            blocked,
            has_halts,
            vigil,
            reach: Reach::new(grid),
            changes,
        })
    }

    /// The shape of the map.
    pub fn grid(&self) -> Grid {
        self.chart.lattice().grid
    }

    /// Measures the way between every tile and 16 far places, so that searches see dead ends and
    /// dear ground coming. Long trips get several times quicker, and every route stays the same.
    ///
    /// It takes 17 floods of the map and 64 bytes a tile. Where jump points do not suit the map, it
    /// also works out how to cross each square of 16 by 16 tiles, for 110 bytes a tile more.
    /// [`prepare`](Self::prepare) spreads all that over frames.
    ///
    /// Edits that close ways wear the gain away until this is called again. After one that opens a
    /// short cut, some landmarks rest until later edits, calls of [`find`](Self::find) or `prepare`
    /// have brought them up to date, a little each.
    pub fn place_landmarks(&mut self) {
        self.aids.landmarks = None;
        while !self.prepare(u32::MAX) {}
    }

    /// Whether [landmarks](Self::place_landmarks) are worth placing at once, for a host that must
    /// choose a default: jump points do not suit the map, and it has at most 1,024² tiles.
    pub fn wants_landmarks(&self) -> bool {
        !Jumps::suit(&self.chart) && self.grid().area() <= 1 << 20
    }

    /// Goes on from about `work` tiles to place landmarks, or to bring them up to date after edits,
    /// and says whether nothing is left to do. The finder may be used and edited between calls, and
    /// each landmark helps as soon as it is placed.
    pub fn prepare(&mut self, work: u32) -> bool {
        if self.aids.landmarks.is_none() {
            let middle = self.aids.islands.as_mut().and_then(|it| it.mainland(&self.chart));
            self.set_landmarks(Landmarks::around(middle));
        }
        self.catch_up(work.into())
    }

    /// The landmarks that have been placed, as bytes that are the same on every machine.
    pub fn save_landmarks(&self) -> Vec<u8> {
        self.aids.landmarks.as_ref().unwrap_or(&Landmarks::default()).to_bytes(self.grid())
    }

    /// Takes landmarks that were [saved](Self::save_landmarks), in a fraction of the time that
    /// placing them does. They are checked against the map and mended where it has changed, so
    /// they can never make a route wrong. The squares are worked out as searches or
    /// [`prepare`](Self::prepare) get to them.
    ///
    /// # Errors
    /// If `bytes` are no saved landmarks, or are for a map of another size. The finder is then as it was.
    pub fn load_landmarks(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut landmarks = Landmarks::from_bytes(self.grid(), bytes)?;
        landmarks.work(&self.chart, u64::MAX);
        if landmarks.are_placed() {
            self.set_landmarks(landmarks);
        }
        Ok(())
    }

    /// The best route for `trip`, or `None` if there is no way.
    ///
    /// # Errors
    /// If `trip` does not hold on the map, or the route's cost overflows.
    pub fn find(&mut self, trip: Trip) -> Result<Option<&Route>, Error> {
        self.read(&trip)?;
        let mut work = u64::MAX;
        let found = self.fenced(|Self { chart, aids, search, .. }| {
            search.restart(chart, aids);
            let found = search.advance(chart, aids, &trip.halts(), &mut work);
            // So that `advance` never gives this route for a trip that was begun before.
            search.phase = Phase::Idle;
            found
        })?;
        // What is out of date slows a search down, so it repays as much as it has spent.
        if work < u64::MAX {
            self.catch_up(u64::MAX - work);
        }
        Ok((found == Some(true)).then_some(&self.search.route))
    }

    /// Sets out on `trip`, for [`advance`](Self::advance) to go on with. A finder has one search at
    /// a time: this, [`find`](Self::find) and [`reach`](Self::reach) each end the last, even if they are refused.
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
    /// If `trip` does not hold on the map.
    pub fn begin(&mut self, trip: Trip) -> Result<(), Error> {
        self.read(&trip)?;
        self.vigil.start();
        self.restart();
        Ok(())
    }

    /// Goes on from about `work` more tiles or jump points. However the work is sliced, the route
    /// is the one that [`find`](Self::find) gives, and it stays here until the next search.
    ///
    /// The search ends however often the map is edited meanwhile. It begins again for the edits
    /// between two slices, but only twice. After that its route is open and rightly priced on the
    /// map as it is then, but need not be the best. The slice that ends it may take about 2,000
    /// more tiles to lead it round new obstacles, and twice as many each time that that fails.
    ///
    /// # Errors
    /// If no search has begun, the route's cost overflows, or the trip needs
    /// [`advance_by`](Self::advance_by).
    pub fn advance(&mut self, work: u32) -> Result<Progress<'_>, Error> {
        if self.has_halts && self.search.phase.is_under_way() {
            return Err(Error::TurnsNeeded);
        }
        self.go_on(work.into(), &Halts::default())
    }

    /// The same for a trip whose `turns` have closures, which a finder cannot keep between slices.
    ///
    /// # Errors
    /// If no search has begun, or the route's cost overflows.
    pub fn advance_by(&mut self, work: u32, turns: Turns) -> Result<Progress<'_>, Error> {
        self.go_on(work.into(), &turns.halts)
    }

    /// What [`reach`](crate::reach) gives.
    ///
    /// # Errors
    /// If `start` is off the map, or a cost overflows, which takes a budget of `u32::MAX`.
    pub fn reach(&mut self, start: Pos, budget: u32) -> Result<&Reach, Error> {
        self.reach_of(Trip::anywhere(start).budget(budget))
    }

    /// What [`reach_of`](crate::reach_of) gives.
    ///
    /// # Errors
    /// If `trip` does not hold on the map, or a cost overflows.
    pub fn reach_of(&mut self, trip: Trip) -> Result<&Reach, Error> {
        self.read(&trip)?;
        self.fenced(|Self { chart, search, reach, .. }| search.reach(chart, &trip.halts(), reach))?;
        Ok(&self.reach)
    }

    /// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that
    /// has changed and an end of every edge that has; after several edits, call this for each. Links
    /// are compared wherever they are.
    ///
    /// It takes time for the area. Other step costs, another corner rule or unit size, or edges
    /// where there were none or none where there were, have the whole map read again, and landmarks
    /// placed anew over the calls that follow. For a search that is under way, see
    /// [`advance`](Self::advance).
    ///
    /// # Errors
    /// If `movement` does not hold on the finder's grid. The finder is then as it was.
    pub fn update(&mut self, area: Rect, movement: Movement) -> Result<(), Error> {
        let moves = movement.on(self.grid())?;
        let restarts;
        if *self.chart.lattice() == Lattice::new(&moves) {
            self.chart.update(&moves, area, &mut self.changes);
            restarts = self.follow_changes();
        } else {
            self.chart = Chart::new(&moves);
            (self.aids.islands, self.search.jumps) =
                (Some(Islands::new(&self.chart)), Jumps::default());
            self.search.cells = None;
            _ = self.aids.landmarks.take().is_some() && self.prepare(0);
            restarts = self.search.phase.is_under_way();
        }
        self.catch_up(WORK_PER_EDIT);
        if restarts {
            self.restart();
        }
        Ok(())
    }

    /// Says whether a search has to begin again.
    fn follow_changes(&mut self) -> bool {
        let Self { chart, aids, search, changes, vigil, .. } = self;
        if changes.tiles.is_empty() && !changes.has_links {
            return false;
        }
        search.jumps.update(chart, changes);
        search.cells.iter_mut().for_each(|cells| cells.forget(changes.tiles.iter().copied()));
        aids.islands.iter_mut().for_each(|islands| islands.update(chart, changes));
        aids.landmarks.iter_mut().for_each(|landmarks| landmarks.update(chart, changes));
        search.phase.is_under_way() && vigil.restarts_for(changes, search)
    }

    /// Spends about so much `work` on what has been prepared, and says whether all is up to date.
    #[inline]
    fn catch_up(&mut self, mut work: u64) -> bool {
        let Some(landmarks) = &mut self.aids.landmarks else { return true };
        let has_cells = self.search.cells.as_mut().is_none_or(|it| it.work(&self.chart, &mut work));
        landmarks.work(&self.chart, work) && has_cells
    }

    fn set_landmarks(&mut self, landmarks: Landmarks) {
        self.aids.landmarks = Some(landmarks);
        if self.search.cells.is_none() {
            self.search.cells = Cells::new(&self.chart).map(Box::new);
        }
        if self.search.phase.is_under_way() {
            self.restart();
        }
    }

    /// Takes `trip` in hand, which ends the last search.
    #[inline]
    fn read(&mut self, trip: &Trip) -> Result<(), Error> {
        (self.search.phase, self.has_halts) = (Phase::Idle, trip.halts().are_given());
        self.search.request.read(self.grid(), trip)?;
        copy_on_map(self.chart.lattice().grid, trip.blocked, &mut self.blocked)
    }

    fn restart(&mut self) {
        self.fenced(|Self { chart, aids, search, .. }| search.restart(chart, aids));
    }

    fn go_on(&mut self, mut work: u64, halts: &Halts) -> Result<Progress<'_>, Error> {
        self.vigil.has_worked |= work > 0;
        let found = self.fenced(|Self { chart, aids, search, vigil, .. }| {
            _ = search.advance(chart, aids, halts, &mut work);
            if search.is_stale && !search.phase.is_under_way() && search.phase != Phase::Idle {
                vigil.settle(search, chart, aids, halts);
            }
            search.advance(chart, aids, halts, &mut 0)
        })?;
        Ok(found.map_or(Progress::Searching, |found| {
            Progress::Done(found.then_some(&self.search.route))
        }))
    }

    /// Lends itself to `work` with the trip's blocked tiles barred.
    #[inline]
    fn fenced<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.aids.islands.iter_mut().for_each(|islands| islands.refresh(&self.chart));
        if self.blocked.is_empty() {
            return work(self);
        }
        self.chart.fence(&self.blocked);
        self.note_fence();
        let result = work(self);
        self.note_fence();
        self.chart.unfence();
        result
    }

    /// Has what was worked out around the blocked tiles forgotten.
    fn note_fence(&mut self) {
        self.search.jumps.note_fence(&self.chart, &self.blocked);
        self.search.cells.iter_mut().for_each(|it| it.forget(self.chart.fenced.iter().copied()));
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
