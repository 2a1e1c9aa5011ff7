mod levy;
mod towers;

use context::{Odds, prelude::*};
use levy::{Alert, BATTLE_TILES, Levy};

/// Those who are called fight what is this near to their flag.
const RADIUS: u32 = 3;

settings! {
    /// The settings of [`Watch`].
    pub struct WatchSettings {
        /// The share of the workers near an attack who may be called to arms.
        militia_percent: Percent = 100,
        /// The most towers for each depot.
        towers_per_depot: Count = 3,
    }
    retired: watch_tiles, merge_tiles, radius_tiles, level, levy_percent, answer_percent, least_warriors,
        most_warriors, most_flags, warriors_per_flag, linger_ticks, recall_at_enemies, rescue_tiles, ally_tiles
}

/// Defends the town of a game with a treasury: with the troops that the army has left behind, and
/// with workers where those are too few. It proposes towers.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Watch {
    settings: WatchSettings,
    troops: Option<Handle>,
    militia: Option<Handle>,
    place: Pos,
    alert: Alert,
    doing: Option<String>,
}

plugin!("watch", Watch, WatchSettings);

impl Module<Context<'_>> for Watch {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (world, grid) = (cx.world, cx.world.grid());
        let alarm = levy::alarm(world, self.place);
        self.alert.follow(cx);
        let share = self.settings.militia_percent;
        let levy = alarm.map(|enemy| Levy::against(cx, enemy, share, self.alert));
        let Levy { troops, workers, odds } = levy.unwrap_or_default();
        self.alert.are_workers_up = workers > 0;
        self.place = alarm
            .map(|it| it.pos)
            .filter(|&pos| grid.distance(pos, self.place) > 1)
            .unwrap_or(self.place);
        let why = alarm.map_or(Reason::AllClear, |it| {
            Reason::own(format_args!("an attack at {}, at {}", it.pos, Odds(odds)))
        });
        let demand = |task, units| Demand::of(task, Priority::High, units);
        self.troops = cx.post_flag(
            self.troops,
            FlagRole::War,
            (self.place, RADIUS),
            demand(Task::Fight, troops),
            why,
        );
        // Workers stand with the army, so that all strike together.
        let front =
            cx.outlook.front.filter(|&it| grid.distance(it, self.place) <= 2 * BATTLE_TILES);
        let place = (front.unwrap_or(self.place), RADIUS);
        self.militia =
            cx.post_flag(self.militia, FlagRole::Militia, place, demand(Task::Serve, workers), why);

        let most = self.settings.towers_per_depot.get();
        let tower = alarm.is_none().then(|| towers::venture(cx, most)).flatten();
        cx.propose(tower);
        self.doing = alarm.map(|_| format!("{why}; troops called: {troops}, workers: {workers}"));
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.doing.iter().for_each(|line| status.line(line));
    }
}
