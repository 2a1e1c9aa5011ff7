//! What the crowd knows of one unit.

use alloc::vec::Vec;

use crate::goal::Need;
use crate::guides::Slot;
use crate::{Kind, Status, Tile};

/// The steps of rest after which a unit's troubles are forgotten.
const RECOVERY: u32 = 12;
/// And those after which it forgets its strife for a place. Rivals can be long in coming round.
const PEACE: u32 = 64;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Member {
    pub(super) id: Option<u64>,
    pub(super) kind: Kind,
    /// Where it was shown.
    pub(super) tile: Tile,
    /// Where it will be once the step that it is taking, or has booked, is over.
    pub(super) at: Tile,
    /// A step that others count on, and that it takes as soon as the tile has been left.
    pub(super) booking: Option<Tile>,
    /// The ticks for which it has been in this step, and that its last one took.
    pub(super) stepping_for: u16,
    pub(super) last_pace: u16,
    /// Its goal's or, if it has none and has been pushed far, its home's.
    pub(super) guide: Option<Slot>,
    pub(super) has_goal: bool,
    /// Where it returns to while it has no way to a goal.
    pub(super) home: Tile,
    /// About how many others stand between it and a free tile.
    pub(super) depth: u8,
    pub(super) trip: Trip,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) today: Today,
}

/// How a unit has fared since it was given its goal.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Trip {
    /// The tick at which it last rested.
    pub(super) since: u64,
    /// A rank that another unit has lent it, to let it out.
    pub(super) lent_rank: u64,
    /// The nearest that it has been.
    pub(super) best: Tile,
    /// Whether its goal may have no room for it.
    pub(super) is_contested: bool,
    /// If so, a nearer tile that it was on before it last rested.
    pub(super) record: Option<Tile>,
    /// The ticks that it has contended for a place since it was last nearer than ever, or in peace at its goal.
    pub(super) strife: u32,
    /// The ticks under way since it got to its best.
    pub(super) stall: u32,
    /// The ticks in a row in which it would have moved and could not.
    pub(super) thwarted: u32,
    pub(super) was_delayed: bool,
    /// Whether it has rested at its goal, though it may have been pushed off since.
    pub(super) has_arrived: bool,
    pub(super) rest: Option<Rest>,
    pub(super) rested_for: u32,
    /// Where its way leads, in columns and rows, and for how many more steps that will do.
    pub(super) heading: Option<(i8, i8)>,
    pub(super) heading_lasts: u8,
    /// The tiles of a detour, the next one last.
    pub(super) detour: Vec<Tile>,
    /// The detours and drills that have been tried since it last gained.
    pub(super) tries: u32,
    /// How often it has despaired since it was last nearer than ever.
    pub(super) despairs: u8,
    /// The tile of its goal that it was last on, until another has come to rest there.
    pub(super) seat: Option<Tile>,
    /// How often that has happened since it was last left in peace at its goal.
    pub(super) oustings: u8,
    /// Detours before this tick count as the same try.
    pub(super) counted_until: u64,
    /// The tick at which a detour is given up, or a blocked unit looks for one again.
    pub(super) review_at: u64,
    /// The tick from which a jam that it is in may be worked out again.
    pub(super) drill_at: u64,
}

impl Trip {
    /// Ends its rest, since it is moved. Rivals that have given up again and again would wake each
    /// other for ever.
    pub(super) fn stir(&mut self) {
        self.rest.take_if(|rest| !(*rest == Rest::Weary && self.is_contested && self.despairs > 2));
    }
}

/// Why a unit stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Rest {
    /// It is at its goal or at home.
    There,
    /// It is as near to its group's place as it can get.
    Gathered,
    /// It has no way past those ahead, and goes on as soon as they move.
    Blocked,
    /// It could move, but that has long got it nowhere.
    Weary,
}

/// Whether a unit has come nearer to its goal than it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gain {
    None,
    /// Than since it last rested.
    Recent,
    Record,
}

