use std::fmt;

use crate::OwnReason;

/// Who gave an order, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct OrderTag {
    /// The module's index; `None` for the controller itself.
    pub module: Option<usize>,
    /// What it saw.
    pub reason: Reason,
}

/// The fact that led to an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text says what its numbers are")]
pub enum Reason {
    /// The module always does this.
    Routine,
    /// No module raised this flag.
    Stray,
    /// A building lost hit points, with so many enemy `warriors` around it.
    BuildingHit { warriors: u32 },
    /// So many enemy `warriors` are near the town.
    EnemiesNear { warriors: u32 },
    /// The enemies have left.
    AllClear,
    /// An enemy building is to be destroyed, with so many `defenders` in sight.
    Target { defenders: u32 },
    /// The target, or its team, is gone.
    TargetGone,
    /// So many `warriors` are to meet before they strike.
    Gathering { warriors: u32 },
    /// `ours` warriors face `theirs`.
    Outnumbered { ours: u32, theirs: u32 },
    /// No enemy building is in reach, but a unit is.
    Hunting,
    /// No path leads to the target.
    CutOff,
    /// A path is open.
    WayOpen,
    /// So many `units` are available.
    Available { units: u32 },
    /// The army is now of this `level`.
    ArmyLevel { level: u8 },
    /// The town has `have` of this kind of building and wants `wanted`.
    Wanted { have: u32, wanted: u32 },
    /// A site is finished.
    Finished,
    /// A site gets no deliveries.
    Stalled,
    /// A building is down to `hp`.
    Damaged { hp: u32 },
    /// Workers are trained for this `level` of the building.
    Upgrade { level: u8 },
    /// The team is short of some kinds of unit.
    Shortfall,
    /// A building holds `amount` and has room for `capacity`.
    Stock { amount: u32, capacity: u32 },
    /// So many hungry `units` have nowhere to eat.
    Unfed { units: u32 },
    /// These tiles are spared so that they seed their neighbours.
    Regrowth,
    /// These tiles must not grow over.
    Overgrowth,
    /// A region has so many undiscovered `tiles`.
    Undiscovered { tiles: u32 },
    /// In a module's own words; see [`Reason::own`].
    Own(OwnReason),
    /// The nearest deposit is so many `steps` away.
    Deposit { steps: u32 },
    /// The team has `have` workers and needs `wanted`; one more takes `price` of the `funds`.
    Hands { have: u32, wanted: u32, price: u32, funds: u32 },
    /// This kind does best against the enemy's units, for `price` of the `funds`.
    Counter { price: u32, funds: u32 },
    /// No enemy is known.
    Searching,
    /// There is no building to attack: of those `known`, so many are `given_up` and the rest are
    /// out of reach.
    NoTarget { known: u32, given_up: u32 },
    /// An enemy unit is the target, since there is [`NoTarget`](Self::NoTarget) among the buildings.
    Chasing { known: u32, given_up: u32 },
    /// It can `have` fewer units than are `needed`.
    TooFew { have: u32, needed: u32 },
    /// Fewer flags will do for so many `units`.
    Surplus { units: u32 },
    /// No enemy warrior is in sight there.
    NoEnemyNear,
    /// An enemy building has been found.
    EnemyFound,
    /// An upgrade or repair is over, or never began.
    WorksOver,
    /// What this was for no longer holds.
    Unneeded,
}

/// A count with its noun, such as `1 unit` or `2 units`.
#[derive(Clone, Copy, Debug)]
pub struct Counted<'a>(pub u32, pub &'a str);

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Why none of the `known` enemy buildings is a target.
fn no_target(known: u32, given_up: u32) -> String {
    let buildings = Counted(known, "known enemy building");
    match known {
        0 => "no enemy building is known".into(),
        _ => format!(
            "of {buildings}, {given_up} given up and {} out of reach",
            known.saturating_sub(given_up)
        ),
    }
}

