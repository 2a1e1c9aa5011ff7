//! Draws charts, and counts what that takes.

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

use gradients::{Field, Options};
use grid::{Pos, TileSet};

use super::guide::{Chart, Guide, State};
use super::strip::Strip;
use crate::map::Walker;
use crate::{NEVER, Tile, UNKNOWN};

/// A goal is close if all its units are within so many steps as the crow flies.
const CLOSE: u32 = 12;
/// How many steps the field of a close goal reaches.
const CLOSE_REACH: u32 = 2 * CLOSE;
/// A goal is near if all its units are within so many steps. Its field then reaches a little further.
const NEAR: u32 = 28;
const NEAR_REACH: u32 = NEAR + 12;
/// What any field takes, and each place of its goal, in tiles of a plain field.
const OVERHEAD: u64 = 2000;
const PLACE_TOIL: u64 = 10;
/// A field that takes no more than this is not worth cutting short.
pub(super) const TRIFLE: u64 = 8192;
/// One that takes no more than this, or than the work of two ticks, is drawn in one piece.
const ONE_PIECE: u64 = 1 << 18;

/// The fields in which one kind's charts are worked out. What they hold means nothing afterwards.
#[derive(Clone, Debug, Default)]
pub(super) struct Surveyor {
    close: Draft,
    near: Draft,
    far: Draft,
}

#[derive(Clone, Debug, Default)]
struct Draft {
    field: Option<Field>,
    /// Whether the field has the map as it is, without traffic.
    is_current: bool,
}

/// A chart to draw.
pub(super) struct Survey<'a> {
    pub(super) walker: &'a Walker,
    /// Where the units are that need it.
    pub(super) users: Vec<Pos>,
    /// Factors on the costs of crowded tiles.
    pub(super) traffic: Vec<(Tile, u16)>,
    pub(super) shuns_traffic: bool,
    pub(super) may_be_whole: bool,
    /// Whether any of them has been held up, and so may be pushed off a strip.
    pub(super) is_troubled: bool,
    /// The work of a tick.
    pub(super) work: u64,
}

/// What came of a survey.
pub(super) struct Drawing {
    /// In tiles of a plain field.
    pub(super) work: u64,
    /// The goal's places, if their field is too much for one tick.
    pub(super) left: Option<TileSet>,
}

impl Surveyor {
    pub(super) const fn outdate(&mut self) {
        [self.close.is_current, self.near.is_current, self.far.is_current] = [false; 3];
    }

    /// Gives `guide` a fresh chart, if that can be done at once.
    pub(super) fn draw(&mut self, guide: &mut Guide, survey: &Survey) -> Drawing {
        let (grid, places) = (survey.walker.grid(), guide.goal.places(survey.walker));
        let work = OVERHEAD + PLACE_TOIL * places.len() as u64;
        let done = |more| Drawing { work: work + more, left: None };
        if places.is_empty() {
            guide.chart = Chart::Barred;
            return done(0);
        }
        let places = TileSet::from_tiles(grid, places);
        let is_close = |&pos: &Pos| guide.goal.crow_flight(grid, pos).is_some_and(|it| it <= CLOSE);
        if !guide.is_whole()
            && survey.traffic.is_empty()
            && !(survey.may_be_whole && (survey.is_troubled || survey.toil() <= TRIFLE))
            && survey.users.iter().all(is_close)
            && let Some(strip) = self.close_strip(survey, &places)
        {
            let work = survey.toil() / 8 + strip.toil();
            guide.chart = Chart::Strip(strip);
            done(work)
        } else if let Some(field) = self.near_field(guide, survey, &places) {
            guide.chart = Chart::Near(Box::new(field.clone()));
            done(survey.near_toil())
        } else if survey.toil() > ONE_PIECE.max(2 * survey.work) {
            Drawing { work: work + grid.area() as u64 / 4, left: Some(places) }
        } else if let is_repair = survey.is_repair(guide)
            && let Chart::Whole(field) = &mut guide.chart
        {
            survey.update(field, &places, None);
            done(survey.toil() / if is_repair { 3 } else { 1 })
        } else {
            let field = self.far.compute(survey, &places, None);
            let copying = if survey.may_be_whole { survey.toil() } else { 0 };
            done(survey.toil() + copying + survey.chart(guide, Cow::Borrowed(field)))
        }
    }

