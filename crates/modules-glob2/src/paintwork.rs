use context::orders::{Brush, Sharing};
use context::prelude::*;

/// The tiles that one module has painted, so that it wipes off only its own.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Paintwork(Option<TileSet>);

impl Paintwork {
    /// Wipes `area` off the painted tiles that are not `wanted`.
    pub(crate) fn trim(&mut self, cx: &mut Context, area: Area, wanted: &TileSet) {
        let Some(painted) = &mut self.0 else { return };
        let mut surplus = painted.clone();
        surplus.difference_with(wanted);
        painted.intersect_with(wanted);
        let tag = cx.because(Reason::Unneeded);
        cx.ledger.paint(area, Brush::Remove, surplus.iter().collect(), tag);
    }

    /// Paints `area` on the `wanted` tiles that lack it, which also mends a lost order.
    pub(crate) fn extend(
        &mut self,
        cx: &mut Context,
        area: Area,
        mut wanted: TileSet,
        why: Reason,
    ) {
        let painted = self.0.get_or_insert_with(|| TileSet::new(wanted.grid()));
        // With a partner, paint that is there already may be theirs.
        if cx.ledger.sharing() == Sharing::Alone {
            painted.union_with(&wanted);
        }
        wanted.difference_with(cx.world.map.area(area));
        painted.union_with(&wanted);
        cx.ledger.paint(area, Brush::Add, wanted.iter().collect(), cx.because(why));
    }

    pub(crate) fn tiles(&self) -> usize {
        self.0.as_ref().map_or(0, TileSet::len)
    }
}
