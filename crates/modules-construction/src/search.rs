//! The search for one site's place, and its account of itself.

use context::{
    Siting, Term, Verdict,
    gradients::Field,
    world::{BuildingKindId, Pos, Rect, World},
};
use imap::{Footprint, Imap};

use crate::{aim::Aim, ground};

pub(crate) struct Search<'a> {
    pub(crate) world: &'a World,
    pub(crate) imap: &'a mut Imap,
    pub(crate) kind: BuildingKindId,
    pub(crate) room: Footprint,
    /// Whether to fill in `siting`.
    pub(crate) explains: bool,
    pub(crate) siting: Option<Siting>,
}

/// How places are scored.
pub(crate) struct Scoring<'a> {
    pub(crate) aims: &'a [(&'a Field, Aim<'a>)],
    /// The fields that a place's top left tile must lie within so many steps on.
    pub(crate) within: &'a [(&'a Field, u32)],
    /// A place's distance on a field.
    pub(crate) steps: fn(&Field, Rect) -> Option<u32>,
}

impl Scoring<'_> {
    fn score(&self, area: Rect) -> Option<u64> {
        self.score_below(area, u64::MAX)
    }

    /// Stops adding as soon as it reaches `bound`, which most places do at once.
    fn score_below(&self, area: Rect, bound: u64) -> Option<u64> {
        let is_within = |&(field, most): &(&Field, u32)| {
            field.get(area.origin).is_some_and(|steps| steps <= most)
        };
        let add = |sum: u64, &(field, aim): &(&Field, Aim)| {
            Some(sum + aim.score((self.steps)(field, area)?)).filter(|&sum| sum < bound)
        };
        let sum = self.within.iter().all(is_within).then(|| self.aims.iter().try_fold(0, add));
        sum.flatten().filter(|&sum| sum < bound)
    }

    fn terms(&self, area: Rect) -> Vec<Term> {
        let term = |&(field, aim): &(&Field, Aim)| {
            let steps = (self.steps)(field, area)?;
            Some(Term::new(aim.to_string(), steps, aim.score(steps)))
        };
        self.aims.iter().filter_map(term).collect()
    }
}

impl Search<'_> {
    /// The top left tile of the site in the room at `origin`.
    pub(crate) fn site(&self, origin: Pos) -> Option<Pos> {
        let Rect { width, height, .. } = ground::site(self.world, self.kind, origin);
        let first = Footprint::new(width, height).centred_on(self.room.at(origin));
        self.world.grid().normalize(first.origin)
    }

    /// The room with the lowest score to which there is no `objection`. That is costly, so only one
    /// that would win is asked.
    pub(crate) fn best(
        &mut self,
        scoring: &Scoring,
        mut objection: impl FnMut(Rect) -> Option<&'static str>,
    ) -> Option<Pos> {
        let (room, mut lowest) = (self.room, u64::MAX);
        let place = self.imap.best_by(room, |origin| {
            let area = room.at(origin);
            lowest = scoring.score_below(area, lowest).filter(|_| objection(area).is_none())?;
            Some(lowest)
        })?;
        self.explain(place.origin, scoring, objection);
        Some(place.origin)
    }

    /// Goes over every place again, to show how the room at `chosen` came to win.
    pub(crate) fn explain(
        &mut self,
        chosen: Pos,
        scoring: &Scoring,
        mut objection: impl FnMut(Rect) -> Option<&'static str>,
    ) {
        if !self.explains {
            return;
        }
        let room = self.room;
        let mut places: Vec<_> = self
            .imap
            .origins(room)
            .map(|origin| (origin, scoring.score(room.at(origin))))
            .collect();
        places.sort_by_key(|&(_, score)| score.unwrap_or(u64::MAX));
        let (best, mut next) = (scoring.score(room.at(chosen)), None);
        let mut siting = Siting::new(self.kind, room.at(chosen), self.imap.unusable().clone());
        for (origin, score) in places {
            let verdict = score.map_or(Verdict::OutOfReach, |score| {
                let why = next.is_none().then(|| objection(room.at(origin))).flatten();
                why.map_or(Verdict::Scored(score), |why| Verdict::PassedOver(score, why))
            });
            if matches!(verdict, Verdict::Scored(_)) && score > best {
                next.get_or_insert(origin);
            }
            siting.places.extend(self.site(origin).map(|site| (site, verdict)));
        }
        let finalist = |origin| Some((self.site(origin)?, scoring.terms(room.at(origin))));
        siting.finalists.extend([chosen].into_iter().chain(next).filter_map(finalist));
        self.siting = Some(siting);
    }
}
