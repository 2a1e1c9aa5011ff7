use grid::Pos;

use crate::limits::{MAX_CITIES, MAX_LINKED_PAIRS, MAX_SHORTCUT_CITIES, MAX_TILES};

/// Why a map or a request was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The map has more than [`Survey::MAX_TILES`](crate::Survey::MAX_TILES) tiles.
    #[error("the map has {0} tiles; roads are planned on at most {MAX_TILES}")]
    TooManyTiles(usize),
    /// There are more than [`Survey::MAX_CITIES`](crate::Survey::MAX_CITIES) cities and tiles to join.
    #[error("there are {0} places to join; the limit is {MAX_CITIES}")]
    TooManyCities(usize),
    /// Shortcuts were asked for with more than [`Planner::MAX_SHORTCUT_CITIES`](crate::Planner::MAX_SHORTCUT_CITIES) cities.
    #[error("there are {0} cities; shortcuts are planned for at most {MAX_SHORTCUT_CITIES}")]
    TooManyForShortcuts(usize),
    /// A city or a tile to join lies past an edge that does not wrap.
    #[error("{0} is off the map")]
    OffMap(Pos),
    /// The longest detour allowed is below 100 percent.
    #[error("no trip can take {0}% of the shortest way; the least is 100%")]
    Detour(u32),
    /// The terminal at this place in the list is not a node of the graph.
    #[error("terminal {0}, counting from 0, is not a node of the graph")]
    NoSuchNode(usize),
    /// Links join more than [`Survey::MAX_LINKED_PAIRS`](crate::Survey::MAX_LINKED_PAIRS) pairs of tiles.
    #[error("links join {0} pairs of tiles; the limit is {MAX_LINKED_PAIRS}")]
    TooManyLinks(usize),
}
