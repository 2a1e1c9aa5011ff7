//! Where the army's flags stand, and what they show about the way there.

use context::{Way, prelude::*};

use super::{Campaign, PRIORITY, Stage, ground, target::Survey};

/// How long the place where the army waits stays as it was chosen.
const MUSTER_TICKS: u32 = 200;
/// How long it waits there before it disperses, where warriors have to leave their flags to train.
const DISPERSE_TICKS: u32 = 1500;
/// If the flags draw none of the idle warriors for this long, the fog hides that there is no way on foot.
const HIRING_TICKS: u32 = 200;

impl Campaign {
    /// Where the army waits, unless that is at home.
    fn muster(&mut self, cx: &mut Context) -> Option<Pos> {
        let steps = self.settings.muster_tiles.get()?;
        let must_train =
            cx.world.catalogue.teaches(Ability::Fight) && cx.since(self.marched) > DISPERSE_TICKS;
        if must_train || cx.world.tick < cx.outlook.first_march {
            return None;
        }
        self.muster.take_if(|&mut (_, tick)| cx.since(tick) > MUSTER_TICKS);
        self.muster.get_or_insert_with(|| (ground::muster(cx, steps), cx.world.tick)).0
    }

    pub(super) fn place(&mut self, cx: &mut Context) -> Option<Pos> {
        match self.stage {
            Stage::Resting => self.muster(cx),
            Stage::Gathering { rally: place, .. } | Stage::Searching { place, .. } => Some(place),
            Stage::Striking(target) => Some(target.area.centre()),
        }
    }

    /// Keeps as many flags as `warriors` need at `pos` or, in a strike, spread over the buildings near it.
    pub(super) fn deploy(&mut self, cx: &mut Context, pos: Pos, warriors: u32, reason: Reason) {
        let most = cx.world.catalogue.most_staff.unwrap_or(u8::MAX).max(1);
        let (per_flag, level) =
            (self.settings.flag_warriors.get().min(most.into()), self.level(cx.world));
        let needed = warriors.div_ceil(per_flag).min(self.settings.most_flags.get());
        let mut spare = std::mem::take(&mut self.flags).into_iter();
        let mut places = vec![pos];
        if needed > 1 && matches!(self.stage, Stage::Striking(_)) {
            places.extend(Survey::new(cx, &self.settings).beside(pos));
        }
        for (index, &pos) in (0..needed).zip(places.iter().cycle()) {
            let units = (warriors - index * per_flag).min(per_flag);
            let demand = Demand::of(Task::Fight, PRIORITY, units).at_level(level);
            self.flags.extend(cx.keep_flag(
                spare.next(),
                pos,
                self.settings.radius_tiles.get(),
                demand,
                reason,
            ));
        }
        spare.for_each(|flag| cx.remove(flag, Reason::Surplus { units: warriors }));
        self.flags.iter().for_each(|&flag| cx.require_level(flag, level));
    }

    /// The game hires only warriors who have a way to the flag, which shows what the fog hides.
    pub(super) fn probe_way(&mut self, cx: &mut Context) {
        // An army that breaks off may stand at the enemy's gate, and still not have got through.
        if !cx.world.catalogue.teaches(Ability::Swim) || cx.world.tick < self.stall.until {
            return;
        }
        self.unmanned = self.is_ignored(cx).then(|| self.unmanned.unwrap_or(cx.world.tick));
        let waited = self.unmanned.map_or(0, |tick| cx.since(tick));
        if waited >= HIRING_TICKS {
            self.unmanned = None;
            match &mut self.stage {
                // It may be only the rally that is out of reach.
                Stage::Gathering { deadline, .. } => *deadline = cx.world.tick,
                _ => cx.outlook.way = Way::ClosedOnFoot,
            }
        } else if self.has_arrived_on_foot(cx) {
            cx.outlook.way = Way::AsMapped;
        }
    }

    /// Whether the army is to be in the field, and none of the idle warriors has joined it.
    fn is_ignored(&self, cx: &Context) -> bool {
        let level = self.level(cx.world);
        let is_ready = |unit: &Unit| unit.is_free() && unit.skills[Ability::Fight] >= level;
        matches!(self.stage, Stage::Gathering { .. } | Stage::Striking(_))
            && self.enlisted(cx).next().is_none()
            && cx.world.troops().any(is_ready)
    }

    fn has_arrived_on_foot(&self, cx: &Context) -> bool {
        let Stage::Striking(target) = self.stage else { return false };
        let (front, reach) = (target.area.centre(), self.settings.battle_tiles.get());
        let mut walkers = self.enlisted(cx).filter(|unit| !unit.swims());
        target.building.is_some()
            && walkers.any(|unit| cx.world.grid().distance(unit.pos, front) <= reach)
    }
}
