//! Why a site is where it is: what the bot saw, and what decided.

use std::collections::BTreeMap;

use arena::world::{Layer, Pos, Rect};
use bot::context::{self, Term, Verdict};
use serde::Serialize;

use super::overlay::{ABSENT, Kind, Overlay, level};
use super::scene::{area, pair};
use super::words::{counted, digits};

const NO_ROOM: u16 = 0xfffe;
const OUT_OF_REACH: u16 = 0xfffd;
const PASSED_OVER: u16 = 0xfffc;

#[derive(Debug, Serialize)]
pub(super) struct Siting {
    room: [i32; 4],
    story: Vec<String>,
    places: Vec<Place>,
    scores: Overlay,
}

#[derive(Debug, Serialize)]
struct Place {
    at: [i32; 2],
    score: u64,
    terms: Vec<Part>,
}

#[derive(Debug, Serialize)]
struct Part {
    name: String,
    steps: String,
    score: u64,
}

impl Siting {
    /// With the scores within `window`.
    pub(super) fn of(seen: &context::Siting, window: Rect) -> Self {
        let place = |(pos, terms): &(Pos, Vec<Term>)| {
            let part = |term: &Term| Part {
                name: term.aim.clone(),
                steps: steps(term),
                score: term.score,
            };
            Place { at: pair(*pos), score: total(terms), terms: terms.iter().map(part).collect() }
        };
        Self {
            room: area(seen.room),
            story: story(seen),
            places: seen.finalists.iter().map(place).collect(),
            scores: scores(seen, Some(window)),
        }
    }
}

fn steps(term: &Term) -> String {
    let steps = counted(term.steps, "step");
    if term.is_capped { format!("{steps} or more") } else { steps }
}

fn total(terms: &[Term]) -> u64 {
    terms.iter().map(|term| term.score).sum()
}

fn story(seen: &context::Siting) -> Vec<String> {
    let (width, height, best) = (seen.room.width, seen.room.height, total(&seen.finalists[0].1));
    let (mut objections, mut equals) = (BTreeMap::new(), 0);
    for &(_, verdict) in &seen.places {
        match verdict {
            Verdict::Scored(score) => equals += u32::from(score == best),
            Verdict::PassedOver(score, why) if score <= best => {
                *objections.entry(format!("scored as well or better, but {why}")).or_insert(0) += 1;
            }
            Verdict::OutOfReach => *objections.entry("lay out of reach".into()).or_insert(0) += 1,
            _ => {}
        }
    }
    let places = counted(seen.places.len(), "place");
    let mut story = vec![format!("{places} had room for {width} × {height} tiles.")];
    story.extend(
        objections.into_iter().map(|(why, count): (_, u32)| format!("{} {why}.", digits(count))),
    );
    story.push(match equals {
        ..=1 => "The lowest score wins.".into(),
        _ => format!("{} tied for the lowest score, and the first row by row won.", digits(equals)),
    });
    if let [(_, chosen), (next, terms)] = &seen.finalists[..] {
        let gains = chosen.iter().zip(terms);
        let gain = gains.max_by_key(|(ours, theirs)| theirs.score.saturating_sub(ours.score));
        story.extend(gain.map(|(term, _)| {
            format!("Against {next}, the best that scored worse, “{}” decided.", term.aim)
        }));
    }
    story
}

/// The imap, and on it each place's score at the tile where its site would be.
pub(super) fn scores(seen: &context::Siting, within: Option<Rect>) -> Overlay {
    let numbers = seen.places.iter().filter_map(|&(_, verdict)| match verdict {
        Verdict::Scored(score) => Some(score),
        _ => None,
    });
    let unit = numbers.fold(0, gcd).max(1);
    let grid = seen.unusable.grid();
    let mut values =
        Layer::from_fn(grid, |pos| if seen.unusable.contains(pos) { NO_ROOM } else { ABSENT });
    for &(pos, verdict) in &seen.places {
        if let Some(value) = values.get_mut(pos) {
            *value = match verdict {
                Verdict::Scored(score) => level(Some(score / unit)),
                Verdict::PassedOver(..) => PASSED_OVER,
                _ => OUT_OF_REACH,
            };
        }
    }
    let value = |pos| values.get(pos).copied().unwrap_or(ABSENT);
    let mut scores = Overlay::new(("site scores", Kind::Scores), grid, within, value);
    scores.unit = Some(unit);
    scores
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
