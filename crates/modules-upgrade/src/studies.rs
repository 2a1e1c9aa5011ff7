use context::{Force, Project, Wish, prelude::*};

/// The troops that will gain are those that stand, and those that so many round trips of the gatherers pay for.
const HORIZON_TRIPS: u32 = 20;
/// Troops help sooner, so a town that is pressed asks for this share of the usual gain, in percent.
const PRESSED_PERCENT: u32 = 130;
/// What adds this share of its price to the troops that stand comes before more of them, in percent.
const URGENT_PERCENT: u64 = 70;

settings! {
    /// The settings of [`Studies`].
    pub struct StudiesSettings {
        /// Research is done if it adds as much to the army as troops for this share of its price; 0 is never.
        gain_percent: Optional<Percent> = 120,
    }
}

/// Does the research that other modules wish for, and that which makes the army stronger than more troops would.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Studies {
    settings: StudiesSettings,
    doing: Vec<String>,
}

impl Studies {
    fn best(&self, cx: &mut Context) -> Option<Wish> {
        let (world, least) = (cx.world, self.settings.gain_percent.get()?);
        let ours = cx.force(world.units_of(UnitRole::Warrior));
        let now = cx.cost_of(&ours);
        if now == 0 {
            return None;
        }
        let least = if cx.outlook.is_pressed { least * PRESSED_PERCENT / 100 } else { least };
        // An enemy as large as the army, and like it as far as he is not known.
        let seen = cx.enemy_force(|it| it.is_troop);
        let known = cx.cost_of(&seen).min(now);
        let theirs =
            Force::default().with_share(&seen, (100 * known / cx.cost_of(&seen).max(1)) as u32);
        let theirs = theirs.with_share(&ours, (100 * (now - known) / now) as u32);
        let (before, stake) =
            (ours.fine_odds(&theirs).max(1), now + cx.books.earnings(HORIZON_TRIPS).min(3 * now));
        let open = (0..=u8::MAX)
            .map(ResearchId)
            .zip(&world.catalogue.research)
            .filter(|it| !cx.has_begun(it.0));
        let stake = if cx.outlook.is_pressed { now.midpoint(stake) } else { stake };
        let gains = open.filter_map(|(id, research)| {
            let rise = ours.clone().improved(research).fine_odds(&theirs).saturating_sub(before);
            let lack = cx.lack_for_research(id).filter(|_| rise > 0)?;
            // What it needs first serves other research too.
            let cost = lack.cost.midpoint(cx.books.cost(&research.price).min(lack.cost));
            Some((
                100 * u64::from(rise.min(before)) * stake / u64::from(before) / cost.max(1),
                lack.next(cx)?,
                research,
            ))
        });
        // What cannot go on troops is as good as free.
        let is_capped = world
            .catalogue
            .most_population
            .is_some_and(|most| world.population() >= most.saturating_sub(2));
        let is_idle = |project: Project| is_capped && cx.funds().covers(&project.price(world));
        let (gain, project, research) =
            gains.max_by_key(|it| it.0).filter(|it| it.0 >= least.into() || is_idle(it.1))?;
        let reason =
            Reason::own(format_args!("{} adds {gain}% of its price to the army", research.name));
        let is_urgent = cx.outlook.is_pressed || gain.saturating_mul(now) >= URGENT_PERCENT * stake;
        Some(Wish {
            project,
            priority: if is_urgent { Priority::High } else { Priority::Medium },
            reason,
        })
    }

    /// Orders the most urgent research for which a building is idle. Gives what it is saving up for.
    fn order(cx: &mut Context) -> Option<String> {
        let world = cx.world;
        let (wish, id, lab) = cx.books.wishes().find_map(|wish| {
            let Project::Research(id) = wish.project else { return None };
            let can = |it: &Building| {
                world.catalogue.building(it.kind).is_some_and(|it| it.researches.contains(&id))
            };
            let (lab, _) =
                cx.ledger.standing().find(|&(handle, it)| can(it) && cx.ledger.is_idle(handle))?;
            (!cx.has_begun(id)).then_some((wish, id, lab))
        })?;
        if let Err(lack) = cx.spend(wish.priority, &wish.project.price(world)) {
            return Some(format!("{} lacks {lack}", wish.project.name(world)));
        }
        cx.ledger.research(lab, id, cx.because(wish.reason));
        cx.books.grant(wish.project);
        None
    }
}

plugin!("research", Studies, StudiesSettings);

impl Module<Context<'_>> for Studies {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let wish = (!cx.world.catalogue.research.is_empty()).then(|| self.best(cx)).flatten();
        cx.wish(wish);
        let saving = Self::order(cx);
        if saving.is_none() {
            cx.stop_saving();
        }
        self.doing = wish.map(|it| it.in_words(cx.world)).into_iter().chain(saving).collect();
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.doing.iter().for_each(|line| status.line(line));
    }
}
