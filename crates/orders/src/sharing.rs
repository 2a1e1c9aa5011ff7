use crate::entry::{Change, Entry, Origin, has_works};

/// Who commands a team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sharing {
    /// One player, who commands all that the team has.
    #[default]
    Alone,
    /// A partner does too. The player touches only what it ordered or was given, and never undoes
    /// an upgrade or repair: if one cancels works as the other demolishes them, a game may abort.
    WithPartner,
}

impl Sharing {
    pub(crate) fn allows<T>(self, change: Change, entry: &Entry<T>) -> bool {
        let undoes_works = match change {
            Change::CancelWorks => true,
            Change::Remove => entry.building.as_ref().is_some_and(has_works),
            _ => false,
        };
        self == Self::Alone || (entry.origin != Origin::Found && !undoes_works)
    }
}
