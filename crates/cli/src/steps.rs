//! The values of `--step-costs` and `--corners`.

use std::num::NonZeroU16;
use std::str::FromStr;

use routes::Corners;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepCosts {
    pub(crate) straight: u16,
    pub(crate) diagonal: u16,
}

impl StepCosts {
    pub(crate) const EVEN: Self = Self { straight: 1, diagonal: 1 };
    /// Within a ten-millionth of 1 to √2.
    pub(crate) const OCTILE: Self = Self { straight: 2378, diagonal: 3363 };
}

impl FromStr for StepCosts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cost = |part: &str| part.trim().parse().ok().map(NonZeroU16::get);
        let costs = text.split_once(',').and_then(|(straight, diagonal)| {
            Some(Self { straight: cost(straight)?, diagonal: cost(diagonal)? })
        });
        costs.ok_or("step costs are two whole numbers from 1 to 65535, such as 10,14")
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum CornerRule {
    /// Always
    Cut,
    /// Unless both tiles beside it are obstacles
    OneOpen,
    /// Only if neither tile beside it is an obstacle
    BothOpen,
}

impl From<CornerRule> for Corners {
    fn from(rule: CornerRule) -> Self {
        match rule {
            CornerRule::Cut => Self::Cut,
            CornerRule::OneOpen => Self::OneOpen,
            CornerRule::BothOpen => Self::BothOpen,
        }
    }
}

/// The message for a walk that costs too much to count.
pub(crate) const OVERFLOW: &str = "a walk's cost does not fit in 32 bits; give lower --step-costs";
