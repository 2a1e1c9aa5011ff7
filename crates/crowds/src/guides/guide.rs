//! What the units with one goal know of the way to it.

use alloc::boxed::Box;

use gradients::Field;

use super::strip::Strip;
use crate::map::Walker;
use crate::{Goal, Kind, NEVER, Tile, UNKNOWN};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Guide {
    pub(crate) kind: Kind,
    pub(crate) goal: Goal,
    pub(super) chart: Chart,
    pub(super) state: State,
    /// The ticks that its units have spent with a chart that is not fresh, all added up.
    pub(super) owed: u64,
    /// The ticks that they have lost in traffic since it was drawn, all added up.
    pub(super) delay: u64,
    pub(super) drawn_at: u64,
    pub(super) used_at: u64,
    /// How many units used it then.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) users: u32,
    /// The last tick in which a unit used it that has been delayed on this trip.
    pub(super) troubled_at: u64,
    /// Whether the chart counts the traffic of the time when it was drawn.
    pub(super) shuns_traffic: bool,
    /// Whether tiles have opened since it was drawn or repaired, and when that was.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) is_dated: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) revised_at: u64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Chart {
    #[default]
    Blank,
    /// The unit fits nowhere in the goal.
    Barred,
    Whole(Box<Field>),
    Strip(Strip),
    /// A field that ends some way from the goal.
    Near(Box<Field>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum State {
    /// The chart is blank, or leads to where the target was.
    Undrawn,
    /// The map has changed, or a unit has walked off the chart.
    Stale,
    Fresh,
}

impl Guide {
    pub(super) const fn new(kind: Kind, goal: Goal) -> Self {
        let (chart, state, shuns_traffic) = (Chart::Blank, State::Undrawn, false);
        let (owed, delay, drawn_at, used_at, troubled_at) = (0, 0, 0, 0, 0);
        Self {
            kind,
            goal,
            chart,
            state,
            owed,
            delay,
            drawn_at,
            used_at,
            troubled_at,
            shuns_traffic,
            users: 0,
            is_dated: false,
            revised_at: 0,
        }
    }

    #[inline]
    pub(crate) fn distance(&self, tile: Tile) -> u32 {
        match &self.chart {
            Chart::Whole(field) => field.distances().get(tile as usize).unwrap_or(NEVER),
            Chart::Near(field) => field.distances().get(tile as usize).unwrap_or(UNKNOWN),
            Chart::Strip(strip) => strip.get(tile),
            Chart::Blank => UNKNOWN,
            Chart::Barred => NEVER,
        }
    }

    /// How far a unit that stands on `tile` has to go. The chart may still have a wall there.
    #[inline]
    pub(crate) fn distance_from(&self, walker: &Walker, tile: Tile) -> u32 {
        match walker.distance_from(tile, |tile| self.distance(tile)) {
            UNKNOWN.. if self.is_dated => {
                walker.distance_by_exits(tile, |tile| self.distance(tile))
            }
            distance => distance,
        }
    }

    /// Whether a chart that counts as fresh may lack a way that there is.
    pub(super) const fn may_fall_short(&self) -> bool {
        self.is_dated || matches!(self.chart, Chart::Near(_))
    }

    #[inline]
    pub(crate) fn field(&self) -> Option<&Field> {
        match &self.chart {
            Chart::Whole(field) | Chart::Near(field) => Some(field),
            _ => None,
        }
    }

    /// Whether the chart is of this very goal.
    pub(crate) fn is_drawn(&self) -> bool {
        self.state != State::Undrawn
    }

    pub(crate) const fn is_barred(&self) -> bool {
        matches!(self.chart, Chart::Barred)
    }

    /// Whether the chart takes the memory of a whole field.
    pub(crate) const fn is_whole(&self) -> bool {
        matches!(self.chart, Chart::Whole(_) | Chart::Near(_))
    }

    /// Asks for the chart to be drawn again.
    pub(crate) fn outdate(&mut self) {
        if self.state == State::Fresh {
            self.state = State::Stale;
        }
    }

    /// Notes that a unit has lost this tick in traffic.
    pub(crate) const fn note_delay(&mut self) {
        self.delay = self.delay.saturating_add(1);
    }
}
