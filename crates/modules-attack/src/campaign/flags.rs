//! Where the army's flags stand, and what they show about the way there.

use context::{
    Context, Reason, Way,
    workforce::{Bucket, Demand, Task},
    world::{Ability, FlagRole, Pos, Unit},
};

use super::{Campaign, PRIORITY, Stage, ground, target::Survey};

/// How long the place where the army waits stays as it was chosen.
const MUSTER_TICKS: u32 = 200;

impl Campaign {
    fn musters(&self, cx: &Context) -> bool {
        self.settings.muster_tiles.get() > 0
            && cx.world.tick >= self.settings.from_tick.get()
            && !(1..cx.since(self.marched)).contains(&self.settings.muster_ticks.get())
    }

    pub(super) fn place(&mut self, cx: &mut Context) -> Option<Pos> {
        match self.stage {
            Stage::Resting if !self.musters(cx) => None,
            Stage::Resting => {
                self.muster.take_if(|&mut (_, tick)| cx.since(tick) > MUSTER_TICKS);
                let choose =
                    || (ground::muster(cx, self.settings.muster_tiles.get()), cx.world.tick);
                self.muster.get_or_insert_with(choose).0
            }
            Stage::Gathering { rally: place, .. } | Stage::Searching { place, .. } => Some(place),
            Stage::Striking(target) => Some(target.area.centre()),
        }
    }

    /// Keeps as many flags as `warriors` need at `pos` or, in a strike, spread over the buildings near it.
    pub(super) fn deploy(&mut self, cx: &mut Context, pos: Pos, warriors: u32, reason: Reason) {
        let (per_flag, level) = (self.settings.flag_warriors.get(), self.level(cx.world));
        let needed = warriors.div_ceil(per_flag).min(self.settings.most_flags.get()) as usize;
        for flag in self.flags.split_off(needed.min(self.flags.len())) {
            cx.remove(flag, Reason::Surplus { units: warriors });
        }
        let mut places = vec![pos];
        if needed > 1 && matches!(self.stage, Stage::Striking(_)) {
            places.extend(Survey::new(cx, &self.settings).beside(pos));
        }
        for (index, &pos) in (0..needed).zip(places.iter().cycle()) {
            let units = (warriors - index as u32 * per_flag).min(per_flag);
            let demand = Demand::new(Bucket::new(Task::Fight, level), PRIORITY, units);
            if let Some(&flag) = self.flags.get(index) {
                cx.move_flag(flag, pos, reason);
                cx.staff(flag, demand, reason);
            } else {
                let radius = self.settings.radius_tiles.get();
                self.flags.extend(cx.raise_flag(FlagRole::War, pos, radius, demand, reason));
            }
        }
        for &flag in &self.flags {
            cx.ledger.set_min_level(flag, level, cx.because(Reason::ArmyLevel { level }));
        }
    }

    /// The game hires only warriors who have a way to the flag, which shows what the fog hides.
    pub(super) fn probe_way(&mut self, cx: &mut Context) {
        let patience = self.settings.hiring_ticks.get();
        if patience == 0 {
            return;
        }
        self.unmanned = self.is_ignored(cx).then(|| self.unmanned.unwrap_or(cx.world.tick));
        let waited = self.unmanned.map_or(0, |tick| cx.since(tick));
        if waited >= patience {
            self.unmanned = None;
            match &mut self.stage {
                // It may be only the rally that is out of reach.
                Stage::Gathering { deadline, .. } => *deadline = cx.world.tick,
                _ => cx.note_way(Way::ClosedOnFoot),
            }
        } else if self.has_arrived_on_foot(cx) {
            cx.note_way(Way::AsMapped);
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
        let mut walkers = self.enlisted(cx).filter(|unit| unit.skills[Ability::Swim] == 0);
        target.building.is_some()
            && walkers.any(|unit| cx.world.grid().distance(unit.pos, front) <= reach)
    }
}
