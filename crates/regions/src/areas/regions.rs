use alloc::{vec, vec::Vec};
use core::fmt;

use grid::{Corners, Grid, Movement, MovementError, Moves, Pos, Topology};

use super::altitude::Altitude;
use super::basins::{Basins, NONE};
use super::detail::Detail;
use super::merging::{Border, Merger};
use super::mirror::Mirror;
use super::passes::{self, Crossing, Pass};
use super::zone::Zone;
use super::{contacts, floors};
use crate::arcs::Arcs;
use crate::ground::{Ground, link_ends};

/// Rough ground of fewer tiles is no region, if it has no way in or out.
const POCKET: u32 = 64;

/// A map divided into regions at its narrows, and the passes between them. It borrows nothing.
///
/// It prints as a picture, with a letter for each region (`a` follows `z`) and `#` where there is none.
#[derive(Clone, PartialEq, Eq)]
pub struct Regions {
    grid: Grid,
    labels: Vec<u32>,
    list: Vec<Region>,
    passes: Vec<Pass>,
}

/// A stretch of ground within which a unit can walk from any tile to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Region {
    /// How many tiles it has.
    pub tiles: usize,
    /// One of its tiles that is furthest from any wall.
    pub centre: Pos,
}

impl Regions {
    /// Divides the tiles at which the unit fits. What steps cost plays no part.
    ///
    /// # Errors
    /// If `movement` does not suit `grid`.
    pub fn new(grid: Grid, movement: Movement) -> Result<Self, MovementError> {
        Self::with_detail(grid, movement, Detail::new())
    }

    /// As [`new`](Self::new), but more or less finely.
    ///
    /// # Errors
    /// If `movement` does not suit `grid`.
    pub fn with_detail(
        grid: Grid,
        movement: Movement,
        detail: Detail,
    ) -> Result<Self, MovementError> {
        let (moves, ground) = (movement.on(grid)?, read_ground(grid, movement)?);
        let (altitude, mirror) = (Altitude::measure(&ground), Mirror::of(&ground));
        let Basins { mut labels, mut zones, .. } = Basins::find(&ground, &altitude, mirror);
        let is_floor = floors::survey(&ground, &altitude, &labels, &mut zones);
        let contacts = contacts::between(&ground, &labels);
        let border = |&(from, to): &(u32, u32)| Border {
            zones: [from, to].map(|tile| labels[tile as usize]),
            steps: 1,
            mouths: (is_floor[from as usize] && is_floor[to as usize]).into(),
            saddle: altitude.heights[from as usize].min(altitude.heights[to as usize]),
        };
        let mut merger = Merger::run(zones, contacts.iter().map(border).collect(), detail);

        let leaps = leaps(&ground, &moves);
        let steps = || contacts.iter().copied().chain(leaps.iter());
        let basins = steps().map(|(from, to)| [from, to].map(|tile| labels[tile as usize]));
        let (list, numbers) = number(grid, &mut merger, basins);
        for label in &mut labels {
            *label = numbers[(*label as usize).min(numbers.len() - 1)];
        }

        let walked = contacts.iter().filter_map(|&step| Crossing::new(&labels, step, false));
        let jumped = leaps.iter().filter_map(|(from, to)| {
            Crossing::new(&labels, (from, to), leaps.leaving(to).all(|back| back != from))
        });
        let passes =
            passes::gather(&ground, &altitude.heights, mirror, walked.chain(jumped).collect());
        Ok(Self { grid, labels, list, passes })
    }

    /// The shape of the map.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// The regions, in the order of their centres, row by row.
    pub fn regions(&self) -> &[Region] {
        &self.list
    }

    /// The passes, in the order of the regions that they join.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The place in the list of the region at `pos`, wrapped.
    ///
    /// There is none where the unit does not fit, nor in a pocket: under 64 tiles of cramped ground with
    /// no way in or out, unless the map has nothing larger. A sealed room is no pocket.
    /// [`Joins`](crate::Joins) knows pockets too.
    #[inline]
    pub fn region_at(&self, pos: Pos) -> Option<usize> {
        let label = self.labels[self.grid.index(pos)?];
        (label != NONE).then_some(label as usize)
    }
}

/// Diagonals that cut no corner join nothing new, but they let a map of four neighbours see corners.
fn read_ground(grid: Grid, movement: Movement) -> Result<Ground, MovementError> {
    if grid.topology() != Topology::Square4 {
        return Ok(Ground::read(&movement.on(grid)?)?);
    }
    let with_diagonals = Grid::new(grid.width(), grid.height(), Topology::Square8, grid.wrap())?;
    let mut ground = Ground::read(&movement.corners(Corners::BothOpen).on(with_diagonals)?)?;
    ground.ledges.retain(|&(_, direction)| direction < 4);
    Ok(ground)
}

/// The steps along links and over ledges, which never merge regions.
fn leaps(ground: &Ground, moves: &Moves) -> Arcs {
    let below =
        |tile: u32, direction: u8| ground.compass.around(tile as usize)(direction.into()) as u32;
    let ledges = ground.ledges.iter().map(|&(tile, direction)| (tile, below(tile, direction)));
    ledges.chain(link_ends(moves)).collect()
}

/// The regions and each basin's place among them, with a last entry for tiles that have no basin.
fn number(
    grid: Grid,
    Merger { sets, zones, .. }: &mut Merger,
    steps: impl Iterator<Item = [u32; 2]>,
) -> (Vec<Region>, Vec<u32>) {
    let roots: Vec<_> = (0..zones.len() as u32).map(|basin| sets.find(basin) as usize).collect();
    let mut is_sealed = vec![true; zones.len()];
    for [from, to] in steps.map(|basins| basins.map(|basin| roots[basin as usize])) {
        if from != to {
            (is_sealed[from], is_sealed[to]) = (false, false);
        }
    }
    let mut kept: Vec<_> = (0..zones.len()).filter(|&zone| roots[zone] == zone).collect();
    let largest = kept.iter().map(|&zone| zones[zone].tiles).max().unwrap_or(0);
    let is_pocket = |zone: Zone| zone.is_rough() && zone.tiles < POCKET.min(largest);
    kept.retain(|&zone| !(is_sealed[zone] && is_pocket(zones[zone])));
    kept.sort_unstable_by_key(|&zone| zones[zone].summit);

    let mut places = vec![NONE; zones.len()];
    kept.iter().zip(0..).for_each(|(&zone, place)| places[zone] = place);
    let region = |&zone: &usize| Region {
        tiles: zones[zone].tiles as usize,
        centre: grid.pos(zones[zone].summit as usize),
    };
    (
        kept.iter().map(region).collect(),
        roots.iter().map(|&root| places[root]).chain([NONE]).collect(),
    )
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut regions = f.debug_struct("Regions");
        regions.field("regions", &self.list).field("passes", &self.passes).finish_non_exhaustive()
    }
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |region| char::from(b'a' + (region % 26) as u8);
        grid::Layer::from_fn(self.grid, |pos| self.region_at(pos).map_or('#', letter)).fmt(f)
    }
}
