mod crossing;
mod flags;
mod ground;
mod settings;
mod stall;
mod target;

use context::prelude::*;
pub use settings::CampaignSettings;
use stall::Stall;
use target::{Survey, Target};

const PRIORITY: Priority = Priority::Medium;
/// More warriors than this would wait too long for their training, and so march without it.
const MOST_RECRUITS: usize = 120;
/// The army searches each place for as long as so many steps take.
const SEARCH_STEPS: u32 = 60;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    #[default]
    Resting,
    Gathering {
        rally: Pos,
        deadline: u32,
    },
    Striking(Target),
    Searching {
        place: Pos,
        deadline: u32,
    },
}

/// Leads all trained warriors as one army: it gathers, strikes target after target, and falls back
/// when it is outnumbered or needed at home.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Campaign {
    settings: CampaignSettings,
    stage: Stage,
    flags: Vec<Handle>,
    /// When the army was last in the field, or too small to go.
    marched: u32,
    /// Targets that took no damage, and when they were given up.
    shunned: Vec<(Pos, u32)>,
    /// Where the army waits, and when that was chosen.
    muster: Option<(Option<Pos>, u32)>,
    /// Whether it has waited too long to heed the odds.
    is_all_in: bool,
    /// Since when its flags have drawn nobody, although they could have.
    unmanned: Option<u32>,
    stall: Stall,
}

/// The stage to go to, and why.
type Step = (Stage, Reason);

impl Campaign {
    /// The module, with the army at home.
    ///
    /// # Errors
    /// If the settings name a kind of building that is not in `catalogue`.
    pub fn new(settings: CampaignSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        for name in settings.worth_tiles.keys() {
            UnknownKind::check_building(catalogue, name)?;
        }
        Ok(Self { settings, ..Self::default() })
    }

    fn level(&self, world: &World) -> u8 {
        let levels = world.units_of(UnitRole::Warrior).map(|unit| unit.skills[Ability::Fight]);
        let below = |level| levels.clone().filter(|&own| own < level).count();
        let wanted = world.training(Ability::Fight).min(self.settings.level.get() as u8);
        (1..=wanted).rfind(|&level| below(level) <= MOST_RECRUITS).unwrap_or(0)
    }

    /// The warriors who could be with the army: fit, trained, able to get there, and not needed more
    /// elsewhere.
    fn strength(&self, cx: &mut Context) -> u32 {
        let (level, route) = (self.level(cx.world), cx.route_to_enemy());
        let is_spare = |unit: &&Unit| {
            unit.condition == Condition::Healthy
                && unit.skills[Ability::Fight] >= level
                && !matches!(unit.job, Job::Working(_))
        };
        let warriors = self.enlisted(cx).chain(cx.world.troops().filter(is_spare));
        let able = warriors.filter(|unit| route.suits(unit)).count() as u32;
        able.saturating_sub(cx.workforce.shortage_above(Task::Fight, PRIORITY))
    }

    /// Asks for the army, and says how many warriors it may have. In the field it keeps them against
    /// all but the highest priority; at home it only has them bred, once they can be trained.
    fn request(&self, cx: &mut Context) -> u32 {
        let awaits_training =
            cx.world.catalogue.teaches(Ability::Fight) && cx.world.training(Ability::Fight) == 0;
        let (priority, warriors) = match self.stage {
            Stage::Resting if awaits_training => (Priority::Low, 0),
            Stage::Resting => (Priority::Low, self.launch_strength(cx)),
            _ => {
                let enlisted = self.enlisted(cx).count() as u32;
                (Priority::MediumHigh, enlisted.max(self.settings.least_warriors.get()))
            }
        };
        let demand = Demand::of(Task::Fight, priority, warriors).at_level(self.level(cx.world));
        cx.request(demand);
        cx.grant(demand)
    }

