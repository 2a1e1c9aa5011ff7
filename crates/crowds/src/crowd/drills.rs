//! Finds jams, and walks their units through the solutions.

use alloc::vec::Vec;

use super::jam::{DESPERATE, Jam};
use super::member::Member;
use super::scout::Scout;
use super::stage::Stage;
use crate::Tile;
use crate::floor::{Floor, Forks};

/// The steps without a gain after which a unit is in a jam, if those round it make none either.
const STUCK: u32 = 10;
/// The steps for which the units of a jam are left to the rules before it is looked at again.
const RESPITE: u32 = 8;
/// The steps for which one view of forks is held.
const SPELL: u32 = 64;

/// Steps that some units take together, each round when all have finished the last.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drill {
    ids: Vec<Option<u64>>,
    /// The units' places after each round, the present ones last.
    rounds: Vec<Vec<Tile>>,
}

impl Drill {
    /// A drill for the jam that has lasted longest, if there is one and it can be eased.
    pub(super) fn devise(
        stage: &mut Stage,
        floor: &Floor,
        scout: &mut Scout,
        spare_floor: &mut Floor,
    ) -> Option<Self> {
        let jam = Jam::around(stage, floor, scout, stage.most_stuck()?);
        let flows = jam.will_clear();
        let rounds = if flows { Vec::new() } else { jam.solve(spare_floor) };
        let ids = jam.units().iter().map(|&unit| stage.members[unit].id).collect();
        let (units, drill_at) = (jam.units().to_vec(), stage.after(RESPITE));
        for unit in units {
            let trip = &mut stage.members[unit].trip;
            trip.drill_at = drill_at;
            trip.tries = trip.tries.saturating_add((!flows && trip.rest.is_none()).into());
        }
        (rounds.len() > 1).then_some(Self { ids, rounds })
    }

    /// Binds its units for this tick, and says whether it goes on. It ends if one has strayed.
    pub(super) fn bind(&mut self, stage: &mut Stage, floor: &mut Floor) -> bool {
        let Some(units) = self.units_in_place(stage) else { return false };
        if units.iter().all(|&unit| stage.members[unit].is_ready()) {
            self.rounds.pop();
        }
        for (&unit, &tile) in units.iter().zip(self.rounds.last().into_iter().flatten()) {
            floor.bind(unit, tile);
            let member = &mut stage.members[unit];
            member.today.is_drilled = true;
            member.trip.detour.clear();
        }
        true
    }

    /// The units' numbers, if all are where they should be and can take their next steps.
    fn units_in_place(&self, stage: &Stage) -> Option<Vec<usize>> {
        let [.., next, present] = &self.rounds[..] else { return None };
        let in_place = |((id, &at), &to): ((&Option<u64>, &Tile), &Tile)| {
            let unit = stage.members.binary_search_by_key(id, |member| member.id).ok()?;
            let member = &stage.members[unit];
            // A new goal begins a new trip, which has seen no jam.
            let is_willing =
                !member.is_fixed() && !member.today.is_drilled && member.trip.drill_at > 0;
            (is_willing && member.at == at && (to == at || stage.walker(unit).has_step(at, to)))
                .then_some(unit)
        };
        self.ids.iter().zip(present).zip(next).map(in_place).collect()
    }
}

impl Stage {
    /// While a jam defies all drills, the units distrust nooks for half of the time.
    pub(super) fn forks(&self) -> Forks {
        let is_wary_spell = self.now / u64::from(SPELL * self.beat) % 2 == 1;
        let is_desperate =
            |member: &Member| member.is_under_way() && member.trip.tries >= DESPERATE;
        if is_wary_spell && self.members.iter().any(is_desperate) {
            Forks::Roomy
        } else {
            Forks::Any
        }
    }

    fn most_stuck(&self) -> Option<usize> {
        let stuck = self.members.iter().enumerate().filter(|(_, member)| {
            member.trip.stall >= STUCK * self.beat
                && member.is_under_way()
                && !member.today.is_drilled
                && self.now >= member.trip.drill_at
        });
        stuck.max_by_key(|(_, member)| member.trip.stall).map(|(unit, _)| unit)
    }
}
