//! What is joined to what.

mod bridges;
mod pieces;

use alloc::{collections::BTreeSet, vec::Vec};
use core::fmt;

use grid::{Grid, Movement, MovementError, Moves, Pos, Rect};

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
    pieces: Pieces,
    /// The tile and direction of each step that cannot be walked back.
    ledges: BTreeSet<(u32, u8)>,
    bridges: Bridges,
}

/// Tiles from each of which a unit can get to all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part {
    /// Tells it from the other parts until the next update. Numbers are small, but may have gaps.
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
        let ground = Ground::read(&moves)?;
        let ledges = ground.ledges.iter().copied().collect();
        let mut joins = Self { pieces: Pieces::new(ground), ledges, bridges: Bridges::default() };
        joins.span_bridges(&moves);
        Ok(joins)
    }

    /// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that
    /// has changed and an end of every edge that has; after several edits, call this for each. Links
    /// are read wherever they are. For another unit size or corner rule, name the whole map.
    ///
    /// It reads the area and its surroundings, and goes further only to find the way round a new
    /// obstacle, or over the smaller of two parts that are cut apart or joined.
    ///
    /// # Errors
    /// If `movement` does not suit the grid. Nothing has then changed.
    pub fn update(&mut self, area: Rect, movement: Movement) -> Result<(), MovementError> {
        let moves = movement.on(self.grid())?;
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
        let (number, tiles) = self.bridges.group(piece).unwrap_or((piece, self.pieces.size(piece)));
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
        let steps = steps.filter_map(|(from, to)| pieces.of(from).zip(pieces.of(to)));
        self.bridges = Bridges::new(steps, |piece| pieces.size(piece));
    }
}

impl fmt::Debug for Joins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Joins").field("grid", &self.grid()).finish_non_exhaustive()
    }
}