    fn enlisted<'a>(&self, cx: &Context<'a>) -> impl Iterator<Item = &'a Unit> + use<'a> {
        let flags = self.flags.iter().filter_map(|&flag| cx.ledger.get(flag));
        let jobs: Vec<_> = flags.map(|flag| Job::Working(flag.id)).collect();
        cx.world.units.iter().filter(move |unit| jobs.contains(&unit.job))
    }

    /// Our warriors and the enemies' around `pos`.
    fn battle(&self, cx: &Context, pos: Pos) -> (u32, u32) {
        let is_near =
            |&at: &Pos| cx.world.grid().distance(at, pos) <= self.settings.battle_tiles.get();
        let ours = self.enlisted(cx).map(|unit| unit.pos).filter(is_near);
        let theirs = cx.world.enemy_troops().filter(|unit| is_near(&unit.pos));
        (ours.count() as u32, cx.world.match_for(theirs))
    }

    /// The enemy's strength, as far as the army heeds it.
    fn feared(&self, theirs: u32) -> u32 {
        if self.is_all_in { 0 } else { theirs }
    }

    fn launch_strength(&self, cx: &Context) -> u32 {
        let settings = &self.settings;
        let superior = settings.odds_percent.share(self.feared(cx.enemy_warriors()));
        let impatience = cx.since(self.marched) / settings.impatience_ticks.get();
        let usual = settings.launch_warriors.get().saturating_sub(impatience);
        usual.max(superior).max(settings.least_warriors.get())
    }

    /// Keeps track of how long an army that could march has stayed at home.
    fn note_wait(&mut self, cx: &Context, strength: u32) {
        let is_afield = !self.flags.is_empty() && !matches!(self.stage, Stage::Resting);
        let is_too_small = strength < self.settings.least_warriors.get();
        if is_afield || is_too_small {
            self.marched = cx.world.tick;
        }
        let is_overdue =
            self.settings.all_in_ticks.get().is_some_and(|it| cx.since(self.marched) >= it);
        self.is_all_in = !is_too_small && (self.is_all_in || is_overdue);
    }

    fn note_progress(&mut self, cx: &mut Context) {
        let is_afield = matches!(self.stage, Stage::Gathering { .. } | Stage::Striking(_));
        for unit in self.enlisted(cx).filter(|unit| is_afield && unit.under_attack) {
            self.stall.note_blow(cx.world.grid(), unit.pos);
        }
        self.stall.observe(cx, is_afield, self.settings.stall_ticks.get());
    }

    fn advance(&mut self, cx: &mut Context, strength: u32) -> Step {
        let needed = match self.stage {
            Stage::Resting => self.launch_strength(cx),
            _ => self.settings.least_warriors.get(),
        };
        match self.stage {
            _ if cx.world.tick < self.stall.until => {
                (Stage::Resting, Reason::own("the attack has razed nothing for too long"))
            }
            _ if strength < needed => (Stage::Resting, Reason::TooFew { have: strength, needed }),
            Stage::Resting if cx.world.tick < self.settings.from_tick.get() => {
                (Stage::Resting, Reason::own("it is too early to march"))
            }
            Stage::Resting => self.set_out(cx, Reason::Gathering { warriors: strength }),
            Stage::Gathering { rally, deadline } => {
                let (gathered, _) = self.battle(cx, rally);
                let enough = self.settings.gather_percent.share(strength);
                if gathered < enough && cx.world.tick < deadline {
                    return (self.stage, Reason::Gathering { warriors: strength });
                }
                let theirs = cx.enemy_warriors();
                if strength < self.feared(theirs) {
                    return (Stage::Resting, Reason::Outnumbered { ours: strength, theirs });
                }
                self.strike(cx, None, Some(rally))
            }
            Stage::Striking(target) => self.press(cx, target),
            Stage::Searching { place, deadline } => {
                let is_there = |unit: &Unit| cx.world.grid().distance(unit.pos, place) <= 1;
                let is_over = cx.world.tick >= deadline || self.enlisted(cx).any(is_there);
                if is_over || !is_hidden(cx.world) {
                    return self.strike(cx, None, Some(place));
                }
                (self.stage, Reason::Searching)
            }
        }
    }

    /// Searches if no enemy is known and nobody else looks for one, or else rests.
    fn idle(&self, cx: &mut Context) -> Step {
        let (known, given_up) = self.enemy_buildings(cx.world);
        let reason = Reason::NoTarget { known, given_up };
        let place = (!cx.outlook.is_scouted && is_hidden(cx.world)).then(|| ground::unsearched(cx));
        let ticks = SEARCH_STEPS * self.settings.step_ticks.get();
        place.flatten().map_or((Stage::Resting, reason), |place| {
            let deadline = cx.world.tick.saturating_add(ticks);
            (Stage::Searching { place, deadline }, Reason::Searching)
        })
    }

    /// How many are known, and how many of those are shunned.
    fn enemy_buildings(&self, world: &World) -> (u32, u32) {
        let places = || world.enemy_buildings().map(|building| building.pos);
        let shunned = places().filter(|&place| self.shunned.iter().any(|&(pos, _)| pos == place));
        (places().count() as u32, shunned.count() as u32)
    }

    /// Leaves home, by another crossing if the last attack was held up at one.
    fn set_out(&self, cx: &mut Context, reason: Reason) -> Step {
        let world = cx.world;
        match self.stall.held.and_then(|held| crossing::waypoint(world, cx.route_to_enemy(), held))
        {
            Some(rally) => (self.gathering(cx, rally), reason),
            None => self.gather(cx, reason),
        }
    }

    fn gather(&self, cx: &mut Context, reason: Reason) -> Step {
        let mut survey = Survey::new(cx, &self.settings);
        let rally = survey.choose(None, &self.shunned).and_then(|target| survey.rally(target.area));
        match rally {
            Some(rally) => (self.gathering(cx, rally), reason),
            None => self.idle(cx),
        }
    }

    /// With time enough for the `steps` from the town to the `rally`.
    fn gathering(&self, cx: &Context, (rally, steps): (Pos, u32)) -> Stage {
        let settings = &self.settings;
        let march = steps.saturating_mul(settings.step_ticks.get());
        let deadline =
            cx.world.tick.saturating_add(march).saturating_add(settings.gather_ticks.get());
        Stage::Gathering { rally, deadline }
    }

    fn press(&mut self, cx: &mut Context, target: Target) -> Step {
        let front = target.area.centre();
        let (ours, theirs) = self.battle(cx, front);
        let bearable = self.settings.retreat_percent.share(ours.max(2));
        if self.feared(theirs) > bearable {
            return self.gather(cx, Reason::Outnumbered { ours, theirs });
        }
        let mut target = target.follow(cx.world);
        let is_stalled =
            |target: &mut Target| cx.since(target.progress) > self.settings.give_up_ticks.get();
        if let Some(stalled) = target.take_if(is_stalled) {
            self.shunned.push((stalled.area.origin, cx.world.tick));
        }
        self.strike(cx, target, Some(front))
    }

    /// Goes on against `target` if it is still in reach, or else against the best one near the army.
    fn strike(&self, cx: &mut Context, target: Option<Target>, army: Option<Pos>) -> Step {
        let mut survey = Survey::new(cx, &self.settings);
        let target = target.filter(|target| survey.distance(army, target.area).is_some());
        match target.or_else(|| survey.choose(army, &self.shunned)) {
            Some(target) if target.building.is_none() => {
                let (known, given_up) = self.enemy_buildings(cx.world);
                (Stage::Striking(target), Reason::Chasing { known, given_up })
            }
            Some(target) => {
                let (_, defenders) = self.battle(cx, target.area.centre());
                (Stage::Striking(target), Reason::Target { defenders })
            }
            None => self.idle(cx),
        }
    }
}

