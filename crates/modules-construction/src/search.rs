//! The search for one site's place, and its account of itself.

use context::{Fields, Siting, Term, Verdict, gradients::Field, prelude::*};
use imap::{Footprint, Imap};

use crate::aim::{Aim, OUT_OF_REACH};
use crate::refusal::{Objection, Want};
use crate::{ground, placement::Hindrances};

/// How places are scored.
pub(crate) struct Scoring<'a> {
    aims: Vec<(&'a Field, Aim<'a>)>,
    /// The fields that a place's top left tile must lie within so many steps on.
    within: Vec<(&'a Field, u32)>,
}

impl<'a> Scoring<'a> {
    pub(crate) fn new(
        fields: &'a Fields,
        aims: &[(FieldKey, Aim<'a>)],
        within: &[(FieldKey, u32)],
    ) -> Self {
        let aims = aims.iter().filter_map(|&(key, aim)| Some((fields.peek(key)?, aim)));
        let within = within.iter().filter_map(|&(key, most)| Some((fields.peek(key)?, most)));
        Self { aims: aims.collect(), within: within.collect() }
    }

    /// Stops adding as soon as it reaches `bound`, which most places do at once.
    fn score_below(&self, area: Rect, bound: u64) -> Option<u64> {
        let is_within =
            |&(field, most): &(&Field, u32)| field.get(area.origin).is_some_and(|it| it <= most);
        let add = |sum: u64, &(field, aim): &(&Field, Aim)| {
            Some(sum + aim.score(aim.steps(field, area))).filter(|&sum| sum < bound)
        };
        let sum = self.within.iter().all(is_within).then(|| self.aims.iter().try_fold(0, add));
        sum.flatten().filter(|&sum| sum < bound)
    }

    fn terms(&self, area: Rect) -> Vec<Term> {
        let measured = self.aims.iter().map(|&(field, aim)| (aim, aim.steps(field, area)));
        let term = |(aim, steps): (Aim, u32)| {
            let mut term = Term::new(aim.to_string(), steps, aim.score(steps));
            term.is_capped = steps >= OUT_OF_REACH;
            term
        };
        measured.map(term).collect()
    }
}

pub(crate) struct Search<'a> {
    pub(crate) world: &'a World,
    pub(crate) imap: Imap,
    pub(crate) kind: BuildingKindId,
    pub(crate) room: Footprint,
    pub(crate) scoring: Scoring<'a>,
    pub(crate) hindrances: Hindrances,
    /// What is wanting if no place with room is in reach.
    pub(crate) too_far: Want,
    /// Whether a siting is asked for.
    pub(crate) explains: bool,
}

impl Search<'_> {
    /// The site with the lowest score to which there is no `objection`. That is costly, so only one
    /// that would win is asked.
    pub(crate) fn best(
        &mut self,
        mut objection: impl FnMut(Rect) -> Option<Objection>,
    ) -> Result<(Pos, Option<Siting>), Want> {
        let (room, mut lowest) = (self.room, u64::MAX);
        let mut objection = |area| self.hindrances.at(self.world, area).or_else(|| objection(area));
        let mut want = Want::Room { width: room.width, height: room.height };
        let mut lowest_refused = u64::MAX;
        let chosen = self.imap.best_by(room, |origin| {
            let area = room.at(origin);
            if lowest_refused == u64::MAX {
                want = self.too_far;
            }
            let score = self.scoring.score_below(area, lowest)?;
            match objection(area) {
                None => lowest = score,
                Some(why) if score < lowest_refused => {
                    (lowest_refused, want) = (score, Want::Refused(why));
                }
                Some(_) => {}
            }
            (lowest == score).then_some(score)
        });
        let chosen = chosen.ok_or(want)?;
        let origins = self.explains.then(|| self.imap.origins(room).collect());
        let siting = origins.map(|origins| self.explain(chosen.origin, origins, objection));
        Ok((self.site(chosen.origin).ok_or(self.too_far)?, siting))
    }

    /// The top left tile of the site in the room at `origin`.
    fn site(&self, origin: Pos) -> Option<Pos> {
        let Rect { width, height, .. } = ground::site(self.world, self.kind, origin);
        let first = Footprint::new(width, height).centred_on(self.room.at(origin));
        self.world.grid().normalize(first.origin)
    }

    /// Goes over every place again, to show how the room at `chosen` came to win.
    fn explain(
        &self,
        chosen: Pos,
        mut origins: Vec<Pos>,
        mut objection: impl FnMut(Rect) -> Option<Objection>,
    ) -> Siting {
        let Self { room, scoring, .. } = self;
        let score = |origin| scoring.score_below(room.at(origin), u64::MAX);
        origins.sort_by_cached_key(|&origin| score(origin).unwrap_or(u64::MAX));
        let (best, mut next) = (score(chosen), None);
        let mut siting = Siting::new(self.kind, room.at(chosen), self.imap.unusable().clone());
        for origin in origins {
            let verdict = score(origin).map_or(Verdict::OutOfReach, |score| {
                let why = next.is_none().then(|| objection(room.at(origin))).flatten();
                why.map_or(Verdict::Scored(score), |why| Verdict::PassedOver(score, why.words()))
            });
            if matches!(verdict, Verdict::Scored(score) if Some(score) > best) {
                next.get_or_insert(origin);
            }
            siting.places.extend(self.site(origin).map(|site| (site, verdict)));
        }
        let finalist = |origin| Some((self.site(origin)?, scoring.terms(room.at(origin))));
        siting.finalists.extend([chosen].into_iter().chain(next).filter_map(finalist));
        siting
    }
}
