use world::{Pos, World};

/// What an army has found out about the way to the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Way {
    /// It is as the map shows it, on which undiscovered tiles count as open.
    #[default]
    AsMapped,
    /// Nobody can walk it, whatever the map shows.
    ClosedOnFoot,
}

/// How the team's breeding stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Breeding {
    /// It asks nothing of the other modules.
    #[default]
    Steady,
    /// A few workers are far from food, so all must wait for a place to breed by it.
    Moving,
    /// Units are lacking, so works must leave workers to breed them.
    Brisk,
    /// Few more units are wanted or can be fed.
    Ending,
}

/// What the modules tell each other about the war. Each field holds until one of them changes it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Outlook {
    /// The most enemy warriors that were seen at once, when, and how long it takes to forget one.
    warriors: u32,
    tick: u32,
    forget_ticks: u32,
    /// The way to the enemy.
    pub way: Way,
    /// The tick before which the army stays at home.
    pub first_march: u32,
    /// Whether all that the first battles do not need must wait.
    pub is_opening: bool,
    /// Whether the enemy is so near, or so strong nearby, that troops come before buildings.
    pub is_pressed: bool,
    /// Whether food is so short that all other works must wait.
    pub is_hungry: bool,
    /// How breeding stands.
    pub breeding: Breeding,
    /// Whether the army is away, so that others have to see to the town.
    pub is_afield: bool,
    /// Where the army is to be, while it has troops.
    pub front: Option<Pos>,
    /// Whether explorers are looking for the enemy, so that the army need not.
    pub is_scouted: bool,
    /// The explorers who are to search on once the enemy is found.
    pub searchers: u32,
}

impl Outlook {
    pub(crate) fn new(forget_ticks: u32) -> Self {
        Self { forget_ticks, ..Self::default() }
    }

    pub(crate) fn observe(&mut self, world: &World) {
        let in_sight = world.match_for(world.enemy_troops());
        if in_sight >= self.warriors_at(world.tick) {
            (self.warriors, self.tick) = (in_sight, world.tick);
        }
    }

    pub(crate) fn warriors_at(self, tick: u32) -> u32 {
        self.warriors.saturating_sub(tick.abs_diff(self.tick) / self.forget_ticks.max(1))
    }
}
