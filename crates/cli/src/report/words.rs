//! Orders in words.

use std::fmt;

use arena::orders::{Brush, Order};
use arena::world::{Building, BuildingKindId, BuildingRole, Catalogue, PerRole, Pos, TeamId};
use indicatif::HumanCount;

/// A catalogue's name, as people write it.
pub(super) fn plain(name: &str) -> String {
    name.replace('_', " ")
}

/// With commas between the thousands, as the page writes numbers.
pub(super) fn digits(number: impl TryInto<u64>) -> String {
    HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

pub(super) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = digits(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub(super) fn kind_name(catalogue: &Catalogue, kind: BuildingKindId) -> String {
    catalogue.building(kind).map_or("building".into(), |kind| plain(&kind.name))
}

/// One order, in parts.
#[derive(Debug)]
pub(super) struct Phrase {
    verb: &'static str,
    noun: String,
    at: Option<Pos>,
    rest: String,
}

impl Phrase {
    /// `subject` is the building or flag that `order` names, as the bot last saw it.
    pub(super) fn of(order: &Order, subject: Option<&Building>, catalogue: &Catalogue) -> Self {
        let new = |verb, kind, pos, rest| Self {
            verb,
            noun: kind_name(catalogue, kind),
            at: Some(pos),
            rest,
        };
        let about = |verb, rest| match subject {
            Some(it) => new(verb, it.kind, it.pos, rest),
            None => Self { verb, noun: "lost building".into(), at: None, rest },
        };
        let towards = |verb, TeamId(team)| Self {
            verb,
            noun: "team".into(),
            at: None,
            rest: format!(" {team}"),
        };
        let is_damaged =
            |it: &Building| catalogue.level(it.kind, it.level).is_some_and(|full| it.hp < full.hp);
        match *order {
            Order::Build { kind, pos, .. } => new("Build", kind, pos, String::new()),
            Order::RaiseFlag { kind, pos, staff, .. } => {
                new("Raise", kind, pos, format!(" for {staff}"))
            }
            Order::Improve { .. } if subject.is_some_and(is_damaged) => {
                about("Repair", String::new())
            }
            Order::Improve { .. } => about("Upgrade", String::new()),
            Order::CancelWorks { .. } => about("Stop the works on", String::new()),
            Order::Remove { .. } => about("Remove", String::new()),
            Order::SetStaff { staff, .. } => about("Staff", format!(" with {staff}")),
            Order::SetPrecedence { precedence, .. } => {
                about("Give", format!(" {precedence:?} precedence").to_lowercase())
            }
            Order::SetRatios { ratios: PerRole { workers, explorers, warriors }, .. } => {
                let ratios = [(workers, "worker"), (explorers, "explorer"), (warriors, "warrior")];
                let ratios = ratios.map(|(share, role)| counted(share, role)).join(" : ");
                about("At", format!(" breed {ratios}"))
            }
            Order::SetRadius { radius, .. } => about("Resize", format!(" to {radius}")),
            Order::SetMinLevel { level, .. } => about("Limit", format!(" to level {level} and up")),
            Order::MoveFlag { pos, .. } => about("Move", format!(" to {pos}")),
            Order::Paint { area, brush, ref tiles } => Self {
                verb: if brush == Brush::Add { "Paint" } else { "Wipe" },
                noun: format!("{area:?} area").to_lowercase(),
                at: None,
                rest: format!(", {}", counted(tiles.len(), "tile")),
            },
            Order::Show { role: BuildingRole::Feeds, team } => towards("Show the inns to", team),
            Order::Hide { role: BuildingRole::Feeds, team } => towards("Hide the inns from", team),
            _ => about("Order", format!(": {order:?}")),
        }
    }

    /// Several orders about one tile as one line, such as `Move 5 war flags to (3, 4)`.
    pub(super) fn sum_up<'a>(phrases: impl Iterator<Item = &'a Self>) -> String {
        let mut phrases: Vec<_> = phrases.collect();
        phrases.sort_by_key(|phrase| (phrase.verb, &phrase.noun));
        let lines = phrases.chunk_by(|a, b| (a.verb, &a.noun) == (b.verb, &b.noun)).map(|alike| {
            let Self { verb, noun, at, rest } = alike[0];
            let is_shared = alike.iter().all(|other| other.rest == *rest);
            let (things, rest) = (counted(alike.len(), noun), if is_shared { rest } else { "" });
            match at {
                _ if alike.len() == 1 => alike[0].to_string(),
                Some(at) if *verb != "Move" => format!("{verb} {things} {at}{rest}"),
                _ => format!("{verb} {things}{rest}"),
            }
        });
        lines.collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verb, noun, at, rest } = self;
        match at {
            Some(at) => write!(f, "{verb} {noun} {at}{rest}"),
            None => write!(f, "{verb} {noun}{rest}"),
        }
    }
}
