//! Whose move it is.

use crate::Player;
use crate::syntax::Section;

/// Who moves in the phase in which a game was saved.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    All,
    Player(u16),
    Team(u16),
}

impl Phase {
    /// From the section `[game]`.
    pub(crate) fn read(game: &Section) -> Self {
        let (mode, number) = (game.get("phase_mode"), game.get("phase").number().unwrap_or(0));
        if mode.is("Players Alternate") {
            Self::Player(number)
        } else if mode.is("Teams Alternate") {
            Self::Team(number)
        } else {
            Self::All
        }
    }

    pub(crate) const fn includes(self, player: &Player) -> bool {
        match self {
            Self::All => true,
            Self::Player(number) => player.number == number,
            Self::Team(number) => player.team == number,
        }
    }
}
