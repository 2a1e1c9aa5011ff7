//! Where units are to go.

use alloc::{sync::Arc, vec::Vec};

use grid::{Grid, Pos, Rect, TileSet};

use crate::Error;
use crate::map::Walker;

/// How far from a barred place a group looks for open ground.
const LEEWAY: u32 = 16;
/// How far a target may move for the way to it to be much the same.
const DRIFT: u32 = 4;

/// Where a unit is to go. Units with equal goals share one field. It is cheap to clone.
///
/// ```
/// use crowds::{Goal, Pos, Range, Rect};
///
/// let rally = Goal::around(Pos::new(20, 20));
/// let repair = Goal::area(Rect::square(Pos::new(4, 4), 3)).beside();
/// let shoot = Goal::tile(Pos::new(9, 2)).within(Range::Circle(5));
/// let fell = Goal::any_of([Pos::new(1, 7), Pos::new(30, 2)]).beside();
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Goal {
    target: Target,
    stand: Stand,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Target {
    Area { origin: Pos, width: u32, height: u32 },
    Tiles(Arc<Vec<Pos>>),
}

/// Where to stand, given the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stand {
    On,
    Beside,
    Within(Range),
    Around,
}

/// How near is near enough, whatever is in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Range {
    /// So many steps on the grid.
    Steps(u8),
    /// So many columns and rows as the crow flies.
    Circle(u8),
}

/// How badly a unit needs the very tile that it stands on. It gives it up to a greater need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    #[default]
    None,
    Nearby,
    OneOfSeveral,
    ThisTile,
}

impl Goal {
    /// One tile. Of several units that go there one arrives, and the others wait close by.
    pub const fn tile(pos: Pos) -> Self {
        Self::area(Rect::square(pos, 1))
    }

    /// Any tile of `area`. Those who are there move up to let more in.
    pub const fn area(Rect { origin, width, height }: Rect) -> Self {
        Self { target: Target::Area { origin, width, height }, stand: Stand::On }
    }

    /// The nearest of `tiles` by walking. Make it once, and give each unit a clone.
    pub fn any_of(tiles: impl IntoIterator<Item = Pos>) -> Self {
        Self { target: Target::Tiles(Arc::new(tiles.into_iter().collect())), stand: Stand::On }
    }

    /// A group's place. Its units gather as closely round `pos` as they can, and all arrive.
    pub const fn around(pos: Pos) -> Self {
        Self { target: Target::Area { origin: pos, width: 1, height: 1 }, stand: Stand::Around }
    }

    /// One step from these tiles, and not on them. They may be barred, as a building is.
    pub fn beside(self) -> Self {
        Self { stand: Stand::Beside, ..self }
    }

    /// Within `range` of any of these tiles. They may be barred.
    pub fn within(self, range: Range) -> Self {
        Self { stand: Stand::Within(range), ..self }
    }

    pub(crate) fn check(&self, grid: Grid) -> Result<(), Error> {
        let first = match &self.target {
            Target::Area { origin, .. } => Some(origin),
            Target::Tiles(tiles) => tiles.first(),
        };
        let is_wholly_off = || self.targets(grid).next().is_none();
        let stray = first.filter(|&&pos| grid.index(pos).is_none() && is_wholly_off());
        stray.map_or(Ok(()), |&pos| Err(Error::GoalOffMap(pos)))
    }

    pub(crate) const fn need(&self) -> Need {
        match (self.stand, &self.target) {
            (Stand::Around, _) => Need::Nearby,
            (Stand::On, Target::Area { width: 1, height: 1, .. }) => Need::ThisTile,
            _ => Need::OneOfSeveral,
        }
    }

    /// Whether this is `other`. If so it takes over its list, which makes the next comparison quick.
    pub(crate) fn recognises(&mut self, other: &Self) -> bool {
        let is_same = self == other;
        if let (Target::Tiles(own), Target::Tiles(others)) = (&mut self.target, &other.target)
            && is_same
            && !Arc::ptr_eq(own, others)
        {
            own.clone_from(others);
        }
        is_same
    }

