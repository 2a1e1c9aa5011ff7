use alloc::{vec, vec::Vec};
use core::{fmt, mem};

use grid::{Grid, GridError, Moves, Pos, Walker};
use sight::View;

use super::brush::Canvas;
use super::error::InfluenceError;
use super::palette::Palette;
use super::stamp::{Metric, Profile, Shape, Spread, Stamp};

/// The most that a tile may hold; `u32::MAX` would read as no value in a layer of scores.
pub(super) const MOST: u32 = u32::MAX - 1;

/// An influence map: on each tile, the sum of the stamps that reach it.
///
/// Adding, moving or removing a stamp takes time for the tiles that it covers, whatever else is on
/// the map, and leaves exactly what summing afresh would. With the `serde` feature a map is stored
/// with its stamps, whose ids stay good.
///
/// ```
/// use imap::{Falloff, Grid, Influence, Pos, Stamp, Topology, Wrap};
///
/// let mut threat = Influence::new(Grid::new(7, 1, Topology::Square4, Wrap::None)?);
/// let archer = |x| Stamp::new(Pos::new(x, 0), 2, 6).falloff(Falloff::Linear);
/// let first = threat.add(archer(1))?;
/// let second = threat.add(archer(2))?;
/// assert_eq!(threat.values(), [6, 10, 10, 6, 2, 0, 0]);
///
/// threat.update(second, archer(5))?;
/// threat.remove(first)?;
/// assert_eq!(threat.values(), [0, 0, 0, 2, 4, 6, 4]);
/// # Ok::<(), imap::InfluenceError>(())
/// ```
#[derive(Clone)]
pub struct Influence {
    pub(super) canvas: Canvas,
    /// No tile can hold more, wherever the stamps move.
    pub(super) ceiling: u32,
    pub(super) slots: Vec<Slot>,
    pub(super) vacant: Vec<u32>,
    /// A digest of the grid and of every stamp that was added, from which ids are drawn.
    pub(super) lineage: u64,
    pub(super) palette: Palette,
    pub(super) walker: Walker,
    view: View,
}

/// Names a stamp on the map that gave it, until that stamp is removed.
///
/// It bears a 32-bit digest of all that was added to that map, so another map refuses it. A copy of
/// the map takes it: a clone, one that was stored and loaded, or one that was given the very same
/// stamps in the same order. Ids are thus the same for every player of a lockstep game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StampId {
    slot: u32,
    seal: u32,
}

#[derive(Clone, Default)]
pub(super) struct Slot {
    pub(super) seal: u32,
    pub(super) strength: u32,
    pub(super) mark: Mark,
}

/// What it takes to lift a stamp again.
#[derive(Clone, Default)]
pub(super) enum Mark {
    #[default]
    None,
    Brushed {
        brush: usize,
        at: Pos,
    },
    /// Each tile and its value, since the caller's map may have changed by then.
    Listed(Vec<(u32, u32)>),
}

/// How a stamp spreads, checked against the grid.
enum Checked<'a> {
    Direct(Metric),
    /// Over the map's `view`.
    Seen(Metric),
    Walking(Moves<'a>),
}

impl Influence {
    /// A map without stamps.
    pub fn new(grid: Grid) -> Self {
        Self::with_values(grid, vec![0; grid.area()], 0)
    }

    pub(super) fn with_values(grid: Grid, values: Vec<u32>, ceiling: u32) -> Self {
        Self {
            canvas: Canvas::new(grid, values),
            ceiling,
            slots: Vec::new(),
            vacant: Vec::new(),
            lineage: digest(0, [grid.width(), grid.height()]),
            palette: Palette::default(),
            walker: Walker::default(),
            view: View::empty(grid),
        }
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.canvas.grid
    }

    /// The influence on every tile, row by row.
    #[inline]
    pub fn values(&self) -> &[u32] {
        &self.canvas.sums
    }

    /// Puts `stamp` on the map.
    ///
    /// # Errors
    /// If it is off the map, its movement or sight does not suit the map, or the strengths of all stamps
    /// would add up to more than `u32::MAX - 1`.
    pub fn add(&mut self, stamp: Stamp) -> Result<StampId, InfluenceError> {
        let (at, spread) = self.admit(&stamp, 0)?;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        self.lay(slot as usize, at, stamp.profile, &spread);
        self.lineage = digest(self.lineage, stamp.traits(at));
        let seal = (self.lineage >> 32) as u32;
        self.slots[slot as usize].seal = seal;
        Ok(StampId { slot, seal })
    }

    /// Moves the stamp `id`, or changes it in any other way, to be `stamp`.
    ///
    /// # Errors
    /// If it has been removed or is of another map, and as for [`add`](Self::add).
    #[inline]
    pub fn update(&mut self, id: StampId, stamp: Stamp) -> Result<(), InfluenceError> {
        let slot = self.find(id)?;
        let (to, spread) = self.admit(&stamp, self.slots[slot].strength)?;
        match (&mut self.slots[slot].mark, &spread) {
            (Mark::Brushed { brush, at }, &Checked::Direct(metric))
                if self.palette.get(*brush).shape == (Shape { profile: stamp.profile, metric }) =>
            {
                let from = mem::replace(at, to);
                if from != to {
                    self.palette.get(*brush).shift(&mut self.canvas, Some(from), Some(to));
                }
            }
            _ => self.lay(slot, to, stamp.profile, &spread),
        }
        Ok(())
    }

