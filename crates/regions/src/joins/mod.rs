//! What is joined to what.

mod bridges;
mod leaps;
mod pieces;

use alloc::{collections::BTreeMap, vec::Vec};
use core::{fmt, mem};

use grid::{Corners, Grid, LinkIndex, Movement, MovementError, Moves, Pos, Rect};

use self::bridges::Bridges;
use self::leaps::Leaps;
use self::pieces::{Change, Pieces};
use crate::exits::{both_ways, exits, influenced};
use crate::ground::Ground;

/// What is joined to what, kept up to date as the map changes. It borrows nothing.
///
/// Only positions at which the unit fits are joined to anything, so ask about the tiles beside a
/// building and not about the building.
#[derive(Clone)]
pub struct Joins {
    rules: Rules,
    pieces: Pieces,
    /// By tile, the directions of the steps that cannot be walked back.
    ledges: BTreeMap<usize, u8>,
    links: LinkIndex,
    leaps: Leaps,
    bridges: Bridges,
}

/// What bears on the steps all over the map.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rules {
    unit_size: u32,
    corners: Corners,
    has_edges: bool,
}

impl Rules {
    fn of(moves: &Moves) -> Self {
        let has_edges = moves.edges().is_some();
        Self { unit_size: moves.unit_size(), corners: moves.corners(), has_edges }
    }
}

/// Tiles from each of which a unit can get to all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part {
    /// Tells it from the other parts, whatever edits led to the map: the index of its first tile.
    pub number: u32,
    /// How many tiles it has.
    pub tiles: usize,
}

impl Joins {
    /// Reads the whole map.
    ///
    /// # Errors
    /// If `movement` does not suit `grid`.
    pub fn new(grid: Grid, movement: Movement) -> Result<Self, MovementError> {
        let moves = movement.on(grid)?;
        let mut ground = Ground::read(&moves)?;
        let ledges = mem::take(&mut ground.ledges);
        let mut joins = Self {
            rules: Rules::of(&moves),
            pieces: Pieces::new(ground),
            ledges: BTreeMap::new(),
            links: LinkIndex::default(),
            leaps: Leaps::default(),
            bridges: Bridges::default(),
        };
        for own in ledges.chunk_by(|one, next| one.0 == next.0) {
            joins.set_ledges(
                own[0].0 as usize,
                own.iter().map(|(_, direction)| 1 << direction).sum(),
            );
        }
        joins.span_bridges(&moves);
        Ok(joins)
    }

    /// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that
    /// has changed and an end of every edge that has; after several edits, call this for each. Links
    /// are read wherever they are. Another unit size or corner rule, or edges where there were none or
    /// none where there were, have the whole map read again.
    ///
    /// It reads the area and its surroundings, and goes further only to find the way round a new
    /// obstacle, or over the smaller of two parts that are cut apart or joined. Links are compared
    /// with those before. The graph of the parts is gone through only if a way between them comes or goes.
    ///
    /// # Errors
    /// If `movement` does not suit the grid. Nothing has then changed.
    pub fn update(&mut self, area: Rect, movement: Movement) -> Result<(), MovementError> {
        let moves = movement.on(self.grid())?;
        if Rules::of(&moves) != self.rules {
            *self = Self::new(self.grid(), movement)?;
            return Ok(());
        }
        let tiles = influenced(&moves, area).spans(self.grid()).flatten();
        let changes: Vec<_> = tiles.map(|tile| self.reread(&moves, tile)).collect();
        self.pieces.apply(&changes);
        self.leaps.follow(&self.pieces);
        for change in changes {
            self.set_ledges(change.tile, change.ledges);
        }
        self.span_bridges(&moves);
        Ok(())
    }

    /// The shape of the map.
    pub const fn grid(&self) -> Grid {
        self.pieces.grid()
    }

    /// The part that holds `pos`, wrapped; `None` where the unit does not fit.
    #[inline]
    pub fn part(&self, pos: Pos) -> Option<Part> {
        let piece = self.piece(pos)?;
        let alone = self.pieces.get(piece);
        let (number, tiles) = self.bridges.group(piece).unwrap_or((alone.first, alone.size));
        Some(Part { number, tiles: tiles as usize })
    }

    /// Whether a unit can get from each of the two tiles to the other.
    #[inline]
    pub fn joined(&self, one: Pos, other: Pos) -> bool {
        self.part(one).is_some_and(|part| self.part(other) == Some(part))
    }

    /// Whether a unit can get from `from` to `to`, though ledges or links may allow no way back.
    pub fn reaches(&self, from: Pos, to: Pos) -> bool {
        let pieces = self.piece(from).zip(self.piece(to));
        self.joined(from, to) || pieces.is_some_and(|(from, to)| self.bridges.lead(from, to))
    }

    #[inline]
    fn piece(&self, pos: Pos) -> Option<u32> {
        self.pieces.label(self.grid().index(pos)?)
    }

    fn reread(&self, moves: &Moves, tile: usize) -> Change {
        let pos = self.grid().pos(tile);
        let fits = moves.fits(pos);
        let out = if fits { exits(moves, pos) } else { 0 };
        let exits = both_ways(moves, pos, out);
        Change { tile, fits, exits, ledges: out & !exits }
    }

    fn set_ledges(&mut self, tile: usize, new: u8) {
        let Self { pieces, ledges, leaps, .. } = self;
        let old =
            if new == 0 { ledges.remove(&tile) } else { ledges.insert(tile, new) }.unwrap_or(0);
        pieces.steps(tile, old & !new).for_each(|step| leaps.remove(step));
        pieces.steps(tile, new & !old).for_each(|step| leaps.add(step, pieces));
    }

    fn span_bridges(&mut self, moves: &Moves) {
        let Self { pieces, links, leaps, bridges, .. } = self;
        if !links.is_of(moves) {
            links.ends().for_each(|step| leaps.remove(step));
            links.refresh(moves);
            links.ends().for_each(|step| leaps.add(step, pieces));
        }
        if leaps.take_change() || !bridges.recount(pieces) {
            *bridges = Bridges::new(leaps.arcs(), pieces);
        }
    }
}

impl fmt::Debug for Joins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Joins").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
