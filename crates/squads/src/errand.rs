use world::Pos;

/// What units are [sent](crate::Squads::send) to do. They gather as closely round the tile as they
/// can, and stay there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Errand {
    /// Go there, and stop for no enemy on the way. Once there, strike those that are in reach.
    Move(Pos),
    /// Go there, and fight whatever enemy is near, on the way and there.
    AttackMove(Pos),
}

impl Errand {
    pub(crate) const fn place(self) -> Pos {
        let (Self::Move(pos) | Self::AttackMove(pos)) = self;
        pos
    }
}

/// How far a unit has come with its [`Errand`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// It walks, fights, or waits its turn.
    #[default]
    UnderWay,
    /// It has got there.
    Arrived,
    /// Units that do not move bar its way. It goes on as soon as it can.
    Blocked,
    /// The map has no way there. It goes as near as it can, and on if one opens.
    Unreachable,
}