/// What is worked out anew in each tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Today {
    /// Its place in the caller's list.
    pub(super) shown_as: usize,
    pub(super) stance: Stance,
    pub(super) priority: u8,
    pub(super) pace: u16,
    /// The guide that it follows. Without one it heads straight for home.
    pub(super) lead: Option<Slot>,
    pub(super) distance: u32,
    pub(super) need: Need,
    /// Why it has no lead, though it has a goal.
    pub(super) excuse: Option<Status>,
    /// Whether it has just ended a step.
    pub(super) has_moved: bool,
    /// Where its way leads, in columns and rows, if it is to keep right.
    pub(super) heading: Option<(i8, i8)>,
    pub(super) is_drilled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stance {
    #[default]
    Ready,
    Booked,
    Stepping,
    /// It holds its ground, or is foreign.
    Fixed,
}

impl Member {
    #[inline]
    pub(super) const fn is_resting(&self) -> bool {
        self.trip.rest.is_some()
    }

    #[inline]
    pub(super) fn is_ready(&self) -> bool {
        self.today.stance == Stance::Ready
    }

    #[inline]
    pub(super) fn is_fixed(&self) -> bool {
        self.today.stance == Stance::Fixed
    }

    /// Whether it is ours, and has somewhere to go.
    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        !self.is_resting() && !self.is_fixed()
    }

    /// Whether the two have one goal.
    #[inline]
    pub(super) fn is_peer_of(&self, other: &Self) -> bool {
        self.group().is_some() && self.group() == other.group()
    }

    /// The guide that it shares with its peers.
    #[inline]
    pub(super) fn group(&self) -> Option<Slot> {
        self.today.lead.filter(|_| self.has_goal)
    }

    /// How badly it needs the tile that it rests on.
    pub(super) fn need_to_stay(&self) -> Need {
        match self.trip.rest {
            Some(Rest::Blocked | Rest::Weary) => Need::None,
            _ => self.today.need,
        }
    }

    pub(super) fn status(&self) -> Status {
        match (self.today.excuse, self.trip.rest) {
            _ if self.is_fixed() => Status::Holding,
            _ if !self.has_goal => Status::Idle,
            (Some(excuse), _) => excuse,
            (_, Some(Rest::Blocked | Rest::Weary)) => Status::Blocked,
            (_, Some(_)) if self.tile == self.at => Status::Arrived,
            _ if self.tile == self.at && self.today.distance == 0 => Status::Arrived,
            _ if self.trip.despairs > 0 => Status::Blocked,
            _ => Status::Moving,
        }
    }

    pub(super) fn count_tick(&mut self, gain: Gain, now: u64, beat: u32) {
        let (is_under_way, trip) = (self.is_under_way(), &mut self.trip);
        if is_under_way {
            (trip.stall, trip.rested_for) = (trip.stall.saturating_add(1), 0);
        } else {
            (trip.since, trip.lent_rank, trip.thwarted) = (now, 0, 0);
            trip.rested_for = trip.rested_for.saturating_add(1);
            trip.has_arrived |= self.today.need != Need::None
                && matches!(trip.rest, Some(Rest::There | Rest::Gathered));
            trip.was_delayed &= trip.rest == Some(Rest::Blocked);
        }
        if trip.rest == Some(Rest::There) {
            trip.seat = Some(self.at);
            trip.oustings *= u8::from(trip.rested_for <= RECOVERY * beat);
        }
        let has_recovered = trip.rested_for > RECOVERY * beat;
        let is_there = matches!(trip.rest, Some(Rest::There | Rest::Gathered));
        if gain == Gain::Record || (is_there && trip.rested_for > PEACE * beat) {
            (trip.record, trip.strife, trip.despairs) = (None, 0, 0);
        } else if has_recovered && trip.is_contested && trip.best != self.at {
            trip.record.get_or_insert(trip.best);
        }
        if gain != Gain::None || has_recovered {
            (trip.best, trip.stall, trip.tries) = (self.at, 0, 0);
        }
    }
}
