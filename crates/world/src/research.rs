use crate::{BuildingKindId, Kind, ResearchId, Stock, TeamId, World};

/// Something that a building works out once, for the whole team: better arms, a new kind of unit, or
/// its own upgrade.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Research {
    /// What the status calls it.
    pub name: String,
    /// What it takes from the treasury.
    pub price: Stock,
    /// How long it keeps the building busy.
    pub ticks: u32,
    /// The kinds of building of which one each must stand before it is begun.
    pub requires: Vec<BuildingKindId>,
    /// What must have been researched before it.
    pub after: Option<ResearchId>,
    /// The kinds that get its `damage`, `armour` and `hp`.
    pub improves: Vec<Kind>,
    /// What it adds to each blow.
    pub damage: u32,
    /// What it adds to the armour.
    pub armour: u32,
    /// What it adds to the hit points.
    pub hp: u32,
    /// For an upgrade, what the building turns into. That kind is never built, and counts as the
    /// former one wherever that is required.
    pub becomes: Option<BuildingKindId>,
}

impl Research {
    /// One that has no effect yet.
    pub fn new(name: impl Into<String>, price: Stock, ticks: u32) -> Self {
        Self { name: name.into(), price, ticks, ..Self::default() }
    }
}

impl World {
    /// All that `team` is known to have researched.
    pub fn research_of(&self, team: TeamId) -> impl Iterator<Item = &Research> + Clone {
        let own = self.researched.iter().filter(move |(owner, _)| *owner == team);
        own.filter_map(|&(_, id)| self.catalogue.research(id))
    }

    /// Whether the team has researched `id`. An upgrade counts while such a building stands.
    pub fn has_researched(&self, id: ResearchId) -> bool {
        match self.catalogue.research(id).and_then(|it| it.becomes) {
            Some(kind) => self.has_each(&[kind]),
            None => self.researched.contains(&(self.team, id)),
        }
    }

    /// Whether the team has all that `id` needs but its price, and has not researched it yet.
    pub fn may_research(&self, id: ResearchId) -> bool {
        self.catalogue.research(id).is_some_and(|research| {
            !self.has_researched(id)
                && self.has_each(&research.requires)
                && research.after.is_none_or(|first| self.has_researched(first))
        })
    }
}
