//! What a town could invest in, and what it has decided.

use workforce::{Client, Priority};
use world::{Stock, UnitKindId};

use crate::{Context, Lack, Project, Reason, Wish};

/// An investment that a module proposes, for `planning` to weigh against troops and all others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Venture {
    /// What has to be begun first.
    pub project: Project,
    /// The cost of all that it takes.
    pub cost: u64,
    /// How long it takes, once it is paid for.
    pub ticks: u32,
    /// What comes of it.
    pub benefit: Benefit,
    /// Why, in words.
    pub reason: Reason,
}

impl Venture {
    /// One that takes all of `lack`, if that can be begun now.
    pub fn new(cx: &Context, lack: &Lack, benefit: Benefit, reason: Reason) -> Option<Self> {
        Some(Self { project: lack.next(cx)?, cost: lack.cost, ticks: lack.ticks, benefit, reason })
    }

    /// The wish for its next project.
    pub const fn wish(&self) -> Wish {
        Wish { project: self.project, priority: Priority::Medium, reason: self.reason }
    }
}

/// What a [`Venture`] brings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Benefit {
    /// This in place of the present harvest.
    Harvest(Harvest),
    /// All troops gain so many percent.
    Strength(u32),
    /// This kind can be trained.
    Troop(UnitKindId),
    /// At home, as much as troops of this cost.
    Defence(u64),
}

/// What 0, 1, 2 and more workers would bring in, in percent of one who has a deposit to himself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Harvest {
    /// In the first third of the [horizon](crate::Books::horizon).
    pub early: Vec<u32>,
    /// After that, when some deposits may have run out.
    pub late: Vec<u32>,
}

impl Harvest {
    /// The workers of whom each adds at least `least_percent`, early on.
    pub fn workers(&self, least_percent: u32) -> u32 {
        let gains = self.early.array_windows().map(|[fewer, more]| more.saturating_sub(*fewer));
        gains.take_while(|&gain| gain >= least_percent).count() as u32
    }
}

/// What is to be bought next. Without `planning`, workers come first.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Agenda {
    /// Whether troops come before workers.
    pub arms_first: bool,
    /// The most workers who repay their price in time.
    pub most_workers: Option<u32>,
    /// The prices of the projects that are due soon, and are not wished for yet.
    pub coming: Stock,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Proposals(Vec<(Client, Venture)>);

impl Proposals {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Venture> + Clone {
        self.0.iter().map(|it| &it.1)
    }

    pub(crate) fn withdraw(&mut self, project: Project) {
        self.0.retain(|it| it.1.project != project);
    }
}

impl Context<'_> {
    /// Proposes these, in place of the acting module's last.
    pub fn propose(&mut self, ventures: impl IntoIterator<Item = Venture>) {
        let all = &mut self.books.proposals.0;
        all.retain(|&(client, _)| client != self.client);
        all.extend(ventures.into_iter().map(|venture| (self.client, venture)));
        all.sort_by_key(|&(client, _)| client);
    }
}
