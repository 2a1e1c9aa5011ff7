use context::{Benefit, Force, Project, Venture, prelude::*};

settings! {
    /// The settings of [`Studies`].
    pub struct StudiesSettings {
        /// Research is proposed if it adds so many percent to the army's strength; 0 is never.
        gain_percent: Optional<Percent> = 1,
    }
}

/// Does the research that other modules wish for, and proposes that which adds most to the army.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Studies {
    settings: StudiesSettings,
    doing: Vec<String>,
}

impl Studies {
    /// The research that adds most to the army for its cost.
    fn best(&self, cx: &mut Context) -> Option<Venture> {
        let least =
            self.settings.gain_percent.get().filter(|_| !cx.world.catalogue.research.is_empty())?;
        let (world, ours) = (cx.world, cx.force(cx.world.units_of(UnitRole::Warrior)));
        let now = cx.cost_of(&ours);
        if now == 0 {
            return None;
        }
        // An enemy as large as the army, and like it as far as he is not known.
        let seen = cx.enemy_force(|it| it.is_troop);
        let known = cx.cost_of(&seen).min(now);
        let theirs =
            Force::default().with_share(&seen, (100 * known / cx.cost_of(&seen).max(1)) as u32);
        let theirs = theirs.with_share(&ours, (100 * (now - known) / now) as u32);
        let before = ours.fine_odds(&theirs).max(1);
        let open = (0..=u8::MAX)
            .map(ResearchId)
            .zip(&world.catalogue.research)
            .filter(|it| !cx.has_begun(it.0));
        let gains = open.filter_map(|(id, research)| {
            let rise = ours.clone().improved(research).fine_odds(&theirs).saturating_sub(before);
            let percent = (100 * u64::from(rise.min(before)) / u64::from(before)) as u32;
            let lack = cx.lack_for_research(id).filter(|_| percent >= least)?;
            // What it needs first serves other research too.
            let cost = lack.cost.midpoint(cx.books.cost(&research.price).min(lack.cost));
            let reason = Reason::own(format_args!("{} adds {percent}% to the army", research.name));
            let venture = Venture::new(cx, &lack, Benefit::Strength(percent), reason)?;
            Some((cost / u64::from(percent), Venture { cost, ..venture }))
        });
        gains.min_by_key(|it| it.0).map(|it| it.1)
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
        let venture = self.best(cx);
        let proposed = venture.as_ref().map(|it| it.reason.to_string());
        cx.propose(venture);
        let saving = Self::order(cx);
        if saving.is_none() {
            cx.stop_saving();
        }
        self.doing = proposed.into_iter().chain(saving).collect();
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.doing.iter().for_each(|line| status.line(line));
    }
}
