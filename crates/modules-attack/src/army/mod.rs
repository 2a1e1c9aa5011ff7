mod body;
mod defence;
mod ground;
mod lessons;
mod offence;
mod targets;

use body::Body;
use context::prelude::*;
use ground::Road;
use lessons::Lessons;

/// The troops fight what is this near to their flag, and less far when they are to keep close.
const RADIUS: u32 = 4;
const HUDDLE_RADIUS: u32 = 2;
/// A flag is not moved by so few tiles, since the way to it would be worked out anew.
const SLACK_TILES: u32 = 2;

settings! {
    /// The settings of [`Army`].
    pub struct ArmySettings {
        /// It stays at home until this tick.
        from_tick: Ticks = 0,
        /// It marches at these odds: with 200, when it would be a match for twice the defenders, who
        /// count a tenth more for being at home.
        odds_percent: Percent = 100,
        /// It turns back below these.
        #[at_most(odds_percent)]
        flight_percent: Percent = 87,
        /// The fewest troops that march, while it can still grow.
        launch_warriors: Count = 1,
    }
    retired: level, impatience_ticks, least_warriors, flag_warriors, most_flags, radius_tiles, rally_tiles,
        gather_percent, gather_ticks, step_ticks, retreat_percent, battle_tiles, give_up_ticks, shun_ticks,
        worth_tiles, tower_tiles, threat_tiles, muster_tiles, all_in_ticks, spread_tiles, most_recruits,
        reach_tiles, joint_tiles, muster_ticks, search_ticks, hiring_ticks
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    #[default]
    Holding,
    Defending,
    Marching {
        target: Rect,
        /// The target's hit points, and since when nothing has come of the march.
        hp: Option<u32>,
        since: u32,
    },
    Retreating,
    Searching {
        place: Pos,
        deadline: u32,
    },
}

impl Stage {
    fn target(self) -> Option<Rect> {
        if let Self::Marching { target, .. } = self { Some(target) } else { None }
    }
}

/// Where the troops are to go, how, and why.
#[derive(Clone, Copy)]
struct Orders {
    role: FlagRole,
    place: Pos,
    why: Reason,
}

impl Orders {
    fn fight(place: Pos, why: impl std::fmt::Display) -> Self {
        Self { role: FlagRole::War, place, why: Reason::own(why) }
    }

    fn fall_back(place: Pos, why: impl std::fmt::Display) -> Self {
        Self { role: FlagRole::Retreat, ..Self::fight(place, why) }
    }
}

/// Leads the troops of a game with a treasury as one. It predicts each fight, towers included; marches
/// together when the odds are good; retreats when they are not; and meets attacks on the town.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Army {
    settings: ArmySettings,
    stage: Stage,
    flags: Vec<Handle>,
    /// Where the flags stand, and where the body of the troops did in the last turn.
    place: Option<Pos>,
    centre: Option<Pos>,
    road: Road,
    lessons: Lessons,
    /// Since when it has not been able to grow.
    grown_at: Option<u32>,
    doing: String,
}

impl Army {
    fn decide<'a>(&mut self, cx: &mut Context<'a>, troops: &[&'a Unit]) -> Option<Orders> {
        self.lessons.follow(cx, troops, self.stage.target().zip(self.centre));
        let body = Body::of(cx, troops, self.centre);
        let orders = body.as_ref().map(|body| {
            let urgent = self.retreat(cx, body).or_else(|| self.defend(cx, body));
            urgent.unwrap_or_else(|| self.advance(cx, body))
        });
        self.centre = body.map(|it| it.centre);
        orders
    }

    fn deploy(&mut self, cx: &mut Context, troops: u32, Orders { role, place, why }: Orders) {
        let is_at_home = matches!(self.stage, Stage::Holding | Stage::Defending);
        let will_do =
            |&old: &Pos| !is_at_home && cx.world.grid().distance(old, place) <= SLACK_TILES;
        let place = *self.place.insert(self.place.filter(will_do).unwrap_or(place));
        let radius = if role == FlagRole::Retreat { HUDDLE_RADIUS } else { RADIUS };
        let most = u32::from(cx.world.catalogue.most_staff.unwrap_or(u8::MAX).max(1));
        let mut spare = std::mem::take(&mut self.flags).into_iter();
        for index in 0..troops.div_ceil(most).max(spare.len() as u32) {
            let units = troops.saturating_sub(index * most).min(most);
            let demand = Demand::of(Task::Fight, Priority::Medium, units);
            self.flags.extend(cx.post_flag(spare.next(), role, (place, radius), demand, why));
        }
        cx.outlook.is_afield = !is_at_home;
        self.doing = match troops {
            0 => why.to_string(),
            _ => format!("{troops} to {place}: {why}"),
        };
    }
}

/// The troops that no more urgent flag has. Idle workers count only where they fight well, or have no work.
fn troops<'a>(cx: &Context<'a>) -> Vec<&'a Unit> {
    let urgent = cx.world.buildings.iter().filter(|it| it.precedence == Precedence::High);
    let taken: Vec<_> = urgent.map(|post| Job::Working(post.id)).collect();
    let takes_workers = cx.books.workers_fight || cx.books.income == 0;
    let is_soldier = |it: &Unit| takes_workers || !cx.world.catalogue.is_worker(it.kind);
    cx.world.troops().filter(|it| !taken.contains(&it.job) && is_soldier(it)).collect()
}

/// Whether the army can grow no more.
fn is_grown(cx: &Context) -> bool {
    let (world, cap) = (cx.world, cx.world.catalogue.most_population);
    let is_capped =
        cap.is_some_and(|most| 10 * u64::from(world.population()) >= 9 * u64::from(most));
    let is_busy = world.buildings.iter().any(|it| it.trainee().is_some() || it.phase.is_site());
    let is_full = || {
        world.room().is_some_and(|room| room < 2)
            && cx.books.wishes().all(|it| it.priority < Priority::High)
    };
    is_capped || (!is_busy && (cx.books.income == 0 || is_full()))
}

plugin!("army", Army, ArmySettings);

impl Module<Context<'_>> for Army {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.grown_at = is_grown(cx).then(|| self.grown_at.unwrap_or(cx.world.tick));
        let troops = troops(cx);
        let orders = self.decide(cx, &troops);
        cx.outlook.front = orders.map(|it| it.place);
        let orders = orders.unwrap_or_else(|| {
            self.stage = Stage::Holding;
            Orders::fight(cx.home().centre(), "there are no troops")
        });
        self.deploy(cx, troops.len() as u32, orders);
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(&self.doing);
        self.lessons.report(status);
    }
}
