//! What is joined to what.

mod bridges;
mod pieces;

use alloc::{collections::BTreeSet, vec::Vec};
use core::{fmt, mem};

use grid::search::Component;
use grid::{Corners, Grid, Movement, MovementError, Moves, Pos, Rect};

use self::bridges::Bridges;
use self::pieces::{Change, Pieces};
use crate::compass::directions;
use crate::exits::{both_ways, exits, influenced};
use crate::ground::{Ground, link_ends};

/// What is joined to what, kept up to date as the map changes. It borrows nothing.
///
/// Only positions at which the unit fits are joined to anything, so ask about the tiles beside a
/// building and not about the building.
#[derive(Clone)]
pub struct Joins {
    rules: Rules,
    pieces: Pieces,
    /// The tile and direction of each step that cannot be walked back.
    ledges: BTreeSet<(u32, u8)>,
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
        let ledges = mem::take(&mut ground.ledges).into_iter().collect();
        let (rules, pieces) = (Rules::of(&moves), Pieces::new(ground));
        let mut joins = Self { rules, pieces, ledges, bridges: Bridges::default() };
        joins.span_bridges(&moves);
        Ok(joins)
    }

    /// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that
    /// has changed and an end of every edge that has; after several edits, call this for each. Links
    /// are read wherever they are. Another unit size or corner rule, or edges where there were none or
    /// none where there were, have the whole map read again.
    ///
    /// It reads the area and its surroundings, and goes further only to find the way round a new
    /// obstacle, or over the smaller of two parts that are cut apart or joined.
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
        let (number, tiles) = self.bridges.group(piece.first).unwrap_or((piece.first, piece.size));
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
        self.joined(from, to)
            || pieces.is_some_and(|(from, to)| self.bridges.lead(from.first, to.first))
    }

    #[inline]
    fn piece(&self, pos: Pos) -> Option<Component> {
        self.pieces.of(self.grid().index(pos)?)
    }

    fn reread(&mut self, moves: &Moves, tile: usize) -> Change {
        let pos = self.grid().pos(tile);
        let fits = moves.fits(pos);
        let out = if fits { exits(moves, pos) } else { 0 };
        let exits = both_ways(moves, pos, out);
        let key = |direction| (tile as u32, direction);
        self.ledges.extract_if(key(0)..key(8), |_| true).for_each(drop);
        self.ledges.extend(directions(out & !exits).map(|direction| key(direction as u8)));
        Change { tile, fits, exits }
    }

    fn span_bridges(&mut self, moves: &Moves) {
        let pieces = &self.pieces;
        let ledges = self.ledges.iter().map(|&(tile, direction)| {
            (tile as usize, pieces.neighbour(tile as usize, direction.into()))
        });
        let steps = ledges.chain(link_ends(moves).map(|(from, to)| (from as usize, to as usize)));
        let steps =
            steps.filter_map(|(from, to)| Some((pieces.of(from)?.first, pieces.of(to)?.first)));
        let size = |first: u32| pieces.of(first as usize).map_or(0, |piece| piece.size);
        self.bridges = Bridges::new(steps, size);
    }
}

impl fmt::Debug for Joins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Joins").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
