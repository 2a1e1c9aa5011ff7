//! A map and its rules that borrow nothing, for hosts that cannot keep a borrow.

use alloc::vec::Vec;

use crate::{Corners, Grid, GridError, Layout, Link, Movement, MovementError};
use crate::{Pos, Rect, TileCosts};

/// The parts of a [`Movement`] that are the same on every tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// See [`Movement::step_costs`].
    pub step_costs: (u16, u16),
    /// See [`Movement::corners`].
    pub corners: Corners,
    /// See [`Movement::unit_size`].
    pub unit_size: u32,
    /// See [`Movement::links`].
    pub links: Vec<Link>,
}

impl Rules {
    /// These rules, over tiles of these `costs`.
    pub fn movement<'a>(&'a self, costs: impl Into<TileCosts<'a>>) -> Movement<'a> {
        Movement::new()
            .tile_costs(costs)
            .step_costs(self.step_costs.0, self.step_costs.1)
            .corners(self.corners)
            .unit_size(self.unit_size)
            .links(&self.links)
    }

    /// Checks that they hold on `layout`.
    ///
    /// # Errors
    /// As [`Movement::on`], and if a unit of several tiles is on a [mirrored](Layout::is_mirrored) layout.
    pub fn check(&self, layout: Layout) -> Result<(), MovementError> {
        if self.unit_size > 1 && layout.is_mirrored() {
            return Err(MovementError::MirroredUnit);
        }
        self.movement(&|_| 1).on(layout.grid()).map(drop)
    }
}

/// Those of [`Movement::new`].
impl Default for Rules {
    fn default() -> Self {
        Self { step_costs: (1, 1), corners: Corners::Cut, unit_size: 1, links: Vec::new() }
    }
}

/// A cost for each tile, with [`Rules`]. It tells what an edit has changed, which is what finders,
/// crowds and fogs need to follow it. Costs and positions are those of the layout's grid.
///
/// ```
/// use grid::{Layout, Pos, Rect, Rules, Terrain, Topology, Wrap};
///
/// let layout = Layout::new(3, 2, Topology::Square4, Wrap::None)?;
/// let mut terrain = Terrain::new(layout, vec![1; 6], Rules::default())?;
/// assert_eq!(terrain.replace(&[1, 1, 1, 1, 0, 9])?, [Rect::new(Pos::new(1, 1), 2, 1)]);
/// assert!(terrain.movement().on(terrain.grid())?.is_barred(Pos::new(1, 1)));
/// # Ok::<(), grid::MovementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    layout: Layout,
    costs: Vec<u16>,
    rules: Rules,
}

impl Terrain {
    /// A map of `costs`, in which 0 bars a tile.
    ///
    /// # Errors
    /// Unless there is one cost for each tile, and the rules [hold](Rules::check).
    pub fn new(layout: Layout, costs: Vec<u16>, rules: Rules) -> Result<Self, MovementError> {
        layout.grid().check_length(costs.len())?;
        rules.check(layout)?;
        Ok(Self { layout, costs, rules })
    }

    /// How its owner's columns and rows lie on the grid.
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// The shape of the map.
    pub const fn grid(&self) -> Grid {
        self.layout.grid()
    }

    /// The cost of every tile, row by row.
    pub fn costs(&self) -> &[u16] {
        &self.costs
    }

    /// Whether the tile at `pos`, wrapped, costs 0.
    #[inline]
    pub fn is_barred(&self, pos: Pos) -> bool {
        self.grid().index(pos).is_some_and(|tile| self.costs[tile] == 0)
    }

    /// How a unit moves on it.
    pub fn movement(&self) -> Movement<'_> {
        self.rules.movement(&self.costs)
    }

    /// Gives every tile of `area` this `cost`.
    pub fn set_cost(&mut self, area: Rect, cost: u16) {
        area.spans(self.grid()).for_each(|span| self.costs[span].fill(cost));
    }

    /// Each tile whose cost is another in `costs`, with that cost.
    ///
    /// # Errors
    /// Unless there is one cost for each tile.
    pub fn differences(&self, costs: &[u16]) -> Result<Vec<(Pos, u16)>, GridError> {
        self.grid().check_length(costs.len())?;
        let width = self.grid().width() as usize;
        let mut found = Vec::new();
        for (y, (old, new)) in (0..).zip(self.costs.chunks(width).zip(costs.chunks(width))) {
            if old != new {
                let changed = (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
                found.extend(changed.map(|(x, (_, &cost))| (Pos::new(x, y), cost)));
            }
        }
        Ok(found)
    }

    /// Takes `costs` for its own, and gives areas that cover all that has changed: one for each
    /// band of rows.
    ///
    /// # Errors
    /// Unless there is one cost for each tile. It is then as it was.
    pub fn replace(&mut self, costs: &[u16]) -> Result<Vec<Rect>, GridError> {
        let mut bands: Vec<(Pos, Pos)> = Vec::new();
        for (pos, _) in self.differences(costs)? {
            match bands.last_mut() {
                Some((first, last)) if pos.y <= last.y + 1 => {
                    (first.x, *last) = (first.x.min(pos.x), Pos::new(last.x.max(pos.x), pos.y));
                }
                _ => bands.push((pos, pos)),
            }
        }
        self.costs.copy_from_slice(costs);
        let area = |(first, last): (Pos, Pos)| {
            Rect::new(first, last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1)
        };
        Ok(bands.into_iter().map(area).collect())
    }
}
