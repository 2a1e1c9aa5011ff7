use serde::{Deserialize, Serialize};
use world::TeamId;

/// A set of a game's teams, of which there are at most 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Teams(pub(crate) u32);

impl Teams {
    fn bit(team: TeamId) -> u32 {
        1_u32.checked_shl(team.0.into()).unwrap_or(0)
    }

    #[inline]
    pub(crate) fn has(self, team: TeamId) -> bool {
        self.0 & Self::bit(team) != 0
    }

    #[inline]
    pub(crate) fn with(self, team: TeamId) -> Self {
        Self(self.0 | Self::bit(team))
    }

    pub(crate) fn set(&mut self, team: TeamId, is_member: bool) {
        *self = if is_member { self.with(team) } else { Self(self.0 & !Self::bit(team)) };
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = TeamId> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| TeamId(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}
