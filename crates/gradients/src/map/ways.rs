//! The steps at a position and what they cost, as [`grid::Moves`] defines them.
#![allow(clippy::inline_always, reason = "a call passes the tiles through memory")]

use grid::Corners;

use super::tables::Map;
use crate::bits::ones;
use crate::rules::Heading;
use crate::steps::Around;

/// Which way values pass between a tile and the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Outward,
    Inward,
}

/// A step between the tile at hand and another.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub(crate) tile: usize,
    pub(crate) cost: u64,
    /// In which the other tile lies; `None` along a link.
    pub(crate) direction: Option<usize>,
}

impl Map {
    /// The neighbours of `tile`, less those that the corner rule cuts off.
    #[inline(always)]
    pub(crate) fn around(&self, tile: usize) -> Around {
        let mut around = self.steps.around(tile);
        if self.minds_corners() {
            around.exits &= !self.cut_off(&around);
        }
        around
    }

    fn cut_off(&self, around: &Around) -> u8 {
        let blocked = |side: usize| u8::from(self.is_blocked(around.tiles[side] as usize));
        let sides = (0..4).fold(0, |sides, side| sides | blocked(side) << side) & around.exits;
        let next_sides = sides >> 1 | sides << 3;
        let both_open = self.rules.corners == Corners::BothOpen;
        (if both_open { sides | next_sides } else { sides & next_sides }) << 4
    }

    /// Every step by which values flow out of `tile` or into it, whether or not the unit fits at its ends.
    #[inline]
    pub(crate) fn ways(&self, tile: usize, flow: Flow) -> impl Iterator<Item = Way> {
        let around = self.around(tile);
        let walked = ones(around.exits.into()).filter_map(move |direction| {
            let cost = self.cost(tile, &around, direction, flow)?;
            Some(Way { tile: around.tiles[direction] as usize, cost, direction: Some(direction) })
        });
        walked.chain(self.linked(tile, flow))
    }

    /// What each step into `tile` costs on a map without edges; 2^40 or more where there is no step.
    #[inline(always)]
    pub(crate) fn costs_into(&self, tile: usize) -> [u64; 8] {
        let (around, factors) = (self.around(tile), self.factors());
        core::array::from_fn(|direction| {
            let entered =
                if self.leaves(Flow::Inward) { around.tiles[direction] as usize } else { tile };
            let factor = factors.get(entered).map_or(1, |&factor| factor.max(1));
            let cost = u64::from(self.steps.costs[direction]) * u64::from(factor);
            cost | u64::from(!around.exits >> direction & 1) << 40
        })
    }

    /// Those of the [`ways`](Self::ways) that are links.
    #[inline]
    pub(crate) fn linked(&self, tile: usize, flow: Flow) -> impl Iterator<Item = Way> {
        let hops =
            if self.leaves(flow) { self.links.leaving(tile) } else { self.links.entering(tile) };
        hops.iter().map(|hop| Way {
            tile: hop.far as usize,
            cost: hop.cost.into(),
            direction: None,
        })
    }

    /// The cost of the step between `tile` and the neighbour in `direction`, unless an edge forbids it.
    #[inline(always)]
    pub(crate) fn cost(
        &self,
        tile: usize,
        around: &Around,
        direction: usize,
        flow: Flow,
    ) -> Option<u64> {
        let entered = if self.leaves(flow) { around.tiles[direction] as usize } else { tile };
        let factor = self.factors().get(entered).map_or(1, |&factor| factor.max(1));
        let toll =
            if self.tolls().is_empty() { 0 } else { self.toll(tile, around, direction, flow)? };
        Some(u64::from(self.steps.costs[direction]) * u64::from(factor) + toll)
    }

    /// Whether the unit walks away from the tile at hand.
    #[inline(always)]
    fn leaves(&self, flow: Flow) -> bool {
        (flow == Flow::Outward) != (self.heading == Heading::Towards)
    }

    fn toll(&self, tile: usize, around: &Around, direction: usize, flow: Flow) -> Option<u64> {
        let across = |near: usize, side: usize, far: usize| {
            let (tile, side) =
                if self.leaves(flow) { (near, side) } else { (far, self.steps.opposite(side)) };
            self.tolls().get(tile, side).map(u64::from)
        };
        let end = around.tiles[direction] as usize;
        if direction < self.tolls().sides() {
            return across(tile, direction, end);
        }
        let (first, second) = (direction - 4, (direction - 3) % 4);
        let is_on_map = |side: usize| around.exits >> side & 1 == 1;
        let by_way_of = |out: usize, on: usize| {
            let beside = around.tiles[out] as usize;
            Some(across(tile, out, beside)? + across(beside, on, end)?)
        };
        let is_open =
            |side: usize| !self.minds_corners() || !self.is_blocked(around.tiles[side] as usize);
        let [one, other] = [(first, second), (second, first)].map(|(out, on)| {
            match (is_on_map(out), is_on_map(on)) {
                (true, _) => by_way_of(out, on).filter(|_| is_open(out)),
                (false, true) => by_way_of(on, out),
                (false, false) => Some(0),
            }
        });
        match (one, other) {
            (Some(one), Some(other)) => Some(one.min(other)),
            _ if self.rules.corners == Corners::BothOpen => None,
            _ => one.or(other),
        }
    }
}