/// Whether there is an enemy, of whom nothing is known.
fn is_hidden(world: &World) -> bool {
    let in_sight = world.foreign_units.iter().any(|unit| world.enemies.contains(&unit.team));
    !world.enemies.is_empty() && !in_sight && world.enemy_buildings().next().is_none()
}

plugin!("campaign", Campaign::new, CampaignSettings);

impl Module<Context<'_>> for Campaign {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.note_progress(cx);
        cx.outlook.first_march = self.settings.from_tick.get().max(self.stall.until);
        self.flags.retain(|&flag| cx.ledger.contains(flag));
        self.shunned.retain(|&(_, tick)| cx.since(tick) < self.settings.shun_ticks.get());
        let strength = self.strength(cx).min(self.request(cx));
        self.note_wait(cx, strength);
        self.probe_way(cx);
        let reason;
        (self.stage, reason) = self.advance(cx, strength);
        match self.place(cx) {
            Some(pos) => self.deploy(cx, pos, strength, reason),
            None => self.flags.drain(..).for_each(|flag| cx.remove(flag, reason)),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(match self.stage {
            Stage::Resting => match self.muster.filter(|_| !self.flags.is_empty()) {
                Some((Some(place), _)) => format!("waiting at {place}"),
                _ => "the army is at home".to_owned(),
            },
            Stage::Gathering { rally, .. } => format!("gathering at {rally}"),
            Stage::Searching { place, .. } => format!("searching at {place}"),
            Stage::Striking(target) => format!("striking at {}", target.area.centre()),
        });
        self.stall.report(status);
        for (pos, tick) in &self.shunned {
            status.line(format_args!("gave up on {pos} at tick {tick}"));
        }
    }
}