    /// Takes the stamp `id` off the map.
    ///
    /// # Errors
    /// If it has been removed already, or is of another map.
    pub fn remove(&mut self, id: StampId) -> Result<(), InfluenceError> {
        let slot = self.find(id)?;
        self.lift(slot);
        self.ceiling -= mem::take(&mut self.slots[slot].strength);
        self.vacant.push(id.slot);
        Ok(())
    }

    #[inline]
    fn find(&self, id: StampId) -> Result<usize, InfluenceError> {
        let stands = |slot: &Slot| slot.seal == id.seal && !matches!(slot.mark, Mark::None);
        let slot = id.slot as usize;
        self.slots.get(slot).is_some_and(stands).then_some(slot).ok_or(InfluenceError::NoSuchStamp)
    }

    /// Checks `stamp`, and counts its strength in place of `replaced`.
    #[inline]
    fn admit<'a>(
        &mut self,
        stamp: &Stamp<'a>,
        replaced: u32,
    ) -> Result<(Pos, Checked<'a>), InfluenceError> {
        let at = self.grid().normalize(stamp.at).ok_or(GridError::OffMap(stamp.at))?;
        let spread = match stamp.spread {
            Spread::Direct(metric) => Checked::Direct(metric),
            Spread::Seen(metric, sight) => {
                self.view.update(sight, Shape { profile: stamp.profile, metric }.eye(at))?;
                Checked::Seen(metric)
            }
            Spread::Walking(movement) => Checked::Walking(movement.on(self.grid())?),
        };
        let ceiling = (self.ceiling - replaced).checked_add(stamp.profile.strength);
        self.ceiling =
            ceiling.filter(|&ceiling| ceiling <= MOST).ok_or(InfluenceError::Overflow)?;
        Ok((at, spread))
    }

    /// Puts a stamp in `slot`, in place of any that is there.
    fn lay(&mut self, slot: usize, at: Pos, profile: Profile, spread: &Checked) {
        let mut tiles = self.lift(slot);
        self.slots[slot].strength = profile.strength;
        self.slots[slot].mark = match spread {
            &Checked::Direct(metric) => self.brush_on(at, Shape { profile, metric }),
            &Checked::Seen(metric) => {
                let (grid, shape) = (self.grid(), Shape { profile, metric });
                let value = |tile| Some((grid.index(tile)? as u32, shape.value(grid, at, tile)));
                tiles.extend(self.view.tiles().filter_map(value));
                self.list_on(tiles)
            }
            Checked::Walking(moves) => {
                let (range, step) = (profile.range.into(), moves.step_costs().0.into());
                let reached = self.walker.walk(moves, at, profile.range).iter();
                tiles.extend(
                    reached.map(|&(tile, cost)| (tile, profile.value(cost.into(), range, step))),
                );
                self.list_on(tiles)
            }
        };
    }

    pub(super) fn list_on(&mut self, tiles: Vec<(u32, u32)>) -> Mark {
        for &(tile, value) in &tiles {
            self.canvas.sums[tile as usize] += value;
        }
        Mark::Listed(tiles)
    }

    /// Uses only these vector instructions from now on, for benchmarks.
    #[doc(hidden)]
    pub const fn keep_to(&mut self, level: fearless_simd::Level) {
        self.canvas.level = level;
    }

    pub(super) fn brush_on(&mut self, at: Pos, shape: Shape) -> Mark {
        let brush = self.palette.acquire(self.grid(), shape);
        self.palette.get(brush).shift(&mut self.canvas, None, Some(at));
        Mark::Brushed { brush, at }
    }

    /// Takes the stamp in `slot` off the sums, and gives an empty list with whatever room it had.
    pub(super) fn lift(&mut self, slot: usize) -> Vec<(u32, u32)> {
        match mem::take(&mut self.slots[slot].mark) {
            Mark::None => Vec::new(),
            Mark::Brushed { brush, at } => {
                self.palette.get(brush).shift(&mut self.canvas, Some(at), None);
                self.palette.release(brush);
                Vec::new()
            }
            Mark::Listed(mut tiles) => {
                tiles.drain(..).for_each(|(tile, value)| self.canvas.sums[tile as usize] -= value);
                tiles
            }
        }
    }
}

/// `state` with `words` stirred in, alike on every CPU. The factor is 2^64 over the golden ratio.
fn digest(state: u64, words: impl IntoIterator<Item = u32>) -> u64 {
    words.into_iter().fold(state, |state, word| {
        (state.rotate_left(29) ^ u64::from(word))
            .wrapping_add(1)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}

impl fmt::Debug for Influence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, stamps) = (self.grid(), self.slots.len() - self.vacant.len());
        f.debug_struct("Influence")
            .field("grid", &grid)
            .field("stamps", &stamps)
            .finish_non_exhaustive()
    }
}

/// For storage outside Rust. A number that no stamp had names none.
impl From<u64> for StampId {
    fn from(bits: u64) -> Self {
        Self { slot: bits as u32, seal: (bits >> 32) as u32 }
    }
}

impl From<StampId> for u64 {
    fn from(id: StampId) -> Self {
        Self::from(id.seal) << 32 | Self::from(id.slot)
    }
}