    /// Whether this could be `earlier`, after its target has moved a little.
    pub(crate) fn follows(&self, earlier: &Self, grid: Grid) -> bool {
        match (&self.target, &earlier.target) {
            (&Target::Area { origin, .. }, &Target::Area { origin: before, .. }) => {
                self.stand == earlier.stand && grid.distance(origin, before) <= DRIFT
            }
            _ => false,
        }
    }

    /// The steps from `pos` to the middle of the target on an open map, unless it is scattered.
    pub(crate) fn crow_flight(&self, grid: Grid, pos: Pos) -> Option<u32> {
        let Target::Area { origin, width, height } = self.target else { return None };
        Some(grid.distance(pos, Rect::new(origin, width, height).centre()))
    }

    /// The positions at which a unit has arrived. Some may come twice.
    pub(crate) fn places(&self, walker: &Walker) -> Vec<Pos> {
        let (grid, targets) = (walker.grid(), self.targets(walker.grid()).collect::<Vec<_>>());
        let on_targets = || walker.positions_over(targets.clone());
        match self.stand {
            Stand::On | Stand::Around if targets.len() == 1 && walker.fits(targets[0]) => targets,
            Stand::On => on_targets(),
            Stand::Within(range) => walker.positions_over(range.spread(grid, &targets)),
            Stand::Around => {
                let rings = (1..=LEEWAY).map(|steps| Range::Steps(steps as u8));
                let mut open = rings.map(|ring| walker.positions_over(ring.spread(grid, &targets)));
                open.find(|places| !places.is_empty()).unwrap_or_default()
            }
            Stand::Beside => {
                let ring = targets.iter().flat_map(|&tile| grid.neighbours(tile));
                let (mut places, mut inside) =
                    (walker.positions_over(ring.collect()), on_targets());
                inside.sort_unstable();
                places.retain(|place| inside.binary_search(place).is_err());
                places
            }
        }
    }

    /// The target's tiles that are on the map.
    fn targets(&self, grid: Grid) -> impl Iterator<Item = Pos> {
        let (area, listed) = match self.target {
            Target::Area { origin, width, height } => {
                (Some(Rect::new(origin, width, height)), &[][..])
            }
            Target::Tiles(ref tiles) => (None, &tiles[..]),
        };
        let in_area = area.into_iter().flat_map(move |area| area.tiles(grid));
        in_area.chain(listed.iter().filter_map(move |&pos| grid.normalize(pos)))
    }
}

impl From<Pos> for Goal {
    fn from(pos: Pos) -> Self {
        Self::tile(pos)
    }
}

impl From<Rect> for Goal {
    fn from(area: Rect) -> Self {
        Self::area(area)
    }
}

impl From<&Self> for Goal {
    fn from(goal: &Self) -> Self {
        goal.clone()
    }
}

impl Range {
    /// The tiles within this range of any of `targets`.
    fn spread(self, grid: Grid, targets: &[Pos]) -> Vec<Pos> {
        let (Self::Steps(length) | Self::Circle(length)) = self;
        let near = |&target: &Pos| {
            let square = Rect::square(target, 1).padded_on(grid, length.into());
            square.tiles(grid).filter(move |&tile| self.covers(grid, tile, target))
        };
        if let [target] = targets {
            return near(target).collect();
        }
        // A target that has others all round it reaches no further than they do.
        let mut tiles = TileSet::from_tiles(grid, targets.iter().copied());
        let is_on_rim = |&&target: &&Pos| {
            Rect::square(target, 1).padded_on(grid, 1).tiles(grid).any(|tile| !tiles.contains(tile))
        };
        let rim: Vec<_> = targets.iter().filter(is_on_rim).collect();
        tiles.extend(rim.into_iter().flat_map(near));
        tiles.iter().collect()
    }

    fn covers(self, grid: Grid, from: Pos, to: Pos) -> bool {
        match self {
            Self::Steps(steps) => grid.distance(from, to) <= steps.into(),
            Self::Circle(radius) => {
                let (dx, dy) = grid.delta(from, to);
                dx * dx + dy * dy <= i32::from(radius).pow(2)
            }
        }
    }
}
