//! When the army sets out, and how it marches.

use context::{Odds, prelude::*};

use super::targets::{Survey, Target};
use super::{Army, Body, Orders, RADIUS, SLACK_TILES, Stage, defence, ground};

/// An army that can grow no more marches at so many points above the odds at which it turns back, and at
/// one fewer for each so many steps that it waits.
const GROWN_POINTS: u32 = 10;
const IMPATIENCE_STEPS: u32 = 8;
/// A place is searched for so many steps more than twice the way there.
const SEARCH_STEPS: u32 = 20;

impl Army {
    /// The odds that it takes to set out, or to go on.
    pub(super) fn needed(&self, cx: &Context) -> u32 {
        let (launch, flight) =
            (self.settings.odds_percent.get(), self.settings.flight_percent.get());
        let odds = match (self.stage, self.grown_at) {
            (Stage::Marching { .. } | Stage::Searching { .. }, _) => flight,
            (_, Some(_)) => launch.min(flight + GROWN_POINTS),
            _ => launch,
        };
        let waited = self.grown_at.map_or(0, |tick| cx.since(tick) / cx.world.step_ticks());
        odds.saturating_sub(waited / IMPATIENCE_STEPS).max(odds / 2)
    }

    /// Goes for the enemy, or waits.
    pub(super) fn advance<'a>(&mut self, cx: &mut Context<'a>, body: &Body<'a>) -> Orders {
        let fights_on =
            self.stage.target().is_some() && body.odds >= self.settings.flight_percent.get();
        if let Some(enemy) = body.contact.filter(|_| fights_on) {
            return Orders::fight(enemy, format_args!("fighting at {}", Odds(body.odds)));
        }
        self.set_out(cx, body).unwrap_or_else(|why| {
            self.stage = Stage::Holding;
            let stand = defence::stand(cx, body);
            stand.unwrap_or_else(|| Orders {
                role: FlagRole::War,
                place: self.road.muster(cx),
                why,
            })
        })
    }

    fn set_out<'a>(&mut self, cx: &mut Context<'a>, body: &Body<'a>) -> Result<Orders, Reason> {
        let (present, needed, have) = (self.stage.target(), self.needed(cx), body.troops);
        let is_growing = present.is_none() && self.grown_at.is_none();
        let least = self.lessons.least_troops.max(if is_growing {
            self.settings.launch_warriors.get()
        } else {
            0
        });
        if cx.world.tick < self.settings.from_tick.get() {
            return Err(Reason::own("it is too early to march"));
        } else if have < least {
            return Err(Reason::TooFew { have, needed: least });
        }
        // On the march, those behind will catch up.
        let force = if present.is_some() { &body.army } else { &body.force };
        let survey = Survey { force, from: body.centre, present, lessons: &self.lessons, needed };
        match survey.choose(cx) {
            Some(target) if target.odds >= needed => Ok(self.march(cx, body, target)),
            Some(Target { odds, .. }) => {
                Err(Reason::own(format_args!("the odds are {odds}%, and {needed}% are needed")))
            }
            None => {
                self.search(cx, body, needed).ok_or(Reason::own("too weak to search for the enemy"))
            }
        }
    }

    /// Goes a few steps ahead of the body, so that the quick wait for the slow. With bad odds ahead it
    /// waits for the rest.
    fn march(
        &mut self,
        cx: &mut Context,
        body: &Body,
        Target { area, odds, is_raid }: Target,
    ) -> Orders {
        self.note_progress(cx, body, area);
        if body.odds < self.needed(cx).max(odds.min(self.settings.odds_percent.get()) * 4 / 5) {
            let is_here =
                |&place: &Pos| cx.world.grid().distance(place, body.centre) <= SLACK_TILES;
            let why = format_args!("gathering, since the odds ahead are {}%", body.odds);
            return Orders::fight(self.place.filter(is_here).unwrap_or(body.centre), why);
        }
        let (verb, place) = (
            if is_raid { "raiding" } else { "attacking" },
            self.road.ahead(cx, body.centre, area, body.radius + 2),
        );
        Orders::fight(place, format_args!("{verb} {} at {}", area.origin, Odds(odds)))
    }

    fn note_progress(&mut self, cx: &Context, body: &Body, area: Rect) {
        let now = cx.world.enemy_buildings().find(|it| it.pos == area.origin).and_then(|it| it.hp);
        let has_stopped = body.is_at(cx.world, area) || self.centre == Some(body.centre);
        let since = match self.stage {
            Stage::Marching { target, hp, since } if (target, hp) == (area, now) && has_stopped => {
                since
            }
            _ => cx.world.tick,
        };
        self.lessons.note_stall(cx, area.origin, since);
        self.stage = Stage::Marching { target: area, hp: now, since };
    }

    fn search(&mut self, cx: &mut Context, body: &Body, needed: u32) -> Option<Orders> {
        let (world, theirs) =
            (cx.world, cx.enemy_force(|it| it.is_troop).with(&cx.unseen_force(0)));
        if world.enemies.is_empty() || body.force.odds(&theirs) < needed {
            return None;
        }
        let gap = |place| world.grid().distance(place, body.centre).min(1 << 12);
        let (place, deadline) = match self.stage {
            Stage::Searching { place, deadline }
                if world.tick < deadline && gap(place) > RADIUS =>
            {
                (place, deadline)
            }
            _ => {
                let place = ground::hiding_place(cx, body.centre)?;
                (
                    place,
                    world.tick.saturating_add((2 * gap(place) + SEARCH_STEPS) * world.step_ticks()),
                )
            }
        };
        self.stage = Stage::Searching { place, deadline };
        Some(Orders { role: FlagRole::War, place, why: Reason::Searching })
    }
}