    /// A field of short reach, if that saves much and has all the units well inside it.
    fn near_field(&mut self, guide: &Guide, survey: &Survey, places: &TileSet) -> Option<&Field> {
        let (grid, stride) = (survey.walker.grid(), survey.walker.terrain().stride());
        let seems_near = |&pos: &Pos| guide.goal.crow_flight(grid, pos).is_none_or(|it| it <= NEAR);
        let is_worth_trying = survey.may_be_whole
            && 2 * survey.near_toil() <= survey.toil()
            && !survey.is_repair(guide)
            && survey.users.iter().all(seems_near);
        let field = is_worth_trying
            .then(|| self.near.compute(survey, places, Some(NEAR_REACH * stride)))?;
        let is_near = |&pos: &Pos| field.get(pos).is_some_and(|cost| cost <= NEAR * stride);
        survey.users.iter().all(is_near).then_some(field)
    }

    /// A strip from a field of short reach, if that reaches all the units.
    fn close_strip(&mut self, survey: &Survey, places: &TileSet) -> Option<Strip> {
        let limit = CLOSE_REACH * survey.walker.terrain().stride();
        let field = self.close.compute(survey, places, Some(limit));
        let reaches_all = survey.users.iter().all(|&pos| field.get(pos).is_some());
        reaches_all.then(|| Strip::cut(field, &survey.users, UNKNOWN))
    }
}

impl Draft {
    fn compute(&mut self, survey: &Survey, places: &TileSet, limit: Option<u32>) -> &Field {
        let field = self.field.get_or_insert_with(|| Field::new(places.grid()));
        if self.is_current && survey.traffic.is_empty() {
            // See `Survey::update` for why an error needs no answer.
            _ = field.recompute(places);
        } else {
            survey.update(field, places, limit);
        }
        self.is_current = survey.traffic.is_empty();
        field
    }
}

impl Survey<'_> {
    /// Makes `field`, or a strip of it, the chart of `guide`. It returns the work of cutting.
    pub(super) fn chart(&self, guide: &mut Guide, field: Cow<Field>) -> u64 {
        if self.may_be_whole {
            guide.chart = Chart::Whole(Box::new(field.into_owned()));
            return 0;
        }
        let strip = Strip::cut(&field, &self.users, NEVER);
        let work = strip.toil();
        guide.chart = Chart::Strip(strip);
        work
    }

    pub(super) fn toil(&self) -> u64 {
        self.walker.grid().area() as u64 * self.walker.terrain().toil(!self.traffic.is_empty())
    }

    /// What a field takes that only reaches those who are near.
    fn near_toil(&self) -> u64 {
        let area = self.walker.grid().area() as u64;
        self.toil() / area * (u64::from(2 * NEAR_REACH).pow(2) + area / 16)
    }

    /// Whether `guide` has a whole field that differs from the new one only by edits.
    fn is_repair(&self, guide: &Guide) -> bool {
        matches!(guide.chart, Chart::Whole(_))
            && guide.state != State::Undrawn
            && self.traffic.is_empty()
            && !guide.shuns_traffic
    }

    fn update(&self, field: &mut Field, places: &TileSet, limit: Option<u32>) {
        self.walker.terrain().with_dearer(&self.traffic, |movement| {
            let options = Options::towards(movement);
            // The movement has been checked. A distance that overflows leaves the field empty, and
            // so the goal out of reach.
            _ = field.update(places, limit.map_or(options, |limit| options.limit(limit)));
        });
    }
}