impl Reason {
    /// A reason in the module's own words. Past [`OwnReason::MAX_BYTES`] they end in an ellipsis.
    ///
    /// ```
    /// let wolves = 3;
    /// let reason = context::Reason::own(format_args!("{wolves} wolves at the ford"));
    /// assert_eq!(reason.to_string(), "3 wolves at the ford");
    /// ```
    pub fn own(words: impl fmt::Display) -> Self {
        Self::Own(OwnReason::new(words))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Routine => write!(f, "routine"),
            Self::Stray => write!(f, "no module raised this flag"),
            Self::BuildingHit { warriors } => {
                write!(f, "building hit, {} by it", Counted(warriors, "enemy warrior"))
            }
            Self::EnemiesNear { warriors } => {
                write!(f, "{} near the town", Counted(warriors, "enemy warrior"))
            }
            Self::AllClear => write!(f, "the enemies have left"),
            Self::Target { defenders } => {
                write!(f, "target with {} in sight", Counted(defenders, "defender"))
            }
            Self::TargetGone => write!(f, "the target is gone"),
            Self::Gathering { warriors } => write!(f, "gathering {}", Counted(warriors, "warrior")),
            Self::Outnumbered { ours, theirs } => write!(f, "outnumbered {ours} to {theirs}"),
            Self::Hunting => write!(f, "hunting the last units"),
            Self::CutOff => write!(f, "no path leads to the target"),
            Self::WayOpen => write!(f, "the way is open"),
            Self::Available { units } => write!(f, "{} available", Counted(units, "unit")),
            Self::ArmyLevel { level } => write!(f, "the army is of level {level}"),
            Self::Wanted { have, wanted } => write!(f, "have {have}, want {wanted}"),
            Self::Finished => write!(f, "the site is finished"),
            Self::Stalled => write!(f, "the site gets no deliveries"),
            Self::Damaged { hp } => write!(f, "down to {}", Counted(hp, "hit point")),
            Self::Upgrade { level } => write!(f, "workers are trained for level {level}"),
            Self::Shortfall => write!(f, "short of these units"),
            Self::Stock { amount, capacity } => write!(f, "holds {amount} of {capacity}"),
            Self::Unfed { units: 1 } => write!(f, "1 unit has nowhere to eat"),
            Self::Unfed { units } => write!(f, "{units} units have nowhere to eat"),
            Self::Regrowth => write!(f, "spared for regrowth"),
            Self::Overgrowth => write!(f, "must not grow over"),
            Self::Undiscovered { tiles } => write!(f, "{} undiscovered", Counted(tiles, "tile")),
            Self::Deposit { steps } => {
                write!(f, "the nearest deposit is {} away", Counted(steps, "step"))
            }
            Self::Hands { have, wanted, price, funds } => {
                write!(
                    f,
                    "have {}, need {wanted}; pays {price} of {funds}",
                    Counted(have, "worker")
                )
            }
            Self::Counter { price, funds } => {
                write!(f, "best against the enemy's units; pays {price} of {funds}")
            }
            Self::Searching => write!(f, "searching for the enemy"),
            Self::NoTarget { known, given_up } => {
                write!(f, "no target: {}", no_target(known, given_up))
            }
            Self::Chasing { known, given_up } => {
                write!(f, "chasing a unit: {}", no_target(known, given_up))
            }
            Self::TooFew { have, needed } => {
                write!(f, "{} available, {needed} needed", Counted(have, "unit"))
            }
            Self::Surplus { units } => {
                write!(f, "fewer flags will do for {}", Counted(units, "unit"))
            }
            Self::NoEnemyNear => write!(f, "no enemy warrior is in sight there"),
            Self::EnemyFound => write!(f, "an enemy building has been found"),
            Self::WorksOver => write!(f, "no works are under way any more"),
            Self::Unneeded => write!(f, "no longer needed"),
            Self::Own(words) => f.write_str(words.as_str()),
        }
    }
}
